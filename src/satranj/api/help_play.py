"""The engines for help play: the solutions of each length, and then the set play."""

from collections.abc import Callable, Iterator
from itertools import islice

import chess

from satranj.models.composition import MAX_SOLUTIONS, Composition
from satranj.models.errors import UndecidedError
from satranj.models.findings import Finding, HelpLine, Job, Stage

MAX_SET_PLAY = 1000
# Shorter play is one easy formula.
_SPLIT_FROM_PLIES = 6

HelpEngine = Callable[[Job, str, int, bool], Iterator[tuple[str, ...]]]
"""The solutions from a FEN, of so many plies, that mate or else stalemate."""


def by_encoding(job: Job, fen: str, plies: int, is_mate: bool) -> Iterator[tuple[str, ...]]:
    from satranj.api.back_end import back_end
    from satranj.encoders import help

    return help.solutions(fen, plies, is_mate, back_end(job))


def by_search(job: Job, fen: str, plies: int, is_mate: bool) -> Iterator[tuple[str, ...]]:
    from satranj.search.chess import help

    return help.solutions(fen, plies, is_mate, MAX_SOLUTIONS + 1, job)


def findings(problem: Composition, job: Job, engine: HelpEngine) -> Iterator[Finding]:
    def solutions(fen: str, plies: int) -> Iterator[tuple[str, ...]]:
        if not (job.scheduler and (job.is_long or plies >= _SPLIT_FROM_PLIES)):
            return engine(job, fen, plies, problem.aim.mates)
        from satranj.api.split_sequences import help_solutions

        return help_solutions(engine, job, fen, plies, problem.aim.mates)

    plies, found = problem.terms.plies, 0
    for length in range(2 - plies % 2, plies + 1, 2):
        yield Stage(f"{length} of {plies} plies")
        for moves in solutions(problem.fen, length):
            if (found := found + 1) > MAX_SOLUTIONS:
                raise UndecidedError(f"there are more than {MAX_SOLUTIONS:,} solutions")
            yield HelpLine(moves)
    board = problem.start()
    if job.wants_play and problem.shows_tries and plies > 1 and not board.is_check():
        yield Stage("set play")
        board.push(chess.Move.null())
        for moves in islice(solutions(board.fen(), plies - 1), MAX_SET_PLAY):
            yield HelpLine(moves, is_set_play=True)
