"""Replays a composition's solutions, with python-chess."""

import chess

from satranj.models.composition import Composition
from satranj.models.errors import CheckError
from satranj.models.findings import HelpLine, Key
from satranj.models.mate import Mate
from satranj.models.strategy import PASS
from satranj.verify.mate import Poll, check_key, has_ended
from satranj.verify.moves import legal_move


def check_every_defence(problem: Composition, key: Key, poll: Poll) -> None:
    board, replies = problem.start(), key.strategy.replies or {}
    if key.strategy.move != PASS or replies.keys() != {move.uci() for move in board.legal_moves}:
        raise CheckError("it does not answer exactly the legal moves")
    for defence, strategy in replies.items():
        board.push_uci(defence)
        mate = Mate(board.fen(), problem.n, brute_force=True)
        check_key(mate, key._replace(strategy=strategy), poll)
        board.pop()


def check_help_line(problem: Composition, line: HelpLine) -> None:
    board, moves = problem.start(), line.moves
    if line.is_set_play:
        board.push(chess.Move.null())
    spare = problem.terms.plies - len(board.move_stack) - len(moves)
    if spare < 0 or spare % 2 or not moves:
        raise CheckError(f"{len(moves)} plies do not fulfil {problem.stipulation}")
    for move in moves:
        board.push(legal_move(board, move))
    if not has_ended(board, problem.ending):
        raise CheckError(f"{' '.join(moves)} does not end in {problem.ending.aim}")
