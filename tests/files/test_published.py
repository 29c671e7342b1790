"""Collections as they are published. The positions are Paul Morphy's and made-up ones."""

import json

import pytest

from positions import MORPHY
from satranj import InputError

LICHESS = "PuzzleId,FEN,Moves,Rating,Themes\n"
BEFORE_LOYD = "8/6R1/7p/5K1k/8/6p1/6PP/4N1b1 b - - 0 1,g1f2 g7g3,1500"


def game(*tags, moves="*"):
    return "".join(f"[{tag}]\n" for tag in (*tags, f'FEN "{MORPHY}"')) + f"\n{moves}\n\n"


def test_pgn_with_comments_and_escaped_lines(entries):
    text = (
        '{ Before the first game,\n[Event "none"] }\n'
        + game('Termination "mate in 2"', moves='{ one\n[Note "inside"]\n} 1. Ra6 *')
        + '% [Event "escaped"]\n; a line of comment {\n'
        + game('Event "b"]\n% between the tags\n[Black "#3"')
        + game('Event "Problem #12"', moves="{\nMate in 4\n} *")
    )
    assert [each.stipulation for each in entries(text)] == ["#2", "#3", "#4"]


def test_a_comment_that_is_never_closed_hides_no_game_in_silence(entries):
    with pytest.raises(InputError, match="comment that opens in line 4 is never closed"):
        entries(game('Black "#2"', moves="{ oops") + game('Black "#3"'))


@pytest.mark.parametrize(
    ("tags", "reason"),
    [
        (['Event "Circe"', 'Black "#2"'], "fairy condition Circe"),
        (['White "Mate in two"', 'Black "Black to move"'], "different sides to move"),
        (['Event "Mate in 2"', 'Termination "mate in 3"'], "different stipulations"),
        (['Stipulation "#2 Zorro"'], "'Zorro' is not understood"),
    ],
)
def test_tags_that_disagree(entries, tags, reason):
    assert reason in entries(game(*tags))[0].reason


@pytest.mark.parametrize(
    ("fields", "kept", "notes"),
    [
        ("KQkq -", "K -", ["dropped castling Qkq"]),
        ("K f6", "K -", ["dropped en passant on f6"]),
        ("q a3", "- -", ["dropped castling q", "dropped en passant on a3"]),
        ("K c6", "K c6", []),
    ],
)
def test_a_right_that_cannot_exist_is_dropped_with_a_note(entries, fields, kept, notes):
    (entry,) = entries(f"4k3/8/8/1Pp5/8/8/2Q5/4K2R w {fields} 0 1 #2")
    assert entry.problem().fen.split()[2:4] == kept.split()
    assert [note.split(",")[0] for note in entry.notes] == notes


def test_on_the_command_line_such_a_right_is_a_fault(run):
    assert run("solve", "4k3/8/8/8/8/8/2Q5/4K2R w KQ - 0 1", "#2")[0] == 2


PUZZLES = [
    {"problemid": 1, "type": "Mate in Two", "first": "White to Move", "fen": MORPHY},
    {"id": "#7", "FEN": MORPHY.split()[0], "stipulation": "h#3", "authors": ["A", "B"]},
    {"fen": MORPHY.split()[0], "mate_in": 4, "side": "black", "moves": ["a7a6"], "x": {"y": [{}]}},
]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(PUZZLES),
        json.dumps(PUZZLES, indent=2),
        json.dumps({"name": "Club", "tags": ["a"], "puzzles": PUZZLES, "count": 3}, indent=1),
        json.dumps({"easy": PUZZLES[:1], "hard": PUZZLES[1:]}),
        "\n".join(map(json.dumps, PUZZLES)),
        "\n".join(json.dumps(each, indent=2) for each in PUZZLES),
    ],
)
def test_puzzles_in_json(entries, text):
    found = entries(text)
    assert [(each.stipulation, each.problem().fen.split()[1]) for each in found] == [
        ("#2", "w"),
        ("h#3", "b"),
        ("#4", "b"),
    ]
    assert (found[0].credits.id, found[1].credits.authors) == ("1", ("A", "B"))


def test_a_long_array_on_one_line_is_read_to_its_end(entries):
    assert len(entries(json.dumps([MORPHY] * 4000), stipulation="#2")) == 4000


@pytest.mark.parametrize("cut", [1, 30])
def test_an_array_that_breaks_off_is_reported(entries, cut):
    with pytest.raises(InputError, match="broken JSON"):
        entries(json.dumps(PUZZLES)[:-cut])


def test_the_name_of_an_array_may_give_the_genre(entries):
    text = json.dumps({"helpmates": [{"fen": MORPHY.split()[0], "stipulation": "#2"}]})
    assert entries(text)[0].stipulation == "h#2"


def test_puzzles_that_are_not_mates_are_counted(run, tmp_path):
    themes = ["fork", "mate mateIn3", "endgame short", "mateIn3"]
    (path := tmp_path / "puzzles.csv").write_text(
        LICHESS + "".join(f"p{n},{BEFORE_LOYD},{each}\n" for n, each in enumerate(themes))
    )
    code, out, err = run("solve", path, "--json")
    assert [json.loads(line)["entry"]["number"] for line in out.splitlines()] == [2, 4]
    assert (code, "passed over 2 puzzles that are not mates" in err) == (0, True)


def test_an_operation_that_is_not_known_is_named(entries):
    (entry,) = entries(f"{MORPHY} bm #2; Defence; 00:14 @ C2/R1/K4; Duals(2); O-O; xy 7;")
    assert (entry.stipulation, entry.notes) == ("#2", ("passed over 'xy 7'",))
    assert "condition Circe" in entries(f"{MORPHY} dm 2; Circe;")[0].reason


def test_a_game_that_a_comment_swallows_is_named(entries):
    games = game('Black "#2"', moves="{ oops *"), game('Black "#3"', moves="{ fine } *")
    assert ["inside a comment" in (each.reason or "") for each in entries("".join(games))] == [
        False,
        True,
    ]


def test_a_game_with_no_moves_keeps_to_its_own_tags(entries):
    text = game('Black "#2"', moves="") + game('Event "Helpmate"', 'Black "#2"')
    assert [each.stipulation for each in entries(text)] == ["#2", "h#2"]


@pytest.mark.parametrize(
    "text",
    [
        'fen,stipulation,title\n{0},#2,5" board\n{0},#2,6" board',
        "fen,mate_in,condition,color,rating\n{0},2.0,none,w,2111\n{0},#2,-,white,1",
        '{{"fen": "{0}", "stip": "#2", "format": "a"}}{{"fen": "{0}", "stip": "#2"}}',
    ],
)
def test_no_row_is_lost(entries, text):
    found = entries(text.format(MORPHY))
    assert [(each.stipulation, each.intended) for each in found] == [("#2", 1)] * 2
