"""Forced play in one paragraph, as magazines print it."""

from collections.abc import Sequence

import chess

from satranj.models.play import Attack, PlayTree, Variation
from satranj.render.notation import Notation, number

# After so many attacking moves, one line stands for all.
_BRANCHING_LEVELS = 2


def compact_play(
    board: chess.Board, play: PlayTree, marks_stalemate: bool, notation: Notation
) -> str:
    """The tries with their refutations, and then each key with its longest variations."""
    writer = _Writer(board, notation, marks_stalemate)
    tries = [writer.attempt(each) for each in play.tries if each.refutation]
    return "; ".join([*tries, *(writer.attack(each, 1, "!") for each in play.keys)])


def _depth(attack: Attack) -> int:
    onward = (*attack.threats, *(each for v in attack.variations for each in v.continuations))
    return 1 + max(map(_depth, onward), default=0)


def _variation_depth(variation: Variation) -> int:
    return max(map(_depth, variation.continuations), default=0)


class _Writer:
    def __init__(self, board: chess.Board, notation: Notation, marks_stalemate: bool) -> None:
        self._board, self._notation, self._marks_stalemate = board, notation, marks_stalemate

    def attempt(self, attack: Attack) -> str:
        assert attack.refutation
        text = f"{self._numbered(attack.move)}? {self._play(attack.refutation)}!"
        self._board.pop()
        self._board.pop()
        return text

    def attack(self, attack: Attack, level: int, mark: str = "") -> str:
        words = [self._numbered(attack.move) + mark]
        if attack.threats and (level == 1 or not attack.variations):
            self._board.push(chess.Move.null())
            words.append(f"({self._continuations(attack.threats, _BRANCHING_LEVELS)})")
            self._board.pop()
        elif attack.zugzwang and level == 1:
            words.append("zz")
        variations = self._variations(attack.variations, level)
        if level == 1:
            words.append(
                ", ".join(number(len(self._board.move_stack)) + each for each in variations)
            )
        else:
            words.append(f"[{', '.join(variations)}]" if variations[1:] else "".join(variations))
        self._board.pop()
        return " ".join(filter(None, words))

    def _variations(self, variations: Sequence[Variation], level: int) -> list[str]:
        """Defences with the same play share it."""
        parries = [each for each in variations if each.parries]
        deepest = max(map(_variation_depth, parries), default=0)
        longest = [each for each in parries if _variation_depth(each) == deepest]
        defences: dict[str, list[str]] = {}
        for variation in longest if level <= _BRANCHING_LEVELS else longest[:1]:
            written = self._play(variation.move)
            rest = self._continuations(variation.continuations, level)
            defences.setdefault(rest, []).append(written)
            self._board.pop()
        return [f"{'/'.join(names)} {rest}".rstrip() for rest, names in defences.items()]

    def _continuations(self, attacks: Sequence[Attack], level: int) -> str:
        return " or ".join(self.attack(each, level + 1) for each in attacks)

    def _numbered(self, move: str) -> str:
        return number(len(self._board.move_stack)) + self._play(move)

    def _play(self, move: str) -> str:
        return self._notation.play(self._board, move, self._marks_stalemate)
