"""Runs the listed commands and writes down what they do, for the tests and the recorder alike."""

import gzip
import hashlib
import io
import json
import lzma
import re
import shlex
import shutil
import sqlite3
import subprocess
import sys
import tarfile
from contextlib import closing, redirect_stdout
from importlib import metadata
from pathlib import Path
from string import Template
from typing import NamedTuple
from unittest import mock

import satranj
from satranj.cli import main

HERE = Path(__file__).resolve().parent
ANSWERS = HERE / "answers"
SAMPLES = HERE / "samples"
JOURNAL = "run.journal"

POSITIONS = {
    # Sam Loyd's three-mover.
    "LOYD": "8/6R1/7p/5K1k/8/6p1/5bPP/4N3",
    # Paul Morphy's two-mover, before and after its key.
    "MORPHY": "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1",
    "AFTER_MORPHY": "kbK5/pp6/RP6/8/8/8/8/8 b - -",
    "PROMOTION": "8/k1P5/2K5/8/8/8/8/8",
    "COOKED": "k7/8/2K5/8/8/8/8/6RR",
    "ROOK_ENDING": "8/8/8/8/8/2K5/5k2/4R3",
    # Castling, en passant and promotion.
    "SPECIAL": "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1",
    "STALEMATE": "7k/8/5K2/8/8/8/8/1R6",
    "SELFMATE": "8/8/8/2p5/8/kpR5/p7/K7",
    "LONG_SELFMATE": "8/8/8/2p3p1/2R3P1/kp6/p7/K7",
    "SELF_STALEMATE": "8/8/8/8/1p4Q1/k7/p7/K7",
    "ONE_WAY": "5kq1/6b1/1Q3R2/8/3K4/8/8/8",
    "SIX_WAYS": "r7/r7/R2Pk1PP/3Np1p1/KP1p2P1/1Q6/2b1p3/3q4",
    "HALF_MOVE": "8/2p2n2/2qk1K2/2p5/3p4/4P3/3R4/8",
    "HELP_STALEMATE": "8/8/2b3R1/8/8/1K6/6p1/k7",
}

# What differs between runs, machines or versions.
MASKS = (
    # A field that the release did not have. All that it did have must stay as it was.
    (r', "faults": \[(\{[^{}]*\}(, )?)*\]', ""),
    (rf"satranj {re.escape(satranj.__version__)}", "satranj VERSION"),
    (r"\b\d+\.\d+ s\b", "TIME s"),
    (r'"seconds": [\d.e-]+', '"seconds": 0'),
    (r"(?m),\d+\.\d+(?=,|\r?$)", ",TIME"),
    (r" nps \d+ time \d+\b", " nps SPEED time TIME"),
    (r"(name Threads type spin default) \d+", r"\1 CORES"),
    (r'(refutations? by |"checker": ")satranj', r"\1CHECKER"),
    # A table of parameters names the engine that happened to take longest.
    (
        r'("family": "parameters".*?"engine": )"\w+"(, "solver": "\w+")?',
        r'\1"SLOWEST"',
    ),
)
MOST_READABLE = 5000
DIGESTED_SUFFIXES = {".cnf", ".wcnf", ".qdimacs", ".svg", ".html", ".gz", ".xz", ".pb"}
BOARD_COMMANDS = {"queens", "dominate", "independent", "unattacked", "parameters", "tour"}
THREADED = BOARD_COMMANDS | {"mate", "solve", "moves"}


class Case(NamedTuple):
    section: str
    libraries: list[str]
    line: str


def listed_lines(file_name):
    lines = (HERE / file_name).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def cases():
    for line in listed_lines("cases.txt"):
        if heading := re.fullmatch(r"\[(.+)\](.*)", line):
            section, libraries = heading[1], heading[2].split()
        else:
            yield Case(section, libraries, line)


def named_commands(file_name):
    return dict(line.split(": ", 1) for line in listed_lines(file_name))


def version_of(library):
    if library == "python":
        return f"{sys.version_info.major}.{sys.version_info.minor}"
    return metadata.version(library)


def recorded_transcripts(section):
    """By the line of each case."""
    text = (ANSWERS / f"{section}.txt").read_text(encoding="utf-8")
    _, *pieces = re.split(r"(?m)^=== (.*)\n", text)
    return dict(zip(pieces[::2], pieces[1::2], strict=True))


def copy_inputs():
    shutil.copytree(HERE / "inputs", Path.cwd(), dirs_exist_ok=True)


