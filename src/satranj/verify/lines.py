"""Replays the lines of series-movers and help-selfmates with python-chess."""

import chess

from satranj.models.composition import Composition
from satranj.models.errors import CheckError
from satranj.models.findings import HelpLine
from satranj.models.stipulation import SERIES_HELP, Ending
from satranj.verify.chess import has_ended, legal_move


def check_series(problem: Composition, line: HelpLine) -> None:
    board, moves = problem.start(), line.moves
    has_reply = problem.terms.play == SERIES_HELP
    series, reply = (moves[:-1], moves[-1:]) if has_reply else (moves, ())
    if len(series) not in ((0,) if line.is_set_play else range(1, problem.n + 1)):
        raise CheckError(f"{len(moves)} plies do not fulfil {problem.stipulation}")
    if line.is_set_play:
        board.push(chess.Move.null())
    for number, move in enumerate(series, 1):
        board.push(legal_move(board, move))
        if number < len(series):
            if board.is_check():
                raise CheckError(f"{move} gives check before the last move of the series")
            board.push(chess.Move.null())
    for move in reply:
        board.push(legal_move(board, move))
    _require_the_end(board, problem.ending, line)


def check_help_self(problem: Composition, line: HelpLine) -> None:
    board = problem.start()
    if line.is_set_play:
        board.push(chess.Move.null())
    spare = problem.terms.plies - len(board.move_stack) - len(line.moves)
    if spare < 0 or spare % 2 or not line.moves:
        raise CheckError(f"{len(line.moves)} plies do not fulfil {problem.stipulation}")
    for move in line.moves:
        board.push(legal_move(board, move))
    _require_the_end(board, problem.ending, line)


def _require_the_end(board: chess.Board, ending: Ending, line: HelpLine) -> None:
    played = " ".join(line.moves)
    if not ending.is_self:
        if not has_ended(board, ending):
            raise CheckError(f"{played} does not end in {ending.aim}")
        return
    if not (replies := list(board.legal_moves)):
        raise CheckError(f"{played} leaves no reply")
    for reply in replies:
        board.push(reply)
        if not has_ended(board, ending):
            raise CheckError(f"after {played}, {reply.uci()} does not {ending.aim}")
        board.pop()
