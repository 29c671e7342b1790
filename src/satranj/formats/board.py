"""The BOARD argument: `8`, `5x6`, or a drawing with `.` for a square and `#` for a hole."""

import re
from itertools import pairwise
from typing import NamedTuple

from satranj.formats.text import read_text, source_name
from satranj.models.board import MAX_SQUARES, Board, require_board, square_name
from satranj.models.errors import InputError

_SIZE = re.compile(r"(-?[0-9]{1,18})(?:\s*[xX\N{MULTIPLICATION SIGN}]\s*(-?[0-9]{1,18}))?")
_RANGE = re.compile(r"([0-9].*?)\s*(?:\.{2,3}|[-\N{EN DASH}\N{HORIZONTAL ELLIPSIS}])\s*([0-9].*)")
_MAX_ROWS = 10_000
_MAX_CHARACTERS = 5 * MAX_SQUARES


def board_of_size(text: str) -> Board | None:
    size = _SIZE.fullmatch(text.strip())
    return Board(int(size[1]), int(size[2] or size[1])) if size else None


def read_board(argument: str) -> Board:
    """A size, the path of a drawing, or `-` for a drawing on standard input."""
    if (board := board_of_size(argument)) is not None:
        return board
    try:
        text = read_text(argument, _MAX_CHARACTERS)
    except OSError as error:
        raise InputError(
            f"the board {argument!r} is neither a size, such as 8 or 5x6, "
            f"nor a file that can be read ({error.strerror})"
        ) from None
    try:
        return parse_drawing(text)
    except InputError as error:
        raise InputError(f"{source_name(argument)}: {error}") from None


def read_boards(argument: str) -> list[Board]:
    """Also a range of sizes."""
    return boards_in_range(argument) or [read_board(argument)]


def boards_in_range(text: str) -> list[Board]:
    """`4..8` or `3x4..3x20`. The list is empty if the text is no range."""
    ends = _RANGE.fullmatch(text.strip())
    if not (ends and _SIZE.fullmatch(ends[1]) and _SIZE.fullmatch(ends[2])):
        return []
    first, last = read_board(ends[1]), read_board(ends[2])
    require_board(last)
    wider, taller = last.files - first.files, last.ranks - first.ranks
    if min(wider, taller) < 0:
        raise InputError(f"the sizes must go from small to large, not from {ends[1]} to {ends[2]}")
    if wider and taller and wider != taller:
        raise InputError(f"from {first} to {last}, one side must stay the same or both grow alike")
    if (rows := max(wider, taller) + 1) > _MAX_ROWS:
        raise InputError(f"a range is limited to {_MAX_ROWS:,} sizes, not {rows:,}")
    return [
        Board(first.files + min(row, wider), first.ranks + min(row, taller)) for row in range(rows)
    ]


class _Line(NamedTuple):
    number: int
    marks: str
    columns: list[int]
    """Where each mark stands in the text."""

    def spacings(self) -> set[int]:
        return {right - left for left, right in pairwise(self.columns)}


def parse_drawing(text: str) -> Board:
    """A line that stops short, or is indented by whole squares, has holes where it has nothing."""
    lines = [
        _line(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()
    ]
    if not lines:
        raise InputError("the drawing is empty")
    rows = ["#" * indent + line.marks for indent, line in zip(_indents(lines), lines, strict=True)]
    files = max(map(len, rows))
    require_board(Board(files, len(rows)))
    holes = [
        square_name((file, rank))
        for rank, row in enumerate(reversed(rows))
        for file, mark in enumerate(row.ljust(files, "#"))
        if mark == "#"
    ]
    return Board(files, len(rows), holes)


def _line(number: int, text: str) -> _Line:
    if stray := re.search(r"[^.#\s]", text):
        raise InputError(f"line {number} has {stray[0]!r}; draw a square as . and a hole as #")
    columns = [column for column, mark in enumerate(text.expandtabs()) if not mark.isspace()]
    return _Line(number, "".join(text.split()), columns)


def _indents(lines: list[_Line]) -> list[int]:
    """In squares. Raises InputError where a space could be a hole or could mean nothing."""
    longest = max(lines, key=lambda line: len(line.marks))
    if len(longest.spacings()) > 1:
        raise _ambiguity(longest, "is spaced unevenly")
    if all(line.columns == longest.columns[: len(line.columns)] for line in lines):
        return [0] * len(lines)
    margin = min(line.columns[0] for line in lines)
    are_equally_long = all(len(line.marks) == len(longest.marks) for line in lines)
    has_holes = any("#" in line.marks for line in lines)
    pitch = min(longest.spacings(), default=1)
    indents = []
    for line in lines:
        indent, offset = divmod(line.columns[0] - margin, pitch)
        spacings = line.spacings()
        if len(spacings) > 1 or (spacings - {pitch} and not are_equally_long):
            raise _ambiguity(line, "is spaced unevenly")
        if offset or (indent and (are_equally_long or has_holes)):
            raise _ambiguity(line, "does not line up with the others")
        indents.append(indent)
    return indents


def _ambiguity(line: _Line, fault: str) -> InputError:
    return InputError(
        f"line {line.number} {fault}, so the drawing is ambiguous; draw each missing square as #"
    )
