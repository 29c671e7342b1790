"""A problem's formula in a user's hands."""

import time
from collections.abc import Iterable, KeysView
from typing import TYPE_CHECKING, Any

from satranj.families.family import Family
from satranj.logic.additions import PREFIX, Additions, Bound, Objective
from satranj.logic.formula import Formula, Literal, Model
from satranj.models.answer import Answer
from satranj.models.errors import InputError, require_range
from satranj.models.problem import Problem
from satranj.models.request import Style
from satranj.models.values import plain
from satranj.render.text import counted
from satranj.run.options import require_style

if TYPE_CHECKING:
    from ortools.sat.python.cp_model import CpModel
    from pysat.formula import CNF, WCNF

_MOST_NEAR_NAMES = 5
_MAX_BOUND = 10**18


class Encoding:
    """The formula of `problem`, which `satranj.encode` makes, and what has been added to it.

    A literal is a variable's number, or its negative for "not", as in DIMACS and PySAT.
    """

    def __init__(self, family: Family[Any], style: Style) -> None:
        self.problem: Problem = family.problem
        self._family, self._style = family, style
        self._base = family.encoded(style)
        self._name_of = dict(self._base.formula.names())
        self._variables = {name: variable for variable, name in self._name_of.items()}
        self._added = Additions()

    def __repr__(self) -> str:
        added = counted(len(self._added.constraints), "added constraint")
        return f"<Encoding of {self.problem!r}, with {added}>"

    @property
    def names(self) -> KeysView[str]:
        """Of the problem's variables, and then of the added ones."""
        return self._variables.keys()

    @property
    def shown(self) -> tuple[int, ...]:
        """The problem's own variables, which tell its solutions apart. Counts are over these."""
        return tuple(self._base.shown)

    def variable(self, name: str) -> int:
        """The literal that is true when `name`, such as `"queen e4"`, holds."""
        if not isinstance(name, str):
            raise InputError(f"a variable's name is text, such as 'queen e4', not {name!r}")
        kind, _, squares = name.rpartition(" ")
        # A move of a tour, or a line, may be named from either end.
        backwards = f"{kind} {'-'.join(reversed(squares.split('-')))}"
        if variable := self._variables.get(name):
            return variable
        if (variable := self._variables.get(backwards)) in self._name_of:
            return variable
        from difflib import get_close_matches

        near = get_close_matches(name, self.names, _MOST_NEAR_NAMES, cutoff=0)
        raise InputError(f"no variable is named {name!r}; the nearest are {str(near)[1:-1]}")

    def new_variable(self, name: str | None = None) -> int:
        """A variable of your own. It does not tell solutions apart."""
        variable = self._variable_count() + 1
        name = f"variable {variable}" if name is None else name
        if not (isinstance(name, str) and name.isprintable() and name and name == name.strip()):
            raise InputError(f"a variable's name is one line with no space around it, not {name!r}")
        if name in self._variables:
            raise InputError(f"a variable is named {name!r} already")
        self._variables[name], self._added.own[variable] = variable, name
        return variable

    def add_clause(self, literals: Iterable[int]) -> None:
        """At least one of the literals is true."""
        self.add_at_least(1, literals)

    def add_at_least(self, k: int, literals: Iterable[int]) -> None:
        """At least `k` of the literals are true. One that is repeated counts each time."""
        least, given = _bound(k), self._known(literals)
        self._added.constraints.append(Bound(least, max(least, len(given)), given))

    def add_at_most(self, k: int, literals: Iterable[int]) -> None:
        """At most `k` of the literals are true."""
        self._added.constraints.append(Bound(0, _bound(k), self._known(literals)))

    def add_exactly(self, k: int, literals: Iterable[int]) -> None:
        """Exactly `k` of the literals are true."""
        self._added.constraints.append(Bound(_bound(k), _bound(k), self._known(literals)))

    def minimize(self, literals: Iterable[int]) -> None:
        """Seek the fewest true literals, in place of any earlier objective or the problem's own."""
        self._added.objective = Objective(self._to_optimise(literals))

    def maximize(self, literals: Iterable[int]) -> None:
        """Seek the most true literals, in place of any earlier objective or the problem's own."""
        given = self._to_optimise(literals)
        self._added.objective = Objective([-literal for literal in given], len(given))

    def to_pysat(self, cardinality: str = "auto") -> "CNF":
        """The constraints as clauses, without any objective. `cardinality` is as in `solve`."""
        from pysat.formula import CNF

        formula, cnf = self._clauses(cardinality), CNF()
        cnf.clauses, cnf.nv = list(map(list, formula.clauses)), formula.variable_count
        return cnf

    def to_wcnf(self, cardinality: str = "auto") -> "WCNF":
        """The same as hard clauses, and the objective as soft ones, for PySAT's MaxSAT solvers."""
        from pysat.formula import WCNF

        formula, wcnf = self._clauses(cardinality), WCNF()
        if not formula.penalties:
            raise InputError("there is no objective: call minimize or maximize first")
        wcnf.hard, wcnf.nv = list(map(list, formula.clauses)), formula.variable_count
        for penalty in formula.penalties:
            wcnf.append([-penalty], weight=1)
        return wcnf

    def to_cpsat(self) -> "CpModel":
        """With the objective. The variable v has the index v - 1 in it."""
        from satranj.solvers.cpsat import CpSatSolver

        objective = self._added.objective or self._base
        return CpSatSolver(self._formula()).whole_model(objective.ceiling)

    def decode(self, model: object) -> Answer:
        """The answer in a PySAT model, or in a CpSolver or its callback that holds a solution.

        Raises CheckError unless it keeps to the problem's rules and to every added constraint.
        """
        from satranj.run import decoding

        started, added = time.monotonic(), self._added
        values = _model_of(model, self._variable_count())
        own = {f"{PREFIX} {name}": variable for variable, name in added.own.items()}
        names = {name: variable for variable, name in self._name_of.items()} | own
        summary = decoding.Added(len(added.constraints), added.objective)
        tally = decoding.tally_of(self._family, names, values, summary)
        if fault := added.fault(values):
            raise decoding.not_a_solution(fault)
        # The rules see only the solution, so a variable derived from it could be wrong.
        if not added.borrowed.keys() <= set(self.shown):
            decoding.require_satisfied(self._base.formula.clauses, values)
        return decoding.answer_of(tally, started)

    def _as_family(self) -> Family[Any]:
        from satranj.families.variant import VariantFamily

        return VariantFamily(self._family, self._style, self._added)

    def _variable_count(self) -> int:
        return self._base.formula.variable_count + len(self._added.own)

    def _formula(self) -> Formula:
        formula = self._base.formula.copy()
        self._added.add_to(formula)
        return formula

    def _clauses(self, cardinality: str) -> Formula:
        from satranj.logic.cardinality import lower_to_clauses

        require_style(self._family, "sat", Style(cardinality))
        lower_to_clauses(formula := self._formula(), cardinality)
        formula.tidy()
        return formula

    def _to_optimise(self, literals: Iterable[int]) -> list[Literal]:
        if not (given := self._known(literals)):
            raise InputError("an objective needs at least one literal")
        return given

    def _known(self, literals: Iterable[int]) -> list[Literal]:
        given = _literals(literals)
        for variable in map(abs, given):
            if variable in self._name_of:
                self._added.borrowed[variable] = self._name_of[variable]
            elif variable not in self._added.own:
                raise InputError(f"{variable} came from neither variable() nor new_variable()")
        return given


