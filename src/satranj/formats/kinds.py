"""Tells by its content what kind of output a file is, so that only its like replaces it."""

import codecs
import json
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from satranj.formats.text import DAMAGE, decompressing
from satranj.models.errors import InputError

_HEAD_BYTES = 1 << 16
_PROLOG = rb"(?:\xef\xbb\xbf)?(?:\s|<\?.*?\?>|<!--.*?-->)*+"
_SVG = re.compile(_PROLOG + rb"<(?:!doctype\s+)?svg\b", re.DOTALL | re.IGNORECASE)
_HTML = re.compile(_PROLOG + rb"<(?:!doctype\s+)?html\b", re.DOTALL | re.IGNORECASE)
_TEXT_MODEL = re.compile(rb'(?:\s|#.*|name: ".*)*+variables \{')
# Protobuf's tag and length of the first variable, and the tag of its name or its domain.
_BINARY_MODEL = re.compile(rb"\x12[\x80-\xff]?[\x00-\x7f][\x0a\x12]")


class Kind(NamedTuple):
    name: str
    recognises: Callable[[IO[bytes]], object]
    """It reads the file from its beginning, uncompressed."""


def require_replaceable(destination: str, kind: Kind) -> None:
    """Nothing is lost with an empty file, a pipe or a device."""
    path = Path(destination)
    try:
        if destination == "-" or not path.is_file() or not path.stat().st_size:
            return
        with path.open("rb") as file:
            is_alike = _is_of_kind(file, kind)
    except OSError as error:
        raise InputError(f"cannot write {destination!r}: {error.strerror}") from None
    if not is_alike:
        raise InputError(
            f"cannot write {destination!r}: it exists and is not {kind.name}; "
            "remove it, or give another name"
        )


def _is_of_kind(file: IO[bytes], kind: Kind) -> bool:
    magic = file.read(_HEAD_BYTES)
    file.seek(0)
    try:
        return bool(kind.recognises(decompressing(file, magic)))
    except (*DAMAGE, ValueError, RecursionError):
        return False


def _begins_with(pattern: re.Pattern[bytes], file: IO[bytes]) -> object:
    return pattern.match(file.read(_HEAD_BYTES))


def _is_answer(file: IO[bytes]) -> bool:
    """One alone: a collection's lines have an `entry`, and a certificate's manifest its version."""
    if file.read(1) != b"{":
        return False
    line = file.readline()
    names = json.loads(b"{" + (line.strip() or file.read())).keys()
    is_alone = names.isdisjoint(("entry", "certificate")) and not file.read(_HEAD_BYTES).strip()
    return is_alone and {"problem", "status"} <= names


def _dimacs_form(file: IO[bytes]) -> bytes | None:
    """The word in the line `p ...`, or `qcnf` if a quantifier follows. A new WCNF has no `p`."""
    lines = iter(partial(file.readline, _HEAD_BYTES), b"")
    is_comment = is_continued = False
    for line in lines:
        # The comment that states the problem may list a million holes.
        is_comment = is_comment if is_continued else line.startswith(b"c") or line.isspace()
        is_continued = not line.endswith(b"\n")
        if not is_comment:
            if re.match(rb"h(\s+-?[0-9]+)+\s*$", line):
                return b"wcnf"
            if not (size := re.match(rb"p\s+(cnf|wcnf|edge)\s+[0-9]", line)):
                return None
            is_quantified = size[1] == b"cnf" and next(lines, b"").startswith((b"e ", b"a "))
            return b"qcnf" if is_quantified else size[1]
    return None


def _is_model(file: IO[bytes]) -> object:
    head = file.read(_HEAD_BYTES)
    return head.startswith(b"# satranj ") or _TEXT_MODEL.match(head) or _BINARY_MODEL.match(head)


def _may_be_collection(file: IO[bytes]) -> bool:
    """A collection may begin with any text, so this is all text that is of no other kind."""
    head = file.read(_HEAD_BYTES)
    if b"\0" in head and not head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return False
    for kind in (PICTURE, PAGE, *FORMULAS.values()):
        file.seek(0)
        if kind.recognises(file):
            return False
    return True


PICTURE = Kind("an SVG picture", partial(_begins_with, _SVG))
PAGE = Kind("an HTML page", partial(_begins_with, _HTML))
ANSWER = Kind("a saved answer", _is_answer)
COLLECTION = Kind("a collection", _may_be_collection)
FORMULAS = {
    "dimacs": Kind("a DIMACS formula", lambda file: _dimacs_form(file) in (b"cnf", b"edge")),
    "qdimacs": Kind("a QDIMACS formula", lambda file: _dimacs_form(file) == b"qcnf"),
    "wcnf": Kind("a WCNF formula", lambda file: _dimacs_form(file) == b"wcnf"),
    "cpsat": Kind("a CP-SAT model", _is_model),
}
