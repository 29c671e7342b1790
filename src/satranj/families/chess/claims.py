"""The claims about a position: no win but by the keys, and no line of moves but those listed."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import NamedTuple

import chess

from satranj.certificates.claim import Ask, Built
from satranj.encoders import courses, sequences
from satranj.encoders.mate import reflex
from satranj.encoders.mate.ply import Ply
from satranj.encoders.mate.position import Move
from satranj.families.chess.no_win import NoWin
from satranj.families.chess.no_win_v1 import NoWinInClauses
from satranj.logic.formula import Formula
from satranj.models.errors import CheckError
from satranj.models.stored import Versioned, texts
from satranj.verify.chess import legal_move

ENCODINGS = Versioned[type[NoWin]]("mate encoding", NoWinInClauses, NoWin)
LINE_ENCODINGS = Versioned("line encoding", sequences.encode)
COURSE_ENCODINGS = Versioned("course encoding", courses.encode)
REFLEX_ENCODINGS = Versioned("reflex encoding", reflex.encode)

Encode = Callable[[], tuple[Formula, list[Ply]]]


class NoOtherMoves(NamedTuple):
    name: str
    fen: str
    encode: Encode
    by_move: Mapping[str, int]

    def build(self, ask: Ask) -> Built:
        formula, plies = self.encode()
        lines = {tuple(each.split()) for each in texts(ask(self).get("sequences"), "sequences")}
        _block(formula, plies, self.fen, lines)
        if Counter(sequence[0] for sequence in lines) != Counter(self.by_move):
            raise CheckError("the sequences listed do not match the counts")
        return Built(formula)


class NoOtherHelp(NamedTuple):
    name: str
    fen: str
    encode: Encode
    listed: Collection[tuple[str, ...]]

    def build(self, ask: Ask) -> Built:
        formula, plies = self.encode()
        _block(formula, plies, self.fen, self.listed)
        return Built(formula)


class NoOtherKey(NamedTuple):
    """By a whole tree of play, whose first ply is the key."""

    name: str
    fen: str
    encode: Encode
    keys: Collection[str]

    def build(self, ask: Ask) -> Built:
        formula, plies = self.encode()
        _block(formula, plies[:1], self.fen, [(key,) for key in self.keys])
        return Built(formula)


def _block(
    formula: Formula, plies: list[Ply], fen: str, lines: Collection[tuple[str, ...]]
) -> None:
    start = chess.Board(fen)
    for line in sorted(lines):
        if len(line) != len(plies):
            raise CheckError(f"{' '.join(line)!r} is not of the depth stated")
        board, played = start.copy(), []
        for ply, uci in zip(plies, line, strict=True):
            if board.turn != ply.before.turn:
                board.push(chess.Move.null())
            played += ply.plays(Move.of(board, move := legal_move(board, uci)))
            board.push(move)
        formula.clause(-literal for literal in played)
