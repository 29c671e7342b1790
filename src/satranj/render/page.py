"""One self-contained HTML page. Every text from a file passes through `escape`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from html import escape
from importlib.resources import files

import chess
import chess.svg

from satranj.models.entry import OUTCOMES, Entry
from satranj.models.view import Branch, MoveTree, View
from satranj.render.notation import Notation, number
from satranj.render.picture import view_svg

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:"
_LONGEST_LISTED = 2500


def opening(title: str) -> str:
    pieces = "".join(
        f'<g id="man-{symbol}" transform="scale({1 / 45:.5f})">{drawing}</g>'
        for symbol, drawing in chess.svg.PIECES.items()
    )
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{escape(title)}</title>
<style>{_asset("page.css")}</style>
<svg class="definitions" aria-hidden="true"><defs>{pieces}
<pattern id="chequers" width="2" height="2" patternUnits="userSpaceOnUse">
<rect width="2" height="2" fill="#f0d9b5"/><path d="M1 0h1v1H1zM0 1h1v1H0z" fill="#cfa77c"/>
</pattern></defs></svg>
<main>
<h1>{escape(title)}</h1>
"""


def closing(counts: Counter[str] | None = None) -> str:
    """The totals are known last, and the style shows them first."""
    totals = "".join(
        f'<li class="verdict {outcome}">{counts[outcome]:,} {outcome}</li>'
        for outcome in OUTCOMES
        if counts and counts[outcome]
    )
    listed = f'<ul class="totals">{totals}</ul>\n' if totals else ""
    return f"{listed}</main>\n<script>{_asset('page.js')}</script>\n</html>\n"


def whole_page(view: View, entry: Entry | None, notation: Notation) -> str:
    if view.tree:
        body = _playable(entry.credits.heading() if entry else "", view, entry, notation)
    else:
        listed = (" ".join(each) for each in view.listed if len(each) <= _LONGEST_LISTED)
        body = (
            f"<section>{_paragraphs(*view.closing)}"
            f'<div class="picture">{view_svg(view)}</div>'
            f"<ol>{''.join(f'<li>{escape(each)}</li>' for each in listed)}</ol></section>\n"
        )
    return opening(view.title) + body + closing()


def entry_section(entry: Entry, outcome: str, view: View | None, notation: Notation) -> str:
    title = f"{entry.label}. {entry.credits.heading()}"
    if view:
        return _playable(title, view, entry, notation)
    badge = f'<span class="verdict {outcome}">{outcome}</span>'
    return (
        f"<section><h2>{escape(title)}</h2><p>{badge} {escape(entry.reason or '')}</p></section>\n"
    )


def _playable(title: str, view: View, entry: Entry | None, notation: Notation) -> str:
    assert view.tree
    board, outcome = chess.Board(view.fen), view.verdict
    moves = _Tree(board, notation, view.tree).listed(view.tree.branches)
    notes = (*view.notes, *((*entry.notes, *entry.credits.comments) if entry else ()))
    return (
        f'<section class="problem" tabindex="0" data-start="{board.board_fen()}">'
        + (f"<h2>{escape(title)}</h2>" if title else "")
        + f"<figure>{_diagram(board)}<figcaption>{escape(view.title)}</figcaption>"
        '<nav><button data-step="start" aria-label="diagram">|&#9664;</button>'
        '<button data-step="back" aria-label="back">&#9664;</button>'
        '<button data-step="on" aria-label="forward">&#9654;</button></nav></figure>'
        f'<div class="play"><p><span class="verdict {outcome}">{outcome}</span></p>'
        f"{_paragraphs(*notes)}{moves}</div></section>\n"
    )


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _paragraphs(*texts: str) -> str:
    return "".join(f"<p>{escape(text)}</p>" for text in texts if text)


def _diagram(board: chess.Board) -> str:
    men = "".join(
        f'<use href="#man-{piece.symbol()}" x="{square % 8}" y="{7 - square // 8}"/>'
        for square, piece in board.piece_map().items()
    )
    return (
        f'<svg class="board" viewBox="0 0 8 8" role="img" aria-label="{board.board_fen()}">'
        f'<rect width="8" height="8" fill="url(#chequers)"/>'
        f'<g class="last"></g><g class="men">{men}</g></svg>'
    )


class _Tree:
    """Nested lists, in which a move with one continuation shares its line."""

    def __init__(self, board: chess.Board, notation: Notation, tree: MoveTree) -> None:
        self._board, self._notation = board, notation
        self._marks_stalemate, self._first_ply = tree.marks_stalemate, tree.first_ply

    def listed(self, branches: Sequence[Branch]) -> str:
        items = "".join(f"<li>{''.join(self._line(branch, True))}</li>" for branch in branches)
        return f"<ul>{items}</ul>" if items else ""

    def _line(self, branch: Branch, is_first: bool) -> Iterator[str]:
        board = self._board
        ply = self._first_ply + len(board.move_stack)
        if branch.move:
            label = number(ply) if is_first or ply % 2 == 0 else ""
            text = (
                label + self._notation.play(board, branch.move, self._marks_stalemate) + branch.mark
            )
            yield (
                f'<button class="move" data-move="{branch.move}" data-fen="{board.board_fen()}">'
                f"{escape(text)}</button> "
            )
        else:
            board.push(chess.Move.null())
        if branch.note:
            yield f'<span class="note">{escape(branch.note)}</span> '
        if len(branch.children) == 1:
            yield from self._line(branch.children[0], not branch.move or bool(branch.note))
        else:
            yield self.listed(branch.children)
        board.pop()
