import subprocess
import sys

import chess
import chess.engine
import pytest
from chess.engine import Limit, Mate

from positions import LOYD, MIDDLEGAME, MORPHY, ROOK_ENDING
from splitting import PATIENCE

COMMAND = [sys.executable, "-m", "satranj", "uci"]

pytestmark = pytest.mark.usefixtures("native")


@pytest.fixture
def uci():
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=PATIENCE) as engine:
        yield engine
        engine.quit()


def assert_mates(fen, info, moves):
    board = chess.Board(fen)
    assert info["score"].relative == Mate(moves)
    for move in info["pv"]:
        assert board.is_legal(move)
        board.push(move)
    assert board.is_checkmate()


def test_go_mate(uci):
    uci.configure({"Hash": 8, "Threads": 2})
    assert_mates(LOYD, uci.analyse(chess.Board(LOYD), Limit(mate=3)), 3)
    assert_mates(ROOK_ENDING, uci.analyse(chess.Board(ROOK_ENDING), Limit(mate=9)), 9)
    assert "score" not in uci.analyse(chess.Board(LOYD), Limit(mate=2))


def test_moves_after_the_position(uci):
    board = chess.Board(LOYD)
    for move in ("Rxg3", "Bxg3"):
        board.push_san(move)
    assert uci.play(board, Limit(mate=2)).move.uci() == "e1f3"


def test_limits_are_options(uci):
    uci.configure({"Threat": 1})
    assert "restrictions" in uci.analyse(chess.Board(MORPHY), Limit(mate=2))["string"]
    uci.configure({"Threat": 0, "Flights": 0})
    assert_mates(MORPHY, uci.analyse(chess.Board(MORPHY), Limit(mate=2)), 2)


def test_go_infinite_reports_ever_shorter_mates_until_stop(uci):
    with uci.analysis(chess.Board(ROOK_ENDING)) as analysis:
        info = next(
            info for info in analysis if info.get("score") and info["score"].relative == Mate(9)
        )
    assert_mates(ROOK_ENDING, info, 9)
    assert analysis.wait().move == info["pv"][0]


def test_with_no_mate_in_sight_it_stops_and_plays_a_legal_move(uci):
    board = chess.Board(MIDDLEGAME)
    assert board.is_legal(uci.play(board, Limit(time=0.2)).move)
    with uci.analysis(board) as analysis:
        pass
    assert board.is_legal(analysis.wait().move)


def test_a_script_with_mistakes_is_answered_to_its_end():
    script = (
        "nonsense\nsetoption name Hash value lots\nposition fen 8/8 w\ngo mate 1\n"
        f"position fen {LOYD}\ngo mate 3\nposition fen {MIDDLEGAME}\ngo infinite\n"
    )
    done = subprocess.run(COMMAND, input=script, capture_output=True, text=True, check=True)
    assert done.stdout.count("info string error") == 3
    assert [line for line in done.stdout.splitlines() if "bestmove" in line][:2] == [
        "bestmove (none)",
        "bestmove g7g3",
    ]
    assert (done.stdout.count("bestmove"), done.stderr) == (3, "")
