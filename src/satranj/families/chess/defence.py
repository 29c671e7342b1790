"""#-n: whatever the side to move plays, it is mated in n."""

from collections.abc import Iterator
from typing import Any, NoReturn

from satranj.families.chess.direct_play import DirectPlay
from satranj.families.chess.forced_play import ForcedPlay, PlayTally
from satranj.families.chess.mate import MateFamily
from satranj.families.family import Solutions
from satranj.families.tally import Fields, Listener, Tally
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.errors import InputError
from satranj.models.findings import Finding, Key, Refutation, Stage
from satranj.models.mate import UNRESTRICTED, Mate
from satranj.models.play import PASS, Game, Strategy
from satranj.models.request import Request
from satranj.models.view import View
from satranj.parallel.resources import Resources
from satranj.render.notation import USUAL, Notation
from satranj.verify.chess import Poll, check_every_defence


class Defence(ForcedPlay):
    def task(self, first: str, second: str) -> str:
        return f"be mated in {self.problem.n}"

    def findings(self, request: Request, resources: Resources) -> Iterator[Finding]:
        """First in the stated length, and then in one less, to see if it is short."""
        n, board, replies = self.problem.n, self.problem.start(), dict[str, Strategy]()
        for moves in filter(None, (n, n - 1)):
            for defence in list(board.legal_moves):
                if (known := replies.get(defence.uci())) and known.length <= moves:
                    continue
                yield Stage(f"#{moves} after {defence.uci()}")
                board.push(defence)
                mate = MateFamily(Mate(board.fen(), moves, brute_force=True))
                board.pop()
                found = mate.findings(request._replace(goal="one"), resources)
                if not (key := next((each for each in found if isinstance(each, Key)), None)):
                    if moves == n:
                        yield Refutation(defence.uci(), UNRESTRICTED)
                    return
                replies[defence.uci()] = key.strategy
            yield Key(Strategy(PASS, dict(replies)), UNRESTRICTED)

    def game(self, resources: Resources) -> Game[Any]:
        """Its attacker is the side that is not to move."""
        board = self.problem.start()
        board.push(next(iter(board.legal_moves)))
        onward = Composition(board.fen(), f"#{self.problem.n}")
        return DirectPlay(onward).game(resources)

    def compact_solution(self, answer: Answer, notation: Notation) -> str:
        return ", ".join(
            each.strip() for each in self.solution_lines(answer, False, notation) if each
        )

    def picture(self, answer: Answer, solutions: Solutions) -> View:
        view, board = super().picture(answer, solutions), self.problem.start()
        if not answer.refutation:
            return view
        refutation = f"Refutation: {USUAL.line(board, [answer.refutation], 1)}!"
        return view._replace(notes=[*view.notes, refutation])

    def check(self, finding: Finding, poll: Poll) -> None:
        if isinstance(finding, Key):
            check_every_defence(self.problem, finding, poll)

    def tally(self, request: Request, listener: Listener | None = None) -> Tally:
        return _DefenceTally(self.problem, request)

    def whole_formula(self) -> NoReturn:
        raise InputError(
            f"{self.problem.stipulation} has no export: export the mate after a defence"
        )

    def require_certifiable(self) -> NoReturn:
        raise InputError(
            f"{self.problem.stipulation} has no certificate: certify the mate after a defence"
        )

    def keys_claim(self, answer: Answer) -> str:
        assert answer.strategies
        return f"every move is mated in {answer.strategies[0].length - 1}"

    def solution_lines(self, answer: Answer, unfold: bool, notation: Notation) -> Iterator[str]:
        board = self.problem.start()
        if answer.refutation:
            yield f"Refutation: {notation.line(board, [answer.refutation], 1)}!"
        for strategy in answer.strategies or ():
            yield "Every move loses, for example"
            for defence, reply in sorted((strategy.replies or {}).items()):
                yield f"  {notation.line(board, [defence, *reply.main_line()], 1)}"
        yield ""


class _DefenceTally(PlayTally):
    def _fields(self) -> Fields:
        # Its one strategy begins with a pass, which is no key.
        return super()._fields() | {"keys": None}


FAMILY = Defence
