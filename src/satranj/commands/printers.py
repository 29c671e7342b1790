"""Prints a run's solutions as they come, and then its answer: as text or as JSON."""

import json
import sys
from collections.abc import Callable
from typing import Any

from satranj.commands.terminal import OutputError, tell, uninterrupted
from satranj.families import family_of
from satranj.families.family import Family
from satranj.formats.answer_json import answer_json, disagreement_json, entry_json, stopped_json
from satranj.models.answer import Answer, DisagreementError
from satranj.models.entry import Entry
from satranj.models.view import View
from satranj.render.text import not_cross_checked, panel_text, view_lines

# A list up to this many squares is sorted, and printed whole or not at all.
_MOST_HELD = 50_000
# Unbuffered output loses the rest of a longer write if a signal arrives during it.
_ATOMIC_WRITE = 512


class Printer:
    """Prints nothing."""

    def __init__(self, family: Family[Any], entry: Entry | None = None) -> None:
        self._family = family
        self._entry = entry
        self.has_begun = False

    def solution(self, names: tuple[str, ...]) -> None: ...

    def answer(self, answer: Answer) -> None: ...

    def failure(self, error: BaseException) -> None: ...


class TextPrinter(Printer):
    def __init__(
        self, family: Family[Any], entry: Entry | None, view_of: Callable[[Answer], View]
    ) -> None:
        super().__init__(family, entry)
        self._view_of = view_of

    def solution(self, names: tuple[str, ...]) -> None:
        if not self.has_begun:
            self.has_begun = True
            print(self._family.statement(), end="\n\n")
        print(panel_text(self._family.panel(names)), end="\n\n", flush=True)

    def answer(self, answer: Answer) -> None:
        entry = self._entry
        for line in filter(None, (entry.heading(), *entry.notes) if entry else ()):
            print(line)
        view = self._view_of(answer)
        for line in view.closing if self.has_begun else view_lines(view):
            print(line)

    def failure(self, error: BaseException) -> None:
        for answer in error.answers if isinstance(error, DisagreementError) else ():
            print(*view_lines(family_of(answer.problem).view(answer)), sep="\n", end="\n\n")


class JsonPrinter(Printer):
    """A long list of solutions opens the object, and the rest of the answer closes it."""

    def __init__(self, family: Family[Any], entry: Entry | None) -> None:
        super().__init__(family, entry)
        self._held: list[tuple[str, ...]] = []
        self._squares_held = 0

    def solution(self, names: tuple[str, ...]) -> None:
        if self.has_begun:
            self._write(f", {json.dumps(names)}")
            return
        self._held.append(names)
        self._squares_held += len(names)
        if self._squares_held > _MOST_HELD:
            self._write(json.dumps({"solutions": self._held}).removesuffix("]}"))

    def answer(self, answer: Answer) -> None:
        is_held = self._family.streams_solutions and answer.goal == "all" and not self.has_begun
        fields = answer_json(answer) | ({"solutions": sorted(self._held)} if is_held else {})
        self._print(fields | ({"entry": entry_json(self._entry)} if self._entry else {}))
        tell_if_not_cross_checked(answer)

    def failure(self, error: BaseException) -> None:
        if isinstance(error, DisagreementError):
            self._print(disagreement_json(error))
        elif self.has_begun and not isinstance(error, OSError | OutputError):
            self._print(stopped_json(self._family.problem, error))

    def _write(self, text: str) -> None:
        with uninterrupted():
            self.has_begun = True
            for start in range(0, len(text), _ATOMIC_WRITE):
                sys.stdout.write(text[start : start + _ATOMIC_WRITE])

    def _print(self, fields: dict[str, object]) -> None:
        text = json.dumps(fields)
        print(f"], {text.removeprefix('{')}" if self.has_begun else text)


def tell_if_not_cross_checked(answer: Answer) -> None:
    """For output that has no place for a sentence."""
    if answer.cross_check and answer.cross_check.outcome != "agreed":
        tell(not_cross_checked(answer))
