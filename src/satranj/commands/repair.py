"""The command `repair`."""

import json
from argparse import Namespace
from collections.abc import Iterator

import chess

from satranj.commands.arguments import notation_of
from satranj.commands.entries import one_or_several
from satranj.commands.terminal import Exit, progress_line
from satranj.families import family_of
from satranj.formats.answer_json import FORMAT, problem_json
from satranj.models.composition import Composition
from satranj.models.entry import Entry
from satranj.models.errors import InputError, require_range
from satranj.models.play import PASS
from satranj.models.position import play
from satranj.models.stipulation import DEFENCE
from satranj.models.stored import Json
from satranj.models.versions import economy
from satranj.parallel.resources import ignore
from satranj.render import text
from satranj.render.notation import Notation, in_english
from satranj.run.options import resources_for
from satranj.run.repair import Repairs, repair

_MOST_PRINTED = 20


def run(given: Namespace) -> Exit:
    if not isinstance(entry := one_or_several(given), Entry):
        raise InputError("it must be one valid problem: pick it with --entry")
    if given.most is not None:
        require_range("--most", given.most, 1, 1_000_000)
    problem = entry.problem(flights=None, threat=None, checks_only=False)
    key, resources = (
        _key_of(problem, given),
        resources_for(given.threads, time_limit=given.time_limit),
    )
    with progress_line() as progress:
        repairs = repair(problem, key, resources, progress or ignore)
    status = "solved" if repairs.found else "unknown" if repairs.untested else "impossible"
    if given.json:
        print(json.dumps(_json(problem, key, status, repairs, given.most)))
    else:
        print(
            *_lines(problem, key, repairs, given.most or _MOST_PRINTED, notation_of(given)),
            sep="\n",
        )
    return Exit[status.upper()]


def _key_of(problem: Composition, given: Namespace) -> str:
    board = problem.start()
    stated = {line[0] for line in problem.stated_lines} - {PASS}
    if problem.terms.play == DEFENCE:
        raise InputError(f"{problem.stipulation} has no key to keep")
    if given.key is None and len(stated) != 1:
        raise InputError("give the intended key, as in --key Rxg3")
    play(board, stated.pop() if given.key is None else in_english(given.key, given.letters))
    if len(board.move_stack) != 1:
        raise InputError(f"--key takes one move, not {given.key!r}")
    return board.peek().uci()


def _json(problem: Composition, key: str, status: str, repairs: Repairs, most: int | None) -> Json:
    versions = [
        {
            "position": version.position,
            "changes": [version.change],
            "keys": [version.key],
            "men": economy(version.position)[0],
            "play_kept": round(kept, 3),
            "duals": duals,
        }
        for version, kept, duals in repairs.found[:most]
    ]
    return {
        "format": FORMAT,
        "problem": problem_json(problem),
        "key": key,
        "status": status,
        "verdict": repairs.diagram.verdict,
        "complete": not repairs.untested,
        "candidates": repairs.candidates,
        "untested": repairs.untested,
        "count": len(repairs.found),
        "versions": versions,
    }


def _lines(
    problem: Composition, key: str, repairs: Repairs, most: int, notation: Notation
) -> Iterator[str]:
    def written(fen: str, move: str) -> str:
        return notation.line(chess.Board(fen), [move], problem.first_ply)

    diagram, found = repairs.diagram, repairs.found
    yield from text.view_lines(family_of(problem).heading())
    firsts = dict.fromkeys(diagram.keys or (line[0] for line in diagram.solutions or ()))
    solved = f", with {', '.join(written(problem.fen, move) for move in firsts)}" if firsts else ""
    yield from (f"The diagram is {diagram.verdict}{solved}", "")
    rows = [
        (
            version.change,
            str(economy(version.position)[0]),
            f"{kept:.0%}",
            f"{duals:,}",
            version.position.split()[0],
        )
        for version, kept, duals in found[:most]
    ]
    if rows:
        table = text.aligned([("change", "men", "play kept", "duals"), *(row[:-1] for row in rows)])
        yield from map("  ".join, zip(table, ["position", *(row[-1] for row in rows)], strict=True))
        yield f"and {len(found) - most:,} more, which --most shows\n" if found[most:] else ""
    tried = text.counted(repairs.candidates, "version")
    yield f"{written(problem.fen, key)} is the only key in {len(found):,} of {tried}"
    if repairs.untested:
        yield f"Time ran out for {repairs.untested:,} of them"
