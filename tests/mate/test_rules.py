"""The clauses against python-chess, on concrete positions and on symbolic ones."""

import random
from collections import Counter

import chess
import pytest

from positions import mating_attack, random_position
from satranj.encoders.mate.moves import Rules, after, legal_moves
from satranj.encoders.mate.ply import Ply
from satranj.encoders.mate.position import Position
from satranj.encoders.mate.quantified import any_defence
from satranj.encoders.mate.tree import Attack
from satranj.logic.formula import TRUE, Formula
from satranj.logic.gates import Gates
from satranj.models.mate import CHECKS_ONLY
from satranj.solvers.sat import SatSolver


def legal(board):
    return sorted(move.uci() for move in board.legal_moves)


def models_of(ply, solver, formula, pinned=()):
    """Every move that the ply can be, leaving the formula as it was once they are listed."""
    listing = formula.variable()
    found = []
    while model := solver.solve([*pinned, listing]):
        found.append(ply.chosen(model))
        formula.clause([-listing, *(-literal for literal in ply.plays(found[-1]))])
    formula.clause([-listing])
    return found


def kinds(board):
    moves = list(board.legal_moves)
    return {
        "castling": any(map(board.is_castling, moves)),
        "en passant": any(map(board.is_en_passant, moves)),
        "promotion": any(move.promotion for move in moves),
        "check": board.is_check(),
    }


def eventful_move(chance, board, moves):
    """Favour the moves that change what is legal later."""

    def weight(move):
        move = chess.Move.from_uci(move.uci())
        double_step = board.piece_type_at(move.from_square) == chess.PAWN and (
            abs(move.to_square - move.from_square) == 16
        )
        return 30 if double_step or board.is_castling(move) or board.is_en_passant(move) else 1

    return chance.choices(moves, list(map(weight, moves)))[0]


@pytest.mark.thorough
@pytest.mark.parametrize("seed", range(4))
def test_the_first_ply_has_one_model_per_legal_move(seed):
    chance = random.Random(seed)
    met = Counter()
    for _ in range(500):
        board = random_position(chance)
        formula = Formula()
        gates = Gates(formula)
        position = Position.of(board)
        ply = Ply(gates, position, TRUE, "ply")
        with SatSolver(formula, "minicard") as solver:
            found = models_of(ply, solver, formula)
        assert sorted(move.uci() for move in found) == legal(board), board.fen()
        assert set(Rules(gates, position).moves()) == set(found), board.fen()
        met.update(kinds(board))
    assert min(met.values()) >= 10


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.thorough
def test_deeper_plies_have_one_model_per_legal_move(seed):
    """Four plies are all variables; random games are then pinned onto them."""
    chance = random.Random(seed)
    met = Counter()
    for _ in range(20):
        start = random_position(chance, "QRBNPPPP", "qrbnpppp", keep=0.55)
        formula = Formula()
        gates = Gates(formula)
        levels, position = [], Position.of(start)
        for depth in range(4):
            active = formula.variable()
            guards = {
                move: gates.all_of(conditions)
                for move, conditions in (
                    Rules(gates, position).moves() if depth < 3 else {}
                ).items()
            }
            levels.append((active, Ply(gates, position, active, "ply"), guards))
            position = levels[-1][1].after
        with SatSolver(formula, "minicard") as solver:
            for _ in range(8):
                met.update(play_one_game(chance, start.copy(), levels, solver, formula))
    assert met["castling"]
    assert met["promotion"]
    assert met["check"]


def play_one_game(chance, board, levels, solver, formula):
    met = Counter()
    pinned = []
    for depth, (active, ply, guards) in enumerate(levels):
        later = [-level[0] for level in levels[depth + 1 :]]
        found = models_of(ply, solver, formula, [*pinned, active, *later])
        assert sorted(move.uci() for move in found) == legal(board), (
            board.root(),
            board.move_stack,
        )
        if guards:
            model = solver.solve([*pinned, -active, *later])
            assert set(model.chosen(guards)) == set(found)
        if depth:
            met.update(kinds(board))
        if not found:
            break
        move = eventful_move(chance, board, found)
        pinned += [active, *ply.plays(move)]
        board.push_uci(move.uci())
    return met


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.thorough
def test_a_ply_after_concrete_defences_on_a_symbolic_board(seed):
    """The shape that the mate tree has: a variable move, a concrete one, a variable one, ..."""
    chance = random.Random(seed)
    met = Counter()
    for _ in range(120):
        board = random_position(chance, "QRBNPPPP", "rbnppppp")
        formula = Formula()
        gates = Gates(formula)
        position = Position.of(board)
        with SatSolver(formula, "minicard") as solver:
            for _ in range(3):
                active = formula.variable()
                ply = Ply(gates, position, active, "ply")
                found = models_of(ply, solver, formula, [active])
                assert sorted(move.uci() for move in found) == legal(board), board.fen()
                if not found:
                    break
                attack = eventful_move(chance, board, found)
                board.push_uci(attack.uci())
                guards = {m: gates.all_of(c) for m, c in Rules(gates, ply.after).moves().items()}
                for literal in ply.plays(attack):
                    formula.clause([literal])
                defences = solver.solve().chosen(guards)
                assert sorted(move.uci() for move in defences) == legal(board), board.fen()
                if not defences:
                    break
                met.update(kinds(board))
                defence = eventful_move(chance, board, defences)
                board.push_uci(defence.uci())
                position = ply.after.after_move(gates, defence)
    assert min(met.values()) >= 1


