"""The files that one answer is written to."""

import json
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager

from satranj.formats.answer_json import answer_json
from satranj.models.answer import Answer
from satranj.models.composition import Composition
from satranj.models.entry import Entry
from satranj.render.notation import Notation

Solutions = Sequence[Sequence[str]]


def notation_of(given: Namespace) -> Notation:
    return Notation(given.notation == "long", given.letters)


@contextmanager
def files_for(
    given: Namespace, entry: Entry | None
) -> Iterator[Callable[[Answer, Solutions], None]]:
    """A file that cannot be written is refused before any work."""
    asked = {"svg": given.svg, "html": given.html}
    asked["strategy"] = None if given.strategy == "-" else given.strategy
    with ExitStack() as files:
        drafts = {}
        for kind, path in asked.items():
            if path is not None:
                from satranj.formats.output import require_other_than, whole_file

                require_other_than(getattr(given, "position", ""), path)
                drafts[kind] = files.enter_context(whole_file(path))
        if given.output:
            from satranj.api.batch import Result
            from satranj.cli.reports import Reporter, output_files

            reporter = Reporter.of(given)
            add = files.enter_context(output_files(given, reporter.formats))

        def write(answer: Answer, solutions: Solutions) -> None:
            for kind, draft in drafts.items():
                draft.write_text(_text(kind, answer, solutions, entry, notation_of(given)), "utf-8")
            if entry and given.output and isinstance(answer.problem, Composition):
                add(reporter.files(Result(entry, answer.problem, answer)))

        yield write


def _text(
    kind: str, answer: Answer, solutions: Solutions, entry: Entry | None, notation: Notation
) -> str:
    if kind == "strategy":
        return json.dumps(answer_json(answer)) + "\n"
    if kind == "svg":
        from satranj.render.picture import answer_svg

        return answer_svg(answer, solutions, entry.credits.byline() if entry else "")
    from satranj.render.page import whole_page

    return whole_page(answer, solutions, entry, notation)
