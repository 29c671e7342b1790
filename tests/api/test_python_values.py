"""Values as people have them in Python, and answers as they want to see them."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import chess
import chess.variant
import numpy as np
import pytest

from positions import MORPHY
from satranj import (
    Board,
    Composition,
    Domination,
    InputError,
    Mate,
    Moves,
    Parameters,
    Queens,
    Tour,
    Unattacked,
    check,
    draw,
    encode,
    solve,
)


@pytest.mark.parametrize(
    "make",
    [
        lambda n: Queens(n(6)),
        lambda n: Domination(Board(n(5), n(4)), n(3)),
        lambda n: Unattacked(Board(n(5)), n(2), leave=n(3), piece=(n(1), n(3))),
        lambda n: Tour(Board(n(4)), leaper=(n(0), n(1))),
        lambda n: Moves(MORPHY, n(2)),
        lambda n: Mate(MORPHY, n(2), (n(0), n(2)), n(1), defences=n(9)),
        lambda n: Composition(MORPHY, "#2", intended=n(2), flights=n(1)),
    ],
)
@pytest.mark.parametrize("kind", [np.int64, np.uint8])
def test_a_numpy_integer_is_an_integer(make, kind):
    assert repr(make(kind)) == repr(make(int))


def test_numpy_values_in_options_and_encodings():
    encoding = encode(Queens(4))
    encoding.add_at_most(np.int8(0), np.array([encoding.variable("queen a2")]))
    options = {"threads": np.int64(1), "hash_mb": np.uint8(200), "time_limit": np.int32(500)}
    assert solve(encoding, goal="count", **options).count == 1
    assert Tour(Board(4), np.True_, leaper=np.array([1, 0])) == Tour(
        Board(4, 4), True, leaper=(0, 1)
    )
    for wrong in (np.float64(4), np.True_):
        with pytest.raises(InputError, match="whole number"):
            Queens(wrong)


def test_one_number_makes_a_square_board():
    assert Board(8) == Board(8, 8)
    assert replace(Board(3, holes=["b2"]), files=4) == Board(4, 3, ["b2"])
    with pytest.raises(InputError, match="ranks"):
        Board(8, 0)


def test_a_python_chess_board_is_a_position():
    board = chess.Board(MORPHY)
    mate = Mate(board, 2, after=[chess.Move.from_uci("a1a6")])
    board.push_uci("a1a6")
    assert mate == Mate(MORPHY, 2, after="Ra6")
    assert solve(Moves(board)).count == board.legal_moves.count()
    assert solve(Composition(board, "#-1")).verdict == "sound"


@pytest.mark.parametrize("board", [chess.variant.AtomicBoard(), chess.Board(chess960=True)])
def test_a_board_of_another_game_is_refused(board):
    with pytest.raises(InputError, match="orthodox"):
        Moves(board)


@pytest.mark.parametrize(
    ("problem", "goal", "command"),
    [
        (Queens(6), "count", ["queens", 6, "--count"]),
        (Tour(Board(4)), "one", ["tour", 4]),
        (Domination(Board(3)), "all", ["dominate", 3, "--all"]),
        (Mate(MORPHY, 2), "one", ["mate", MORPHY, 2]),
        (Composition(MORPHY, "#2"), "one", ["solve", MORPHY, "#2"]),
        (Moves(MORPHY), "one", ["moves", MORPHY]),
        (Parameters(Board(2)), "one", ["parameters", 2]),
    ],
    ids=str,
)
def test_an_answer_prints_as_on_the_command_line(run, problem, goal, command, tmp_path):
    def timeless(text):
        return re.sub(r"[\d.]+ s\b", "", text).strip()

    assert timeless(str(solve(problem, goal=goal))) == timeless(run(*command)[1])
    (saved := tmp_path / "answer.json").write_text(run(*command, "--json")[1])
    (checked,) = check(saved)
    assert timeless(str(checked)) == timeless(run("verify", saved)[1]) or not checked.claim


def lines_of_attack(svg):
    path = ElementTree.fromstring(svg).find(".//*[@class='attacks']")
    return None if path is None else set(path.get("d").split("M")[1:])


def test_lines_of_attack_end_at_a_hole_or_an_edge(run):
    answer = solve(Unattacked(Board(4, holes=["c1"]), 1, piece="rook", place=["a1"]))
    expected = {"0.5 3.5L0.5 0.5", "0.5 3.5L1.5 3.5"}
    assert lines_of_attack(draw(answer, attacks=True)) == expected
    assert lines_of_attack(draw(answer)) is None
    arguments = "unattacked 4 --holes c1 --pieces 1 --piece rook --place a1 --attacks --svg -"
    assert lines_of_attack(run(*arguments.split())[1]) == expected
    with pytest.raises(InputError, match="only for placements"):
        draw(solve(Mate(MORPHY, 2)), attacks=True)
