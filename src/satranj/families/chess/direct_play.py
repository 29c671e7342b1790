"""Direct play, #n and =n. A directmate has the exports of a mate."""

from satranj.families.chess.forced_play import ForcedPlay
from satranj.families.chess.mate import MateFamily
from satranj.families.family import ExportedFormula
from satranj.models.answer import Form
from satranj.models.request import Style


class DirectPlay(ForcedPlay):
    def _as_mate(self) -> MateFamily:
        return MateFamily(self.problem.as_mate)

    def _mates(self) -> bool:
        return self.problem.terms.aim == "mate"

    def task(self, first: str, second: str) -> str:
        return f"{self.problem.terms.aim} in {self.problem.n}"

    def require_form(self, form: Form, style: Style) -> None:
        if form != "qdimacs" or not self._mates():
            super().require_form(form, style)

    def exported(self, form: Form, style: Style) -> ExportedFormula:
        if self._mates():
            return self._as_mate().exported(form, style)
        return super().exported(form, style)


FAMILY = DirectPlay
