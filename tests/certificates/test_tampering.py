"""No edit makes a certificate prove something false, or read what is not its own."""

import json
import os
import shutil
from pathlib import Path

import pytest

from positions import LOYD, MORPHY
from release.transcripts import unpack
from satranj import (
    Board,
    Domination,
    Independence,
    Mate,
    Moves,
    Parameters,
    Queens,
    Tour,
    check,
    solve,
)

TWO_KEYS = "k7/8/1K6/8/8/8/8/6RR w - -"
# It derives a unit, deletes its reason, and brings in the opposite unit as a RAT step.
FORGERY = "V -1 0\nd V -1 0\n-V 0\n0\n"
ORIGINALS = {
    "covers": (Domination(Board(6, 6)), "count"),
    "queens": (Queens(6), "all"),
    "knights": (Independence(Board(4, 4), piece="knight"), "one"),
    "kings": (Domination(Board(6, 6), piece="king"), "one"),
    "parameters": (Parameters(Board(3, 3)), "one"),
    "tours": (Tour(Board(3, 4)), "all"),
    "odd": (Tour(Board(5, 5), closed=True), "one"),
    "narrow": (Tour(Board(4, 6), closed=True), "one"),
    "moves": (Moves(MORPHY), "one"),
    "loyd": (Mate(LOYD, 3), "all"),
    "keys": (Mate(TWO_KEYS, 1), "all"),
    "long": (Mate("8/8/8/8/3k4/8/8/KR6 w - -", 4), "all"),
    "limited": (Mate(MORPHY, 2, threat=1), "all"),
    "shortest": (Mate(MORPHY, 3, shortest=True), "one"),
}


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    return tmp_path_factory.mktemp("originals")


@pytest.fixture
def copy_of(originals, tmp_path):
    def copy_of(name):
        if not (originals / name).exists():
            problem, goal = ORIGINALS[name]
            solve(problem, goal=goal, proof=originals / name)
        return shutil.copytree(originals / name, tmp_path / name)

    return copy_of


@pytest.fixture
def rejects(run):
    def rejects(folder, fault, code=4):
        found, out, err = run("verify", folder)
        assert (found, out, err.count("\n")) == (code, "", 1)
        assert fault in err

    return rejects


def edit(folder, change):
    manifest = json.loads((folder / "certificate.json").read_text())
    change(manifest)
    (folder / "certificate.json").write_text(json.dumps(manifest))


def drop_a_solution(manifest):
    manifest["solutions"].pop()
    manifest["count"] -= 1


def drop_a_key(manifest):
    manifest["keys"].pop()
    manifest["strategies"].pop()
    manifest["count"] -= 1


def keep_one_way_round(manifest):
    """Tours are blocked as undirected, so the formula would be the same."""
    manifest["solutions"] = [tour for tour in manifest["solutions"] if tour[0] < tour[-1]]
    manifest["count"] = len(manifest["solutions"])


def claim_no_solution(manifest):
    for field in ("solutions", "value"):
        manifest.pop(field)
    manifest.update(status="impossible", count=0)


def advice(manifest, part):
    return manifest["parts"][part][0]


