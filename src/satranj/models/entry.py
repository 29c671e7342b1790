"""One problem of a collection, with its credits and its place in the file."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, get_args

from satranj.models.answer import Verdict
from satranj.models.composition import Composition
from satranj.models.errors import InputError, UnreadSolutionError

OUTCOMES = (*get_args(Verdict), "invalid")

# Control characters, and those that reorder text or cannot be written as XML or UTF-8.
_NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def plain(text: str) -> str:
    """One line, which no terminal acts on."""
    return " ".join(_NOT_TEXT.sub(" ", text).split())


class Credits(NamedTuple):
    id: str = ""
    authors: tuple[str, ...] = ()
    source: str = ""
    title: str = ""
    award: str = ""
    comments: tuple[str, ...] = ()

    def cleaned(self) -> "Credits":
        return Credits._make(
            plain(each) if isinstance(each, str) else tuple(filter(None, map(plain, each)))
            for each in self
        )

    def byline(self) -> str:
        return ", ".join(filter(None, (" & ".join(self.authors), self.source, self.award)))

    def heading(self) -> str:
        return ", ".join(filter(None, (self.id, self.title, self.byline())))


UNCREDITED = Credits()


class Extras(NamedTuple):
    """What a file says of a problem that solving does not need, kept so that it can be written."""

    date: tuple[str, ...] = ()
    """The year, the month and the day, as far as they are known."""
    options: tuple[str, ...] = ()
    """Popeye's, for its output and its speed."""
    format: str = ""
    text: str = ""
    """The rest, in that format's own syntax."""
    names: tuple[str, ...] = ()
    """Of the things in `text`, which no other format has a place for."""
    unkept: tuple[str, ...] = ()
    """The names of those that no format has a place for."""


NO_EXTRAS = Extras()


@dataclass(frozen=True, kw_only=True)
class Entry:
    """Each twin is an entry of its own. One that cannot be solved has a `reason`."""

    file: str
    line: int
    number: int
    twin: str = ""
    change: str = ""
    """What makes the twin, as Popeye prints it. With a `+`, it continues the twin before."""
    credits: Credits = UNCREDITED
    position: str = ""
    stipulation: str = ""
    intended: int = 1
    branching: str | None = None
    solution: str | tuple[str, ...] = ()
    """As the author wrote it."""
    set_play: bool = False
    flights: int | None = None
    threat: int | None = None
    checks_only: bool = False
    notes: tuple[str, ...] = ()
    """What was dropped or assumed in reading it."""
    reason: str | None = None
    extras: Extras = field(default=NO_EXTRAS, repr=False, compare=False)
    """For satranj's own writers. Its form may change."""

    @property
    def label(self) -> str:
        return f"{self.number}{self.twin}"

    def heading(self) -> str:
        """Its credits, and what makes it a twin."""
        twin = f"{self.twin.rstrip('*')}) {self.change}" if self.change else ""
        return "; ".join(filter(None, (self.credits.heading(), twin)))

    @property
    def written_id(self) -> str:
        """Keeps twins together in a format that has none."""
        return self.credits.id + self.twin if self.credits.id or not self.twin else self.label

    def problem(self, **options: Any) -> Composition:
        """`options` are fields of a Composition. Raises InputError, naming the file and line."""
        names = "intended", "flights", "threat", "checks_only", "branching", "solution", "set_play"
        stated = {name: getattr(self, name) for name in names}
        if not options.keys().isdisjoint(("intended", "branching")):
            stated |= {"intended": 1, "branching": None}
        try:
            if self.reason:
                raise InputError(self.reason)
            # A file's solution may be prose, and the problem is still worth solving.
            with suppress(UnreadSolutionError):
                return Composition(self.position, self.stipulation, **(stated | options))
            stated["solution"] = ()
            return Composition(self.position, self.stipulation, **(stated | options))
        except InputError as fault:
            place = f"{self.file}, line {self.line}: " if self.file else ""
            raise InputError(plain(f"{place}{fault}")) from None
