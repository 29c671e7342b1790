"""Help play, h#n and h=n: the solutions of each length, and then the set play."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

import chess

from satranj.certificates.claim import Claim
from satranj.families.back_end import back_end
from satranj.families.chess.composition import CompositionFamily, verdict, with_verdict
from satranj.families.chess.position import Line, Sequences, board_after
from satranj.families.family import Solutions
from satranj.families.tally import Fields, Listener, Tally, witnessed
from satranj.models.answer import Answer, Verdict
from satranj.models.composition import MAX_SOLUTIONS, Composition
from satranj.models.errors import CheckError, UndecidedError
from satranj.models.findings import Finding, HelpLine, Stage
from satranj.models.request import Request, Style
from satranj.models.stipulation import Aim
from satranj.models.stored import Versions
from satranj.parallel.resources import Resources
from satranj.parallel.work import Outcome
from satranj.play.tree import check_helped_line
from satranj.render.notation import Notation
from satranj.render.text import counted
from satranj.search.chess.help import HelpSearch
from satranj.verify.chess import Poll, check_help_line

if TYPE_CHECKING:
    from satranj.families.chess.formulas import MovesFormula

MAX_SET_PLAY = 1000
# Shorter play is one easy formula.
_SPLIT_FROM_PLIES = 6
_MOST_LINES = 50


class HelpPlay(CompositionFamily):
    # Help play is one hard formula, where forced play is many easy ones.
    solver = "cadical195"

    def task(self, first: str, second: str) -> str:
        terms = self.problem.terms
        if terms.has_half_move:
            return f"{terms.aim} in {terms.moves + 1} with {second}'s help"
        return f"help {second} to {terms.aim} in {terms.moves}"

    def findings(self, request: Request, resources: Resources) -> Iterator[Finding]:
        problem, plies, found = self.problem, self.problem.terms.plies, 0
        search = HelpSearch(problem.fen, plies, problem.ending.mates, resources)
        solutions = partial(_solutions, request, resources, search, problem.terms.aim)
        for length in range(2 - plies % 2, plies + 1, 2):
            yield Stage(f"{length} of {plies} plies")
            for moves in solutions(problem.fen, length):
                if (found := found + 1) > MAX_SOLUTIONS:
                    raise UndecidedError(f"there are more than {MAX_SOLUTIONS:,} solutions")
                yield HelpLine(moves)
        board = problem.start()
        if request.wants_play and problem.shows_tries and plies > 1 and not board.is_check():
            yield Stage("set play")
            board.push(chess.Move.null())
            for moves in islice(solutions(board.fen(), plies - 1), MAX_SET_PLAY):
                yield HelpLine(moves, is_set_play=True)

    def check(self, finding: Finding, poll: Poll) -> None:
        if isinstance(finding, HelpLine):
            check_help_line(self.problem, finding)

    def tally(self, request: Request, listener: Listener | None = None) -> Tally:
        return _HelpTally(self.problem, request)

    def whole_formula(self) -> "MovesFormula":
        from satranj.families.chess.formulas import of_a_line

        terms = self.problem.terms
        return of_a_line(self.problem.fen, terms.plies, terms.aim, "solution of full length")

    def decoded(self, names: list[str]) -> Finding:
        from satranj.formats.chess_model import line_named

        return HelpLine(line_named(self.problem.start(), self.problem.terms.plies, names))

    def checked_fields(self) -> Sequence[str]:
        return "verdict", "count", "solutions", "short_solutions"

    def check_witnesses(self, answer: Answer) -> int:
        solutions = answer.solutions or ()
        lines = (*solutions, *(answer.short_solutions or ()))
        for number, line in enumerate(lines):
            check_help_line(self.problem, HelpLine(line))
            if (len(line) == self.problem.terms.plies) != (number < len(solutions)):
                raise CheckError(f"{' '.join(line)} is listed with solutions of another length")
        if len(set(lines)) < len(lines):
            raise CheckError("a solution is listed twice")
        if lines and (answer.status == "impossible" or answer.count not in (None, len(solutions))):
            raise CheckError("its status or its count does not match its solutions")
        return len(lines)

    def witnessed_claim(self, answer: Answer) -> str:
        return f"{_numbers_of_lines(answer)}; no other is ruled out"

    def claims(self, answer: Answer, style: Style, versions: Versions) -> Iterator[Claim]:
        from satranj.families.chess.claims import LINE_ENCODINGS, NoOtherHelp

        fen, lines = self.problem.fen, (*(answer.solutions or ()), *(answer.short_solutions or ()))
        for plies in range(self.problem.terms.plies, 0, -2):
            encode = partial(LINE_ENCODINGS.at(versions), fen, plies, self.problem.terms.aim)
            listed = [line for line in lines if len(line) == plies]
            yield NoOtherHelp(f"no-other.{plies}-plies", fen, encode, listed)

    def certified_claim(self, answer: Answer) -> str:
        return with_verdict(answer, f"exactly {_numbers_of_lines(answer)}")

    def verdict_on(self, answer: Answer) -> Verdict:
        solutions, is_short = len(answer.solutions or ()), bool(answer.short_solutions)
        return verdict(self.problem, solutions, is_short, answer.complete)

    def solution_lines(self, answer: Answer, unfold: bool, notation: Notation) -> Iterator[str]:
        def section(title: str, lines: Solutions | None, passes: bool) -> Iterator[str]:
            if not lines:
                return
            board, first_ply = self.problem.start(), (self.problem.first_ply + passes) % 2
            if passes:
                board.push(chess.Move.null())
            yield title
            for index, line in enumerate(lines if unfold else lines[:_MOST_LINES]):
                is_dual = not passes and index > 0 and line[0] == lines[index - 1][0]
                written = notation.line(
                    board, line, first_ply, self.problem.terms.aim == "stalemate"
                )
                yield f"  {written} (dual)" if is_dual else f"  {written}"
            if len(lines) > _MOST_LINES and not unfold:
                yield f"  and {len(lines) - _MOST_LINES:,} more, which --unfold prints"
            yield ""

        yield from section("Set play", answer.set_play, passes=True)
        yield from section("Short solutions", answer.short_solutions, passes=False)
        yield from section("Solution", answer.solutions, passes=False)

    def remarks(self, answer: Answer) -> Iterator[str]:
        if answer.short_solutions:
            yield f"solved in {len(answer.short_solutions[0]) / 2:g}"
        if answer.solutions:
            yield self.found_text(answer, len(answer.solutions), "solution")
        if answer.solutions and answer.duals is not None:
            yield counted(answer.duals, "dual") if answer.duals else "no duals"


def _solutions(
    request: Request, resources: Resources, search: HelpSearch, aim: Aim, fen: str, plies: int
) -> Iterator[tuple[str, ...]]:
    """Those of exactly so many plies."""
    if resources.scheduler and (resources.is_long_run or plies >= _SPLIT_FROM_PLIES):
        work = _HelpLines(request, resources.for_a_part(), fen, plies, aim)
        with closing(resources.scheduler.run(work)) as outcomes:
            for _, outcome in outcomes:
                yield from map(tuple, outcome.found)
    elif request.has_formulas:
        from satranj.encoders.sequences import solutions

        yield from solutions(fen, plies, aim, back_end(request, resources))
    else:
        yield from search.solutions(fen, plies, MAX_SOLUTIONS + 1)


@dataclass
class _HelpLines(Sequences):
    aim: Aim

    def identity(self) -> object:
        return ["help play", self.aim == "mate", super().identity()]

    def run(self, part: Line, seconds: float) -> Outcome:
        fen, left = board_after(self.fen, part).fen(), self.plies - len(part)
        search = HelpSearch(fen, left, self.aim == "mate", self.resources)
        found = _solutions(self.request, self.resources, search, self.aim, fen, left)
        return Outcome([[*part, *line] for line in islice(found, MAX_SOLUTIONS + 1)])


class _HelpTally(Tally):
    def __init__(self, problem: Composition, request: Request) -> None:
        super().__init__(problem, request)
        self._composition = problem
        self._lines: list[tuple[str, ...]] = []
        self._set_play: list[tuple[str, ...]] = []

    def add(self, finding: Finding) -> None:
        if isinstance(finding, HelpLine):
            (self._set_play if finding.is_set_play else self._lines).append(finding.moves)
            self._count = len(self._lines)
        else:
            super().add(finding)

    def _fields(self) -> Fields:
        problem, fields = self._composition, super()._fields() | witnessed(self._lines)
        solutions = tuple(sorted(line for line in self._lines if len(line) == problem.terms.plies))
        shorter = tuple(sorted(set(self._lines).difference(solutions), key=lambda s: (len(s), s)))
        if problem.line and fields["complete"]:
            fields["line_check"] = check_helped_line(
                problem.line, solutions, shorter, problem.intended
            )
        return fields | {
            "count": fields["count"] and len(solutions),
            "solutions": solutions,
            "short_solutions": shorter,
            "set_play": tuple(sorted(self._set_play)),
            "duals": len(solutions) - len({line[0] for line in solutions}),
            "verdict": verdict(problem, len(solutions), bool(shorter), fields["complete"]),
        }


def _numbers_of_lines(answer: Answer) -> str:
    solutions, shorter = len(answer.solutions or ()), len(answer.short_solutions or ())
    return f"{counted(solutions, 'solution')} of full length, and {shorter:,} shorter"


FAMILY = HelpPlay
