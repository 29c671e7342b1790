import random
import subprocess
import sys
import tomllib
from pathlib import Path

import chess
import chess.engine
import pytest
from chess.engine import Limit, Mate

from positions import LOYD, MIDDLEGAME, MORPHY, ROOK_ENDING, random_position
from satranj.commands.uci.settings import limits_of
from satranj.models.mate import UNRESTRICTED
from satranj.search.chess import reference
from splitting import PATIENCE

COMMAND = [sys.executable, "-m", "satranj", "uci"]
WITHOUT_KERNEL = [
    sys.executable,
    "-c",
    "import satranj.search as search; search.has_kernel = lambda: False\n"
    "from satranj.cli import uci_and_exit; uci_and_exit()",
]
# Black is mated in 8 after Kg3, Kf3 or Kg2, and in 7 after Kf1.
LOST_ROOK_ENDING = "8/8/8/8/4R3/2K5/5k2/8 b - - 1 1"
# Qb7 mates at once, and several other moves in two.
QUEEN_ENDING = "k7/8/2K5/8/8/8/8/1Q6 w - - 0 1"

pytestmark = pytest.mark.usefixtures("native")


@pytest.fixture
def uci():
    with chess.engine.SimpleEngine.popen_uci(COMMAND, timeout=PATIENCE) as engine:
        engine.configure({"Hash": 8, "Threads": 1})
        yield engine
        engine.quit()


def answers_to(script, command=COMMAND):
    done = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def moves_of(text):
    return [chess.Move.from_uci(move) for move in text.split()]


def assert_mates(fen, info, moves):
    board = chess.Board(fen)
    assert info["score"].relative == Mate(moves)
    for move in info["pv"]:
        assert board.is_legal(move)
        board.push(move)
    assert board.is_checkmate()
    assert len(info["pv"]) == (2 * moves - 1 if moves > 0 else -2 * moves)


def scores_by_definition(board, depth):
    """Of each move that has one within so many plies."""

    def mates_in(after, moves):
        answers = not after.is_stalemate() and reference.replies(after, moves - 1, UNRESTRICTED)
        return isinstance(answers, dict)

    scores = {}
    for move in board.legal_moves:
        after = reference.after(board, move)
        for plies in range(1, depth + 1):
            moves = (plies + 1) // 2
            if plies % 2 and mates_in(after, moves):
                scores[move] = moves
                break
            if not plies % 2 and any(reference.keys(after, moves, UNRESTRICTED)):
                scores[move] = -moves
                break
    return scores


def compare_with_the_definition(engine, chance, board, depth):
    """Returns the scores that were due."""
    scores = scores_by_definition(board, depth)
    legal = list(board.legal_moves)
    due = []
    for moves in (legal, chance.sample(legal, chance.randint(1, min(3, len(legal))))):
        known = [scores[move] for move in moves if move in scores]
        shown = known if len(known) == len(moves) else [score for score in known if score > 0]
        for lines in (1, chance.choice((2, 3, 100))):
            expected = sorted(shown, key=Mate, reverse=True)[:lines]
            infos = engine.analyse(board, Limit(depth=depth), multipv=lines, root_moves=moves)
            infos = [info for info in infos if "score" in info]
            firsts = [info["pv"][0] for info in infos]
            assert [scores.get(move) for move in firsts] == expected, board.fen()
            assert len(set(firsts) & set(moves)) == len(expected)
            for info, score in zip(infos, expected, strict=True):
                assert_mates(board.fen(), info, score)
            due += expected
        best = engine.play(board, Limit(depth=depth), root_moves=moves).move
        assert best in moves
        assert scores.get(best) == (expected[0] if expected else None)
    return due


def small_positions(chance, count):
    """Either side may be the stronger."""
    while count:
        board = random_position(chance, "QRRP", "p", keep=0.7, king_squares=range(56, 64))
        if chance.random() < 0.5:
            board.turn, board.ep_square = not board.turn, None
        if board.is_valid() and any(board.legal_moves):
            count -= 1
            yield board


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


def test_the_program_needs_no_arguments():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    module, function = project["project"]["scripts"]["satranj-uci"].split(":")
    command = [sys.executable, "-c", f"from {module} import {function}; {function}()"]
    assert answers_to("uci\n", command)[-1] == "uciok"


@pytest.mark.thorough
def test_scores_and_their_order_agree_with_the_definition(uci):
    chance, seen = random.Random(1), set()
    for board in small_positions(chance, 20):
        seen.update(compare_with_the_definition(uci, chance, board, depth=4))
    assert seen == {1, 2, -1, -2}


def test_without_the_kernel_too():
    chance = random.Random(2)
    with chess.engine.SimpleEngine.popen_uci(
        WITHOUT_KERNEL, timeout=PATIENCE, stderr=subprocess.DEVNULL
    ) as engine:
        for fen in (QUEEN_ENDING, "k7/8/1K6/8/8/8/8/7R b - - 0 1"):
            assert compare_with_the_definition(engine, chance, chess.Board(fen), depth=3)
        assert engine.analyse(chess.Board(MIDDLEGAME), Limit(nodes=500))["nodes"] == 500


