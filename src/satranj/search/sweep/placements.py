"""Placements as a choice on each square, which the kernel counts.

In a placement that a symmetry maps onto itself, all squares of an orbit are chosen together.
"""

from collections.abc import Sequence
from typing import NamedTuple

from satranj.models.placements import Extremal, Rules
from satranj.search import _native
from satranj.search.graph import piece_graph
from satranj.search.sweep.frontier import (
    Counts,
    Method,
    Pass,
    Slots,
    best_order,
    orbits,
    whole_number,
)


class _Choice(NamedTuple):
    """For one orbit. Orbits are numbered in the order of the sweep."""

    squares: int
    may_fill: bool
    may_leave: bool
    covers: set[int]


def slots(problem: Extremal) -> int:
    """The width of its frontier."""
    return _steps(problem, _choices(problem, range(len(problem.board))))[0]


def passes(problem: Extremal, image: Sequence[int]) -> list[Pass]:
    """It counts the placements that are their own `image`. Of an optimum, only the best."""
    width, steps = _steps(problem, _choices(problem, image))
    squares, rules, target = len(problem.board), problem.rules, problem.target
    limits = _native.PlacementRules(
        most_pieces=squares if problem.piece_count is None else problem.piece_count,
        most_cost=squares - target[0] if target and rules.scores_unattacked else squares,
        must_cover=rules.must_cover,
        cheapest_only=target is None,
    )

    def score(found: _native.Placements) -> int:
        if target and not rules.scores_unattacked:
            return found.pieces
        return squares - found.cost if problem.maximises else found.cost

    def run(sweep: _native.Sweep) -> Counts:
        return {
            score(each): whole_number(each.count) for each in sweep.placements(width, steps, limits)
        }

    return [Pass(len(steps), run)]


def _choices(problem: Extremal, image: Sequence[int]) -> list[_Choice]:
    board, rules = problem.board, problem.rules
    graph = piece_graph(board, problem.piece)
    folded = orbits(image, best_order(board, graph, along_diagonals=problem.piece == "bishop"))
    orbit_of = {square: at for at, orbit in enumerate(folded) for square in orbit}
    placed, forbidden = set(problem.placed), set(problem.forbidden)
    choices = []
    for at, orbit in enumerate(folded):
        square, attacked = board.squares[orbit[0]], {orbit_of[each] for each in graph[orbit[0]]}
        may_fill = square not in forbidden and not (rules.independent and at in attacked)
        covers = _covered(rules, at, attacked) if may_fill else set()
        choices.append(_Choice(len(orbit), may_fill, square not in placed, covers))
    return choices


def _covered(rules: Rules, own: int, attacked: set[int]) -> set[int]:
    if rules.must_cover or rules.scores_unattacked:
        return attacked if rules.total else {own, *attacked}
    # All that matters then is where no later piece may stand.
    return {other for other in attacked if other > own}


def _steps(problem: Extremal, choices: list[_Choice]) -> tuple[int, list[_native.PlacementStep]]:
    rules = problem.rules
    # An orbit stays on the frontier until it is chosen, and until nothing else can cover it.
    last_step = list(range(len(choices)))
    for step, choice in enumerate(choices):
        for covered in choice.covers:
            last_step[covered] = max(last_step[covered], step)
    leaving: list[list[int]] = [[] for _ in choices]
    for orbit, step in enumerate(last_step):
        leaving[step].append(orbit)

    # To find an optimum, the kernel minimises a cost: the pieces, or else the empty squares.
    counts_pieces = problem.pieces is not None
    cost_of_piece = not counts_pieces and not problem.maximises
    cost_of_none = not counts_pieces and problem.maximises
    room = sum(choice.squares for choice in choices if choice.may_fill)
    slot, steps = Slots(), []
    for step, (squares, may_fill, may_leave, covers) in enumerate(choices):
        room -= squares if may_fill else 0
        blocked_by = slot[step] if rules.independent else None
        slots_covered = [slot[orbit] for orbit in sorted(covers)]
        left = [(slot[at], choices[at].squares * rules.scores_unattacked) for at in leaving[step]]
        steps.append(
            _native.PlacementStep(
                cost_of_piece=squares * cost_of_piece if may_fill else None,
                cost_of_none=squares * cost_of_none if may_leave else None,
                blocked_by=blocked_by,
                covers=slots_covered,
                pieces=squares * counts_pieces,
                fewest_pieces=(problem.piece_count or 0) - room,
                leaving=left,
            )
        )
        for orbit in leaving[step]:
            slot.release(orbit)
    return len(slot), steps


METHOD = Method(passes, slots, _native.MOST_PLACEMENT_SLOTS, most_slots_to_recount=24)
