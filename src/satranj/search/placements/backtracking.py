"""The placement searches in Python, for installs without the kernel. A set is an integer's bits."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from satranj.search.graph import Graph

Pieces = tuple[int, ...]


class Task(NamedTuple):
    """What remains of a problem once its placed pieces stand, on numbered squares.

    The names of these fields are part of a journal's keys.
    """

    reach: Graph
    """The squares that a piece on each square covers. The relation is symmetric."""
    allowed: list[int]
    uncovered: list[int]
    least: int = 0
    most: int = 0
    """How many pieces to add. If these differ, a search finds a solution but not each one."""
    independent: bool = False
    dominating: bool = False
    leave: int = 0
    private_squares: Sequence[list[int]] = ()
    """For each placed piece, the squares that it alone covers."""
    symmetries: Sequence[list[int]] = ()
    """Given only if one solution is enough, so that images of a refuted square can be skipped."""


def covers(task: Task) -> Iterator[Pieces]:
    reach = list(map(_bits, task.reach))

    def extend(pieces: Pieces, allowed: int, uncovered: int) -> Iterator[Pieces]:
        if not uncovered:
            missing = max(task.least - len(pieces), 0)
            yield from (pieces + spare for spare in combinations(_members(allowed), missing))
            return
        gain = {piece: (reach[piece] & uncovered).bit_count() for piece in _members(allowed)}
        best_gains = sorted(gain.values(), reverse=True)[: task.most - len(pieces)]
        if sum(best_gains) < uncovered.bit_count():
            return
        coverers = min((reach[each] & allowed for each in _members(uncovered)), key=int.bit_count)
        for piece in sorted(_members(coverers), key=gain.__getitem__, reverse=True):
            # Later branches leave this square empty, so that no cover is found twice.
            allowed &= ~(1 << piece)
            rest = allowed & ~reach[piece] if task.independent else allowed
            yield from extend((*pieces, piece), rest, uncovered & ~reach[piece])

    return extend((), _bits(task.allowed), _bits(task.uncovered))


def independent_sets(task: Task) -> Iterator[Pieces]:
    reach = list(map(_bits, task.reach))

    def extend(pieces: Pieces, allowed: int) -> Iterator[Pieces]:
        if len(pieces) == task.least:
            yield pieces
            return
        # Too few cliques are set aside to hold the missing pieces, so one stands elsewhere.
        choices = allowed
        for _ in range(task.least - len(pieces) - 1):
            common = choices
            while common:
                choices ^= 1 << (square := next(_members(common)))
                common &= choices & reach[square]
        for piece in _members(choices):
            allowed ^= 1 << piece
            yield from extend((*pieces, piece), allowed & ~reach[piece])

    return extend((), _bits(task.allowed))


def irredundant_sets(task: Task) -> Iterator[Pieces]:
    reach = list(map(_bits, task.reach))

    def extend(
        pieces: Pieces, allowed: list[int], uncovered: int, private: list[int]
    ) -> Iterator[Pieces]:
        missing = task.least - len(pieces)
        if missing <= 0 and not (task.dominating and uncovered):
            yield pieces
        allowed = [
            piece
            for piece in allowed
            if reach[piece] & uncovered and all(own & ~reach[piece] for own in private)
        ]
        for tried, piece in enumerate(allowed if len(pieces) < task.most else ()):
            if min(len(allowed) - tried, uncovered.bit_count()) >= missing:
                kept = [*(own & ~reach[piece] for own in private), reach[piece] & uncovered]
                rest = allowed[tried + 1 :]
                yield from extend((*pieces, piece), rest, uncovered & ~reach[piece], kept)

    return extend((), task.allowed, _bits(task.uncovered), list(map(_bits, task.private_squares)))


def safe_placements(task: Task) -> Iterator[Pieces]:
    reach = list(map(_bits, task.reach))

    def extend(pieces: Pieces, allowed: list[int], safe: int) -> Iterator[Pieces]:
        missing = task.least - len(pieces)
        if not missing:
            yield from [pieces] if safe.bit_count() >= task.leave else ()
            return
        allowed = [piece for piece in allowed if (safe & ~reach[piece]).bit_count() >= task.leave]
        for tried in range(len(allowed) - missing + 1):
            piece = allowed[tried]
            yield from extend((*pieces, piece), allowed[tried + 1 :], safe & ~reach[piece])

    return extend((), task.allowed, _bits(task.uncovered))


def _bits(squares: Iterable[int]) -> int:
    return sum(1 << square for square in squares)


def _members(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
