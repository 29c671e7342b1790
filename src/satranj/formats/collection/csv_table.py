"""CSV: Lichess's puzzles, and any table with a column of FENs."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from satranj.formats.collection import intention
from satranj.formats.collection.fields import field_name, record_of
from satranj.formats.collection.forsyth import DIAGRAM
from satranj.formats.collection.record import Record, dated_source
from satranj.formats.collection.statement import guarded
from satranj.formats.text import MAX_LINE, Line, Source
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Entry

HEADER = re.compile(r"(?:^|([,;\t]))[ \"]*fen[ \"]*(?:([,;\t])|$)", re.IGNORECASE | re.MULTILINE)
PUZZLE = re.compile(
    rf"^\"?\w+\"?([,;\t])\"?{DIAGRAM.pattern} [wb] [^,;\t]+\1\"?[a-h][1-8][a-h]", re.M
)

# Only a quote that begins a cell opens it.
_OPEN_QUOTE = re.compile(r'(?:(?> *"(?:[^"]|"")*+"|(?! *"))[^,;\t]*+[,;\t])*+ *"(?:[^"]|"")*+')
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
    columns, delimiter, heading = None, ",", ""
    for number, line in _rows(source):
        if header := None if DIAGRAM.search(line) else HEADER.search(line):
            delimiter = header[1] or header[2] or ","
            columns = [field_name(cell) for cell in _cells(line, delimiter)]
            continue
        if not columns and (puzzle := PUZZLE.match(line)):
            columns, delimiter = _LICHESS, puzzle[1]
        if not columns:
            heading = f"{heading}; {line}"[-MAX_LINE:] if line else heading
        elif line.strip(' \t,;"`'):
            cells = _cells(line, delimiter)
            fields = dict(zip(columns, cells, strict=False))
            fields["unnamed"] = "; ".join(filter(None, cells[len(columns) :]))
            fields["comment"], meant = _comment_and_intention(fields.get("comment", ""))
            yield intention.applied_to(record_of(number, fields, language, heading), meant)


def _comment_and_intention(cell: str) -> tuple[str, str]:
    match = re.search(rf"\[\s*{intention.LABEL.strip()}([^\[\]]*)\]\s*$", cell)
    return (cell[: match.start()].rstrip(), match[1]) if match else (cell, "")


def _comment(entry: Entry, problem: Composition, answer: Answer | None) -> str:
    """The intention goes here, since programs rely on the columns being as they are."""
    meant = intention.of_problem(problem, with_solutions=not answer)
    return " ".join(
        filter(None, (*entry.credits.comments, meant and f"[{intention.LABEL}{meant}]"))
    )


def _rows(source: Source) -> Iterator[Line]:
    """An open quote goes on in the next line, but a stray one does not swallow the next problem."""
    start, row = 0, ""
    for number, line in source.lines():
        is_open = '"' in row and _OPEN_QUOTE.fullmatch(row) and len(row) + len(line) < MAX_LINE
        if is_open and (line.count('"') % 2 or not DIAGRAM.search(line)):
            row += f" {line}"
        else:
            yield start, row
            start, row = number, line
    yield start, row


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return [each.removeprefix("'") if _FORMULA.match(each) else each.strip() for each in cells]


def header(with_results: bool) -> str:
    return _row((*_COLUMNS, *_RESULTS) if with_results else _COLUMNS)


def row_of(entry: Entry, problem: Composition | None, answer: Answer | None) -> str:
    """With no `problem`, the entry is invalid."""
    credits = entry.credits
    stipulation = guarded(problem.stipulation, credits) if problem else ""
    cells: list[object] = [
        (credits.id or str(entry.number)) + entry.twin,
        *((problem.fen, stipulation, problem.intended) if problem else ("", "", "")),
        " & ".join(credits.authors),
        dated_source(credits, entry.extras),
        credits.title,
        credits.award,
        _comment(entry, problem, answer) if problem else entry.reason,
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
