"""Help play, h#n and h=n: both sides work together, and the last move mates or stalemates."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from satranj.families.back_end import back_end
from satranj.families.chess.line_play import LinePlay, Lister
from satranj.families.chess.position import Line, Sequences, board_after
from satranj.models.composition import MAX_SOLUTIONS
from satranj.models.findings import HelpLine
from satranj.models.request import Request
from satranj.models.stipulation import Aim
from satranj.models.stored import Versions
from satranj.parallel.resources import Resources
from satranj.parallel.work import Outcome
from satranj.search.chess.help import HelpSearch
from satranj.verify.chess import check_help_line

if TYPE_CHECKING:
    from satranj.encoders.mate.ply import Ply
    from satranj.logic.formula import Formula

# Shorter play is one easy formula.
_SPLIT_FROM_PLIES = 6


class HelpPlay(LinePlay):
    def task(self, first: str, second: str) -> str:
        terms = self.problem.terms
        if terms.has_half_move:
            return f"{terms.aim} in {terms.moves + 1} with {second}'s help"
        return f"help {second} to {terms.aim} in {terms.moves}"

    def lister(self, request: Request, resources: Resources) -> Lister:
        problem = self.problem
        search = HelpSearch(problem.fen, problem.terms.plies, problem.ending.mates, resources)
        return partial(_solutions, request, resources, search, problem.terms.aim)

    def check_line(self, line: HelpLine) -> None:
        check_help_line(self.problem, line)

    def encode(self, plies: int, versions: Versions | None) -> "tuple[Formula, list[Ply]]":
        from satranj.families.chess.claims import LINE_ENCODINGS

        return LINE_ENCODINGS.at(versions)(self.problem.fen, plies, self.problem.terms.aim)


def _solutions(
    request: Request, resources: Resources, search: HelpSearch, aim: Aim, fen: str, plies: int
) -> Iterator[tuple[str, ...]]:
    """Those of exactly so many plies."""
    if resources.scheduler and (resources.is_long_run or plies >= _SPLIT_FROM_PLIES):
        work = _HelpLines(request, resources.for_a_part(), fen, plies, aim)
        with closing(resources.scheduler.run(work)) as outcomes:
            for _, outcome in outcomes:
                yield from map(tuple, outcome.found)
    elif request.has_formulas:
        from satranj.encoders.sequences import solutions

        yield from solutions(fen, plies, aim, back_end(request, resources))
    else:
        yield from search.solutions(fen, plies, MAX_SOLUTIONS + 1)


@dataclass
class _HelpLines(Sequences):
    aim: Aim

    def identity(self) -> object:
        return ["help play", self.aim == "mate", super().identity()]

    def run(self, part: Line, seconds: float) -> Outcome:
        fen, left = board_after(self.fen, part).fen(), self.plies - len(part)
        search = HelpSearch(fen, left, self.aim == "mate", self.resources)
        found = _solutions(self.request, self.resources, search, self.aim, fen, left)
        return Outcome([[*part, *line] for line in islice(found, MAX_SOLUTIONS + 1)])


FAMILY = HelpPlay
