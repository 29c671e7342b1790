"""What remains of a placement problem once its placed pieces stand, on numbered squares."""

from collections import Counter
from dataclasses import dataclass, field, replace

from satranj.models.placements import Domination, Extremal, Independence, Irredundance, Unattacked
from satranj.search.graph import Graph, piece_graph


@dataclass(frozen=True)
class Task:
    reach: Graph
    """The squares that a piece on each square covers. The relation is symmetric."""
    allowed: list[int]
    uncovered: list[int]
    least: int = 0
    most: int = 0
    """How many pieces to add. If these differ, a search finds a solution but not each one."""
    independent: bool = False
    dominating: bool = False
    leave: int = 0
    private_squares: Graph = field(default_factory=list)
    """For each placed piece, the squares that it alone covers."""
    symmetries: list[list[int]] = field(default_factory=list)
    """Given only if one solution is enough, so that images of a refuted square can be skipped."""


def task_of(problem: Extremal) -> Task | None:
    """None if the placed pieces already break the rules."""
    squares = problem.board.squares
    attacks = piece_graph(problem.board, problem.piece)
    is_total = isinstance(problem, Domination) and problem.total
    reach = attacks if is_total else [[own, *others] for own, others in enumerate(attacks)]
    taken, barred = set(problem.placed), {*problem.placed, *problem.forbidden}
    placed = [number for number, square in enumerate(squares) if square in taken]
    times_covered = Counter(square for piece in placed for square in reach[piece])
    task = Task(
        reach,
        allowed=[number for number, square in enumerate(squares) if square not in barred],
        uncovered=[number for number in range(len(squares)) if not times_covered[number]],
    )
    match problem:
        case Independence() | Domination(independent=True):
            if any(times_covered[piece] > 1 for piece in placed):
                return None
            allowed = [square for square in task.allowed if not times_covered[square]]
            return replace(task, allowed=allowed, independent=True)
        case Irredundance():
            private = [[s for s in reach[piece] if times_covered[s] == 1] for piece in placed]
            task = replace(task, private_squares=private, dominating=problem.dominating)
            return task if all(private) else None
    return task


def narrowed(task: Task, problem: Extremal, least: int, most: int) -> Task | None:
    """The task of reaching a score from `least` to `most`. None if too many pieces are placed."""
    if isinstance(problem, Unattacked):
        assert problem.pieces is not None
        task, least, most = replace(task, leave=least), problem.pieces, problem.pieces
    placed = len(problem.placed)
    return (
        replace(task, least=max(least - placed, 0), most=most - placed) if most >= placed else None
    )
