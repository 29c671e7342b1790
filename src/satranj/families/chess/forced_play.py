"""Compositions whose defender resists: every key first, and then the play."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import replace
from typing import Any

from satranj.certificates.claim import Claim
from satranj.families.back_end import back_end
from satranj.families.chess.composition import CompositionFamily, judged
from satranj.families.chess.faults import Found
from satranj.families.chess.forced import ForcedFamily, KeyTally
from satranj.families.chess.forced_engines import (
    KeyEngine,
    RungByRung,
    prover,
    search,
    with_whole_strategies,
)
from satranj.families.tally import Fields, Listener, Tally
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.errors import CheckError
from satranj.models.findings import Finding, Key, Stage
from satranj.models.mate import UNRESTRICTED
from satranj.models.play import PASS, Fault, Game, LineCheck, Node, PlayTree, Strategy
from satranj.models.request import Request, Style
from satranj.models.stored import Versions
from satranj.parallel.resources import Resources
from satranj.play.intention import faults_in_the_play
from satranj.play.tree import check_forced_line, play_of, strategy_of
from satranj.render.compact import compact_play
from satranj.render.notation import Notation
from satranj.render.play import play_lines
from satranj.render.text import counted
from satranj.search import has_kernel


class ForcedPlay(CompositionFamily, ForcedFamily[Composition]):
    def playing(self, request: Request, resources: Resources) -> tuple[Game[Any], KeyEngine | None]:
        """The game for the engine, and a faster way to its keys if there is one."""
        problem = self.problem
        if request.has_formulas:
            from satranj.encoders.mate.prover import EncodedGame, Prover

            encoder = Prover(back_end(request, resources), problem.ending)
            return EncodedGame(problem.fen, problem.restrictions, encoder), RungByRung(
                encoder.findings
            )
        rules = problem.fen, problem.ending, problem.restrictions
        if not has_kernel():
            from satranj.search.chess.reference import PlainGame

            return PlainGame(*rules), search(problem.question, problem.ending, request, resources)
        from satranj.search.chess.kernel import Kernel, NativeGame

        kernel = Kernel(problem.question, resources, problem.ending)
        # A two-mover is solved before the kernel has started its threads.
        is_short = problem.n <= 2 and not problem.has_limits
        return NativeGame(*rules, kernel.table, resources.poll), None if is_short else kernel

    def game(self, resources: Resources) -> Game[Any]:
        return self.playing(Request("search", "all"), resources)[0]

    def findings(self, request: Request, resources: Resources) -> Iterator[Finding]:
        problem, (game, engine) = self.problem, self.playing(request, resources)
        if self.is_split(request, resources):
            new_engine = prover if request.has_formulas else search
            found = self._keys_in_parts(self.engine(new_engine, request, resources))
        else:
            found = self._keys(game, engine, request)
        keys = set()
        for finding in found:
            if isinstance(finding, Key):
                keys.add(finding.strategy.move)
            yield finding
        if request.wants_play:
            if problem.line:
                yield Stage("the author's line")
                yield check_forced_line(game, problem.line, problem.n, problem.intended)
            if problem.solution or problem.set_play:
                yield Stage("the author's solution")
                yield from faults_in_the_play(problem, game, keys)
            yield Stage("tries, variations and duals")
            yield play_of(problem, game, sorted(keys))

    def _keys(
        self, game: Game[Any], engine: KeyEngine | None, request: Request
    ) -> Iterator[Finding]:
        """Shorter strategies come last and replace longer ones, so `short` has its witness."""
        problem, limits = self.problem, self.problem.restrictions

        def keys_in(moves: int) -> Iterator[Finding]:
            if engine:
                found = engine.keys(replace(problem.question, moves=moves), limits)
                return with_whole_strategies(found, request, engine)
            winning = game.winning(game.start, moves)
            return (Key(strategy_of(game, key, moves), limits) for key in winning)

        has_key = yield from _noting_a_key(keys_in(problem.n))
        if has_key and (shorter := game.length(game.start, problem.n - 1)):
            yield from keys_in(shorter)

    def _keys_in_parts(self, engine: KeyEngine) -> Iterator[Finding]:
        for moves in range(self.problem.n, 0, -1):
            yield Stage(f"every key in {moves}")
            question = replace(self.problem.question, moves=moves)
            if not (yield from _noting_a_key(engine.keys(question, self.problem.restrictions))):
                return

    def may_be_only_key(self, key: str, suspects: Sequence[str], resources: Resources) -> bool:
        game, n = self.game(resources), self.problem.n
        moves = sorted(game.moves(game.start), key=lambda move: (move != key, move not in suspects))
        won = (game.is_won(game.after(game.start, move), n) for move in moves)
        return key in moves and next(won) and not any(won)

    def play_after(self, key: str, answer: Answer, resources: Resources) -> set[tuple[str, ...]]:
        """Each threat, and each defence with each answer. The key need not solve."""
        game, left = self.game(resources), self.problem.n - 1
        played = game.after(game.start, key)
        onward = {defence: game.after(played, defence) for defence in game.moves(played)}
        onward |= {} if game.is_check(played) else {PASS: game.after_pass(played)}
        return {
            (defence, answer)
            for defence, position in onward.items()
            if (length := game.length(position, left))
            for answer in game.winning(position, length)
        }

    def tally(self, request: Request, listener: Listener | None = None) -> Tally:
        return PlayTally(self.problem, request)

    def checked_fields(self) -> Sequence[str]:
        return "verdict", *super().checked_fields()

    def found_in(self, answer: Answer) -> Found:
        if answer.strategies or not answer.keys:
            return _found(self.problem, answer.strategies or (), answer.complete)
        keys = [(key,) for key in dict.fromkeys(answer.keys)]
        is_short = answer.mate_in is not None and answer.mate_in < self.problem.n
        return Found(keys, keys if is_short else (), answer.complete)

    def solution_of(self, finding: Finding) -> tuple[tuple[str, ...], bool] | None:
        if not isinstance(finding, Key):
            return None
        return (finding.strategy.move,), _is_short(self.problem, finding.strategy)

    def claims(self, answer: Answer, style: Style, versions: Versions) -> Iterator[Claim]:
        from satranj.families.chess.claims import ENCODINGS

        if answer.refutation is not None:
            raise CheckError("it names a refutation, but no move to refute")
        problem, strategies, no_win = self.problem, answer.strategies, ENCODINGS.at(versions)
        # What an answer claims without reservation is refuted without restrictions.
        is_absolute = answer.complete if strategies else answer.status == "impossible"
        limits = UNRESTRICTED if is_absolute else problem.restrictions
        root = Node(problem.start(), problem.n, limits, problem.ending)
        if not strategies:
            yield no_win("none", root)
            return
        yield no_win("no-other", root._replace(keys=answer.keys or ()))
        if 1 < problem.n == min(strategy.length for strategy in strategies):
            yield no_win("no-shorter", root._replace(moves=problem.n - 1))

    def certified_claim(self, answer: Answer) -> str:
        if answer.strategies:
            no_other = f"there is no other key{self.scope(answer.complete)}"
            return self.with_verdict(answer, f"{self.keys_claim(answer)}, and {no_other}")
        scope = self.scope(answer.status == "impossible")
        return self.with_verdict(
            answer, f"there is no {self.problem.ending.name} in {self.problem.n}{scope}"
        )

    def solution_lines(self, answer: Answer, unfold: bool, notation: Notation) -> Iterator[str]:
        board, is_stalemate = self.problem.start(), self.problem.terms.aim == "stalemate"
        if answer.play:
            yield from play_lines(
                board, answer.play, self.problem.n, is_stalemate, notation, unfold
            )
        elif answer.keys:
            keys = (notation.line(board, [key], 0) + "!" for key in answer.keys)
            yield from (f"Solution: {', '.join(keys)}", "")

    def compact_solution(self, answer: Answer, notation: Notation) -> str:
        board, is_stalemate = self.problem.start(), self.problem.terms.aim == "stalemate"
        if answer.play:
            return compact_play(board, answer.play, is_stalemate, notation)
        return ", ".join(notation.line(board, [key], 0) + "!" for key in answer.keys or ())

    def remarks(self, answer: Answer) -> Iterator[str]:
        if answer.verdict == "short":
            yield f"solved in {answer.mate_in}"
        if answer.keys:
            yield self.found_text(answer, len(answer.keys), "key")
        if answer.keys and answer.duals is not None:
            least = "at least " if answer.play and not answer.play.is_whole else ""
            duals = least + counted(answer.duals, "dual") if answer.duals or least else "no duals"
            yield duals if self.problem.follows_short_lines else f"{duals} at full length"


class PlayTally(KeyTally[Composition]):
    _play: PlayTree | None = None
    _line_check: LineCheck | None = None
    _faults: tuple[Fault, ...] = ()

    def add(self, finding: Finding) -> None:
        if isinstance(finding, PlayTree):
            self._play = finding
        elif isinstance(finding, LineCheck):
            self._line_check = finding
        elif isinstance(finding, Fault):
            self._faults += (finding,)
        else:
            super().add(finding)

    def _fields(self) -> Fields:
        fields = super()._fields()
        found = _found(self.problem, fields["strategies"], fields["complete"])
        fields |= judged(self.problem, found._replace(in_the_play=self._faults))
        duals = self._play.duals if self._play else None
        return fields | {"play": self._play, "duals": duals, "line_check": self._line_check}


def _found(problem: Composition, strategies: Sequence[Strategy], is_complete: bool) -> Found:
    short = [(each.move,) for each in strategies if _is_short(problem, each)]
    return Found([(each.move,) for each in strategies], short, is_complete)


def _is_short(problem: Composition, strategy: Strategy) -> bool:
    return problem.played + strategy.length < problem.n


def _noting_a_key(findings: Iterator[Finding]) -> Generator[Finding, None, bool]:
    has_key = False
    for finding in findings:
        has_key |= isinstance(finding, Key)
        yield finding
    return has_key
