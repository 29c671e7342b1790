"""n queens."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable, Sequence
from typing import Any

from satranj.encoders.queens import encode
from satranj.families.boards import arguments
from satranj.families.boards.placement import PlacementFamily
from satranj.formats.board import boards_in_range
from satranj.models.board import Board, Squares
from satranj.models.errors import InputError
from satranj.models.findings import Finding
from satranj.models.placements import Independence, Queens
from satranj.models.request import Engine, Goal, Request
from satranj.models.stored import Versioned
from satranj.parallel.resources import Resources
from satranj.render.text import counted
from satranj.search.placements import closed_forms
from satranj.search.placements.queens import MOST_NATIVE, search
from satranj.verify.boards import check_queens

MAX_QUEENS = 1000


class QueensFamily(PlacementFamily[Queens]):
    problem_type = Queens
    summary = "place N queens so that none attacks another"
    encoders = Versioned("queens encoding", encode)
    searches = Versioned("queens subtrees", search)

    @classmethod
    def add_arguments(cls, command: ArgumentParser) -> None:
        summary = "the side of the board, or a range such as 4..12"
        command.add_argument("n", metavar="N", type=_sides, help=summary)
        arguments.add_sizes_options(command)
        arguments.add_holes(command)
        arguments.add_fixed_squares(command)
        arguments.add_attacks(command)

    @classmethod
    def problems_from(cls, given: Namespace) -> list[Any]:
        whole = [Queens(n, given.place, given.forbid) for n in given.n]
        if not given.holes:
            return whole
        # A hole stops a queen, so a file may hold two.
        fixed = {"place": given.place, "forbid": given.forbid}
        return [Independence(Board(n, n, given.holes), n, **fixed) for n in given.n]

    def task(self) -> str:
        return f"{counted(self.problem.n, 'non-attacking queen')} on {self.problem.board}"

    def automatic_engine(self, goal: Goal) -> Engine:
        if self.problem.n <= (100 if goal == "one" else 9):
            return "sat"
        return "formula" if goal == "one" and self.has_closed_form() else "search"

    def seeded_engines(self) -> Sequence[Engine]:
        return "search", "sat", "cpsat"

    def limit_passed(self) -> str | None:
        return f"{MAX_QUEENS:,} queens" if self.problem.n > MAX_QUEENS else None

    def has_closed_form(self) -> bool:
        return self.problem.is_plain

    def search_constructs(self) -> bool:
        return self.problem.is_plain

    def search_polls(self) -> bool:
        return self.problem.n <= MOST_NATIVE

    def by_closed_form(self, request: Request, resources: Resources) -> Iterable[Finding]:
        return [closed_forms.n_queens(self.problem)]

    def check(self, squares: Squares) -> None:
        check_queens(self.problem, squares)

    def simple_obstacle(self) -> str | None:
        return self.attack_among_placed()


def _sides(text: str) -> list[int]:
    if match := re.fullmatch(r"(-?[0-9]{1,18})(?:[xX]\1)?", text.strip()):
        return [int(match[1])]
    try:
        boards = boards_in_range(text)
    except InputError as error:
        raise ArgumentTypeError(error) from None
    if boards and all(board.files == board.ranks for board in boards):
        return [board.files for board in boards]
    raise ArgumentTypeError(f"{text!r} is not the side of a square; independent takes any board")


FAMILY = QueensFamily
