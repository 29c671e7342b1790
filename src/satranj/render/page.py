"""One self-contained HTML page. Every text from a file passes through `escape`."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from importlib.resources import files

import chess
import chess.svg

from satranj.models.entry import OUTCOMES, Entry
from satranj.models.position import give_the_turn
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
    files = (f'<text x="{at + 0.5}" y="8.36">{name}</text>' for at, name in enumerate("abcdefgh"))
    ranks = (f'<text x="-0.24" y="{7.62 - at:g}">{at + 1}</text>' for at in range(8))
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
</pattern>
<g id="coordinates" font-size="0.34" text-anchor="middle" fill="#554">
{"".join((*files, *ranks))}</g>
</defs></svg>
<main>
<h1>{escape(title)}</h1>
"""


class Index:
    """A collection's overview. It is known last, and the style shows it first."""

    def __init__(self) -> None:
        self._counts = Counter[str]()
        self._items: list[str] = []

    def listed(self, section: str, heading: str, outcome: str, has_faults: bool) -> str:
        """The section, with what the index links to."""
        self._counts[outcome] += 1
        name = f"entry-{len(self._items) + 1}"
        kind = "entry faultless" if outcome == "sound" and not has_faults else "entry"
        badge = _badge(outcome) + (" with faults" if outcome == "sound" and has_faults else "")
        self._items.append(
            f'<li class="{kind}"><a href="#{name}">{escape(heading)}</a> '
            f'<span class="spoiler">{badge}</span></li>'
        )
        return f'<article id="{name}" class="{kind}">{section}</article>\n'

    def html(self) -> str:
        totals = "".join(
            f'<li class="verdict {outcome}">{self._counts[outcome]:,} {outcome}</li>'
            for outcome in OUTCOMES
            if self._counts[outcome]
        )
        return (
            f'<div class="overview"><ul class="totals spoiler">{totals}</ul>'
            '<label><input type="checkbox" id="unsound-only"> Only the unsound ones</label>'
            f"<details open><summary>Index</summary>"
            f'<ul class="index">{"".join(self._items)}</ul></details></div>\n'
        )


def closing(index: Index | None = None, has_solutions: bool = True) -> str:
    switch = '<label class="switch"><input type="checkbox" id="hide"> Hide the solutions</label>\n'
    controls = (switch if has_solutions else "") + (index.html() if index else "")
    return f"{controls}</main>\n<script>{_asset('page.js')}</script>\n</html>\n"


def whole_page(view: View, entry: Entry | None, notation: Notation) -> str:
    if view.tree:
        body = _playable(entry.heading() if entry else "", view, entry, notation)
    else:
        listed = [" ".join(each) for each in view.listed if len(each) <= _LONGEST_LISTED]
        too_long = f"Solutions of over {_LONGEST_LISTED:,} squares are drawn, and not listed"
        cuts = [too_long] if len(listed) < len(view.listed) else []
        body = (
            f"<section>{_paragraphs(*view.closing, *view.notes, *cuts)}"
            f'<div class="picture">{view_svg(view)}</div>'
            f"<ol>{''.join(f'<li>{escape(each)}</li>' for each in listed)}</ol></section>\n"
        )
    return opening(view.title) + body + closing(has_solutions=bool(view.tree))


def entry_section(entry: Entry, outcome: str, view: View | None, notation: Notation) -> str:
    title = f"{entry.label}. {entry.heading()}"
    if view:
        return _playable(title, view, entry, notation)
    # A page is passed on to other people, who have no use for where the file lay.
    reason = (entry.reason or "").removeprefix(f"{entry.file}, ")
    return f"<section><h2>{escape(title)}</h2><p>{_badge(outcome)} {escape(reason)}</p></section>\n"


def _badge(outcome: str) -> str:
    return f'<span class="verdict {outcome}">{outcome}</span>'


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
        '<button class="reveal">Show the solution</button>'
        f'<div class="play"><p>{_badge(outcome)}</p>{_paragraphs(*notes)}{moves}</div></section>\n'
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
        f'<svg class="board" viewBox="-.5 -.1 8.6 8.6" role="img" aria-label="{board.board_fen()}">'
        '<rect class="squares" width="8" height="8" fill="url(#chequers)"/>'
        '<use href="#coordinates"/>'
        f'<g class="last"></g><g class="men">{men}</g></svg>'
    )


class _Tree:
    """Nested lists. A move with one continuation shares its line, as do moves with equal play."""

    def __init__(self, board: chess.Board, notation: Notation, tree: MoveTree) -> None:
        self._board, self._notation = board, notation
        self._marks_stalemate, self._first_ply = tree.marks_stalemate, tree.first_ply

    def listed(self, branches: Sequence[Branch]) -> str:
        items = "".join(f"<li>{line}</li>" for line in self._lines(branches, is_first=True))
        return f"<ul>{items}</ul>" if items else ""

    def _lines(self, branches: Sequence[Branch], is_first: bool) -> list[str]:
        groups: dict[object, tuple[str, list[tuple[str, str]], str]] = {}
        for index, branch in enumerate(branches):
            label, text, rest = self._played(branch, is_first)
            # Keys and tries keep a line each.
            alike = (label, rest) if branch.move and not branch.mark else index
            groups.setdefault(alike, (label, [], rest))[1].append((branch.move or "", text))
        return [
            f"{_buttons(label, moves)} {rest}".strip() for label, moves, rest in groups.values()
        ]

    def _played(self, branch: Branch, is_first: bool) -> tuple[str, str, str]:
        """The move's number and its text, and all that follows it."""
        board, before = self._board, len(self._board.move_stack)
        label = text = ""
        if branch.move:
            give_the_turn(board, branch.move)
            ply = self._first_ply + len(board.move_stack)
            label = number(ply) if is_first or ply % 2 == 0 else ""
            text = self._notation.play(board, branch.move, self._marks_stalemate) + branch.mark
        else:
            board.push(chess.Move.null())
        rest = f'<span class="note">{escape(branch.note)}</span> ' if branch.note else ""
        if len(branch.children) == 1:
            rest += self._lines(branch.children, not branch.move or bool(branch.note))[0]
        else:
            rest += self.listed(branch.children)
        while len(board.move_stack) > before:
            board.pop()
        return label, text, rest


def _buttons(label: str, moves: list[tuple[str, str]]) -> str:
    buttons = [
        f'<button class="move" data-move="{move}">{"" if index else label}{escape(text)}</button>'
        for index, (move, text) in enumerate(moves)
        if move
    ]
    return f'<span class="either">{"/".join(buttons)}</span>' if buttons[1:] else "".join(buttons)
