"""What all problems have in common. Each kind is a frozen dataclass whose fields state it."""

from collections.abc import Iterable
from typing import Any, ClassVar

from satranj.models.board import Board, Square, Squares, Symmetry


class Problem:
    __dataclass_fields__: ClassVar[dict[str, Any]]

    family: ClassVar[str]
    """Its name in JSON, which is also its command."""
    always_lists: ClassVar[bool] = False
    """It asks for every solution, whatever the goal."""

    @property
    def kind(self) -> str:
        """The name under which the family that solves it is registered."""
        return self.family

    @property
    def assumed(self) -> list[str]:
        """What was taken for granted, because the fields leave it open."""
        return []

    def stated(self) -> list[str]:
        """Its fields as text, which tells it from any other problem of its family."""
        return [repr(getattr(self, name)) for name in self.__dataclass_fields__]

    def completed_fields(self) -> dict[str, object]:
        """The fields in which something was assumed, with that written out."""
        return {}


class BoardProblem(Problem):
    """Its solutions are lists of squares."""

    board: Board

    @property
    def takes_every_size(self) -> bool:
        return False

    def symmetries(self) -> list[Symmetry]:
        """Those that map every solution onto a solution."""
        return self.board.symmetries()

    def normal_form(self, squares: Iterable[Square]) -> Squares:
        """The one way in which a solution is written."""
        return tuple(sorted(squares))
