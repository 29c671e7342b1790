"""Where a composition departs from its author's intention, and the verdict that follows."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from satranj.models.answer import Verdict
from satranj.models.composition import Composition
from satranj.models.play import PASS, Fault, FaultKind
from satranj.render.notation import USUAL, Notation
from satranj.render.text import counted

Line = tuple[str, ...]

_MOST_OF_A_KIND = 10
_UNINTENDED: Collection[FaultKind] = ("cook", "extra solution", "branching")
_UNFULFILLED: Collection[FaultKind] = (
    "no solution",
    "missing solution",
    "intended key fails",
    "set play missing",
)


class Found(NamedTuple):
    """What a search has shown. In forced play, a line is a key alone."""

    solutions: Sequence[Line]
    short: Sequence[Line]
    """In forced play they are among the solutions too."""
    is_complete: bool
    in_the_play: Sequence[Fault] = ()
    """What only the play shows: refutations, duals after a key, and a lack of set play."""


def verdict_on(problem: Composition, found: Found) -> Verdict:
    """A fault that was found stands. That there is none takes a complete search."""
    if found.short:
        return "short"
    faults = list(_faults(problem, found))
    kinds = {fault.kind for fault in faults}
    # Where nobody resists, a dual is one more solution.
    if not kinds.isdisjoint(_UNINTENDED) or ("dual" in kinds and not problem.terms.play.is_forced):
        return "cooked"
    if not found.is_complete:
        return "unknown"
    return "sound" if kinds.isdisjoint(_UNFULFILLED) else "unsolvable"


def faults_of(problem: Composition, found: Found) -> tuple[Fault, ...]:
    by_kind = defaultdict(list)
    for fault in _faults(problem, found):
        by_kind[fault.kind].append(fault)
    listed = (fault for faults in by_kind.values() for fault in faults[:_MOST_OF_A_KIND])
    return tuple(each._replace(text=fault_text(problem, each, USUAL)) for each in listed)


def _faults(problem: Composition, found: Found) -> Iterator[Fault]:
    solutions, intended, short = found.solutions, problem.intended, set(found.short)
    whole = 1 if problem.terms.play.is_forced else None
    stated = list(dict.fromkeys(line[:whole] for line in problem.stated_lines if line[0] != PASS))
    if found.is_complete and not (solutions or found.short):
        yield Fault("no solution")
    yield from (Fault("short solution", line) for line in islice(found.short, _MOST_OF_A_KIND))
    yield from _failures(stated, found)
    if unintended := list(_unintended(problem, stated, solutions)):
        yield from (fault for fault in unintended if fault.moves not in short)
    elif found.is_complete and solutions:
        tally = f"{counted(len(solutions), 'solution')}, and the author states {intended:,}"
        if len(solutions) < intended:
            yield Fault("missing solution", text=tally)
        elif whole is None and problem.ways and not _branch_as(problem.ways, solutions):
            yield Fault("branching", text=f"{_shape(solutions)}, and not {problem.branching}")
    yield from (fault for fault in found.in_the_play if fault.kind != "intended key fails")


def _failures(stated: list[Line], found: Found) -> Iterator[Fault]:
    refuted = {fault.moves: fault for fault in found.in_the_play if fault.refutation}
    for line in stated:
        if line in refuted:
            yield refuted[line]
        elif found.is_complete and not any(
            _begins(line, each) for each in (*found.solutions, *found.short)
        ):
            yield Fault("intended key fails", line)


def _unintended(
    problem: Composition, stated: list[Line], solutions: Sequence[Line]
) -> Iterator[Fault]:
    """An author may state only some of the solutions that are intended."""
    unstated = [each for each in solutions if not any(_begins(line, each) for line in stated)]
    spare = max(problem.intended - len(stated), 0)
    if unstated and (stated or problem.intended == 1) and len(unstated) > spare:
        firsts = {line[0] for line in stated}
        yield from (Fault("dual" if each[0] in firsts else "cook", each) for each in unstated)
    elif len(solutions) > problem.intended:
        tally = f"{len(solutions):,} solutions, and the author states {problem.intended:,}"
        yield Fault("extra solution", text=tally)


def _begins(beginning: Line, line: Line) -> bool:
    return line[: len(beginning)] == beginning


def _choices(solutions: Sequence[Line]) -> list[set[int]]:
    """For each ply, the numbers of moves that the solutions offer there."""
    following = defaultdict(set)
    for line in solutions:
        for ply, move in enumerate(line):
            following[line[:ply]].add(move)
    choices: list[set[int]] = [set() for _ in solutions[0]]
    for before, moves in following.items():
        choices[len(before)].add(len(moves))
    return choices


def _branch_as(ways: list[int], solutions: Sequence[Line]) -> bool:
    padded = (*ways, *[1] * len(solutions[0]))
    return all(found == {meant} for found, meant in zip(_choices(solutions), padded, strict=False))


def _shape(solutions: Sequence[Line]) -> str:
    choices = _choices(solutions)
    if uneven := [ply for ply, each in enumerate(choices) if len(each) > 1]:
        first = ".".join(str(min(each)) for each in choices[: uneven[0]])
        return f"they begin {first} and then branch unevenly"
    return "they are " + ".".join(str(min(each)) for each in choices)


def fault_text(problem: Composition, fault: Fault, notation: Notation) -> str:
    """A fault without moves has its particulars in its text already."""
    if fault.moves in ((), (PASS,)):
        particulars = fault.text.removeprefix(fault.kind).removeprefix(": ")
        return ": ".join(filter(None, (fault.kind, particulars)))
    board, marks_stalemate = problem.start(), problem.terms.aim == "stalemate"
    if fault.moves[0] not in {move.uci() for move in board.legal_moves}:
        return f"{fault.kind}: {fault.moves[0]} is not a legal move"
    written = notation.line(board, fault.moves, problem.first_ply, marks_stalemate)
    if fault.refutation:
        board.push_uci(fault.moves[0])
        return f"{fault.kind}: {written}? {notation.line(board, [fault.refutation], 1)}!"
    return f"{fault.kind}: {written}"
