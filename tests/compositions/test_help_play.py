"""Help play: whole solution sets, with each way of pruning and with none."""

import random
from collections import Counter
from functools import partial

import chess
import pytest

from positions import cramped, helped_finish, mating_attack, random_position
from satranj import Composition, solve
from satranj.encoders import sequences
from satranj.parallel.resources import ignore
from satranj.search.chess import help as help_search
from satranj.search.chess.help import by_definition
from satranj.solvers.sat import SatSolver


def helped(native, board, plies, mates, pruning=None, table=None):
    aim, start = native.Aim.MATE if mates else native.Aim.STALEMATE, native.Position.of(board.fen())
    white_wins = board.turn == (plies % 2 == 1)
    search = native.Help(table or native.Table(1 << 16), white_wins, aim, bool(pruning), ignore)
    if pruning == "finales":
        if (finales := native.Finales.list(start, plies, aim, 300_000, 1 << 24, ignore)) is None:
            return None
        search.aim_at(finales, start, plies)
    lines = (search.solutions(start, move, plies, 10**9) for move in start.moves())
    return sorted(tuple(line) for each in lines for line in each)


def help_problems(native, seed, mates, rounds):
    """With their solutions. Most positions have none, so most of those are passed over."""
    chance = random.Random(seed)
    while rounds:
        board = chance.choice((cramped, partial(cramped, keep=0.6), mating_attack))(chance)
        plies = chance.randint(1, 3)
        solutions = helped(native, board, plies, mates)
        if 0 < len(solutions) < 100 or (not solutions and chance.random() < 0.02):
            rounds -= 1
            yield board, plies, solutions


@pytest.mark.thorough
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
        expected = helped(native, board, length, mates)
        for pruning in ("reach", "finales"):
            # Shorter play comes first, as in a real run, and leaves its results in the table.
            table = native.Table(chance.choice((64, 1 << 20)))
            for shorter in range(2 - length % 2, length + 1, 2):
                lines = helped(native, board, shorter, mates, pruning, table)
            assert lines in (expected, None), (board.fen(), length, pruning)
        found += bool(expected)
    assert found


def special_moves(board, lines):
    for line in lines[:20]:
        played = board.copy()
        for move in map(chess.Move.from_uci, line):
            if played.is_castling(move) or played.is_en_passant(move) or move.promotion:
                yield move.promotion or ("castling" if played.is_castling(move) else "en passant")
            played.push(move)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.thorough
def test_finales_allow_for_castling_en_passant_and_promotion(native, seed):
    chance, met = random.Random(seed), Counter()
    for _ in range(600):
        board, plies, mates = helped_finish(chance), chance.randint(2, 4), chance.random() < 0.7
        expected = helped(native, board, plies, mates)
        lines = helped(native, board, plies, mates, "finales")
        assert lines in (expected, None), (board.fen(), plies, mates)
        met.update({*special_moves(board, expected), mates} if lines else ())
    kinds = ["castling", "en passant", chess.QUEEN, chess.ROOK, chess.KNIGHT, True, False]
    assert all(met[kind] for kind in kinds), met


@pytest.mark.parametrize("mates", [True, False])
def test_endgame_tables_lose_no_solution(native, mates):
    chance, found = random.Random(2), 0
    for _ in range(40):
        board = cramped(chance, *chance.choice([("R", ""), ("Q", ""), ("P", "")]), keep=1)
        plies, start = chance.choice((5, 6)), native.Position.of(board.fen())
        aim = native.Aim.MATE if mates else native.Aim.STALEMATE
        endgames = native.Endgames(start, board.turn == (plies == 5), aim, True, 3, 1 << 28)
        lines = helped(native, board, plies, mates, "reach", native.Table(1 << 16, endgames))
        assert lines == helped(native, board, plies, mates), board.fen()
        found += bool(lines)
    assert found


@pytest.mark.parametrize("most_steps", [0, 10**6])
def test_the_search_is_the_same_when_there_are_too_many_finales(native, monkeypatch, most_steps):
    monkeypatch.setattr(help_search, "_MOST_STEPS", most_steps)
    fen = "7k/8/8/4K3/8/8/8/R7 b - - 0 1"
    answer = solve(Composition(fen, "h#3"), engine="search")
    assert list(answer.solutions) == helped(native, chess.Board(fen), 6, True) != []
    assert list(answer.short_solutions) == helped(native, chess.Board(fen), 4, True)


@pytest.mark.parametrize("mates", [True, False])
def test_encoded_help_play_has_the_kernels_solutions(native, mates):
    new_solver = partial(SatSolver, name="minicard")
    for board, plies, solutions in help_problems(native, 2, mates, 40):
        lines = sequences.solutions(
            board.fen(), plies, "mate" if mates else "stalemate", new_solver
        )
        assert sorted(lines) == solutions, board.fen()
