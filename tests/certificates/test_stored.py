"""What earlier releases wrote still opens. The samples are never rewritten.

A failure here means that a formula has changed. Keep the old encoding, and add the new one to its
`Versioned` with a sample of its own.
"""

import json
import tarfile
from pathlib import Path

import pytest

from satranj import check
from satranj.certificates.folder import VERSION

SAMPLES = Path(__file__).with_name("samples")


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_version_of_certificate(tmp_path, version):
    with tarfile.open(SAMPLES / f"certificates-{version}.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    families = set()
    for folder in tmp_path.iterdir():
        stored = json.loads((folder / "certificate.json").read_text())
        (verified,) = check(folder)
        assert (stored["certificate"], stored["status"]) == (version, verified.status)
        assert "proof-checked" in verified.evidence
        families.add(stored["problem"]["family"])
    assert len(families) >= 9


def test_answers_of_format_1():
    answers = check(SAMPLES / "answers-1.jsonl")
    assert [answer.evidence for answer in answers] == [("witness-checked",)] * 10
