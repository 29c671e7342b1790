"""A view as SVG."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby
from math import ceil, sqrt
from unicodedata import east_asian_width

import chess
import chess.svg

from satranj.models.board import Board, Square, Squares, file_name, parse_square
from satranj.models.view import Panel, View

_SIDE = 390
_LINE = 22
_CAPTION_SIZE = 15
_LIGHT, _DARK, _INK, _PATH = "#f0d9b5", "#cfa77c", "#222222", "#1d4f91"
_COVERED, _SAFE, _WARNING = "#38a6ff", "#1a8a3c", "#c0261e"
_MOST_LABELLED = 32
_MOST_NUMBERED = 400


def view_svg(view: View, byline: str = "") -> str:
    if not view.fen:
        return panels_svg(view.title, list(view.panels))
    arrows = [(move.from_square, move.to_square) for move in map(chess.Move.from_uci, view.arrows)]
    diagram = chess.svg.board(chess.Board(view.fen), arrows=arrows, size=_SIDE)
    room = (_SIDE - _LINE) / _CAPTION_SIZE
    if not (captions := [*_wrapped(byline, room), *_wrapped(view.caption, room)]):
        return diagram
    texts = "".join(
        f'<text x="{_SIDE / 2}" y="{_SIDE + _LINE * (row + 1)}" font-family="sans-serif" '
        f'font-size="{_CAPTION_SIZE:.1f}" text-anchor="middle">'
        f"{escape(text)}</text>"
        for row, text in enumerate(captions)
    )
    height = _SIDE + _LINE * len(captions) + 10
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIDE} {height}" width="{_SIDE}" '
        f'height="{height}"><rect width="100%" height="100%" fill="white"/>{diagram}{texts}</svg>\n'
    )


def panels_svg(title: str, panels: Sequence[Panel]) -> str:
    """The panels in a grid, under the title. They share one board and one piece."""
    board = panels[0].board
    # Letters keep their size on the page, however many squares there are.
    letter = max(0.34, max(board.files, board.ranks) / 36)
    across = board.files + 4 * letter
    title_width = max(0.62 * len(title), _ems(title)) * letter + 2 * letter
    # A panel that stands alone may spread its caption as wide as the title.
    room = (across if panels[1:] else max(across, title_width)) / letter - 1
    captions = [_wrapped(panel.caption, room) for panel in panels]
    down = board.ranks + (5 + 1.3 * max(max(map(len, captions)) - 1, 0)) * letter
    columns = min(len(panels), ceil(sqrt(len(panels) * down / across)))
    width = max(columns * across + letter, title_width)
    height = ceil(len(panels) / columns) * down + 2.5 * letter
    pixels = min(16 / letter, 1600 / width)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 {width:.2f} {height:.2f}" width="{width * pixels:.0f}" '
        f'height="{height * pixels:.0f}" font-family="sans-serif" text-anchor="middle">',
        f"<title>{escape(title)}</title>",
        f"<defs>{_chequers(board)}{_glyph(panels[0].piece)}</defs>",
        '<rect width="100%" height="100%" fill="white"/>',
        _text(width / 2, 1.3 * letter, letter, title),
    ]
    left, top = (width - columns * across) / 2 + 2.3 * letter, 3 * letter
    for index, (panel, caption) in enumerate(zip(panels, captions, strict=True)):
        row, column = divmod(index, columns)
        squares = tuple(map(parse_square, panel.names))
        parts += [
            f'<g transform="translate({left + column * across:.2f} {top + row * down:.2f})">',
            *_board(board, letter),
            *(_pieces(panel, squares) if panel.piece else _path(panel, squares)),
            *(
                _text(board.files / 2, board.ranks + (2.6 + 1.3 * number) * letter, letter, line)
                for number, line in enumerate(caption)
            ),
            "</g>",
        ]
    return "\n".join([*filter(None, parts), "</svg>\n"])


def _ems(text: str) -> float:
    """Its width in a broad sans-serif font, in multiples of the font's size."""

    def width(letter: str) -> float:
        if letter in "mwMW@%" or east_asian_width(letter) in "WF":
            return 1
        return 0.8 if letter.isupper() else 0.35 if letter in " iljt.,:;!'" else 0.65

    return sum(map(width, text))


def _wrapped(text: str, ems: float) -> list[str]:
    """SVG does not wrap text, so this takes the longest lines that all fit."""
    for letters in range(min(len(text), ceil(3 * ems)), 1, -1):
        lines = textwrap.wrap(text, letters)
        if all(_ems(line) <= ems for line in lines):
            return lines
    return list(text)


def _chequers(board: Board) -> str:
    """a1 is dark."""
    return (
        f'<pattern id="squares" y="{board.ranks % 2}" width="2" height="2" '
        f'patternUnits="userSpaceOnUse"><rect width="2" height="2" fill="{_LIGHT}"/>'
        f'<path d="M1 0h1v1H1zM0 1h1v1H0z" fill="{_DARK}"/></pattern>'
    )


