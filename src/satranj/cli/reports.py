"""What a solved entry becomes on standard output and in each file. Workers run this."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from satranj.api.batch import Result
from satranj.cli.files import notation_of
from satranj.formats.collection.files import collection_file
from satranj.formats.collection.formats import JSON_LINES, WRITTEN, format_of_output
from satranj.render.composition import composition_lines
from satranj.render.notation import Notation
from satranj.render.summary import entry_line, heading
from satranj.render.text import answer_lines


class Report(NamedTuple):
    outcome: str
    status: str
    line: int
    printed: str
    files: list[str]
    section: str


class Reporter(NamedTuple):
    """`printed` is `line`, `full` or `json`."""

    printed: str
    formats: list[str]
    has_page: bool
    notation: Notation
    unfold: bool

    @classmethod
    def of(cls, given: Namespace) -> "Reporter":
        printed = "json" if given.json else "full" if given.full or given.unfold else "line"
        formats = [format_of_output(path, given.to).name for path in given.output]
        return cls(printed, formats, given.html is not None, notation_of(given), given.unfold)

    def identity(self) -> object:
        return [self.printed, self.formats, self.has_page, self.notation, self.unfold]

    def report(self, result: Result) -> Report:
        entry, problem, answer = result
        outcome = (answer and answer.verdict) or ("unknown" if problem else "invalid")
        status = answer.status if answer else "failed" if problem else "invalid"
        section = ""
        if self.has_page:
            from satranj.render.page import entry_section

            section = entry_section(entry, outcome, answer, self.notation)
        printed = self._printed(result, outcome)
        return Report(outcome, status, entry.line, printed, self.files(result), section)

    def files(self, result: Result) -> list[str]:
        entry, problem, answer = result
        solution = ""
        if problem and answer and "olv" in self.formats:
            solution = "\n".join(composition_lines(problem, answer, self.notation, False)).strip()
        return [WRITTEN[name].entry_text(entry, problem, answer, solution) for name in self.formats]

    def _printed(self, result: Result, outcome: str) -> str:
        entry, _, answer = result
        if self.printed == "json":
            return JSON_LINES.entry_text(*result)
        if self.printed == "line" or answer is None:
            return entry_line(entry, outcome, answer, self.notation) + "\n" * (
                1 + (self.printed == "full")
            )
        lines = (f"{entry.label}. {heading(entry)}".rstrip(), *entry.notes)
        return "\n".join((*lines, *answer_lines(answer, self.unfold, self.notation), "\n"))


@contextmanager
def output_files(given: Namespace, formats: list[str]) -> Iterator[Callable[[list[str]], None]]:
    with ExitStack() as files:
        adders = [
            files.enter_context(
                collection_file(path, WRITTEN[name].frame(True), given.position, given.force)
            )
            for path, name in zip(given.output, formats, strict=True)
        ]

        def add(texts: list[str]) -> None:
            for add_to_file, text in zip(adders, texts, strict=True):
                add_to_file(text)

        yield add
