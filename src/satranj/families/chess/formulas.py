"""The whole formulas of chess problems, to export or to add to."""

from collections.abc import Sequence
from typing import NamedTuple

from satranj.encoders.mate import expansion, slots
from satranj.encoders.mate.facts import name_the_facts
from satranj.encoders.mate.ply import NamedMove
from satranj.families.family import MAX_EXPORTED_CLAUSES, ExportedFormula, require_few_clauses
from satranj.logic.formula import Formula
from satranj.models.composition import Composition
from satranj.models.errors import InputError
from satranj.models.mate import Mate
from satranj.models.stipulation import DIRECTMATE

# With more, a tree of the defences that can really occur is smaller.
_MOST_SLOTS = 8
_NAMES_OF_A_TREE = "[defences] names the attacking move that follows those defences; [] is the key"
_NAMES_OF_SLOTS = (
    "[1 2] names the attacking move after the first legal defence and then the second; "
    "[] is the key"
)
_LIMITED = "unsatisfiable means only that there is no {} within the restrictions"


class MovesFormula(NamedTuple):
    exported: ExportedFormula
    moves: Sequence[NamedMove]

    def with_facts(self) -> ExportedFormula:
        name_the_facts(self.moves)
        return self.exported


def of_a_line(formula: Formula, moves: Sequence[NamedMove], noun: str) -> MovesFormula:
    shown = [variable for move in moves for variable in move.variables]
    comment = f"the named variables take one value for each {noun}"
    return MovesFormula(ExportedFormula(formula, shown, [comment]), moves)


def of_forced_play(problem: Mate | Composition) -> MovesFormula:
    """Its solutions are the keys."""
    moves: Sequence[NamedMove]
    if _suits_slots(problem):
        formula, root = slots.encode(problem.question, problem.restrictions)
        moves, comments = list(root.moves()), [_NAMES_OF_SLOTS, _LIMITED.format("mate")]
    else:
        formula, moves = _tree(problem)
        comments = comments_on_a_tree(problem)
    return MovesFormula(ExportedFormula(formula, moves[0].variables, comments), moves)


def comments_on_a_tree(problem: Mate | Composition) -> list[str]:
    limited = _LIMITED.format(problem.ending.name)
    return [_NAMES_OF_A_TREE, limited] if problem.restrictions else [_NAMES_OF_A_TREE]


def _suits_slots(problem: Mate | Composition) -> bool:
    """Raises InputError if slots would be too large, and a tree larger still."""
    defences = problem.restrictions.defences
    if defences is None or defences > _MOST_SLOTS or problem.ending != DIRECTMATE:
        return False
    estimate = slots.estimate_clauses(problem.question, problem.restrictions)
    if estimate > MAX_EXPORTED_CLAUSES:
        require_few_clauses(min(estimate, expansion.estimate_clauses(problem)))
    return estimate <= MAX_EXPORTED_CLAUSES


def _tree(problem: Mate | Composition) -> tuple[Formula, Sequence[NamedMove]]:
    require_few_clauses(expansion.estimate_clauses(problem))
    if not (expanded := expansion.expand(problem, most := 2 * MAX_EXPORTED_CLAUSES)):
        raise InputError(f"the export is too large: it grew past {most:,} clauses")
    return expanded
