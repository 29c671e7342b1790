"""Reflex play, r#n and semi-r#n: a selfmate in which a side that can mate at once must do so."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from satranj.certificates.claim import Ask, Claim
from satranj.families.back_end import back_end
from satranj.families.chess.forced_play import ForcedPlay
from satranj.families.family import MAX_EXPORTED_CLAUSES, ExportedFormula
from satranj.models.answer import Answer
from satranj.models.errors import InputError
from satranj.models.findings import Finding, Key
from satranj.models.mate import UNRESTRICTED
from satranj.models.play import Game
from satranj.models.request import Request, Style
from satranj.models.stipulation import REFLEX
from satranj.models.stored import Versioned, Versions
from satranj.parallel.resources import Poll, Resources
from satranj.search.chess.reflex import reflex_game
from satranj.verify.chess import check_key
from satranj.verify.reflex import ReflexReplay, permitted_defences

if TYPE_CHECKING:
    from satranj.encoders.mate.ply import Ply
    from satranj.families.chess.formulas import MovesFormula
    from satranj.logic.formula import Formula


class ReflexPlay(ForcedPlay):
    @property
    def _binds_both(self) -> bool:
        return self.problem.terms.play == REFLEX

    def task(self, first: str, second: str) -> str:
        aim, bound = self.problem.terms.aim, "Either side" if self._binds_both else second
        return f"force {second} to {aim} in {self.problem.n}. {bound} must {aim} if it can"

    def playing(self, request: Request, resources: Resources) -> tuple[Game[Any], None]:
        rules = self.problem.fen, self.problem.ending, self._binds_both
        if request.has_formulas:
            from satranj.encoders.mate.reflex import EncodedReflexGame

            return EncodedReflexGame(*rules, back_end(request, resources)), None
        return reflex_game(*rules, self.problem.n, resources), None

    def is_split(self, request: Request, resources: Resources) -> bool:
        return False

    def require_divisible(self, request: Request) -> None:
        raise InputError("reflex play is solved in one run: leave out --resume and --cluster")

    def check(self, finding: Finding, poll: Poll) -> None:
        if isinstance(finding, Key):
            check_key(
                self.problem, finding, poll, partial(ReflexReplay, binds_both=self._binds_both)
            )

    def versioned(self) -> Sequence[Versioned[Any]]:
        from satranj.families.chess.claims import REFLEX_ENCODINGS

        return [REFLEX_ENCODINGS]

    def _encode(self, moves: int, versions: Versions | None) -> "tuple[Formula, list[Ply]]":
        from satranj.families.chess.claims import REFLEX_ENCODINGS

        problem, most = self.problem, MAX_EXPORTED_CLAUSES
        encode = REFLEX_ENCODINGS.at(versions)
        if not (
            encoded := encode(problem.fen, moves, problem.ending.mates, self._binds_both, most)
        ):
            raise InputError(f"the formula is too large: it would pass {most:,} clauses")
        return encoded

    def whole_formula(self) -> "MovesFormula":
        from satranj.families.chess.formulas import MovesFormula, comments_on_a_tree

        formula, plies = self._encode(self.problem.n, None)
        exported = ExportedFormula(formula, plies[0].variables, comments_on_a_tree(self.problem))
        return MovesFormula(exported, plies)

    def decoded(self, names: list[str]) -> Finding:
        from satranj.formats.chess_model import strategy_named

        defences = partial(permitted_defences, ending=self.problem.ending)
        return Key(strategy_named(self.problem, names, defences), UNRESTRICTED)

    def claims(self, answer: Answer, style: Style, versions: Versions) -> Iterator[Claim]:
        from satranj.families.chess.claims import NoOtherKey

        n, fen, strategies = self.problem.n, self.problem.fen, answer.strategies or ()
        name = "no-other" if strategies else "none"
        yield NoOtherKey(name, fen, partial(self._encode, n, versions), answer.keys or ())
        if 1 < n == min((strategy.length for strategy in strategies), default=0):
            yield NoOtherKey("no-shorter", fen, partial(self._encode, n - 1, versions), ())

    def adviser(self, resources: Resources) -> Ask:
        return lambda _: {}


FAMILY = ReflexPlay
