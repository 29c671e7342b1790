"""Collections solved, and written for other programs."""

import csv
import io
import json
import random
import xml.etree.ElementTree as ET

import chess.pgn
import pytest
import yaml

from positions import LOYD, MIDDLEGAME, MORPHY, random_position
from satranj import Composition, Queens, read, solve

NASTY = '=cmd|\' "<script>alert(1)</script>" } ] \\ \x1b[31m & Müller'
FORMATS = ["epd", "pgn", "inp", "olv", "jsonl", "csv"]
TWINS = """Begin
Author First
Author Second
Origin Die Schwalbe, 1950
Pieces White Kc8 Ra1 Pb6 Black Ka8 Bb8 Pa7b7
Stipulation #2
Twin Move a1 a2
Twin Continued Stipulation h#2 Add Black Sh1
End
"""


@pytest.fixture
def collection(tmp_path):
    lines = [
        f'{LOYD} #3 id "loyd"',
        f"{MORPHY} #3",
        "8/8/8/8/8/8/8 #2",
        f"{MORPHY} #1",
        "k7/8/2K5/8/8/8/8/6RR #2",
        f"{MIDDLEGAME} #12",
        f"{MORPHY} #2",
    ]
    (path := tmp_path / "club.epd").write_text("\n".join(lines))
    return path


@pytest.mark.usefixtures("only_the_middlegame_times_out")
@pytest.mark.parametrize("threads", [1, 3])
def test_entries_print_in_order_and_the_worst_sets_the_exit(run, collection, threads):
    code, out, err = run("solve", collection, "--time-limit", 1.5, "--json", "--threads", threads)
    answers = list(map(json.loads, out.splitlines()))
    verdicts = ["sound", "short", "invalid", "unsolvable", "cooked", "unknown", "sound"]
    assert [each.get("verdict", each["status"]) for each in answers] == verdicts
    assert answers[2]["reason"] == f"{collection}, line 3: the board has 7 ranks, not 8"
    assert (code, "sound       2" in err) == (3, True)


@pytest.mark.parametrize(
    ("picks", "code", "shown"),
    [
        (["--entry", "1,7"], 0, "total       2"),
        (["--entry", "2-4"], 2, "    3  invalid"),
        (["--entry", "4,7", "--full"], 1, "1.Ra6! zugzwang"),
        (["--id", "loyd"], 0, "Verdict: sound"),
        (["--entry", "9"], 2, "there is no entry '9'"),
        (["--entry", "1,7", "--proof", "p"], 2, "pick it with --entry"),
        (["--entry", "1,7", "--solver", "nonsense"], 2, "unknown solver"),
    ],
)
def test_picking_entries(run, collection, picks, code, shown):
    found, out, err = run("solve", collection, *picks)
    assert (found, shown in out + err) == (code, True), out + err


def test_entries_before_a_broken_line_are_still_solved(run, tmp_path):
    (path := tmp_path / "cut.epd").write_text(f"{MORPHY} #2\n" * 3 + "x" * 200_000)
    code, out, err = run("solve", path)
    assert (code, out.count("sound"), "line 4 is longer" in err) == (2, 3, True)


@pytest.mark.parametrize(("length", "verdict"), [(1, "sound"), (2, "short")])
def test_a_negative_length_mates_the_side_to_move(run_json, length, verdict):
    code, answer = run_json(
        "solve", f"kbK5/pp6/RP6/8/8/8/8/8 b - - bm #-{length};", "--cross-check"
    )
    assert (code, answer["verdict"], answer["mate_in"]) == (0, verdict, 1)
    assert answer["evidence"] == ["witness-checked", "cross-checked"]
    code, answer = run_json("solve", "kbK5/pp6/1P6/R7/8/8/8/8", "#-1")
    assert (code, answer["verdict"], answer["refutation_proved"]) == (1, "unsolvable", True)


def problems_in(path):
    return [
        (each.problem().fen.split()[:4], each.stipulation, each.intended, *each.credits[1:3])
        for each in read(path)
    ]


