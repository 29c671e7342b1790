"""Direct play, #n and =n. A directmate has the search and the exports of a mate."""

from typing import Any

from satranj.families.chess.composition import with_verdict
from satranj.families.chess.forced_engines import KeyEngine, NewEngine, mate_search
from satranj.families.chess.forced_play import ForcedPlay
from satranj.families.chess.mate import MateFamily
from satranj.families.family import ExportedFormula
from satranj.models.answer import Answer, Form
from satranj.models.play import Game
from satranj.models.request import Request, Style
from satranj.parallel.resources import Resources
from satranj.search import has_kernel


class DirectPlay(ForcedPlay):
    def _as_mate(self) -> MateFamily:
        return MateFamily(self.problem.as_mate)

    def _mates(self) -> bool:
        return self.problem.terms.aim == "mate"

    def task(self, first: str, second: str) -> str:
        return f"{self.problem.terms.aim} in {self.problem.n}"

    def searching(
        self, request: Request, resources: Resources
    ) -> tuple[Game[Any], KeyEngine | None]:
        problem = self.problem
        # A two-mover is solved before the kernel has started its threads.
        if not self._mates() or (has_kernel() and problem.n <= 2 and not problem.has_limits):
            return super().searching(request, resources)
        if not has_kernel():
            game, _ = super().searching(request, resources)
            return game, mate_search(problem.question, problem.ending, request, resources)
        from satranj.search.chess.kernel import Kernel, NativeGame

        kernel, rules = Kernel(problem.question, resources), (problem.ending, problem.restrictions)
        return NativeGame(problem.fen, *rules, kernel.table, resources.poll), kernel

    def search_for_parts(self) -> NewEngine:
        return mate_search if self._mates() else super().search_for_parts()

    def require_form(self, form: Form, style: Style) -> None:
        if form != "qdimacs" or not self._mates():
            super().require_form(form, style)

    def exported(self, form: Form, style: Style) -> ExportedFormula:
        if self._mates():
            return self._as_mate().exported(form, style)
        return super().exported(form, style)

    def certified_claim(self, answer: Answer) -> str:
        if self._mates():
            return with_verdict(answer, self._as_mate().certified_claim(answer))
        return super().certified_claim(answer)


FAMILY = DirectPlay
