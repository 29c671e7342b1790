"""People's own files. The positions are Sam Loyd's three-mover and Paul Morphy's two-mover."""

import gzip
import random
import tracemalloc

import chess
import pytest

from positions import LOYD, MORPHY
from satranj import InputError, read, solve

DIAGRAM = LOYD.split()[0]
FORMS = {
    "fen": f"{LOYD} #3",
    "epd": f'{DIAGRAM} w - - dm 3; id "one; two"; c0 "not #4";',
    "chest": f"{DIAGRAM} w - - bm #3; 00:14; 00:00 @ C2/R1/K4/P5/X25;",
    "forsyth": "A caption\n8/6R1/7p/5K1k/8/6p1/5bPP/4S3\nWhite to play and mate in three",
    "german forsyth": "8/6T1/7b/5K1k/8/6b1/5lBB/4S3 3#",
    "french forsyth": "8/6T1/7p/5R1r/8/6p1/5fPP/4C3, mat en 3 coups",
    "pgn": f'[Event "Problem #12"]\n[Black "#3"]\n[FEN "{LOYD}"]\n\n1. Rxg3 *',
    "lichess": "PuzzleId,FEN,Moves,Themes\n"
    "x,8/6R1/7p/5K1k/8/6p1/6PP/4N1b1 b - - 0 1,g1f2 g7g3,mateIn3",
    "bare lichess": "x,8/6R1/7p/5K1k/8/6p1/6PP/4N1b1 b - - 0 1,g1f2 g7g3,1,2,3,4,long mateIn3,",
    "table": f'Author,FEN,Stipulation\n"Loyd,\nSam",{LOYD},#3',
    "english": "Mate in 3\nWhite (5): Kf5, Rg7, Ne1, g2, h2\nBlack (4): Kh5, Bf2, g3, h6",
    "german": "Weiß: Kf5, Tg7, Se1, Bg2, h2\nSchwarz: Kh5, Lf2, Bg3, h6\nMatt in 3 Zügen",
    "french": "Blancs : Rf5 Tg7 Ce1 Pg2 h2\nNoirs : Rh5 Ff2 Pg3 h6\n#3",
    "russian": "Белые: Kpf5, Лg7, Ке1, пп. g2, h2\nЧерные: Крh5, Cf2, п. g3, h6\nМат в 3 хода",
    "popeye": "begin\nremark end\npie whi kf5 rg7 se1 pg2h2\n"
    "bla kh5 bf2 pg3h6 stip #3 opt vari def 1\nend",
    "popeye german": "anfa\nstei weis kf5 tg7 se1 bg2h2 schw kh5 lf2 bg3h6\nford # 3\nende",
    "popeye french": "DebutProbleme Forsyth 8/6T1/7p/5R1r/8/6p1/5fPP/4C3 Enonce #3 FinProbleme",
    "olive": "---\nalgebraic:\n  white: [Kf5, Rg7, Se1, Pg2, Ph2]\n  black: [Kh5, Bf2, Pg3, Ph6]\n"
    "authors: [!!python/unicode 'Loyd', 'Sam']\nstipulation: #3",
}
POPEYE = "Begin\nPieces White Ke1 Ra1 Sc3 Pe5 Black Ke8 Pd5\nStipulation h#2\n{}\nEnd"


def stated(entry):
    problem = entry.problem()
    return " ".join(problem.fen.split()[:4]), problem.stipulation


