"""The formula with defence slots, against the search and against python-chess."""

import random
import subprocess
from functools import partial

import chess
import pytest

from positions import MORPHY, cramped, mating_attack, random_position
from satranj import InputError, Mate, decode, export, solve
from satranj.encoders.mate import slots
from satranj.encoders.mate.moves import CONSTANTS
from satranj.encoders.mate.position import Move, Position
from satranj.encoders.mate.replies import Replies
from satranj.logic.formula import TRUE
from satranj.solvers.sat import SatSolver
from satranj.verify.chess import check_key

# The rook leaves the king one move at a time, and mates in 7.
LONG = Mate("8/2R4K/8/7k/8/8/8/8", 7, defences=1)


def keys_by_slots(problem):
    found = list(
        slots.findings(partial(SatSolver, name="minicard"), problem.question, problem.restrictions)
    )
    for key in found:
        check_key(problem, key)
    return tuple(sorted(key.strategy.move for key in found))


def keys_by_search(problem):
    return solve(problem, goal="all", engine="search", threads=1).keys


@pytest.mark.parametrize("seed", range(3))
def test_each_reply_is_one_legal_move_and_leads_where_that_does(seed):
    chance, special = random.Random(seed), set()
    for _ in range(150):
        board = (
            random_position(chance, black="qrbnpppppp")
            if chance.random() < 0.7
            else cramped(chance)
        )
        moves = list(board.legal_moves)
        double_steps = [
            m for m in moves if abs(m.to_square - m.from_square) == 16 and board.is_zeroing(m)
        ]
        for move in double_steps or moves[:1]:
            (after := board.copy()).push(move)
            position = Position.of(board).after_move(CONSTANTS, Move.of(board, move))
            replies = Replies(CONSTANTS, position)
            reached = [position.after(CONSTANTS, replies.change({r: TRUE})) for r in replies.legal]
            expected = [
                position.after_move(CONSTANTS, Move.of(after, m)) for m in after.legal_moves
            ]
            assert len(reached) == len(expected), after.fen()
            assert set(map(Position.identity, reached)) == set(map(Position.identity, expected))
            assert (replies.in_check == TRUE) == after.is_check()
            special |= {kind for m in after.legal_moves for kind in kinds_of(after, m)}
    assert special == {"castling", "en passant", "promotion"}


def kinds_of(board, move):
    kinds = {"castling": board.is_castling(move), "en passant": board.is_en_passant(move)}
    return {kind for kind, holds in (kinds | {"promotion": move.promotion}).items() if holds}


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("8/8/8/8/k2p3R/8/4P3/7K w", "e2e4"),
        ("8/8/8/8/R2p3k/8/4P3/K7 w", "e2e4"),
        ("8/8/8/5k2/3p4/8/4P3/K7 w", "e2e4"),
        ("3k4/8/8/8/3p4/8/4P3/K2R4 w", "e2e4"),
        ("8/8/8/7k/3p4/8/4P3/K2B4 w", "e2e4"),
        ("8/k7/8/8/3p4/8/4P3/K5B1 w", "e2e4"),
    ],
)
def test_en_passant_under_pins_and_checks(fen, move):
    board = chess.Board(fen)
    position = Position.of(board).after_move(CONSTANTS, Move.of(board, chess.Move.from_uci(move)))
    board.push_uci(move)
    assert len(Replies(CONSTANTS, position).legal) == board.legal_moves.count()


@pytest.mark.thorough
@pytest.mark.usefixtures("native")
@pytest.mark.parametrize("defences", [1, 2, 3])
def test_the_keys_are_those_of_the_search(defences):
    chance, counts = random.Random(defences), [0, 0]
    all_limits = [{}, {}, {"flights": 1}, {"flights": 2, "threat": 1}, {"checks_only": True}]
    while counts[True] < 8:
        board = chance.choice([mating_attack, cramped])(chance)
        n = chance.randint(2, 5 - defences)
        problem = Mate(board, n, defences=defences, **chance.choice(all_limits))
        keys = keys_by_search(problem)
        if keys or counts[False] < 3:
            counts[bool(keys)] += 1
            assert keys_by_slots(problem) == keys, problem


@pytest.mark.parametrize(
    ("problem", "has_key"),
    [
        # Promoting to a queen is stalemate, so the key is a rook.
        (Mate("8/k1P5/2K5/8/8/8/8/8", 2, defences=1), True),
        # The attacker castles, takes en passant as the key, and takes en passant later.
        (Mate("8/8/p7/3R1P2/4P3/8/8/R3K2k w Q", 3, defences=3), True),
        (Mate("7k/8/6PP/2Pp1p1K/8/8/8/8 w - d6", 3, defences=3), True),
        (Mate("8/5Qpk/8/5P1K/8/8/8/8", 2, defences=3), True),
        # The defender takes en passant, castles, and promotes.
        (Mate("8/8/7p/5K1k/7p/8/6P1/R7", 2, defences=1), True),
        (Mate("4k2r/2Q3p1/8/8/1p1N4/8/8/R3K2R w KQk", 2, defences=8), True),
        (Mate("8/4P3/4r3/8/8/3q4/8/k6K b", 2, defences=8), True),
        (Mate("4N3/8/k7/7R/8/8/2Q5/3K4", 2, threat=2, defences=3), True),
        (Mate("4N3/8/k7/7R/8/8/2Q5/3K4", 2, threat=1, defences=3), False),
        (Mate(MORPHY, 2, defences=1, after="Ra6"), True),
        (Mate(MORPHY, 2, defences=7), True),
        (Mate(MORPHY, 2, defences=6), False),
    ],
    ids=str,
)
def test_special_cases(problem, has_key):
    keys = keys_by_slots(problem)
    assert keys == keys_by_search(problem)
    assert bool(keys) == has_key


def solved_outside(cadical, problem, folder):
    export(problem, formula := folder / "mate.cnf")
    (output := folder / "out").write_bytes(
        subprocess.run([cadical, formula], capture_output=True).stdout
    )
    return decode(formula, output)


def test_a_long_mate_goes_out_as_one_formula_and_comes_back_checked(cadical, tmp_path):
    answer = solved_outside(cadical, LONG, tmp_path)
    assert (answer.keys, answer.mate_in, answer.evidence) == (("c7g7",), 7, ("witness-checked",))


def test_a_threat_and_several_slots_are_decoded(cadical, tmp_path):
    problem = Mate("4N3/8/k7/7R/8/8/2Q5/3K4", 2, threat=2, defences=3)
    assert solved_outside(cadical, problem, tmp_path).keys[0] in keys_by_search(problem)


def test_unsatisfiable_is_not_impossible(cadical, tmp_path):
    answer = solved_outside(cadical, Mate(MORPHY, 4, defences=0), tmp_path)
    assert (answer.status, "within the restrictions" in answer.reason) == ("unknown", True)


def test_the_engine_takes_one_formula_against_pawns():
    answer = solve(LONG, goal="all", engine="sat", stats=True)
    assert (answer.keys, answer.stats.formulas) == (("c7g7",), 1)


def test_too_many_slots_are_refused_by_an_estimate(tmp_path):
    with pytest.raises(InputError, match="estimated"):
        export(Mate(MORPHY, 30, defences=2), tmp_path / "mate.cnf")
    problem = Mate(MORPHY, 4, defences=2)
    estimate = slots.estimate_clauses(problem.question, problem.restrictions)
    assert 0.5 < estimate / export(problem, tmp_path / "mate.cnf").clauses < 2
