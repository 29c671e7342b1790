"""Selfmates: the generator of the last move, both searches, threads and limits."""

import random
import subprocess
from collections import Counter
from dataclasses import asdict
from itertools import islice

import chess
import pytest

from positions import cramped
from satranj import Composition, InputError, check, export, solve
from satranj.models.mate import UNRESTRICTED
from satranj.models.stipulation import Ending
from satranj.parallel.resources import ignore
from satranj.search.chess import reference

pytestmark = pytest.mark.usefixtures("native")

SELFMATE = Ending(mates=True, is_self=True)
LIMITS = [
    {},
    {"flights": 0},
    {"defences": 1},
    {"defences": 3},
    {"checks_only": True},
    {"threat": 1},
]
# By a check, by zugzwang, and by a battery of the defender's king.
WON_IN_ONE = [
    "K1kr4/P7/P7/Qn6/8/8/8/8 w - -",
    "8/8/8/8/P5pp/6pk/7p/7K w - -",
    "7b/8/8/8/3k1P2/3p4/P2PP3/KB6 w - -",
]
SOLVABLE = [
    ("B7/KPk5/2q5/b2R4/8/8/8/8 w - - 0 1", 2),
    ("8/8/8/8/3Pqk2/3Q4/2B2K2/3rR3 b - - 0 1", 2),
    ("K1kr4/P7/P7/1n6/8/8/8/7Q w - - 0 1", 2),
    ("qk6/prbQ4/KP6/1R1Pp3/8/8/8/8 w - e6 0 1", 1),
    (WON_IN_ONE[1], 1),
]


def game_of(native, board):
    start = native.Position.of(board.fen())
    rules = native.Aim.MATE, True, *asdict(UNRESTRICTED).values()
    return native.Game(native.Table(1 << 12), start, *rules, ignore), start


def relatives(native, seed, moves, count):
    """Random positions seldom have a selfmate. So change a man at a time, and keep what has one."""
    chance = random.Random(seed)
    board = chess.Board(WON_IN_ONE[seed % len(WON_IN_ONE)])
    while count:
        changed = board.copy()
        if chance.random() < 0.7:
            changed.remove_piece_at(origin := chance.choice(list(board.piece_map())))
            piece = board.piece_at(origin) if chance.random() < 0.7 else None
        else:
            piece = chess.Piece.from_symbol(chance.choice("QRBNPPqrbnpp"))
        changed.set_piece_at(chance.randrange(64), piece)
        if changed.status() & ~chess.STATUS_IMPOSSIBLE_CHECK or len(changed.piece_map()) > 12:
            continue
        count -= 1
        game, start = game_of(native, changed)
        yield changed.fen(), game, start
        board = changed if game.winning_moves(start, moves) else board


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(3))
def test_the_last_move_is_found_whenever_trying_every_move_finds_it(native, seed):
    wins = 0
    for fen, game, start in relatives(native, seed, 1, 8000):
        winning = game.winning_moves(start, 1)
        assert game.length(start, 1) == bool(winning), fen
        wins += bool(winning)
    assert wins > 1000


def test_trying_every_last_move_is_the_definition(native):
    for fen, game, start in relatives(native, 3, 1, 300):
        keys = reference.keys(chess.Board(fen), 1, UNRESTRICTED, SELFMATE)
        assert sorted(game.winning_moves(start, 1)) == sorted(key.move for key in keys), fen


@pytest.mark.thorough
@pytest.mark.parametrize("limits", LIMITS, ids=str)
def test_every_engine_finds_the_same_keys_within_limits(limits, tmp_path):
    chance, found = random.Random(str(limits)), Counter()
    for fen, moves in [*SOLVABLE, (cramped(chance).fen(), 2)]:
        problem = Composition(fen, f"s#{moves}", **limits)
        plain = reference.keys(chess.Board(fen), moves, problem.restrictions, SELFMATE)
        keys = tuple(sorted(strategy.move for strategy in plain))
        assert solve(problem, engine="sat").keys == keys, problem
        assert solve(problem, engine="search", proof=tmp_path).keys == keys, problem
        assert "proof-checked" in check(tmp_path)[0].evidence
        found[bool(keys)] += 1
    assert len(found) == 2


def test_limits_need_no_kernel(monkeypatch, forked):
    monkeypatch.setattr("satranj.families.chess.forced_play.has_kernel", lambda: False)
    monkeypatch.setattr("satranj.families.chess.forced_engines.has_kernel", lambda: False)
    answer = solve(Composition(SOLVABLE[2][0], "s#2", threat=1), engine="search")
    assert (answer.keys, answer.verdict) == (("h1c6",), "unknown")


@pytest.mark.parametrize("seed", range(2))
def test_proof_numbers_agree_with_depth_first_search(native, seed):
    chance, wins = random.Random(seed), 0
    for fen, _, _ in islice(relatives(native, seed, 2, 400), 0, None, 16):
        problem = Composition(fen, "s#4", **chance.choice(LIMITS[1:]))
        limits, found = asdict(problem.restrictions), set()
        for method in native.Method:
            kernel = native.Search(native.Table(1 << 18), fen, None, **limits, is_self=True)
            found.add(bool(kernel.run(None, 4, method, 1 << 60, native.Flag()).mate_in))
        assert len(found) == 1, problem
        if found == {True}:
            wins += 1
            assert solve(problem, threads=3).evidence == ("witness-checked",), problem
    assert wins


def test_a_selfmate_with_few_defences_is_not_exported_as_a_directmate(tmp_path, run, cadical):
    problem, path = Composition("k7/8/1K6/8/8/8/8/7R", "s#1", defences=1), tmp_path / "self.cnf"
    export(problem, path)
    assert solve(problem, solver=cadical).keys == ()
    assert subprocess.run([cadical, "-q", path]).returncode == 20


@pytest.mark.parametrize("stipulation", ["=2", "s=2", "h#2"])
def test_other_aims_take_no_limits(stipulation):
    with pytest.raises(InputError, match="restrictions apply to #n and s#n"):
        Composition(SOLVABLE[0][0].split()[0], stipulation, flights=1)


@pytest.mark.parametrize(
    ("fen", "limits", "claim"),
    [
        ("8/8/8/2p5/8/kpR5/p7/K7", {"checks_only": True}, "there is no selfmate in 2"),
        (SOLVABLE[0][0], {"flights": 3}, "there is no other key"),
    ],
)
def test_a_certificate_says_that_it_holds_only_within_the_limits(tmp_path, fen, limits, claim):
    answer = solve(Composition(fen, "s#2", **limits), proof=tmp_path)
    assert check(tmp_path)[0].claim.endswith(f"{claim} within the restrictions")
    assert answer.keys or answer.reason.startswith("no selfmate within the restrictions")


def test_a_quiet_last_move_shows_its_threat(fickle, tmp_path):
    last, longer = (
        Composition("5Q2/8/4Q3/5NPN/3R4/1Q4qk/8/6BK", stipulation, threat=1, defences=3)
        for stipulation in ("s#1", "s#2")
    )
    assert "b3f3" in solve(last, engine="sat").keys
    assert "b3f3" in solve(last, proof=tmp_path / "proof").keys
    assert "b3f3" in solve(longer, resume=tmp_path / "journal").keys
