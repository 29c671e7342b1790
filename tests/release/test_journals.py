"""A run goes on from a half-done journal of the release, and does no finished part again."""

import json
import re
import shutil

import pytest

from release import transcripts
from release.transcripts import JOURNAL, SAMPLES, journal_rows

COMMANDS = transcripts.named_commands("journals.txt")


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    return transcripts.unpack(SAMPLES / "journals.tar.xz", tmp_path_factory.mktemp("journals"))


def without_dm_and_bm(answer):
    """The release wrote these two of EPD's operations against the standard."""
    lines = answer.get("transcript", ())
    return answer | {"transcript": [re.sub(r" (dm|bm|stip|keys) [^;]*;", "", x) for x in lines]}


@pytest.mark.usefixtures("native")
@pytest.mark.parametrize("name", COMMANDS)
def test_a_half_done_journal_is_resumed(run, stored, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copyfile(stored / f"{name}.journal", JOURNAL)
    expected = json.loads((stored / f"{name}.json").read_text())
    before = journal_rows(JOURNAL)
    # The answer holds `effort.resumed`.
    answer = transcripts.resumed_answer(run, COMMANDS[name])
    assert without_dm_and_bm(answer) == without_dm_and_bm(expected["answer"])
    # That leaves out collections and the cubes of a proof, so the rows are compared too.
    after = journal_rows(JOURNAL)
    assert {part: after.get(part) for part in before} == before
    # A slow machine may add more.
    assert set(map(tuple, expected["added"])) <= after.keys()
