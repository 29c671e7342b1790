"""A certificate of the release still verifies, and proves the same claim."""

import pytest

from release import transcripts


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    return transcripts.unpack(transcripts.SAMPLES / "certificates.tar.xz", folder)


@pytest.mark.parametrize("name", transcripts.named_commands("certificates.txt"))
def test_a_stored_certificate_verifies(run, stored, name, monkeypatch):
    monkeypatch.chdir(stored)
    line = transcripts.verifying_line(name)
    printed = transcripts.transcript(run, line)
    assert printed == transcripts.recorded_transcripts("certificates")[line]
    assert printed.count("--- exit 0\n") == 2
