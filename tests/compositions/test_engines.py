"""Every genre: the kernel and the encoder against the definitions, on random positions."""

import random
from collections import Counter
from functools import partial

import chess
import pytest

from positions import cramped, mating_attack, random_position
from satranj import Composition, solve
from satranj.encoders import sequences
from satranj.encoders.mate.endings import require_ending
from satranj.encoders.mate.position import Position
from satranj.logic.formula import TRUE, Formula
from satranj.logic.gates import Gates
from satranj.models.mate import UNRESTRICTED
from satranj.models.stipulation import Ending
from satranj.parallel.resources import ignore
from satranj.search.chess.reference import PlainGame
from satranj.search.chess.sequences import by_definition
from satranj.solvers.sat import SatSolver


def helped(native, board, plies, mates, prunes, table_bytes=1 << 16):
    ending = native.Aim.MATE if mates else native.Aim.STALEMATE
    white_wins = board.turn == (plies % 2 == 1)
    search = native.Help(native.Table(table_bytes), white_wins, ending, prunes, lambda: None)
    return sorted(map(tuple, search.solutions(native.Position.of(board.fen()), plies, 10**9)))


def help_problems(native, seed, mates, rounds):
    """With their solutions. Most positions have none, so most of those are passed over."""
    chance = random.Random(seed)
    while rounds:
        board = chance.choice((cramped, partial(cramped, keep=0.6), mating_attack))(chance)
        plies = chance.randint(1, 3)
        solutions = helped(native, board, plies, mates, prunes=False)
        if 0 < len(solutions) < 100 or (not solutions and chance.random() < 0.02):
            rounds -= 1
            yield board, plies, solutions


@pytest.mark.parametrize("mates", [True, False])
def test_unpruned_help_play_is_the_definition(native, mates):
    for board, plies, solutions in help_problems(native, 0, mates, 15):
        assert sorted(by_definition(board, plies, mates)) == solutions, board.fen()


@pytest.mark.parametrize("mates", [True, False])
@pytest.mark.parametrize(
    ("make", "plies", "rounds"),
    [
        (partial(cramped, white="BNPP", black="bnpp", keep=0.3), (5, 6), 60),
        (partial(cramped, white="PP", black="rpp", keep=0.6), (4, 5, 6), 40),
        (cramped, (2, 3, 4), 400),
        (partial(random_position, white="RNPPP", black="rppp", keep=0.4), (3, 4), 150),
    ],
    ids=["minor pieces", "pawns", "any", "castling and en passant"],
)
def test_pruning_loses_no_solution(native, mates, make, plies, rounds):
    chance = random.Random(1)
    found = 0
    for _ in range(rounds):
        board, length = make(chance), chance.choice(plies)
        expected = helped(native, board, length, mates, prunes=False)
        table_bytes = chance.choice((64, 1 << 20))
        assert helped(native, board, length, mates, True, table_bytes) == expected, board.fen()
        found += bool(expected)
    assert found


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


@pytest.mark.parametrize("mates", [True, False])
def test_encoded_help_play_has_the_kernels_solutions(native, mates):
    new_solver = partial(SatSolver, name="minicard")
    for board, plies, solutions in help_problems(native, 2, mates, 40):
        lines = sequences.solutions(
            board.fen(), plies, "mate" if mates else "stalemate", new_solver
        )
        assert sorted(lines) == solutions, board.fen()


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