def _glyph(piece: str | None) -> str:
    if not piece:
        return ""
    if piece not in chess.PIECE_NAMES:
        disc = f'<circle cx=".5" cy=".5" r=".38" fill="white" stroke="{_INK}" stroke-width=".04"/>'
        return f'<g id="piece">{disc}{_text(0.5, 0.5, 0.9 / len(piece), piece)}</g>'
    symbol = chess.piece_symbol(chess.PIECE_NAMES.index(piece)).upper()
    return f'<g id="piece" transform="scale({1 / 45:.5f})">{chess.svg.PIECES[symbol]}</g>'


def _board(board: Board, letter: float) -> Iterator[str]:
    yield f'<rect width="{board.files}" height="{board.ranks}" fill="url(#squares)"/>'
    yield _area(board, map(parse_square, board.holes), 'class="holes" fill="white"')
    if max(board.files, board.ranks) <= _MOST_LABELLED:
        size = min(0.8 * letter, 0.55)
        for file in range(board.files):
            yield _text(file + 0.5, board.ranks + size, size, file_name(file))
        for rank in range(board.ranks):
            yield _text(-size, board.ranks - rank - 0.5, size, str(rank + 1))


def _pieces(panel: Panel, pieces: Squares) -> Iterator[str]:
    board = panel.board
    yield _area(board, panel.covered, f'class="covered" fill="{_COVERED}" opacity=".5"')
    if panel.attacks:
        ends = [(*_centre(board, piece), *_centre(board, end)) for piece, end in panel.attacks]
        yield (
            f'<path class="attacks" d="{"".join("M{} {}L{} {}".format(*each) for each in ends)}" '
            f'stroke="{_WARNING}" stroke-width=".045" stroke-linecap="round" opacity=".7"/>'
        )
    for x, y in (_centre(board, square) for square in panel.forbidden):
        cross = f"M{x - 0.2:g} {y - 0.2:g}l.4 .4m0-.4l-.4 .4"
        yield f'<path class="forbidden" d="{cross}" stroke="{_WARNING}" stroke-width=".07"/>'
    for square in panel.placed:
        yield _ring(board, square, "placed", _WARNING, 0.46)
    for square in panel.safe if pieces else ():
        yield _ring(board, square, "unattacked", _SAFE, 0.25)
    for file, rank in pieces or panel.placed:
        yield f'<use xlink:href="#piece" x="{file}" y="{board.ranks - 1 - rank}"/>'


def _path(panel: Panel, path: Squares) -> Iterator[str]:
    if not path:
        return
    board = panel.board
    points = " ".join(f"{file},{board.ranks - 1 - rank}" for file, rank in path)
    is_numbered = len(path) <= _MOST_NUMBERED
    yield (
        f'<{"polygon" if panel.is_closed else "polyline"} class="tour" points="{points}" '
        f'transform="translate(.5 .5)" fill="none" stroke="{_PATH}" '
        f'stroke-width="{0.05 if is_numbered else 0.12}" stroke-linejoin="round"/>'
    )
    for step, square in enumerate(path if is_numbered else (), 1):
        x, y = _centre(board, square)
        yield f'<circle cx="{x}" cy="{y}" r=".25" fill="white"/>'
        yield _text(x, y, 0.25, str(step))
    yield _ring(board, path[0], "start", _SAFE, 0.28)
    if not panel.is_closed:
        yield _ring(board, path[-1], "end", _WARNING, 0.28)


def _area(board: Board, squares: Iterable[Square], style: str) -> str:
    """One path, with a rectangle for each run of squares along a file."""
    runs = []
    numbered = enumerate(sorted(squares))
    for (file, _), run in groupby(numbered, key=lambda each: (each[1][0], each[1][1] - each[0])):
        ranks = [rank for _, (_, rank) in run]
        runs.append(f"M{file} {board.ranks - ranks[0]}h1v-{len(ranks)}h-1z")
    return f'<path {style} d="{"".join(runs)}"/>' if runs else ""


def _ring(board: Board, square: Square, kind: str, colour: str, radius: float) -> str:
    x, y = _centre(board, square)
    return (
        f'<circle class="{kind}" cx="{x}" cy="{y}" r="{radius}" fill="none" '
        f'stroke="{colour}" stroke-width=".08"/>'
    )


def _centre(board: Board, square: Square) -> tuple[float, float]:
    return square[0] + 0.5, board.ranks - square[1] - 0.5


def _text(x: float, y: float, size: float, words: str) -> str:
    # Browsers round tiny font sizes up, so the text is scaled down instead.
    place = f"translate({x:.2f} {y + 0.35 * size:.2f}) scale({size / 16:.4f})"
    return (
        words and f'<text transform="{place}" font-size="16" fill="{_INK}">{escape(words)}</text>'
    )
