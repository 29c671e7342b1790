"""The Universal Chess Interface, for a program that looks for mates and does not play."""

import math
import os
import re
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from queue import Empty, SimpleQueue
from typing import NamedTuple

import chess

from satranj.commands.terminal import Exit
from satranj.families import family_of
from satranj.families.tally import Tally
from satranj.models.answer import Answer
from satranj.models.errors import InputError, SatranjError, require_range
from satranj.models.mate import MAX_DEFENCES, MAX_FLIGHTS, Mate
from satranj.models.position import play, read_position
from satranj.models.request import Request
from satranj.models.stipulation import MAX_MOVES
from satranj.parallel.resources import DEFAULT_HASH_MB, Resources
from satranj.run.engine import run_engine
from satranj.run.options import MAX_HASH_MB, MAX_THREADS, thread_count
from satranj.version import __version__

_OFF = -1
_CLOCK_SHARE = 30
_NODES_PER_SECOND = 5e6
_END_OF_INPUT = ["\0"]


def serve() -> Exit:
    commands: SimpleQueue[list[str]] = SimpleQueue()
    threading.Thread(target=_listen, args=(commands,), daemon=True).start()
    _Engine(commands).run()
    return Exit.SOLVED


def _listen(commands: SimpleQueue[list[str]]) -> None:
    # Unbuffered, since Python cannot exit cleanly while a thread waits inside sys.stdin.
    with os.fdopen(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as lines:
        for line in lines:
            if words := line.decode(errors="replace").split():
                commands.put(words)
    commands.put(_END_OF_INPUT)


def _say(line: str) -> None:
    print(line, flush=True)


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
        }
        self._checks = ("ChecksOnly", "BruteForce")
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


class _Engine:
    def __init__(self, commands: SimpleQueue[list[str]]) -> None:
        self._commands = commands
        self._postponed: deque[list[str]] = deque()
        self._options = Options()
        self._board: chess.Board | None = chess.Board()

    def run(self) -> None:
        while True:
            words = self._postponed.popleft() if self._postponed else self._commands.get()
            if words in (["quit"], _END_OF_INPUT):
                return
            try:
                self._obey(words[0], words[1:])
            except InputError as error:
                _say(f"info string error: {error}")

    def _obey(self, command: str, words: list[str]) -> None:
        match command:
            case "uci":
                _say(f"id name satranj {__version__}\nid author the satranj authors")
                _say("\n".join([*self._options.declarations(), "uciok"]))
            case "isready":
                _say("readyok")
            case "setoption":
                name, _, value = " ".join(words).removeprefix("name ").partition(" value ")
                self._options.set(name, value)
            case "position":
                # After a bad position, answering for the one before it would mislead.
                self._board = None
                self._board = _position(words)
            case "go":
                _say(f"bestmove {self._go(words)}")

    def _go(self, words: list[str]) -> str:
        board = self._board
        if board is None:
            _say("info string error: there is no valid position")
            return "(none)"
        limits = {name: int(value) for name, value in pairwise(words) if _is_number(value)}
        seconds = _seconds(limits, board.turn)
        waits = "infinite" in words or "ponder" in words
        is_endless = waits or (math.isinf(seconds) and not limits.keys() & {"mate", "depth"})
        search = _Search(self._commands, self._postponed, is_endless)
        moves = limits.get("mate") or (limits.get("depth", 2 * MAX_MOVES) + 1) // 2
        # A mate solver has no opinion where there is no mate, but the protocol wants a move.
        best = next((move.uci() for move in board.legal_moves), "(none)")
        if best == "(none)":
            _say(f"info depth 0 score {'mate' if board.is_check() else 'cp'} 0")
        try:
            problem = self._options.problem(
                board.fen(), min(moves, MAX_MOVES), "mate" not in limits
            )
            best = search.key(problem, self._options, math.inf if waits else seconds) or best
        except SatranjError as error:
            _say(f"info string error: {error}")
        if waits:
            search.wait_for_stop()
        return best


class _Search:
    """One `go`. It answers `isready` and `stop`, and keeps other commands for later."""

    def __init__(
        self, commands: SimpleQueue[list[str]], postponed: deque[list[str]], is_endless: bool
    ) -> None:
        self._commands = commands
        self._postponed = postponed
        self._is_endless = is_endless
        self._reported: int | None = None
        self._started = time.monotonic()

    def key(self, problem: Mate, options: Options, seconds: float) -> str | None:
        table_bytes, deadline = options["Hash"] << 20, self._started + seconds
        resources = Resources(options["Threads"], table_bytes, deadline)
        answer = run_engine(family_of(problem), Request("search"), resources, self._watch).answer()
        self._report(answer)
        if answer.keys:
            return answer.keys[0]
        why = "no mate was found in time" if answer.timed_out else answer.reason
        _say(f"info string {why or f'there is no mate in {problem.n}'}")
        return None

    def wait_for_stop(self) -> None:
        while not self._must_stop():
            self._take(self._commands.get())

    def _watch(self, tally: Tally) -> None:
        self._report(tally.answer())
        with suppress(Empty):
            while True:
                self._take(self._commands.get_nowait())
        if self._must_stop():
            raise TimeoutError

    def _take(self, words: list[str]) -> None:
        if words == ["isready"]:
            _say("readyok")
        else:
            self._postponed.append(words)

    def _must_stop(self) -> bool:
        """A script may go on, or end, before its answer. Only an endless search ends with it."""
        later = {words[0] for words in self._postponed}
        stoppers = {
            "stop",
            "ponderhit",
            "quit",
            *(("go", *_END_OF_INPUT) if self._is_endless else ()),
        }
        return bool(later & stoppers)

    def _report(self, answer: Answer) -> None:
        if answer.strategies and answer.mate_in != self._reported:
            self._reported = answer.mate_in
            (strategy,) = answer.strategies
            milliseconds = round(1000 * (time.monotonic() - self._started))
            _say(
                f"info depth {2 * strategy.length - 1} score mate {strategy.length} "
                f"time {milliseconds} pv {' '.join(strategy.main_line())}"
            )


def _position(words: list[str]) -> chess.Board:
    setup, _, moves = " ".join(words).partition("moves")
    is_start = setup.strip() == "startpos"
    board = chess.Board() if is_start else read_position(setup.removeprefix("fen"))
    play(board, moves)
    return board


def _is_number(word: str) -> bool:
    return re.fullmatch(r"-?[0-9]{1,18}", word) is not None


def _seconds(limits: dict[str, int], turn: chess.Color) -> float:
    clock = "wtime" if turn == chess.WHITE else "btime"
    per_second = {"movetime": 1000, clock: 1000 * _CLOCK_SHARE, "nodes": _NODES_PER_SECOND}
    return min(
        (limits[name] / rate for name, rate in per_second.items() if name in limits),
        default=math.inf,
    )
