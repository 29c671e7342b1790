"""Turns the names of an export's true variables into chess moves, which are yet to be checked."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import chess

from satranj.models.composition import Composition
from satranj.models.errors import CheckError
from satranj.models.mate import CHECKS_ONLY, Mate, Restrictions
from satranj.models.play import Strategy

Halves = dict[tuple[str, ...], list[tuple[str, int]]]
"""By ply: the square that is left, with no piece, and then the piece that lands."""

_HALF_MOVE = re.compile(
    r"(\[.*\](?: defence)?|ply [0-9]+) (?:leaves|lands ([PNBRQK])) ([a-h][1-8])"
)


def line_named(board: chess.Board, plies: int, names: list[str]) -> tuple[str, ...]:
    halves = _halves(names)
    for ply in range(1, plies + 1):
        played, own = [move.uci() for move in board.move_stack if move], halves["ply", str(ply)]
        # In a series the same side moves again.
        if own and board.color_at(own[0][1]) == (not board.turn):
            board.push(chess.Move.null())
        board.push(_move(board, own, played))
    return tuple(move.uci() for move in board.move_stack if move)


def strategy_named(
    problem: Mate | Composition,
    names: list[str],
    defences: Callable[[chess.Board], Iterable[chess.Move]] = chess.Board.generate_legal_moves,
) -> Strategy:
    halves, board = _halves(names), problem.start()
    given = len(board.move_stack)

    def attack(path: tuple[str, ...], limits: Restrictions) -> Strategy:
        move = _move(board, halves[path], [played.uci() for played in board.move_stack[given:]])
        board.push(move)
        threat, replies = None, {}
        if limits.threat and not board.is_check() and (path or not problem.question.given):
            board.push(chess.Move.null())
            threat = attack((*path, "pass"), CHECKS_ONLY)
            board.pop()
        slots = _slots(board, halves, path)
        for defence in list(defences(board)):
            name = slots.get(defence) or defence.uci() + (
                "ep" if board.is_en_passant(defence) else ""
            )
            board.push(defence)
            if not problem.ending.is_self or any(board.legal_moves):
                replies[defence.uci()] = attack((*path, name), limits)
            board.pop()
        board.pop()
        return Strategy(move.uci(), replies, threat)

    return attack((), problem.restrictions)


def _slots(board: chess.Board, halves: Halves, path: tuple[str, ...]) -> dict[chess.Move, str]:
    """The number of the slot that holds each defence, if the formula has slots."""
    played, slots = [move.uci() for move in board.move_stack], dict[chess.Move, str]()
    while defence := halves.get((*path, number := str(len(slots) + 1), "defence")):
        if slots.setdefault(move := _move(board, defence, played), number) != number:
            raise CheckError(f"after {' '.join(played)}, two slots hold {move.uci()}")
    return slots


def _halves(names: list[str]) -> Halves:
    halves = defaultdict(list)
    for match in filter(None, map(_HALF_MOVE.fullmatch, sorted(names, reverse=True))):
        ply = tuple(re.findall(r"\w+", match[1]))
        halves[ply].append((match[2] or "", chess.parse_square(match[3])))
    return halves


def _move(board: chess.Board, halves: list[tuple[str, int]], played: Sequence[str]) -> chess.Move:
    where = f"after {' '.join(played)}, " if played else ""
    if [bool(piece) for piece, _ in halves] != [False, True]:
        raise CheckError(f"{where}it does not make one move")
    (_, origin), (piece, target) = halves
    landed = chess.Piece.from_symbol(piece).piece_type
    move = chess.Move(origin, target, None if board.piece_type_at(origin) == landed else landed)
    if move not in board.legal_moves:
        raise CheckError(f"{where}{move.uci()} is illegal")
    return move
