"""Reads a GUI's commands, and answers them."""

import math
import os
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from itertools import dropwhile
from queue import Empty, SimpleQueue

import chess

from satranj.commands.terminal import Exit
from satranj.commands.uci.settings import Limits, Options, limits_of, position_of
from satranj.families import family_of
from satranj.families.chess.analysis import Analysis, Line, Scope
from satranj.models.errors import InputError, SatranjError, UndecidedError
from satranj.models.mate import Mate
from satranj.models.request import Request
from satranj.parallel.processes import engine_error
from satranj.parallel.resources import Resources, Timer
from satranj.run.engine import warn_if_slow
from satranj.version import __version__

_COMMANDS = ("uci", "isready", "setoption", "position", "go", "stop", "ponderhit", "quit")
# Listed so that their arguments are not taken for commands.
_IGNORED_COMMANDS = ("ucinewgame", "debug", "register")
_END_OF_INPUT = ["\0"]
_NO_MOVE = "(none)"
_NOT_RULED_OUT = "a quicker mate is not ruled out"
_SECONDS_BETWEEN_COUNTS = 1


def serve() -> Exit:
    commands: SimpleQueue[list[str]] = SimpleQueue()
    threading.Thread(target=_listen, args=(commands,), daemon=True).start()
    _Engine(commands).run()
    return Exit.SOLVED


