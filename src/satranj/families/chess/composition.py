"""What the plays of a composition have in common: a verdict, faults, and the check of a line."""

from abc import abstractmethod
from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

import chess

from satranj.families import family_of
from satranj.families.chess import arguments
from satranj.families.chess.faults import Found, fault_text, faults_of, verdict_on
from satranj.families.chess.forced import limits_text
from satranj.families.chess.position import PositionFamily, playable
from satranj.families.family import Solutions
from satranj.families.tally import Fields
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Enough, Finding
from satranj.models.play import Game, LineCheck
from satranj.models.position import give_the_turn, side_name
from satranj.models.request import Engine, Goal, Request
from satranj.models.view import View
from satranj.parallel.resources import Poll, Resources
from satranj.render import text
from satranj.render.notation import USUAL, Notation
from satranj.search import has_kernel

# The replay of a longer strategy could pass the caller's limit on recursion.
_MOST_POLLED_MOVES = 60


class CompositionFamily(PositionFamily[Composition]):
    problem_type = Composition
    summary = "test a composition or a collection: play, cooks and duals"

    @classmethod
    def add_arguments(cls, command: ArgumentParser) -> None:
        option, either_way = command.add_argument, BooleanOptionalAction
        option("position", metavar="POSITION|FILE", help="a position as for mate, or a collection")
        summary = "such as '#3', =2, s#4, h#2.5, hs#3, r#2 or ser-h#9"
        option("task", metavar="STIPULATION", nargs="?", help=summary)
        option("--line", metavar="MOVES", default=(), help="say where the author's line breaks")
        option("--intended", metavar="K", type=int, help="the number of solutions meant")
        option("--branching", metavar="WAYS", help="how they are meant to branch, as in 1.2.1.1")
        option("--solution", metavar="TEXT", help="the author's solution, to compare with")
        option("--set-play", action="store_true", help="the author promises set play")
        option("--first-cook", action="store_true", help="stop at the first unintended solution")
        option("--tries", action=either_way, help="tries and set play (default: up to 4 moves)")
        option("--stalemates", action="store_true", help="list the tries that fail by stalemate")
        option("--all-defences", action="store_true", help="show those that parry no threat too")
        summary = "hunt duals in full-length lines only (default: past 4 moves)"
        option("--full-length", action=either_way, help=summary)
        about_limits = "For #n and s#n. With any, the verdict is never sound or unsolvable."
        arguments.add_search_options(command, about_limits)
        arguments.add_collection_options(command)
        option("--full", action="store_true", help="print each entry's play, not just a line")
        option("--compact", action="store_true", help="print the solution as magazines do")
        summary = "write the results as a collection"
        option("--output", "-o", metavar="FILE", action="append", help=summary)

    @abstractmethod
    def task(self, first: str, second: str) -> str:
        """What the side that moves first is to do, given the names of the two sides."""

    @abstractmethod
    def solution_lines(self, answer: Answer, unfold: bool, notation: Notation) -> Iterator[str]: ...

    @abstractmethod
    def compact_solution(self, answer: Answer, notation: Notation) -> str:
        """In one paragraph, as magazines print it."""

    @abstractmethod
    def found_in(self, answer: Answer) -> Found:
        """By its solutions alone."""

    @abstractmethod
    def solution_of(self, finding: Finding) -> tuple[tuple[str, ...], bool] | None:
        """The key or the line that it reports, if any, and whether that is short."""

    @abstractmethod
    def remarks(self, answer: Answer) -> Iterator[str]:
        """What the verdict rests on."""

    def game(self, resources: Resources) -> Game[Any] | None:
        """For the search engine, if the other side resists."""
        return None

    def checked(self, found: Iterable[Finding], request: Request, poll: Poll) -> Iterator[Finding]:
        problem, solutions = self.problem, dict[tuple[str, ...], None]()
        # So many are no cook, whichever they are. To judge them all at each step is quadratic.
        surely_intended = problem.intended - len(problem.solution)
        for finding in super().checked(found, request, poll):
            yield finding
            if not (problem.first_cook or request.most_solutions):
                continue
            if not (solution := self.solution_of(finding)):
                continue
            line, is_short = solution
            solutions[line] = None
            if len(solutions) == request.most_solutions:
                yield Enough(f"it stopped after {text.counted(len(solutions), 'solution')}")
                return
            if not (problem.first_cook and (is_short or len(solutions) > surely_intended)):
                continue
            so_far = Found([*solutions], [line] if is_short else [], is_complete=False)
            if verdict_on(problem, so_far) != "unknown":
                yield Enough("it stopped at the first cook")
                return

    def require_certifiable(self) -> None:
        if self.problem.first_cook:
            raise InputError("a certificate is of every solution: leave out --first-cook")

    def certified_fields(self, answer: Answer) -> Fields:
        fields = super().certified_fields(answer)
        return fields | {"verdict": verdict_on(self.problem, self.found_in(answer)), "faults": None}

    def with_verdict(self, answer: Answer, claim: str) -> str:
        verdict = verdict_on(self.problem, self.found_in(answer))
        aside = "set play aside, " if self.problem.set_play else ""
        return claim if verdict == "unknown" else f"{aside}it is {verdict}: {claim}"

    def automatic_engine(self, goal: Goal) -> Engine:
        return "search" if has_kernel() else "sat"

    def search_polls(self) -> bool:
        return self.problem.n <= _MOST_POLLED_MOVES

    def require_whole_claim(self, answer: Answer, found: int) -> None:
        super().require_whole_claim(answer, found)
        self._require_verdict(answer, self.found_in(answer))

    def require_fitting_verdict(self, answer: Answer, is_complete: bool | None) -> None:
        super().require_fitting_verdict(answer, is_complete)
        if answer.verdict is None or (answer.verdict == "unknown" and not is_complete):
            return
        # Whoever writes a verdict by hand means the list to be whole.
        self._require_verdict(
            answer, self.found_in(replace(answer, complete=is_complete is not False))
        )

    def _require_verdict(self, answer: Answer, found: Found) -> None:
        shown = verdict_on(self.problem, found)
        # The solutions say nothing of set play.
        lacks_set_play = self.problem.set_play and (shown, answer.verdict) == (
            "sound",
            "unsolvable",
        )
        if answer.verdict != shown and not lacks_set_play:
            raise CheckError(
                f"its verdict is {answer.verdict}, which its solutions do not bear out"
            )

    def statement(self) -> str:
        turn = self.problem.start().turn
        first, second = side_name(turn), side_name(not turn)
        return f"{self.problem.stipulation}: {first} to play and {self.task(first, second)}"

    def closing(self, answer: Answer) -> list[str]:
        if not answer.verdict:
            return super().closing(answer)
        outcome = [text.outcome(answer)] if answer.reason else []
        return [*text.extras(answer), text.evidence(answer), *outcome, self._verdict_line(answer)]

    def view(self, answer: Answer, unfold: bool = False, notation: Notation = USUAL) -> View:
        lines = list(self.solution_lines(answer, unfold, notation))
        lines += self._comparisons(answer, notation)
        return self.heading()._replace(lines=lines, closing=self.closing(answer))

    def compact_view(self, answer: Answer, notation: Notation) -> View:
        lines = [self.compact_solution(answer, notation), "", *self._comparisons(answer, notation)]
        return self.heading()._replace(lines=lines, closing=self.closing(answer))

    def fault_lines(self, answer: Answer, notation: Notation) -> list[str]:
        """Where the author states nothing, the verdict says it all."""
        problem = self.problem
        is_stated = problem.solution or problem.ways or problem.set_play or problem.intended > 1
        faults = answer.faults if is_stated else ()
        return [fault_text(problem, fault, notation) for fault in faults or ()]

    def _comparisons(self, answer: Answer, notation: Notation) -> Iterator[str]:
        if answer.line_check:
            yield self._line_check(answer.line_check, notation)
        yield from (f"Fault: {each}" for each in self.fault_lines(answer, notation))
        if self.problem.solution and answer.complete and not answer.faults:
            yield "The author's solution holds"

    def picture(self, answer: Answer, solutions: Solutions) -> View:
        problem = self.problem
        notes = [self._verdict_line(answer), answer.reason or "", *self._comparisons(answer, USUAL)]
        view = View(self.statement(), notes=notes, has_faults=bool(answer.faults))
        drawn, aim = self.as_drawn(answer), problem.terms.aim
        return playable(view, drawn, problem.start(), problem.first_ply, aim, problem.stipulation)

    def as_drawn(self, answer: Answer) -> Answer:
        """With the moves that a picture's tree shows."""
        return answer

    def found_text(self, answer: Answer, found: int, noun: str) -> str:
        least = "" if answer.complete else "at least "
        intended = self.problem.intended
        return (
            least + text.counted(found, noun) + (f" of {intended} intended" if intended > 1 else "")
        )

    def _verdict_line(self, answer: Answer) -> str:
        board, restrictions = self.problem.start(), self.problem.restrictions
        rights, square = board.castling_xfen(), board.ep_square
        assumed = [
            "no castling" if rights == "-" else f"castling rights {rights}",
            "no en passant" if square is None else f"en passant on {chess.square_name(square)}",
        ]
        if restrictions:
            assumed.append(f"restricted to {limits_text(restrictions)}")
        findings = ", ".join([str(answer.verdict), *self.remarks(answer)])
        return f"Verdict: {findings} ({'; '.join(assumed)})"

    def _line_check(self, check: LineCheck, notation: Notation) -> str:
        if check.fault is None or check.ply is None:
            return "The line holds"
        problem, board, aim = self.problem, self.problem.start(), self.problem.terms.aim
        for move in problem.line[: check.ply]:
            give_the_turn(board, move)
            board.push_uci(move)

        def written(moves: Sequence[str]) -> str:
            ply = len(board.move_stack) + problem.first_ply
            return notation.line(board, moves, ply, aim == "stalemate")

        own = problem.line[check.ply]
        place = f"The line breaks at {written([own])}"
        if check.fault == "fails":
            return f"{place}: that does not lead to {aim} in time"
        if check.fault == "refuted":
            board.push_uci(own)
            doubt = " within the restrictions" if problem.restrictions else ""
            return f"{place}: {written(check.moves)}! refutes it{doubt}"
        return f"{place}: {written(check.moves)} is a {check.fault} continuation"


def play_of(problem: Composition) -> CompositionFamily:
    return cast("CompositionFamily", family_of(problem))


def judged(problem: Composition, found: Found) -> Fields:
    return {"verdict": verdict_on(problem, found), "faults": faults_of(problem, found)}
