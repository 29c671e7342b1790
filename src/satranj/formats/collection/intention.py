"""The author's intention as one text, for the formats that have no place of their own for it.

The verdict depends on it, so it must outlive a conversion: `1.2.1.1, set play, b2b1r d7d8n`.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import accumulate

from satranj.formats.collection.phrases import tidied
from satranj.formats.collection.record import Record, branching_in
from satranj.models.composition import Composition
from satranj.models.play import PASS

LABEL = "intention: "
"""Marks it among comments."""

_SET_PLAY = "set play"
# A tag of PGN is read up to 2,000 characters, and an author need not state every solution.
_MOST_CHARACTERS = 1900


def stated_solutions(problem: Composition) -> list[str]:
    """In UCI. Where the other side resists, the verdict rests on the keys alone."""
    whole = 1 if problem.terms.play.is_forced else None
    lines = (" ".join(line[:whole]) for line in problem.stated_lines if line[0] != PASS)
    return list(dict.fromkeys(lines))


def text_of(stated: Composition | Record, solutions: Iterable[str]) -> str:
    parts = [stated.branching or "", _SET_PLAY if stated.set_play else "", *solutions]
    return ", ".join(filter(None, parts))


def of_problem(problem: Composition, with_solutions: bool) -> str:
    solutions = stated_solutions(problem) if with_solutions else []
    sizes = accumulate(len(f"{each}, ") for each in solutions)
    fitting = sum(size <= _MOST_CHARACTERS for size in sizes)
    return text_of(problem, solutions[:fitting])


def applied_to(record: Record, text: str) -> Record:
    solutions = []
    for part in filter(None, map(str.strip, tidied(text).split(","))):
        if part.lower() == _SET_PLAY:
            record = replace(record, set_play=True)
        elif branching := branching_in(part):
            record = replace(record, branching=branching)
        else:
            solutions.append(part)
    return replace(record, solution="\n".join(solutions)) if solutions else record
