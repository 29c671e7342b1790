"""Several questions about mates at once, for a caller that picks the next ones by each answer."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from satranj.models.findings import Key
from satranj.models.mate import Restrictions


class Query(NamedTuple):
    """Is there a mate in `moves`, by any move or else by `first_move`?"""

    fen: str
    first_move: str | None
    moves: int
    ladder: tuple[Restrictions, ...]
    share: float
    """Of the work, relative to the other queries."""


class Proof(NamedTuple):
    key: Key
    line: list[str]
    """From the key to a mate. No defence holds out longer than this one does."""


class OutOfNodesError(Exception):
    """The search has examined as many positions as it was allowed."""


class Oracle(Protocol):
    def nodes(self) -> int:
        """The positions examined so far."""

    def first_settled(self, queries: Sequence[Query]) -> tuple[Query, Proof | None]:
        """None means that there is no mate on the query's last rung."""

    def best_play(self, proof: Proof) -> list[str]:
        """The line again, once shorter mates are refuted and have shown the best defences."""
