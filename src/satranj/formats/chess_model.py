"""Turns the names of an export's true variables into chess moves, which are yet to be checked."""

import re
from collections import defaultdict

import chess

from satranj.models.composition import Composition
from satranj.models.errors import CheckError
from satranj.models.mate import CHECKS_ONLY, Mate, Restrictions
from satranj.models.play import Strategy

_HALF_MOVE = re.compile(r"(\[.*\]|ply [0-9]+) (?:leaves|lands ([PNBRQK])) ([a-h][1-8])")


def line_named(problem: Composition, names: list[str]) -> tuple[str, ...]:
    halves, board = _halves(names), problem.start()
    for ply in range(1, problem.terms.plies + 1):
        played = tuple(move.uci() for move in board.move_stack)
        board.push(_move(board, halves["ply", str(ply)], played))
    return tuple(move.uci() for move in board.move_stack)


def strategy_named(problem: Mate | Composition, names: list[str]) -> Strategy:
    halves, board = _halves(names), problem.start()

    def attack(path: tuple[str, ...], limits: Restrictions) -> Strategy:
        move = _move(board, halves[path], path)
        board.push(move)
        threat, replies = None, {}
        if limits.threat and not board.is_check() and (path or not problem.question.given):
            board.push(chess.Move.null())
            threat = attack((*path, "pass"), CHECKS_ONLY)
            board.pop()
        for defence in list(board.legal_moves):
            name = defence.uci() + ("ep" if board.is_en_passant(defence) else "")
            board.push(defence)
            if not problem.ending.is_self or any(board.legal_moves):
                replies[defence.uci()] = attack((*path, name), limits)
            board.pop()
        board.pop()
        return Strategy(move.uci(), replies, threat)

    return attack((), problem.restrictions)


def _halves(names: list[str]) -> dict[tuple[str, ...], list[tuple[str, int]]]:
    """By ply: the square that is left, with no piece, and then the piece that lands."""
    halves = defaultdict(list)
    for match in filter(None, map(_HALF_MOVE.fullmatch, sorted(names, reverse=True))):
        ply = tuple(match[1].strip("[]").split())
        halves[ply].append((match[2] or "", chess.parse_square(match[3])))
    return halves


def _move(board: chess.Board, halves: list[tuple[str, int]], path: tuple[str, ...]) -> chess.Move:
    where = f"after {' '.join(path)}, " if path else ""
    if [bool(piece) for piece, _ in halves] != [False, True]:
        raise CheckError(f"{where}it does not make one move")
    (_, origin), (piece, target) = halves
    landed = chess.Piece.from_symbol(piece).piece_type
    move = chess.Move(origin, target, None if board.piece_type_at(origin) == landed else landed)
    if move not in board.legal_moves:
        raise CheckError(f"{where}{move.uci()} is illegal")
    return move