@pytest.mark.parametrize(
    ("name", "change", "fault"),
    [
        ("covers", lambda m: m["problem"].update(board="6x7"), "no piece covers"),
        ("covers", lambda m: m["problem"].update(forbid=["a2"]), "is not the formula"),
        ("covers", lambda m: m.update(value=2), "it scores 3, not 2"),
        ("covers", lambda m: m.pop("value"), "states no optimum"),
        ("covers", lambda m: m.update(count=5), "counts 5 solutions, and lists 4"),
        ("covers", lambda m: m.update(symmetry="none"), "is not the formula"),
        ("covers", lambda m: m.update(status="impossible"), "there is no solution, and lists"),
        ("covers", lambda m: m["problem"].update(distinct=True), "repeats solution"),
        ("covers", drop_a_solution, "is not listed"),
        ("covers", claim_no_solution, "part none: it is missing"),
        ("covers", lambda m: m["parts"].pop("no-better"), "part no-better: it is missing"),
        ("covers", lambda m: m["parts"].update({"../x": [{}]}), "has no use for"),
        ("covers", lambda m: advice(m, "no-better").update(packing=["a1"]), "needs only 1"),
        ("covers", lambda m: advice(m, "no-better").update(cliques=[]), "not of a kind"),
        ("queens", lambda m: m["solutions"].__setitem__(0, m["solutions"][1]), "repeats"),
        ("queens", lambda m: m["problem"].pop("all"), "must have a count"),
        ("knights", lambda m: advice(m, "no-better")["cliques"].pop(), "is in no clique"),
        ("knights", lambda m: advice(m, "no-better")["cliques"][0].append("a2"), "not attack"),
        ("knights", lambda m: advice(m, "no-better")["cliques"].append(["a1"]), "room for 9"),
        ("kings", lambda m: advice(m, "no-better")["packing"].append("b2"), "covers both"),
        ("parameters", lambda m: m["parameters"].update(independence=3), "scores 2, not 3"),
        ("parameters", lambda m: m["parameters"].pop("independence"), "no value for"),
        ("tours", keep_one_way_round, "is not listed"),
        ("tours", lambda m: advice(m, "no-other").update(cuts=[[]]), "on both sides"),
        ("tours", lambda m: advice(m, "no-other").update(cuts=[["z9"]]), "not on the board"),
        ("odd", lambda m: m["problem"].update(board="6x6"), "is not tight"),
        ("odd", lambda m: m["problem"].pop("closed"), "none.cnf is missing"),
        ("odd", lambda m: m.update(status="solved"), "its status is solved"),
        ("narrow", lambda m: m["problem"].update(board="6x6"), "is not tight"),
        ("narrow", lambda m: advice(m, "none").pop("cuts"), "is not the formula"),
        ("moves", lambda m: advice(m, "no-other")["sequences"].pop(), "do not match"),
        ("moves", lambda m: m.update(count=99), "does not match"),
        ("moves", lambda m: m.update(count=None, status="impossible"), "must have a count"),
        ("loyd", lambda m: m["strategies"][0][0].update(threat=1), "has no place"),
        ("keys", drop_a_key, "is not the formula"),
        ("keys", lambda m: m["keys"].append("b6b5"), "keys are not those"),
        ("loyd", lambda m: m["problem"].update(n=4), "part no-other: "),
        ("loyd", lambda m: m["problem"].update(n=2), "does not mate"),
        ("loyd", lambda m: m["strategies"][0][0]["replies"].popitem(), "has no answer"),
        ("loyd", lambda m: m["strategies"][0][1].pop("replies"), "cut short"),
        ("loyd", lambda m: m["parts"]["no-other"].pop(), "cut short"),
        (
            "loyd",
            lambda m: advice(m, "no-other")["branches"].update(g7g8="a1a2"),
            "a1a2 is illegal",
        ),
        ("loyd", lambda m: advice(m, "no-other")["branches"].update(g7g8="pass"), "need not"),
        ("loyd", lambda m: advice(m, "no-other").update(grafts=["f5f6"]), "never a defence"),
        ("long", lambda m: m["parts"].popitem(), "it is missing"),
        ("limited", lambda m: m.update(status="impossible"), "need not threaten"),
        ("limited", lambda m: m.update(complete=True), "claims to be complete"),
        ("limited", lambda m: m["problem"].pop("threat"), "its status is unknown"),
        ("shortest", lambda m: m.update(value=1), "mates in 2, not in 1"),
    ],
)
@pytest.mark.thorough
def test_a_changed_manifest(copy_of, rejects, name, change, fault):
    edit(folder := copy_of(name), change)
    rejects(folder, fault)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda m: m.update(certificate=3), "this release reads 1 to 2"),
        (lambda m: m.update(parts=[]), "parts must be an object"),
        (lambda m: m["problem"].update(family="os.system"), "unknown problem family"),
        (lambda m: m["problem"].update(board="../board.txt"), "must be a size"),
        (lambda m: m.update(solutions=[3]), "a solution must be a list"),
    ],
)
def test_an_unreadable_manifest(copy_of, rejects, change, fault):
    edit(folder := copy_of("covers"), change)
    rejects(folder, fault, code=2)


@pytest.mark.parametrize(
    ("file", "change", "fault"),
    [
        ("no-better.cnf", lambda text: text + "-1 0\n", "is not the formula"),
        ("no-better.cnf", lambda text: text.replace("\n1 0\n", "\n1 0\n-1 0\n"), "from line 4 on"),
        ("no-better.lrat", lambda text: "", "does not end with the empty clause"),
        ("no-better.lrat", lambda text: text[: len(text) // 2], "rejects no-better.lrat"),
        ("no-better.lrat", lambda text: text.removesuffix("0\n"), "it is cut short"),
        ("no-other.lrat", lambda text: "999999 0 0\n", "rejects no-other.lrat: line 1"),
    ],
)
def test_a_changed_file(copy_of, rejects, file, change, fault):
    path = copy_of("covers") / file
    path.write_text(change(path.read_text()))
    rejects(path.parent, fault)


@pytest.fixture
def of_format_1(tmp_path):
    samples = Path(__file__).parents[1] / "release" / "samples"
    return unpack(samples / "certificates.tar.xz", tmp_path) / "symmetry-by-lines"


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda text: "", "does not end in the empty clause"),
        (lambda text: text.removesuffix("0\n"), "does not end in the empty clause"),
        (lambda text: "0\n", "rejects none.drat"),
        (lambda text: FORGERY, "rejects none.drat"),
        (lambda text: "garbage\n0\n", "rejects none.drat"),
    ],
)
def test_a_changed_proof_of_format_1(of_format_1, rejects, change, fault):
    path = of_format_1 / "none.drat"
    variables = int(path.with_suffix(".cnf").read_text().split("p cnf ")[1].split()[0])
    path.write_text(change(path.read_text()).replace("V", str(variables + 1)))
    rejects(of_format_1, fault)


