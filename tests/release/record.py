"""Records the samples. Run it only with release 0.1.0 (commit e2db01c) installed.

    PYTHONPATH=tests python tests/release/record.py [answers kernels journals ...]

It needs that commit's tests/splitting.py, and cadical and minisat on PATH. Samples recorded from
any later code would show nothing about the release.
"""

import io
import json
import sqlite3
import subprocess
import sys
import tarfile
import tempfile
from bisect import bisect_left
from collections import defaultdict
from contextlib import chdir, closing, contextmanager, redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from shutil import copyfile
from unittest import mock

# Forked engines inherit this, instead of importing it for every case.
import ortools.sat.python.cp_model  # noqa: F401

from release import kernels, transcripts
from release.transcripts import ANSWERS, JOURNAL, SAMPLES, arguments_of, named_commands, transcript
from satranj.cli import main
from satranj.search import _native
from splitting import FINDINGS, FicklePool


def run(*arguments):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err):
        code = main(list(arguments))
    return code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode()


@contextmanager
def scratch_folder():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        yield


def write_transcripts(section, by_line):
    text = "".join(f"=== {line}\n{printed}" for line, printed in by_line.items())
    (ANSWERS / f"{section}.txt").write_text(text, encoding="utf-8")


def write_json(path, content):
    path.write_text(json.dumps(content, indent=1) + "\n")


def pack(name, paths):
    def anonymous(member):
        return member.replace(mtime=0, uid=0, gid=0, uname="", gname="", deep=False)

    with tarfile.open(SAMPLES / f"{name}.tar.xz", "w:xz", preset=9) as archive:
        for path in sorted(paths):
            archive.add(path, filter=anonymous)


def record_answers():
    sections, versions = defaultdict(dict), {}
    for case in transcripts.cases():
        versions |= {library: transcripts.version_of(library) for library in case.libraries}
        with scratch_folder():
            transcripts.copy_inputs()
            sections[case.section][case.line] = transcript(run, case.line)
    for section, by_line in sections.items():
        write_transcripts(section, by_line)
    write_json(ANSWERS / "versions.json", versions)


def record_kernels():
    counts = {}
    for name, search in kernels.MATE_SEARCHES.items():
        for method in kernels.METHODS:
            within = partial(kernels.search_within, _native, method, **search)
            # The kernel reports no count, but it is the least budget that is enough.
            nodes = bisect_left(range(1 << 22), True, key=lambda n, f=within: f(n) is not None)
            assert within(nodes) is not None, name
            counts[f"{name}, {method}"] = {"nodes": nodes, "outcome": within(nodes)}
    write_json(ANSWERS / "nodes.json", counts)
    orders = {name: kernels.order_of(name) for name in kernels.LISTINGS | kernels.WITNESSES}
    write_json(ANSWERS / "orders.json", orders)


def delete_half_of_the_leaves(journal, keeps_finds):
    with closing(sqlite3.connect(journal)) as database:
        rows = database.execute("SELECT rowid, outcome FROM parts ORDER BY work, part")
        outcomes = {rowid: json.loads(outcome) for rowid, outcome in rows}
        leaves = [
            (rowid,)
            for rowid, outcome in outcomes.items()
            if not outcome["rest"] and not (keeps_finds and outcome["found"])
        ]
        database.executemany("DELETE FROM parts WHERE rowid = ?", leaves[::2])
        database.commit()
        database.execute("VACUUM")


def record_journal(command, journal):
    """Writes the journal. Gives the answer of a run from it, and the parts which that run adds."""
    with (
        scratch_folder(),
        mock.patch("satranj.split.local.LocalPool", FicklePool),
        mock.patch("splitting.ODDS", (1,) if "--proof" in command else (1, 1, 0.5)),
    ):
        whole = transcripts.resumed_answer(run, command)
        copyfile(JOURNAL, journal)
    # A solver might find another witness, and an optimisation would then ask other questions.
    optimises = "value" in whole or "parameters" in whole
    delete_half_of_the_leaves(journal, keeps_finds=optimises and "kernel" not in journal.name)
    with scratch_folder():
        copyfile(journal, JOURNAL)
        answer = transcripts.resumed_answer(run, command)
        added = transcripts.journal_rows(JOURNAL).keys() - transcripts.journal_rows(journal).keys()
    for field in (*FINDINGS, "exit", "transcript"):
        assert answer.get(field) == whole.get(field), (command, field)
    assert added, command
    return {"answer": answer, "added": sorted(added)}


def record_journals():
    for name, command in named_commands("journals.txt").items():
        expected = record_journal(command, Path(f"{name}.journal").resolve())
        Path(f"{name}.json").write_text(json.dumps(expected))
    pack("journals", Path().iterdir())


def record_certificates():
    commands = named_commands("certificates.txt")
    for name, command in commands.items():
        run(*arguments_of(command), "--proof", name)
    pack("certificates", commands)
    lines = map(transcripts.verifying_line, commands)
    write_transcripts("certificates", {line: transcript(run, line) for line in lines})


def record_decodings():
    commands = named_commands("decodings.txt")
    for name, command in commands.items():
        formula, output = f"{name}.cnf", f"{name}.out"
        assert run(*arguments_of(command), "--dimacs", formula)[0] == 0, name
        if name.endswith("-by-minisat"):
            subprocess.run(["minisat", formula, output], capture_output=True, check=False)
        else:
            done = subprocess.run(["cadical", "-q", formula], capture_output=True, check=False)
            Path(output).write_bytes(done.stdout)
    pack("decodings", Path().iterdir())
    lines = map(transcripts.decoding_line, commands)
    write_transcripts("decodings", {line: transcript(run, line) for line in lines})


RECORDERS = {
    "answers": record_answers,
    "kernels": record_kernels,
    "journals": record_journals,
    "certificates": record_certificates,
    "decodings": record_decodings,
}

if __name__ == "__main__":
    for kind in sys.argv[1:] or RECORDERS:
        with scratch_folder():
            RECORDERS[kind]()
