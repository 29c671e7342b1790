"""Finished parts, in an SQLite file.

Each row is a fact of its own: this part of this work has this outcome. A run walks down from the
root and looks each part up, so a missing row costs only time, and no row can count twice.
"""

import hashlib
import json
import os
import sqlite3
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from satranj.models.errors import InputError
from satranj.models.request import Engine
from satranj.models.stored import Versions
from satranj.parallel.work import JOURNAL_KEY, Outcome

VERSION = 1

_APPLICATION = b"Stnj"
_SCHEMA = f"""
PRAGMA application_id = {int.from_bytes(_APPLICATION)};
PRAGMA user_version = {VERSION};
CREATE TABLE problem (json TEXT NOT NULL);
CREATE TABLE parts (
    work TEXT NOT NULL,
    part TEXT NOT NULL,
    seconds REAL NOT NULL,
    checksum TEXT NOT NULL,
    outcome TEXT NOT NULL,
    PRIMARY KEY (work, part)
);
CREATE TABLE plans (problem TEXT PRIMARY KEY, checksum TEXT NOT NULL, plan TEXT NOT NULL);
"""
_SECONDS_FOR_A_LOCK = 60
# A missing table is a plain ERROR. The other codes are about the disk, a lock or a limit.
_DAMAGE = tuple(f"SQLITE_{name}" for name in ("CORRUPT", "NOTADB", "ERROR", "CONSTRAINT"))
# SQLITE_TOOBIG, past 1,000,000,000 bytes in a row by default; and Python's own refusal, past 2 GB.
_TOO_LARGE = (sqlite3.DataError, OverflowError)
# The files that SQLite takes for its own beside a database, and how they begin.
_SIDE_FILES = {
    "-journal": (bytes.fromhex("d9d505f920a163d7"), bytes(8)),
    "-wal": (bytes.fromhex("377f0682"), bytes.fromhex("377f0683")),
}


def prepare(path: str, problem: object) -> None:
    """Start a journal, or make sure that this one is sound and belongs to `problem`."""
    file, stated = Path(path), json.dumps(problem)
    with _explained(path):
        if path in ("", "-") or (file.exists() and not file.is_file()):
            raise InputError(f"the journal {path!r} must be a plain file")
        _require_nothing_in_the_way(Path(os.path.realpath(file)))
        if not file.exists() or file.stat().st_size == 0:
            _create(Path(os.path.realpath(file)), stated)
        _require_our_header(file)
        with closing(_connect(path)) as database:
            _require_intact(database, file)
            (kept,) = database.execute("SELECT json FROM problem").fetchone() or ("",)
        if json.loads(kept) != json.loads(stated):
            raise InputError(f"the journal {path!r} belongs to another problem: {kept}")


class Plan(NamedTuple):
    """What satranj chose when it began on a problem. A later release might choose otherwise."""

    versions: Versions
    engine: Engine | None = None
    solver: str | None = None


def plan_in(path: str, problem: object, proposed: Plan) -> Plan:
    """The plan that the journal holds for `problem`. If it has none yet, it takes this one."""
    key, text = _digest(json.dumps(problem, sort_keys=True)), json.dumps(proposed._asdict())
    with _explained(path), closing(_connect(path)) as database:
        # The first journals have no plans. All that they rest on is at version 1.
        if not database.execute("SELECT 1 FROM sqlite_master WHERE name = 'plans'").fetchone():
            return Plan({})
        query = "SELECT checksum, plan FROM plans WHERE problem = ?"
        if not database.execute(query, (key,)).fetchone():
            row = key, _digest(key, text), text
            database.execute("INSERT OR IGNORE INTO plans VALUES (?, ?, ?)", row)
        checksum, text = database.execute(query, (key,)).fetchone()
        _require_checksum(checksum, key, text)
        kept = json.loads(text)
    return Plan(kept["versions"], kept["engine"], kept["solver"])


class Journal:
    """One that has been prepared."""

    def __init__(self, path: str, versions: Versions) -> None:
        self._path, self._versions = path, versions
        with _explained(path):
            self._database = _connect(path)

    def rows_of(self, identity: object) -> "Rows":
        key = JOURNAL_KEY.at(self._versions)(identity, self._versions)
        return Rows(self._path, self._database, _digest(key))

    def close(self) -> None:
        self._database.close()


