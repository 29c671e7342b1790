"""The problem of listing legal moves."""

from dataclasses import dataclass
from typing import ClassVar

from satranj.models.errors import require_range
from satranj.models.position import PositionProblem

MAX_DEPTH = 20


@dataclass(frozen=True)
class Moves(PositionProblem):
    """Count the sequences of `depth` legal moves from the FEN `position`, which may lack kings."""

    family: ClassVar[str] = "moves"
    always_lists: ClassVar[bool] = True
    position: str
    depth: int = 1

    def __post_init__(self) -> None:
        self.diagram()
        require_range("the depth", self.depth, 1, MAX_DEPTH)
