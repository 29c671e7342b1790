"""Compositions whose solutions are lines: those of each length, and then the set play."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

import chess

from satranj.certificates.claim import Claim
from satranj.families.chess.composition import CompositionFamily, judged
from satranj.families.chess.faults import Found
from satranj.families.family import Solutions
from satranj.families.tally import Fields, Listener, Tally, witnessed
from satranj.models.answer import Answer
from satranj.models.composition import MAX_SOLUTIONS, Composition
from satranj.models.errors import CheckError, UndecidedError
from satranj.models.findings import Finding, HelpLine, Stage
from satranj.models.play import Fault
from satranj.models.request import Request, Style
from satranj.models.stored import Versions
from satranj.models.view import MOST_DRAWN_LINES, View
from satranj.parallel.resources import Poll, Resources, ignore
from satranj.play.tree import check_helped_line
from satranj.render.notation import Notation
from satranj.render.text import counted

if TYPE_CHECKING:
    from satranj.encoders.mate.ply import Ply
    from satranj.families.chess.formulas import MovesFormula
    from satranj.logic.formula import Formula

Line = tuple[str, ...]
Lister = Callable[[str, int], Iterator[Line]]
"""Gives the solutions from a FEN that have exactly so many plies. Shorter ones are asked first."""

MAX_SET_PLAY = 1000
_MOST_LINES = 50


class LinePlay(CompositionFamily):
    # A line is one hard formula, where forced play is many easy ones.
    solver = "cadical195"

    @abstractmethod
    def lister(self, request: Request, resources: Resources) -> Lister: ...

    @abstractmethod
    def check_line(self, line: HelpLine) -> None:
        """By the rules alone. Raises CheckError if it is no solution."""

    @abstractmethod
    def encode(self, plies: int, versions: Versions | None) -> "tuple[Formula, list[Ply]]":
        """It has a model for each solution with so many plies."""

    def findings(self, request: Request, resources: Resources) -> Iterator[Finding]:
        problem, terms, found = self.problem, self.problem.terms, 0
        solutions = self.lister(request, resources)
        for length in terms.lengths:
            yield Stage(f"{length} of {terms.plies} plies")
            for moves in solutions(problem.fen, length):
                if (found := found + 1) > MAX_SOLUTIONS:
                    raise UndecidedError(f"there are more than {MAX_SOLUTIONS:,} solutions")
                yield HelpLine(moves)
        if request.wants_play and (problem.shows_tries or problem.set_play):
            yield from self._set_play(solutions)

    def _set_play(self, solutions: Lister) -> Iterator[Finding]:
        problem, board, terms = self.problem, self.problem.start(), self.problem.terms.of_set_play
        lengths = terms.lengths if terms and not board.is_check() else range(0)
        board.push(chess.Move.null())
        has_set_play = False
        for plies in lengths[-1:]:
            yield Stage("set play")
            for moves in islice(solutions(board.fen(), plies), MAX_SET_PLAY):
                has_set_play = True
                yield HelpLine(moves, is_set_play=True)
        # Shorter set play is not listed, but it keeps the author's promise.
        shorter = (line for plies in lengths[:-1] for line in solutions(board.fen(), plies))
        if problem.set_play and not has_set_play and not any(shorter):
            yield Fault("set play missing")

    def check(self, finding: Finding, poll: Poll) -> None:
        if isinstance(finding, HelpLine):
            self.check_line(finding)

    def solution_of(self, finding: Finding) -> tuple[Line, bool] | None:
        if not isinstance(finding, HelpLine) or finding.is_set_play:
            return None
        return finding.moves, len(finding.moves) < self.problem.terms.plies

    def play_after(self, key: str, answer: Answer, resources: Resources) -> set[Line]:
        """The moves of the author's solution, or else of any that begins with the key."""
        stated = [line for line in self.problem.stated_lines if line[0] == key and line[1:]]
        lines = stated or [line for line in answer.solutions or () if line[0] == key]
        return {(move,) for line in lines for move in line[1:]}

    def tally(self, request: Request, listener: Listener | None = None) -> Tally:
        return _HelpTally(self.problem, request)

    def whole_formula(self) -> "MovesFormula":
        from satranj.families.chess.formulas import of_a_line

        return of_a_line(*self.encode(self.problem.terms.plies, None), "solution of full length")

    def decoded(self, names: list[str]) -> Finding:
        from satranj.formats.chess_model import line_named

        return HelpLine(line_named(self.problem.start(), self.problem.terms.plies, names))

    def checked_fields(self) -> Sequence[str]:
        return "verdict", "count", "solutions", "short_solutions"

    def check_witnesses(self, answer: Answer) -> int:
        solutions = answer.solutions or ()
        lines = (*solutions, *(answer.short_solutions or ()))
        for number, line in enumerate(lines):
            self.check(HelpLine(line), ignore)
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
        from satranj.families.chess.claims import NoOtherHelp

        fen, lines = self.problem.fen, (*(answer.solutions or ()), *(answer.short_solutions or ()))
        for plies in reversed(self.problem.terms.lengths):
            encode = partial(self.encode, plies, versions)
            listed = [line for line in lines if len(line) == plies]
            yield NoOtherHelp(f"no-other.{plies}-plies", fen, encode, listed)

    def certified_claim(self, answer: Answer) -> str:
        return self.with_verdict(answer, f"exactly {_numbers_of_lines(answer)}")

    def found_in(self, answer: Answer) -> Found:
        return Found(answer.solutions or (), answer.short_solutions or (), answer.complete)

    def solution_lines(self, answer: Answer, unfold: bool, notation: Notation) -> Iterator[str]:
        def section(title: str, lines: Solutions | None, passes: bool) -> Iterator[str]:
            if not lines:
                return
            yield title
            for index, line in enumerate(lines if unfold else lines[:_MOST_LINES]):
                is_dual = not passes and index > 0 and line[0] == lines[index - 1][0]
                written = self._written(line, passes, notation)
                yield f"  {written} (dual)" if is_dual else f"  {written}"
            if len(lines) > _MOST_LINES and not unfold:
                yield f"  and {len(lines) - _MOST_LINES:,} more, which --unfold prints"
            yield ""

        yield from section("Set play", answer.set_play, passes=True)
        yield from section("Short solutions", answer.short_solutions, passes=False)
        yield from section("Solution", answer.solutions, passes=False)

    def compact_solution(self, answer: Answer, notation: Notation) -> str:
        lines = [(line, True) for line in answer.set_play or () if self.problem.set_play]
        lines += [(line, False) for line in answer.short_solutions or answer.solutions or ()]
        written = [self._written(line, passes, notation) for line, passes in lines[:_MOST_LINES]]
        more = len(lines) - len(written)
        return "; ".join([*written, f"and {more:,} more"] if more else written)

    def _written(self, line: Sequence[str], passes: bool, notation: Notation) -> str:
        problem, board = self.problem, self.problem.start()
        if passes:
            board.push(chess.Move.null())
        first_ply, marks_stalemate = (
            (problem.first_ply + passes) % 2,
            problem.terms.aim == "stalemate",
        )
        first, *others = (
            notation.line(board, each, first_ply, marks_stalemate)
            for each in problem.with_replies(line, passes)
        )
        return "/".join([first, *(each.split()[-1] for each in others)])

    def as_drawn(self, answer: Answer) -> Answer:
        def whole(lines: Solutions | None, passes: bool = False) -> tuple[Line, ...]:
            shown, rest = (lines or ())[:MOST_DRAWN_LINES], (lines or ())[MOST_DRAWN_LINES:]
            replied = (each for line in shown for each in self.problem.with_replies(line, passes))
            return (*replied, *map(tuple, rest))

        return replace(
            answer,
            solutions=whole(answer.solutions),
            short_solutions=whole(answer.short_solutions),
            set_play=whole(answer.set_play, passes=True),
        )

    def picture(self, answer: Answer, solutions: Solutions) -> View:
        view = super().picture(answer, solutions)
        cuts = [
            f"The first {MOST_DRAWN_LINES:,} of {len(lines):,} {name} are shown"
            for name, lines in (
                ("solutions", answer.solutions),
                ("short solutions", answer.short_solutions),
                ("lines of set play", answer.set_play),
            )
            if lines and len(lines) > MOST_DRAWN_LINES
        ]
        return view._replace(notes=[*view.notes, *cuts])

    def remarks(self, answer: Answer) -> Iterator[str]:
        if answer.short_solutions:
            yield f"solved in {self.problem.terms.moves_in(len(answer.short_solutions[0])):g}"
        if answer.solutions:
            yield self.found_text(answer, len(answer.solutions), "solution")
        if answer.solutions and answer.duals is not None:
            yield counted(answer.duals, "dual") if answer.duals else "no duals"


class _HelpTally(Tally):
    def __init__(self, problem: Composition, request: Request) -> None:
        super().__init__(problem, request)
        self._composition = problem
        self._lines: list[tuple[str, ...]] = []
        self._set_play: list[tuple[str, ...]] = []
        self._faults: list[Fault] = []

    def add(self, finding: Finding) -> None:
        if isinstance(finding, HelpLine):
            (self._set_play if finding.is_set_play else self._lines).append(finding.moves)
            self._count = len(self._lines)
        elif isinstance(finding, Fault):
            self._faults.append(finding)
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
        fields |= judged(problem, Found(solutions, shorter, fields["complete"], self._faults))
        return fields | {
            "count": fields["count"] and len(solutions),
            "solutions": solutions,
            "short_solutions": shorter,
            "set_play": tuple(sorted(self._set_play)),
            "duals": len(solutions) - len({line[0] for line in solutions}),
        }


def _numbers_of_lines(answer: Answer) -> str:
    solutions, shorter = len(answer.solutions or ()), len(answer.short_solutions or ())
    return f"{counted(solutions, 'solution')} of full length, and {shorter:,} shorter"
