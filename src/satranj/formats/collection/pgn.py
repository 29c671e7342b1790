"""PGN: games with a FEN tag in, and solutions with their variations out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from satranj.formats.collection.record import Record, read_fen
from satranj.formats.collection.remarks import find_worded, lone_stipulation
from satranj.formats.text import Source
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Credits, Entry
from satranj.models.errors import InputError
from satranj.models.view import Branch, branches_of

if TYPE_CHECKING:
    import chess.pgn

TAG = re.compile(
    r'\[ *(\w{1,50})[ \t]+"((?:[^"\\\n]|\\(?="\] *$)|\\.|"(?! *\])){0,2000}+)" *\]', re.MULTILINE
)

_MOST_TAGS = 1000
_ORTHODOX = ("standard", "from position", "chess", "normal")
_NAGS = {"!": 1, "?": 2}


def read(source: Source, language: str | None) -> Iterator[Record]:
    """Of the moves, only a comment that opens them is read."""
    start, tags, opening = 0, dict[str, str](), None
    for number, line in source.lines():
        found = TAG.findall(line) if line.lstrip().startswith("[") else []
        for name, value in found:
            if opening is not None or name.lower() in tags or len(tags) > _MOST_TAGS:
                yield _record(start, tags, opening or "", language)
                tags, opening = {}, None
            start = start if tags else number
            tags[name.lower()] = re.sub(r'\\(["\\])', r"\1", value)
        if tags and not found and line.strip() and opening is None:
            comment = re.match(r"\s*\{([^}]*)", line)
            opening = comment[1] if comment else ""
    if tags:
        yield _record(start, tags, opening or "", language)


def _record(number: int, tags: dict[str, str], opening: str, language: str | None) -> Record:
    def known(*names: str) -> str:
        values = (tags.get(name, "") for name in names)
        return next((v for v in values if v.strip("?. ") and not _stipulation_in(v, True)), "")

    credits = Credits(
        id=known("id"),
        authors=tuple((known("author", "composer") or known("white")).split(" & ")),
        source=tags.get("source") or known("site"),
        title=tags.get("title") or tags.get("event", "").strip("?"),
        award=known("award"),
    )
    try:
        if "fen" not in tags:
            raise InputError("the game has no FEN tag")
        if tags.get("variant", "chess").lower() not in _ORTHODOX:
            raise InputError(f"unsupported variant {tags['variant']}")
        if condition := tags.get("condition") or tags.get("conditions"):
            raise InputError(f"unsupported fairy condition {condition}")
        diagram = replace(read_fen(tags["fen"], language), stipulation=_stipulation(tags, opening))
    except InputError as fault:
        return Record(number, credits=credits, reason=str(fault))
    intended = tags.get("intended", "")
    return Record(
        number, diagram, credits, intended=int(intended[:9]) if intended.isdecimal() else 1
    )


def _stipulation(tags: dict[str, str], opening: str) -> str | None:
    if "stipulation" in tags:
        return lone_stipulation(tags["stipulation"]) or tags["stipulation"]
    texts = (*(tags.get(name, "") for name in ("event", "white", "black")), opening)
    found = sorted(
        {each.lower() for each in (_stipulation_in(text, False) for text in texts) if each}
    )
    if len(found) > 1:
        raise InputError(f"its tags give different stipulations: {' and '.join(found)}")
    return found[0] if found else None


def _stipulation_in(text: str, alone: bool) -> str | None:
    """A sign counts only on its own, since "Problem #12" is no mate in twelve."""
    worded = None if alone else find_worded(text)
    return worded.stipulation if worded else lone_stipulation(text)


def game_of(entry: Entry, problem: Composition, answer: Answer | None) -> str:
    import chess.pgn

    credits, game = entry.credits, chess.pgn.Game()
    game.setup(problem.start())
    tags = {
        "Event": credits.title,
        "White": " & ".join(credits.authors),
        "Black": problem.stipulation,
        "SetUp": "1",
        "FEN": problem.fen,
        "Stipulation": problem.stipulation,
        "Source": credits.source,
        "Award": credits.award,
        "Id": entry.written_id,
        "Intended": str(problem.intended) if problem.intended > 1 else "",
        "Verdict": answer.verdict if answer else "",
    }
    game.comments = [re.sub(r"[{}]", "", comment) for comment in credits.comments]
    _add(game, branches_of(answer) if answer else ())
    given = {**game.headers, **{name: value for name, value in tags.items() if value}}
    escaped = ((name, re.sub(r'["\\]', r"\\\g<0>", value)) for name, value in given.items())
    moves = game.accept(chess.pgn.StringExporter(headers=False, columns=79))
    return "".join(f'[{name} "{value}"]\n' for name, value in escaped) + f"\n{moves}\n\n"


def _add(node: "chess.pgn.GameNode", branches: Sequence[Branch]) -> None:
    """Few programs take a null move, so what follows a pass becomes a comment."""
    board = node.board()
    for branch in branches:
        if branch.move:
            nags = [_NAGS[branch.mark]] if branch.mark else []
            child = node.add_variation(board.parse_uci(branch.move), comment=branch.note, nags=nags)
            _add(child, branch.children)
            continue
        board.push(board.parse_uci("0000"))
        moves = ", ".join(board.san(board.parse_uci(each.move or "")) for each in branch.children)
        board.pop()
        node.comments = [*node.comments, f"{branch.note}: {moves}"]
