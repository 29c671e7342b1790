"""A problem as named fields: a row of a table, or an object in JSON. Lichess's puzzles too."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

import chess

from satranj.formats.collection.diagram import Diagram
from satranj.formats.collection.forsyth import read_fen
from satranj.formats.collection.record import Record, date_in
from satranj.formats.collection.statement import Statement
from satranj.models.entry import Credits, Extras
from satranj.models.errors import InputError
from satranj.models.position import read_position

POSITION = ("fen", "position", "forsyth")
_ID = ("puzzleid", "problemid", "id", "no", "number")
_AUTHOR = ("author", "authors", "composer")
_SOURCE = ("source", "gameurl")
_CONDITION = ("condition", "conditions", "fairy", "variant")
_ORTHODOX = ("", "-", "none", "no", "false", "0", "standard", "orthodox", "chess", "normal")
_STATED = ("stipulation", "stip", "twin", "twins")
_CAPTIONS = ("title", "comment", "type", "task", "goal", "genre", "description", "name", "first")
_WORDED = {
    **dict.fromkeys(("matein", "mate", "dm"), "mate in {}"),
    **dict.fromkeys(("side", "turn", "tomove", "sidetomove", "color", "colour"), "{} to move"),
    "intended": "intended {}",
}
_MOVES_FIRST = {"whitetomove": ("black", "white"), "blacktomove": ("white", "black")}
_RESULTS = ("verdict", "keys", "duals", "seconds")
_KEPT = {
    *(*POSITION, *_ID, *_AUTHOR, *_SOURCE, *_CONDITION, *_STATED, *_WORDED, *_RESULTS),
    *("title", "comment", "award", "date", "year", "type", "first", *_MOVES_FIRST),
}
_COLOURS = {"w": "white", "b": "black"}


def field_name(text: str) -> str:
    return re.sub(r"[\s_-]", "", text).lower()


def record_of(
    number: int, fields: Mapping[str, str], language: str | None, heading: str = ""
) -> Record:
    """`fields` are by their `field_name`, and `heading` is the text above them all."""

    def first(*names: str) -> str:
        return next(filter(None, map(fields.get, names)), "")

    credits = Credits(
        id=first(*_ID),
        authors=tuple(first(*_AUTHOR).split(" & ")),
        source=first(*_SOURCE),
        title=first("title"),
        award=first("award"),
        comments=(first("comment"),),
    )
    others = [name for name, value in fields.items() if value and name not in _KEPT]
    extras = Extras(date_in(first("date", "year")), unkept=tuple(f"the field {n}" for n in others))
    record = Record(number, credits=credits, extras=extras)
    try:
        if not first(*POSITION):
            raise InputError("it has no FEN")
        for condition in (first(name) for name in _CONDITION):
            if condition.lower() not in _ORTHODOX:
                raise InputError(f"unsupported fairy condition {condition}")
        record = replace(record, diagram=read_fen(first(*POSITION), language))
        if "moves" in fields and ("themes" in fields or "puzzleid" in fields):
            record, others = _puzzle(record, fields), []
    except InputError as fault:
        return Record(number, credits=credits, reason=str(fault))
    beside = [*map(first, _STATED), *_worded(fields)]
    # With its name before it, a field counts only in passing, and its #12 is no stipulation.
    in_passing = [f"{name} {fields[name]}" for name in others if name not in _CAPTIONS]
    captions, solution = [heading, *map(first, _CAPTIONS), *in_passing], first("solution", "key")
    return Statement(beside, captions, solution).applied_to(record)


def _worded(fields: Mapping[str, str]) -> Iterator[str]:
    """The fields whose name is part of what they state, put as a person would say it."""
    for name, value in ((name, value.lower()) for name, value in fields.items() if value):
        if name in _MOVES_FIRST:
            yield f"{_MOVES_FIRST[name][value in ('true', 'yes', '1')]} to move"
        elif name in _WORDED and value not in ("true", "false"):
            yield _WORDED[name].format(_COLOURS.get(value, value.removeprefix("#")))


def _puzzle(record: Record, fields: Mapping[str, str]) -> Record:
    """Lichess's. It begins after the opponent's move."""
    assert record.diagram
    moves, themes = re.findall(r"\w+", fields["moves"]), fields.get("themes", "")
    diagram = _after(record.diagram.without_impossible_rights(), "".join(moves[:1]))
    if theme := re.search(r"matein([0-9]{1,3})", themes, re.IGNORECASE):
        # Lichess files every longer mate under mateIn5.
        length = max(5, len(moves) // 2) if theme[1] == "5" else int(theme[1])
        diagram = replace(diagram, stipulation=f"#{length}")
    is_other_puzzle = bool(themes) and not theme
    if is_other_puzzle and re.search(r"\bmate\b", themes):
        diagram, is_other_puzzle = replace(diagram, stipulation=f"#{len(moves) // 2}"), False
    return replace(record, diagram=diagram, is_other_puzzle=is_other_puzzle)


def _after(diagram: Diagram, move: str) -> Diagram:
    board = read_position(diagram.position())
    try:
        board.push(board.parse_uci(move.lower()) or chess.Move.from_uci(""))
    except ValueError:
        raise InputError(f"its first move, {move!r}, is not legal") from None
    return read_fen(board.fen(), "english").noting(*diagram.notes)
