"""What `solve` and `convert` are given: the entries that are picked, and the options for each."""

import re
from argparse import Namespace
from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import chain
from typing import TYPE_CHECKING, Any

from satranj.commands.terminal import tell
from satranj.formats.fen import is_file, is_plain_fen
from satranj.models.composition import Composition
from satranj.models.entry import Entry, plain
from satranj.models.errors import InputError
from satranj.models.stipulation import read_stipulation
from satranj.render.notation import in_english

if TYPE_CHECKING:
    from satranj.formats.collection.files import Reading
    from satranj.formats.collection.formats import Format

_PICK = re.compile(r"([0-9]{1,12})(?:(?:-|\.\.)([0-9]{1,12})|([a-z*]+))?")


def stipulation_of(given: Namespace) -> str | None:
    stated = {
        each for each in (given.stipulation, getattr(given, "task", None)) if each is not None
    }
    if len(stated) > 1:
        raise InputError("the stipulation is given twice")
    if not stated:
        return None
    text = stated.pop()
    try:
        return str(read_stipulation(text))
    except InputError:
        from satranj.formats.collection.statement import lone_stipulation

        return str(read_stipulation(lone_stipulation(text) or text))


def reading_of(given: Namespace) -> "Reading":
    from satranj.formats.collection.files import Reading

    return Reading(stipulation_of(given), given.language, given.charset, tell)


class Losses:
    """Warns once of each thing that an output has no place for."""

    def __init__(self, targets: "Iterable[Format]") -> None:
        self._told: dict[Format, set[str]] = {target: set() for target in targets}

    def noted(self, entry: Entry) -> Entry:
        for target, told in self._told.items():
            if names := [each for each in target.has_no_place_for(entry) if each not in told]:
                tell(plain(f"{target.name} has no place for {', '.join(dict.fromkeys(names))}"))
                told.update(names)
        return entry


def entries_of(given: Namespace) -> Iterator[Entry]:
    text, stipulation = given.position, stipulation_of(given)
    if is_file(text):
        from satranj.formats.collection.files import entries_in_file
        from satranj.formats.collection.formats import format_of_output

        losses = Losses(format_of_output(path, given.to) for path in given.output)
        return map(losses.noted, Picker(given).among(entries_in_file(text, reading_of(given))))
    if stipulation and not given.language and is_plain_fen(text):
        return iter([Entry(file="", line=1, number=1, position=text, stipulation=stipulation)])
    from satranj.formats.collection.files import records_in_text

    records = enumerate(records_in_text(text, given.language), 1)
    entries = (
        entry for number, record in records for entry in record.entries("", number, stipulation)
    )
    return Picker(given).among(entries)


def one_or_several(given: Namespace) -> Entry | Iterator[Entry]:
    """A file's lone entry goes with the several if it is bad, so that JSON reports it."""
    entries = entries_of(given)
    if not (first := next(entries, None)):
        raise InputError("it holds no position")
    try:
        second = next(entries, None)
    except InputError as fault:
        return _broken_off_after(first, fault)
    if second:
        return chain((first, second), entries)
    try:
        if given.json and first.file:
            first.problem()
    except InputError:
        return iter([first])
    typed = stipulation_of(given)
    if typed and first.stipulation not in (None, typed):
        tell(f"the problem states {first.stipulation}, so {typed} is not used")
    return first


def _broken_off_after(entry: Entry, fault: InputError) -> Iterator[Entry]:
    yield entry
    raise fault


def problem_options(given: Namespace) -> dict[str, Any]:
    """Those that were given, which override a file's own."""
    named = {field.name: field.default for field in fields(Composition) if field.kw_only}
    options = {name: getattr(given, name) for name in named if getattr(given, name) is not None}
    options = {
        name: value
        for name, value in options.items()
        if value is not named[name] or name == "intended"
    }
    if "line" in options:
        options["line"] = in_english(given.line, given.letters)
    unlimited = {"flights": None, "threat": None, "checks_only": False}
    if given.brute_force and not options.keys().isdisjoint((*unlimited, "defences")):
        raise InputError("brute force means no restrictions, so it cannot be given with any")
    return options | unlimited if given.brute_force else options


def composition_of(given: Namespace) -> Composition:
    if not isinstance(entry := one_or_several(given), Entry):
        raise InputError("it must be one valid problem: pick it with --entry")
    return entry.problem(**problem_options(given))


class Picker:
    """Picks entries by number or id."""

    def __init__(self, given: Namespace) -> None:
        self._ids = set(given.id)
        self._numbers = {}
        for text in (each for listed in given.entry for each in listed.replace(",", " ").split()):
            if not (match := _PICK.fullmatch(text.lower())):
                raise InputError(f"--entry takes numbers such as 3, 3b or 5-9, not {text!r}")
            self._numbers[text] = int(match[1]), int(match[2] or match[1]), match[3]
        self._picks_all = not (self._ids or self._numbers)
        self._twins = {
            f"{each})" for listed in given.twin for each in re.findall(r"\w+", listed.lower())
        }
        self._unmet = {*self._ids, *self._numbers, *self._twins}

    def __call__(self, entry: Entry) -> bool:
        # A problem without twins is its own first.
        twin = f"{entry.twin.rstrip('*') or 'a'})"
        if self._twins and twin not in self._twins:
            return False
        met = self._ids & {entry.credits.id}
        met |= {
            text
            for text, (first, last, twin) in self._numbers.items()
            if first <= entry.number <= last and twin in (None, entry.twin)
        }
        if is_picked := self._picks_all or bool(met):
            self._unmet -= {*met, twin}
        return is_picked

    def among(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        last = max((last for _, last, _ in self._numbers.values()), default=0)
        for entry in entries:
            if self._numbers and not self._ids and entry.number > last:
                break
            if self(entry):
                yield entry
        self.require_all_met()

    def require_all_met(self) -> None:
        if self._unmet:
            raise InputError(f"there is no entry {', '.join(map(repr, sorted(self._unmet)))}")
