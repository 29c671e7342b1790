"""Solves a problem twice, by engines that share no logic, and once more by a closed form."""

import math
from typing import Any, Literal

from satranj.families.family import Family
from satranj.families.tally import Listener, Tally
from satranj.models.answer import Answer, CrossCheck, DisagreementError
from satranj.models.request import Request
from satranj.parallel.resources import Resources, ignore
from satranj.run.engine import Watch, run_engine
from satranj.run.options import deadline_after


class _Digest:
    """Sums up a stream of solutions in a way that does not depend on their order."""

    def __init__(self, listener: Listener = ignore) -> None:
        self.value = 0
        self._listener = listener

    def __call__(self, solution: tuple[str, ...]) -> None:
        self.value += hash(" ".join(solution))
        self._listener(solution)


def is_unfinished(answer: Answer) -> bool:
    """More time could still change it, or its cross-check."""
    check = answer.cross_check
    return answer.timed_out or bool(check and check.outcome == "timed-out")


def run_twice(
    family: Family[Any],
    request: Request,
    resources: Resources,
    watch: Watch,
    listener: Listener | None = None,
) -> Tally:
    streams = (_Digest(listener), _Digest()) if listener else (None, None)
    first = run_engine(family, request, resources, watch, streams[0])
    answer = first.answer(with_witnesses=True)
    engine = family.second_engine(request, answer)
    if answer.timed_out:
        first.cross_check = CrossCheck(engine, _outcome(first), 0.0)
        return first
    if resources.deadline == math.inf:
        resources = resources._replace(
            deadline=deadline_after(family.seconds_to_cross_check(answer))
        )
    closed_form = False
    if request.engine != "formula" and family.has_closed_form():
        known = run_engine(
            family, Request("formula"), Resources(deadline=resources.deadline), watch
        )
        _require_agreement(_contradiction(answer, known.answer()), first, known)
        closed_form = not known.answer().timed_out
    if family.refusal(engine, request.engine_goal):
        first.cross_check = CrossCheck(engine, "too-large", 0.0, closed_form)
        return first
    other = request._replace(engine=engine, solver=family.solver if engine == "sat" else None)
    other = other._replace(whole_strategies=False, stats=False, wants_play=False, seed=None)
    second = run_engine(family, other, resources, watch, streams[1])
    rival = second.answer(with_witnesses=True)
    # An engine that had enough has ruled nothing out.
    conflict = (None if first.had_enough else _outdone(answer, rival)) or (
        None if second.had_enough else _outdone(rival, answer)
    )
    if streams[0] and streams[1] and rival.complete and streams[0].value != streams[1].value:
        conflict = conflict or f"{request.engine} and {engine} list different solutions"
    _require_agreement(conflict, first, second)
    outcome = _outcome(second) if rival.timed_out else "agreed"
    first.cross_check = CrossCheck(engine, outcome, rival.seconds, closed_form)
    return first


def _outcome(stopped: Tally) -> Literal["timed-out", "too-large"]:
    return "too-large" if stopped.lacked_memory else "timed-out"


def _require_agreement(conflict: str | None, first: Tally, second: Tally) -> None:
    if conflict:
        answers = first.answer(), second.answer()
        raise DisagreementError(f"the engines disagree: {conflict}", answers)


def _contradiction(one: Answer, other: Answer) -> str | None:
    """What they disagree on, if anything. Even an unfinished answer can contradict."""
    return _outdone(one, other) or _outdone(other, one)


def _outdone(claim: Answer, rival: Answer) -> str | None:
    """Does `rival` hold a solution that `claim` rules out?"""
    ours, theirs = _optimum(claim), _optimum(rival)
    if ours and theirs and theirs[1] < ours[0]:
        return (
            f"the optimum is at least {ours[0]} by {claim.engine} "
            f"but at most {theirs[1]} by {rival.engine}"
        )
    if claim.timed_out:
        return None
    has_solution = rival.status == "solved" or rival.count or rival.keys or rival.solutions
    if claim.status != "solved" and has_solution:
        return f"{claim.engine} finds no solution but {rival.engine} finds one"
    if claim.bounds and theirs and theirs[1] < claim.bounds[1]:
        return f"{rival.engine} finds a mate in {theirs[1]} but {claim.engine} does not"
    return None if "one" in (claim.goal, rival.goal) else _missed(claim, rival)


def _missed(claim: Answer, rival: Answer) -> str | None:
    for noun, ours, theirs in (("key", claim.keys, rival.keys), ("move", claim.moves, rival.moves)):
        if missed := set(theirs or ()) - set(ours or ()):
            return f"{rival.engine} finds the {noun} {min(missed)} but {claim.engine} does not"
    for move, count in (rival.by_move or {}).items():
        if count != (own := (claim.by_move or {})[move]):
            return f"after {move} {claim.engine} counts {own} but {rival.engine} counts {count}"
    if (rival.count or 0) > (claim.count or 0):
        return f"{claim.engine} counts {claim.count} but {rival.engine} counts {rival.count}"
    for size, count in (rival.by_size or {}).items():
        if count > (own := (claim.by_size or {}).get(size, 0)):
            return f"of size {size}, {claim.engine} counts {own} but {rival.engine} counts {count}"
    if lost := _lines(rival) - _lines(claim):
        return f"{rival.engine} finds {' '.join(min(lost))} but {claim.engine} does not"
    if rival.verdict == "short" != claim.verdict:
        return f"{rival.engine} finds a short solution but {claim.engine} does not"
    return None


def _lines(answer: Answer) -> set[tuple[str, ...]]:
    return {*(answer.solutions or ()), *(answer.short_solutions or ())}


def _optimum(answer: Answer) -> tuple[int, int] | None:
    added = answer.variant.objective if answer.variant else None
    value = answer.value if added is None else added
    return (value, value) if isinstance(value, int) else value or answer.bounds
