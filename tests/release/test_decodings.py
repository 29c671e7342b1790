"""An export of the release still decodes, with a solver's output, to the same answer."""

import pytest

from release import transcripts


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("decodings")
    return transcripts.unpack(transcripts.SAMPLES / "decodings.tar.xz", folder)


@pytest.mark.parametrize("name", transcripts.named_commands("decodings.txt"))
def test_a_stored_export_decodes(run, stored, name, monkeypatch):
    monkeypatch.chdir(stored)
    line = transcripts.decoding_line(name)
    recorded = transcripts.recorded_transcripts("decodings")[line]
    assert transcripts.transcript(run, line) == recorded
