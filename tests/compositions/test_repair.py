import chess
import pytest

from positions import LOYD, MORPHY
from satranj import Composition, solve
from satranj.models.versions import versions_of

WITHOUT_THE_PAWN = "8/6R1/8/5K1k/8/6p1/5bPP/4N3"


def test_loyds_pawn_is_found_again(run_json):
    code, answer = run_json("repair", WITHOUT_THE_PAWN, "#3", "--key", "Rxg3")
    best = answer["versions"][0]
    assert (code, answer["complete"], best["changes"], best["keys"]) == (
        0,
        True,
        ["+bPh6"],
        ["g7g3"],
    )
    assert best["position"].split()[0] == LOYD.split()[0]


@pytest.mark.thorough
def test_exactly_the_sound_versions_are_offered(run_json, native):
    fen = "kbK5/pp6/1P6/8/8/8/8/Q7"
    versions = run_json("repair", fen, "#2", "--key", "Qa6")[1]["versions"]
    sound = set()
    for version in versions_of(Composition(fen, "#2").start(), "a1a6"):
        answer = solve(Composition(version.position, "#2", tries=False), threads=1)
        if answer.verdict == "sound" and answer.keys == (version.key,):
            sound.add(version.position)
    assert {each["position"] for each in versions} == sound
    assert MORPHY in sound


def test_every_kind_of_change_is_tried_and_no_plainly_illegal_one():
    changes = {
        each.change for each in versions_of(chess.Board("8/8/8/8/3k4/8/PP6/K6R w - - 0 1"), "h1h3")
    }
    assert {"+bSe5", "-wPa2", "wKa1-->b1", "wRh1-->wQh1", "shift a1 ==> a2"} <= changes
    # A pawn on the first rank, a check to the side that is not to move, and an impossible pawn.
    assert changes.isdisjoint({"+wPc1", "+wRd8", "+wPa3"})


def test_a_helpmate_is_repaired_too(run):
    code, out, _ = run("repair", "8/3P4/pn6/k7/p7/8/1p1K4/8", "h#2", "--key", "b1=R", "--most", 2)
    assert (code, "The diagram is cooked" in out, "more, which --most shows" in out) == (
        0,
        True,
        True,
    )


def test_out_of_time_is_unknown(run_json):
    code, answer = run_json("repair", WITHOUT_THE_PAWN, "#3", "--key", "Rxg3", "--time-limit", 1e-6)
    assert (code, answer["status"], answer["untested"]) == (3, "unknown", answer["candidates"])


@pytest.mark.parametrize(
    ("flags", "message"), [([], "give the intended key"), (["--key", "Rb8"], "illegal")]
)
def test_the_key_is_needed(flags, message, run):
    code, _, err = run("repair", MORPHY, "#2", *flags)
    assert (code, message in err) == (2, True)
