"""Every command prints and writes what the release did."""

import json

import pytest

from release import transcripts

CASES = list(transcripts.cases())
VERSIONS = json.loads((transcripts.ANSWERS / "versions.json").read_text())


@pytest.mark.usefixtures("native")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.line)
def test_a_command_does_what_it_did_in_the_release(run, case, tmp_path, monkeypatch):
    for library in case.libraries:
        if transcripts.version_of(library) != VERSIONS[library]:
            pytest.skip(f"recorded with {library} {VERSIONS[library]}")
    monkeypatch.chdir(tmp_path)
    # argparse wraps its help to the width of the terminal.
    monkeypatch.setenv("COLUMNS", "80")
    transcripts.copy_inputs()
    recorded = transcripts.recorded_transcripts(case.section)[case.line]
    assert transcripts.transcript(run, case.line) == recorded


def test_every_recorded_answer_has_its_case():
    for section in {case.section for case in CASES}:
        lines = [case.line for case in CASES if case.section == section]
        assert lines == list(transcripts.recorded_transcripts(section))
