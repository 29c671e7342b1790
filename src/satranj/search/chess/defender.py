"""Why each attacking move fails: the raw material of a refutation."""

from dataclasses import asdict, replace
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from satranj.models.mate import Restrictions
from satranj.models.play import Node
from satranj.parallel.resources import ignore
from satranj.search import has_kernel
from satranj.search.chess import reference

if TYPE_CHECKING:
    from satranj.search import _native


class Failures(NamedTuple):
    """A move that breaks a limit other than the threat is in none of these."""

    defences: dict[str, list[str]]
    """For a move, defences that hold. The first is meant to be the cheapest to prove."""
    harmless: list[str]
    """Those that lack a threat."""
    has_dead_end: bool
    """Some move leaves the defender no move, and does not win."""
    wins: list[str]


class Defender:
    """For one attacker and one ending."""

    def __init__(self, table_bytes: int, moves: int) -> None:
        self._table = None
        self._kernels: dict[Restrictions, _native.Defender] = {}
        if has_kernel():
            from satranj.search.chess.tables import new_table

            self._table = new_table(table_bytes, moves)

    def failures(self, node: Node, lists_all: bool) -> Failures:
        """Each move gets one defence or, if `lists_all`, every one that holds."""
        if self._table is None:
            return _by_definition(node, lists_all)
        from satranj.search import _native
        from satranj.search.chess.tables import native_aim

        position, limits = _native.Position.of(node.board.fen()), node.restrictions
        if limits not in self._kernels:
            aim = native_aim(node.ending.mates)
            self._kernels[limits] = _native.Defender(
                self._table, position, aim, node.ending.is_self, **asdict(limits), poll=ignore
            )
        found = self._kernels[limits].failures(
            position, node.moves, node.given, list(node.keys), lists_all
        )
        return Failures(dict(found.defences), found.harmless, found.has_dead_end, found.wins)


def _by_definition(node: Node, lists_all: bool) -> Failures:
    board, limits, given = node.board, node.restrictions, node.given
    game = reference.PlainGame(board.fen(), node.ending, limits)
    found = Failures({}, [], False, [])
    for move in game.moves(board):
        after = game.after(board, move)
        if move in node.keys or given not in (None, move):
            continue
        if not given and not reference.keeps_to(after, replace(limits, threat=0), node.ending):
            continue
        holding = islice(game.refutations(after, node.moves), None if lists_all else 1)
        if not game.moves(after) and not game.is_won(after, node.moves):
            found = found._replace(has_dead_end=True)
        elif not given and not reference.keeps_to(after, limits, node.ending):
            found.harmless.append(move)
        elif defences := list(holding):
            found.defences[move] = defences
        else:
            found.wins.append(move)
    return found
