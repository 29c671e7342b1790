"""Why each attacking move fails: the raw material of a refutation."""

from collections.abc import Collection
from dataclasses import asdict, replace
from typing import NamedTuple

import chess

from satranj.models.mate import Restrictions
from satranj.search import has_kernel
from satranj.search.chess import reference


class Failures(NamedTuple):
    """A move that breaks a limit other than the threat is in none of these."""

    defences: dict[str, list[str]]
    """With two moves left, all that hold. With more, one that leaves the attacker few moves."""
    harmless: list[str]
    """Those that lack a threat."""
    has_stalemate: bool
    mates: list[str]


class Defender:
    def __init__(self, table_bytes: int, moves: int) -> None:
        self._table = None
        if has_kernel():
            from satranj.search.chess.kernel import new_table

            self._table = new_table(table_bytes, moves)

    def failures(
        self,
        board: chess.Board,
        moves: int,
        restrictions: Restrictions,
        given: str | None,
        skipped: Collection[str],
    ) -> Failures:
        if self._table is None:
            return _by_definition(board, moves, restrictions, given, skipped)
        from satranj.search import _native

        search = _native.Search(self._table, board.fen(), given, **asdict(restrictions))
        found = search.failures(moves, list(skipped))
        return Failures(dict(found.defences), found.harmless, found.has_stalemate, found.mates)


def _by_definition(
    board: chess.Board,
    moves: int,
    restrictions: Restrictions,
    given: str | None,
    skipped: Collection[str],
) -> Failures:
    found = Failures({}, [], False, [])
    for move in board.legal_moves:
        uci, after = move.uci(), reference.after(board, move)
        if uci in skipped or given not in (None, uci):
            continue
        if not given and not reference.keeps_to(after, replace(restrictions, threat=0)):
            continue
        if after.is_stalemate():
            found = found._replace(has_stalemate=True)
        elif not given and not reference.keeps_to(after, restrictions):
            found.harmless.append(uci)
        elif isinstance(defence := reference.replies(after, moves - 1, restrictions), chess.Move):
            found.defences[uci] = [defence.uci()]
        else:
            found.mates.append(uci)
    return found
