"""What the plays of a composition have in common: a verdict, and the check of the author's line."""

from abc import abstractmethod
from argparse import ArgumentParser, BooleanOptionalAction
from collections.abc import Iterator, Sequence
from dataclasses import replace

import chess

from satranj.families.chess import arguments
from satranj.families.chess.forced import limits_text
from satranj.families.chess.position import PositionFamily, playable
from satranj.families.family import Solutions
from satranj.models.answer import Answer, Verdict
from satranj.models.composition import Composition
from satranj.models.errors import CheckError
from satranj.models.play import LineCheck
from satranj.models.position import side_name
from satranj.models.request import Engine, Goal
from satranj.models.view import View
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
        option(
            "task", metavar="STIPULATION", nargs="?", help="'#3', =2, s#4, s=2, h#2, h#2.5 or h=3"
        )
        option("--line", metavar="MOVES", default=(), help="say where the author's line breaks")
        option("--intended", metavar="K", type=int, help="the number of solutions meant")
        option("--tries", action=either_way, help="tries and set play (default: up to 4 moves)")
        option("--stalemates", action="store_true", help="list the tries that fail by stalemate")
        option("--all-defences", action="store_true", help="show those that parry no threat too")
        summary = "hunt duals in full-length lines only (default: past 4 moves)"
        option("--full-length", action=either_way, help=summary)
        about_limits = "For #n and s#n. With any, the verdict is never sound or unsolvable."
        arguments.add_search_options(command, about_limits)
        arguments.add_collection_options(command)
        option("--full", action="store_true", help="print each entry's play, not just a line")
        summary = "write the results as a collection"
        option("--output", "-o", metavar="FILE", action="append", help=summary)

    @abstractmethod
    def task(self, first: str, second: str) -> str:
        """What the side that moves first is to do, given the names of the two sides."""

    @abstractmethod
    def solution_lines(self, answer: Answer, unfold: bool, notation: Notation) -> Iterator[str]: ...

    @abstractmethod
    def verdict_on(self, answer: Answer) -> Verdict:
        """By its solutions alone."""

    @abstractmethod
    def remarks(self, answer: Answer) -> Iterator[str]:
        """What the verdict rests on."""

    def automatic_engine(self, goal: Goal) -> Engine:
        return "search" if has_kernel() else "sat"

    def search_polls(self) -> bool:
        return self.problem.n <= _MOST_POLLED_MOVES

    def require_whole_claim(self, answer: Answer, found: int) -> None:
        super().require_whole_claim(answer, found)
        _require_verdict(answer, self.verdict_on(answer))

    def require_fitting_verdict(self, answer: Answer, is_complete: bool | None) -> None:
        super().require_fitting_verdict(answer, is_complete)
        if answer.verdict is None or (answer.verdict == "unknown" and not is_complete):
            return
        # Whoever writes a verdict by hand means the list to be whole.
        is_whole = is_complete is not False
        if answer.keys and not answer.strategies:
            is_short = answer.mate_in is not None and answer.mate_in < self.problem.n
            shown = verdict(self.problem, len(set(answer.keys)), is_short, is_whole)
        else:
            shown = self.verdict_on(replace(answer, complete=is_whole))
        _require_verdict(answer, shown)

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
        if answer.line_check:
            lines.append(self._line_check(answer.line_check, notation))
        return self.heading()._replace(lines=lines, closing=self.closing(answer))

    def picture(self, answer: Answer, solutions: Solutions) -> View:
        problem, notes = self.problem, [self._verdict_line(answer), answer.reason or ""]
        view, aim = View(self.statement(), notes=notes), problem.terms.aim
        return playable(view, answer, problem.start(), problem.first_ply, aim, problem.stipulation)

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
            board.push_uci(move)

        def written(moves: Sequence[str], ply: int) -> str:
            return notation.line(board, moves, ply + problem.first_ply, aim == "stalemate")

        own = problem.line[check.ply]
        place = f"The line breaks at {written([own], check.ply)}"
        if check.fault == "fails":
            return f"{place}: that does not lead to {aim} in time"
        if check.fault == "refuted":
            board.push_uci(own)
            doubt = " within the restrictions" if problem.restrictions else ""
            return f"{place}: {written(check.moves, check.ply + 1)}! refutes it{doubt}"
        return f"{place}: {written(check.moves, check.ply)} is a {check.fault} continuation"


def verdict(problem: Composition, solutions: int, is_short: bool, is_complete: bool) -> Verdict:
    """A fault that was found stands. That there is none takes a complete search."""
    if is_short:
        return "short"
    if solutions > problem.intended:
        return "cooked"
    if not is_complete:
        return "unknown"
    return "sound" if solutions == problem.intended else "unsolvable"


def _require_verdict(answer: Answer, shown: Verdict) -> None:
    if answer.verdict != shown:
        raise CheckError(f"its verdict is {answer.verdict}, which its solutions do not bear out")


def with_verdict(answer: Answer, claim: str) -> str:
    return claim if answer.verdict == "unknown" else f"it is {answer.verdict}: {claim}"
