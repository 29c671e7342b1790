"""Problems and answers as JSON objects. Keys may be added; none is ever removed or changed."""

from dataclasses import asdict, fields

from satranj.models.answer import Answer, DisagreementError, Estimate, Export
from satranj.models.board import Board
from satranj.models.effort import Stats
from satranj.models.entry import Entry
from satranj.models.play import Attack, Fault, LineCheck, PlayTree, Strategy, Variation
from satranj.models.problem import Problem
from satranj.models.stored import Json

FORMAT = 1


def problem_json(problem: Problem) -> Json:
    stated: Json = {"family": problem.family}
    for field in fields(problem):
        value = getattr(problem, field.name)
        if isinstance(value, Board):
            stated |= {"board": str(value), "holes": list(value.holes) or None}
        elif value != field.default or field.name == "piece":
            stated[field.name] = value
    return _present(stated | problem.completed_fields())


def answer_json(answer: Answer) -> Json:
    problem = answer.problem
    check = answer.cross_check
    return _present(
        {
            "format": FORMAT,
            "problem": asked_json(problem, answer.goal, answer.distinct),
            "variant": answer.variant and _present(answer.variant._asdict()),
            "assumed": problem.assumed or None,
            "status": answer.status,
            "reason": answer.reason,
            "verdict": answer.verdict,
            "faults": answer.faults and list(map(_fault_json, answer.faults)),
            "duals": answer.duals,
            "engine": answer.engine,
            "solver": answer.solver,
            "seed": answer.seed,
            "seconds": answer.seconds,
            "evidence": answer.evidence,
            "cross_check": check and asdict(check),
            "claim": answer.claim,
            "proof": answer.proof and _present(answer.proof._asdict()),
            "stats": answer.stats and stats_json(answer.stats),
            "effort": answer.effort and answer.effort._asdict(),
            "complete": answer.complete,
            "count": answer.count,
            "by_size": answer.by_size,
            "value": answer.value,
            "bounds": answer.bounds,
            "restrictions": answer.restrictions and answer.restrictions.in_force(),
            "keys": answer.keys,
            "mate_in": answer.mate_in,
            "refutation": answer.refutation,
            "refutation_proved": answer.refutation_proved,
            "moves": answer.moves,
            "by_move": answer.by_move,
            "by_piece": answer.by_piece
            and {square: asdict(moves) for square, moves in answer.by_piece.items()},
            "parameters": answer.parameters,
            "engines": answer.engines,
            "witnesses": answer.witnesses,
            "solutions": answer.solutions,
            "short_solutions": answer.short_solutions,
            "set_play": answer.set_play,
            "line_check": answer.line_check and _line_check_json(answer.line_check),
            "play": answer.play and _play_json(answer.play),
            "strategies": answer.strategies and list(map(strategy_json, answer.strategies)),
        }
    )


def asked_json(problem: Problem, goal: str, distinct: bool) -> Json:
    if goal == "one" or problem.always_lists:
        return problem_json(problem)
    return problem_json(problem) | {goal: True} | ({"distinct": True} if distinct else {})


def strategy_json(strategy: Strategy) -> list[Json]:
    """A list of nodes that name each other by index. The first is the key."""
    index = {node: number for number, node in enumerate(strategy.nodes())}
    return [
        _present(
            {
                "move": node.move,
                "line": node.line or None,
                "threat": node.threat and index[node.threat],
                "replies": node.replies
                and {defence: index[answer] for defence, answer in node.replies.items()},
            }
        )
        for node in index
    ]


def _play_json(play: PlayTree) -> Json:
    branches = {name: list(map(_branch_json, getattr(play, name))) for name in PlayTree._fields[:3]}
    return branches | {"whole": play.is_whole}


def _branch_json(node: Attack | Variation) -> Json:
    """A field at its default is absent."""
    return {
        name: list(map(_branch_json, value)) if isinstance(value, tuple) else value
        for name, value in zip(node._fields, node, strict=True)
        if value != node._field_defaults.get(name)
    }


def _fault_json(fault: Fault) -> Json:
    return {name: value for name, value in fault._asdict().items() if value}


def _line_check_json(check: LineCheck) -> Json:
    return {"holds": True} if check.fault is None else {"holds": False, **check._asdict()}


def disagreement_json(error: DisagreementError) -> Json:
    first, second = map(answer_json, error.answers)
    return {
        **{name: first[name] for name in ("format", "problem", "engine", "seconds")},
        "status": "unknown",
        "reason": str(error),
        "evidence": [],
        "complete": False,
        "disagreement": [first, second],
    }


def stopped_json(problem: Problem, error: BaseException) -> Json:
    """What closes a list of solutions that an error or Ctrl-C has cut short."""
    return {
        "format": FORMAT,
        "problem": problem_json(problem) | {"all": True},
        "status": "unknown",
        "reason": str(error) if isinstance(error, Exception) else "interrupted",
        "evidence": ["witness-checked"],
        "complete": False,
    }


def entry_json(entry: Entry) -> Json:
    names = "file", "line", "number", "twin", "change", "notes"
    place = {name: getattr(entry, name) for name in names}
    stated = place | entry.credits._asdict() | {"date": "-".join(entry.extras.date)}
    return {name: value for name, value in stated.items() if value}


def stats_json(stats: Stats) -> Json:
    rules = {rule: size._asdict() for rule, size in stats.rules.items()}
    return {"formulas": stats.formulas, **stats.total._asdict(), "rules": rules}


def export_json(export: Export, with_stats: bool) -> Json:
    size = dict(zip(export.units, (export.variables, export.clauses), strict=True))
    stats = stats_json(export.stats) if with_stats else None
    return {
        "format": FORMAT,
        "problem": problem_json(export.problem),
        "status": "exported",
        "engine": "cpsat" if export.form == "cpsat" else "sat",
        "seconds": export.seconds,
        "evidence": [],
        export.form: {"path": export.path, **size},
    } | _present({"shortcuts": export.shortcuts or None, "stats": stats})


def estimate_json(estimate: Estimate) -> Json:
    figures = {
        "seconds": estimate.predicted,
        "growth": estimate.growth,
        "measured": estimate.measured,
    }
    timed_out = estimate.predicted is None
    return _present(
        {
            "format": FORMAT,
            "problem": problem_json(estimate.problem),
            "status": "unknown" if timed_out else "estimated",
            "reason": "the time limit ran out" if timed_out else None,
            "engine": estimate.engine,
            "seconds": estimate.seconds,
            "evidence": [],
            "estimate": _present(figures),
        }
    )


def _present(values: Json) -> Json:
    return {name: value for name, value in values.items() if value is not None}
