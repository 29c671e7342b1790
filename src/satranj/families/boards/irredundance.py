"""Irredundance, which gives two of a graph's parameters. It has no command of its own."""

from satranj.encoders.placement.irredundance import IrredundanceEncoder
from satranj.families.boards.board import board_name
from satranj.families.boards.extremal import ExtremalFamily
from satranj.families.family import Family
from satranj.models.board import Squares
from satranj.models.placements import Irredundance
from satranj.models.stored import Versioned
from satranj.search.placements.closed_forms import Construction, largest_irredundant
from satranj.search.placements.extremal import IrredundantSets
from satranj.verify.boards import check_irredundant


class IrredundanceFamily(ExtremalFamily[Irredundance]):
    problem_type = Irredundance
    # Whether a piece is needed depends on more than the squares that are covered.
    engines = Family.engines
    encoders = Versioned("irredundance encoding", IrredundanceEncoder)
    searches = Versioned("irredundance subtrees", IrredundantSets)

    def task(self) -> str:
        verb = "Cover" if self.problem.dominating else "Fill"
        return f"{verb} {board_name(self.problem.board)} with {self.pieces_text('irredundant ')}"

    def sat_is_faster(self, every: bool) -> bool:
        return self.problem.piece not in ("queen", "rook", "bishop")

    def construction(self) -> Construction | None:
        return largest_irredundant(self.problem)

    def check(self, squares: Squares) -> None:
        check_irredundant(self.problem, squares)


FAMILY = IrredundanceFamily
