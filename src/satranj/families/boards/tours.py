"""Tours of a knight or another leaper."""

import re
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from satranj.certificates.claim import Ask, Claim
from satranj.encoders.flow import component, tight_sets, unusable_edges
from satranj.encoders.tour import Graph, PlainGraph, encode, estimate_clauses
from satranj.families.boards import arguments
from satranj.families.boards.board import board_name, name_of_the_rest
from satranj.families.boards.claims import NoTour
from satranj.families.boards.counting import CountingFamily
from satranj.families.family import ExportedFormula, require_few_clauses
from satranj.models.answer import Answer, Form
from satranj.models.board import KNIGHT, Squares, Symmetry, noun, parse_square, read_leap
from satranj.models.errors import CheckError
from satranj.models.findings import Finding, Solution
from satranj.models.request import Engine, Goal, Request, Style
from satranj.models.stored import Json, Versioned, Versions
from satranj.models.tour import Tour
from satranj.models.view import Panel
from satranj.parallel.resources import Poll, Resources
from satranj.render.text import counted
from satranj.search import has_kernel
from satranj.search.tours import blocks
from satranj.search.tours.engine import search
from satranj.search.tours.obstacles import obstacle
from satranj.verify import counts
from satranj.verify.boards import check_tour

if TYPE_CHECKING:
    from satranj.search.sweep.frontier import Counts, Method

MAX_SQUARES = 90_000

# On a larger board, one quick attempt in Python takes too long between two polls.
_MOST_POLLED_SQUARES = 256
_STEP = re.compile(r"(?:move|end) (\w+)-(\w+)")
_FIRST = re.compile(r"first (\w+)")


