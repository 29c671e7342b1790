"""Popeye's input, in English, German or French. Commands that name a file are passed over."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from itertools import dropwhile, pairwise

from satranj.formats.collection import intention
from satranj.formats.collection.changes import (
    LANGUAGES,
    Editor,
    keyword,
    popeye_letter,
    translated,
    twins_of,
)
from satranj.formats.collection.diagram import Diagram
from satranj.formats.collection.phrases import tidied
from satranj.formats.collection.record import Record, dated_source
from satranj.formats.collection.statement import Statement
from satranj.formats.text import MAX_RECORD, Source
from satranj.models.entry import Credits
from satranj.models.errors import InputError
from satranj.models.stipulation import DEFENCE, DIRECT, read_stipulation

BEGINNING, SEPARATOR, ENDING = "BeginProblem\n", "NextProblem\n", "EndProblem\n"

_TO_THE_LINES_END = (
    "Remark",
    "Author",
    "Origin",
    "Title",
    "Award",
    "Protocol",
    "LaTeX",
    "LaTeXPieces",
)
_BOUNDS = ("BeginProblem", "NextProblem", "EndProblem")
_OUR_REMARKS = ("id: ", "intended: ", intention.LABEL)
_WORD = re.compile(r"[^\s,;]+")
# Anything shorter could as well be a piece or a colour.
_SHORTEST_COMMAND = 3
_LONGEST_LINE = 200


def language_of(head: str) -> str | None:
    """None if it is not Popeye's input, which opens a problem or at least states one."""
    if begun := _first_begun(head):
        return begun
    pairs = [pair for pair in pairwise(_WORD.findall(head)) if len(pair[0]) > _SHORTEST_COMMAND]
    for language in LANGUAGES:
        stated = [(_command(word, language), argument) for word, argument in pairs]
        has_men = any(
            (command == "Pieces" and keyword("colour", argument, language))
            or (command == "Forsyth" and "/" in argument)
            for command, argument in stated
        )
        if has_men and "Stipulation" in dict(stated):
            return language
    return None


def _first_begun(head: str) -> str | None:
    """A title may begin with the same word, but is followed by no command."""
    for line in head.splitlines():
        first, second, *_ = (*_WORD.findall(line), "", "")
        if (language := _begins(first)) and (not second or _command(second, language)):
            return language
    return None


def _command(word: str, language: str) -> str | None:
    return keyword("command", word, language) if len(word) >= _SHORTEST_COMMAND else None


