"""FEN, and Forsyth's notation in the letters of any language."""

import re
from collections.abc import Callable, Iterable, Mapping

from satranj.formats.collection.diagram import LETTERS, Diagram, Men, man
from satranj.models.errors import InputError

DIAGRAM = re.compile(r"(?<![^\s\"',;:=(])[^\s/,;:=(\"']{0,40}(?:/[^\s/,;:\"'#]{1,40}){3,}/?")

_END = r'(?![^\s;,"])'
_FIELDS = re.compile(
    rf"\s+[wb]{_END}(?:\s+(?:-|[KQ]+){_END}(?:\s+(?:-|[a-h][1-8]){_END}(?:\s+[0-9]+{_END}){{0,2}})?)?",
    re.IGNORECASE,
)
_DASHES = str.maketrans("\N{EN DASH}\N{EM DASH}", "--")
_STEP = re.compile(r"[1-8]|\.\w\w|.")
_FORSYTH_LANGUAGES = ("english", "german", "french")


def fitting(readings: Mapping[str, Men], needs_kings: bool) -> dict[str, Men]:
    """The readings that make a position."""

    def fits(men: Men) -> bool:
        kinds = list(men.values())
        return (
            all(len(kind) == 1 for kind in kinds)
            and all(needs_kings <= kinds.count(king) <= 1 for king in "Kk")
            and not any(kind in "Pp" and square[1] in "18" for square, kind in men.items())
        )

    return {language: men for language, men in readings.items() if fits(men)}


def _language_of(
    readings: Mapping[str, Men], needs_kings: bool, elsewhere: Callable[[], Iterable[str]]
) -> str:
    """`elsewhere` gives the languages that the rest of the input allows."""
    fits = fitting(readings, needs_kings)
    if not fits:
        # The nearest, so that the fault that gets named is the real one.
        return min(readings, key=lambda each: sum(len(k) > 1 for k in readings[each].values()))
    first, *others = fits
    if all(fits[other] == fits[first] for other in others):
        return first
    allowed = [language for language in elsewhere() if language in fits]
    if len(allowed) == 1:
        return allowed[0]
    names = " and in ".join(language.capitalize() for language in fits)
    raise InputError(f"its letters make different positions in {names}: give --language")


def read_men(diagram: str, letters: Mapping[str, str]) -> Men:
    ranks = diagram.strip("/").split("/")
    if len(ranks) != 8:
        raise InputError(f"the board has {len(ranks)} ranks, not 8")
    men = {}
    for rank, text in zip(range(8, 0, -1), ranks, strict=True):
        file = 0
        for step in _STEP.findall(text):
            if step in "12345678":
                file += int(step)
                continue
            if not (code := step.lstrip(".")).isalpha():
                raise InputError(f"rank {rank} of the diagram has {step!r}, which is no piece")
            men[f"{chr(ord('a') + file % 8)}{rank}"] = man(letters, code, code.isupper())
            file += 1
        if file != 8:
            raise InputError(f"rank {rank} of the diagram has {file} squares, not 8")
    return men


def readings(text: str, language: str | None) -> dict[str, Men]:
    """Of the diagram that begins `text`, in each language that it may be in."""
    diagram = text.split()[0].rstrip(",;")
    # The FEN standard has English letters, so only others can suggest another language.
    is_standard = _FIELDS.match(text, len(diagram)) and re.fullmatch("[KQRBNPkqrbnp1-8/]+", diagram)
    languages = [language] if language else ["english"] if is_standard else _FORSYTH_LANGUAGES
    return {each: read_men(diagram, LETTERS[each]) for each in languages}


def split_fen(typed: str) -> tuple[str, str]:
    """The diagram that begins `typed` with its fields, and what follows."""
    text = typed.translate(_DASHES)
    diagram = DIAGRAM.match(text)
    if not diagram:
        raise InputError(f"{text[:40]!r} is not a FEN")
    fields = _FIELDS.match(text, diagram.end())
    end = (fields or diagram).end()
    return text[:end], typed[end:]


def read_fen(
    fen: str,
    language: str | None,
    elsewhere: Callable[[], Iterable[str]] = tuple,
    needs_kings: bool = True,
) -> Diagram:
    fen, rest = split_fen(fen.strip())
    if rest.strip():
        raise InputError(f"the FEN ends in {rest.strip()[:40]!r}, which is not one of its fields")
    turn, castling, en_passant = [*fen.split()[1:4], None, None, None][:3]
    possible = readings(fen, language)
    language = _language_of(possible, needs_kings, elsewhere)
    return Diagram(
        possible[language],
        language=language,
        turn=turn and turn.lower(),
        castling=castling,
        en_passant=en_passant and en_passant.lower(),
    )
