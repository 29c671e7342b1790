"""Mate in n: one key up a ladder of restrictions, every key, or the shortest mate."""

from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import chess

from satranj.certificates.claim import Claim
from satranj.families.back_end import back_end
from satranj.families.chess import arguments
from satranj.families.chess.forced import ForcedFamily, KeyTally, limits_text
from satranj.families.chess.forced_engines import (
    KeyEngine,
    Slots,
    prover,
    search,
    with_whole_strategies,
)
from satranj.families.chess.position import playable
from satranj.families.family import ExportedFormula, Solutions, require_few_clauses
from satranj.families.tally import Listener, Tally
from satranj.formats.fen import read_fen
from satranj.models.answer import Answer, Form
from satranj.models.errors import CheckError, InputError
from satranj.models.findings import Finding, Key, NoMateWithin, Obstacle, Refutation, Shorter
from satranj.models.mate import UNRESTRICTED, Mate, Question, Restrictions
from satranj.models.play import Node
from satranj.models.position import side_name
from satranj.models.request import Engine, Goal, Request, Style
from satranj.models.stipulation import DIRECTMATE
from satranj.models.stored import Versions
from satranj.models.view import View
from satranj.parallel.resources import Resources
from satranj.render.notation import USUAL, Notation, in_english
from satranj.render.text import count_lines
from satranj.render.variations import numbered, variations
from satranj.search import has_kernel
from satranj.solvers.catalogue import is_program
from satranj.verify.chess import legal_move

if TYPE_CHECKING:
    from satranj.families.chess.formulas import MovesFormula

_FEWEST_IN_SLOTS, _MOST_IN_SLOTS = 7, 15


