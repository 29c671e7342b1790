"""Conversion loses nothing in silence. The position is Paul Morphy's; the credits are made up."""

import io
import os
import subprocess
import sys

import chess
import chess.pgn
import pytest
import yaml

from positions import MORPHY
from satranj import solve

# It has two solutions, which begin differently, and no set play.
HELPMATE = "8/3P4/pn6/k7/p7/8/1p1K4/8"
ASKS_FOR_SET_PLAY = f"""BeginProblem
Remark 2 solutions
Forsyth {HELPMATE.replace("n", "s")}
Stipulation h#2
Option SetPlay
EndProblem
"""
OLIVE = """---
authors: ['Morphy, Paul']
source: {name: Club Notes, volume: '4', pagenumber: 65, date: {year: 1856, month: 6}}
award: {tourney: {name: Spring}, distinction: 1st Prize}
algebraic:
  white: [Kc8, Ra1, Pb6]
  black: [Ka8, Bb8, Pa7, Pb7]
stipulation: '#2v'
options: [SetPlay, Defence 1]
intended-solutions: 1.1
twins: {b: Ra1-a2}
keywords: [Sacrifice]
Reprints: [{name: Anthology, date: {year: 1976}}]
solution: |
  1.Ra1-a6 !
    1...b7*a6
"""
PGN = f"""[Event "Club"]
[Site "Town"]
[Date "1856.06.??"]
[Round "3"]
[White "Morphy"]
[Black "Nobody"]
[Termination "mate in 2"]
[FEN "{MORPHY}"]

1. Ra6 {{ waiting }} bxa6 2. b7# *
"""


@pytest.fixture
def convert(run, tmp_path):
    def convert(text, to, command="convert"):
        (source := tmp_path / "source").write_text(text)
        output = ["-"] if command == "convert" else ["-o", "-"]
        _, out, err = run(command, source, *output, "--to", to)
        return out, err

    return convert


def test_olive_to_olive_keeps_every_field(convert):
    out, err = convert(OLIVE * 2, "olv")
    assert (list(yaml.safe_load_all(out)), err) == ([yaml.safe_load(OLIVE)] * 2, "")


def test_solving_changes_only_the_solution_and_the_twin(convert):
    text = OLIVE.replace("SetPlay, ", "")
    original = yaml.safe_load(text)
    first, second = yaml.safe_load_all(convert(text, "olv", "solve")[0])
    assert {name for name in original if first.get(name) != original[name]} == {"twins", "solution"}
    assert (second["algebraic"]["white"][1], second["keywords"]) == ("Ra2", ["Sacrifice"])


def test_options_and_the_date_go_where_there_is_a_place(convert):
    popeye, err = convert(OLIVE * 2, "popeye")
    assert "Option Variations Defence 1 SetPlay\nTwin Move a1 a2" in popeye
    assert err == (
        "satranj: popeye has no place for keywords, reprints, solution, the source's volume, "
        "the source's pagenumber\n"
    )
    assert yaml.safe_load_all(convert(popeye, "olv")[0]).__next__()["options"] == [
        "Defence 1",
        "SetPlay",
        "Variations",
    ]
    pgn, err = convert(OLIVE, "pgn")
    assert ('[Date "1856.06.??"]' in pgn, "the option SetPlay" in err) == (True, True)
    source = yaml.safe_load(convert(PGN, "olv")[0])["source"]
    assert source == {"name": "Town", "date": {"year": 1856, "month": 6}}


@pytest.mark.parametrize("to", ["epd", "popeye", "olv", "jsonl", "csv"])
def test_a_date_survives_and_the_rest_is_named(convert, to):
    out, err = convert(PGN, to)
    assert "1856" in convert(out, "pgn")[0]
    assert "no place for the tag Round, the tag Black, the moves and comments" in err


def test_pgn_to_pgn_keeps_its_tags_and_moves(convert):
    out, err = convert(PGN, "pgn")
    before, after = (chess.pgn.read_game(io.StringIO(text)) for text in (PGN, out))
    assert dict(before.headers).items() <= dict(after.headers).items()
    assert (str(before.mainline()), err) == (str(after.mainline()), "")


def test_epd_to_epd_keeps_its_operations(convert):
    out, err = convert(f'{MORPHY} dm 2; bm Ra6; ce 32764; v0 "a; b";', "epd")
    operations = chess.Board.from_epd(out)[1]
    assert (operations.keys(), operations["v0"], err) == ({"dm", "bm", "ce", "v0"}, "a; b", "")


@pytest.mark.parametrize(
    ("problem", "expected"),
    [
        (f"{MORPHY} #2", "dm 2; bm Ra6;"),
        (f"{MORPHY} #3", 'dm 2; stip "#3"; bm Ra6;'),
        (f"{MORPHY} #1", 'stip "#1";'),
        ("kbK5/pp6/RP6/8/8/8/8/8 b - - bm #-1;", 'stip "#-1";'),
        ("8/8/8/2p5/8/kpR5/p7/K7 s#2", 'stip "s#2"; keys "Rc4";'),
    ],
)
def test_dm_and_bm_claim_only_what_is_true(convert, problem, expected):
    out, _ = convert(problem, "epd", "solve")
    assert out.split(" - - ")[1].startswith(f"{expected} verdict")
    assert chess.Board.from_epd(out)[1]["verdict"]
    assert convert(out, "epd", "solve")[0] == out


