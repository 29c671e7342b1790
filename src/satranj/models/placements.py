"""Problems whose solution is a set of squares. A field is named like its command-line argument."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import ClassVar, Literal, NamedTuple, Self

from satranj.models.board import (
    MAX_SQUARES,
    Board,
    Squares,
    Symmetry,
    piece_name,
    require_board,
    require_names,
    square_name,
)
from satranj.models.errors import InputError, require_flag, require_range
from satranj.models.problem import BoardProblem
from satranj.models.values import make_plain


class Placement(BoardProblem):
    """Pieces of one kind, standing on all of `place` and on none of `forbid`."""

    piece: str
    place: Collection[str]
    forbid: Collection[str]

    @cached_property
    def placed(self) -> Squares:
        return self.normal_form({self.board.square(name) for name in self.place})

    @cached_property
    def forbidden(self) -> Squares:
        return self.normal_form({self.board.square(name) for name in self.forbid})

    @property
    def is_plain(self) -> bool:
        """A whole rectangle, with nothing placed or forbidden."""
        return not (self.board.holes or self.place or self.forbid)

    def symmetries(self) -> list[Symmetry]:
        return self.board.symmetries(self.placed, self.forbidden)

    def _settle_squares(self) -> None:
        require_names("place", self.place)
        require_names("forbid", self.forbid)
        for square in sorted(set(self.placed) & set(self.forbidden)):
            raise InputError(f"{square_name(square)} is both placed and forbidden")
        object.__setattr__(self, "place", tuple(map(square_name, self.placed)))
        object.__setattr__(self, "forbid", tuple(map(square_name, self.forbidden)))

    def _settle_piece_and_squares(self) -> None:
        require_board(self.board)
        object.__setattr__(self, "piece", piece_name(self.piece))
        self._settle_squares()


@dataclass(frozen=True)
class Queens(Placement):
    """Put `n` queens on `n` by `n` so that none attacks another."""

    family: ClassVar[str] = "queens"
    n: int
    place: Collection[str] = ()
    forbid: Collection[str] = ()

    def __post_init__(self) -> None:
        make_plain(self)
        require_range("the number of queens", self.n, 1, MAX_SQUARES)
        object.__setattr__(self, "board", Board(self.n, self.n))
        object.__setattr__(self, "piece", "queen")
        self._settle_squares()


class Rules(NamedTuple):
    """What a placement demands of the squares that its pieces attack."""

    independent: bool = False
    must_cover: bool = False
    total: bool = False
    """A piece does not cover its own square."""
    scores_unattacked: bool = False


@dataclass(frozen=True)
class Extremal(Placement):
    """A placement with a score, which is optimised unless the problem names a target.

    The score is the number of pieces, placed ones included, unless a subclass says otherwise.
    With "any" number of `pieces`, the sets of every size are solutions.
    """

    maximises: ClassVar[bool] = True
    board: Board
    pieces: int | Literal["any"] | None = None
    _: KW_ONLY
    piece: str = "queen"
    place: Collection[str] = ()
    forbid: Collection[str] = ()

    def __post_init__(self) -> None:
        make_plain(self)
        self._settle_piece_and_squares()
        if self.piece_count is not None:
            require_range("the number of pieces", self.piece_count, 0, len(self.board))

    @property
    def takes_every_size(self) -> bool:
        return self.pieces == "any"

    @property
    def piece_count(self) -> int | None:
        """The number of pieces, if the problem fixes it."""
        return None if self.pieces == "any" else self.pieces

    @property
    def rules(self) -> Rules:
        raise NotImplementedError

    @property
    def target(self) -> tuple[int, int] | None:
        """The least and the greatest score that solve the problem. None if it optimises."""
        if self.pieces == "any":
            return 0, len(self.board)
        return None if self.pieces is None else (self.pieces, self.pieces)

    def with_target(self, score: int) -> Self:
        return replace(self, pieces=score)


@dataclass(frozen=True)
class Domination(Extremal):
    """Occupy or attack every square with exactly `pieces` pieces, or else with the fewest.

    If `independent`, none may attack another. If `total`, each must be attacked too.
    """

    family: ClassVar[str] = "dominate"
    maximises: ClassVar[bool] = False
    _: KW_ONLY
    independent: bool = False
    total: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        require_flag("independent", self.independent)
        require_flag("total", self.total)
        if self.independent and self.total:
            raise InputError("a cover cannot be both independent and total")

    @property
    def rules(self) -> Rules:
        return Rules(self.independent, must_cover=True, total=self.total)


@dataclass(frozen=True)
class Independence(Extremal):
    """Place exactly `pieces` pieces, or else the most, so that none attacks another."""

    family: ClassVar[str] = "independent"

    @property
    def rules(self) -> Rules:
        return Rules(independent=True)


@dataclass(frozen=True)
class Irredundance(Extremal):
    """The most pieces of which each covers a square, perhaps its own, that no other covers.

    If `dominating`, they also cover the board, which makes them a minimal cover.
    """

    family: ClassVar[str] = "irredundant"
    _: KW_ONLY
    dominating: bool = False


@dataclass(frozen=True)
class Unattacked(Extremal):
    """Place `pieces` pieces to leave at least `leave` squares unattacked, or else the most."""

    family: ClassVar[str] = "unattacked"
    _: KW_ONLY
    leave: int | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.piece_count is None:
            raise InputError("give the number of pieces that are to leave squares unattacked")
        if self.leave is not None:
            require_range("the number of squares to leave", self.leave, 0, len(self.board))

    @property
    def rules(self) -> Rules:
        return Rules(scores_unattacked=True)

    @property
    def target(self) -> tuple[int, int] | None:
        return None if self.leave is None else (self.leave, len(self.board))

    def with_target(self, score: int) -> Self:
        return replace(self, leave=score)


@dataclass(frozen=True)
class Parameters(Placement):
    """The six standard numbers of a piece's graph."""

    family: ClassVar[str] = "parameters"
    board: Board
    _: KW_ONLY
    piece: str = "queen"
    place: Collection[str] = ()
    forbid: Collection[str] = ()

    def __post_init__(self) -> None:
        make_plain(self)
        self._settle_piece_and_squares()

    def parts(self) -> dict[str, Extremal]:
        board, piece, place, forbid = self.board, self.piece, self.place, self.forbid
        cover = Domination(board, piece=piece, place=place, forbid=forbid)
        irredundant = Irredundance(board, piece=piece, place=place, forbid=forbid)
        return {
            "domination": cover,
            "independent_domination": replace(cover, independent=True),
            "total_domination": replace(cover, total=True),
            "independence": Independence(board, piece=piece, place=place, forbid=forbid),
            "upper_domination": replace(irredundant, dominating=True),
            "upper_irredundance": irredundant,
        }
