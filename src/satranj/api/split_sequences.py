"""Help play and perft in parts. A part is the moves that its sequences begin with."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from typing import Any

import chess

from satranj.api.families import family_of
from satranj.api.help_play import HelpEngine
from satranj.models.composition import MAX_SOLUTIONS
from satranj.models.findings import Job, LegalMove
from satranj.models.moves import Moves
from satranj.parallel.work import Outcome, Work

Line = list[str]


def help_solutions(
    engine: HelpEngine, job: Job, fen: str, plies: int, mates: bool
) -> Iterator[tuple[str, ...]]:
    assert job.scheduler
    with closing(
        job.scheduler.run(_Help(job.for_a_worker(), fen, plies, engine, mates))
    ) as outcomes:
        for _, outcome in outcomes:
            yield from map(tuple, outcome.found)


def sequences_by_move(problem: Moves, job: Job) -> Iterator[LegalMove]:
    """A move is reported when the last of its parts is in."""
    assert job.scheduler
    sequences: dict[str, int] = {}
    unfinished: dict[str, int] = {}
    for part, outcome in job.scheduler.run(_Perft(job.for_a_worker(), problem.fen, problem.depth)):
        if not part:
            yield from (LegalMove(*each) for each in outcome.found)
            continue
        move = part[0]
        sequences[move] = sequences.get(move, 0) + sum(count for _, count in outcome.found)
        unfinished[move] = unfinished.get(move, 1) + len(outcome.rest) - 1
        if not unfinished[move]:
            yield LegalMove(move, sequences[move])


@dataclass
class _Sequences(Work):
    job: Job
    fen: str
    plies: int

    def __post_init__(self) -> None:
        self.root: Line = []
        self.patience = 2.0

    def identity(self) -> object:
        return [self.job.engine, self.job.solver, self.fen, self.plies]

    def split(self, part: Line) -> Sequence[Line]:
        if self.plies - len(part) <= 1:
            return []
        return [[*part, move.uci()] for move in self._after(part).legal_moves]

    def _after(self, line: Line) -> chess.Board:
        board = chess.Board(self.fen)
        for move in line:
            board.push_uci(move)
        return board


@dataclass
class _Help(_Sequences):
    engine: HelpEngine
    mates: bool

    def identity(self) -> object:
        return ["help play", self.mates, super().identity()]

    def run(self, part: Line, seconds: float) -> Outcome:
        found = self.engine(self.job, self._after(part).fen(), self.plies - len(part), self.mates)
        return Outcome([[*part, *line] for line in islice(found, MAX_SOLUTIONS + 1)])


class _Perft(_Sequences):
    def identity(self) -> object:
        return ["perft", super().identity()]

    def run(self, part: Line, seconds: float) -> Outcome:
        problem = Moves(self._after(part).fen(), self.plies - len(part))
        found: Iterator[Any] = family_of(problem).run(problem, self.job)
        return Outcome([list(each) for each in found])