@pytest.mark.parametrize(
    ("problem", "lines"),
    [
        (f"{MORPHY} #2", ["but", "1...a7-a6 !", "1.Ra1-a6 ! zugzwang.", "1...b7*a6", "2.b6-b7 #"]),
        ("8/3P4/pn6/k7/p7/8/1p1K4/8 h#2", ["1.Sb6-c8 d7*c8=Q 2.b2-b1=B Qc8-c5 #"]),
        ("8/8/8/8/8/8/7R/k3K2R w K - #1", ["1.0-0 # !"]),
        ("k7/8/1K6/8/8/8/8/1Q6 =1", ["1.Kb6-a6 = !"]),
    ],
)
def test_a_solution_for_olive_is_in_popeyes_notation(convert, problem, lines):
    solution = yaml.safe_load(convert(problem, "olv", "solve")[0])["solution"]
    assert set(lines) <= {line.strip() for line in solution.splitlines()}


@pytest.mark.parametrize("to", ["epd", "pgn", "popeye", "jsonl", "csv"])
@pytest.mark.parametrize(
    "credit",
    ["title: Circe", "title: Mate in 3", "comments: [2 solutions, 'b) Ra1-h1', Duplex]"],
)
def test_a_credit_never_reads_back_as_a_stipulation(convert, entries, credit, to):
    text = "algebraic: {white: [Kc8, Ra1, Pb6], black: [Ka8, Bb8, Pa7, Pb7]}\nstipulation: '#2'\n"
    (entry,) = entries(convert(text + credit, to)[0])
    assert (entry.stipulation, entry.intended, entry.reason) == ("#2", 1, None)


@pytest.mark.parametrize("to", ["epd", "pgn", "popeye", "olv", "jsonl", "csv"])
@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        (ASKS_FOR_SET_PLAY, ["sound"]),
        (f"{HELPMATE} h#2* 2 solutions", ["unsolvable"]),
        (f"{HELPMATE} h#2 1.2.1.1", ["cooked"]),
        (f"{HELPMATE} h#2 2 solutions\n1.b1=R d8=S 2.Rb5 Sc6# 1.b1=Q d8=Q", ["cooked"]),
        (f"{MORPHY} #2\n1.Qa5!", ["cooked"]),
        (f"{MORPHY} #2 b) Ra1-a2\na) 1.Ra6! b) 1.Ra5!", ["sound", "cooked"]),
    ],
)
def test_a_conversion_keeps_the_verdict(convert, entries, text, verdicts, to):
    once = convert(text, to)[0]
    for version in (text, once, convert(once, "olv")[0], convert(once, to)[0]):
        assert [solve(each.problem()).verdict for each in entries(version)] == verdicts


@pytest.mark.parametrize("to", ["epd", "pgn", "csv", "popeye"])
@pytest.mark.parametrize("space", ["\N{NO-BREAK SPACE}", "  ", "\t"])
def test_odd_spacing_hides_no_intention(convert, entries, to, space):
    text = convert(f"{MORPHY} #2* 2 solutions", to)[0]
    assert "set play" in text
    for phrase in ("intention: ", "intended: ", "set play"):
        text = text.replace(phrase, phrase.replace(" ", space))
    (entry,) = entries(text.replace("play", "Play"))
    assert (entry.set_play, entry.intended) == (True, 2)


def test_no_break_spaces_part_the_operations_of_epd(entries):
    line = f'{MORPHY} stip "#2"; author "P. Morphy"; intention "set play";'
    (entry,) = entries(line.replace(" ", "\N{NO-BREAK SPACE}"))
    assert (entry.stipulation, entry.set_play, entry.notes) == ("#2", True, ())
    assert entry.credits.authors[0].split() == ["P.", "Morphy"]


def test_olive_is_not_given_an_option_that_it_takes_for_a_promise(convert):
    out, err = convert(ASKS_FOR_SET_PLAY, "olv")
    assert ("SetPlay" in out, "no place for the option SetPlay" in err) == (False, True)


def test_a_twin_that_stands_alone_has_only_its_own_intention(run, entries, tmp_path):
    (source := tmp_path / "a.olv").write_text(OLIVE + "  b) 1.Ra2-a5 !\n")
    (entry,) = entries(run("convert", source, "-", "--to", "olv", "--entry", "1b")[1])
    assert (entry.problem().solution, entry.set_play) == (("a2a5",), False)


@pytest.mark.parametrize("to", ["popeye", "olv"])
def test_a_twin_gains_no_castling_right(convert, entries, to):
    found = entries(convert("4k3/8/8/8/8/8/8/1R2K3 w - - #2 b) Rb1-a1", to)[0])
    assert [each.problem().fen.split()[2] for each in found] == ["-", "-"]


@pytest.mark.parametrize(
    ("command", "printed"), [("convert - - --to csv", "Dvořák"), ("solve -", r"Dvo\u0159\xe1k")]
)
def test_a_name_that_the_locale_cannot_spell(command, printed):
    done = subprocess.run(
        [sys.executable, "-m", "satranj", *command.split()],
        input=f'{MORPHY} dm 2; author "Dvořák";',
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, printed in done.stdout) == (0, True)
