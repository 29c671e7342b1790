"""The claim that the attacker wins by no move but the keys, in a mate, stalemate or selfmate.

The formula has the attacker's move as variables. Its advice may hold:

- `grafts`: defences to hang below that move, each under the guard that it is legal;
- `branches`: for a move, a legal defence to it, or `pass` to test its threat. The position that
  results is refuted in its turn, and so the move is ruled out;
- `stalemate`: add the clause that forbids leaving the defender no move, unless that wins.

Each only says what a win requires anyway. The solver shows that no move is left over.
"""

import re
from collections.abc import Hashable
from dataclasses import dataclass, field, replace

import chess

from satranj.certificates.claim import Ask, Built
from satranj.encoders.mate.position import Move, Position
from satranj.encoders.mate.tree import Attack
from satranj.families.chess.counterplay import Counterplay, defend
from satranj.logic.formula import TRUE, Formula, Literal
from satranj.logic.gates import Gates
from satranj.models.errors import CheckError
from satranj.models.play import Node
from satranj.models.stored import texts, typed
from satranj.verify.chess import legal_move

# With fewer moves left, a replay is several times as fast as a formula, and needs no files.
_OWN_PART_FROM = 4
_DEFENCE = re.compile(r"([a-h][1-8])([a-h][1-8])([qrbn]?)(ep)?")

Branch = tuple[str, list[Literal], Node]
"""The two moves, literals of which one is true unless the first is played, and where they lead."""


@dataclass(frozen=True)
class NoWin:
    name: str
    root: Node
    has_part: set[Hashable] = field(default_factory=set)
    """The positions whose parts the certificate is already bound to have."""
    counterplay: Counterplay = field(default_factory=Counterplay)

    def build(self, ask: Ask) -> Built:
        formula, assumed = Formula(), []
        for way, plays_another, child in encode(formula, self.root, TRUE, ask):
            if child.moves >= _OWN_PART_FROM:
                assumed += self._part_for(child, way)
            else:
                self.counterplay.refute(child, ask)
            formula.clause(plays_another)
        return Built(formula, assumed, may_split=False)

    def _part_for(self, node: Node, way: str) -> "list[NoWin]":
        """Empty if the position has one already, which all ways to it share."""
        if identity_of(node) in self.has_part:
            return []
        self.has_part.add(identity_of(node))
        name = f"{self.name.split('.')[0]}.{len(self.has_part)}.{way}"
        return [replace(self, name=name, root=node)]


def identity_of(node: Node) -> Hashable:
    return node.board.epd(), node.moves, node.restrictions


def encode(formula: Formula, node: Node, active: Literal, ask: Ask) -> list[Branch]:
    """If `active`, a move other than the keys meets the grafts. The caller adds the branches."""
    board = node.board

    def concrete(uci: str) -> Move:
        return Move.of(board, legal_move(board, uci))

    def is_other_than(uci: str) -> list[Literal]:
        return [-literal for literal in attack.ply.plays(concrete(uci))]

    attack = Attack(
        Gates(formula),
        Position.of(board),
        node.moves,
        node.restrictions,
        active,
        given=concrete(node.given) if node.given else None,
        ending=node.ending,
    )
    for key in sorted(node.keys):
        formula.clause(is_other_than(key))
    advice = {} if attack.is_last else ask(node)
    if advice.get("stalemate"):
        attack.forbid_dead_ends()
    for name in texts(advice.get("grafts", []), "grafts"):
        attack.graft(_defence(board, attack, name))
    return [
        (f"{move}-{reply}", is_other_than(move), _child(node, move, typed(reply, str, "a defence")))
        for move, reply in sorted(typed(advice.get("branches", {}), dict, "branches").items())
    ]


def _child(node: Node, move: str, defence: str) -> Node:
    board = node.board.copy(stack=False)
    board.push_uci(move)
    return defend(node._replace(board=board), move, defence)


def _defence(board: chess.Board, attack: Attack, name: str) -> Move:
    if match := _DEFENCE.fullmatch(name):
        origin, target = map(chess.parse_square, match.group(1, 2))
        promotion = chess.PIECE_SYMBOLS.index(match[3]) if match[3] else None
        piece = board.piece_type_at(origin) or chess.PAWN
        if attack.may_allow(defence := Move(piece, origin, target, promotion, bool(match[4]))):
            return defence
    raise CheckError(f"{name!r} is never a defence in {board.epd()}")
