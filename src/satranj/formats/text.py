"""Turns a user's file, or standard input, into text. Every reader of files begins here."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from typing import IO, Any

from satranj.formats.compression import DAMAGE, decompressing
from satranj.models.errors import InputError

_MAGIC_BYTES = 6
_HEAD_BYTES = 1 << 16
_WESTERN = "satranj-cp1252"
_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "koi8_r"]


def _as_western(error: UnicodeError) -> tuple[str, int]:
    """A file that begins as ASCII may have its first accent far below."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error(_WESTERN, _as_western)


def source_name(path: str) -> str:
    return "standard input" if path == "-" else path


def open_text(path: str, files: ExitStack) -> tuple[str, IO[str]]:
    """The beginning of the text, and a stream of all of it. `-` is standard input.

    The file is closed when `files` is. Reading the stream may raise any of DAMAGE.
    """
    raw = sys.stdin.buffer if path == "-" else files.enter_context(open(path, "rb"))  # noqa: SIM115, PTH123
    magic = raw.read(_MAGIC_BYTES)
    stream = decompressing(io.BufferedReader(_Rejoined(magic, raw)), magic)
    with _explaining_damage():
        head = stream.read(_HEAD_BYTES)
    encoding = _encoding_of(head)
    whole = io.TextIOWrapper(io.BufferedReader(_Rejoined(head, stream)), encoding, _WESTERN)
    return head.decode(encoding, errors="replace").lstrip("\ufeff"), whole


def read_text(path: str, most: int) -> str:
    """The whole text, which is refused if it has more than `most` characters."""
    with ExitStack() as files:
        _, stream = open_text(path, files)
        with _explaining_damage():
            # In blocks, since one read would set aside memory for the whole limit.
            blocks = [*islice(iter(partial(stream.read, _HEAD_BYTES), ""), most // _HEAD_BYTES + 1)]
    if len(text := "".join(blocks)) > most:
        raise InputError(f"{source_name(path)} is longer than the limit of {most:,} bytes")
    return text.removeprefix("\ufeff")


@contextmanager
def naming(path: str) -> Iterator[None]:
    """A fault in the file, or in opening it, becomes an InputError that names it."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot read {path!r}: {error.strerror}") from None
    except InputError as error:
        name = source_name(path)
        raise InputError(error if str(error).startswith(name) else f"{name}: {error}") from None


@contextmanager
def _explaining_damage() -> Iterator[None]:
    try:
        yield
    except DAMAGE as error:
        raise InputError(f"the compressed data is damaged: {error}") from None


class _Rejoined(io.RawIOBase):
    """A stream, with the bytes that were read ahead put back."""

    def __init__(self, ahead: bytes, rest: IO[bytes]) -> None:
        self._ahead, self._rest = io.BytesIO(ahead), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._ahead.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def _encoding_of(head: bytes) -> str:
    try:
        if b"\0" not in head:
            codecs.getincrementaldecoder("utf-8")().decode(head)
            return "utf-8"
    except UnicodeDecodeError:
        pass
    from charset_normalizer import from_bytes

    best = from_bytes(head, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False).best()
    if best is None:
        raise InputError("it is not text")
    return best.encoding