def _bound(k: int) -> int:
    require_range("the bound", plain(k), 0, _MAX_BOUND)
    return int(k)


def _literals(literals: object) -> list[Literal]:
    if isinstance(literals, str) or not isinstance(literals, Iterable):
        raise InputError(f"give a list of literals, such as [-a, -b], not {literals!r}")
    given = list(map(plain, literals))
    for literal in given:
        if type(literal) is not int:
            hint = ": variable() gives the literal of a name" if isinstance(literal, str) else ""
            raise InputError(f"a literal is a whole number, not {literal!r}{hint}")
    return given


def _model_of(given: object, variables: int) -> Model:
    if hasattr(given, "response_proto"):
        from ortools.sat.python import cp_model

        response = given.response_proto
        is_callback = isinstance(given, cp_model.CpSolverSolutionCallback)
        # After any other status, the values mean nothing.
        if not (is_callback or response.status in (cp_model.OPTIMAL, cp_model.FEASIBLE)):
            raise InputError("the solver has found no solution, so there is none to decode")
        return Model(list(response.solution))
    if given is None:
        raise InputError("the model is None: the solver has found no solution")
    literals = set(_literals(given)) - {0}
    if not literals.isdisjoint(-literal for literal in literals):
        raise InputError("the model makes a variable both true and false")
    return Model.of_literals(literals, variables)
