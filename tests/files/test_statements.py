"""Stipulations as people type them. The positions are Paul Morphy's two-mover and its mirror."""

import random

import pytest

from satranj import InputError

FEN = "kbK5/pp6/1P6/8/8/8/8/R7"
LIST = "White: Kc8, Ra1, b6\nBlack: Ka8, Bb8, a7, b7"
NBSP, SOFT_HYPHEN, DASH = "\u00a0", "\u00ad", "\u2013"


def summary(entry):
    """The stipulation, the side to move and the intention, or else the fault."""
    try:
        problem = entry.problem()
    except InputError as fault:
        return str(fault)
    return f"{problem.stipulation} {problem.fen.split()[1]} {problem.intended}"


@pytest.mark.parametrize("position", [FEN, LIST])
@pytest.mark.parametrize(
    "layout", ["{0} {1}", "{0}\n{1}", "{1}\n{0}", "{1}\nMorphy, 1856\n{0}\n1.Ra6!"]
)
@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        *((each, "#2 w 1") for each in ("2‡", "‡2", "2†", "#2v", "#2*vv", "≠2", "＃２", "#2 C+")),
        *(
            (each, "#2 w 1")
            for each in ("Two-mover", "Zweizüger", "#2 (3+4)", "White mates in two.")
        ),
        *((each, "#2 w 1") for each in ("Problem #1, mate in 2", "No. 7: #2", "mateIn2")),
        *((f"h{gap}#2", "h#2 b 1") for gap in (" ", "  ", NBSP, "\t", "\u200b", "-", ".")),
        *((f"help{gap}mate in 2", "h#2 b 1") for gap in (" ", DASH, SOFT_HYPHEN, f" {DASH} ")),
        *((each, "h#2 b 1") for each in ("H‡2", "h#2.0", "h# 2", "#2 helpmate", "Mat aidé en 2")),
        ("Black to play and help White mate in 2", "h#2 b 1"),
        *((each, "h#2.5 w 1") for each in ("h#2,5", "h#2½", "Helpmate in 2 1/2")),
        *((each, "h#2 b 2") for each in ("h#2 2.1.1.1", "h#2, two solutions", "h#2 2.1;1.1")),
        *((each, "h#2 b 2") for each in ("h#2 (2 sol.)", "h#2 1.2.1.1", "h#2 2 Lösungen")),
        *((each, "#2 b 1") for each in ("#2 by Black", f"#2 Black{NBSP}to{NBSP}move")),
        *((each, "#2 b 1") for each in ("Black Mates in 2.", "Schwarz am Zug, Matt in 2")),
        *((each, "s#3 w 1") for each in ("S#3", "Selbstmatt in 3 Zügen", "Обратный мат в 3 хода")),
        ("Helpstalemate in 3", "h=3 b 1"),
        ("Black gives mate in 2", "#2 b 1"),
        ("White forces Black to mate in 2", "s#2 w 1"),
        ("Кооп. мат в 2 хода", "h#2 b 1"),
        ("Les blancs jouent et font mat en 2 coups", "#2 w 1"),
        ("Белые начинают и дают мат в 2 хода", "#2 w 1"),
        ("Schwarz zieht und setzt in 2 Zügen matt", "#2 b 1"),
    ],
)
def test_a_typed_stipulation(entries, position, layout, typed, expected):
    assert list(map(summary, entries(layout.format(position, typed)))) == [expected]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("{} #2 Kamikaze", "fairy condition Kamikaze"),
        ("{} #2 Zorro", "Zorro"),
        ("{}\n#2 Zorro", "Zorro"),
        ("{}\n#2\nZorro", "Zorro"),
        ("{} #2\nEinstein", "'Einstein' is not understood"),
        ("{} #2\nRelay chess", "Relay chess"),
        ("{}\n#2\nCondition: Zorro", "Zorro"),
        ("{} #2 Patrol, 1999", "Patrol"),
        ("Mate in 2 (Black)\n{}", "say who is to move"),
        ("White retracts one move and mates in 1\n{}", "retracts"),
        ("% Compare the helpmate\n{} #2", "names 'helpmate'"),
        ("#2\n{}\n\n#3", "different stipulations"),
        ("Patrol chess, 1990\n{} #2", "fairy condition Patrol chess"),
        ("Take & Make\nMorphy\n{} #2", "fairy condition Take & Make"),
        ("% Anticirce\n{} #2", "fairy condition Anticirce"),
        ("{} #2\n1.Ra6! (Madrasi)", "fairy condition Madrasi"),
        ("{} ser r#2", "unsupported stipulation 'ser-r#2'"),
        ("Series reflexmate\n{} #2", "unsupported stipulation 'ser-r#2'"),
        ("{} h==2", "unsupported stipulation"),
        ("{} #1, mate in 2", "different stipulations: #1 and #2"),
        ("Mate in 3\n{} #2", "different stipulations: #2 and #3"),
        ("Selfmate\n{} h#2", "names the genre s#"),
        ("From a helpmate tourney\n{} #2", "names 'helpmate'"),
        ("Polgar #12\n{}", "#12 is taken for its number"),
        ("{} #2 (3+5)", "said to have 3+5 men, but has 3+4"),
        ("{} h#2 by Black", "ambiguous"),
        ("{} h#2 2 solutions 3.1.1.1", "different numbers of solutions"),
        ("{} #2 zeroposition", "needs twins"),
    ],
)
@pytest.mark.parametrize("position", [FEN, LIST])
def test_what_is_not_understood_is_named(entries, position, text, cause):
    (entry,) = entries(text.format(position))
    assert cause in summary(entry)


