"""Long native calls poll, and stop when the poll raises. The endless ones would take years."""

import gc
import subprocess
import sys
import threading
import weakref
from dataclasses import asdict
from functools import partial

import chess
import pytest

from positions import ROOK_ENDING
from satranj.models.mate import Restrictions

START = chess.STARTING_FEN
UNRESTRICTED = asdict(Restrictions())


class StopError(Exception):
    pass


def stop_at(number):
    """A poll that raises on that call alone."""
    calls = 0

    def poll():
        nonlocal calls
        calls += 1
        if calls == number:
            raise StopError

    return poll


def new_game(native, fen, poll, aim="MATE", is_self=False):
    table, start = native.Table(1 << 20), native.Position.of(fen)
    return native.Game(table, start, native.Aim[aim], is_self, **UNRESTRICTED, poll=poll)


def new_help(native, poll, prunes=True):
    return native.Help(native.Table(1 << 20), True, native.Aim.MATE, prunes, poll)


def new_search(native, fen):
    return native.Search(native.Table(1 << 24), fen, None, **UNRESTRICTED)


@pytest.mark.parametrize("method", ["length", "is_won", "winning_moves"])
@pytest.mark.parametrize("aim", ["MATE", "STALEMATE"])
@pytest.mark.parametrize("is_self", [False, True])
def test_a_game_stops(native, method, aim, is_self):
    game = new_game(native, START, stop_at(3), aim, is_self)
    position = native.Position.of(START)
    with pytest.raises(StopError):
        getattr(game, method)(position.after("e2e4") if method == "is_won" else position, 30)


@pytest.mark.parametrize("prunes", [False, True])
def test_help_play_stops(native, prunes):
    with pytest.raises(StopError):
        new_help(native, stop_at(3), prunes).solutions(
            native.Position.of(START), "e2e4", 21, sys.maxsize
        )


def test_the_listing_of_finales_stops(native):
    with pytest.raises(StopError):
        native.Finales.list(
            native.Position.of(START), 41, native.Aim.STALEMATE, 1 << 60, 1 << 28, stop_at(3)
        )


def test_perft_stops(native):
    with pytest.raises(StopError):
        native.perft(START, 20, stop_at(3))


def test_failures_stop(native):
    start, table = native.Position.of(START), native.Table(1 << 16)
    defender = native.Defender(
        table, start, native.Aim.MATE, False, **UNRESTRICTED, poll=stop_at(3)
    )
    with pytest.raises(StopError):
        defender.failures(start, 30, None, [], False)


@pytest.mark.parametrize("max_positions", [1, sys.maxsize])
def test_a_strategy_stops_and_can_be_built_again(native, max_positions):
    search = new_search(native, ROOK_ENDING)
    outcome = search.run(None, 9, native.Method.PROOF_NUMBER, sys.maxsize, native.Flag())
    with pytest.raises(StopError):
        search.strategy(outcome, max_positions, stop_at(1))
    assert search.strategy(outcome, max_positions, lambda: None)


def test_a_game_is_right_after_a_stop(native):
    game, start = new_game(native, ROOK_ENDING, stop_at(1)), native.Position.of(ROOK_ENDING)
    with pytest.raises(StopError):
        game.length(start, 12)
    assert game.length(start, 12) == 9


def test_help_play_is_right_after_a_stop(native):
    start = native.Position.of("7k/8/5K2/8/8/8/8/R7 w - -")
    expected = new_help(native, lambda: None).solutions(start, "a1a2", 5, sys.maxsize)
    search = new_help(native, stop_at(1))
    with pytest.raises(StopError):
        search.solutions(start, "a1a2", 5, sys.maxsize)
    assert search.solutions(start, "a1a2", 5, sys.maxsize) == expected != []


def test_a_poll_cannot_enter_its_own_search(native):
    start = native.Position.of(START)
    game = new_game(native, START, lambda: game.length(start, 1))
    with pytest.raises(RuntimeError, match="already running"):
        game.length(start, 30)


@pytest.mark.parametrize("kernel", ["game", "help", "perft"])
def test_other_threads_run_during_the_work(native, kernel):
    # A poll that is written in C never hands over the GIL. This one raises once `waiting` is empty.
    waiting = {0}
    poll, start = partial(min, waiting), native.Position.of(START)
    work = {
        "game": lambda: new_game(native, START, poll).length(start, 30),
        "help": lambda: new_help(native, poll).solutions(start, "e2e4", 21, sys.maxsize),
        "perft": lambda: native.perft(START, 20, poll),
    }[kernel]
    threading.Timer(0.05, waiting.clear).start()
    with pytest.raises(ValueError, match="empty"):
        work()


@pytest.mark.parametrize("kernel", ["game", "help"])
def test_a_poll_may_refer_to_the_owner_of_its_search(native, kernel):
    class Owner:
        def poll(self):
            pass

    owner = Owner()
    owner.search = (
        new_game(native, START, owner.poll) if kernel == "game" else new_help(native, owner.poll)
    )
    reference = weakref.ref(owner)
    del owner
    gc.collect()
    assert reference() is None


def assert_exits_quietly(script):
    imports = "from satranj.search._native import *\n"
    done = subprocess.run([sys.executable, "-c", imports + script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.usefixtures("native")
def test_python_can_exit_while_a_daemon_thread_searches():
    assert_exits_quietly(f"""
import sys, threading, time

class SlowExit:
    def __del__(self, sleep=time.sleep):
        sleep(0.1)

sys.slow_exit, polled = SlowExit(), threading.Event()
threading.Thread(target=perft, args=({START!r}, 20, polled.set), daemon=True).start()
polled.wait()
""")
