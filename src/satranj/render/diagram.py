"""Boards drawn in text."""

import re
from collections.abc import Mapping, Sequence

from satranj.models.board import Board, Square, file_name, parse_square
from satranj.models.view import Panel

_MAX_WIDTH = 200
_MAX_HEIGHT = 1000
_WRAP = 100
_LETTERS = {"queen": "Q", "rook": "R", "bishop": "B", "knight": "N", "king": "K", "pawn": "P"}


def solution(panel: Panel) -> str:
    """A board too large to read is left out, and the squares are listed."""
    board, names = panel.board, panel.names
    widest = 1 if panel.piece else len(str(len(names)))
    width = max(widest, len(file_name(board.files - 1)))
    if board.files * (width + 1) > _MAX_WIDTH or board.ranks > _MAX_HEIGHT:
        return _listed(names)
    squares = tuple(map(parse_square, names))
    if not panel.piece:
        return _grid(board, {square: str(step) for step, square in enumerate(squares, 1)})
    marks = dict.fromkeys(panel.forbidden, "x") | dict.fromkeys(panel.safe, "o")
    marks |= dict.fromkeys(squares, _LETTERS.get(panel.piece, "L"))
    return f"{_grid(board, marks)}\n{_listed(names)}".rstrip()


def position(fen: str) -> str:
    rows = re.sub("[1-8]", lambda run: "." * int(run[0]), fen.split()[0]).split("/")[::-1]
    marks = {(file, rank): mark for rank, row in enumerate(rows) for file, mark in enumerate(row)}
    return _grid(Board(8, 8), marks)


def _listed(names: Sequence[str]) -> str:
    per_line = _WRAP // (max(map(len, names), default=0) + 1)
    return "\n".join(" ".join(names[at : at + per_line]) for at in range(0, len(names), per_line))


def _grid(board: Board, marks: Mapping[Square, str]) -> str:
    files = [file_name(file) for file in range(board.files)]
    width = max(map(len, (*files, *marks.values())))
    margin = len(str(board.ranks))

    def row(label: str, cells: list[str]) -> str:
        return f"{label:>{margin}}  " + " ".join(cell.rjust(width) for cell in cells)

    def mark(square: Square) -> str:
        return marks.get(square, ".") if square in board else "#"

    ranks = [
        row(str(rank + 1), [mark((file, rank)) for file in range(board.files)])
        for rank in reversed(range(board.ranks))
    ]
    return "\n".join([*ranks, row("", files)])
