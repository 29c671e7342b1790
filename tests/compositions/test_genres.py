"""Series-movers, help-selfmates and reflexmates."""

import json
import random
import subprocess

import chess
import pytest

from satranj import CheckError, Composition, InputError, check, decode, export, read, solve
from satranj.families import family_of
from satranj.models.findings import HelpLine, Key
from satranj.models.mate import UNRESTRICTED
from satranj.models.play import Strategy
from satranj.parallel.resources import Resources, ignore
from satranj.search.chess import lines_kernel
from satranj.search.chess.lines import by_definition
from satranj.search.chess.reflex import PlainReflexGame

CORNER = "7k/8/6K1/8/8/8/8/R7"
ROOKS = "8/8/7k/8/8/2rP4/6r1/4K3"


def found(answer):
    return answer.keys or sorted((*(answer.solutions or ()), *(answer.short_solutions or ())))


@pytest.mark.parametrize(
    ("fen", "stipulation"),
    [
        ("6k1/8/6K1/P7/8/8/8/8", "ser-#3"),
        ("7k/8/8/8/8/8/5K2/6Q1", "ser-=1"),
        (CORNER, "ser-h#2"),
        ("8/8/8/8/8/8/k7/2Q4K", "ser-h=1"),
        ("8/1Q6/K7/2k5/1q6/8/B7/8", "ser-s#1"),
        ("1Q6/8/K7/2k5/1q6/8/B7/8", "hs#1"),
        pytest.param("1Q6/8/K1k5/8/1q6/8/B7/8", "hs#1.5", marks=pytest.mark.thorough),
        (ROOKS, "r#1"),
        ("8/8/8/8/8/1k5r/8/K7", "semi-r#2"),
    ],
)
def test_the_engines_agree_and_every_tool_takes_the_answer(fen, stipulation, tmp_path, cadical):
    problem = Composition(fen, stipulation)
    answer = solve(problem, cross_check=True, proof=tmp_path / "proof")
    assert "cross-checked" in answer.evidence
    assert found(solve(problem, engine="cpsat")) == found(answer)
    assert check(tmp_path / "proof")[0].verdict == answer.verdict
    export(problem, tmp_path / "f.cnf")
    run = subprocess.run([cadical, tmp_path / "f.cnf"], capture_output=True, check=False)
    (tmp_path / "model").write_bytes(run.stdout)
    decoded = decode(tmp_path / "f.cnf", tmp_path / "model")
    whole = answer.keys or answer.solutions or ()
    assert set(found(decoded)) <= set(whole)
    assert bool(found(decoded)) == bool(whole)


def random_board(chance, white_begins):
    while True:
        board = chess.Board(None)
        board.turn = white_begins
        squares = chance.sample([*range(24), *range(56, 64)], 6)
        for square, symbol in zip(
            squares, ["K", "k", *chance.choices("QRNPqrnp", k=4)], strict=True
        ):
            board.set_piece_at(square, chess.Piece.from_symbol(symbol))
        if board.is_valid():
            return board


@pytest.mark.parametrize(
    "stipulation", ["ser-#2", "ser-=2", "ser-h#1", "ser-h=1", "ser-s#1", "hs#1"]
)
def test_the_kernel_lists_what_the_definition_does(stipulation, native):
    chance = random.Random(stipulation)
    for _ in range(12):
        problem = Composition(random_board(chance, "r-h" not in stipulation).fen(), stipulation)
        course, lengths = family_of(problem).course(False), problem.terms.lengths
        expected = [line for n in lengths for line in by_definition(problem.start(), course, n)]
        assert found(solve(problem, engine="search")) == sorted(expected), problem


@pytest.mark.parametrize(
    "stipulation", ["ser-#4", "ser-=3", "ser-h#4", "ser-h=4", "ser-s#3", "hs#2", "hs=2"]
)
def test_the_finales_lose_no_line(stipulation, native):
    chance, lines = random.Random(stipulation), 0
    for _ in range(25):
        problem = Composition(random_board(chance, "r-h" not in stipulation).fen(), stipulation)
        plies, course, by_method = problem.terms.plies, family_of(problem).course(False), []
        for method in ("everywhere", "finales"):
            search = lines_kernel.NativeLines(problem.fen, course, plies, Resources(1, 1 << 20))
            search._spent = {"everywhere": 1e9, "finales": 1e9} | {method: 0.0}
            by_method.append([sorted(search.solutions(n, 10**6)) for n in problem.terms.lengths])
        assert by_method[0] == by_method[1], problem
        lines += sum(map(len, by_method[0]))
    assert lines or stipulation in ("hs=2", "ser-s#3", "hs#2")


@pytest.mark.parametrize("stipulation", ["r#1", "semi-r#1", "r=1"])
def test_reflex_keys_are_those_of_the_definition(stipulation):
    chance = random.Random(stipulation)
    for _ in range(6):
        problem = Composition(random_board(chance, True).fen(), stipulation, tries=False)
        game = PlainReflexGame(problem.fen, problem.ending, stipulation[0] == "r")
        assert list(solve(problem).keys) == sorted(game.winning(game.start, 1)), problem


