"""Series-movers and help-selfmates by the native kernel.

Two methods take turns, since neither can tell beforehand whether it suits a problem. One goes
everywhere, in a series by way of the graph of positions. The other lists the finales within reach,
and goes only toward those. They share their dead ends, so a turn that is cut short is not lost.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial

from satranj.models.effort import Advance
from satranj.models.play import Course
from satranj.parallel.resources import Poll, Resources
from satranj.search import _native
from satranj.search.chess.tables import native_aim, new_table
from satranj.search.threads import for_each_move

Line = tuple[str, ...]

_FIRST_TURN_SECONDS = 0.03
# Shorter play is over before a thread has started.
_SHARED_FROM = 5
_MOST_STEPS = 20_000_000
_MOST_FINALE_BYTES = 16 << 20
_GRAPH_SHARE = 0.4


class _TurnIsOverError(Exception):
    pass


class _Turns:
    """Its `poll` ends a turn when the time is up."""

    def __init__(self, poll: Poll) -> None:
        self._poll, self.ends_at = poll, 0.0

    def poll(self) -> None:
        self._poll()
        if time.monotonic() > self.ends_at:
            raise _TurnIsOverError


class NativeLines:
    def __init__(self, fen: str, course: Course, most_plies: int, resources: Resources) -> None:
        self._resources, self._most_plies, self._has_reply = resources, most_plies, course.has_reply
        self._start, self._turns = _native.Position.of(fen), _Turns(resources.poll)
        self._course = _native.Course(native_aim(course.mates), *course[1:])
        graph_bytes = int(_GRAPH_SHARE * resources.table_bytes) if course.is_series else 0
        self._table = new_table(resources.table_bytes - graph_bytes, most_plies)
        self._graph = None
        if course.is_series:
            most_moves = most_plies - course.has_reply
            self._graph = _native.SeriesGraph(
                self._table, self._start, self._course, most_moves, graph_bytes, self._turns.poll
            )
        self._finales: _native.Finales | None = None
        self._spent = {"everywhere": 0.0, "finales": _FIRST_TURN_SECONDS}
        self._step = 1 if course.is_series else 2
        self._fewest_plies = 1 + course.has_reply if course.is_series else 2 - most_plies % 2
        """Shorter lines are ruled out."""

    def solutions(self, plies: int, most: int) -> Iterator[Line]:
        """It prunes far more once it knows that nothing shorter solves."""
        while self._fewest_plies < plies and not any(self._of_length(self._fewest_plies, 1)):
            pass
        return self._of_length(plies, most) if plies >= self._fewest_plies else iter(())

    def _of_length(self, plies: int, most: int) -> Iterator[Line]:
        is_shortest, waiting, found = plies == self._fewest_plies, self._start.moves(), 0
        while waiting and found < most:
            method = min(self._spent, key=self._spent.__getitem__)
            started = time.monotonic()
            self._turns.ends_at = started + max(_FIRST_TURN_SECONDS, self._spent[method] / 2)
            settled: list[list[list[str]]] = []
            with suppress(_TurnIsOverError):
                self._take_a_turn(method, plies, is_shortest, waiting, most - found, settled)
            if method in self._spent:
                self._spent[method] += time.monotonic() - started
            waiting = waiting[len(settled) :]
            for lines in settled:
                found += len(lines)
                yield from map(tuple, lines)
            self._resources.announce(Advance(f"{len(waiting)} first moves left"))
        if is_shortest and not found:
            self._fewest_plies += self._step

    def _take_a_turn(
        self,
        method: str,
        plies: int,
        is_shortest: bool,
        moves: list[str],
        most: int,
        settled: list[list[list[str]]],
    ) -> None:
        """Adds the lines of one first move after another to `settled`."""
        poll = self._turns.poll
        if method == "finales" and self._finales is None:
            limits = _MOST_STEPS, _MOST_FINALE_BYTES
            self._finales = self._course.finales(self._start, self._most_plies, *limits, poll)
            if self._finales is None:
                del self._spent[method]
                return
        if (
            method == "everywhere"
            and self._graph
            and self._graph.rules_out(plies - self._has_reply)
        ):
            settled += [[] for _ in moves]
            return
        finales = self._finales if method == "finales" else None

        def new_search(poll: Poll) -> Callable[[str], list[list[str]]]:
            search = _native.LineSearch(
                self._table, self._start, self._course, plies, is_shortest, finales, poll
            )
            return partial(search.solutions, most=most)

        threads = self._resources.threads if plies >= _SHARED_FROM else 1
        with closing(for_each_move(new_search, moves, threads, poll)) as results:
            for lines in results:
                settled.append(lines)
                if sum(map(len, settled)) >= most:
                    return
