"""What Popeye prints above a solution: the credits, the diagram, and the changes of a twin."""

from collections.abc import Iterator, Mapping, Sequence

from satranj.formats.collection.changes import piece_letter, translated
from satranj.formats.collection.diagram import Diagram
from satranj.formats.collection.record import Twin
from satranj.models.entry import plain

_WIDTH = 37
_EDGE = "+---a---b---c---d---e---f---g---h---+"
_GAP = f"|{'':{_WIDTH - 2}}|"


def diagram_lines(
    diagram: Diagram, texts: Mapping[str, Sequence[str]], language: str
) -> Iterator[str]:
    yield ""
    for name in ("Author", "Origin", "Award", "Title"):
        yield from map(_centred, texts.get(name, ()))
    yield from ("", _EDGE, _GAP)
    for rank in "87654321":
        cells = "".join(_cell(diagram.men.get(file + rank), language) for file in "abcdefgh")
        yield from (f"{rank}{cells}   {rank}", _GAP)
    yield _EDGE
    white = sum(man.isupper() for man in diagram.men.values())
    task, count = (
        f"  {diagram.stipulation}{_limits(diagram)}",
        f"{white} + {len(diagram.men) - white}",
    )
    yield task + count.rjust(_WIDTH - 2 - len(task))
    for option in ("HalfDuplex", "Duplex"):
        if option in diagram.options:
            yield _centred(translated("option", option, language))
            break


def _centred(text: str) -> str:
    text = plain(text)
    return " " * ((_WIDTH - len(text)) // 2) + text


def _cell(man: str | None, language: str) -> str:
    text = ("" if man.isupper() else "-") + piece_letter(man, language) if man else "."
    return text.rjust(4)


def _limits(diagram: Diagram) -> str:
    threat = "" if diagram.threat is None else diagram.threat
    return f"/{threat}/{'' if diagram.flights is None else diagram.flights}".rstrip("/")


def twin_line(index: int, twin: Twin) -> str:
    label = chr(ord("a") + index) if index < 26 else f"z{index - 25}"
    return f"{'+' if twin.is_continued else ''}{label}) " + "".join(
        f"{each}  " for each in twin.shown
    )
