"""The PySAT solvers on offer, and what each can really do."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Abilities:
    pysat_class: str
    incremental: bool = True
    native_cardinality: bool = False
    budgets: bool = True
    """It can give up after a number of conflicts."""
    takes_phases: bool = True
    """It can be told which value of each variable to try first."""


SOLVERS = {
    abilities.pysat_class.lower(): abilities
    for abilities in (
        Abilities("Cadical153"),
        Abilities("Cadical195"),
        Abilities("Cadical300"),
        Abilities("Gluecard4", native_cardinality=True),
        Abilities("Glucose4"),
        Abilities("Glucose42"),
        # Kissat ignores assumptions and aborts when clauses follow a solve.
        Abilities("Kissat404", incremental=False, budgets=False, takes_phases=False),
        Abilities("Lingeling", budgets=False),
        Abilities("MapleChrono"),
        Abilities("Maplesat"),
        Abilities("Mergesat3"),
        Abilities("Minicard", native_cardinality=True),
        Abilities("Minisat22"),
    )
}

ALIASES = {
    "cadical": "cadical195",
    "glucose": "glucose42",
    "kissat": "kissat404",
    "minisat": "minisat22",
}


def is_program(solver: str | None) -> bool:
    """A name that is not PySAT's is the path of a program."""
    return solver not in (None, *SOLVERS)
