"""Diagrams for the LaTeX package `diagram`. Every text from a file passes through `escaped`."""

import re
import unicodedata
from itertools import groupby

from satranj.formats.collection.diagram import Diagram
from satranj.formats.collection.record import Record, Twin, dated_source
from satranj.models.board import file_name
from satranj.models.entry import plain
from satranj.models.position import side_name
from satranj.models.stipulation import read_stipulation

BEGINNING = r"""\documentclass[a4paper]{article}
\usepackage{iftex}
\ifPDFTeX
  \IfFileExists{t2aenc.def}{\usepackage[T2A,OT1]{fontenc}}{}
  \IfFileExists{lmodern.sty}{\usepackage[T1]{fontenc}\usepackage{lmodern}}{}
\fi
\usepackage{diagram}
% Text in a font encoding, if that is installed, and else its spelling in plain letters.
\DeclareRobustCommand\inscript[3]{\ifPDFTeX
  \ifcsname T@#1\endcsname{\fontencoding{#1}\rmfamily#2}\else#3\fi\else#3\fi}
\addtolength\textwidth{5cm}\addtolength\oddsidemargin{-2.5cm}
\addtolength\textheight{5cm}\addtolength\topmargin{-2.5cm}
\normalnames
% Else every diagram is marked C-, for "not tested by computer".
\setboolean{showcomputer}{false}
\begin{document}
\sloppy\raggedright
"""
ENDING = "\n\\putsol\n\\end{document}\n"

# The package names the men in German.
_MEN = dict(zip("KQRBNP", "KDTLSB", strict=True))
_SIGNS = {
    **{sign: f"\\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': "''",
    # These would join into other signs, or end a list or an argument of the package.
    **{sign: f"{{{sign}}}" for sign in "`;[]"},
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        "`'^~=u.\"rHvc",
        strict=True,
    )
)
_LETTERS = dict(
    zip("ßłŁøØæÆœŒ\u0131", ("ss", "l", "L", "o", "O", "ae", "AE", "oe", "OE", "i"), strict=True)
)
_ENCODINGS = {
    "T1": re.compile("[ąĄęĘįĮųŲđĐðÐþÞ«»]"),
    "T2A": re.compile("[\u0400-\u045f\u0490\u0491]"),
}
_ARROWS = {"<-->": r"\lra{}", "-->": r"\ra{}", "==>": r"\ensuremath{\Rightarrow}"}


def escaped(text: str) -> str:
    runs = groupby(unicodedata.normalize("NFC", plain(text)), _encoding_of)
    return "".join(_in_encoding(encoding, "".join(run)) for encoding, run in runs)


def _encoding_of(letter: str) -> str | None:
    return next((name for name, letters in _ENCODINGS.items() if letters.match(letter)), None)


def _in_encoding(encoding: str | None, text: str) -> str:
    if encoding:
        return f"\\inscript{{{encoding}}}{{{text}}}{{{_in_plain_letters(text)}}}"
    return "".join(map(_letter, text))


def _letter(letter: str) -> str:
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if letter.isascii():
        return _SIGNS.get(letter, letter)
    if base.isascii() and base.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        dotless = r"\i" if base == "i" else base
        return f"\\{_ACCENTS[marks[0]]}{{{dotless}}}"
    return f"{{\\{_LETTERS[letter]}}}" if letter in _LETTERS else _in_plain_letters(letter)


def _in_plain_letters(text: str) -> str:
    from anyascii import anyascii

    return "".join(_SIGNS.get(letter, letter) for letter in anyascii(text))


def text_of(record: Record, solution: str) -> str:
    assert record.diagram
    credits, diagram = record.credits.cleaned(), record.diagram
    fields = {
        # The braces keep a name whole, whatever commas it has.
        "author": "; ".join(f"{{{escaped(author)}}}" for author in credits.authors),
        "source": escaped(dated_source(credits, record.extras)),
        "award": escaped(credits.award),
        "dedication": escaped(credits.title),
        "pieces": ", ".join(_men(diagram)),
        "stipulation": escaped(f"{diagram.stipulation}{'*' if record.set_play else ''}"),
        "twins": "; ".join(_twins(record)),
        "remark": "; ".join(map(escaped, _remarks(record, diagram))),
        "solution": r"\newline ".join(filter(None, map(escaped, solution.splitlines()))),
    }
    lines = (f"  \\{name}{{{text}}}" for name, text in fields.items() if text)
    return (
        "".join(f"{line}%\n" for line in (r"\begin{diagram}", *lines, r"\end{diagram}"))
        + "\\quad\n"
    )


def _men(diagram: Diagram) -> list[str]:
    men = sorted(
        diagram.men.items(), key=lambda man: (man[1].islower(), "KQRBNP".index(man[1].upper()))
    )
    return [f"{'w' if man.isupper() else 's'}{_MEN[man.upper()]}{square}" for square, man in men]


def _twins(record: Record) -> list[str]:
    numbered = enumerate(record.twins, 0 if record.is_zero_position else 1)
    return [_twin(twin.label or file_name(index), twin) for index, twin in numbered]


def _twin(label: str, twin: Twin) -> str:
    parts = re.split(" ?(<-->|-->|==>) ?", ", ".join(twin.shown))
    text = "".join(_ARROWS.get(part) or escaped(part) for part in parts)
    return f"{'+' if twin.is_continued else ''}{label}) {text}"


def _remarks(record: Record, diagram: Diagram) -> list[str]:
    """What a solver must know besides the stipulation."""
    terms, options = read_stipulation(diagram.stipulation or ""), diagram.options
    turn = diagram.turn == "w" if diagram.turn else terms.white_begins
    turn ^= "HalfDuplex" in options
    remarks = {
        record.branching or f"{record.intended} solutions": record.intended > 1,
        "zero position": record.is_zero_position,
        "Duplex": "Duplex" in options,
        "White begins": "WhiteToPlay" in options,
        "after the key": "PostKeyPlay" in options,
        f"{side_name(turn)} to move": turn != terms.white_begins,
        f"en passant on {diagram.en_passant}": (diagram.en_passant or "-") != "-",
        "no castling" if diagram.rights() == "-" else f"castling {diagram.rights()}": (
            diagram.rights() != Diagram(diagram.men).rights()
        ),
    }
    return [remark for remark, applies in remarks.items() if applies]
