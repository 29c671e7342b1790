"""Forced play: the kernel and the encoder against the definitions, on random positions."""

import random
from collections import Counter
from functools import partial

import chess
import pytest

from positions import cramped, mating_attack
from satranj import Composition, solve
from satranj.encoders.mate.endings import require_ending
from satranj.encoders.mate.position import Position
from satranj.logic.formula import TRUE, Formula
from satranj.logic.gates import Gates
from satranj.models.mate import UNRESTRICTED
from satranj.models.stipulation import Ending
from satranj.parallel.resources import ignore
from satranj.search.chess.reference import PlainGame


@pytest.mark.parametrize("seed", range(2))
def test_an_ending_on_a_concrete_position(seed):
    chance = random.Random(seed)
    met = Counter()
    for _ in range(150):
        board = chance.choice((mating_attack, partial(cramped, keep=0.6)))(chance)
        for move in list(board.legal_moves):
            board.push(move)
            if board.legal_moves.count() <= 1:
                for mates, expected in (
                    (True, board.is_checkmate()),
                    (False, board.is_stalemate()),
                ):
                    require_ending(Gates(formula := Formula()), Position.of(board), mates, TRUE)
                    assert formula.has_empty_clause != expected, board.fen()
                    met[mates, expected] += 1
            board.pop()
    assert len(met) == 4


# Random positions seldom have a selfmate, so these were sifted from many, each with its length.
SOLVABLE = {
    "#": [
        (1, "2k5/3R1B2/2pK1Q2/5R2/8/8/8/8 w - - 0 1"),
        (2, "6R1/5pQp/4K2p/5B1k/8/8/8/8 w - - 0 1"),
        (2, "8/8/8/8/5kqP/5Br1/4K2Q/5r2 b - - 0 1"),
        (3, "8/8/8/8/7p/7P/4r1PK/5k2 b - - 0 1"),
    ],
    "=": [
        (1, "8/8/8/8/K5Pp/P7/2kb4/1r6 b - g3 0 1"),
        (2, "8/8/8/8/k2p4/p1Q5/3B4/K7 w - - 0 1"),
        (2, "8/8/8/8/3R4/1kP5/8/K1B5 w - - 0 1"),
        (3, "4B3/5K2/4RQ2/3kpP2/8/8/8/8 w - - 0 1"),
    ],
    "s#": [
        (1, "qk6/prbQ4/KP6/1R1Pp3/8/8/8/8 w - e6 0 1"),
        (2, "B7/KPk5/2q5/b2R4/8/8/8/8 w - - 0 1"),
        (2, "8/8/8/8/3Pqk2/3Q4/2B2K2/3rR3 b - - 0 1"),
        (3, "8/8/8/8/5Qq1/4rPp1/4r2k/5K2 b - - 0 1"),
    ],
    "s=": [
        (1, "8/8/8/8/R1QB4/2q5/P1P5/1k1K4 b - - 0 1"),
        (2, "8/8/8/8/3Q4/r1pq4/p2k4/K7 w - - 0 1"),
        (2, "k1K5/2R5/1B1q4/3b4/8/8/8/8 b - - 0 1"),
        (3, "8/8/8/8/P1B5/3q4/1r1P4/k1K5 b - - 0 1"),
    ],
}


@pytest.mark.parametrize("kind", ["#", "=", "s#", "s="])
def test_forced_play_is_the_same_on_every_engine(native, kind):
    chance = random.Random(3)
    aim = Ending(mates="#" in kind, is_self="s" in kind)
    for moves, solvable in SOLVABLE[kind][:-1]:
        for fen in (solvable, cramped(chance).fen()):
            problem = Composition(fen, f"{kind}{moves}", stalemates=True)
            plain, searched = PlainGame(fen, aim, UNRESTRICTED), solve(problem, engine="search")
            assert searched.keys == tuple(sorted(plain.winning(plain.start, moves))), problem
            assert searched.keys or fen != solvable
            encoded = solve(problem, engine="sat")
            assert (encoded.keys, encoded.verdict) == (searched.keys, searched.verdict), problem
            assert encoded.play == searched.play, problem


@pytest.mark.thorough
@pytest.mark.parametrize("kind", ["=", "s#", "s="])
def test_three_movers_with_a_tiny_table(native, kind):
    from satranj.search.chess.kernel import NativeGame

    aim = Ending(mates="#" in kind, is_self="s" in kind)
    _, fen = SOLVABLE[kind][-1]
    game = NativeGame(fen, aim, UNRESTRICTED, native.Table(64), ignore)
    keys = solve(Composition(fen, f"{kind}3", tries=False), engine="sat").keys
    assert tuple(sorted(game.winning(game.start, 3))) == keys != ()


def test_en_passant_is_the_only_move():
    for fen, mates in (
        ("8/8/5Q2/7k/6Pp/7K/8/8 b - g3", True),
        ("7k/5Q2/8/8/6Pp/7P/8/K7 b - g3", False),
    ):
        for right, has_ended in ((fen, False), (fen.replace("g3", "-"), True)):
            board = chess.Board(right)
            require_ending(Gates(formula := Formula()), Position.of(board), mates, TRUE)
            assert formula.has_empty_clause != has_ended == (not any(board.legal_moves))
