"""The engines for a composition: every key first, and then the play."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from satranj.api import help_play, mates
from satranj.api.mates import MateEngine, NewEngine, RungByRung, with_whole_strategies
from satranj.models.composition import Composition
from satranj.models.findings import Finding, Job, Key, Refutation, Stage
from satranj.models.game import Game
from satranj.models.mate import Mate, Question
from satranj.models.restrictions import UNRESTRICTED, Restrictions
from satranj.models.stipulation import Aim
from satranj.models.strategy import PASS, Strategy
from satranj.play.line import check_forced_line
from satranj.play.strategy import strategy_of
from satranj.play.tree import play_of
from satranj.search import has_kernel


def by_encoding(problem: Composition, job: Job) -> Iterator[Finding]:
    from satranj.api.back_end import back_end
    from satranj.encoders.mate.game import EncodedGame
    from satranj.encoders.mate.prover import Prover

    if problem.terms.is_defence:
        return _every_defence(problem, job, mates.by_encoding)
    if problem.is_help:
        return help_play.findings(problem, job, help_play.by_encoding)
    prover = Prover(back_end(job), problem.aim)
    game = EncodedGame(problem.fen, problem.restrictions, prover)
    if mates.is_split(problem.question, job):
        return _forced_in_parts(problem, job, game, partial(mates.encoded_engine, problem.aim))
    return _forced(problem, job, game, RungByRung(prover.findings))


def by_search(problem: Composition, job: Job) -> Iterator[Finding]:
    if problem.terms.is_defence:
        return _every_defence(problem, job, mates.by_search)
    if problem.is_help:
        return help_play.findings(problem, job, help_play.by_search)
    rules = problem.fen, problem.aim, problem.restrictions
    engine: MateEngine | None
    game: Game[Any]
    if has_kernel():
        from satranj.search.chess.kernel import Kernel
        from satranj.search.chess.native_game import NativeGame

        kernel = Kernel(problem.question, job)
        # A two-mover is solved before the kernel has started its threads.
        needs_kernel = problem.is_directmate and (problem.n > 2 or problem.has_limits)
        game, engine = NativeGame(*rules, kernel.table), kernel if needs_kernel else None
    else:
        from satranj.search.chess import reference
        from satranj.search.chess.plain_game import PlainGame

        game = PlainGame(*rules)
        engine = RungByRung(reference.findings) if problem.is_directmate else None
    if not mates.is_split(problem.question, job):
        return _forced(problem, job, game, engine)
    new_engine = mates.searching_engine
    return _forced_in_parts(
        problem, job, game, new_engine if problem.is_directmate else partial(_by_game, problem.aim)
    )


def _by_game(aim: Aim, whole: Question, job: Job) -> MateEngine:
    """Search for the aims that the kernel knows only as a game."""
    new_game: Callable[[str, Aim, Restrictions], Game[Any]]
    if has_kernel():
        from satranj.search.chess.kernel import new_table
        from satranj.search.chess.native_game import NativeGame

        new_game = partial(NativeGame, table=new_table(job.table_bytes, whole.moves))
    else:
        from satranj.search.chess.plain_game import PlainGame

        new_game = PlainGame

    def findings(question: Question, restrictions: Restrictions) -> Iterator[Finding]:
        game: Game[Any] = new_game(question.fen, aim, restrictions)
        for move in [question.given] if question.given else game.moves(game.start):
            if game.is_won(game.after(game.start, move), question.moves):
                yield Key(strategy_of(game, move, question.moves), restrictions)

    return RungByRung(findings)


def _forced_in_parts(
    problem: Composition, job: Job, game: Game[Any], new_engine: NewEngine
) -> Iterator[Finding]:
    engine = mates.engine_for(problem.question, problem.aim, job, new_engine)
    keys: set[str] = set()
    for moves in range(problem.n, 0, -1):
        # Shorter strategies replace the longer ones, so that `short` has its witness.
        yield Stage(f"every key in {moves}")
        has_key = False
        for finding in engine.keys(replace(problem.question, moves=moves), problem.restrictions):
            if isinstance(finding, Key):
                keys.add(finding.strategy.move)
                has_key = True
            yield finding
        if not has_key:
            break
    yield from _play(problem, job, game, keys)


def _forced(
    problem: Composition, job: Job, game: Game[Any], engine: MateEngine | None
) -> Iterator[Finding]:
    def keys_in(moves: int) -> Iterator[Finding]:
        if engine:
            found = engine.keys(replace(problem.question, moves=moves), problem.restrictions)
            return with_whole_strategies(found, job, engine)
        winning = game.winning(game.start, moves)
        return (Key(strategy_of(game, key, moves), problem.restrictions) for key in winning)

    keys = set()
    for finding in keys_in(problem.n):
        if isinstance(finding, Key):
            keys.add(finding.strategy.move)
        yield finding
    if keys and (shorter := game.length(game.start, problem.n - 1)):
        # These replace the longer strategies, so that `short` has its witness.
        yield from keys_in(shorter)
    yield from _play(problem, job, game, keys)


def _play(problem: Composition, job: Job, game: Game[Any], keys: set[str]) -> Iterator[Finding]:
    if job.wants_play:
        if problem.line:
            yield Stage("the author's line")
            yield check_forced_line(game, problem.line, problem.n, problem.intended)
        yield Stage("tries, variations and duals")
        yield play_of(problem, game, sorted(keys))


def _every_defence(
    problem: Composition, job: Job, engine: Callable[[Mate, Job], Iterator[Finding]]
) -> Iterator[Finding]:
    """First in the stated length, and then in one less, to see if it is short."""
    board, replies = problem.start(), dict[str, Strategy]()
    for moves in filter(None, (problem.n, problem.n - 1)):
        for defence in list(board.legal_moves):
            if (known := replies.get(defence.uci())) and known.length <= moves:
                continue
            yield Stage(f"#{moves} after {defence.uci()}")
            board.push(defence)
            found = engine(Mate(board.fen(), moves, brute_force=True), replace(job, goal="one"))
            board.pop()
            if not (key := next((each for each in found if isinstance(each, Key)), None)):
                yield from [Refutation(defence.uci(), UNRESTRICTED)] * (moves == problem.n)
                return
            replies[defence.uci()] = key.strategy
        yield Key(Strategy(PASS, dict(replies)), UNRESTRICTED)
