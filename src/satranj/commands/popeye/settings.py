"""Popeye's arguments, options and messages."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from satranj.models.errors import InputError
from satranj.parallel.resources import DEFAULT_HASH_MB
from satranj.run.options import MAX_HASH_MB

VARIABLE = "SATRANJ_POPEYE"
USAGE = f"""usage: satranj-popeye [-maxmem SIZE] [-maxtime SECONDS] [-popeye PROGRAM] [FILE]

Solves Popeye's input, from FILE or standard input, and answers as Popeye does.
Fairy problems go to the real Popeye, if -popeye or the variable {VARIABLE} names it."""

_MEMORY = re.compile(r"([0-9]{1,12})([GM]?)")
_WITHOUT_VALUE = ("-regression", "-notraceptr")
_WITH_VALUE = ("-maxmem", "-maxtime", "-maxpos", "-maxtrace", "-heartbeat", "-popeye")
# These leave out some of the search. Without them it finds every solution that it would with them.
SHORTCUTS = ("Threat", "MaxFlightsquares", "NonTrivial")


class Arguments(NamedTuple):
    path: str
    hash_mb: int
    seconds: int | None
    has_times: bool
    popeye: str | None
    """The real one."""
    for_popeye: list[str]


def read_arguments(words: Sequence[str]) -> Arguments:
    values, flags, paths, rest = dict[str, str](), list[str](), list[str](), iter(words)
    for word in rest:
        if word in _WITH_VALUE:
            values[word] = next(rest, "")
        elif word in _WITHOUT_VALUE:
            flags.append(word)
        elif word.startswith("-") and word != "-":
            raise InputError(f"unknown argument {word!r} (see satranj-popeye --help)")
        else:
            paths.append(word)
    if paths[1:]:
        raise InputError(f"it takes one file, and was given {len(paths)}")
    popeye, seconds = (
        values.pop("-popeye", None) or os.environ.get(VARIABLE),
        values.get("-maxtime"),
    )
    if seconds is not None and not re.fullmatch("[0-9]{1,9}", seconds):
        raise InputError(f"-maxtime takes a whole number of seconds, not {seconds!r}")
    return Arguments(
        path=paths[0] if paths else "-",
        hash_mb=_megabytes(values["-maxmem"]) if "-maxmem" in values else DEFAULT_HASH_MB,
        seconds=int(seconds or 0) or None,
        has_times="-regression" not in flags,
        popeye=popeye or None,
        for_popeye=[*(word for pair in values.items() for word in pair), *flags],
    )


def _megabytes(size: str) -> int:
    """A bare number is in kilobytes."""
    if not (match := _MEMORY.fullmatch(size)):
        raise InputError(f"-maxmem takes a size such as 1024M or 2G, not {size!r}")
    kilobytes = int(match[1]) << {"": 0, "M": 10, "G": 20}[match[2]]
    return min(max(kilobytes >> 10, 1), MAX_HASH_MB)


class PopeyeOptions:
    """Those that change the output or the speed, by their English names."""

    def __init__(self, stated: Iterable[str]) -> None:
        self._numbers = {name: rest for name, *rest in map(str.split, stated)}

    def __contains__(self, name: str) -> bool:
        return name in self._numbers

    def number(self, name: str) -> int | None:
        first = "".join(self._numbers.get(name, ())[:1])
        return int(first) if re.fullmatch("[0-9]{1,9}", first) else None

    @property
    def most_refutations(self) -> int:
        """Of a try that is shown."""
        return self.number("Defence") or int("Try" in self)

    def skips(self, move_number: int) -> bool:
        first, last = self.number("StartMoveNumber"), self.number("UpToMoveNumber")
        return move_number < (first or 0) or (last is not None and move_number > last)


class Words(NamedTuple):
    finished: str
    partial: str
    interrupted: str
    time: str
    threat: str
    zugzwang: str
    but: str
    refutes: str
    zero_position: str


# Front ends look for exactly these.
WORDS = {
    "english": Words(
        "solution finished.",
        "Partial solution",
        "solving interrupted.",
        "Time",
        "threat:",
        "zugzwang.",
        "but",
        "refutes.",
        "zeroposition",
    ),
    "german": Words(
        "Loesung beendet.",
        "Partielle Loesung",
        "Bearbeitung abgebrochen.",
        "Zeit",
        "Drohung:",
        "Zugzwang.",
        "Aber",
        "Widerlegt.",
        "NullStellung",
    ),
    "french": Words(
        "solution terminee.",
        "solution partielle",
        "solution interrompue.",
        "Temps",
        "menace:",
        "blocus.",
        "mais",
        "Refute.",
        "zeroposition",
    ),
}
