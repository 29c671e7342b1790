"""A view as SVG."""

from html import escape

import chess
import chess.svg

from satranj.models.view import View
from satranj.render.panels import panels_svg

_SIDE = 390
_LINE = 22


def view_svg(view: View, byline: str = "") -> str:
    if not view.fen:
        return panels_svg(view.title, list(view.panels))
    arrows = [(move.from_square, move.to_square) for move in map(chess.Move.from_uci, view.arrows)]
    diagram = chess.svg.board(chess.Board(view.fen), arrows=arrows, size=_SIDE)
    if not (captions := list(filter(None, (byline, view.caption)))):
        return diagram
    texts = "".join(
        f'<text x="{_SIDE / 2}" y="{_SIDE + _LINE * (row + 1)}" font-family="sans-serif" '
        f'font-size="{min(15, 1.7 * _SIDE / len(text)):.1f}" text-anchor="middle">'
        f"{escape(text)}</text>"
        for row, text in enumerate(captions)
    )
    height = _SIDE + _LINE * len(captions) + 10
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_SIDE} {height}" width="{_SIDE}" '
        f'height="{height}"><rect width="100%" height="100%" fill="white"/>{diagram}{texts}</svg>\n'
    )