class MateFamily(ForcedFamily[Mate]):
    problem_type = Mate
    summary = "find a forced mate in at most N moves"

    @classmethod
    def add_arguments(cls, command: ArgumentParser) -> None:
        option, length = command.add_argument, arguments.mate_length
        option("position", metavar="POSITION", help=arguments.POSITION_HELP)
        option("n", metavar="N", type=length, help="the most moves that the attacker has")
        option("--after", metavar="MOVES", default="", help='play these first: "1.Sb8 Kb4 2.Kd6"')
        option("--shortest", action="store_true", help="find the least number of moves, up to N")
        option(
            "--estimate", action="store_true", help="estimate the running time instead of solving"
        )
        arguments.add_language(option)
        arguments.add_search_options(
            command,
            "With none, the search for one key widens flights and threat by itself, up to brute "
            "force. A range such as 1..3 widens between its bounds.",
        )

    @classmethod
    def problems_from(cls, given: Namespace) -> list[Mate]:
        names = ("flights", "threat", "checks_only", "defences", "brute_force", "shortest")
        options = {name: getattr(given, name) for name in names}
        fen = read_fen(given.position, given.language)
        return [Mate(fen, given.n, after=in_english(given.after, given.letters), **options)]

    def automatic_engine(self, goal: Goal) -> Engine:
        deepest = max(self.problem.question.moves, *(rung.threat for rung in self.problem.ladder))
        return "search" if deepest > 2 and has_kernel() else "sat"

    def needs_kernel(self, request: Request) -> bool:
        return True

    def optimises(self) -> bool:
        return self.problem.shortest

    def seconds_to_cross_check(self, answer: Answer) -> float:
        is_long = self.problem.question.moves > 4 and not self.problem.shortest
        # The replay has already proved such an answer, and SAT is unlikely to.
        if is_long and answer.keys and (answer.engine, answer.goal) == ("search", "one"):
            return 10
        return super().seconds_to_cross_check(answer)

    def shorter_problems(self) -> Mapping[int, Mate]:
        lengths = range(self.problem.played + 1, self.problem.n + 1)
        return {n: replace(self.problem, n=n, shortest=False) for n in lengths}

    def findings(self, request: Request, resources: Resources) -> Iterator[Finding]:
        if request.has_formulas and not resources.is_long_run and self._is_best_in_slots(request):
            engine: KeyEngine = Slots(back_end(request, resources))
        else:
            new_engine = prover if request.has_formulas else search
            engine = self.engine(new_engine, request, resources)
        return with_whole_strategies(self._findings_of(engine, request), request, engine)

    def _is_best_in_slots(self, request: Request) -> bool:
        """Against pieces few moves leave one defence, and testing those in turn is faster.

        That takes thousands of small formulas, which is slow if each starts a program.
        """
        question, limits = self.problem.question, self.problem.restrictions
        board = chess.Board(question.fen)
        has_pieces = board.occupied_co[not board.turn] & ~board.pawns & ~board.kings
        is_one_line = limits.defences == 1 and not (limits.threat or question.given)
        starts_a_program = is_program(request.solver)
        is_faster = starts_a_program or (question.moves >= _FEWEST_IN_SLOTS and not has_pieces)
        return is_one_line and is_faster and question.moves <= _MOST_IN_SLOTS

    def _findings_of(self, engine: KeyEngine, request: Request) -> Iterator[Finding]:
        problem, question, ladder = self.problem, self.problem.question, self.problem.ladder
        if request.certifies and not problem.has_limits:
            # The automatic ladder would leave a refutation under limits that nobody asked for.
            ladder = [UNRESTRICTED]
        yield from _faults_of_the_given_move(question)
        if problem.shortest:
            best = yield from _shortest(engine, question, ladder)
            if best and request.wants_every:
                shortened = replace(question, moves=best.strategy.length)
                yield from engine.keys(shortened, problem.restrictions)
            elif best:
                yield best
        elif request.wants_every:
            yield from engine.keys(question, problem.restrictions)
        else:
            yield from engine.first_key(question, ladder)

    def tally(self, request: Request, listener: Listener | None = None) -> Tally:
        return KeyTally(self.problem, request)

    def require_form(self, form: Form, style: Style) -> None:
        if form != "qdimacs":
            super().require_form(form, style)

    def whole_formula(self) -> "MovesFormula":
        self._require_no_optimum()
        return super().whole_formula()

    def exported(self, form: Form, style: Style) -> ExportedFormula:
        if form != "qdimacs":
            return super().exported(form, style)
        from satranj.encoders.mate import quantified
        from satranj.families.chess.formulas import comments_on_a_tree

        self._require_no_optimum()
        require_few_clauses(quantified.estimate_clauses(self.problem))
        return ExportedFormula(
            quantified.encode(self.problem), (), comments_on_a_tree(self.problem)
        )

    def _require_no_optimum(self) -> None:
        if self.problem.shortest:
            raise InputError("a formula cannot optimise: leave out --shortest")

    def checked_fields(self) -> Sequence[str]:
        return *super().checked_fields(), "value", "bounds", "refutation", "refutation_proved"

    def claims(self, answer: Answer, style: Style, versions: Versions) -> Iterator[Claim]:
        moves, strategies = self.problem.question.moves, answer.strategies
        if not strategies:
            is_absolute = answer.status == "impossible"
            yield from self.no_mate(
                "none", moves, is_absolute, versions, refutation=answer.refutation
            )
            return
        if self.problem.shortest:
            moves = min(strategy.length for strategy in strategies)
            if any(strategy.length > moves for strategy in strategies):
                raise CheckError("a key is listed that is not shown to mate as soon as the others")
            yield from self.no_mate("no-shorter", moves - 1, answer.value is not None, versions)
        if answer.goal != "one" and not self.problem.question.given:
            yield from self.no_mate("no-other", moves, answer.complete, versions, answer.keys or ())

    def no_mate(
        self,
        name: str,
        moves: int,
        is_absolute: bool,
        versions: Versions,
        keys: Sequence[str] = (),
        refutation: str | None = None,
    ) -> Iterator[Claim]:
        """What an answer claims without reservation is refuted without restrictions."""
        from satranj.families.chess.claims import ENCODINGS

        board, given = chess.Board(self.problem.question.fen), self.problem.question.given
        if refutation is not None:
            if not given:
                raise CheckError("it names a refutation, but no move to refute")
            board.push_uci(given)
            board.push(legal_move(board, refutation))
            moves, given = moves - 1, None
        if moves:
            limits = UNRESTRICTED if is_absolute else self.problem.restrictions
            yield ENCODINGS.at(versions)(name, Node(board, moves, limits, DIRECTMATE, given, keys))

    def certified_claim(self, answer: Answer) -> str:
        problem, scope = self.problem, self.scope
        if not answer.strategies:
            line = [*problem.after, *filter(None, [answer.refutation])]
            after = f" after {numbered(chess.Board(problem.fen), line)}" if line else ""
            return f"there is no mate in {problem.n}{after}{scope(answer.status == 'impossible')}"
        claims = [self.keys_claim(answer)]
        if problem.shortest:
            claims.append(f"there is no shorter mate{scope(answer.value is not None)}")
        if answer.goal != "one" and not problem.question.given:
            claims.append(f"there is no other key{scope(answer.complete)}")
        return ", and ".join(claims)

    def statement(self) -> str:
        problem, board = self.problem, chess.Board(self.problem.fen)
        within = f" ({limits_text(problem.restrictions)})" if problem.restrictions else ""
        after = f", after {numbered(board, problem.after)}" if problem.after else ""
        return f"{side_name(board.turn)} to play and mate in {problem.n}{within}{after}"

    def figures(self, answer: Answer) -> list[str]:
        return count_lines(answer, "key")

    def view(self, answer: Answer, unfold: bool = False, notation: Notation = USUAL) -> View:
        lines = self._lines(answer, unfold, notation)
        return self.heading()._replace(lines=lines, closing=self.closing(answer))

    def _lines(self, answer: Answer, unfold: bool, notation: Notation) -> Iterator[str]:
        for strategy in answer.strategies or ():
            yield from variations(self.problem.start(), strategy, unfold, notation)
            yield ""
        yield from self._remarks(answer, notation)

    def _remarks(self, answer: Answer, notation: Notation) -> Iterator[str]:
        problem, board = self.problem, self.problem.start()
        if answer.keys and "witness-checked" not in answer.evidence:
            yield "The strategy was not replayed in full; --cross-check does that, given time"
        if answer.refutation:
            board.push_uci(problem.after[-1])
            label = "Refutation" if answer.refutation_proved else "Unproved refutation"
            yield f"{label}: {numbered(board, [answer.refutation], notation)}!"
        elif answer.keys and problem.question.given:
            yield "Every defence loses"
        if answer.value is not None:
            yield f"The shortest mate is in {answer.value}, proved"
        elif answer.bounds:
            lower, upper = answer.bounds
            yield f"The shortest mate found is in {upper}; one in {lower} is not ruled out"
        elif answer.mate_in and answer.mate_in < problem.n:
            yield f"There is a mate in {answer.mate_in}"
        if answer.restrictions:
            yield f"Limits: {limits_text(answer.restrictions)}"

    def picture(self, answer: Answer, solutions: Solutions) -> View:
        notes = [answer.reason or "", *self._remarks(answer, USUAL)]
        view, board = View(self.statement(), notes=notes), self.problem.start()
        return playable(view, answer, board, len(board.move_stack), "mate", f"#{self.problem.n}")


def _faults_of_the_given_move(question: Question) -> Iterator[Finding]:
    """Two ways to fail that leave an engine no defence to name."""
    if question.given:
        board = chess.Board(question.fen)
        board.push_uci(question.given)
        if board.is_stalemate():
            yield Obstacle("the last move given is stalemate")
        elif question.moves == 1 and not board.is_checkmate():
            yield Refutation(next(iter(board.legal_moves)).uci(), UNRESTRICTED)


def _shortest(
    engine: KeyEngine, question: Question, ladder: list[Restrictions]
) -> Generator[Finding, None, Key | None]:
    best = None
    while question.moves:
        found = None
        for finding in engine.first_key(question, ladder):
            if isinstance(finding, Key):
                found = finding
            elif not (best and isinstance(finding, Refutation)):
                yield finding
        if found is None:
            if not ladder[-1]:
                yield NoMateWithin(question.moves)
            break
        best = found
        yield Shorter(best)
        question = replace(question, moves=best.strategy.length - 1)
    return best


FAMILY = MateFamily
