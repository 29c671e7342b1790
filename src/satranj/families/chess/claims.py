"""The claims that there is no mate but by the keys, and no line of moves but those listed.

Advice for a position that has no mate may hold:

- `grafts`: defences to hang below the symbolic move, each under the guard that it is legal;
- `branches`: for a move, a legal defence to it, or `pass` to test its threat. The move then needs a
  mate in the position that results, which gets advice of its own;
- `stalemate`: add the clause that forbids it.

Each only says what a mate requires anyway. The solver shows that no move is left over.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Mapping
from typing import NamedTuple

import chess

from satranj.certificates.claim import Ask, Built
from satranj.encoders import sequences
from satranj.encoders.mate.ply import Ply
from satranj.encoders.mate.position import Move, Position
from satranj.encoders.mate.tree import Attack
from satranj.logic.formula import FALSE, TRUE, Formula, Literal
from satranj.logic.gates import Gates
from satranj.models.errors import CheckError
from satranj.models.mate import CHECKS_ONLY, Restrictions
from satranj.models.stored import Json, Versioned, texts, typed
from satranj.verify.chess import legal_move

ENCODINGS = Versioned("mate encoding", Attack)
PASS = "pass"
# A position with this many moves left gets a formula of its own, which all ways to it share.
_OWN_PART_FROM = 3
_DEFENCE = re.compile(r"([a-h][1-8])([a-h][1-8])([qrbn]?)(ep)?")
LINE_ENCODINGS = Versioned("line encoding", sequences.encode)

Encode = Callable[[], tuple[Formula, list[Ply]]]


class Node(NamedTuple):
    """The attacker is to move, and to mate in `moves`."""

    board: chess.Board
    moves: int
    restrictions: Restrictions
    given: str | None = None
    keys: Collection[str] = ()

    def identity(self) -> Hashable:
        return self.board.epd(), self.moves, self.restrictions


class NoMate(NamedTuple):
    name: str
    root: Node
    new_attack: type[Attack]
    has_part: set[Hashable]
    """The positions whose parts the certificate is already bound to have."""

    def build(self, ask: Ask) -> Built:
        return _Builder(self).run(ask)


class _Builder:
    def __init__(self, part: NoMate) -> None:
        self._part = part
        self._formula = Formula()
        self._waiting = [(part.root, TRUE)]
        self._has_mate: dict[Hashable, Literal] = {}
        self._assumed: list[NoMate] = []

    def run(self, ask: Ask) -> Built:
        for node, active in self._waiting:
            self._encode(node, active, ask(node) if node.moves > 1 else {})
        return Built(self._formula, self._assumed, may_split=False)

    def _encode(self, node: Node, active: Literal, advice: Json) -> None:
        board, formula = node.board, self._formula

        def concrete(uci: str) -> Move:
            return Move.of(board, legal_move(board, uci))

        given = concrete(node.given) if node.given else None
        attack = self._part.new_attack(
            Gates(formula), Position.of(board), node.moves, node.restrictions, active, (), given
        )
        for key in sorted(node.keys):
            formula.clause(-literal for literal in attack.ply.plays(concrete(key)))
        if advice.get("stalemate"):
            attack.forbid_dead_ends()
        for name in texts(advice.get("grafts", []), "grafts"):
            attack.graft(_defence(board, attack, name))
        for move, reply in sorted(typed(advice.get("branches", {}), dict, "branches").items()):
            plays = attack.ply.plays(concrete(move))
            child = _child(node, move, typed(reply, str, "a defence"))
            formula.clause([self._mate_in(child, f"{move}-{reply}"), *(-each for each in plays)])

    def _mate_in(self, node: Node, way: str) -> Literal:
        part, identity = self._part, node.identity()
        if node.moves >= _OWN_PART_FROM:
            if identity not in part.has_part:
                part.has_part.add(identity)
                name = f"{part.name.split('.')[0]}.{len(part.has_part)}.{way}"
                self._assumed.append(part._replace(name=name, root=node))
            return FALSE
        if identity not in self._has_mate:
            self._has_mate[identity] = self._formula.variable()
            self._waiting.append((node, self._has_mate[identity]))
        return self._has_mate[identity]


def _child(node: Node, move: str, reply: str) -> Node:
    board = node.board.copy(stack=False)
    board.push_uci(move)
    if reply != PASS:
        board.push(legal_move(board, reply))
        return Node(board, node.moves - 1, node.restrictions)
    if node.given or not node.restrictions.threat or board.is_check():
        raise CheckError(f"{move} need not threaten anything")
    board.push(chess.Move.null())
    return Node(board, node.restrictions.threat, CHECKS_ONLY)


def _defence(board: chess.Board, attack: Attack, name: str) -> Move:
    if match := _DEFENCE.fullmatch(name):
        origin, target = map(chess.parse_square, match.group(1, 2))
        promotion = chess.PIECE_SYMBOLS.index(match[3]) if match[3] else None
        piece = board.piece_type_at(origin) or chess.PAWN
        if attack.may_allow(defence := Move(piece, origin, target, promotion, bool(match[4]))):
            return defence
    raise CheckError(f"{name!r} is never a defence in {board.epd()}")


class NoOtherMoves(NamedTuple):
    name: str
    fen: str
    encode: Encode
    by_move: Mapping[str, int]

    def build(self, ask: Ask) -> Built:
        formula, plies = self.encode()
        lines = {tuple(each.split()) for each in texts(ask(self).get("sequences"), "sequences")}
        _block(formula, plies, self.fen, lines)
        if Counter(sequence[0] for sequence in lines) != Counter(self.by_move):
            raise CheckError("the sequences listed do not match the counts")
        return Built(formula)


class NoOtherHelp(NamedTuple):
    name: str
    fen: str
    encode: Encode
    listed: Collection[tuple[str, ...]]

    def build(self, ask: Ask) -> Built:
        formula, plies = self.encode()
        _block(formula, plies, self.fen, self.listed)
        return Built(formula)


def _block(
    formula: Formula, plies: list[Ply], fen: str, lines: Collection[tuple[str, ...]]
) -> None:
    start = chess.Board(fen)
    for line in sorted(lines):
        if len(line) != len(plies):
            raise CheckError(f"{' '.join(line)!r} is not of the depth stated")
        board, played = start.copy(), []
        for ply, uci in zip(plies, line, strict=True):
            played += ply.plays(Move.of(board, move := legal_move(board, uci)))
            board.push(move)
        formula.clause(-literal for literal in played)