class TourFamily(CountingFamily[Tour]):
    problem_type = Tour
    summary = "find a tour of a knight or another leaper"
    encoders = Versioned("tour encoding", Graph)
    searches = Versioned("tour subtrees", search)

    @classmethod
    def add_arguments(cls, command: ArgumentParser) -> None:
        option = command.add_argument
        option("board", metavar="BOARD", help=arguments.BOARD_HELP)
        option("--closed", action="store_true", help="end a move from the start")
        option("--start", metavar="SQ", help="the first square")
        option("--end", metavar="SQ", help="the last square of an open tour")
        option("--leaper", "--piece", metavar="A,B", default=KNIGHT, help="its leap (default: 1,2)")
        # To a leaper, a forbidden square is a hole.
        arguments.add_holes(command, "--forbid")
        arguments.add_sizes_options(command)
        arguments.add_memory(command)

    @classmethod
    def problems_from(cls, given: Namespace) -> list[Tour]:
        boards, leaper = arguments.boards_of(given), read_leap(given.leaper)
        return [Tour(each, given.closed, given.start, given.end, leaper=leaper) for each in boards]

    def statement(self) -> str:
        tour = self.problem
        kind = "Closed" if tour.closed else "Open"
        start = f" from {tour.start}" if tour.start else ""
        end = f" to {tour.end}" if tour.end else ""
        return f"{kind} {noun(tour.leaper)}'s tour of {board_name(tour.board)}{start}{end}"

    def automatic_engine(self, goal: Goal) -> Engine:
        """benchmarks/engines.py measures what these rules rest on."""
        squares = len(self.problem.board)
        if goal == "count" and squares > 20 and self.frontier <= 20:
            return "sweep"
        is_built = goal == "one" and squares > 1600 and blocks.applies(self.problem)
        return "search" if is_built else self.first_release_engine(goal)

    def first_release_engine(self, goal: Goal) -> Engine:
        board = self.problem.board
        if len(board) <= (2500 if goal == "one" else 20):
            return "sat"
        is_irregular = min(board.files, board.ranks) <= 4 or not self.problem.is_plain
        return "sat" if goal == "one" and is_irregular and not self.limit_passed() else "search"

    def seeded_engines(self) -> Sequence[Engine]:
        return ("search", "sat", "cpsat") if self.problem.is_plain else ("sat", "search", "cpsat")

    def sweep(self) -> "Method":
        from satranj.search.sweep.tours import METHOD

        return METHOD

    def recount(self, symmetry: Symmetry, poll: Poll) -> "Counts":
        return counts.tours(self.problem, symmetry, poll)

    def refusal(self, engine: Engine, goal: Goal) -> str | None:
        # However wide the board is, a short argument needs no frontier.
        is_ruled_out = (
            (engine, goal) == ("sweep", "count") and has_kernel() and self.simple_obstacle()
        )
        return None if is_ruled_out else super().refusal(engine, goal)

    def limit_passed(self) -> str | None:
        return f"{MAX_SQUARES:,} squares" if len(self.problem.board) > MAX_SQUARES else None

    def has_closed_form(self) -> bool:
        tour = self.problem
        is_free = tour.closed or not (tour.start or tour.end)
        return tour.is_plain and is_free and (blocks.applies(tour) or bool(obstacle(tour)))

    def search_constructs(self) -> bool:
        return blocks.applies(self.problem) or self.has_closed_form()

    def search_polls(self) -> bool:
        return len(self.problem.board) <= _MOST_POLLED_SQUARES

    def by_closed_form(self, request: Request, resources: Resources) -> Iterable[Finding]:
        return search(self.problem, request, resources)

    def by_encoding(self, request: Request, resources: Resources) -> Iterator[Finding]:
        encoding = encode(self.encoders.at(request.versions)(self.problem))
        new_solver = self.new_solver(request, resources, request.wants_every)
        return self.solutions_of(encoding, request, new_solver)

    def check(self, squares: Squares) -> None:
        check_tour(self.problem, squares)

    def simple_obstacle(self) -> str | None:
        return obstacle(self.problem)

    def exported(self, form: Form, style: Style) -> ExportedFormula:
        self.require_small_export()
        if form != "cpsat":
            require_few_clauses(estimate_clauses(self.problem))
        graph = (PlainGraph if style.is_plain else self.encoders.at(None))(self.problem)
        before = len(graph.formula.clauses)
        encoding, shortcuts = graph.encoding() if style.is_plain else encode(graph), []
        if not encoding.obstacle and (ruled_out := len(graph.formula.clauses) - before):
            shortcuts.append(f"a counting argument has ruled out {counted(ruled_out, 'edge')}")
        shown = [*encoding.shown, *graph.name_the_ends()]
        return ExportedFormula(graph.formula, shown, (), shortcuts, encoding.obstacle)

    def decoded(self, names: list[str]) -> Finding:
        linked = defaultdict(list)
        for match in filter(None, map(_STEP.fullmatch, names)):
            linked[match[1]].append(match[2])
            linked[match[2]].append(match[1])
        ends = [end for end in linked.pop("outside", []) if end != self.problem.end]
        firsts = [match[1] for match in map(_FIRST.fullmatch, names) if match]
        square = self.problem.start or next(iter(firsts or ends or linked), None)
        path: dict[str, None] = {}
        while square:
            path[square] = None
            square = next((to for to in linked[square] if to in linked and to not in path), None)
        return Solution(tuple(map(parse_square, path)))

    def solution_in(self, written: str) -> tuple[str, ...]:
        from satranj.formats.solution import read_solution

        return read_solution(written, self.problem.board).path()

    def implied_by(self, solutions: set[Squares]) -> set[Squares]:
        if self.problem.closed or self.problem.start or self.problem.end:
            return solutions
        return solutions | {path[::-1] for path in solutions}

    def claims(self, answer: Answer, style: Style, versions: Versions) -> Iterator[Claim]:
        if answer.goal != "one" or not answer.solutions:
            name, listed = name_of_the_rest(answer), self.every_solution(answer)
            yield NoTour(name, self.problem, self.encoders.at(versions), listed)

    def adviser(self, resources: Resources) -> Ask:
        return _tight_sets_and_cuts

    def panel(self, names: Sequence[str]) -> Panel:
        return Panel(self.problem.board, names, is_closed=self.problem.closed)


def _tight_sets_and_cuts(claim: NoTour) -> Json:
    from satranj.solvers.sat import SatSolver

    graph = claim.new_graph(claim.problem)
    names, flow = claim.node_names(graph), (graph.colours, graph.wanted, [*graph.optional])

    def named(sets: list[set[int]] | list[list[int]]) -> list[list[str]]:
        return [[names[node] for node in sorted(nodes)] for nodes in sets]

    advice = {"tight": named(tight_sets(*flow))}
    advised = claim.advised(advice)
    if advised is None:
        return advice
    joined = component(len(names), graph.edges.keys() - (unusable_edges(*flow) or ()))
    if len(joined) < len(names):
        return advice | {"cuts": named([joined])}
    (circuit,) = advised.formula.circuits
    with SatSolver(advised.formula, "minicard") as solver:
        if solver.solve():
            raise CheckError("the engines disagree: sat finds a further tour")
    return advice | {"cuts": named(circuit.cuts)}


FAMILY = TourFamily
