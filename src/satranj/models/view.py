"""An answer as plain data, which renderers draw without knowing what the problem was."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from satranj.models.answer import Answer
from satranj.models.board import Board, Square, Squares
from satranj.models.play import PASS, Attack, Strategy, Variation

MOST_DRAWN_LINES = 500
_MOST_BRANCHING = 2000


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
    attacks: Sequence[tuple[Square, Square]] = ()
    """Lines from a piece to a square."""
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
    has_faults: bool = False


def branches_of(answer: Answer) -> tuple[Branch, ...]:
    """The solutions first, then the tries, then set play."""
    if play := answer.play:
        keys = (_attack(key, "!") for key in play.keys)
        tries = (_attack(each, "?") for each in play.tries)
        return (*keys, *tries, *_pass("set play", map(_variation, play.set_play)))
    if answer.strategies:
        return tuple(each for strategy in answer.strategies for each in _key(strategy))
    short = (each._replace(note="short") for each in _lines(answer.short_solutions))
    return (*_lines(answer.solutions), *short, *_pass("set play", _lines(answer.set_play)))


def _pass(note: str, children: Iterable[Branch]) -> list[Branch]:
    return [Branch(None, note=note, children=found)] if (found := tuple(children)) else []


def _attack(attack: Attack, mark: str = "") -> Branch:
    notes = {"zugzwang": attack.zugzwang, "etc.": attack.folded, "as above": attack.transposes}
    note = next((note for note, holds in notes.items() if holds), attack.fails_by or "")
    threat = _pass("threat", map(_attack, attack.threats))
    refutation = [Branch(attack.refutation, "!", "refutes")] if attack.refutation else []
    return Branch(
        attack.move, mark, note, (*threat, *map(_variation, attack.variations), *refutation)
    )


def _variation(variation: Variation) -> Branch:
    note = "dual" if variation.dual else "" if variation.parries else "no parry"
    return Branch(variation.move, note=note, children=tuple(map(_attack, variation.continuations)))


def _lines(lines: Sequence[Sequence[str]] | None) -> tuple[Branch, ...]:
    by_move = groupby(
        sorted(tuple(line) for line in (lines or ())[:MOST_DRAWN_LINES] if line),
        lambda line: line[0],
    )
    return tuple(
        Branch(move, children=_lines([line[1:] for line in group])) for move, group in by_move
    )


def _key(strategy: Strategy) -> tuple[Branch, ...]:
    """As many levels in full as fit, and below them the longest line."""
    levels, width = 0, [strategy]
    while width and len(width) <= _MOST_BRANCHING:
        levels += 1
        width = [answer for node in width for answer in (node.replies or {}).values()]
    root = _strategy(strategy, max(levels - bool(width), 1))
    return root.children if strategy.move == PASS else (root._replace(mark="!"),)


def _strategy(node: Strategy, levels: int) -> Branch:
    if node.replies is None or levels == 0:
        line = _lines([node.main_line()])[0]
        return line._replace(note="one line of many") if line.children else line
    replies = sorted(node.replies.items(), key=lambda reply: (-reply[1].length, reply[0]))
    answers = (Branch(move, children=(_strategy(answer, levels - 1),)) for move, answer in replies)
    return Branch(node.move, children=tuple(answers))
