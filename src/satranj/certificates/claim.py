"""A claim that something does not exist, shown by refuting one formula."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from satranj.logic.cardinality import OWN
from satranj.logic.formula import Formula
from satranj.models.stored import Json, Versioned

LOWERING = Versioned("lowering", OWN)
"""The name of the encoding in which a certificate's cardinality constraints become clauses."""

Ask = Callable[[Any], Json]
"""Gives advice on its subject. Bad advice can fail a certificate, but never make it false."""


class Built(NamedTuple):
    formula: Formula | None
    """None if a counting argument, now checked, has taken its place."""
    assumes: "Sequence[Claim]" = ()
    """Further claims, on which some of the clauses rest."""
    may_split: bool = True
    """False where building the formula is the work, so that cubes would gain nothing."""


class Claim(Protocol):
    @property
    def name(self) -> str:
        """Of its part of the certificate, and of its files. It never comes from the certificate."""

    def build(self, ask: Ask) -> Built: ...
