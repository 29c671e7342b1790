"""The families of problems. Only a family knows what its kind of problem needs.

A family's module is imported when it is first needed, so n queens never loads python-chess.
"""

from importlib import import_module
from typing import Any

from satranj.families.family import Family
from satranj.models.errors import InputError
from satranj.models.problem import Problem

MODULES = {
    "queens": "satranj.families.boards.queens",
    "dominate": "satranj.families.boards.domination",
    "independent": "satranj.families.boards.independence",
    "irredundant": "satranj.families.boards.irredundance",
    "unattacked": "satranj.families.boards.unattacked",
    "parameters": "satranj.families.boards.parameters",
    "tour": "satranj.families.boards.tours",
    "mate": "satranj.families.chess.mate",
    "solve": "satranj.families.chess.direct_play",
    "moves": "satranj.families.chess.moves",
    "direct play": "satranj.families.chess.direct_play",
    "self play": "satranj.families.chess.self_play",
    "help play": "satranj.families.chess.help_play",
    "defence": "satranj.families.chess.defence",
    "series play": "satranj.families.chess.series_play",
    "help-self play": "satranj.families.chess.help_self_play",
    "reflex play": "satranj.families.chess.reflex_play",
}
"""By a problem's `family` or `kind`. Each module names its class FAMILY."""


def register(name: str, module: str) -> None:
    MODULES[name] = module


def family_named(name: object) -> type[Family[Any]]:
    if not isinstance(name, str) or name not in MODULES:
        raise InputError(f"unknown problem family {name!r}")
    family: type[Family[Any]] = import_module(MODULES[name]).FAMILY
    return family


def family_of(problem: Problem) -> Family[Any]:
    is_known = isinstance(problem, Problem) and problem.kind in MODULES
    if not is_known or (family := family_named(problem.kind)).problem_type is not type(problem):
        raise InputError(f"{problem!r} is not a problem, such as Queens(8)")
    return family(problem)


def problem_in(stated: object) -> Problem:
    """From the JSON that states it."""
    from satranj.formats.answer_reader import read_problem

    return read_problem(stated, lambda name: family_named(name).problem_type)