@pytest.mark.parametrize(
    "text",
    [
        "Paul Morphy, New York Clipper, 28.6.1856\n{} #2",
        "#12\n{} #2",
        "Morphy's #2 of 1856\nFirst prize\n{} #2",
        "Morphy, 1856, #2\n{}",
        "12. {} #2",
        "{} #2 by Paul Morphy",
        "{} #2 (Morphy, 1856)",
        '{} #2 "A waiting move" // see also #3',
        "{} #2 1.Ra6! bxa6 2.b7#",
        "{} - Mate in 2\nErich Brunner",
        "{} #2\nSolution\n1.Ra6!",
        "From a helpmate tourney\n{} directmate in 2",
        "{} w - - bm Ra6; ce 32764; acd 3; dm 2; id Morphy 1;",
        '{} w - - dm "2"; c0 "Ra6=10, score=2"; id "set 2.1.1.3";',
        "Tourney (A) and (B), Glasgow Chess Club, 2111\n{} #2",
        "Brunner\n{} #2\n\nHelpmates",
        "{}\tmate in 2\tRa6 bxa6 b7#",
        "Circe, a helpmate\n{} #2 as stated",
    ],
)
def test_free_text_stays_free(entries, text):
    assert list(map(summary, entries(text.format(FEN)))) == ["#2 w 1"]


def test_a_genre_with_no_length_must_fit_the_stipulation_that_is_given(entries):
    assert summary(*entries(f"Helpmate\n{FEN}", stipulation="h#2")) == "h#2 b 1"
    assert "names the genre h#" in summary(*entries(f"Helpmate\n{FEN}", stipulation="#2"))


@pytest.mark.parametrize(
    "text",
    [
        f'{FEN} w - - dm 2; source "Circe Tourney";',
        f"BeginProblem\nRemark Circe\nForsyth {FEN}\nStipulation #2\nEndProblem",
        f'[Annotator "Circe"]\n[Black "#2"]\n[FEN "{FEN}"]',
    ],
)
def test_a_credit_that_names_a_condition_gets_a_note(entries, text):
    (entry,) = entries(text)
    assert (summary(entry), "Circe" in entry.notes[0]) == ("#2 w 1", True)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Helpmates\n{0} #2\n{0} #3\n{0} s#2\n\nTwomovers\n{0} #2", "h#2  s#2 #2"),
        ("Selfmates\n\n{0} s#2\n\nOthers\n\n{0} #4", "s#2 #4"),
        ("From 100 Helpmates\n{0} h#2\n\nMorphy\n{0} #2", "h#2 #2"),
        ("#2\n{0}\n\n#3\nwKf6 wRg1 bKh8\n\n#4\nKf6 Rg1 kh8", "#2 #3 #4"),
        ("Helpmate\n{0} #2\n\nMorphy\n{0} #3", "h#2 #3"),
        ("{0} #2\n\nHelpmate\n{0} #3", "#2 h#3"),
        ("{0} #2\nHelpmate\n\n{0} #3", "h#2 #3"),
        ("{0}\nMorphy\n#2\n\n{0}\nLoyd\n#3", "#2 #3"),
        ("{0}\nMorphy\n#2\n{0}\nLoyd\n#3", "#2 #3"),
        ("Morphy\n{0}\n#2\nLoyd\n{0}\n#3\n1.Ra6\n2.b7#", "#2 #3"),
        ("#2\nMorphy\n{0}\n1. Ra6 bxa6\n#3\nLoyd\n{0}\n1... a6", "#2 #3"),
        ("{0} #2\nMate in 3\n{0}", "#2 #3"),
    ],
)
@pytest.mark.parametrize("position", [FEN, LIST])
def test_each_line_goes_with_its_position(entries, position, text, expected):
    assert " ".join(each.stipulation for each in entries(text.format(position))) == expected


def test_a_position_that_breaks_off_is_no_title(entries):
    found = entries(f"{FEN} #2\n\n7k/8/5K2 #3\n\n{FEN} #2")
    assert [bool(each.reason) for each in found] == [False, True, False]


