"""Any answer to a chess problem as one tree of moves, for a reader to play through."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from satranj.models.answer import Answer
from satranj.models.play import Attack, Variation
from satranj.models.strategy import PASS, Strategy
from satranj.models.view import Branch

_MOST_LINES = 500
_MOST_BRANCHING = 2000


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
        sorted(tuple(line) for line in (lines or ())[:_MOST_LINES] if line), lambda line: line[0]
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
        return _lines([node.main_line()])[0]
    replies = sorted(node.replies.items(), key=lambda reply: (-reply[1].length, reply[0]))
    answers = (Branch(move, children=(_strategy(answer, levels - 1),)) for move, answer in replies)
    return Branch(node.move, children=tuple(answers))
