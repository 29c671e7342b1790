"""Chooses by search the defences for a certificate that there is no mate. None is trusted."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import chess

from satranj.families.chess.claims import PASS, Node
from satranj.models.errors import CheckError
from satranj.models.stored import Json
from satranj.search.chess.defender import Defender

# A graft takes about as many clauses as this many branches to a mate in one.
_BRANCHES_PER_GRAFT = 6


class Adviser:
    def __init__(self, table_bytes: int) -> None:
        self._table_bytes = table_bytes
        self._defender: Defender | None = None

    def __call__(self, node: Node) -> Json:
        self._defender = self._defender or Defender(self._table_bytes, node.moves)
        failures = self._defender.failures(
            node.board, node.moves, node.restrictions, node.given, node.keys
        )
        if failures.mates:
            raise CheckError(f"the engines disagree: search finds the mate {failures.mates[0]}")
        defences = dict(failures.defences)
        grafts = list(_take_grafts(node.board, defences)) if node.moves == 2 else []
        branches = {move: holding[0] for move, holding in defences.items()}
        branches |= dict.fromkeys(failures.harmless, PASS)
        advice = {"grafts": grafts, "branches": branches, "stalemate": failures.has_stalemate}
        return {kind: value for kind, value in advice.items() if value}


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
