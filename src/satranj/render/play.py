"""A tree of forced play, in problemists' conventions."""

from collections.abc import Iterator, Sequence

import chess

from satranj.models.play import Attack, PlayTree, Variation
from satranj.render.notation import Notation, number

_INDENT = "  "


def play_lines(
    board: chess.Board,
    play: PlayTree,
    n: int,
    marks_stalemate: bool,
    notation: Notation,
    unfold: bool,
) -> Iterator[str]:
    """Unless unfolded, set play and tries stop at the second of the `n` moves."""
    writer, brief = _Writer(board, notation, marks_stalemate), n if unfold else 1
    board.push(chess.Move.null())
    set_play = writer.variations(play.set_play, brief)
    board.pop()
    tries = [line for each in play.tries for line in writer.attack(each, brief, "?")]
    keys = [line for each in play.keys for line in writer.attack(each, n, "!")]
    for title, lines in (("Set play", set_play), ("Tries", tries), ("Solution", keys)):
        if lines:
            yield from (title, *_indented(lines), "")


def _indented(lines: Sequence[str]) -> list[str]:
    return [_INDENT + line for line in lines]


class _Writer:
    def __init__(self, board: chess.Board, notation: Notation, marks_stalemate: bool) -> None:
        self._board = board
        self._notation = notation
        self._marks_stalemate = marks_stalemate

    def attack(self, attack: Attack, levels: int, mark: str = "") -> list[str]:
        """`levels` is how many attacking moves, from this one on, have their play shown."""
        head = self._number() + self._play(attack.move, not attack.fails_by) + mark
        ends_at_once = attack.variations and not any(v.continuations for v in attack.variations)
        below: list[str] = []
        if attack.fails_by:
            head += f" {attack.fails_by}"
        elif attack.transposes:
            head += " (as above)"
        elif ends_at_once and not attack.threats:
            head += " " + "/".join(self._peek(variation.move) for variation in attack.variations)
        elif attack.folded:
            head += " etc."
        elif levels:
            head, below = self._threats(
                f"{head} zugzwang" if attack.zugzwang else head, attack, levels
            )
            below += self.variations(attack.variations, levels)
            if not (mark or attack.threats or attack.zugzwang) and len(attack.variations) == 1:
                # A forced reply stays on the line.
                head += " " + below[0].removeprefix(self._number())
                below = [line.removeprefix(_INDENT) for line in below[1:]]
        if attack.refutation:
            but = f"but {self._number()}{self._peek(attack.refutation)}!"
            head, below = (head, [*below, but]) if below else (f"{head} {but}", [])
        self._board.pop()
        return [head, *_indented(below)]

    def variations(self, variations: Sequence[Variation], levels: int) -> list[str]:
        """Defences with the same play share their lines."""
        label = self._number()
        defences: dict[tuple[str, ...], list[str]] = {}
        for variation in variations:
            written = self._play(variation.move)
            note = (" (dual)" if variation.dual else "") + (
                "" if variation.parries else " (no parry)"
            )
            rest = self._after("", variation.continuations, levels - 1, note)
            defences.setdefault(tuple(rest), []).append(written)
            self._board.pop()
        return [
            line
            for (first, *rest), names in defences.items()
            for line in (f"{label}{'/'.join(names)}{first}", *rest)
        ]

    def _threats(self, head: str, attack: Attack, levels: int) -> tuple[str, list[str]]:
        if not attack.threats:
            return head, []
        self._board.push(chess.Move.null())
        first, *rest = self._after(f"{head} threat:", attack.threats, levels - 1, "", inline=False)
        self._board.pop()
        return first, rest

    def _after(
        self, lead: str, attacks: Sequence[Attack], levels: int, note: str, inline: bool = True
    ) -> list[str]:
        """Short continuations stay on the line of what they follow."""
        blocks = [self.attack(each, levels) for each in attacks]
        if all(len(block) == 1 for block in blocks):
            short = ", ".join(block[0] for block in blocks)
            return [f"{lead} {short}{note}".rstrip()]
        if inline and len(blocks) == 1:
            return [f"{lead} {blocks[0][0]}{note}", *blocks[0][1:]]
        return [lead + note, *_indented([line for block in blocks for line in block])]

    def _number(self) -> str:
        return number(len(self._board.move_stack))

    def _play(self, move: str, may_mark: bool = True) -> str:
        return self._notation.play(self._board, move, self._marks_stalemate and may_mark)

    def _peek(self, move: str) -> str:
        written = self._play(move)
        self._board.pop()
        return written
