"""Replays moves, lines of help play and strategies against every defence, with python-chess."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress

import chess

from satranj.models.composition import Composition
from satranj.models.errors import CheckError
from satranj.models.findings import HelpLine, Key
from satranj.models.mate import CHECKS_ONLY, Mate, Restrictions
from satranj.models.play import PASS, Strategy
from satranj.models.stipulation import Ending

Poll = Callable[[], None]
"""Is called often during a long replay, and may raise to stop it."""


def legal_move(board: chess.Board, uci: str) -> chess.Move:
    """In its one spelling, so that no move can be listed twice."""
    with suppress(ValueError):
        if (move := board.parse_uci(uci)) and move.uci() == uci:
            return move
    raise CheckError(f"{uci} is illegal in {board.epd()}")


def has_ended(board: chess.Board, ending: Ending) -> bool:
    return board.is_checkmate() if ending.mates else board.is_stalemate()


def check_key(
    problem: Mate | Composition,
    key: Key,
    poll: Poll = lambda: None,
    new_replay: "Callable[[chess.Board, Ending, Poll], Replay] | None" = None,
) -> None:
    """Where the strategy was cut short, only what it holds is checked."""
    question = problem.question
    if question.given not in (None, key.strategy.move):
        raise CheckError(f"it begins with {key.strategy.move}, not with {question.given}")
    if key.restrictions not in problem.ladder:
        raise CheckError("its restrictions are not those that were asked for")
    replay = (new_replay or Replay)(problem.start(), problem.ending, poll)
    replay.attack(key.strategy, question.moves, key.restrictions, is_free=bool(question.given))


class Replay:
    def __init__(self, board: chess.Board, ending: Ending, poll: Poll) -> None:
        self._board = board
        self._poll = poll
        self._ending = ending
        self._checked_within: dict[Hashable, int] = {}

    def attack(
        self, strategy: Strategy, moves: int, restrictions: Restrictions, is_free: bool = False
    ) -> None:
        board = self._board
        visit = (self._position(), strategy, restrictions)
        if self._checked_within.get(visit, moves + 1) <= moves:
            return
        self._poll()
        board.push(self._attacking(strategy.move))
        defences = self._defences()
        if defences:
            if moves == 1 and not self._ending.is_self:
                raise self._fault(f"the last move does not {self._ending.aim}")
            if not is_free:
                self._check_restrictions(strategy, defences, restrictions)
        elif self._ending.is_self or board.is_check() != self._ending.mates:
            raise self._fault(f"this is {'mate' if board.is_check() else 'stalemate'}")
        needs_threat = restrictions.threat and not is_free and not board.is_check()
        if (strategy.threat and not (needs_threat and strategy.replies is not None)) or (
            strategy.line and strategy.replies is not None
        ):
            raise self._fault("it shows a threat or a line that has no place here")
        if strategy.replies is None:
            self._check_line(strategy, moves)
        else:
            self._check_replies(strategy.replies, defences, moves - 1, restrictions)
        board.pop()
        self._checked_within[visit] = moves

    def _attacking(self, uci: str) -> chess.Move:
        return self._legal(uci)

    def _defences(self) -> list[chess.Move]:
        return list(self._board.legal_moves)

    def _check_replies(
        self,
        replies: Mapping[str, Strategy],
        defences: list[chess.Move],
        moves: int,
        restrictions: Restrictions,
    ) -> None:
        answered = 0
        for defence in defences:
            self._board.push(defence)
            if not (self._ending.is_self and has_ended(self._board, self._ending)):
                answer = replies.get(defence.uci())
                if answer is None or moves == 0:
                    raise self._fault("this defence has no answer")
                self.attack(answer, moves, restrictions)
                answered += 1
            self._board.pop()
        if len(replies) > answered:
            raise self._fault("an illegal defence is answered")

    def _check_line(self, strategy: Strategy, moves: int) -> None:
        for move in strategy.line:
            self._board.push(self._legal(move))
        in_time = len(strategy.line) // 2 < strategy.length <= moves
        if not (in_time and len(strategy.line) % 2 == 0 and self._board.is_checkmate()):
            raise self._fault("the line does not mate in time")
        for _ in strategy.line:
            self._board.pop()

    def _check_restrictions(
        self, strategy: Strategy, defences: list[chess.Move], restrictions: Restrictions
    ) -> None:
        board = self._board
        if restrictions.flights is not None:
            king = board.king(board.turn)
            flights = sum(
                move.from_square == king and not board.is_castling(move) for move in defences
            )
            if flights > restrictions.flights:
                raise self._fault(f"the king has {flights} flights")
        if restrictions.defences is not None and len(defences) > restrictions.defences:
            raise self._fault(f"there are {len(defences)} defences")
        if board.is_check():
            return
        if restrictions.checks_only:
            raise self._fault("this is not a check")
        if restrictions.threat and strategy.replies is not None:
            if strategy.threat is None:
                raise self._fault("no threat is shown")
            board.push(chess.Move.null())
            self.attack(strategy.threat, restrictions.threat, CHECKS_ONLY)
            board.pop()

    def _legal(self, uci: str) -> chess.Move:
        try:
            return legal_move(self._board, uci)
        except CheckError:
            raise self._fault(f"{uci} is illegal") from None

    def _position(self) -> Hashable:
        board = self._board
        men = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
        return *men, board.occupied_co[chess.WHITE], board.castling_rights, board.ep_square

    def _fault(self, fault: str) -> CheckError:
        line = " ".join(move.uci() if move else "(pass)" for move in self._board.move_stack)
        return CheckError(f"after {line}, {fault}" if line else fault)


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
