"""PGN: games with a FEN tag in, and solutions with their variations out."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

import chess

from satranj.formats.collection import intention
from satranj.formats.collection.forsyth import read_fen
from satranj.formats.collection.phrases import mentions
from satranj.formats.collection.record import Record, date_in, quoted
from satranj.formats.collection.statement import Statement, guarded, is_understood, kinds_stated
from satranj.formats.text import MAX_RECORD, Source
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Credits, Entry, Extras, plain
from satranj.models.errors import InputError
from satranj.models.view import Branch, branches_of

TAG = re.compile(
    r'\[ *(\w{1,50})[ \t]+"((?:[^"\\\n]|\\(?="\] *$)|\\.|"(?! *\])){0,2000}+)" *\]', re.MULTILINE
)

NAME = "pgn"

_ORTHODOX = ("standard", "from position", "chess", "normal")
_NAGS = {"!": 1, "?": 2}
_GOOD, _BAD = {1, 3}, {2, 4, 5, 6}
_CAPTIONS = ("event", "white", "black", "termination", "title", "genre", "task", "type")
_STATED = ("stipulation", "twin", "twins")
# These are written anew from the entry.
_OURS = (
    *_STATED,
    "fen",
    "setup",
    "intended",
    "intention",
    "verdict",
    "id",
    "source",
    "award",
    "date",
)
_RESULT = r"(?:\*|1-0|0-1|1/2-1/2)"
_COMMENT = re.compile(r"\{[^}]*\}?|;.*")


@dataclass
class _Game:
    line: int = 0
    tags: dict[str, tuple[str, str]] = field(default_factory=dict)
    """By name in lower case: the name as it is written, and the value."""
    moves: list[str] = field(default_factory=list)
    """The lines after the tags, comments and all."""
    has_moves: bool = False
    hidden: list[int] = field(default_factory=list)
    """The lines of FEN tags inside its comments."""
    size: int = 0

    def tag(self, *names: str) -> str:
        """The first of them that is known."""
        values = (self.tags[name][1] for name in names if name in self.tags)
        return next((value for value in values if value.strip("?. ")), "")


def read(source: Source, language: str | None) -> Iterator[Record]:
    game, comment_line = _Game(), 0
    for number, line in source.lines():
        if line.startswith("%") and not comment_line:
            continue
        found = TAG.findall(line) if line.lstrip().startswith("[") else []
        if comment_line:
            game.hidden += (number for name, _ in found if name.lower() == "fen")
            found = []
        for name, value in found:
            # A game may lack its moves and its result.
            begins_another = name == "Event" and "fen" in game.tags and len(game.moves) > 1
            if game.has_moves or name.lower() in game.tags or begins_another:
                yield from _records(game, language)
                game = _Game()
            game.line, game.moves = game.line or number, []
            game.tags[name.lower()] = name, re.sub(r'\\(["\\])', r"\1", value)
        text = TAG.sub("", line) if found else line
        # A comment that is open goes on in this line.
        whole = f"{{{text}" if comment_line else text
        last = "".join(_COMMENT.findall(whole)[-1:])
        comment_line = (comment_line or number) if re.fullmatch(r"\{[^}]*", last) else 0
        game.has_moves |= bool(_COMMENT.sub("", whole).strip())
        game.moves.append(text)
        if (size := game.size + len(line) + 1) > MAX_RECORD:
            raise InputError(f"the game at line {game.line} is over {MAX_RECORD:,} characters")
        game.size = size
    yield from _records(game, language)
    if comment_line:
        raise InputError(f"the comment that opens in line {comment_line} is never closed")


def _records(game: _Game, language: str | None) -> Iterator[Record]:
    if game.tags:
        yield _record(game, language)
    for line in game.hidden:
        yield Record(line, reason="this game stands inside a comment: is a } missing above it?")


def _record(game: _Game, language: str | None) -> Record:
    def name_in(*names: str) -> str:
        values = map(game.tag, names)
        return next((v for v in values if v and not (kinds_stated(v) and is_understood(v))), "")

    credits = Credits(
        id=name_in("id"),
        authors=tuple(name_in("author", "composer", "white").split(" & ")),
        source=game.tag("source") or name_in("site"),
        title=game.tag("title") or game.tag("event").strip("?"),
        award=name_in("award"),
    )
    try:
        if "fen" not in game.tags:
            raise InputError("the game has no FEN tag")
        if (game.tag("variant") or "chess").lower() not in _ORTHODOX:
            raise InputError(f"unsupported variant {game.tag('variant')}")
        if condition := game.tag("condition", "conditions"):
            raise InputError(f"unsupported fairy condition {condition}")
        diagram = read_fen(game.tag("fen"), language)
    except InputError as fault:
        return Record(game.line, credits=credits, reason=str(fault))
    moves = "\n".join(game.moves).strip()
    opening = re.match(rf"(?:\s*(?:{_COMMENT.pattern}))*", moves)
    assert opening
    beside = [*map(game.tag, _STATED), game.tag("intended") and f"intended {game.tag('intended')}"]
    comments = [" ".join(each.strip("{};").split()) for each in _COMMENT.findall(opening[0])]
    others = [value for name, (_, value) in game.tags.items() if name not in (*_CAPTIONS, *_OURS)]
    remarks = mentions("\n".join((*others, *_COMMENT.findall(moves[opening.end() :]))), "#")
    diagram = diagram.noting(*(f"its tags or comments name {each}" for each in remarks))
    statement = Statement(beside, [*map(game.tag, _CAPTIONS), *comments])
    record = Record(game.line, diagram, credits, extras=_extras(game, credits, moves))
    record = replace(record, solution=_solution(game.tag("fen"), moves))
    return intention.applied_to(statement.applied_to(record), game.tag("intention"))


def _solution(fen: str, moves: str) -> tuple[str, ...]:
    """The lines that end the play or begin with a `!`. Others may be how a game went on."""
    if not re.search("[a-h][1-8]|O-O", _COMMENT.sub("", moves)):
        return ()
    import chess.pgn

    class Quiet(chess.pgn.GameBuilder[chess.pgn.Game]):
        def handle_error(self, error: Exception) -> None:
            """An illegal move ends its line."""

    game = chess.pgn.read_game(io.StringIO(f"{_tag('FEN', fen)}\n{moves}"), Visitor=Quiet)
    waiting: list[tuple[tuple[str, ...], chess.pgn.ChildNode, bool]]
    waiting = [((), first, bool(first.nags & _GOOD)) for first in game.variations] if game else []
    lines = []
    while waiting:
        before, node, is_key = waiting.pop()
        if not node.nags.isdisjoint(_BAD):
            continue
        line = (*before, node.move.uci()) if node.move else before
        waiting += ((line, each, is_key) for each in reversed(node.variations))
        if not node.variations and (is_key or not any(node.board().legal_moves)):
            lines.append(" ".join(line))
    return tuple(lines)


def _extras(game: _Game, credits: Credits, moves: str) -> Extras:
    kept = [tag for name, tag in game.tags.items() if name not in _OURS and game.tag(name)]
    taken = (" & ".join(credits.authors), *credits[2:5], "*")
    names = [
        f"the tag {name}"
        for name, value in kept
        if value not in taken and not (kinds_stated(value) and is_understood(value))
    ]
    if not re.fullmatch(f"{_RESULT}?", moves):
        names.append("the moves and comments")
    text = "".join(_tag(name, value) for name, value in kept) + f"\n{moves}"
    return Extras(date_in(game.tag("date")), format=NAME, text=text, names=tuple(names))


def _tag(name: str, value: str) -> str:
    return f"[{name} {quoted(plain(value))}]\n"


def game_of(entry: Entry, problem: Composition, answer: Answer | None) -> str:
    import chess.pgn

    credits, extras, game = entry.credits, entry.extras, chess.pgn.Game()
    game.setup(problem.start())
    tags = {
        "Event": credits.title,
        "Date": extras.date and ".".join((*extras.date, "??", "??")[:3]),
        "White": " & ".join(credits.authors),
        "Black": problem.stipulation,
        "SetUp": "1",
        "FEN": problem.fen,
        "Stipulation": guarded(problem.stipulation, credits),
        "Source": credits.source,
        "Award": credits.award,
        "Id": entry.written_id,
        "Intended": str(problem.intended) if problem.intended > 1 else "",
        "Verdict": answer.verdict if answer else "",
    }
    game.comments = [re.sub(r"[{}]", "", comment) for comment in credits.comments]
    _add(game, branches_of(answer) if answer else ())
    given = {**game.headers, **{name: value for name, value in tags.items() if value}}
    lines = {name.lower(): _tag(name, value) for name, value in given.items()}
    moves = game.accept(chess.pgn.StringExporter(headers=False, columns=79))
    if extras.format == NAME and not entry.twin:
        own_tags, _, own_moves = f"\n{extras.text}".partition("\n\n")
        lines |= {match[1].lower(): f"{match[0]}\n" for match in TAG.finditer(own_tags)}
        if answer:
            lines["result"] = _tag("Result", "*")
        elif own_moves:
            moves = "\n".join(filter(None, map(plain, own_moves.splitlines())))
    if meant := intention.of_problem(problem, not (answer or _solution(problem.fen, moves))):
        lines["intention"] = _tag("Intention", meant)
    return "".join(lines.values()) + f"\n{moves}\n\n"


def _add(node: "chess.pgn.GameNode", branches: Sequence[Branch]) -> None:
    """Few programs take a null move, so what follows a pass becomes a comment, but in a series."""
    board = node.board()
    passed = cache(lambda: node.add_variation(board.parse_uci("0000")))
    for branch in branches:
        if branch.move:
            nags = [_NAGS[branch.mark]] if branch.mark else []
            move = chess.Move.from_uci(branch.move)
            parent = node if board.color_at(move.from_square) == board.turn else passed()
            child = parent.add_variation(move, comment=branch.note, nags=nags)
            _add(child, branch.children)
            continue
        board.push(board.parse_uci("0000"))
        moves = ", ".join(board.san(board.parse_uci(each.move or "")) for each in branch.children)
        board.pop()
        node.comments = [*node.comments, f"{branch.note}: {moves}"]
