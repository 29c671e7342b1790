"""Chooses by search the defences for a certificate that there is no win. None is trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import chess

from satranj.families.chess.counterplay import PASS, Replayed
from satranj.models.errors import CheckError
from satranj.models.play import Node
from satranj.models.stored import Json
from satranj.search.chess.defender import Defender, Failures

# A graft takes about as many clauses as this many branches to a mate in one.
_BRANCHES_PER_GRAFT = 6


class Adviser:
    def __init__(self, table_bytes: int) -> None:
        self._table_bytes = table_bytes
        self._defender: Defender | None = None

    def __call__(self, subject: Node | Replayed) -> Json:
        if isinstance(subject, Replayed):
            advice = self._for_a_replay(subject.node)
        else:
            advice = self._for_a_formula(subject)
        return {kind: value for kind, value in advice.items() if value}

    def _for_a_formula(self, node: Node) -> Json:
        # Higher up, a graft would rule nothing out without its whole refutation.
        is_last_defence = node.moves == (1 if node.ending.is_self else 2)
        failures = self._failures(node, lists_all=is_last_defence)
        grafts = list(_take_grafts(node.board, failures.defences)) if is_last_defence else []
        branches = _branches(failures)
        return {"grafts": grafts, "branches": branches, "stalemate": failures.has_dead_end}

    def _for_a_replay(self, node: Node) -> Json:
        branches = _branches(self._failures(node, lists_all=False))
        uses = Counter(branches.values())
        usual = max(uses, key=uses.__getitem__, default=None)
        others = {move: defence for move, defence in branches.items() if defence != usual}
        return {"branches": others, "otherwise": usual}

    def _failures(self, node: Node, lists_all: bool) -> Failures:
        self._defender = self._defender or Defender(self._table_bytes, node.moves)
        failures = self._defender.failures(node, lists_all)
        if failures.wins:
            raise CheckError(f"the engines disagree: search finds a win by {failures.wins[0]}")
        return failures


def _branches(failures: Failures) -> dict[str, str]:
    defended = {move: holding[0] for move, holding in failures.defences.items()}
    return defended | dict.fromkeys(failures.harmless, PASS)


def _take_grafts(board: chess.Board, defences: dict[str, list[str]]) -> Iterator[str]:
    """Greedily, the defences that refute most. The moves that they refute are removed."""
    refutes = defaultdict(set)
    for move, holding in defences.items():
        for defence in holding:
            refutes[f"{defence}ep" if _is_en_passant(board, move, defence) else defence].add(move)
    while refutes:
        gains = Counter({name: len(defences.keys() & moves) for name, moves in refutes.items()})
        ((best, gain),) = gains.most_common(1)
        if gain < _BRANCHES_PER_GRAFT:
            return
        for move in refutes.pop(best):
            defences.pop(move, None)
        yield best


def _is_en_passant(board: chess.Board, move: str, defence: str) -> bool:
    if not (move[0] == move[2] == defence[2] != defence[0]):
        return False
    after = board.copy(stack=False)
    after.push_uci(move)
    return after.is_en_passant(chess.Move.from_uci(defence))
