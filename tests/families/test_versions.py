"""Encodings, searches and keys may change, and what was stored before still opens."""

import json
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from positions import MORPHY
from release import transcripts
from satranj import Board, CheckError, Domination, InputError, Mate, Queens, check, export, solve
from satranj.encoders import queens
from satranj.encoders.placement.domination import DominationEncoder
from satranj.families.boards.domination import DominationFamily
from satranj.families.boards.queens import QueensFamily
from satranj.families.chess.claims import ENCODINGS
from satranj.families.chess.no_win import NoWin
from satranj.parallel.work import JOURNAL_KEY
from satranj.parallel.worker import end_idle_workers
from satranj.search.placements.extremal import Covers
from splitting import execute

pytestmark = pytest.mark.usefixtures("forked", "native")

JOURNALS = transcripts.named_commands("journals.txt")


def queens_with_a_spare_clause(problem, style):
    encoding = queens.encode(problem, style)
    encoding.formula.clause(encoding.shown)
    return encoding


class DominationWithASpareClause(DominationEncoder):
    def constrain(self, pieces, least, most):
        pieces.formula.clause(pieces.on.values())
        super().constrain(pieces, least, most)


class NoWinWithASpareVariable(NoWin):
    def build(self, ask):
        built = super().build(ask)
        built.formula.variable()
        return built


class CoversInReverse(Covers):
    def reach_of(self, attacks):
        return [squares[::-1] for squares in super().reach_of(attacks)]


CHANGES = {
    QueensFamily.encoders: queens_with_a_spare_clause,
    DominationFamily.encoders: DominationWithASpareClause,
    DominationFamily.searches: CoversInReverse,
    ENCODINGS: NoWinWithASpareVariable,
    JOURNAL_KEY: lambda identity, versions: json.dumps([versions, identity]),
}


@contextmanager
def later_release():
    end_idle_workers()
    with pytest.MonkeyPatch.context() as patch:
        for versioned, change in CHANGES.items():
            patch.setattr(versioned, "history", (*versioned.history, change))
        yield
    end_idle_workers()


def test_old_certificates_verify_after_the_encodings_have_changed(tmp_path):
    archive = Path(__file__).parent.parent / "certificates/samples/certificates-1.tar.xz"
    with later_release():
        for folder in transcripts.unpack(archive, tmp_path).iterdir():
            assert "proof-checked" in check(folder)[0].evidence


def test_old_journals_go_on_after_everything_has_changed(run, tmp_path, monkeypatch):
    monkeypatch.chdir(transcripts.unpack(transcripts.SAMPLES / "journals.tar.xz", tmp_path))
    changed = {name: line for name, line in JOURNALS.items() if line.startswith(("queens", "dom"))}
    assert len(changed) > 8
    with later_release():
        for name, command in changed.items():
            shutil.copyfile(f"{name}.journal", transcripts.JOURNAL)
            expected = json.loads(Path(f"{name}.json").read_text())["answer"]
            assert transcripts.resumed_answer(run, command) == expected, name


@pytest.mark.parametrize("problem", [Queens(5), Domination(Board(5, 5)), Mate(MORPHY, 2)], ids=str)
def test_a_new_certificate_records_its_versions(tmp_path, problem):
    manifest = tmp_path / "certificate.json"
    with later_release():
        solve(problem, goal="all", proof=tmp_path)
        assert "proof-checked" in check(tmp_path)[0].evidence
    with pytest.raises(InputError, match=r"needs version \d of"):
        check(tmp_path)
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"versions": {}}))
    with pytest.raises(CheckError, match="is not the formula"):
        check(tmp_path)


def test_an_export_takes_the_newest_encoding(tmp_path):
    before = export(Queens(5), tmp_path / "old.cnf").clauses
    with later_release():
        assert export(Queens(5), tmp_path / "new.cnf").clauses == before + 1


@pytest.mark.parametrize("engine", ["sat", "search"])
def test_a_journal_keeps_the_versions_that_it_began_with(tmp_path, engine):
    def resumed(name):
        answer = solve(
            Domination(Board(5, 5), 3), goal="count", engine=engine, resume=tmp_path / name
        )
        assert answer.count == 186
        return bool(answer.effort.resumed)

    assert not resumed("old")
    with later_release():
        assert (resumed("old"), resumed("new"), resumed("new")) == (True, False, True)
    with pytest.raises(InputError, match=r"needs version \d of"):
        resumed("new")


def test_a_journal_keeps_the_engine_and_solver_that_were_chosen_for_it(tmp_path, monkeypatch):
    def chosen(name):
        answer = solve(Queens(6), goal="count", resume=tmp_path / name)
        return answer.engine, answer.solver, bool(answer.effort.resumed)

    assert chosen("old") == ("sat", "minicard", False)
    monkeypatch.setattr(QueensFamily, "automatic_engine", lambda *_: "search")
    monkeypatch.setattr(QueensFamily, "solver", "glucose4")
    assert (chosen("old"), chosen("new")) == (("sat", "minicard", True), ("search", None, False))
    execute(tmp_path / "old", "UPDATE plans SET plan = replace(plan, 'minicard', 'glucose4')")
    with pytest.raises(InputError, match="checksum"):
        chosen("old")


@pytest.mark.parametrize(
    ("name", "problem", "engine", "count"),
    [
        ("lines", Domination(Board(9, 9), 5), "search", 114),
        ("frames", Domination(Board(15, 15), 7), "sat", 0),
    ],
)
def test_journals_of_version_2_go_on(tmp_path, name, problem, engine, count):
    """Each was split, and then lost some of its finished parts."""
    archive = Path(__file__).with_name("journals-of-domination-2.tar.xz")
    journal = transcripts.unpack(archive, tmp_path) / f"{name}.journal"
    with later_release():
        answer = solve(problem, goal="count", engine=engine, resume=journal)
    assert answer.count == count
    assert 3 < answer.effort.resumed < answer.effort.parts
