"""CSV: Lichess's puzzles, and any table with a column of FENs."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import chess

from satranj.formats.collection.record import DIAGRAM, Diagram, Record, read_fen
from satranj.formats.collection.remarks import lone_stipulation
from satranj.formats.text import MAX_LINE, Line, Source
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Credits, Entry
from satranj.models.errors import InputError
from satranj.models.position import read_position

HEADER = re.compile(r"(?:^|([,;\t]))[ \"]*fen[ \"]*(?:([,;\t])|$)", re.IGNORECASE | re.MULTILINE)
PUZZLE = re.compile(
    rf"^\"?\w+\"?([,;\t])\"?{DIAGRAM.pattern} [wb] [^,;\t]+\1\"?[a-h][1-8][a-h]", re.M
)

_LICHESS = [
    "puzzleid",
    "fen",
    "moves",
    "rating",
    "deviation",
    "popularity",
    "plays",
    "themes",
    "gameurl",
]
_COLUMNS = ("id", "fen", "stipulation", "intended", "author", "source", "title", "award", "comment")
_RESULTS = ("verdict", "keys", "duals", "seconds")
# A spreadsheet would run a cell that begins so. It shows one that follows an apostrophe as text.
_FORMULA = re.compile(r"'*[=+\-@]")


def recognises(head: str) -> bool:
    diagram = DIAGRAM.search(head)
    return bool(HEADER.search(head[: diagram.start()] if diagram else head) or PUZZLE.search(head))


def read(source: Source, language: str | None) -> Iterator[Record]:
    columns, delimiter = None, ","
    for number, line in _rows(source):
        if header := None if DIAGRAM.search(line) else HEADER.search(line):
            delimiter = header[1] or header[2] or ","
            columns = [cell.lower() for cell in _cells(line, delimiter)]
            continue
        if not columns and (puzzle := PUZZLE.match(line)):
            columns, delimiter = _LICHESS, puzzle[1]
        if columns and line.strip(' \t,;"`'):
            yield _record(
                number, dict(zip(columns, _cells(line, delimiter), strict=False)), language
            )


def _rows(source: Source) -> Iterator[Line]:
    """An open quote goes on in the next line, but a stray one does not swallow the next problem."""
    start, row = 0, ""
    for number, line in source.lines():
        is_open = row.count('"') % 2 and len(row) + len(line) < MAX_LINE
        if is_open and (line.count('"') % 2 or not DIAGRAM.search(line)):
            row += f" {line}"
        else:
            yield start, row
            start, row = number, line
    yield start, row


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [each.removeprefix("'") if _FORMULA.match(each) else each.strip() for each in cells]


def _record(number: int, row: dict[str, str], language: str | None) -> Record:
    credits = Credits(
        id=row.get("puzzleid") or row.get("id", ""),
        authors=tuple(row.get("author", "").split(" & ")),
        source=row.get("source") or row.get("gameurl", ""),
        title=row.get("title", ""),
        award=row.get("award", ""),
        comments=(row.get("comment", ""),),
    )
    try:
        if not row.get("fen"):
            raise InputError("the row has no FEN")
        diagram = read_fen(row["fen"], language)
        if condition := row.get("condition") or row.get("conditions"):
            raise InputError(f"unsupported fairy condition {condition}")
        if "moves" in row and ("themes" in row or "puzzleid" in row):
            diagram = _puzzle(diagram, row["moves"].split(), row.get("themes", ""))
    except InputError as fault:
        return Record(number, credits=credits, reason=str(fault))
    if stated := row.get("stipulation"):
        diagram = replace(diagram, stipulation=lone_stipulation(stated) or stated)
    intended = row.get("intended", "")
    return Record(
        number, diagram, credits, intended=int(intended[:9]) if intended.isdecimal() else 1
    )


def _puzzle(diagram: Diagram, moves: list[str], themes: str) -> Diagram:
    """It begins after the opponent's move."""
    board = read_position(diagram.position())
    try:
        board.push(board.parse_uci(moves[0].lower()) or chess.Move.from_uci(""))
    except (ValueError, IndexError):
        raise InputError(f"its first move, {''.join(moves[:1])!r}, is not legal") from None
    theme = re.search(r"matein([0-9]{1,3})", themes, re.IGNORECASE)
    # Lichess files every longer mate under mateIn5.
    length = theme and (max(5, len(moves) // 2) if theme[1] == "5" else int(theme[1]))
    return replace(read_fen(board.fen(), "english"), stipulation=f"#{length}" if theme else None)


def header(with_results: bool) -> str:
    return _row((*_COLUMNS, *_RESULTS * with_results))


def row_of(entry: Entry, problem: Composition | None, answer: Answer | None) -> str:
    """With no `problem`, the entry is invalid."""
    credits = entry.credits
    cells: list[object] = [
        (credits.id or str(entry.number)) + entry.twin,
        *((problem.fen, problem.stipulation, problem.intended) if problem else ("", "", "")),
        " & ".join(credits.authors),
        credits.source,
        credits.title,
        credits.award,
        " ".join(credits.comments) if problem else entry.reason,
    ]
    if answer:
        keys = answer.keys or sorted({line[0] for line in answer.solutions or ()})
        cells += answer.verdict, " ".join(keys), answer.duals, answer.seconds
    return _row(cells if problem else [*cells, "invalid", "", "", ""])


def _row(cells: Iterable[object]) -> str:
    texts = ("" if cell is None else str(cell) for cell in cells)
    row = io.StringIO()
    cells = (f"'{text}" if _FORMULA.match(text) else text for text in texts)
    csv.writer(row, lineterminator="\n").writerow(cells)
    return row.getvalue()
