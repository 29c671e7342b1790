"""Collects findings into an answer. Only an engine that ran to its end proves an absence."""

from collections.abc import Callable
from typing import Any

from satranj.models.answer import Answer, CrossCheck, Variant
from satranj.models.effort import Advance, Effort, Stats
from satranj.models.errors import InputError
from satranj.models.findings import Enough, Finding, Obstacle, Stage
from satranj.models.problem import Problem
from satranj.models.request import Request

Listener = Callable[[tuple[str, ...]], None]
"""Takes each solution as it is found."""

Fields = dict[str, Any]
"""Of an Answer."""

MAX_LISTED = 1_000_000
OUT_OF_TIME = "the time limit ran out"
_BEYOND_ONE_FORMULA = ("verdict", "faults", "duals", "short_solutions", "set_play", "line_check")


class Tally:
    """What every family shares. The run sets the public attributes as it goes."""

    def __init__(
        self, problem: Problem, request: Request, listener: Listener | None = None
    ) -> None:
        self._problem, self._request, self._listener = problem, request, listener
        self._count = 0
        self._obstacle: str | None = None
        self._stage = self._advance = ""
        self._stats: Stats | None = None
        self._variant: Variant | None = None
        self.seconds = 0.0
        self.stopped_because: str | None = OUT_OF_TIME
        """None once the engine has run to its end."""
        self.lacked_memory = False
        self.had_enough: str | None = None
        """Why the engine stopped early of its own accord, if it did."""
        self.effort: Effort | None = None
        self.cross_check: CrossCheck | None = None
        self.certified: Answer | None = None
        """What the certificate establishes."""
        self.lacks_certificate = False
        """Time ran out while one was being written."""

    def add(self, finding: Finding) -> None:
        match finding:
            case Obstacle(reason):
                self._obstacle = reason
            case Enough(reason):
                self.had_enough = reason
            case Stage(text):
                self._stage, self._advance = text, ""
            case Advance(text, effort):
                self._advance, self.effort = text, effort
            case Stats():
                self._stats = finding
            case Variant():
                self._variant = finding

    def progress(self) -> str:
        found = f"{self._count:,} found" if self._count else ""
        return ", ".join(filter(None, (self._request.engine, self._stage, found, self._advance)))

    def answer(self, with_witnesses: bool = False, **known: Any) -> Answer:
        """A count leaves out its solutions, unless a check asks for the witnesses."""
        fields = self._fields()
        if self._variant:
            fields = _of_a_variant(fields, self._variant)
        fields |= known
        if not with_witnesses and (self._request.goal == "count" or self._listener):
            fields |= {"solutions": None, "strategies": None}
        if check := self.cross_check:
            fields["cross_check"] = check
            fields["evidence"] += ("cross-checked",) if check.outcome == "agreed" else ()
        if certified := self.certified:
            fields["evidence"] = tuple(dict.fromkeys(fields["evidence"] + certified.evidence))
            fields |= {"proof": certified.proof, "claim": certified.claim}
        return Answer(**(_uncertified(fields) if self.lacks_certificate else fields))

    def _fields(self) -> Fields:
        request = self._request
        had_to_finish = request.wants_every or not self._count
        timed_out = had_to_finish and self.stopped_because is not None
        return {
            "problem": self._problem,
            "goal": request.goal,
            "distinct": request.distinct,
            "status": "unknown" if timed_out else "solved" if self._count else "impossible",
            "reason": self.stopped_because if timed_out else self.had_enough or self._obstacle,
            "engine": request.engine,
            "solver": request.solver,
            "seed": request.seed,
            "seconds": round(self.seconds, 3),
            "evidence": (),
            "complete": had_to_finish and not (timed_out or self.had_enough),
            "timed_out": timed_out,
            "stats": self._stats,
            "effort": self.effort,
            "count": self._count if request.wants_every else None,
        }


def witnessed(has_witness: object) -> Fields:
    return {"evidence": ("witness-checked",) if has_witness else ()}


def optimum(lower: int, upper: int) -> Fields:
    return {"value": lower} if lower == upper else {"bounds": (lower, upper)}


def require_listable(solutions: int) -> None:
    if solutions > MAX_LISTED:
        raise InputError(f"a certificate lists its solutions, and is limited to {MAX_LISTED:,}")


def _of_a_variant(fields: Fields, variant: Variant) -> Fields:
    if variant.constraints and fields["status"] == "impossible" and not fields["reason"]:
        fields["reason"] = "none meets the added constraints"
    return fields | dict.fromkeys(_BEYOND_ONE_FORMULA) | {"variant": variant}


def _uncertified(fields: Fields) -> Fields:
    """What was found stands. What rests on an absence was asked for with a proof, and has none."""
    fields |= {"status": "unknown", "timed_out": True, "complete": False}
    fields["reason"] = f"{OUT_OF_TIME} before the certificate was written"
    if fields.get("verdict") in ("sound", "unsolvable"):
        fields["verdict"] = "unknown"
    if (value := fields.pop("value", None)) is not None:
        fields["bounds"] = value, value
    if fields.get("refutation_proved"):
        fields["refutation_proved"] = False
    return fields
