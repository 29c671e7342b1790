"""Domination: cover the board with few pieces."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from satranj.encoders.placement.domination import DominationEncoder, DominationWithFrames, packing
from satranj.encoders.placement.pieces import Graph
from satranj.families.boards import arguments
from satranj.families.boards.board import board_name
from satranj.families.boards.claims import advised_squares
from satranj.families.boards.extremal import ExtremalFamily
from satranj.models.board import KNIGHT, Squares, square_name
from satranj.models.errors import CheckError
from satranj.models.findings import Finding
from satranj.models.placements import Domination
from satranj.models.request import Engine, Goal, Request
from satranj.models.stored import Json, Versioned
from satranj.parallel.resources import Resources
from satranj.search import has_kernel
from satranj.search.placements.closed_forms import Construction, smallest_cover
from satranj.search.placements.extremal import Covers, CoversByLines, is_searched_by_lines
from satranj.verify.boards import check_cover, fewest_covering


class DominationFamily(ExtremalFamily[Domination]):
    problem_type = Domination
    engines = (*ExtremalFamily.engines, "mip")
    summary = "cover a board with the fewest pieces"
    encoders = Versioned("domination encoding", DominationEncoder, DominationWithFrames)
    searches = Versioned("domination subtrees", Covers, CoversByLines)

    @classmethod
    def add_arguments(cls, command: ArgumentParser) -> None:
        arguments.add_placement(command)
        arguments.add_pieces(command, "use exactly K pieces, or any number, not the fewest")
        kind = command.add_mutually_exclusive_group().add_argument
        kind("--independent", action="store_true", help="no piece may attack another")
        kind("--total", action="store_true", help="occupied squares must be attacked too")

    @classmethod
    def problems_from(cls, given: Namespace) -> list[Domination]:
        kinds = {"independent": given.independent, "total": given.total}
        placement = arguments.placement_of(given)
        sizes = arguments.with_pieces(given)
        return [Domination(board, pieces, **kinds, **placement) for board, pieces in sizes]

    def task(self) -> str:
        problem = self.problem
        pieces = self.pieces_text("non-attacking " if problem.independent else "")
        verb = "Attack all of" if problem.total else "Cover"
        return f"{verb} {board_name(problem.board)} with {pieces}"

    def automatic_engine(self, goal: Goal) -> Engine:
        engine = super().automatic_engine(goal)
        if engine != "sat" or self.sat_answers_at_once(goal != "one") or self.limit_passed():
            return engine
        if self._search_is_faster():
            return "search"
        return "mip" if goal == "one" and self._mip_is_faster() else "sat"

    def sweep_is_faster(self) -> bool:
        """It pays where covers are many, or where the frontier stays close behind the sweep."""
        problem, leap = self.problem, Graph(self.problem).leap
        pieces, narrow = problem.piece_count, min(problem.board.files, problem.board.ranks)
        if problem.takes_every_size:
            return True
        if problem.piece == "queen" or (problem.piece == "rook" and problem.total):
            return (pieces or 0) > narrow
        if problem.piece in ("rook", "bishop"):
            return pieces is None or pieces >= narrow
        if 4 * (pieces or 0) > len(problem.board):
            return self.frontier <= 45
        if leap == KNIGHT or (problem.total and leap):
            return self.frontier <= (21 if leap == (0, 1) else 24)
        return self.frontier <= 41

    def _search_is_faster(self) -> bool:
        problem, squares = self.problem, len(self.problem.board)
        if problem.piece == "queen":
            is_by_lines = is_searched_by_lines(problem, problem.piece_count or 0)
            return is_by_lines or (problem.total and squares <= 144)
        is_knight = problem.piece == "knight"
        most = 81 if problem.total else 121 if problem.independent and is_knight else 100
        return has_kernel() and problem.piece not in ("rook", "bishop") and squares <= most

    def _mip_is_faster(self) -> bool:
        """The linear relaxation is strong for long leaps, and above all for total domination."""
        problem, leap, squares = self.problem, Graph(self.problem).leap, len(self.problem.board)
        if not leap or leap[0] in (0, leap[1]):
            return problem.total and problem.piece == "king" and squares > 144
        return squares > 100 if problem.total else leap != KNIGHT and squares > 144

    def refusal(self, engine: Engine, goal: Goal) -> str | None:
        if engine == "mip" and goal != "one":
            return "the mip engine gives one solution, not a list or a count"
        return super().refusal(engine, goal)

    def findings(self, request: Request, resources: Resources) -> Iterable[Finding]:
        if request.engine != "mip":
            return super().findings(request, resources)
        from satranj.families.boards import linear_bounds

        return linear_bounds.findings(self.problem, resources.deadline)

    def sat_answers_at_once(self, every: bool) -> bool:
        return len(self.problem.board) <= (16 if every else 64)

    def sat_is_faster(self, every: bool) -> bool:
        """SAT refutes, and finds tight covers. With pieces to spare, search finds them at once."""
        board, piece, pieces = self.problem.board, self.problem.piece, self.problem.piece_count
        narrow, side = sorted((board.files, board.ranks))
        if piece == "queen":
            is_tight = pieces is None or pieces < 0.62 * side
            return side > 10 and (is_tight or (side < 16 and not every))
        if piece in ("rook", "bishop"):
            return not every or (pieces is not None and pieces < narrow)
        if every:
            return pieces is None and len(board) > 64
        is_roomy = self.problem.is_plain and 5.75 * (pieces or 0) > len(board)
        return not (piece == "knight" and is_roomy)

    def construction(self) -> Construction | None:
        return smallest_cover(self.problem)

    def check(self, squares: Squares) -> None:
        check_cover(self.problem, squares)

    def simple_obstacle(self) -> str | None:
        return self.attack_among_placed() if self.problem.independent else None

    def argument(self, least: int, most: int) -> Json:
        apart = packing(Graph(self.problem), self.problem)
        return {"packing": list(map(square_name, apart))} if len(apart) > most else {}

    def check_argument(self, advice: Json, least: int, most: int) -> None:
        if "packing" not in advice:
            super().check_argument(advice, least, most)
        if (needed := fewest_covering(self.problem, advised_squares(advice["packing"]))) <= most:
            raise CheckError(f"the packing needs only {needed} pieces")


FAMILY = DominationFamily
