"""What a solved entry becomes on standard output and in each file. Workers run this."""

from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import NamedTuple

from satranj.commands.arguments import notation_of
from satranj.families import family_of
from satranj.families.chess.composition import play_of
from satranj.formats.collection.files import collection_file
from satranj.formats.collection.formats import JSON_LINES, WRITTEN, format_of_output
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Entry
from satranj.render.notation import Notation
from satranj.render.text import counted, view_lines
from satranj.run.collection import Result

_MOST_SHOWN = 3


class Report(NamedTuple):
    outcome: str
    status: str
    line: int
    printed: str
    files: list[str]
    section: str
    heading: str = ""
    """For a page's index."""
    has_faults: bool = False


class Reporter(NamedTuple):
    """`printed` is `line`, `compact`, `full` or `json`."""

    printed: str
    formats: list[str]
    has_page: bool
    notation: Notation
    unfold: bool

    @classmethod
    def of(cls, given: Namespace) -> "Reporter":
        printed = "compact" if given.compact else "full" if given.full or given.unfold else "line"
        printed = "json" if given.json else printed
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

            view = family_of(answer.problem).picture(answer, ()) if answer else None
            section = entry_section(entry, outcome, view, self.notation)
        printed = self._printed(result, outcome)
        heading = " ".join(filter(None, (f"{entry.label}.", entry.stipulation, entry.heading())))
        files, has_faults = self.files(*result), bool(answer and answer.faults)
        return Report(outcome, status, entry.line, printed, files, section, heading, has_faults)

    def files(self, entry: Entry, problem: Composition | None, answer: Answer | None) -> list[str]:
        formats, compact = [WRITTEN[name] for name in self.formats], ""
        if problem and answer and any(each.is_for_print for each in formats):
            compact = play_of(problem).compact_solution(answer, self.notation)
        return [each.entry_text(entry, problem, answer, compact) for each in formats]

    def _printed(self, result: Result, outcome: str) -> str:
        entry, problem, answer = result
        if self.printed == "json":
            return JSON_LINES.entry_text(*result)
        lead = f"{entry.label:>5}  {outcome:<10}"
        if not (problem and answer):
            return f"{lead}  {entry.reason}" + ("\n" if self.printed == "line" else "\n\n")
        heading = entry.heading()
        if self.printed == "line":
            said, about = self._summary(entry, problem, answer), heading and f"[{heading}]"
            cells = filter(None, (lead, f"{problem.stipulation:<5}", said, about))
            return "  ".join(cells).rstrip() + "\n"
        if self.printed == "compact":
            lines = view_lines(play_of(problem).compact_view(answer, self.notation))
        else:
            lines = view_lines(family_of(problem).view(answer, self.unfold, self.notation))
        return "\n".join((f"{entry.label}. {heading}".rstrip(), *entry.notes, *lines, "\n"))

    def _summary(self, entry: Entry, problem: Composition, answer: Answer) -> str:
        board, marks_stalemate = problem.start(), problem.terms.aim == "stalemate"
        lines = answer.short_solutions or answer.solutions or [(key,) for key in answer.keys or ()]
        mark, more = "!" if answer.keys else "", len(lines) - _MOST_SHOWN
        shown = ", ".join(
            self.notation.line(board, line, problem.first_ply, marks_stalemate) + mark
            for line in lines[:_MOST_SHOWN]
        )
        remarks = [
            f"{shown} and {more:,} more" if more > 0 else shown,
            counted(answer.duals, "dual") if answer.duals else "",
            *play_of(problem).fault_lines(answer, self.notation)[:_MOST_SHOWN],
            *entry.notes,
            answer.reason if answer.verdict == "unknown" or problem.first_cook else "",
        ]
        return "; ".join(filter(None, remarks))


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
