"""satranj-popeye. The expected lines are those that Popeye 4.104 prints."""

import re

import pytest

from satranj.cli import popeye

MORPHY = "Stipulation #2\nPieces white Kc8 Ra1 Pb6 black Ka8 Bb8 Pa7b7\n"
HELPMATE = "Stipulation h#2\nPieces white Kd2 Pd7 black Ka5 Sb6 Pb2a6a4\n"


@pytest.fixture
def answer(capsys, tmp_path, monkeypatch):
    monkeypatch.delenv("SATRANJ_POPEYE", raising=False)

    def answer(text, *arguments, frame="BeginProblem\n{}EndProblem\n"):
        (path := tmp_path / "input").write_text(frame.format(text))
        code = popeye(["-maxmem", "64M", *map(str, arguments), str(path)])
        return code, *capsys.readouterr()

    return answer


def moves(out):
    return [line for line in out.splitlines()[1:] if line.startswith(" ")]


def test_keys_tries_and_the_closing_line(answer):
    code, out, _ = answer(f"Option NoBoard Try\n{MORPHY}")
    assert moves(out) == [
        "   1.Ra1*a7 + ?",
        "    but",
        "      1...Bb8*a7 !",
        "   1.Ra1-a6 !",
        "   1.Ra1-a5 ?",
        "    but",
        "      1...a7-a6 !",
    ]
    assert code == 0
    assert re.fullmatch(
        r"solution finished\. Time = [0-9.]+ s \(satranj \S+\)", out.strip().split("\n")[-1]
    )


def test_threats_and_variations(answer):
    text = "Option NoBoard Variation\nStipulation #3\nForsyth 8/6R1/7p/5K1k/8/6p1/5bPP/4S3\n"
    lines = moves(answer(text)[1])
    assert lines[:2] == ["   1.Rg7*g3 ! threat:", "          2.Rg3-h3 +"]
    assert "      1...Bf2*g3" in lines
    assert "threat:" not in answer(f"Option NoThreat\n{text}")[1]


def test_the_diagram_and_the_twins(answer):
    out = answer(
        f"Author Paul Morphy\n{MORPHY}Twin Move a1 a2\nTwin Cont Add black Sh1 Remove b7\n"
    )[1]
    assert "\n             Paul Morphy\n" in out
    assert "\n8  -K  -B   K   .   .   .   .   .   8\n" in out
    assert "\n  #2                          3 + 4\n" in out
    assert re.findall(r"(?m)^\+?[a-c]\).*", out) == ["a) ", "b) wRa1-->a2  ", "+c) +bSh1  -bPb7  "]


def test_help_play_with_a_limit_on_solutions(answer):
    out = answer(f"Option NoBoard Intelligent MaxSolutions 1\n{HELPMATE}")[1]
    assert moves(out) == ["  1.b2-b1=R d7-d8=S   2.Rb1-b5 Sd8-c6 #"]
    assert "Partial solution" in out


def test_set_play_series_and_duplex(answer):
    out = answer("Option NoBoard SetPlay\nStipulation ser-h#2\nForsyth 7k/8/6K1/8/8/8/8/R7\n")[1]
    assert moves(out) == ["  1...Ra1-a8 #", "  1.Kh8-g8 Ra1-a8 #", "  1.Kh8-g8   2.Kg8-h8 Ra1-a8 #"]
    code, out, _ = answer("Option NoBoard Duplex\nStipulation #1\nForsyth 8/8/8/8/8/1k6/2r5/K7\n")
    assert (code, moves(out)) == (0, ["   1.Rc2-c1 # !"])


def test_it_answers_in_the_language_of_the_input(answer):
    text = "Option OhneBrett Varianten Verfuehrung\nForderung #2\n"
    text += "Steine weiss Kc8 Ta1 Bb6 schwarz Ka8 Lb8 Ba7b7\n"
    out = answer(text, frame="AnfangProblem\n{}EndeProblem\n")[1]
    assert {"   1.Ta1-a6 ! Zugzwang.", "    Aber", "      1...Lb8-h2"} <= set(moves(out))
    assert "Loesung beendet. Zeit" in out


def test_a_time_limit_interrupts(answer):
    out = answer("Option NoBoard MaxTime 1\nStipulation s#12\nInitialGameArray\n")[1]
    assert "solving interrupted." in out


def test_a_fairy_problem_is_never_solved_as_orthodox(answer):
    code, out, _ = answer(
        f"Option NoBoard\nCondition Circe\n{MORPHY}NextProblem\nOption NoBoard\n{MORPHY}"
    )
    refused, solved = out.split("not solved.")
    assert (code, moves(refused), moves(solved)) == (2, [], ["   1.Ra1-a6 !"])
    assert "fairy condition Circe" in refused
    assert "solution finished" not in refused


def test_a_fairy_problem_goes_to_the_real_popeye(answer, script, monkeypatch):
    monkeypatch.setenv("SATRANJ_POPEYE", str(script('echo Popeye; echo "$@"; cat')))
    code, out, _ = answer(
        f"Option NoBoard\n{MORPHY}NextProblem\nAuthor A. B\nCondition Circe\n{MORPHY}"
    )
    own, handed = out.split("-maxmem 64M\n")
    assert (code, moves(own)) == (0, ["   1.Ra1-a6 !"])
    assert handed.split() == f"BeginProblem Author A. B Condition Circe {MORPHY} EndProblem".split()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-maxmem", "much"], "takes a size"),
        (["-fast"], "unknown argument"),
        (["-popeye", "/no/such"], "cannot run"),
    ],
)
def test_bad_arguments(arguments, message, answer):
    code, _, err = answer(f"Condition Circe\n{MORPHY}", *arguments)
    assert (code, message in err) == (2, True)


def test_play_after_the_key_names_the_refutation(answer):
    text = "Option NoBoard Variation PostKeyPlay\nStipulation #2\n"
    lines = moves(answer(f"{text}Forsyth kbK5/pp6/1P6/R7/8/8/8/8\n")[1])
    assert lines[:3] == [" zugzwang.", "      1...a7-a6", "        refutes."]
