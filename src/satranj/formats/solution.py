"""Someone's own tour or placement: a list of squares, a grid of step numbers, or a diagram."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from satranj.models.board import Board, Square, file_name, parse_square, square_name
from satranj.models.errors import CheckError, InputError
from satranj.models.placements import Queens
from satranj.models.problem import BoardProblem
from satranj.models.tour import Tour

Rows = list[list[str]]

_NAME = re.compile(r"(?:[QRBNSKPL](?=[a-z]))?([a-zA-Z]{1,9}[0-9]{1,9})")
_BETWEEN_NAMES = re.compile(
    r"(?<![a-zA-Z0-9])[0-9]+[.)]|[\s,;>\[\]\"'\N{RIGHTWARDS ARROW}-]+|\.\s*$"
)
_BORDER = re.compile(r"[\s+|=]*-[-\s+|=]*\+[-\s+|=]*|[\s+|=]*\+[-\s+|=]*")
_EMPTY = frozenset(".-_xo0\N{MIDDLE DOT}")
_PIECES = frozenset("QRBNSKPLqrbnskp1*\N{WHITE CHESS QUEEN}\N{BLACK CHESS QUEEN}")
_LONGEST_CELL = 9
_ASK = "name the problem after the file, as in: satranj verify FILE"


class SquareList(NamedTuple):
    names: tuple[str, ...]

    def pieces(self) -> tuple[str, ...]:
        return self.names

    def path(self) -> tuple[str, ...]:
        """A closed tour may name its first square again."""
        is_closed = len(self.names) > 2 and self.names[0] == self.names[-1]
        return self.names[:-1] if is_closed else self.names

    def guess(self) -> BoardProblem:
        """A knight's tour or n queens, if it looks like one."""
        names = self.names
        files, ranks = (max(each) + 1 for each in zip(*map(parse_square, names), strict=True))
        board = Board(files, ranks)
        if 2 * len(names) > len(board) > len(names) // 2 and len(names) > max(files, ranks):
            return _tour(board, names) if self.path() == names else Tour(board, closed=True)
        return _queens(board, len(names))


class Grid(NamedTuple):
    board: Board
    marks: Mapping[Square, str]

    def pieces(self) -> tuple[str, ...]:
        for square, cell in self.marks.items():
            if cell not in _EMPTY | _PIECES:
                raise InputError(
                    f"{cell!r} on {square_name(square)} is neither a piece, Q, nor empty, ."
                )
        return tuple(square_name(at) for at, cell in sorted(self.marks.items()) if cell in _PIECES)

    def path(self) -> tuple[str, ...]:
        """Steps count from 0 or from 1."""
        by_step: dict[int, Square] = {}
        for square, cell in self.marks.items():
            if cell.isdecimal():
                if (other := by_step.setdefault(int(cell), square)) != square:
                    raise CheckError(
                        f"step {cell} is on {square_name(other)} and {square_name(square)}"
                    )
            elif cell not in _EMPTY:
                raise InputError(f"{cell!r} on {square_name(square)} is not the number of a step")
        first = 0 if 0 in by_step else 1
        for step in range(first, first + len(by_step)):
            if step not in by_step:
                raise CheckError(f"no square has step {step}")
        return tuple(square_name(by_step[step]) for step in sorted(by_step))

    def guess(self) -> BoardProblem:
        cells = set(self.marks.values())
        if any(cell.isdecimal() and int(cell) > 1 for cell in cells):
            return _tour(self.board, self.path())
        pieces = len(self.pieces())
        return _queens(self.board, pieces if cells.isdisjoint("RBNSKPLrbnskp") else 0)


def read_solution(text: str, expected: Board | None) -> SquareList | Grid:
    lines = [line for line in text.splitlines() if line.strip() and not _BORDER.fullmatch(line)]
    if not lines:
        raise InputError("it is empty")
    words = _BETWEEN_NAMES.sub(" ", "\n".join(lines)).split()
    names = [match[1].lower() for match in map(_NAME.fullmatch, words) if match]
    if names and len(names) == len(words):
        return SquareList(tuple(names))
    rows = _rows(lines)
    cells = {
        (file, rank): cell for rank, row in enumerate(rows[::-1]) for file, cell in enumerate(row)
    }
    holes = [square_name(square) for square, cell in cells.items() if cell == "#"]
    board = Board(len(rows[0]), len(rows), holes)
    if expected is not None and (board.files, board.ranks) != (expected.files, expected.ranks):
        raise CheckError(f"the board is {board}, not {expected}")
    return Grid(board, {square: cell for square, cell in cells.items() if cell != "#"})


def _rows(lines: list[str]) -> Rows:
    rows = [re.findall(r"[^\s,;|]+", line) for line in lines]
    for end, row in enumerate(rows):
        # A line of file letters: keep the ranks above it, less their numbers.
        if end and row == [*map(file_name, range(len(row)))] and rows[end - 1][:1] == ["1"]:
            start = end - 1
            while start and rows[start - 1][:1] == [str(end - start + 1)]:
                start -= 1
            rows = [row[1:] for row in rows[start:end]]
            break
    else:
        if all(len(row) == 1 for row in rows):
            rows = [list(row[0]) for row in rows]
    for number, row in enumerate(rows, 1):
        for cell in (cell for cell in row if len(cell) > _LONGEST_CELL):
            raise InputError(f"it is neither a list of squares nor a grid: it has {cell[:20]!r}")
        if len(row) != len(rows[0]) or not row:
            raise InputError(
                f"it is neither a list of squares nor a grid: row {number} has {len(row)} "
                f"entries, and row 1 has {len(rows[0])}"
            )
    return rows


def _tour(board: Board, path: tuple[str, ...]) -> Tour:
    (file, rank), (last_file, last_rank) = parse_square(path[0]), parse_square(path[-1])
    return Tour(board, closed=abs((file - last_file) * (rank - last_rank)) == 2)


def _queens(board: Board, queens: int) -> Queens:
    if board.holes or not board.files == board.ranks == queens:
        raise InputError(f"it is neither a tour nor N queens on NxN, so {_ASK} dominate 8")
    return Queens(queens)
