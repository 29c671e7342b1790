"""Reads back what `answer_json` wrote. The data is untrusted, and reading it checks no claim."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from typing import Any, get_args

from satranj.formats.answer_json import FORMAT
from satranj.formats.board import board_of_size
from satranj.models.answer import Answer, Parameter, Source, Status, Verdict
from satranj.models.board import Board
from satranj.models.errors import InputError
from satranj.models.mate import Restrictions
from satranj.models.play import Strategy
from satranj.models.problem import Problem
from satranj.models.stipulation import MAX_MOVES
from satranj.models.stored import Json, T, texts, typed

_ASKED = ("family", "all", "count", "distinct")
_ANY_FIELDS = ("status", "engine", "complete")


def read_objects(text: str) -> Iterator[Json]:
    """One after another, on a line each or spread over several."""
    decoder, text, at = json.JSONDecoder(), text.strip(), 0
    while at < len(text):
        try:
            found, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            raise InputError(f"broken JSON: {error}") from None
        yield typed(found, dict, "an answer")
        while text[at : at + 1].isspace():
            at += 1


def read_problem(stated: object, type_named: Callable[[object], type[Problem]]) -> Problem:
    arguments = typed(stated, dict, "the problem")
    kind = type_named(arguments.get("family"))
    arguments = {name: value for name, value in arguments.items() if name not in _ASKED}
    if "board" in arguments:
        size = board_of_size(str(arguments["board"]))
        if size is None:
            raise InputError(f"the board must be a size, such as 5x6, not {arguments['board']!r}")
        arguments["board"] = Board(size.files, size.ranks, arguments.pop("holes", ()))
    for name in sorted(arguments.keys() - {field.name for field in fields(kind)}):
        raise InputError(f"a {kind.family} problem has no {name!r}")
    try:
        return kind(**arguments)
    except TypeError as error:
        raise InputError(f"the {kind.family} problem is incomplete or malformed: {error}") from None


def require_our_format(saved: Json) -> None:
    if saved.get("format", FORMAT) != FORMAT:
        raise InputError(f"its format is {saved['format']!r}, and this release reads {FORMAT}")


def read_answer(saved: Json, problem: Problem, checked_fields: Iterable[str]) -> Answer:
    """Every field but the problem is optional, so that people can write an answer of their own.

    Fields that no check would look at are dropped, so that they are not passed on as verified.
    """

    def get(name: str, kind: type[T]) -> T | None:
        return None if saved.get(name) is None else typed(saved[name], kind, name)

    def listed(name: str) -> tuple[str, ...] | None:
        return None if saved.get(name) is None else texts(saved[name], name)

    def lines(name: str) -> tuple[tuple[str, ...], ...] | None:
        return tuple(texts(each, "a solution") for each in get(name, list) or ()) or None

    asked = saved["problem"]
    saved = {name: saved[name] for name in (*_ANY_FIELDS, *checked_fields) if name in saved}
    is_listing = asked.get("all") or problem.always_lists
    strategies = get("strategies", list)
    witnesses, parameters = get("witnesses", dict), get("parameters", dict)
    limits, by_move = get("restrictions", dict), get("by_move", dict)
    return Answer(
        problem=problem,
        goal="all" if is_listing else "count" if asked.get("count") else "one",
        distinct=bool(asked.get("distinct")),
        status=_one_of(
            saved.get("status"), Status, "solved" if "status" not in saved else "unknown"
        ),
        engine=_one_of(saved.get("engine"), Source, "external"),
        seconds=0.0,
        complete=bool(get("complete", bool)),
        solutions=lines("solutions"),
        short_solutions=lines("short_solutions"),
        verdict=_one_of(saved.get("verdict"), Verdict, None),
        count=get("count", int),
        value=get("value", int),
        bounds=None if saved.get("bounds") is None else _pair(saved["bounds"], "bounds"),
        keys=listed("keys"),
        strategies=tuple(map(read_strategy, strategies)) if strategies else None,
        mate_in=get("mate_in", int),
        refutation=get("refutation", str),
        refutation_proved=get("refutation_proved", bool),
        restrictions=_restrictions(limits) if limits else None,
        moves=listed("moves"),
        by_move=by_move and {move: typed(n, int, "a count") for move, n in by_move.items()},
        parameters=parameters and {name: _parameter(each) for name, each in parameters.items()},
        witnesses=witnesses and {name: texts(each, name) for name, each in witnesses.items()},
    )


def _one_of(value: object, choices: Any, otherwise: str | None) -> Any:
    return value if value in get_args(choices) else otherwise


def _pair(value: object, what: str) -> tuple[int, int]:
    pair = [typed(each, int, f"each of {what}") for each in typed(value, list, what)]
    if len(pair) != 2:
        raise InputError(f"{what} must be a lower and an upper one")
    return pair[0], pair[1]


def _parameter(value: object) -> Parameter:
    if isinstance(value, list):
        return _pair(value, "bounds")
    return None if value is None else typed(value, int, "a parameter")


def _restrictions(limits: Json) -> Restrictions:
    for name in sorted(limits.keys() - {field.name for field in fields(Restrictions)}):
        raise InputError(f"unknown restriction {name!r}")
    return Restrictions(**limits)


def read_strategy(listed: object) -> Strategy:
    nodes = [typed(node, dict, "a strategy's node") for node in typed(listed, list, "a strategy")]
    built: dict[int, Strategy] = {}

    def build(index: object, depth: int) -> Strategy:
        number = typed(index, int, "the index of a node")
        if not 0 <= number < len(nodes):
            raise InputError(f"a strategy has no node {number}")
        # A threat may begin at the last move, and be as long again.
        if depth > 2 * MAX_MOVES:
            raise InputError("a strategy goes round in a circle")
        if number not in built:
            node = nodes[number]
            replies = node.get("replies")
            if replies is not None:
                pairs = typed(replies, dict, "replies").items()
                replies = {defence: build(answer, depth + 1) for defence, answer in pairs}
            threat = None if node.get("threat") is None else build(node["threat"], depth + 1)
            line = texts(node.get("line", []), "a line")
            move = typed(node.get("move"), str, "a node's move")
            length = typed(node.get("length", len(line) // 2 + 1), int, "a node's length")
            built[number] = Strategy(move, replies, threat, line, length)
        return built[number]

    return build(0, 0)
