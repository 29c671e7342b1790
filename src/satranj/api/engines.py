"""Which engines can take a problem, and which one `auto` picks."""

from satranj.models.composition import Composition
from satranj.models.findings import Engine, Goal
from satranj.models.mate import Mate
from satranj.models.moves import Moves
from satranj.models.placements import Domination, Extremal, Independence, Irredundance, Queens
from satranj.models.problems import PositionProblem, Problem
from satranj.models.tour import Tour
from satranj.search import has_kernel

MAX_QUEENS = 1000
MAX_PLACEMENT_SQUARES = 4096
MAX_TOUR_SQUARES = 90_000
"""These three bind all but the constructions."""


def refusal(problem: Problem, engine: Engine, goal: Goal) -> str | None:
    """Why the engine cannot take the problem, if it cannot."""
    if engine == "formula":
        if goal != "one":
            return "the formula engine gives one solution, not a list or a count"
        return None if has_closed_form(problem) else "no closed form is known for this problem"
    limit = _limit_passed(problem)
    if limit and not (engine == "search" and goal == "one" and _search_constructs(problem)):
        return f"this problem is limited to {limit}, except where a construction solves it"
    return None


def has_closed_form(problem: Problem) -> bool:
    if isinstance(problem, PositionProblem):
        return False
    from satranj.search import closed_forms

    return closed_forms.applies(problem)


def automatic_engine(problem: Problem, goal: Goal) -> Engine:
    """The encoder where it answers at once, and the fastest engine beyond that."""
    every = goal != "one"
    if _sat_answers_at_once(problem, every):
        return "sat"
    if not every and not isinstance(problem, Tour) and has_closed_form(problem):
        return "formula"
    return "sat" if not _limit_passed(problem) and _sat_is_faster(problem, every) else "search"


def _limit_passed(problem: Problem) -> str | None:
    match problem:
        case Queens() if problem.n > MAX_QUEENS:
            return f"{MAX_QUEENS:,} queens"
        case Extremal() if len(problem.board) > MAX_PLACEMENT_SQUARES:
            return f"{MAX_PLACEMENT_SQUARES:,} squares"
        case Tour() if len(problem.board) > MAX_TOUR_SQUARES:
            return f"{MAX_TOUR_SQUARES:,} squares"
    return None


def _search_constructs(problem: Problem) -> bool:
    if isinstance(problem, Tour):
        from satranj.search.tours import blocks

        return blocks.applies(problem) or has_closed_form(problem)
    return isinstance(problem, Queens) and problem.is_plain


def _sat_answers_at_once(problem: Problem, every: bool) -> bool:
    match problem:
        case Queens():
            return problem.n <= (9 if every else 100)
        case Domination() | Independence():
            return len(problem.board) <= (16 if every else 64)
        case Tour():
            return len(problem.board) <= (20 if every else 2500)
        case Mate():
            return max(problem.question.moves, *(rung.threat for rung in problem.ladder)) <= 2
        case Moves():
            return problem.depth <= 2
    return False


def _sat_is_faster(problem: Problem, every: bool) -> bool:
    match problem:
        case Domination():
            return _cover_suits_sat(problem, every)
        case Independence():
            return not every
        case Irredundance():
            return problem.piece not in ("queen", "rook", "bishop")
        case Tour():
            is_narrow = min(problem.board.files, problem.board.ranks) <= 4
            return not every and (is_narrow or not problem.is_plain)
        case Mate() | Composition():
            return not has_kernel()
    return False


def _cover_suits_sat(problem: Domination, every: bool) -> bool:
    """SAT refutes, and finds tight covers. With pieces to spare, search finds them at once."""
    board, pieces = problem.board, problem.pieces
    narrow, side = sorted((board.files, board.ranks))
    if problem.piece == "queen":
        return side > 10 and (pieces is None or pieces < 0.62 * side or (side < 16 and not every))
    if problem.piece in ("rook", "bishop"):
        return not every or (pieces is not None and pieces < narrow)
    if every:
        return pieces is None and len(board) > 64
    is_roomy = problem.piece == "knight" and problem.is_plain and 5.75 * (pieces or 0) > len(board)
    return not is_roomy
