"""Records the samples. Run it only with release 0.1.0 (commit e2db01c) installed.

    PYTHONPATH=tests python tests/release/record.py [answers kernels ...]

It needs that commit's tests/splitting.py, and cadical on PATH. Samples recorded from any later code
would show nothing about the release.
"""

import io
import json
import sys
import tempfile
from bisect import bisect_left
from collections import defaultdict
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from functools import partial

# Forked engines inherit this, instead of importing it for every case.
import ortools.sat.python.cp_model  # noqa: F401

from release import kernels, transcripts
from release.transcripts import ANSWERS, transcript
from satranj.cli import main
from satranj.search import _native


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


RECORDERS = {
    "answers": record_answers,
    "kernels": record_kernels,
}

if __name__ == "__main__":
    for kind in sys.argv[1:] or RECORDERS:
        with scratch_folder():
            RECORDERS[kind]()