@pytest.mark.parametrize("limit", [Limit(mate=8), Limit(depth=16), Limit(time=PATIENCE)])
def test_a_lost_position_is_defended_for_as_long_as_possible(uci, limit):
    played = uci.play(chess.Board(LOST_ROOK_ENDING), limit, info=chess.engine.INFO_ALL)
    assert_mates(LOST_ROOK_ENDING, played.info, -8)
    assert played.move == played.info["pv"][0] != chess.Move.from_uci("f2f1")


def test_a_loss_beyond_the_limit_has_no_score_but_a_quicker_one_is_avoided(uci):
    board, moves = chess.Board(LOST_ROOK_ENDING), moves_of("f2f1 f2f3")
    assert "score" not in uci.analyse(board, Limit(depth=15))
    assert uci.play(board, Limit(mate=7), root_moves=moves).move == moves[1]
    assert_mates(LOST_ROOK_ENDING, uci.analyse(board, Limit(mate=7), root_moves=moves[:1]), -7)


def test_every_line_on_the_way_is_as_long_as_its_score(uci):
    with uci.analysis(chess.Board(ROOK_ENDING), Limit(depth=21), multipv=2) as analysis:
        for info in analysis:
            if "score" in info:
                assert_mates(ROOK_ENDING, info, info["score"].relative.mate())
    assert [info["score"].relative for info in analysis.multipv] == [Mate(9), Mate(11)]


def test_a_line_is_as_long_as_its_score_where_the_strategy_is_cut_short(uci):
    for moves in (12, 15, 30):
        info = uci.analyse(chess.Board(ROOK_ENDING), Limit(mate=moves))
        assert_mates(ROOK_ENDING, info, info["score"].relative.mate())


def test_a_score_under_restrictions_says_what_it_leaves_open(uci):
    uci.configure({"Flights": 1})
    assert "not ruled out" in uci.analyse(chess.Board(MORPHY), Limit(depth=5))["string"]
    uci.configure({"ChecksOnly": True})
    assert "score" not in uci.analyse(chess.Board(LOST_ROOK_ENDING), Limit(mate=8))


@pytest.mark.parametrize("threads", [1, 3])
def test_go_nodes_ends_at_that_count_and_claims_nothing(uci, threads):
    uci.configure({"Threads": threads})
    for nodes in (1, 777, 150_000):
        info = uci.analyse(chess.Board(MIDDLEGAME), Limit(nodes=nodes))
        assert (info["nodes"], "score" in info) == (nodes, False)
        assert info["string"] == "no mate was found within the limit of nodes"
        assert info["nps"] == 1000 * nodes // max(round(1000 * info["time"]), 1)


def test_the_nodes_that_a_mate_took_find_it_again(uci):
    board = chess.Board(ROOK_ENDING)
    nodes = uci.analyse(board, Limit(mate=9))["nodes"]
    assert uci.analyse(board, Limit(mate=9, nodes=nodes))["score"].relative == Mate(9)
    assert "score" not in uci.analyse(board, Limit(mate=9, nodes=nodes // 2))


def test_a_search_that_is_cut_short_does_not_claim_the_shortest(uci):
    board = chess.Board(ROOK_ENDING)
    with uci.analysis(board, Limit(depth=21)) as analysis:
        nodes = [info["nodes"] for info in analysis if "score" in info]
    info = uci.analyse(board, Limit(depth=21, nodes=(nodes[0] + nodes[-1]) // 2))
    assert info["string"] == "a quicker mate is not ruled out"


def test_pondering_goes_on_after_a_hit_and_stops_after_a_miss(uci):
    board = chess.Board(LOYD)
    played = uci.play(board, Limit(mate=3), ponder=True)
    board.push(played.move)
    board.push(played.ponder)
    played = uci.play(board, Limit(mate=3), ponder=True)
    assert played.ponder
    assert uci.play(chess.Board(MORPHY), Limit(mate=2), game="new").move.uci() == "a1a6"
    script = f"position fen {ROOK_ENDING}\ngo ponder mate 9\nponderhit\n"
    assert answers_to(f"setoption name Hash value 8\n{script}")[-1] == "bestmove e1e4"


def test_isready_is_answered_during_a_search():
    said = answers_to(f"position fen {MIDDLEGAME}\ngo infinite\nisready\nstop\n")
    assert said.index("readyok") < said.index("info string no mate was found in time")
    assert said[-1].startswith("bestmove")


def test_stray_words_and_commands_are_passed_over():
    said = answers_to(
        "joho isready\nstop\nponderhit\ndebug on\nregister name quit\n"
        f"position\tfen {QUEEN_ENDING}\r\ngo searchmoves b1b7 e2e4 mate 1\ngo searchmoves 0000\n"
    )
    assert said[:2] == ["readyok", "info string error: e2e4 in searchmoves is not a legal move"]
    assert [line for line in said if "bestmove" in line] == ["bestmove b1b7", "bestmove (none)"]


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("wtime 1 btime 60000", 2),
        ("btime 60000 winc 9000 binc 2000", 3),
        ("btime 60000 movestogo 10", 6),
        ("btime 1000 binc 9000", 0.5),
        ("btime 60000 movetime 100", 0.1),
    ],
)
def test_the_share_of_the_clock(words, seconds):
    assert limits_of(words.split(), chess.BLACK).seconds == seconds