class Problem:
    """The words of one problem, sorted into its diagram, its twins and its credits."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.line = self.size = 0
        self.parts: list[tuple[int, list[str]]] = [(0, [])]
        self.texts: dict[str, list[str]] = defaultdict(list)
        self.is_zero_position = False
        self._typed: list[str] = []

    def as_typed(self) -> str:
        """As a whole input of its own."""
        begin, end = (translated("command", name, self.language) for name in _BOUNDS[::2])
        return "\n".join((begin, *self._typed, end, ""))

    def record(self) -> Record:
        remarks = [_tidied_if_ours(each) for each in self.texts["Remark"]]
        credits = Credits(
            id=next((each[4:] for each in remarks if each.startswith("id: ")), ""),
            authors=tuple(self.texts["Author"]),
            source=" ".join(self.texts["Origin"]),
            title=" ".join(self.texts["Title"]),
            award=" ".join(self.texts["Award"]),
            comments=tuple(each for each in remarks if not each.startswith(_OUR_REMARKS)),
        )
        try:
            diagram = Editor(Diagram({}), self.parts[0][1], self.language, False).run().diagram
            marked = [each for each in remarks if re.fullmatch("intended: [0-9]{1,6}", each)]
            intended = int(marked[-1].split()[1]) if marked else _intended_by(credits)
            changes = [(line, " ".join(words)) for line, words in self.parts[1:]]
            twins = twins_of(diagram, changes, lambda change, *_: change.split(), self.language)
        except InputError as fault:
            return Record(self.line, credits=credits, reason=str(fault))
        record = Record(self.line, diagram, credits, twins, self.is_zero_position, intended)
        label = intention.LABEL
        meant = (each.removeprefix(label) for each in remarks if each.startswith(label))
        return intention.applied_to(record, " ".join(meant))

    def take(self, number: int, command: str | None, word: re.Match[str]) -> bool:
        """Returns whether the word takes the rest of its line with it."""
        self.line = self.line or number
        # In a twin, `rem` removes.
        is_change = len(self.parts) > 1 and keyword("twin", word[0], self.language)
        if command in _TO_THE_LINES_END and not is_change:
            self.texts[command].append(word.string[word.end() :].strip())
            # LaTeX may be followed by names of pieces, which are not kept.
            self._typed += [word.string[word.start() :]] if "LaTeX" not in command else []
            return True
        self._typed.append(word[0])
        if command in ("Twin", "ZeroPosition"):
            self.parts.append((number, []))
            self.is_zero_position |= command == "ZeroPosition"
        else:
            self.parts[-1][1].append(word[0])
        return False


def _tidied_if_ours(remark: str) -> str:
    """The verdict rests on some of our remarks, so no odd spacing may hide one."""
    tidy = re.sub(r"^(intended|intention) ?: ?", r"\1: ", tidied(remark))
    return tidy if tidy.startswith(("intended: ", intention.LABEL)) else remark


def _intended_by(credits: Credits) -> int:
    return Statement(captions=[*credits.comments, credits.title]).intended() or 1


def read(source: Source, language: str | None) -> Iterator[Record]:
    return (problem.record() for problem in problems_in(source))


def problems_in(source: Source) -> Iterator[Problem]:
    problem, passes_over = Problem(language_of(source.head) or "english"), True
    has_beginning = bool(_first_begun(source.head))
    lines = dropwhile(lambda line: has_beginning and not _first_begun(line[1]), source.lines())
    for number, line in lines:
        problem.size += len(line)
        if problem.size > MAX_RECORD:
            raise InputError(
                f"the problem at line {problem.line} is over {MAX_RECORD:,} characters"
            )
        for index, word in enumerate(_WORD.finditer(line)):
            if begun := passes_over and _begins(word[0]):
                problem.language = begun
            command = _command(word[0], problem.language)
            # A title, the text between problems, or the names of pieces for LaTeX.
            if passes_over and not (command and index == 0):
                break
            passes_over = command in ("EndProblem", "LaTeX", "LaTeXPieces")
            if command in _BOUNDS:
                if problem.parts[0][1]:
                    yield problem
                problem = Problem(problem.language)
            elif problem.take(number, command, word):
                break
    if problem.parts[0][1]:
        yield problem


def _begins(word: str) -> str | None:
    return next((each for each in LANGUAGES if _command(word, each) == "BeginProblem"), None)


def pieces_of(diagram: Diagram, is_white: bool) -> list[str]:
    men = sorted(diagram.men.items(), key=lambda man: ("KQRBNP".index(man[1].upper()), man[0]))
    return [popeye_letter(piece) + square for square, piece in men if piece.isupper() == is_white]


def terms_of(record: Record) -> tuple[str, list[str]]:
    """The stipulation and the options, for a diagram that may have come from a FEN."""
    diagram = record.diagram
    assert diagram
    terms = read_stipulation(diagram.stipulation or "")
    options = {*diagram.options, *diagram.kept_options(None)}
    if diagram.turn and (diagram.turn == "w") != terms.white_begins:
        # Under Duplex both sides begin in turn, and HalfDuplex twice over is no change.
        options ^= set() if "Duplex" in options else {"HalfDuplex"}
    if terms.play == DEFENCE:
        terms = terms._replace(play=DIRECT, length=terms.length + 1)
        options.add("PostKeyPlay")
    rooks = {"K": "h1", "Q": "a1", "k": "h8", "q": "a8"}
    # Popeye would assume a right in a twin that brings a rook home.
    versions = filter(None, (diagram, *(twin.diagram for twin in record.twins)))
    lost = diagram.no_castling.union(
        rooks[right]
        for each in versions
        for right in Diagram(each.men).rights().strip("-")
        if each.castling and right not in each.castling
    )
    if lost:
        options.add(f"NoCastling {''.join(sorted(lost))}")
    if (square := diagram.en_passant or "-") != "-":
        ranks = "765" if square[1] == "6" else "234"
        options.add(f"EnPassant {''.join(square[0] + rank for rank in ranks)}")
    return str(terms), sorted(options)


def _intention_of(record: Record) -> list[str]:
    """As remarks, in which each twin's solutions follow its letter."""
    entries = record.entries("", 0, None) if record.solution else ()
    solutions = (
        f"{entry.twin}) {line}" if entry.twin else line
        for entry in entries
        for line in intention.stated_solutions(entry.problem())
    )
    width = _LONGEST_LINE - len(intention.LABEL)
    parts = textwrap.wrap(intention.text_of(record, solutions), width, break_on_hyphens=False)
    return [intention.LABEL + part for part in parts]


def text_of(record: Record) -> str:
    assert record.diagram
    credits = record.credits.cleaned()
    texts = [("Author", author) for author in credits.authors]
    texts.append(("Origin", dated_source(credits, record.extras)))
    texts += [("Title", credits.title), ("Award", credits.award)]
    texts += [("Remark", comment) for comment in credits.comments]
    texts.append(("Remark", credits.id and f"id: {credits.id}"))
    if record.intended > 1 or _intended_by(credits) > 1:
        texts.append(("Remark", f"intended: {record.intended}"))
    texts += [("Remark", remark) for remark in _intention_of(record)]
    lines = [
        f"{name} {part}" for name, text in texts for part in textwrap.wrap(text, _LONGEST_LINE)
    ]
    stipulation, options = terms_of(record)
    lines.append(f"Pieces White {' '.join(pieces_of(record.diagram, True))}")
    lines.append(f"       Black {' '.join(pieces_of(record.diagram, False))}")
    options = [*dict.fromkeys(("Variations", *options))]
    lines += f"Stipulation {stipulation}", " ".join(["Option", *options])
    for index, twin in enumerate(record.twins):
        lines.append(
            f"{'ZeroPosition' if record.is_zero_position and not index else 'Twin'} {twin.changes}"
        )
    return "".join(f"{line}\n" for line in lines)
