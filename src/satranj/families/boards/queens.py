"""n queens."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from typing import Any

from satranj.encoders.queens import encode
from satranj.families.boards import arguments
from satranj.families.boards.placement import PlacementFamily
from satranj.models.board import Board, Squares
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
        command.add_argument("n", metavar="N", type=_side, help="the side of the board")
        arguments.add_holes(command)
        arguments.add_fixed_squares(command)
        arguments.add_attacks(command)

    @classmethod
    def problems_from(cls, given: Namespace) -> list[Any]:
        whole = Queens(given.n, given.place, given.forbid)
        if not given.holes:
            return [whole]
        # A hole stops a queen, so a file may hold two.
        board = Board(given.n, given.n, given.holes)
        return [Independence(board, given.n, place=given.place, forbid=given.forbid)]

    def task(self) -> str:
        return f"{counted(self.problem.n, 'non-attacking queen')} on {self.problem.board}"

    def automatic_engine(self, goal: Goal) -> Engine:
        if self.problem.n <= (100 if goal == "one" else 9):
            return "sat"
        return "formula" if goal == "one" and self.has_closed_form() else "search"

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


def _side(text: str) -> int:
    if match := re.fullmatch(r"(-?[0-9]{1,18})(?:[xX]\1)?", text.strip()):
        return int(match[1])
    raise ArgumentTypeError(f"{text!r} is not the side of a square; independent takes any board")


FAMILY = QueensFamily
