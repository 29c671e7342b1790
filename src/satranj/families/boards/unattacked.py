"""Place a given number of pieces so as to leave many squares unattacked."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from satranj.encoders.placement.unattacked import UnattackedEncoder
from satranj.families.boards import arguments
from satranj.families.boards.board import board_name
from satranj.families.boards.extremal import ExtremalFamily
from satranj.models.board import Squares, parse_square
from satranj.models.placements import Unattacked
from satranj.models.stored import Versioned
from satranj.models.view import Panel
from satranj.render.text import counted
from satranj.search.placements.extremal import SafePlacements
from satranj.verify.boards import check_unattacked, unattacked


class UnattackedFamily(ExtremalFamily[Unattacked]):
    problem_type = Unattacked
    summary = "place K pieces to leave the most squares unattacked"
    encoders = Versioned("unattacked encoding", UnattackedEncoder)
    searches = Versioned("unattacked subtrees", SafePlacements)
    target_flag = "squares with --leave"

    @classmethod
    def add_arguments(cls, command: ArgumentParser) -> None:
        arguments.add_placement(command)
        arguments.add_pieces(command, "place exactly K pieces", required=True)
        summary = "leave at least U squares unattacked, not the most"
        command.add_argument("--leave", metavar="U", type=int, help=summary)

    @classmethod
    def problems_from(cls, given: Namespace) -> list[Unattacked]:
        placement = arguments.placement_of(given) | {"leave": given.leave}
        return [Unattacked(*each, **placement) for each in arguments.with_pieces(given)]

    def task(self) -> str:
        leave, board = self.problem.leave, board_name(self.problem.board)
        left = "the most squares" if leave is None else counted(leave, "square")
        return f"Leave {left} of {board} unattacked by {self.pieces_text()}"

    def sweep_is_faster(self) -> bool:
        return self.frontier <= (20 if self.optimises() else 30)

    def check(self, squares: Squares) -> None:
        check_unattacked(self.problem, squares)

    def score(self, squares: Squares) -> int:
        return len(unattacked(self.problem, squares))

    def unit(self) -> str:
        return "unattacked square"

    def panel(self, names: Sequence[str]) -> Panel:
        safe = unattacked(self.problem, tuple(map(parse_square, names)))
        return super().panel(names)._replace(safe=safe)


FAMILY = UnattackedFamily
