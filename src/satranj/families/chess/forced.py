"""What mates and the compositions of forced play have in common: keys, each with a strategy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from satranj.certificates.claim import Ask
from satranj.families.chess.forced_engines import KeyEngine, NewEngine
from satranj.families.chess.position import PositionFamily
from satranj.families.family import require_matching_figures
from satranj.families.tally import Fields, Tally, optimum, witnessed
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.errors import CheckError
from satranj.models.findings import Draft, Finding, Key, NoMateWithin, Refutation, Shorter
from satranj.models.mate import UNRESTRICTED, Mate, Restrictions
from satranj.models.request import Request
from satranj.parallel.resources import Resources, ignore
from satranj.render.variations import numbered
from satranj.verify.chess import Poll, check_key

if TYPE_CHECKING:
    from satranj.families.chess.formulas import MovesFormula

F = TypeVar("F", bound=Mate | Composition)

_SPLIT_FROM = 4
_BREAKS_THE_LIMITS = "solution has an attacking move that breaks these limits"


class ForcedFamily(PositionFamily[F]):
    forms = ("dimacs", "qdimacs", "cpsat")

    def is_split(self, request: Request, resources: Resources) -> bool:
        is_deep = request.wants_every and self.problem.question.moves >= _SPLIT_FROM
        return bool(resources.scheduler and (resources.is_long_run or is_deep))

    def engine(self, new_engine: NewEngine, request: Request, resources: Resources) -> KeyEngine:
        if not self.is_split(request, resources):
            return new_engine(self.problem.question, self.problem.ending, request, resources)
        from satranj.families.chess.forced_parts import SplitEngine

        return SplitEngine(new_engine, self.problem.ending, request, resources)

    def check(self, finding: Finding, poll: Poll) -> None:
        match finding:
            case (Key() as key) | Draft(key) | Shorter(key):
                check_key(self.problem, key, poll)

    def whole_formula(self) -> "MovesFormula":
        from satranj.families.chess.formulas import of_forced_play

        return of_forced_play(self.problem)

    def decoded(self, names: list[str]) -> Finding:
        from satranj.formats.chess_model import strategy_named

        return Key(strategy_named(self.problem, names), self.problem.restrictions)

    def checked_fields(self) -> Sequence[str]:
        return "count", "keys", "strategies", "mate_in", "restrictions"

    def optimises(self) -> bool:
        return False

    def check_witnesses(self, answer: Answer) -> int:
        if not (strategies := answer.strategies):
            return 0
        moves = [strategy.move for strategy in strategies]
        if answer.keys is not None and sorted(set(moves)) != sorted(answer.keys):
            raise CheckError("its keys are not those of its strategies")
        if len(set(moves)) < len(moves):
            raise CheckError("a key has two strategies")
        quickest = self.problem.played + min(strategy.length for strategy in strategies)
        for claimed in (answer.mate_in, answer.value, answer.bounds and answer.bounds[1]):
            if claimed not in (None, quickest):
                raise CheckError(f"its quickest strategy mates in {quickest}, not in {claimed}")
        if answer.value is not None and not self.optimises():
            raise CheckError("it states an optimum, but the problem has none")
        for strategy in strategies:
            try:
                self.check(Key(strategy, answer.restrictions or UNRESTRICTED), ignore)
            except CheckError as fault:
                raise CheckError(f"key {strategy.move}: {fault}") from None
        return require_matching_figures(answer, len(strategies))

    def keys_claim(self, answer: Answer) -> str:
        problem, strategies = self.problem, answer.strategies or ()
        keys = ", ".join(numbered(problem.start(), [strategy.move]) for strategy in strategies)
        longest = problem.played + max(strategy.length for strategy in strategies)
        each = "each " if strategies[1:] else ""
        return f"{keys} {each}{problem.ending.name}s in {longest} against every defence"

    def scope(self, is_absolute: bool) -> str:
        """What ends a claim that something is ruled out."""
        return "" if is_absolute or not self.problem.restrictions else " within the restrictions"

    def witnessed_claim(self, answer: Answer) -> str:
        return f"{self.keys_claim(answer)}; no other key is ruled out"

    def statuses_without_solution(self) -> Sequence[str]:
        return ["impossible", "unknown"] if self.problem.restrictions else ["impossible"]

    def require_whole_claim(self, answer: Answer, found: int) -> None:
        super().require_whole_claim(answer, found)
        strategies = answer.strategies or ()
        if not all(strategy.is_whole() for strategy in strategies):
            raise CheckError("a strategy is cut short")
        if strategies and (answer.keys is None or answer.refutation is not None):
            raise CheckError("its keys are not those of its strategies")
        if answer.refutation_proved and answer.status != "impossible":
            raise CheckError("it claims a proved refutation, but not that there is no mate")

    def adviser(self, resources: Resources) -> Ask:
        from satranj.families.chess.adviser import Adviser

        return Adviser(resources.table_bytes)

    def certified_fields(self, answer: Answer) -> Fields:
        if answer.strategies:
            return {}
        return {
            "restrictions": self.problem.restrictions if answer.status == "unknown" else None,
            "refutation_proved": answer.status == "impossible" if answer.refutation else None,
        }


class KeyTally(Tally, Generic[F]):
    def __init__(self, problem: F, request: Request) -> None:
        super().__init__(problem, request)
        self.problem = problem
        self._keys: dict[str, Key] = {}
        self._shortest: Key | None = None
        self._no_mate_within = 0
        self._refutation: Refutation | None = None

    def add(self, finding: Finding) -> None:
        match finding:
            case (Key() as key) | Draft(key):
                self._keys[key.strategy.move] = key
                self._count = len(self._keys)
            case Shorter(key):
                self._shortest = key
            case NoMateWithin(moves):
                self._no_mate_within = max(self._no_mate_within, moves)
            case Refutation():
                # Keep a proved one; otherwise the latest, which has withstood the most.
                if not self._refutation or self._refutation.restrictions:
                    self._refutation = finding
            case _:
                super().add(finding)

    def progress(self) -> str:
        parts, played = [super().progress()], self.problem.played
        if self._no_mate_within:
            parts.append(f"no mate in {played + self._no_mate_within}")
        if self._shortest:
            parts.append(f"mate in {played + self._shortest.strategy.length}")
        return ", ".join(parts)

    def _fields(self) -> Fields:
        keys, played = list(self._keys.values()), self.problem.played
        if self._shortest and not keys and not self._request.wants_every:
            keys = [self._shortest]
        strategies = tuple(sorted((key.strategy for key in keys), key=lambda each: each.move))
        is_replayed = strategies and all(strategy.is_whole() for strategy in strategies)
        fields = super()._fields() | witnessed(is_replayed)
        fields |= {
            "keys": tuple(strategy.move for strategy in strategies),
            "strategies": strategies,
            "mate_in": min((played + strategy.length for strategy in strategies), default=None),
            "restrictions": (keys[0] if keys else self.problem).restrictions or None,
        }
        if self._shortest:
            upper = played + self._shortest.strategy.length
            fields |= optimum(played + self._no_mate_within + 1, upper)
        elif self._refutation and not keys:
            move, limits = self._refutation
            fields |= {"refutation": move, "refutation_proved": not limits}
            fields["restrictions"] = limits or None
        if self.problem.restrictions and not fields["timed_out"]:
            fields |= self._within_restrictions(fields)
        return fields

    def _within_restrictions(self, fields: Fields) -> Fields:
        """What a finished run under restrictions has shown, which is less than it seems."""
        if fields["status"] == "impossible":
            if fields.get("refutation_proved") or self._obstacle:
                return {"restrictions": None}
            reason = (
                f"no {self.problem.ending.name} within the restrictions; any {_BREAKS_THE_LIMITS}"
            )
            return {"status": "unknown", "complete": False, "reason": reason}
        if fields["complete"] and not self.problem.question.given:
            return {"complete": False, "reason": f"any other {_BREAKS_THE_LIMITS}"}
        return {"reason": f"any shorter {_BREAKS_THE_LIMITS}"} if "bounds" in fields else {}


def limits_text(restrictions: Restrictions) -> str:
    return ", ".join(
        "checks only" if limit is True else f"{name} {limit}"
        for name, limit in restrictions.in_force().items()
    )
