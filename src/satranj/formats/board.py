"""The BOARD argument: `8`, `5x6`, or a drawing with `.` for a square and `#` for a hole."""

import re

from satranj.formats.drawing import parse_drawing
from satranj.formats.text import read_text, source_name
from satranj.models.board import MAX_SQUARES, Board, require_board
from satranj.models.errors import InputError

_SIZE = re.compile(r"(-?[0-9]{1,18})(?:\s*[xX\N{MULTIPLICATION SIGN}]\s*(-?[0-9]{1,18}))?")
_RANGE = re.compile(r"([0-9]{1,18})\s*(?:\.\.|-)\s*([0-9]{1,18})")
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
    """Also a range of square boards, such as `4..8`."""
    sides = _RANGE.fullmatch(argument.strip())
    if not sides:
        return [read_board(argument)]
    first, last = int(sides[1]), int(sides[2])
    require_board(Board(last, last))
    if first > last:
        raise InputError(f"the sizes must go from small to large, not from {first} to {last}")
    return [Board(side, side) for side in range(first, last + 1)]
