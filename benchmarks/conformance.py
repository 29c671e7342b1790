"""Checks every engine against a folder of reference answers. Exits 1 on any mismatch."""

import argparse
import json
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import satranj
import sequences
from satranj import (
    Board,
    Composition,
    Domination,
    Independence,
    Mate,
    Parameters,
    Problem,
    Queens,
    Tour,
    Unattacked,
)
from satranj.formats.board import read_board

ENGINES = ("sat", "cpsat", "search")
MATE_FILES = ("short-mates", "restricted-mates", "traps", "compositions")
HAS_CLOSED_TOUR = {"cross": True, "ring": True, "two-corners-cut": False}

Known = dict[str, Any]


@dataclass(frozen=True)
class Case:
    problem: Problem
    options: dict[str, Any]
    field: str
    expected: object


def mate_cases(data: Path, longest: dict[str, int]) -> Iterator[Case]:
    for name in MATE_FILES:
        for line in (data / f"{name}.jsonl").read_text(encoding="utf-8").splitlines():
            entry = json.loads(line)
            if not entry["stipulation"].startswith("#"):
                continue
            n = int(entry["stipulation"][1:])
            problem = Mate(entry["fen"], n, entry.get("flights"), entry.get("threat"))
            for engine in (engine for engine in ENGINES if n <= longest[engine]):
                yield Case(problem, {"engine": engine, "goal": "all"}, "keys", tuple(entry["keys"]))


def composition_cases(path: Path, longest_by_sat: int) -> Iterator[Case]:
    for line in path.read_text(encoding="utf-8").splitlines():
        entry = json.loads(line)
        problem = Composition(entry["fen"], entry["stipulation"])
        field = "keys" if "keys" in entry else "solutions"
        expected = tuple(sorted(tuple(each) if field != "keys" else each for each in entry[field]))
        yield Case(problem, {}, field, expected)
        if problem.n + problem.terms.has_half_move <= longest_by_sat:
            yield Case(replace(problem, tries=False), {"engine": "sat"}, field, expected)


def count_cases(known: Known, engine: str, largest: bool) -> Iterator[Case]:
    def table(name: str, most_squares: int, if_largest: int) -> list[tuple[Board, int]]:
        return sized(known[name], if_largest if largest else most_squares)

    for kind in ("count", "distinct"):
        options = {"engine": engine, "goal": "count", "distinct": kind == "distinct"}
        for board, count in table(f"queens_{kind}", 81, 256):
            yield Case(Queens(board.files), options, "count", count)
        for board, count in table(f"minimum_queen_covers_{kind}", 49, 196):
            yield Case(Domination(board), options, "count", count)
    for kind in ("open", "closed"):
        for board, count in table(f"{kind}_tours", 30, 49):
            problem = Tour(board, closed=kind == "closed")
            yield Case(problem, {"engine": engine, "goal": "count"}, "count", count)


def optimum_cases(known: Known, engine: str, largest: bool) -> Iterator[Case]:
    def case(problem: Problem, value: int | None) -> Case:
        field, expected = ("status", "impossible") if value is None else ("value", value)
        return Case(problem, {"engine": engine}, field, expected)

    is_quick = largest or engine == "search"
    for piece, tables in known["parameters"].items():
        for name, values in tables.items():
            most_squares = 225 if largest else 25 if "upper" in name and not is_quick else 121
            for board, value in sized(values, most_squares):
                yield case(Parameters(board, piece=piece).parts()[name], value)
    for piece, values in known["independence_on_rectangles"].items():
        for board, value in sized(values, 64):
            yield case(Independence(board, piece=piece), value)
    for board, value in sized(known["unattacked_n_queens_on_n_by_n"], 64 if is_quick else 36):
        yield case(Unattacked(board, board.files), value)
    for queens, value in known["unattacked_k_queens_on_8_by_8"].items():
        if is_quick or int(queens) <= 3:
            yield case(Unattacked(Board(8, 8), int(queens)), value)


def board_cases(data: Path, engine: str, largest: bool = False) -> Iterator[Case]:
    known = json.loads((data / "known-values.json").read_text(encoding="utf-8"))
    yield from count_cases(known, engine, largest)
    yield from optimum_cases(known, engine, largest)
    for name, exists in HAS_CLOSED_TOUR.items():
        problem = Tour(read_board(str(data / "boards" / f"{name}.txt")), closed=True)
        yield Case(problem, {"engine": engine}, "status", "solved" if exists else "impossible")


def sized(values: dict[str, int], most_squares: int) -> list[tuple[Board, int]]:
    boards = ((read_board(size), value) for size, value in values.items())
    return [(board, value) for board, value in boards if len(board) <= most_squares]


def run(seconds: float, case: Case) -> tuple[bool, str]:
    answer = satranj.solve(case.problem, time_limit=seconds, **case.options)
    found = "a timeout" if answer.timed_out else getattr(answer, case.field)
    summary = f"{answer.seconds:6.2f} s  {case.problem} {case.options}"
    return found == case.expected, f"{summary}: expected {case.expected}, got {found}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of reference data")
    parser.add_argument("--sat-moves", type=int, default=3, help="the longest mate for sat")
    parser.add_argument("--largest", action="store_true", help="add the largest boards, on auto")
    parser.add_argument("--seconds", type=float, default=60, help="the limit for each case")
    parser.add_argument("--term-seconds", type=float, default=0.5, help="for a term of a table")
    parser.add_argument("--tables-only", action="store_true", help="skip all else")
    parser.add_argument("--jobs", type=int, help="cases at once (default: one per core)")
    parser.add_argument("--verbose", action="store_true", help="print every case with its time")
    given = parser.parse_args()
    cases = list(mate_cases(given.data, {"sat": given.sat_moves, "cpsat": 2, "search": 250}))
    cases += [case for engine in ENGINES for case in board_cases(given.data, engine)]
    cases += composition_cases(given.data / "compositions.jsonl", 3)
    cases += composition_cases(given.data / "series.jsonl", 250)
    if given.largest:
        cases += board_cases(given.data, "auto", largest=True)
    cases, tables, failed = [] if given.tables_only else cases, sequences.tables_in(given.data), 0
    with ProcessPoolExecutor(given.jobs) as pool:
        for passed, report in pool.map(partial(run, given.seconds), cases):
            failed += not passed
            if given.verbose or not passed:
                print("ok    " if passed else "FAILED", report, flush=True)
        for passed, report in pool.map(partial(sequences.check, given.term_seconds), tables):
            failed += not passed
            print("ok    " if passed else "FAILED", report, flush=True)
    print(f"conformance: {len(cases) + len(tables) - failed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