def checks_and_mates(board):
    checks = [move for move in board.legal_moves if board.gives_check(move)]
    mates = filter(board.gives_checkmate, checks)
    return sorted(map(chess.Move.uci, checks)), sorted(map(chess.Move.uci, mates))


def narrowed_models(attack, solver, formula, pinned=()):
    return sorted(move.uci() for move in models_of(attack.ply, solver, formula, pinned))


@pytest.mark.parametrize("seed", range(2))
def test_a_narrowed_ply_keeps_every_check_and_mate(seed):
    chance = random.Random(seed)
    mates = 0
    for _ in range(500):
        board = chance.choice((mating_attack, random_position))(chance)
        for moves, expected in zip((2, 1), checks_and_mates(board), strict=True):
            formula = Formula()
            attack = Attack(Gates(formula), Position.of(board), moves, CHECKS_ONLY)
            with SatSolver(formula, "minicard") as solver:
                assert narrowed_models(attack, solver, formula) == expected, board.fen()
        mates += bool(expected)
    assert mates > 15


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.thorough
def test_a_narrowed_graft_keeps_every_check_and_mate_after_every_move(seed):
    chance = random.Random(seed)
    mates = 0
    for _ in range(40):
        board = chance.choice((mating_attack, random_position))(chance)
        position, formula = Position.of(board), Formula()
        gates, active = Gates(formula), formula.variable()
        first = Ply(gates, position, TRUE, "first")
        if not (replies := list(Rules(gates, first.after).moves())):
            continue
        defence = eventful_move(chance, board, replies)
        onward = first.after.after_move(gates, defence)
        wants_mate = chance.random() < 0.5
        last = Attack(gates, onward, 2 - wants_mate, CHECKS_ONLY, active)
        with SatSolver(formula, "minicard") as solver:
            for move in legal_moves(position).values():
                if defence in legal_moves(after(position, move)).values():
                    played = board.copy()
                    played.push_uci(move.uci())
                    played.push_uci(defence.uci())
                    found = narrowed_models(last, solver, formula, [active, *first.plays(move)])
                    assert found == checks_and_mates(played)[wants_mate], played
                    mates += wants_mate and bool(found)
    assert mates


def men_of(position, model):
    return frozenset(
        (square, chess.Piece(piece, colour))
        for colour, men in position.men.items()
        for piece, where in men.items()
        for square in model.chosen(where)
    )


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.thorough
def test_universal_bits_pick_exactly_the_legal_defences(seed):
    chance = random.Random(seed)
    met = Counter()
    for _ in range(30):
        board, formula = random_position(chance, "QRBNPPP", "rbnpppp"), Formula()
        gates, position, pinned = Gates(formula), Position.of(board), []
        with SatSolver(formula, "minicard") as solver:
            for _ in range(2):
                ply = Ply(gates, position, active := formula.variable(), "ply")
                is_legal, position = any_defence(gates, ply.after)
                if not (attacks := list(legal_moves(Position.of(board)).values())):
                    break
                board.push_uci((attack := eventful_move(chance, board, attacks)).uci())
                pinned += [active, *ply.plays(attack)]
                bits, reached, listing = formula.universals[-1], {}, formula.variable()
                while model := solver.solve([*pinned, is_legal, listing]):
                    picked = [bit if model.holds(bit) else -bit for bit in bits]
                    reached[men_of(position, model)] = picked
                    formula.clause([-listing, *(-bit for bit in picked)])
                expected = {}
                for move in board.legal_moves:
                    (played := board.copy()).push(move)
                    expected[move] = frozenset(played.piece_map().items())
                assert reached.keys() == set(expected.values()), board.fen()
                if not expected:
                    break
                met.update(kinds(board))
                board.push(defence := eventful_move(chance, board, list(expected)))
                pinned += reached[expected[defence]]
    assert met["castling"] + met["en passant"] > 0