def test_only_a_full_reflexmate_binds_white(engine):
    """White can mate by Rc8. If it need not, Black must mate by Re1."""
    fen = "k7/pp6/8/8/4r3/8/2R3PP/7K"
    assert solve(Composition(fen, "r#1"), engine=engine).keys == ()
    assert "c2b2" in solve(Composition(fen, "semi-r#1"), engine=engine).keys


@pytest.mark.parametrize(
    ("fen", "stipulation", "line", "fault"),
    [
        (CORNER, "ser-#2", "a1h1 h1a1", "gives check before"),
        (CORNER, "ser-#2", "a1a2 a2a3", "does not end in mate"),
        (CORNER, "ser-#1", "a1a2 a2a8", "do not fulfil"),
        (CORNER, "ser-h#2", "h8h7 h7h8 a1a8", "illegal"),
        (CORNER, "ser-s#1", "a1a8", "leaves no reply"),
        (CORNER, "hs#1", "a1a2", "does not mate"),
        (CORNER, "hs#2", "a1a2 h8g8", "do not fulfil"),
    ],
)
def test_the_verifier_rejects_a_false_line(fen, stipulation, line, fault):
    with pytest.raises(CheckError, match=fault):
        family_of(Composition(fen, stipulation)).check(HelpLine(tuple(line.split())), ignore)


def test_the_verifier_holds_both_sides_to_their_duty():
    key = Key(Strategy("b2c2", {}), UNRESTRICTED)
    with pytest.raises(CheckError, match="must mate by b2b8"):
        family_of(Composition("7k/8/6K1/8/8/8/1R6/q7", "r#1")).check(key, ignore)
    with pytest.raises(CheckError, match="has no answer"):
        family_of(Composition("7k/8/6K1/8/8/8/1R6/n7", "semi-r#1")).check(key, ignore)


def test_only_the_last_move_of_a_series_can_be_taken_en_passant():
    family = family_of(Composition("k7/1p6/8/P7/8/8/8/K7", "ser-h#2"))
    with pytest.raises(CheckError, match="does not end in mate"):
        family.check(HelpLine(("a8b8", "b7b5", "a5b6")), ignore)
    with pytest.raises(CheckError, match="a5b6 is illegal"):
        family.check(HelpLine(("b7b5", "a8b8", "a5b6")), ignore)


def test_a_long_series_is_searched_as_a_graph(native):
    """Its king alone can never be mated, and has more than 10^100 ways to go."""
    assert solve(Composition("7k/8/8/8/8/8/P7/K7", "ser-h#200")).status == "impossible"


@pytest.mark.parametrize("suffix", ["epd", "pgn", "inp", "olv", "jsonl", "csv"])
def test_every_format_keeps_the_genres(suffix, run, tmp_path):
    stated = [
        "ser-#2",
        "ser-=2",
        "ser-h#2",
        "ser-h=1",
        "ser-s#1",
        "hs#1.5",
        "hs=1",
        "r#1",
        "semi-r#1",
    ]
    (source := tmp_path / "in.txt").write_text("".join(f"{CORNER} {each}\n" for each in stated))
    run("solve", source, "-o", written := tmp_path / f"out.{suffix}")
    entries = list(read(written))
    assert [entry.stipulation for entry in entries] == stated
    assert [each.problem().fen for each in entries] == [each.problem().fen for each in read(source)]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ser-H#2", "ser-h#2"),
        ("ser h#2", "ser-h#2"),
        ("Series helpmate in 2", "ser-h#2"),
        ("helpselfmate in 2", "hs#2"),
        ("Reflexmate in 1", "r#1"),
        ("semi-reflexmate in 1", "semi-r#1"),
    ],
)
def test_the_genres_as_people_write_them(typed, meant, run):
    assert json.loads(run("solve", CORNER, typed, "--json")[1])["problem"]["stipulation"] == meant


@pytest.mark.parametrize(
    "stipulation", ["pser-h#2", "ser-r#2", "ser-hs#2", "hr#2", "ser-#2.5", "hs#0.5"]
)
def test_other_genres_are_refused(stipulation):
    with pytest.raises(InputError):
        Composition(CORNER, stipulation)


def test_a_series_is_numbered_move_by_move(run):
    out = run("solve", CORNER, "ser-h#2", "--line", "1.Kg8 2.Kh8 Ra8#")[1]
    assert "Set play\n  1...Ra8#\n" in out
    assert "Solution\n  1.Kg8 2.Kh8 Ra8#\n" in out
    assert "solved in 1" in out
    assert "1.Qb6+ Qxb6#" in run("solve", "1Q6/8/K7/2k5/1q6/8/B7/8", "hs#1")[1]


def test_a_journal_keeps_each_length(tmp_path, native):
    problem = Composition(CORNER, "ser-h#3", tries=False)
    first, second = (solve(problem, resume=tmp_path / "journal") for _ in range(2))
    assert (found(second), second.effort.resumed) == (found(first), 3)