def spellings(text):
    yield from (text.replace("\n", end).encode() for end in ("\n", "\r\n", "\r", "\n\n"))
    yield from (text.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32"))
    yield f"\n{text}".encode("utf-16-be")
    yield text.encode("cp1251" if "Белые" in text else "cp1252")
    yield f"Pieces for the club, 1/2/2024\n\n{text}\n\n".encode()
    yield text.replace(",", ";").encode()
    yield gzip.compress(text.encode())


@pytest.mark.parametrize("form", FORMS)
def test_every_form_however_it_was_saved(entries, form):
    for content in spellings(FORMS[form]):
        assert list(map(stated, entries(content))) == [(f"{DIAGRAM} w - -", "#3")], content


@pytest.mark.parametrize(
    ("change", "position"),
    [
        ("Move c3 c4", "4k3/8/8/3pP3/2N5/8/8/R3K3 b Q -"),
        ("Exchange a1 c3", "4k3/8/8/3pP3/8/2R5/8/N3K3 b - -"),
        ("rem c3 add Black Qh8 White Bd5", "4k2q/8/8/3BP3/8/8/8/R3K3 b Q -"),
        ("Mirror a1<-->h1", "3k4/8/8/3Pp3/8/5N2/8/3K3R b - -"),
        ("Mirror a1<-->a8", "R3K3/8/2N5/8/3pP3/8/8/4k3 b - -"),
        ("Mirror a8<-->h1", "8/8/8/K3P2k/4p3/2N5/8/R7 b - -"),
        ("Rotate 90", "8/8/8/k2P3K/3p4/5N2/8/7R b - -"),
        ("Shift a1 b1", "5k2/8/8/4pP2/8/3N4/8/1R3K2 b - -"),
        ("Substitute S B", "4k3/8/8/3pP3/8/2B5/8/R3K3 b Q -"),
        ("PolishType", "4K3/8/8/3Pp3/8/2n5/8/r3k3 b - -"),
    ],
)
def test_a_twin(entries, change, position):
    assert stated(entries(POPEYE.format(f"Twin {change}"))[1]) == (position, "h#2")


def test_only_a_continued_twin_builds_on_the_last(entries):
    twins = "Twin Stip #4 Move c3 c4\nTwin Cont Remove a1\nTwin Cond Circe\n"
    twins += "Twin Cont Remove a1\nTwin Remove h5\nTwin Remove c3"
    found = entries(POPEYE.format(twins))
    assert [each.twin for each in found] == list("abcdefg")
    assert stated(found[2]) == ("4k3/8/8/3pP3/2N5/8/8/4K3 w - -", "#4")
    assert [each.reason for each in found[3:5]] == ["unsupported fairy condition Circe"] * 2
    assert (found[5].line, found[5].reason) == (8, "there is no piece on h5 to move or remove")
    assert stated(found[6]) == ("4k3/8/8/3pP3/8/8/8/R3K3 b Q -", "h#2")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ("Option NoCastling a1", ["b - - h#2"]),
        ("Option NoCastling a1 NoCastling h8", ["b Q - h#2"]),
        ("Option WhiteToPlay EnPassant d7d6d5", ["w Q d6 h#1.5"]),
        ("Option WhiteToPlay EnPassant d6\nTwin Remove d5", ["w Q d6 h#1.5", "w Q - h#1.5"]),
        ("Option Duplex", ["b Q - h#2", "w Q - h#2"]),
        ("Stipulation #3 Option PostKeyPlay", ["b Q - #-2"]),
        ("ZeroPosition Stip s=3", ["w Q - s=3"]),
    ],
)
def test_options(entries, options, expected):
    found = map(stated, entries(POPEYE.format(options)))
    assert [f"{fen.split(' ', 1)[1]} {stipulation}" for fen, stipulation in found] == expected


@pytest.mark.parametrize(
    ("option", "limits", "note"),
    [
        ("Threat 0", {"checks_only": True}, "Threat 0 is read as --checks-only"),
        ("Threat 1", {"threat": 1}, "Threat 1 is read as --threat 1"),
        ("Threat 2", {}, "Threat 2 is not applied"),
        ("MaxFlight 2", {}, "MaxFlightsquares 2 is not applied"),
    ],
)
def test_a_limit_is_applied_only_where_it_means_what_ours_does(entries, option, limits, note):
    (entry,) = entries(POPEYE.format(f"Stipulation #9 Option {option}"))
    assert entry.problem().restrictions.in_force() == limits
    assert entry.notes[0].startswith(note)


@pytest.mark.parametrize(
    ("problem", "key"),
    [
        # The key threatens a mate that begins quietly.
        ("White Kf5 Rg7 Se1 Pg2h2 Black Kh5 Bf2 Pg3h6 Stipulation #3 Option Threat 2", "g7g3"),
        # Popeye counts no flights before the last defence.
        ("White Kc6 Pc7 Black Ka7 Stipulation #2 Option MaxFlightsquares 0", "c7c8r"),
    ],
)
def test_a_key_that_popeye_finds_under_its_limits_is_found(entries, problem, key):
    (entry,) = entries(f"BeginProblem\nPieces {problem}\nEndProblem")
    assert solve(entry.problem()).keys == (key,)


@pytest.mark.parametrize(
    ("forsyth", "notes"),
    [
        ("8/5K2/8/5P1k/5b2", 0),
        ("8/5K2/8/5P1k/5b2/24", 0),
        ("13K15P1k5b", 0),
        ("13+k15+P1-K5b", 0),
        ("8/5K1/9/5P1k/5b2", 1),
    ],
)
def test_popeye_counts_the_squares_of_its_forsyth(entries, forsyth, notes):
    (entry,) = entries(f"BeginProblem Forsyth {forsyth} Stipulation h#4.0 EndProblem")
    assert stated(entry) == ("8/5K2/8/5P1k/5b2/8/8/8 b - -", "h#4")
    assert len(entry.notes) == notes


