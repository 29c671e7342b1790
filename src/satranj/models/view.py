"""An answer as plain data, which renderers draw without knowing what the problem was."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from satranj.models.board import Board, Square, Squares


class Panel(NamedTuple):
    """One solution on a board of any shape: a set of pieces, or else a path."""

    board: Board
    names: Sequence[str]
    """Of its squares."""
    piece: str | None = None
    """None for a path."""
    is_closed: bool = False
    placed: Squares = ()
    forbidden: Squares = ()
    safe: Collection[Square] = ()
    """Marked as unattacked."""
    covered: Collection[Square] = ()
    caption: str = ""


class Branch(NamedTuple):
    move: str | None
    """In UCI. None is a pass, which leads to set play or to a threat."""
    mark: str = ""
    note: str = ""
    children: "tuple[Branch, ...]" = ()


class MoveTree(NamedTuple):
    branches: Sequence[Branch]
    first_ply: int
    """1 if the first move is written as 1..."""
    marks_stalemate: bool


class View(NamedTuple):
    title: str
    closing: Sequence[str] = ()
    """The figures, the outcome and the evidence."""
    panels: Iterable[Panel] = ()
    fen: str | None = None
    """A chess diagram, in place of panels."""
    notes: Sequence[str] = ()
    """What a reader should know before the solution."""
    lines: Iterable[str] = ()
    """The solution as text."""
    listed: Sequence[Sequence[str]] = ()
    """The squares of each solution, for a list below a picture."""
    arrows: Sequence[str] = ()
    """Moves in UCI."""
    caption: str = ""
    tree: MoveTree | None = None
    verdict: str = ""