def test_a_line_that_may_go_with_either_position_is_refused(entries):
    found = entries(f"{FEN} #2\nHelpmate\n{FEN} #2\n{FEN} #2")
    assert ["put a blank line" in summary(each) for each in found] == [True, True, False]


@pytest.mark.parametrize(
    ("twins", "expected"),
    [
        ("B) Ra1-h1", ["kbK5/pp6/1P6/8/8/8/8/7R w #2"]),
        (
            f"a) diagram b) wRa1 → a2 c) {DASH}Pb7",
            ["kbK5/pp6/1P6/8/8/8/R7/8 w #2", "kbK5/p7/1P6/8/8/8/8/R7 w #2"],
        ),
        ("b) WBa1, +bSh4", ["kbK5/pp6/1P6/8/7n/8/8/B7 w #2"]),
        ("b) Ra1<->Pb7", ["pawn stands on the first"]),
        ("b) Ra1-a2 +c) h#3", ["kbK5/pp6/1P6/8/8/8/R7/8 w #2", "kbK5/pp6/1P6/8/8/8/R7/8 b h#3"]),
        ("b) mirror a1<-->h1", ["5Kbk/6pp/6P1/8/8/8/8/7R w #2"]),
        ("b) Qa1-h1", ["another piece stands there"]),
        ("b) Bh5", ["needs a colour"]),
        ("b) Ra1-a2\nc) after the key", ["kbK5/pp6/1P6/8/8/8/R7/8 w #2", "not understood"]),
        ("Twin: Ra1-a2", ["kbK5/pp6/1P6/8/8/8/R7/8 w #2"]),
    ],
)
@pytest.mark.parametrize("layout", [f"{FEN} w #2 {{}}", f"{LIST}\n#2\n{{}}"])
def test_twins_as_problemists_print_them(entries, layout, twins, expected):
    def seen(entry):
        try:
            return " ".join((*entry.problem().fen.split()[:2], entry.stipulation))
        except InputError as fault:
            return str(fault)

    first, *others = map(seen, entries(layout.format(twins)))
    assert first == f"{FEN} w #2"
    assert all(part in whole for part, whole in zip(expected, others, strict=True))


MEANINGS = {
    "#2 w 1": [["#2"], ["mate in 2"], ["White to move", "2#"], ["Matt in zwei Zügen"]],
    "#3 b 1": [["#3", "Black to move"], ["Black mates in 3"], ["mate in three", "Black to play"]],
    "h#2 b 1": [["h #2"], ["help mate in 2"], ["helpmate", "#2"], ["Hilfs matt", "Matt in 2"]],
    "h#3 b 2": [["h #3", "2 solutions"], ["help mate in 3", "2.1.1.1.1.1"]],
    "s#4 w 1": [["s #4"], ["self mate in 4 moves"], ["self mate", "4‡"], ["mat inverse en 4"]],
    "=2 w 1": [["=2"], ["stale mate in 2"], ["Patt in 2"]],
}
HARMLESS = ["C+", "(3+4)", "Problem #7", "No. 12", "Morphy", "1856", "1st Prize", "*", "№ 5"]
SPACES = [" ", " ", "  ", "\t", NBSP, "\u202f", " \u200b", f"{SOFT_HYPHEN} "]
BETWEEN = [" ", ", ", "; ", "\n", "\n\n", f" {DASH} ", ". ", " | "]


def typed_variously(chance, phrases):
    parts = [*phrases, *chance.sample(HARMLESS, chance.choice([0, 0, 1, 2]))]
    parts = [chance.choice([str, str, str.upper, str.title])(part) for part in parts]
    parts = [part.replace(" ", chance.choice(SPACES)) for part in parts]
    parts = [chance.choice(["{}", "{}", "{}", "({})"]).format(part) for part in parts]
    chance.shuffle(parts)
    parts.insert(chance.randint(0, len(parts)), chance.choice([FEN, LIST]))
    return "".join(part + chance.choice(BETWEEN) for part in parts)


@pytest.mark.parametrize("meaning", MEANINGS)
def test_spacing_case_order_and_noise_never_make_another_problem(entries, meaning):
    chance, understood = random.Random(meaning), 0
    for _ in range(250):
        text = typed_variously(chance, chance.choice(MEANINGS[meaning]))
        (found,) = map(summary, entries(text))
        assert found == meaning or ", line " in found, text
        understood += found == meaning
    assert understood > 150


@pytest.mark.parametrize("condition", ["Circe", "Kamikaze", "Madrasi RI", "Grid chess", "PWC"])
def test_a_condition_is_refused_wherever_it_stands(entries, condition):
    chance = random.Random(condition)
    for _ in range(60):
        text = typed_variously(chance, ["h #2", condition])
        assert all(each.reason for each in entries(text)), text
