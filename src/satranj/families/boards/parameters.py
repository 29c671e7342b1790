"""The six standard numbers of a piece's graph, each of which another family optimises."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import Any, cast

from satranj.certificates.claim import Ask, Claim
from satranj.encoders.placement.pieces import Graph
from satranj.families import family_of
from satranj.families.boards import arguments
from satranj.families.boards.board import board_name
from satranj.families.boards.extremal import ExtremalFamily
from satranj.families.boards.placement import fixed_squares
from satranj.families.family import ExportedFormula, ExportedGraph, Solutions, TableFamily
from satranj.families.tally import Fields, Tally, witnessed
from satranj.models.answer import Answer, Form, Parameter
from satranj.models.board import noun
from satranj.models.effort import Effort
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Bounds
from satranj.models.placements import Parameters
from satranj.models.request import TUNED, Engine, Goal, Request, Style
from satranj.models.stored import Versioned, Versions
from satranj.models.view import View
from satranj.parallel.resources import Resources
from satranj.render import text
from satranj.render.notation import USUAL, Notation


class ParametersFamily(TableFamily[Parameters]):
    problem_type = Parameters
    summary = "tabulate the numbers of a piece's graph"
    engines = (*TableFamily.engines, "mip")
    forms = ("dimacs",)
    exported_as = "the graph's edges"

    @classmethod
    def add_arguments(cls, command: ArgumentParser) -> None:
        arguments.add_placement(command)

    @classmethod
    def problems_from(cls, given: Namespace) -> list[Parameters]:
        placement = arguments.placement_of(given)
        return [Parameters(board, **placement) for board in arguments.boards_of(given)]

    def parts(self) -> Mapping[str, ExtremalFamily[Any]]:
        families = {name: family_of(part) for name, part in self.problem.parts().items()}
        return cast("Mapping[str, ExtremalFamily[Any]]", families)

    def _any_part(self) -> ExtremalFamily[Any]:
        """All six have the same limits, symmetries and pictures."""
        return self.parts()["domination"]

    def automatic_engine(self, goal: Goal) -> Engine:
        return "sat"

    def refusal(self, engine: Engine, goal: Goal) -> str | None:
        return None

    def require_goal(self, goal: Goal, distinct: bool, stats: bool) -> None:
        if goal != "one" or distinct or stats:
            raise InputError("parameters are six optima: they have no list, count or statistics")

    def symmetry_breakings(self) -> Sequence[str]:
        return self._any_part().symmetry_breakings()

    def versioned(self) -> Sequence[Versioned[Any]]:
        return [each for part in self.parts().values() for each in part.versioned()]

    def label(self, name: str) -> str:
        return f"{self.problem.board}, {_words(name)}"

    def unbegun(self, name: str, request: Request, reason: str) -> Tally:
        tally = self.parts()[name].tally(request)
        tally.add(Bounds(0, len(self.problem.board), None))
        tally.stopped_because = reason
        return tally

    def row(self, parts: Mapping[str, Answer]) -> Tally:
        return _Row(self.problem, parts)

    def require_form(self, form: Form, style: Style) -> None:
        if form != "dimacs":
            raise InputError("a piece's graph is written only as DIMACS")
        if not style.is_plain and style != TUNED:
            raise InputError("a graph has no cardinality encoding and no symmetry breaking")

    def exported(self, form: Form, style: Style) -> ExportedGraph:
        self._any_part().require_small_export()
        return ExportedGraph(Graph(self.problem).reach)

    def encoded(self, style: Style) -> ExportedFormula:
        raise InputError("parameters are six problems: encode one of them, such as Domination")

    def checked_fields(self) -> Sequence[str]:
        return "parameters", "witnesses"

    def check_witnesses(self, answer: Answer) -> int:
        parts, witnesses, values = self.parts(), answer.witnesses or {}, answer.parameters or {}
        for name in sorted({*witnesses, *values} - parts.keys()):
            raise CheckError(f"there is no parameter {name!r}")
        for name, value in values.items():
            if name in witnesses and value is None:
                raise CheckError(f"{name} has a witness, but no value")
            if isinstance(value, int) and name not in witnesses:
                raise CheckError(f"{name} has a value, but no witness")
        for name, squares in witnesses.items():
            part, value = parts[name], values.get(name)
            best = part.claimed_score(None, value) if isinstance(value, tuple) else value
            try:
                part.check_saved(squares, best)
            except CheckError as fault:
                raise CheckError(f"{name}: {fault}") from None
        return len(witnesses)

    def witnessed_claim(self, answer: Answer) -> str:
        parts = self.problem.parts()
        return ", ".join(
            f"{_words(name)} at {'least' if parts[name].maximises else 'most'} {len(squares)}"
            for name, squares in (answer.witnesses or {}).items()
        )

    def require_whole_claim(self, answer: Answer, found: int) -> None:
        # The row is solved even if none of the six has a placement.
        super().require_whole_claim(answer, found or 1)
        if reason := self._any_part().refusal("sat", "one"):
            raise InputError(f"it is too large for a certificate: {reason}")

    def claims(self, answer: Answer, style: Style, versions: Versions) -> Iterator[Claim]:
        for name, part in self.parts().items():
            if isinstance(value := (answer.parameters or {}).get(name, ()), tuple):
                raise CheckError(f"it states no value for {name}")
            yield from part.no_better(name.replace("_", "-"), value, style, versions)

    def adviser(self, resources: Resources) -> Ask:
        return lambda claim: family_of(claim.problem).adviser(resources)(claim)

    def certified_claim(self, answer: Answer) -> str:
        values = (answer.parameters or {}).items()
        return ", ".join(f"{_words(name)} {_figure(value)}" for name, value in values)

    def statement(self) -> str:
        piece, board = noun(self.problem.piece), board_name(self.problem.board)
        return f"Parameters of the {piece}'s graph on {board}{fixed_squares(self.problem)}"

    def view(self, answer: Answer, unfold: bool = False, notation: Notation = USUAL) -> View:
        return self.table([answer])

    def columns(self, answer: Answer) -> Mapping[str, int | str]:
        return {name: _figure(value) for name, value in (answer.parameters or {}).items()}

    def table(self, answers: Sequence[Answer]) -> View:
        boards = [cast("Parameters", answer.problem).board for answer in answers]
        # A heading of two words takes two lines.
        words = [name.rpartition("_") for name in answers[0].parameters or ()]
        rows = [["", *(word[0] for word in words)], ["board", *(word[2] for word in words)]]
        for board, answer in zip(boards, answers, strict=True):
            rows.append([str(board), *map(_figure, (answer.parameters or {}).values())])
        weakest = min(answers, key=_strength)
        engines = dict.fromkeys(name for each in answers for name in (each.engines or {}).values())
        evidence = text.table_evidence(weakest, engines, sum(each.seconds for each in answers))
        title = self.statement() + (f", and up to {boards[-1]}" if answers[1:] else "")
        closing = [*text.extras(weakest), text.outcome(weakest), evidence]
        return View(title, closing, lines=[*text.aligned(rows), ""])

    def picture(self, answer: Answer, solutions: Solutions) -> View:
        panel, witnesses = self._any_part().shaded_panel, answer.witnesses or {}
        panels = [
            panel(witnesses.get(name, ()))._replace(caption=f"{_words(name)}: {_figure(value)}")
            for name, value in (answer.parameters or {}).items()
        ]
        blank = panel(())._replace(caption=text.outcome(answer))
        return View(self.statement(), self.closing(answer), panels or [blank])

    def with_attacks(self, picture: View) -> View:
        return self._any_part().with_attacks(picture)

    def most_panels(self) -> int:
        return self._any_part().most_panels()


class _Row(Tally):
    def __init__(self, problem: Parameters, parts: Mapping[str, Answer]) -> None:
        super().__init__(problem, Request("sat"))
        self._parts = parts
        self.seconds = sum(part.seconds for part in parts.values())
        efforts = [part.effort for part in parts.values() if part.effort]
        self.effort = reduce(Effort.plus, efforts) if efforts else None

    def _fields(self) -> Fields:
        parts, answers = self._parts, self._parts.values()
        slowest = max(answers, key=lambda part: part.seconds)
        unknown = [part for part in answers if part.bounds]
        witnesses = {name: part.solutions[0] for name, part in parts.items() if part.solutions}
        checks = [part.cross_check for part in answers if part.cross_check]
        fields = super()._fields() | witnessed(witnesses)
        if any("lp-bound" in part.evidence for part in answers):
            fields["evidence"] += ("lp-bound",)
        if all("cross-checked" in part.evidence for part in answers):
            fields["evidence"] += ("cross-checked",)
        return fields | {
            "status": "unknown" if unknown else "solved",
            "reason": unknown[0].reason if unknown else None,
            "engine": slowest.engine,
            "solver": slowest.solver,
            "complete": False,
            "timed_out": bool(unknown),
            "cross_check": max(
                checks, key=lambda c: (c.outcome != "agreed", c.seconds), default=None
            ),
            "parameters": {name: part.bounds or part.value for name, part in parts.items()},
            "witnesses": witnesses,
            "engines": {name: part.engine for name, part in parts.items()},
        }


def _strength(answer: Answer) -> tuple[bool, int, bool]:
    checks = sum(each.endswith("-checked") for each in answer.evidence)
    return answer.status == "solved", checks, "lp-bound" not in answer.evidence


def _words(name: str) -> str:
    return name.replace("_", " ")


def _figure(value: Parameter) -> str:
    if isinstance(value, tuple):
        return f"{value[0]}..{value[1]}"
    return "none" if value is None else str(value)


FAMILY = ParametersFamily