@pytest.mark.parametrize("suffix", FORMATS)
def test_random_problems_survive_each_format(run, tmp_path, suffix):
    chance, lines = random.Random(0), []
    for _ in range(60):
        stipulation = chance.choice(["#2", "#11", "=3", "s#4", "s=1", "h#2", "h#2.5", "h=3", "#-4"])
        problem = {"family": "solve", "position": random_position(chance).fen(en_passant="fen")}
        problem |= {"stipulation": stipulation, "intended": chance.choice((1, 1, 3))}
        authors = chance.sample(
            ["Ли, Лев", "O'Neil", 'A "B" C', "-x; y: #3", "End"], chance.randint(0, 2)
        )
        entry = {"authors": authors, "source": chance.choice(["", NASTY, "[1] {2}"])}
        lines.append(json.dumps({"problem": problem, "entry": entry}))
    (source := tmp_path / "source.txt").write_text("\n".join(lines))
    assert run("convert", source, written := tmp_path / f"written.{suffix}")[0] == 0
    assert problems_in(written) == problems_in(source)


@pytest.mark.parametrize("suffix", FORMATS)
def test_twins_stay_twins_where_they_can(run, tmp_path, suffix):
    (source := tmp_path / "twins.txt").write_text(TWINS)
    run("convert", source, written := tmp_path / f"written.{suffix}")
    assert problems_in(written) == problems_in(source)
    labels = ["1a", "1b", "1c"] if suffix in ("inp", "olv") else ["1", "2", "3"]
    assert [entry.label for entry in read(written)] == labels


def test_no_file_is_destroyed_by_accident(run, collection, tmp_path):
    before = collection.read_text()
    (other := tmp_path / "other.pgn").write_text("mine")
    for command in (
        ["convert", collection, other],
        ["convert", collection, collection, "--force"],
        ["solve", collection, "--output", other],
        ["solve", collection, "--entry", 1, "--output", other],
        ["solve", collection, "--html", collection],
        ["solve", collection, "--entry", 1, "--svg", collection],
        ["solve", collection, "--entry", 1, "--qdimacs", collection],
        ["convert", collection, other, "--force", "--entry", 3],
    ):
        assert run(*command)[0] == 2
        assert (collection.read_text(), other.read_text()) == (before, "mine")
    code, out, err = run("convert", collection, other, "--force")
    assert (code, "Wrote 6 problems" in out, "line 3" in err) == (2, True, True)


def test_python_chess_reads_the_variations(run, collection, tmp_path):
    run("solve", collection, "--entry", "1,3,7", "-o", written := tmp_path / "solved.pgn")
    games = io.StringIO(written.read_text())
    loyd, morphy = chess.pgn.read_game(games), chess.pgn.read_game(games)
    assert (loyd.errors, morphy.errors, chess.pgn.read_game(games)) == ([], [], None)
    assert [node.san() for node in loyd.variations] == ["Rxg3", "Nd3", "Nf3", "Rg5+", "hxg3"]
    assert (loyd.headers["Verdict"], loyd.end().board().is_checkmate()) == ("sound", True)
    assert len(morphy.next().variations) == 7


def test_credits_stay_plain_text(run, tmp_path):
    fields = {"algebraic": {"white": ["Kb6", "Rh1"], "black": ["Ka8"]}, "stipulation": "#1"}
    fields |= {"authors": [NASTY], "comments": [f"{NASTY}\n1. e4"]}
    (source := tmp_path / "nasty.olv").write_text(yaml.safe_dump(fields))
    files = {kind: tmp_path / f"out.{kind}" for kind in ("html", "svg", "pgn", "csv")}
    outputs = [
        "--html",
        files["html"],
        "--svg",
        files["svg"],
        "-o",
        files["pgn"],
        "-o",
        files["csv"],
    ]
    code, out, _ = run("solve", source, *outputs)
    assert (code, "Müller" in out, "\x1b" in out) == (0, True, False)
    assert "<script>alert" not in files["html"].read_text()
    assert any("<script>" in text for text in ET.parse(files["svg"]).getroot().itertext())
    game = chess.pgn.read_game(io.StringIO(files["pgn"].read_text()))
    assert (game.errors, [move.uci() for move in game.mainline_moves()]) == ([], ["h1h8"])
    (row,) = csv.DictReader(io.StringIO(files["csv"].read_text()))
    assert (row["author"][:5], row["verdict"], row["keys"]) == ("'=cmd", "sound", "h1h8")


@pytest.mark.parametrize("problem", [Queens(5), Composition(MORPHY, "#2")])
def test_jupyter_gets_a_board(problem):
    assert ET.fromstring(solve(problem)._repr_svg_()).tag.endswith("svg")
