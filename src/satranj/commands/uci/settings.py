"""What a GUI tells the engine: its options, the position, and the limits of a `go`."""

import math
import re
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

import chess

from satranj.models.errors import InputError, require_range
from satranj.models.mate import MAX_DEFENCES, MAX_FLIGHTS, Mate
from satranj.models.position import play, read_position
from satranj.models.stipulation import MAX_MOVES
from satranj.parallel.resources import DEFAULT_HASH_MB
from satranj.run.options import MAX_HASH_MB, MAX_THREADS, thread_count

_OFF = -1
_MAX_LINES = 256
_CLOCK_SHARE = 30
_CLOCK_WORDS = ("wtime", "btime", "winc", "binc", "movestogo")
_GO_WORDS = ("ponder", "infinite", "depth", "nodes", "mate", "movetime", *_CLOCK_WORDS)


class _Spin(NamedTuple):
    default: int
    lowest: int
    highest: int


class Options:
    def __init__(self) -> None:
        self._spins = {
            "Hash": _Spin(DEFAULT_HASH_MB, 1, MAX_HASH_MB),
            "Threads": _Spin(thread_count(None), 1, MAX_THREADS),
            "Flights": _Spin(_OFF, _OFF, MAX_FLIGHTS),
            "Threat": _Spin(0, 0, MAX_MOVES),
            "Defences": _Spin(_OFF, _OFF, MAX_DEFENCES),
            "MultiPV": _Spin(1, 1, _MAX_LINES),
        }
        self._checks = ("ChecksOnly", "BruteForce", "Ponder")
        self._values = {name: spin.default for name, spin in self._spins.items()}
        self._values |= dict.fromkeys(self._checks, False)

    def __getitem__(self, name: str) -> int:
        return self._values[name]

    def declarations(self) -> list[str]:
        return [
            f"option name {name} type spin default {default} min {lowest} max {highest}"
            for name, (default, lowest, highest) in self._spins.items()
        ] + [f"option name {name} type check default false" for name in self._checks]

    def set(self, written: str, value: str) -> None:
        name = next((name for name in self._values if name.lower() == written.lower()), None)
        if name is None:
            raise InputError(f"there is no option {written!r}")
        if name in self._checks:
            if value.lower() not in ("true", "false"):
                raise InputError(f"{name} must be true or false, not {value!r}")
            self._values[name] = value.lower() == "true"
            return
        try:
            number = int(value)
        except ValueError:
            raise InputError(f"{name} must be a whole number, not {value!r}") from None
        require_range(name, number, self._spins[name].lowest, self._spins[name].highest)
        self._values[name] = number

    def problem(self, fen: str, moves: int, shortest: bool) -> Mate:
        limited = Mate(
            fen,
            moves,
            flights=None if self["Flights"] == _OFF else self["Flights"],
            threat=self["Threat"] or None,
            checks_only=bool(self["ChecksOnly"]),
            defences=None if self["Defences"] == _OFF else self["Defences"],
            shortest=shortest,
        )
        return replace(limited, brute_force=bool(self["BruteForce"]) and not limited.restrictions)


def position_of(words: list[str]) -> chess.Board:
    setup, _, moves = " ".join(words).partition("moves")
    is_start = setup.strip() == "startpos"
    board = chess.Board() if is_start else read_position(setup.removeprefix("fen"))
    play(board, moves)
    return board


class Limits(NamedTuple):
    """The words of a `go`."""

    mate_within: int
    mated_within: int
    shortest: bool
    seconds: float
    nodes: int | None
    searchmoves: list[str]
    is_infinite: bool
    ponders: bool
    has_end: bool
    """Whether anything but `stop` bounds the search."""


def limits_of(words: list[str], turn: chess.Color) -> Limits:
    numbers = {name: int(value) for name, value in pairwise(words) if _is_number(value)}
    plies = 2 * numbers["mate"] if numbers.get("mate") else numbers.get("depth", 2 * MAX_MOVES)
    seconds = min(numbers.get("movetime", math.inf), _share_of_the_clock(numbers, turn)) / 1000
    listed = words[words.index("searchmoves") + 1 :] if "searchmoves" in words else []
    return Limits(
        mate_within=min((plies + 1) // 2, MAX_MOVES),
        mated_within=min(plies // 2, MAX_MOVES),
        shortest="mate" not in numbers,
        seconds=seconds,
        nodes=numbers.get("nodes"),
        searchmoves=list(takewhile(lambda word: word not in _GO_WORDS, listed)),
        is_infinite="infinite" in words,
        ponders="ponder" in words,
        has_end=math.isfinite(seconds) or bool(numbers.keys() & {"mate", "depth", "nodes"}),
    )


def _is_number(word: str) -> bool:
    return re.fullmatch(r"-?[0-9]{1,18}", word) is not None


def _share_of_the_clock(numbers: dict[str, int], turn: chess.Color) -> float:
    """In milliseconds."""
    side = "w" if turn == chess.WHITE else "b"
    if (left := numbers.get(f"{side}time")) is None:
        return math.inf
    to_go = numbers.get("movestogo", 0)
    share = left / (min(to_go, _CLOCK_SHARE) if to_go > 0 else _CLOCK_SHARE)
    return min(share + numbers.get(f"{side}inc", 0) / 2, left / 2)
