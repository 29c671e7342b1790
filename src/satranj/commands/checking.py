"""The commands `verify` and `decode`."""

import json
from argparse import Namespace

from satranj import api
from satranj.commands.terminal import Exit, progress_line, tell
from satranj.families import family_of
from satranj.formats.answer_json import answer_json
from satranj.models.errors import InputError
from satranj.models.problem import Problem
from satranj.render.text import verified_lines, view_lines


def verify(given: Namespace) -> Exit:
    problem, limits = _stated(given), {"threads": given.threads, "time_limit": given.time_limit}
    try:
        with progress_line() as progress:
            answers = api.check(
                given.path, problem, checker=given.checker, progress=progress, **limits
            )
    except TimeoutError:
        tell("the time limit ran out, and nothing was verified")
        return Exit.UNKNOWN
    for answer in answers:
        lines = verified_lines(family_of(answer.problem).heading(), answer)
        print(json.dumps(answer_json(answer)) if given.json else "\n".join(lines))
    return Exit.SOLVED if all(answer.claim for answer in answers) else Exit.UNKNOWN


def _stated(given: Namespace) -> Problem | None:
    if given.stated == "solve":
        from satranj.commands.entries import composition_of

        return composition_of(given)
    problem, *others = given.family.problems_from(given) if given.stated else [None]
    if others:
        raise InputError("verify takes one board, not a range of sizes")
    return problem


def decode(given: Namespace) -> Exit:
    answer = api.decode(given.formula, given.output)
    if given.json:
        print(json.dumps(answer_json(answer)))
    else:
        print(*view_lines(family_of(answer.problem).view(answer, given.unfold)), sep="\n")
    return Exit[answer.status.upper()]
