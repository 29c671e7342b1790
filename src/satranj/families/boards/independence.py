"""Independence: place many pieces so that none attacks another."""

from argparse import ArgumentParser, Namespace

from satranj.encoders.placement.independence import IndependenceEncoder, splits
from satranj.encoders.placement.pieces import Graph
from satranj.families.boards import arguments
from satranj.families.boards.board import board_name
from satranj.families.boards.claims import advised_squares
from satranj.families.boards.extremal import ExtremalFamily
from satranj.models.board import Squares, square_name
from satranj.models.errors import CheckError
from satranj.models.placements import Independence
from satranj.models.stored import Json, Versioned, typed
from satranj.search.placements.closed_forms import Construction, largest_independent
from satranj.search.placements.extremal import IndependentSets
from satranj.verify.boards import check_independent, most_independent


class IndependenceFamily(ExtremalFamily[Independence]):
    problem_type = Independence
    summary = "place the most pieces so that none attacks another"
    encoders = Versioned("independence encoding", IndependenceEncoder)
    searches = Versioned("independence subtrees", IndependentSets)

    @classmethod
    def add_arguments(cls, command: ArgumentParser) -> None:
        arguments.add_placement(command)
        arguments.add_pieces(command, "place exactly K pieces, or any number, not the most")

    @classmethod
    def problems_from(cls, given: Namespace) -> list[Independence]:
        placement = arguments.placement_of(given)
        return [Independence(*each, **placement) for each in arguments.with_pieces(given)]

    def task(self) -> str:
        return f"Place {self.pieces_text('non-attacking ')} on {board_name(self.problem.board)}"

    def sat_answers_at_once(self, every: bool) -> bool:
        return len(self.problem.board) <= (16 if every else 64)

    def sat_is_faster(self, every: bool) -> bool:
        return not every

    def sweep_is_faster(self) -> bool:
        """Search wins where solutions are few: with queens, and with a board full of leapers."""
        problem = self.problem
        if problem.piece in ("queen", "rook", "bishop"):
            return problem.piece != "queen" or problem.takes_every_size
        pieces = problem.piece_count
        is_full = problem.pieces is None or (pieces or 0) > 0.45 * len(problem.board)
        if is_full and problem.piece != "king":
            return self.frontier <= 20
        return self.frontier <= 36 or problem.takes_every_size

    def construction(self) -> Construction | None:
        return largest_independent(self.problem)

    def check(self, squares: Squares) -> None:
        check_independent(self.problem, squares)

    def simple_obstacle(self) -> str | None:
        return self.attack_among_placed()

    def argument(self, least: int, most: int) -> Json:
        cliques = min(splits(Graph(self.problem), self.problem), key=len)
        if len(self.problem.placed) + len(cliques) >= least:
            return {}
        return {"cliques": [list(map(square_name, clique)) for clique in cliques]}

    def check_argument(self, advice: Json, least: int, most: int) -> None:
        if "cliques" not in advice:
            super().check_argument(advice, least, most)
        cliques = list(map(advised_squares, typed(advice["cliques"], list, "cliques")))
        if (room := most_independent(self.problem, cliques)) >= least:
            raise CheckError(f"the cliques leave room for {room} pieces")


FAMILY = IndependenceFamily
