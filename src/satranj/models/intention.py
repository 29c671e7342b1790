"""The solution that an author states, read from the way in which problemists write it.

Such text is free, and a misreading must not make a sound problem look unsound. So whatever is not
understood is left out, with all that depends on it.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from typing import TYPE_CHECKING

from satranj.models.errors import InputError, UnreadSolutionError
from satranj.models.play import PASS
from satranj.models.position import give_the_turn
from satranj.models.stipulation import Stipulation

if TYPE_CHECKING:
    import chess

Line = tuple[str, ...]
"""In UCI, with a pass before set play or a threat. An illegal first move stands as written."""

MAX_TEXT = 200_000

_LETTERS = (
    dict(zip("KQRBNSP\u2654\u2655\u2656\u2657\u2658", "KQRBNNPKQRBN", strict=True)),
    dict(zip("KDTLSB", "KQRBNP", strict=True)),
    dict(zip("RDTFCP", "KQRBNP", strict=True)),
    dict(zip(("Kp", "\u0424", "\u041b", "C", "K", "\u041f"), "KQRBNP", strict=True)),
)
# Cyrillic letters that look like Latin ones, and other spellings of signs.
_PLAIN = str.maketrans(
    {
        **dict(
            zip("\u0430\u0441\u0435\u041a\u0440\u0421\u0445\u00d7\u2013", "aceKpCxx-", strict=True)
        ),
        "\u2026": "...",
    }
)
_PIECE = "Kp|[A-Z\u0424\u041b\u041f\u2654-\u2658]"
_TOKEN = re.compile(
    r"(?P<comment>\{[^}]*\})"
    r"|(?P<number>[0-9]{1,3}) ?(?P<dots>\.(?:\s*\.)*)"
    r"|(?P<move>(?P<castling>[0O]-[0O](?:-[0O])?)"
    rf"|(?P<piece>{_PIECE})?(?P<origin>[a-h]?[1-8]?)[-x*:]?(?P<target>[a-h][1-8])"
    rf"(?:=?(?P<promotion>{_PIECE}|[qrbn])(?![^\W\d]))?)(?!\w)"
    r"(?P<marks>(?:\s*(?:e\.?p\b\.?|[+#=!?\u2020\u2021]))*)"
    r"|(?P<word>[^\W_]+|\S)"
)
_UCI_LINE = re.compile(r"(?:(?:[a-h][1-8]){2}[qrbn]?|0000)(?: (?:(?:[a-h][1-8]){2}[qrbn]?|0000))*")
_HARMLESS = re.compile(
    r"threat|zz|zugzwang|waiting|tempo|block|blocus|but|aber|mais|droh\w*|dr|menace|play|solution"
    r"|key|lösung|[ivx]+|[.:;\-]",
    re.IGNORECASE,
)
_NOT_MEANT = re.compile(r"tr(?:y|ies)|not|nicht|cook\w*|verführung|essai|nl", re.IGNORECASE)
_SET_PLAY = re.compile(r"set|satz\w*|apparent|\*", re.IGNORECASE)


def read_solution(
    stated: str | Sequence[str], start: "chess.Board", terms: Stipulation
) -> list[Line]:
    """The lines from the diagram, without the tries. A list holds a text for each line."""
    texts = [stated] if isinstance(stated, str) else stated
    if not isinstance(texts, Sequence) or not all(isinstance(text, str) for text in texts):
        raise InputError(f"the solution must be text, not {stated!r}")
    texts = [each for text in texts for each in _apart(text)]
    lines = [line for text in texts for line in _best_reading(text[:MAX_TEXT], start, terms)]
    if any(texts) and not lines:
        raise UnreadSolutionError(f"no move is understood in the solution {stated!r:.60}")
    return list(dict.fromkeys(lines))


def _apart(text: str) -> list[str]:
    """Lines in UCI have no move numbers to tell where the next one begins."""
    rows = text[:MAX_TEXT].strip().splitlines()
    return rows if rows and all(map(_UCI_LINE.fullmatch, rows)) else [text]


def _best_reading(text: str, start: "chess.Board", terms: Stipulation) -> list[Line]:
    """In the language, and with the numbering, that leave the fewest moves illegal."""
    text, usual = text.translate(_PLAIN).strip(), int(terms.has_half_move)
    is_numbered = not _UCI_LINE.fullmatch(text) and re.search(r"[0-9] ?\.", text)
    # In a game's numbering, Black's first move is 1...
    first_plies = (usual, 1) if not start.turn and terms.play.is_forced else (usual,)
    readings = []
    for letters, first_ply in product(_LETTERS, first_plies):
        readings.append(reader := _Reader(start, terms, letters, first_ply))
        reader.read(text, not is_numbered)
        if not reader.illegal:
            break
    return max(readings, key=lambda reader: reader.legal).lines()


class _Reader:
    def __init__(
        self, start: "chess.Board", terms: Stipulation, letters: dict[str, str], first_ply: int
    ) -> None:
        self._terms, self._letters, self._first_ply = terms, letters, first_ply
        self._boards: dict[Line, chess.Board] = {(): start}
        self._path: Line = ()
        self._ply: int | None = None
        """Where in the path the next move belongs. None if that is not known."""
        self._is_whole = True
        """No move after the path has been skipped."""
        self._is_numbered = self._is_doubted = False
        self._before_brackets: list[tuple[Line, int | None]] = []
        self._stated: dict[Line, str] = {}
        """With the marks of each line's last move."""
        self._alternatives: list[Line] = []
        """Those before this move, as in `1.Ra4/Ra5?`, where the mark is for both."""
        self._misprints: list[Line] = []
        self.legal = self.illegal = 0

    def read(self, text: str, begins_at_once: bool) -> None:
        self._ply = 0 if begins_at_once else None
        for token in _TOKEN.finditer(text):
            if token["number"]:
                self._go_to(int(token["number"]), is_reply=len(token["dots"]) > 1)
            elif token["move"]:
                self._move(token)
            elif token["word"]:
                self._word(token["word"])

    def _go_to(self, number: int, is_reply: bool) -> None:
        self._is_numbered, self._alternatives = not is_reply, []
        if self._terms.play.is_series:
            ply = number - 1 + is_reply
        else:
            ply = 2 * (number - 1) + is_reply - self._first_ply
        may_pass = not self._path or (self._is_whole and self._terms.play.is_forced)
        if ply == len(self._path) + 1 and may_pass:
            self._push(PASS, "")
        self._ply = ply if 0 <= ply <= len(self._path) else None

    def _word(self, word: str) -> None:
        if word in "([":
            self._before_brackets.append((self._path, self._ply))
        elif word in ")]" and self._before_brackets:
            self._path, self._ply = self._before_brackets.pop()
            self._is_whole = True
        elif word in "/," and self._ply:
            self._ply -= 1
            if len(self._path) == 1 and "!" not in self._stated[self._path]:
                self._alternatives.append(self._path)
        elif word == PASS and self._ply is not None:
            self._push(PASS, "")
        elif _SET_PLAY.fullmatch(word):
            self._path, self._ply = (), None
        elif _NOT_MEANT.fullmatch(word):
            self._is_doubted, self._ply = True, None
        elif not _HARMLESS.fullmatch(word):
            self._ply, self._is_whole = None, False

    def _move(self, token: re.Match[str]) -> None:
        if self._ply is None:
            return
        self._path = self._path[: self._ply]
        marks = token["marks"] + ("?" if self._is_doubted else "")
        if not self._path and "?" in marks:
            for line in self._alternatives:
                self._stated[line] += "?"
        if uci := self._legal(token):
            self.legal += 1
            self._push(uci, marks)
        else:
            self.illegal += 1
            if not self._path and "?" not in marks:
                self._misprints.append((token["move"],))
            self._ply, self._is_whole = None, False
        self._is_numbered = self._is_doubted = False

    def _legal(self, token: re.Match[str]) -> str | None:
        san = token["castling"]
        if not san:
            piece, promotion = token["piece"], (token["promotion"] or "")
            if piece and piece not in self._letters:
                return None
            promotion = promotion if promotion.islower() else self._letters.get(promotion, "")
            letter = self._letters[piece].strip("P") if piece else ""
            san = letter + token["origin"] + token["target"] + promotion.upper()
        for board in self._sides_that_may_move():
            with suppress(ValueError):
                return board.parse_san(san).uci()
        return None

    def _sides_that_may_move(self) -> "list[chess.Board]":
        board, terms = self._boards[self._path], self._terms
        if not terms.play.is_series or self._path in ((), (PASS,)) or board.is_check():
            return [board]
        passed = board.copy(stack=False)
        passed.push_uci(PASS)
        return (
            [passed]
            if self._is_numbered
            else [passed, board]
            if len(self._path) < terms.moves
            else [board]
        )

    def _push(self, uci: str, marks: str) -> None:
        board = self._boards[self._path].copy(stack=False)
        if uci != PASS:
            give_the_turn(board, uci)
        board.push_uci(uci)
        self._path, self._is_whole = (*self._path, uci), True
        self._ply = len(self._path)
        self._boards[self._path] = board
        self._stated[self._path] = self._stated.get(self._path, "") + marks

    def lines(self) -> list[Line]:
        marked = {line for line, marks in self._stated.items() if not line[1:] and "!" in marks}
        keys = {line for line in marked if "?" not in self._stated[line]}

        def is_meant(line: Line) -> bool:
            if self._terms.play.is_forced and keys and line[0] != PASS and line[:1] not in keys:
                return False
            return not any("?" in self._stated[line[: ply + 1]] for ply in range(len(line)))

        meant = [line for line in self._stated if line[-1] != PASS and is_meant(line)]
        beginnings = {line[:ply] for line in meant for ply in range(len(line))}
        whole = [line for line in meant if line not in beginnings]
        if not self._terms.play.is_forced:
            whole = self._solutions_among(whole)
        has_key = any(line[0] != PASS for line in whole)
        return whole if has_key else [*whole, *self._misprints[:1]]

    def _solutions_among(self, lines: list[Line]) -> list[Line]:
        """A further line with the same first move may be set play, so it counts only if it ends."""
        solutions: list[Line] = []
        for line in lines:
            has_ended = not any(self._boards[line].legal_moves)
            if has_ended or all(line[0] != other[0] for other in solutions):
                solutions.append(
                    line[:-1] if has_ended and self._terms.play.omits_the_reply else line
                )
        return list(filter(None, solutions))