def _listen(commands: SimpleQueue[list[str]]) -> None:
    known = _COMMANDS + _IGNORED_COMMANDS
    # Unbuffered, since Python cannot exit cleanly while a thread waits inside sys.stdin.
    with os.fdopen(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as lines:
        for line in lines:
            # The protocol says to skip what is not understood, and to read on.
            written = line.decode("utf-8-sig", errors="replace").split()
            if words := list(dropwhile(lambda word: word not in known, written)):
                commands.put(words)
    commands.put(_END_OF_INPUT)


def _say(line: str) -> None:
    print(line, flush=True)


class _Engine:
    def __init__(self, commands: SimpleQueue[list[str]]) -> None:
        self._commands = commands
        self._postponed: deque[list[str]] = deque()
        self._options = Options()
        self._board: chess.Board | None = chess.Board()

    def run(self) -> None:
        while True:
            words = self._postponed.popleft() if self._postponed else self._commands.get()
            if words[0] == "quit" or words == _END_OF_INPUT:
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
                self._board = position_of(words)
            case "go":
                _say(f"bestmove {self._go(words)}")

    def _go(self, words: list[str]) -> str:
        board = self._board
        if board is None:
            _say("info string error: there is no valid position")
            return _NO_MOVE
        limits = limits_of(words, board.turn)
        control = _Control(self._commands, self._postponed, limits)
        best = _Search(board, limits, self._options, control).best_move()
        control.wait_if_told_to()
        return best


class _Control:
    """When one `go` ends. It answers `isready` meanwhile, and keeps other commands for later."""

    def __init__(
        self, commands: SimpleQueue[list[str]], postponed: deque[list[str]], limits: Limits
    ) -> None:
        self._commands, self._postponed, self._limits = commands, postponed, limits
        self._ponders = limits.ponders
        self._deadline = math.inf if self._waits() else time.monotonic() + limits.seconds

    def check_the_clock(self) -> None:
        if time.monotonic() >= self._deadline:
            raise TimeoutError

    def check_the_commands(self) -> None:
        with suppress(Empty):
            while True:
                self._take(self._commands.get_nowait())
        self._notice_ponderhit()
        if self._must_stop():
            raise TimeoutError

    def wait_if_told_to(self) -> None:
        self._notice_ponderhit()
        while self._waits() and not self._must_stop():
            self._take(self._commands.get())
            self._notice_ponderhit()

    def _waits(self) -> bool:
        return self._ponders or self._limits.is_infinite

    def _take(self, words: list[str]) -> None:
        if words[0] == "isready":
            _say("readyok")
        else:
            self._postponed.append(words)

    def _notice_ponderhit(self) -> None:
        """The search goes on, and its time begins to run. With no limit, it ends."""
        if self._ponders and ["ponderhit"] in self._postponed:
            self._postponed.remove(["ponderhit"])
            self._ponders = False
            if not self._limits.is_infinite:
                seconds = self._limits.seconds if self._limits.has_end else 0
                self._deadline = time.monotonic() + seconds

    def _must_stop(self) -> bool:
        """A script may go on, or end, before its answer. Only an endless search ends with it."""
        is_endless = self._waits() or not self._limits.has_end
        stoppers = {"stop", "quit", *(("go", *_END_OF_INPUT) if is_endless else ())}
        return any(words[0] in stoppers for words in self._postponed)


class _Search:
    """The analysis of one `go`, and its `info` lines."""

    def __init__(
        self, board: chess.Board, limits: Limits, options: Options, control: _Control
    ) -> None:
        self._board, self._limits, self._options, self._control = board, limits, options, control
        self._timer = Timer(math.inf, self._tick)
        self._analysis: Analysis | None = None
        self._lines: list[Line] = []
        self._started = self._counted_at = time.monotonic()
        self._nodes_at_tick = 0

    def best_move(self) -> str:
        """A mate solver has no opinion where there is no mate, but the protocol wants a move."""
        moves = _first_moves(self._board, self._limits.searchmoves)
        if not any(self._board.legal_moves):
            _say(f"info depth 0 score {'mate' if self._board.is_check() else 'cp'} 0")
        try:
            self._analyse(moves)
        except Exception as error:
            if not isinstance(failure := engine_error(error), SatranjError):
                raise
            _say(f"info string error: {failure}")
        if self._lines and self._options["Ponder"]:
            return " ponder ".join(self._lines[0].moves[:2])
        best = self._analysis.best_move() if self._analysis else next(iter(moves), None)
        return best or _NO_MOVE

    def _analyse(self, moves: list[str]) -> None:
        limits, options = self._limits, self._options
        problem = options.problem(self._board.fen(), limits.mate_within, limits.shortest)
        warn_if_slow(family_of(problem), Request("search"))
        most_nodes = sys.maxsize if limits.nodes is None else limits.nodes
        scope = Scope(moves, options["MultiPV"], limits.mated_within, most_nodes)
        resources = Resources(options["Threads"], options["Hash"] << 20, poll=self._poll)
        self._analysis = Analysis(problem, scope, resources)
        try:
            for _ in self._analysis.run():
                self._report(self._analysis.lines())
            remark = self._conclusion(problem)
        except TimeoutError as stop:
            when = "within the limit of nodes" if isinstance(stop, UndecidedError) else "in time"
            remark = _NOT_RULED_OUT if self._lines else f"no mate was found {when}"
        _say(f"info {self._effort()}")
        if remark:
            _say(f"info string {remark}")

    def _conclusion(self, problem: Mate) -> str:
        """Of a search that ran to its end."""
        if self._lines:
            return f"{_NOT_RULED_OUT} beyond the restrictions" if problem.restrictions else ""
        by = " by the moves given" if self._limits.searchmoves else ""
        if not problem.restrictions:
            return f"there is no mate in {problem.n}{by}"
        return (
            f"no mate within the restrictions{by}; "
            "any solution has an attacking move that breaks these limits"
        )

    def _report(self, lines: list[Line]) -> None:
        """The protocol wants all lines together, whichever has changed."""
        if lines == self._lines:
            return
        self._lines, effort = lines, self._effort()
        for rank, line in enumerate(lines, 1):
            multipv = f" multipv {rank}" if self._options["MultiPV"] > 1 else ""
            _say(
                f"info depth {len(line.moves)}{multipv} score mate {line.score} {effort} "
                f"pv {' '.join(line.moves)}"
            )

    def _effort(self) -> str:
        self._counted_at = time.monotonic()
        nodes, milliseconds = self._nodes(), round(1000 * (self._counted_at - self._started))
        return f"nodes {nodes} nps {1000 * nodes // max(milliseconds, 1)} time {milliseconds}"

    def _nodes(self) -> int:
        return self._analysis.nodes() if self._analysis else 0

    def _poll(self) -> None:
        self._control.check_the_clock()
        self._timer.poll()

    def _tick(self) -> None:
        self._control.check_the_commands()
        # The kernel adds to the count after each slice of work, so only then is it up to date.
        before, self._nodes_at_tick = self._nodes_at_tick, self._nodes()
        is_due = time.monotonic() >= self._counted_at + _SECONDS_BETWEEN_COUNTS
        if is_due and self._nodes_at_tick > before:
            _say(f"info {self._effort()}")


def _first_moves(board: chess.Board, searchmoves: list[str]) -> list[str]:
    legal = [move.uci() for move in board.legal_moves]
    for move in searchmoves:
        if move not in legal:
            _say(f"info string error: {move} in searchmoves is not a legal move")
    return [move for move in legal if move in searchmoves or not searchmoves]