@pytest.mark.parametrize(
    ("remark", "intended"),
    [
        ("2 solutions", 2),
        ("3.1.1.1", 3),
        ("Zwei Lösungen", 2),
        ("printed 2.1.1990", 1),
        ("Die Schwalbe, 2111", 1),
        ("cooked: 3 solutions", 1),
        ("3 solutions\nRemark 2 solutions", 1),
    ],
)
def test_a_remark_may_give_the_intention(entries, remark, intended):
    assert entries(POPEYE.format(f"Remark {remark}"))[0].intended == intended


@pytest.mark.parametrize(
    ("text", "position", "note"),
    [
        ("Pieces Black Se5", "4k3/8/8/3pn3/8/2N5/8/R3K3 b Q -", "two pieces on e5"),
        ("Twin Remove c3 Option HalfDuplex", "4k3/8/8/3pP3/8/8/8/R3K3 b Q -", "Option is ignored"),
    ],
)
def test_a_slip_is_read_as_popeye_reads_it_with_a_note(entries, text, position, note):
    entry = entries(POPEYE.format(text))[-1]
    assert (stated(entry)[0], note in entry.notes[0]) == (position, True)


AMBIGUOUS = "8/8/8/8/8/1k6/B7/K7 #1"


@pytest.mark.parametrize(
    ("content", "options", "piece"),
    [
        (f"{AMBIGUOUS}\n{FORMS['german forsyth']}", {}, "P"),
        (f"{AMBIGUOUS}\n{MORPHY} #2", {}, "B"),
        (AMBIGUOUS, {"language": "de"}, "P"),
        (AMBIGUOUS.replace("#1", "Matt in 1"), {}, "P"),
        (AMBIGUOUS.replace("#1", "b - - #1"), {}, "B"),
    ],
)
def test_letters_are_settled_by_the_whole_input(entries, content, options, piece):
    position = entries(content, **options)[0].position
    assert chess.Board(position).piece_at(chess.A2).symbol() == piece


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (AMBIGUOUS, "in English and in German: give --language"),
        (f"{AMBIGUOUS}\n{MORPHY} #2\n{FORMS['german forsyth']}", "give --language"),
        ("8/6R1/7p/5K1k/8/6p1/5bPP #3", "7 ranks"),
        (f"{DIAGRAM}1 #3", "9 squares"),
        (f"{DIAGRAM} w X - #3", "broken FEN"),
        (DIAGRAM, "no stipulation"),
        (f"{DIAGRAM} ser-r#3", "unsupported stipulation 'ser-r#3'"),
        (f"{DIAGRAM} series reflexmate in 3", "unsupported stipulation"),
        (f"{DIAGRAM.replace('R', 'G')} #3", "unsupported fairy piece G (Grasshopper) on g7"),
        ("White: Ka1 Ra1\nBlack: Kh8\n#2", "two pieces on a1"),
        ("White: Ka1 Rb1 h1\nBlack: Kh8\n#2", "no pawn stands on h1"),
        (POPEYE.format("Pieces White Nh4"), "piece N (Nightrider) on h4"),
        (POPEYE.format("Pieces White Royal Qh4"), "royal piece Q on h4"),
        (FORMS["olive"].replace("Pg3", "Pg2"), "two pieces on g2"),
        (POPEYE.format("Option Quodlibet"), "unsupported option Quodlibet"),
        (POPEYE.format("Option Nonsense"), "unknown option 'Nonsense'"),
        (FORMS["olive"] + "\noptions: [Madrasi]", "fairy condition Madrasi"),
        (FORMS["olive"] + "\nx: [", "broken YAML"),
        (f'[Variant "Atomic"]\n{FORMS["pgn"]}', "unsupported variant Atomic"),
        ('[Event "A game"]\n\n1. e4 *', "no FEN tag"),
        (f"{LOYD} #3 Circe", "fairy condition Circe"),
        (f"{LOYD} #3\nMadrasi", "fairy condition Madrasi"),
        (FORMS["german"] + "\nCirce", "fairy condition Circe"),
        (POPEYE.format("ZeroPosition Exchange a1 a2"), "no piece on a2"),
        (POPEYE.format("Forsyth 64Q"), "after its 64th square"),
        (POPEYE.format("Forsyth =q"), "neutral piece Q on a8"),
        (POPEYE.format("Stipulation #2 5"), "unsupported stipulation"),
        (f"{LOYD} #3 Black to move", "different sides to move"),
        ("8 6R1 7p 5K1k 8 6p1 5bPP 4N3 #3\n" + FORMS["fen"], "is not a position"),
        (FORMS["olive"] + "\nstipulation: '#2'", "twice"),
        (FORMS["lichess"].replace("g1f2", "g1g2"), "'g1g2', is not legal"),
    ],
)
def test_a_bad_entry_has_a_reason(entries, content, reason):
    with pytest.raises(InputError, match=r"problems, line \d+: ") as error:
        entries(content)[0].problem()
    assert reason in str(error.value)