def test_a_certificate_of_format_1_is_replaced_whole(of_format_1):
    solve(Queens(3), proof=of_format_1)
    assert {path.suffix for path in of_format_1.iterdir()} == {".json", ".cnf", ".lrat"}


def test_changed_line_ends_do_no_harm(copy_of, of_format_1, run):
    for folder in (copy_of("covers"), of_format_1):
        for path in folder.iterdir():
            path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
        assert run("verify", folder)[0] == 0


@pytest.mark.parametrize("file", ["no-other.cnf", "no-other.lrat", "certificate.json"])
def test_only_plain_files_are_read(copy_of, rejects, tmp_path, file):
    path = copy_of("covers") / file
    outside = path.rename(tmp_path / "outside")
    if file != "certificate.json":
        rejects(path.parent, f"{file} is missing")
    path.symlink_to(outside)
    rejects(path.parent, "is not a plain file")
    path.unlink()
    os.mkfifo(path)
    rejects(path.parent, "is not a plain file")


@pytest.fixture
def checker(script):
    return lambda text: script(text, "peer")


@pytest.mark.parametrize(
    "commands",
    ["echo s VERIFIED UNSAT", "echo c lrat-trim; echo s VERIFIED; exit 20", "echo c VERIFIED"],
    ids=["cake_lpr", "lrat-trim", "lrat-check"],
)
def test_a_named_checker_accepts(copy_of, run, checker, commands):
    assert (
        "1 refutation by peer"
        in run("verify", copy_of("queens"), "--checker", checker(commands))[1]
    )


@pytest.mark.parametrize(
    ("commands", "fault"),
    [
        ("", "no verdict (exit code 0)"),
        ("echo c empty clause not derived >&2", "c empty clause not derived (exit code 0)"),
        ("echo c NOT VERIFIED; exit 1", "c NOT VERIFIED (exit code 1)"),
        ("echo s VERIFIED UNSAT; echo s NOT VERIFIED", "s NOT VERIFIED"),
        ("echo s VERIFIED UNSAT; kill -SEGV $$", "Segmentation fault"),
    ],
)
def test_a_named_checker_rejects(copy_of, run, checker, commands, fault):
    code, _, err = run("verify", copy_of("queens"), "--checker", checker(commands))
    assert (code, "peer rejects no-other.lrat" in err, fault in err) == (4, True, True), err


def test_a_named_checker_cannot_overrule_ours(copy_of, run, checker):
    ((folder := copy_of("queens")) / "no-other.lrat").write_text("999999 0 0\n")
    assert run("verify", folder, "--checker", checker("echo c VERIFIED"))[0] == 4


def test_a_named_checker_gets_lrat_for_format_1(of_format_1, checker):
    commands = 'grep -q "^p cnf" "$1" && grep -q "^[0-9]* 0 [1-9]" "$2" && echo s VERIFIED UNSAT'
    assert check(of_format_1, checker=checker(commands))[0].proof.checker == "peer"


def test_a_checker_that_is_not_there(copy_of, run):
    code, _, err = run("verify", copy_of("queens"), "--checker", "./no-such-checker")
    assert (code, "is not a program that can be run" in err) == (2, True)


@pytest.mark.parametrize("name", ["covers", "parameters", "moves", "limited"])
def test_a_field_that_nothing_checks_is_not_passed_on(copy_of, run_json, name):
    folder = copy_of(name)
    honest = run_json("verify", folder)[1]
    stray = {"bounds": [7, 9], "short_solutions": [["a1"]], "restrictions": {"flights": 8}}
    edit(folder, lambda manifest: manifest.update(stray, verdict="sound"))
    assert run_json("verify", folder)[1] | {"seconds": 0} == honest | {"seconds": 0}