def unpack(archive_path, folder):
    with tarfile.open(archive_path) as archive:
        archive.extractall(folder, filter="data")
    return folder


def arguments_of(command):
    words = [Template(word).substitute(POSITIONS) for word in shlex.split(command)]
    if words[0] in THREADED and "--threads" not in words:
        words += ["--threads", "1"]
    return words


def transcript(run, line):
    """What the commands print and which files they write, in the current folder."""
    before = files_here()
    texts = [printed_by(run, command) for command in line.split(" && ")]
    for path, content in files_here().items():
        if content != before.get(path):
            texts.append(f"--- file {path.as_posix()}\n{shown_file(path, content)}")
    return "".join(texts)


def printed_by(run, command):
    command, _, output_name = command.partition(" > ")
    command, _, input_name = command.partition(" < ")
    given = Path(input_name).read_bytes() if input_name else b""
    if command == "uci":
        # It reads the file descriptor, so it needs a process of its own.
        program = [sys.executable, "-m", "satranj", "uci"]
        done = subprocess.run(program, input=given, capture_output=True, check=False)
        code, out, err = done.returncode, done.stdout.decode(), done.stderr.decode()
    else:
        with mock.patch("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(given)))):
            code, out, err = run_to_its_exit(run, arguments_of(command))
    if output_name:
        Path(output_name).write_text(out, encoding="utf-8")
        out = ""
    errors = f"--- stderr\n{shown(err)}" if err else ""
    return f"{shown(out)}{errors}--- exit {code}\n"


def run_to_its_exit(run, arguments):
    if not {"--help", "--version"} & set(arguments):
        return run(*arguments)
    # argparse leaves by SystemExit, so `run` never returns what was printed.
    with redirect_stdout(io.StringIO()) as out:
        try:
            code = main(arguments)
        except SystemExit as stop:
            code = stop.code
    return code, out.getvalue(), ""


def files_here():
    return {path: path.read_bytes() for path in sorted(Path().rglob("*")) if path.is_file()}


def shown_file(path, content):
    if path.suffix == ".lrat" or content.startswith(b"SQLite"):
        return ""
    decompress = {".gz": gzip.decompress, ".xz": lzma.decompress}.get(path.suffix, bytes)
    text = decompress(content).decode(errors="backslashreplace")
    if {".cnf", ".wcnf", ".qdimacs"} & set(path.suffixes):
        # Comments may be added, so only the clauses and the names of variables are held fixed.
        text = re.sub(r"(?m)^c (?!var |problem ).*\n", "", text)
    return digest(masked(text)) if path.suffix in DIGESTED_SUFFIXES else shown(text)


def shown(text):
    text = masked(text)
    if len(text) > MOST_READABLE:
        return digest(text)
    text = text.replace("\r", "\\r")
    return text if not text or text.endswith("\n") else f"{text}\n--- no line end\n"


def masked(text):
    for pattern, replacement in MASKS:
        text = re.sub(pattern, replacement, text)
    return text


def digest(text):
    return f"{len(text):,} characters, sha256 {hashlib.sha256(text.encode()).hexdigest()[:24]}\n"


def verifying_line(name):
    return f"verify {name} --threads 1 && verify {name} --threads 1 --json"


def decoding_line(name):
    return f"decode {name}.cnf {name}.out && decode {name}.cnf {name}.out --json"


def journal_rows(path):
    """By work and part. A row that is written again gets a new rowid."""
    with closing(sqlite3.connect(path)) as database:
        rows = database.execute("SELECT work, part, rowid, seconds, outcome FROM parts")
        return {(work, part): rest for work, part, *rest in rows}


def resumed_answer(run, command):
    """What a run from JOURNAL must say however fast the machine is, and whichever solver it has."""
    command = f"{command} --resume {JOURNAL}"
    if command.startswith("solve club"):
        copy_inputs()
        return {"transcript": transcript(run, command).splitlines()}
    code, out, err = run(*arguments_of(command), "--json")
    answer = json.loads(masked(out))
    # A slow machine splits a part again. That changes the number of parts and of refutations,
    # the strategies and the order of solutions.
    answer["resumed"] = answer.pop("effort", {}).get("resumed")
    answer.get("proof", {}).pop("refutations", None)
    answer.pop("strategies", None)
    answer.get("solutions", []).sort()
    return {"exit": code, "err": err, **answer}
