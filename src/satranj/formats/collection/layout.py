"""Plain text with several positions: which of the lines between two positions belong to which."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import chain, pairwise
from typing import Literal, NamedTuple

from satranj.formats.collection.conditions import conditions_in, may_be_a_condition
from satranj.formats.collection.phrases import MOVE, mentions, scan, tidied
from satranj.formats.collection.record import Record
from satranj.formats.collection.statement import Statement, is_understood, kinds_stated, title_of
from satranj.formats.text import MAX_RECORD, Line, Source
from satranj.models.entry import Extras
from satranj.models.errors import InputError

_COMMENT = re.compile(r"\s*(?:#(?! ?-?[0-9])|//|;|%|```)")
_MOVES = re.compile(
    r"\W*(?:(?:[a-z]\)|[IVX]+[.)]|but|try:?|set(?: play)?:?|threat:?) *)?"
    r"(?:[0-9]{1,3} ?[.\u2026][. ]{0,4}|\.\.\. ?)"
    rf"(?:{MOVE}|[A-Z]?~)|\W*{MOVE}(?:=[A-Z])?[+#]?!"
    r"|\W*(?:solution|key|lösung|schlüssel|clé|решение)s? ?(?:$|:(?! ?[0-9]+ *$))",
    re.IGNORECASE,
)
# A genre in the plural, but not the verb of "White helps Black mates".
_SECTION = re.compile(r"(?!white|black).*?(?:mates|matts|mats|aidés|маты)", re.IGNORECASE)
_DIRECT_SECTION = re.compile(r"movers|züger|\bdire[ck]t|orthodox|^\W*mates", re.IGNORECASE)

Role = Literal["position", "solution", "length", "terms", "addition", "text", "comment", "broken"]
"""`terms` are a genre, a condition or a side to move. An `addition`, such as a twin or the number
of solutions, never comes before its position unless blank lines put it there."""


class Piece(NamedTuple):
    """A line of text, or all the lines of a position."""

    line: int
    text: str
    role: Role
    blanks: int = 0
    """The blank lines before it."""


@dataclass
class Paragraph:
    """A position with the lines that belong to it."""

    position: Piece
    above: list[Piece] = field(default_factory=list)
    below: list[Piece] = field(default_factory=list)
    heading: str = ""
    """Names a genre for the section that it stands in, further up."""
    doubt: str | None = None

    def title(self, on_its_line: str) -> str:
        """The free text in the last block above it, and before it on its own line."""
        lines = [each for each in self.above if each.role != "comment"]
        starts = [index for index, each in enumerate(lines) if each.blanks]
        titles = [title_of(each.text) for each in lines[max(starts, default=0) :]]
        below = [title_of(each.text) for each in self.below if each.role == "text"]
        first = ", ".join(filter(None, titles)) or next(
            filter(None, (title_of(each.text) for each in reversed(lines))), ""
        )
        return ", ".join(filter(None, (f"{first} {title_of(on_its_line)}".strip(), *below)))

    def statement(self, beside: Iterable[str], captions: Iterable[str]) -> Statement:
        beside, captions = list(beside), list(captions)
        for before, each in pairwise((self.position, *self.below)):
            if _stands_beside(each, before):
                beside.append(each.text)
            else:
                captions += _as_caption(each)
        captions += (text for each in self.above for text in _as_caption(each))
        # Where the section ends is not known, so a plain #2 in it is refused and not guessed at.
        captions.append(self.heading and _in_passing(self.heading))
        solution = "\n".join(each.text for each in self.below if each.role == "solution")
        return Statement(beside, captions, solution)

    def noted(self, extras: Extras) -> Extras:
        """With a mark if it has a solution, which most formats do not keep."""
        has_solution = any(each.role == "solution" for each in self.below)
        return extras._replace(unkept=("the solution",)) if has_solution else extras


def _stands_beside(piece: Piece, before: Piece) -> bool:
    """Of a line below a position. One word under the stipulation is where a condition stands."""
    if piece.role == "text":
        return not piece.blanks and piece.text.strip().isalpha() and _has_a_length(before)
    is_free = piece.role == "length" and scan(piece.text)[0].kind == "word"
    return piece.role in ("length", "terms", "addition") and not is_free


def _as_caption(piece: Piece) -> list[str]:
    """Of a solution, or a comment in free words, only the names of genres and conditions count."""
    if piece.role not in ("solution", "comment"):
        return [piece.text]
    if piece.text.count("/") >= 7:
        return []
    text = piece.text.lstrip(" #/;%")
    if piece.role == "comment" and is_understood(text):
        return [text]
    words = (word for word in text.split() if not re.search(r"[a-h][1-8]|[0-9]\.", word))
    named = mentions(" ".join(words), "#")
    return [each if conditions_in(each) else _in_passing(each) for each in named]


def _in_passing(text: str) -> str:
    return f"see {text}"


def role_of(line: str) -> Role:
    """Of a line that holds no position."""
    if _COMMENT.match(line):
        return "comment"
    if _MOVES.match(line.strip()):
        return "solution"
    kinds, text = kinds_stated(line), tidied(line)
    if "stipulation" in kinds:
        return "length"
    is_condition = may_be_a_condition(text) or (conditions_in(text) and len(text.split()) < 4)
    if is_condition or (kinds & {"genre", "turn", "mater"} and is_understood(line)):
        return "terms"
    return "addition" if kinds and is_understood(line) else "text"


Pieces = Callable[[Iterable[Line]], Iterator[Piece]]
"""Finds the positions of one format among the lines, and gives the other lines their roles."""


def records_of(
    source: Source, pieces_in: Pieces, record_of: Callable[[Paragraph], Record]
) -> Iterator[Record]:
    for each in _paragraphs(source, pieces_in):
        if each.position.role == "broken":
            reason = f"{each.position.text.strip()[:40]!r} is not a position"
            yield Record(each.position.line, reason=reason)
        else:
            yield Record(each.position.line, reason=each.doubt) if each.doubt else record_of(each)


def _paragraphs(source: Source, pieces_in: Pieces) -> Iterator[Paragraph]:
    habit = _Habit(source, pieces_in)
    held: Paragraph | None = None
    between: list[Piece] = []
    size, heading = 0, ""
    try:
        for piece in pieces_in(source.lines()):
            if piece.role not in ("position", "broken"):
                between.append(piece)
                if (size := size + len(piece.text)) > MAX_RECORD:
                    raise InputError(f"over {MAX_RECORD:,} characters hold no position")
                continue
            following = Paragraph(piece, above=between)
            if held:
                strays = _share(between, held, following, habit)
                yield from (held, *strays)
            following.heading, heading = _headings(following, heading)
            held, between, size = following, [], 0
    except InputError:
        # The last position before a fault in the file is not lost.
        yield from _the_last(held, between)
        raise
    yield from _the_last(held, between)


def _the_last(held: Paragraph | None, lines: list[Piece]) -> Iterator[Paragraph]:
    """What stands apart at the end may begin a problem or a section that is missing."""
    if not held:
        return
    has_length = _has_a_length(held.position) or any(e.role == "length" for e in held.above)
    is_apart = False
    for piece in lines:
        is_apart |= piece.blanks > 0
        if is_apart and _section_in(piece):
            break
        is_second = is_apart and has_length and piece.role == "length"
        held.below.append(piece._replace(role="text") if is_second else piece)
    yield held


def _section_in(piece: Piece) -> str:
    """The genre of a line that says no more than `Helpmates` or `Selfmates in 2`."""
    text = piece.text.lstrip(" #/;%") if piece.role == "comment" else piece.text
    named = (each for each in scan(text) if each.value[:1].isalpha() and each.kind != "turn")
    section = next(filter(None, (_SECTION.match(each.text) for each in named)), None)
    return section[0] if section and is_understood(text) else ""


def _headings(paragraph: Paragraph, heading: str) -> tuple[str, str]:
    """The heading that is still in force for this problem, and the one for those that follow."""
    own = ""
    for piece in paragraph.above:
        if (section := _section_in(piece)) or _DIRECT_SECTION.search(piece.text):
            heading, own = "", section
    # A file that writes h#2 under its heading would write it further down too.
    is_spelled_out = own and any(
        each.kind == "stipulation" and each.value[0].isalpha()
        for each in scan(paragraph.position.text)
    )
    return heading, "" if is_spelled_out else own or heading


class _Habit:
    """Where a file puts each kind of line, as its first and last problems show."""

    def __init__(self, source: Source, pieces_in: Pieces) -> None:
        self._source, self._pieces_in = source, pieces_in
        self.side_of = cache(self._side_of)

    def _side_of(self, role: Role) -> Literal["above", "below"] | None:
        pieces = self._pieces_in(Source(self._source.head).lines())
        roles = [each.role for each in pieces if each.role in (role, "position")]
        # One more at the end shows that the first was only a title, unless the head stops there.
        if roles[-1:] == [role] and self._source.is_all_in_head:
            return "below"
        return "above" if roles[:1] == [role] else None


def _share(
    between: list[Piece], held: Paragraph, following: Paragraph, habit: _Habit
) -> list[Paragraph]:
    """Divides the lines between two positions. Returns those that belong to neither."""
    if not between:
        return []
    solved = max((n for n, each in enumerate(between, 1) if each.role == "solution"), default=0)
    blanks = [each.blanks for each in chain(between, [following.position])]
    widest = max(blanks[solved:])
    cuts = [n for n in range(solved, len(blanks)) if blanks[n] == widest]
    cut = cuts[0] if len(cuts) == 1 or solved else _cut(between, cuts, held, following, habit)
    held.below, following.above = between[:cut], between[cut:]
    has_titles = any(each.role == "text" for each in held.above)
    if not any(blanks) and not solved and not has_titles and {e.role for e in between} == {"text"}:
        following.above = []
        return [Paragraph(each._replace(role="broken")) for each in between]
    return []


def _cut(
    between: list[Piece], cuts: list[int], held: Paragraph, following: Paragraph, habit: _Habit
) -> int:
    """Where blank lines do not tell, the file's habit does."""
    has_length, cut = _has_a_length(held.position), 0
    last_length = max((n for n, each in enumerate(between) if each.role == "length"), default=None)
    for index, piece in enumerate(between):
        if piece.role == "length":
            side = habit.side_of("length")
            side = side or ("above" if has_length else "below")
            is_needed = (
                has_length and index == last_length and not _has_a_length(following.position)
            )
            if side == "above" or is_needed:
                break
            has_length = True
        elif piece.role == "terms":
            side = habit.side_of("terms") or habit.side_of("length")
            if side is None and has_length and len(cuts) == len(between) + 1:
                held.doubt = following.doubt = (
                    f"{piece.text.strip()[:40]!r} in line {piece.line} may belong to the position "
                    "above it or to the one below: put a blank line between the problems"
                )
            if side == "above":
                break
        elif piece.role != "addition":
            if habit.side_of("text") == "below" and habit.side_of("length") != "above":
                cut = index + 1
            continue
        cut = index + 1
    return next((each for each in cuts if each >= cut), cuts[-1])


def _has_a_length(position: Piece) -> bool:
    stated = any(phrase.kind == "stipulation" for phrase in scan(position.text))
    return stated or bool(re.search(r"(?i)\bdm [0-9]", position.text))


def with_blanks(lines: Iterable[Line]) -> Iterator[tuple[int, str, int]]:
    """The lines that hold something, each with the number of blank ones before it."""
    blanks = 0
    for number, line in lines:
        if re.search(r"[^\s,;=*_`~\-\u200b]", line):
            yield number, line, blanks
            blanks = 0
        else:
            blanks += 1
