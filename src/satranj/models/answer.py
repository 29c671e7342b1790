"""What a run establishes. The fields mirror those of the JSON output."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from satranj.models.effort import Effort, Stats
from satranj.models.errors import CheckError
from satranj.models.mate import Mate, Restrictions
from satranj.models.play import Fault, LineCheck, PlayTree, Strategy
from satranj.models.problem import Problem
from satranj.models.request import Engine, Goal

Status = Literal["solved", "impossible", "unknown"]
Verdict = Literal["sound", "cooked", "short", "unsolvable", "unknown"]
Evidence = Literal["witness-checked", "cross-checked", "proof-checked", "lp-bound"]
Source = Literal[Engine, "external"]
"""An engine, or a solver or a person outside satranj."""
Form = Literal["dimacs", "qdimacs", "wcnf", "cpsat"]
WcnfFormat = Literal["classic", "2022"]
Parameter = int | tuple[int, int] | None
"""A proved value, the bounds of an unproved one, or None if no such placement exists."""


@dataclass(frozen=True)
class CrossCheck:
    """The second engine's part in an answer."""

    engine: Engine
    outcome: Literal["agreed", "timed-out", "too-large"]
    seconds: float
    closed_form: bool = False
    """A closed form agrees on whether a solution exists, and on any optimum. It counts nothing."""


@dataclass(frozen=True)
class PieceMoves:
    """A piece's share of the legal moves, or of the sequences that begin with them."""

    piece: str
    count: int
    moves: tuple[str, ...]


class Proof(NamedTuple):
    """A certificate that has passed its check."""

    path: str
    refutations: int
    arguments: int
    """Counting arguments, each in place of a refutation."""
    checker: str | None


class Variant(NamedTuple):
    """The answer is to the problem with a user's additions."""

    constraints: int
    objective: Parameter = None
    """The optimum of the added objective, or its bounds."""
    true_variables: tuple[str, ...] | None = None
    """The names of those that are true in the solution, if one was asked for."""


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A field is None where it does not apply to the problem or was not asked for."""

    problem: Problem
    goal: Goal
    distinct: bool
    status: Status
    engine: Source
    solver: str | None = None
    seconds: float
    evidence: tuple[Evidence, ...] = ()
    complete: bool = False
    timed_out: bool = False
    """The run stopped before its end, at the time limit or another. `reason` says which."""
    reason: str | None = None
    solutions: tuple[tuple[str, ...], ...] | None = None
    count: int | None = None
    by_size: Mapping[int, int] | None = None
    seed: int | None = None
    value: int | None = None
    bounds: tuple[int, int] | None = None
    keys: tuple[str, ...] | None = None
    strategies: tuple[Strategy, ...] | None = None
    mate_in: int | None = None
    refutation: str | None = None
    refutation_proved: bool | None = None
    restrictions: Restrictions | None = None
    verdict: Verdict | None = None
    faults: tuple[Fault, ...] | None = None
    duals: int | None = None
    play: PlayTree | None = None
    short_solutions: tuple[tuple[str, ...], ...] | None = None
    set_play: tuple[tuple[str, ...], ...] | None = None
    line_check: LineCheck | None = None
    moves: tuple[str, ...] | None = None
    by_move: Mapping[str, int] | None = None
    by_piece: Mapping[str, PieceMoves] | None = None
    parameters: Mapping[str, Parameter] | None = None
    witnesses: Mapping[str, tuple[str, ...]] | None = None
    engines: Mapping[str, Source] | None = None
    cross_check: CrossCheck | None = None
    proof: Proof | None = None
    claim: str | None = None
    stats: Stats | None = None
    effort: Effort | None = None
    variant: Variant | None = None


class DisagreementError(CheckError):
    """Two engines contradict each other. `answers` holds what each one said."""

    def __init__(self, message: str, answers: tuple[Answer, Answer]) -> None:
        super().__init__(message, answers)
        self.answers = answers

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True, kw_only=True)
class Export:
    """A file that was written."""

    problem: Problem
    path: str
    form: Form
    variables: int
    clauses: int
    stats: Stats
    seconds: float
    units: tuple[str, str] = field(default=("variables", "clauses"), repr=False, compare=False)
    """What `variables` and `clauses` count."""
    shortcuts: tuple[str, ...] = ()
    """What spares a solver part of the problem, in words."""


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """How long it would take to find every key, from the growth of shallower runs."""

    problem: Mate
    engine: Engine
    measured: Mapping[int, float]
    """Seconds by mate length."""
    growth: float | None
    predicted: float | None
    """Seconds. None if time ran out before two lengths were measured."""
    seconds: float