@pytest.mark.parametrize(
    ("addition", "cause"),
    [
        ("x: " + "[" * 30 + "]" * 30, "nested more than 20 deep"),
        (
            "a: &a [x, x]\n" + "".join(f"a{n}: &a [*a, *a, *a]\n" for n in range(60)),
            "expands to more",
        ),
        ("a: &a [*a]", "has no anchor"),
    ],
)
def test_yaml_cannot_blow_up(entries, addition, cause):
    assert cause in entries(f"{FORMS['olive']}\n{addition}")[0].reason


@pytest.mark.parametrize("position", [LOYD, "White: Kc8 Ra1 b6\nBlack: Ka8 Bb8 a7 b7"])
@pytest.mark.parametrize("layout", ["{1}\n{0}\n", "{0}\n{1}\n"])
def test_a_stipulation_on_its_own_line_goes_with_its_position(entries, position, layout):
    text = "".join(layout.format(position, f"Mate in {n}") for n in (2, 3, 4))
    assert [each.stipulation for each in entries(text)] == ["#2", "#3", "#4"]


def test_a_solution_below_a_list_is_not_read_as_pieces(entries):
    (entry,) = entries(FORMS["german"] + "\n1.Tg3 Lg3")
    assert stated(entry) == (f"{DIAGRAM} w - -", "#3")


@pytest.mark.parametrize("lines_before", [0, 3000])
@pytest.mark.parametrize(
    ("name", "charset"),
    [
        ("Müller, Jürgen", "cp1252"),
        ("Dvořák, Jiří", "cp1250"),
        ("Kovačević, Łukasz", "cp1250"),
        ("Петров", "cp1251"),
        ("Лошинский, Лев", "koi8-r"),
        ("Kovačević, Петров", "utf-8"),
    ],
)
def test_a_name_keeps_its_accents(entries, name, charset, lines_before):
    text = f"% {'-' * 40}\n" * lines_before + f'{LOYD} #3 author "{name}";'
    assert entries(text.encode(charset))[-1].credits.authors == (name,)


def test_a_charset_can_be_named(run, tmp_path):
    (path := tmp_path / "old.epd").write_bytes(f'{LOYD} #3 author "Köko Šé";'.encode("cp852"))
    assert "Köko Šé" in run("convert", path, "-", "--to", "csv", "--charset", "cp852")[1]
    for charset, cause in ("utf-8", "not in utf-8"), ("hex", "unknown charset 'hex'"):
        code, _, err = run("solve", path, "--charset", charset)
        assert (code, cause in err) == (2, True)


def test_input_is_data(entries, tmp_path):
    target = tmp_path / "made"
    (entry,) = entries(f"{FORMS['olive']}\nsource: !!python/object/apply:os.mkdir ['{target}']")
    assert entry.credits.source == str(target)
    (entry,) = entries(
        POPEYE.format(f"Protocol {target}\nLaTeX {target}\n n SU Nightrider\nTitle x")
    )
    assert (entry.reason, entry.credits.title, target.exists()) == (None, "x", False)


@pytest.mark.parametrize(
    "content", ["", "no chess here", "x" * 200_000, b"\x00\xff" * 9, b"\x1f\x8b junk"]
)
def test_a_file_that_cannot_be_read(entries, content):
    with pytest.raises(InputError, match="problems"):
        entries(content)


@pytest.mark.parametrize("form", FORMS)
def test_mangled_text_raises_nothing_else(entries, form):
    chance, valid = random.Random(form), 0
    pieces = [
        *"\n \"'[]{}:;,#=/-*&!\\09é\x00",
        "twin ",
        "---\n",
        "option ",
        "99999999999",
        "White ",
    ]
    for _ in range(150):
        text = FORMS[form]
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(text) + 1)
            text = (
                text[:at]
                + chance.choice(["", chance.choice(pieces)])
                + text[at + chance.choice((0, 1, 5)) :]
            )
        try:
            valid += len([each.problem() for each in entries(text)])
        except InputError as error:
            assert "\n" not in str(error)  # noqa: PT017
    assert 0 < valid < 150


@pytest.mark.thorough
def test_a_long_file_takes_no_more_memory(tmp_path):
    peaks = []
    for rows in (300, 1200):
        row = f"{LOYD},#3,{' ' * 1000}\n"
        (path := tmp_path / "long.csv").write_text("fen,stipulation\n" + row * rows)
        tracemalloc.start()
        assert sum(1 for _ in read(path)) == rows
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.2 * peaks[0]


@pytest.mark.parametrize("form", ["german", "russian", "epd", "french forsyth", "popeye french"])
def test_the_command_line_takes_the_same_forms(run_json, form):
    assert run_json("solve", FORMS[form])[1]["keys"] == ["g7g3"]
    assert run_json("mate", FORMS[form], 3)[1]["keys"] == ["g7g3"]
