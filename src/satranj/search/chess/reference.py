"""Forced play straight from its definition. Slow, and meant to be obviously right."""

from collections.abc import Hashable, Iterator, Sequence

import chess

from satranj.models.findings import Finding, Key, Refutation
from satranj.models.mate import CHECKS_ONLY, Question, Restrictions
from satranj.models.play import Game, Strategy
from satranj.models.stipulation import DIRECTMATE, Ending
from satranj.parallel.resources import Poll
from satranj.search.chess.queries import OutOfNodesError, Proof, Query


def findings(
    question: Question, restrictions: Restrictions, ending: Ending = DIRECTMATE
) -> Iterator[Finding]:
    board = chess.Board(question.fen)
    if question.given is None:
        for strategy in keys(board, question.moves, restrictions, ending):
            yield Key(strategy, restrictions)
        return
    board.push_uci(question.given)
    answers = replies(board, question.moves - 1, restrictions, ending)
    if isinstance(answers, chess.Move):
        yield Refutation(answers.uci(), restrictions)
    elif not _is_dead_end(board, ending):
        yield Key(Strategy(question.given, answers), restrictions)


def keys(
    board: chess.Board, moves: int, restrictions: Restrictions, ending: Ending = DIRECTMATE
) -> Iterator[Strategy]:
    """A strategy for each move that wins in at most `moves`."""
    for move in board.legal_moves:
        if strategy := _strategy(after(board, move), move, moves, restrictions, ending):
            yield strategy


def _shortest_win(
    board: chess.Board, moves: int, restrictions: Restrictions, ending: Ending
) -> Strategy | None:
    for length in range(1, moves + 1):
        for strategy in keys(board, length, restrictions, ending):
            return strategy
    return None


def _strategy(
    board: chess.Board, move: chess.Move, moves: int, restrictions: Restrictions, ending: Ending
) -> Strategy | None:
    """`board` is the position after the attacker's `move`."""
    if not any(board.legal_moves):
        return None if _is_dead_end(board, ending) else Strategy(move.uci(), {})
    if (moves == 1 and not ending.is_self) or not keeps_to(board, restrictions, ending):
        return None
    answers = replies(board, moves - 1, restrictions, ending)
    if isinstance(answers, chess.Move):
        return None
    return Strategy(move.uci(), answers, _threat(board, restrictions.threat, ending))


def _has_ended(board: chess.Board, ending: Ending) -> bool:
    return board.is_checkmate() if ending.mates else board.is_stalemate()


def _is_dead_end(board: chess.Board, ending: Ending) -> bool:
    """The defender has no move, and yet has not lost."""
    return not any(board.legal_moves) and (ending.is_self or not _has_ended(board, ending))


def keeps_to(board: chess.Board, restrictions: Restrictions, ending: Ending = DIRECTMATE) -> bool:
    """Does the attacking move that led here?"""
    if restrictions.checks_only and not board.is_check():
        return False
    if restrictions.flights is not None and _flights(board) > restrictions.flights:
        return False
    if restrictions.defences is not None and board.legal_moves.count() > restrictions.defences:
        return False
    needs_threat = restrictions.threat and not board.is_check()
    return not needs_threat or bool(_threat(board, restrictions.threat, ending))


def _threat(board: chess.Board, moves: int, ending: Ending) -> Strategy | None:
    if board.is_check():
        return None
    return _shortest_win(after(board, chess.Move.null()), moves, CHECKS_ONLY, ending)


def replies(
    board: chess.Board, moves: int, restrictions: Restrictions, ending: Ending = DIRECTMATE
) -> dict[str, Strategy] | chess.Move:
    """An answer to every defence that needs one, or a defence that has none."""
    answers = {}
    for defence in board.legal_moves:
        onward = after(board, defence)
        if ending.is_self and _has_ended(onward, ending):
            continue
        answer = _shortest_win(onward, moves, restrictions, ending)
        if answer is None:
            return defence
        answers[defence.uci()] = answer
    return answers


def _flights(board: chess.Board) -> int:
    king = board.king(board.turn)
    return sum(
        move.from_square == king and not board.is_castling(move) for move in board.legal_moves
    )


def after(board: chess.Board, move: chess.Move) -> chess.Board:
    played = board.copy(stack=False)
    played.push(move)
    return played


class PlainOracle:
    """Takes the queries in turn, with one move more in each round."""

    def __init__(self, poll: Poll, most_nodes: int) -> None:
        self._poll, self._most_nodes = poll, most_nodes
        self._nodes = 0

    def nodes(self) -> int:
        return self._nodes

    def first_settled(self, queries: Sequence[Query]) -> tuple[Query, Proof | None]:
        moves = 1
        while True:
            for query in queries:
                if strategy := self._mate(query, moves):
                    return query, Proof(Key(strategy, query.ladder[-1]), strategy.main_line())
                if moves == query.moves:
                    return query, None
            moves += 1

    def best_play(self, proof: Proof) -> list[str]:
        return proof.line

    def _mate(self, query: Query, moves: int) -> Strategy | None:
        count_node = self._count_node

        class CountingBoard(chess.Board):
            def push(self, move: chess.Move) -> None:
                count_node()
                super().push(move)

        board, restrictions = CountingBoard(query.fen), query.ladder[-1]
        if query.first_move is None:
            return next(keys(board, moves, restrictions), None)
        move = chess.Move.from_uci(query.first_move)
        return _strategy(after(board, move), move, moves, restrictions, DIRECTMATE)

    def _count_node(self) -> None:
        self._poll()
        if self._nodes >= self._most_nodes:
            raise OutOfNodesError
        self._nodes += 1


class PlainGame(Game[chess.Board]):
    def __init__(self, fen: str, ending: Ending, restrictions: Restrictions) -> None:
        self.ending, self.start = ending, chess.Board(fen)
        self._restrictions = restrictions

    def position(self, fen: str) -> chess.Board:
        return chess.Board(fen)

    def moves(self, position: chess.Board) -> list[str]:
        return [move.uci() for move in position.legal_moves]

    def after(self, position: chess.Board, move: str) -> chess.Board:
        return after(position, chess.Move.from_uci(move))

    def after_pass(self, position: chess.Board) -> chess.Board:
        return after(position, chess.Move.null())

    def is_check(self, position: chess.Board) -> bool:
        return position.is_check()

    def has_ended(self, position: chess.Board) -> bool:
        return _has_ended(position, self.ending)

    def identity(self, position: chess.Board) -> Hashable:
        return position.epd()

    def length(self, position: chess.Board, moves: int) -> int:
        return next((n for n in range(1, moves + 1) if any(self.winning(position, n))), 0)

    def winning(self, position: chess.Board, moves: int) -> Iterator[str]:
        for move in self.moves(position):
            played = self.after(position, move)
            if moves == 1 and not self.ending.is_self:
                if self.has_ended(played):
                    yield move
            elif keeps_to(played, self._restrictions, self.ending) and self.is_won(played, moves):
                yield move