class Rows:
    """The rows of one work."""

    def __init__(self, path: str, database: sqlite3.Connection, work: str) -> None:
        self._path, self._database, self._work = path, database, work

    def get(self, part: str) -> tuple[Outcome, float] | None:
        query = "SELECT outcome, seconds, checksum FROM parts WHERE work = ? AND part = ?"
        with _explained(self._path):
            if not (row := _row_within_limits(self._database, query, self._work, part)):
                return None
            outcome, seconds, checksum = row
            _require_checksum(checksum, self._work, part, seconds, outcome)
        return Outcome(**json.loads(outcome)), seconds

    def put(self, part: str, outcome: Outcome, seconds: float) -> None:
        text = json.dumps(outcome._asdict(), separators=(",", ":"))
        taken = round(float(seconds), 4)
        row = self._work, part, taken, _digest(self._work, part, str(taken), text), text
        with _explained(self._path):
            try:
                self._database.execute("INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?, ?)", row)
            except _TOO_LARGE:
                warnings.warn(
                    f"a part of {len(text):,} bytes is too large for the journal {self._path!r}, "
                    "so a later run will do it again",
                    RuntimeWarning,
                    stacklevel=1,
                )


def _row_within_limits(database: sqlite3.Connection, query: str, *values: object) -> Any:
    """None also for a row that a build of SQLite with a higher limit has written."""
    with suppress(*_TOO_LARGE):
        return database.execute(query, values).fetchone()
    return None


def _connect(path: str) -> sqlite3.Connection:
    # As a URI, no name is special, and a file that has vanished is not made anew.
    address = f"{Path(path).resolve().as_uri()}?mode=rw"
    return sqlite3.connect(address, _SECONDS_FOR_A_LOCK, isolation_level=None, uri=True)


def _create(file: Path, problem: str) -> None:
    # SQLite would roll the leftovers of a deleted journal into the new one.
    file.with_name(f"{file.name}-journal").unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(prefix=".satranj-", dir=file.parent) as drafts:
        with closing(sqlite3.connect(draft := Path(drafts, "draft"))) as database, database:
            database.executescript(_SCHEMA)
            database.execute("INSERT INTO problem VALUES (?)", (problem,))
        if file.exists():
            draft.chmod(file.stat().st_mode)
        draft.replace(file)


def _require_nothing_in_the_way(file: Path) -> None:
    for suffix, beginnings in _SIDE_FILES.items():
        if (side := file.with_name(file.name + suffix)).is_file():
            # Another run may be just done with it.
            with suppress(FileNotFoundError), side.open("rb") as stream:
                if (head := stream.read(8)) and not head.startswith(beginnings):
                    raise InputError(
                        f"cannot write the journal {file.name!r}: SQLite would delete {side.name!r}"
                    )


def _require_our_header(file: Path) -> None:
    """Before SQLite sees the file, since it might repair someone else's database."""
    with file.open("rb") as stream:
        header = stream.read(100)
    if not header.startswith(b"SQLite format 3\0") or header[68:72] != _APPLICATION:
        raise InputError(f"{str(file)!r} is not a satranj journal")
    if (version := int.from_bytes(header[60:64])) != VERSION:
        raise InputError(
            f"the journal {str(file)!r} has format {version}; this release reads {VERSION}"
        )


def _require_intact(database: sqlite3.Connection, file: Path) -> None:
    (verdict,) = _row_within_limits(database, "PRAGMA integrity_check(1)") or ("ok",)
    if verdict != "ok":
        raise ValueError(verdict.splitlines()[-1])
    (pages,), (size,) = (database.execute(f"PRAGMA page_{n}").fetchone() for n in ("count", "size"))
    if file.stat().st_size < pages * size:
        raise ValueError("its end is missing")
    query = "SELECT checksum, work, part, seconds, outcome FROM parts WHERE rowid = ?"
    for (number,) in database.execute("SELECT rowid FROM parts"):
        if row := _row_within_limits(database, query, number):
            _require_checksum(*row)


def _require_checksum(checksum: object, *texts: object) -> None:
    if checksum != _digest(*map(str, texts)):
        raise ValueError("a part does not match its checksum")


def _digest(*texts: str) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:32]


@contextmanager
def _explained(path: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"cannot write the journal {path!r}: {error.strerror}") from None
    except (sqlite3.Error, ValueError, TypeError) as error:
        code = getattr(error, "sqlite_errorname", None)
        if code and not code.startswith(_DAMAGE):
            raise InputError(
                f"cannot write the journal {path!r}: {error}; the parts that it holds are safe"
            ) from None
        raise InputError(f"the journal {path!r} is damaged: {str(error)[:200]}") from None
