"""Turns a user's file, or standard input, into text. Every reader of files begins here."""

import codecs
import gzip
import io
import json
import lzma
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import IO, Any, cast

from satranj.models.errors import InputError

DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error)
_MAGIC_BYTES = 6
_BLOCK = 1 << 16
_BLOCKS_TO_GUESS_BY = 64
MAX_LINE = 100_000
MAX_RECORD = 1_000_000
"""Characters, of a line and of one problem's text."""


Line = tuple[int, str]


def without_suffix(name: str) -> str:
    return name.lower().removesuffix(".gz").removesuffix(".xz")


def compressed(data: bytes, name: str) -> bytes:
    # No time stamp, so that exports stay reproducible. Higher levels gain little on clauses.
    if name.lower().endswith(".gz"):
        return gzip.compress(data, compresslevel=4, mtime=0)
    return lzma.compress(data, preset=1) if name.lower().endswith(".xz") else data


def decompressing(stream: IO[bytes], magic: bytes) -> IO[bytes]:
    """`magic` is how the stream begins. Reading may raise any of DAMAGE."""
    if magic.startswith(b"\x1f\x8b"):
        return cast("IO[bytes]", gzip.GzipFile(fileobj=stream))
    if magic.startswith(b"\x28\xb5\x2f\xfd"):
        raise InputError("it is compressed by zstd: pipe it through zstdcat, and give -")
    return cast("IO[bytes]", lzma.LZMAFile(stream)) if magic.startswith(b"\xfd7zXZ") else stream


def source_name(path: str) -> str:
    return "standard input" if path == "-" else path


def _text_blocks(path: str, files: ExitStack, charset: str | None = None) -> Iterator[str]:
    """`-` is standard input. The file is closed when `files` is."""
    raw = sys.stdin.buffer if path == "-" else files.enter_context(open(path, "rb"))  # noqa: SIM115, PTH123
    magic = raw.read(_MAGIC_BYTES)
    stream = decompressing(io.BufferedReader(_Rejoined(magic, raw)), magic)
    blocks = iter(partial(stream.read, _BLOCK), b"")
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    try:
        for text in _as_named(blocks, charset) if charset else _as_guessed(blocks):
            yield newlines.decode(text)
    except DAMAGE as error:
        raise InputError(f"it cannot be read to its end: its data is damaged: {error}") from None
    yield newlines.decode("", final=True)


def _as_named(blocks: Iterator[bytes], charset: str) -> Iterator[str]:
    try:
        "".encode(charset)
        yield from codecs.iterdecode(blocks, charset)
    except LookupError:
        raise InputError(f"unknown charset {charset!r}: give one such as windows-1250") from None
    except UnicodeError as error:
        raise InputError(f"it is not in {charset}: {error}") from None


def _as_guessed(blocks: Iterator[bytes]) -> Iterator[str]:
    """ASCII needs no guess, so the guess waits for the first accent, however far down it is."""
    first = next(blocks, b"")
    if (wide := json.detect_encoding(first)) != "utf-8":
        yield from codecs.iterdecode(chain([first], blocks), wide, "replace")
        return
    if b"\0" in first:
        raise InputError("it is not text, or it is UTF-16 with no byte order mark: give --charset")
    for block in chain([first], blocks):
        if block.isascii():
            yield block.decode()
            continue
        from chardetng_py import EncodingDetector

        detector, ahead = EncodingDetector(), [block, *islice(blocks, _BLOCKS_TO_GUESS_BY)]
        detector.feed(b"".join(ahead), last=len(ahead) <= _BLOCKS_TO_GUESS_BY)
        guess = detector.guess(tld=None, allow_utf8=True)
        yield from codecs.iterdecode(chain(ahead, blocks), guess, "replace")


def read_text(path: str, most: int) -> str:
    """The whole text, which is refused if it has more than `most` characters."""
    texts, size = [], 0
    with ExitStack() as files:
        for text in _text_blocks(path, files):
            if (size := size + len(text)) > most:
                raise InputError(f"{source_name(path)} is longer than the limit of {most:,} bytes")
            texts.append(text)
    return "".join(texts)


@contextmanager
def naming(path: str) -> Iterator[None]:
    """A fault in the file, or in opening it, becomes an InputError that names it."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot read {path!r}: {error.strerror}") from None
    except InputError as error:
        name = source_name(path)
        raise InputError(error if str(error).startswith(name) else f"{name}: {error}") from None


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


class Source:
    """Text that was given directly."""

    def __init__(self, text: str) -> None:
        self.head = "\n".join(text.splitlines())
        """Enough of the beginning to tell the format by."""
        self.is_all_in_head = True

    def blocks(self) -> Iterator[str]:
        return iter([self.head])

    def lines(self) -> Iterator[Line]:
        number, rest = 0, ""
        for block in self.blocks():
            *whole, rest = (rest + block).split("\n")
            for line in whole:
                number += 1
                yield number, _within_limit(number, line).strip("\ufeff")
            _within_limit(number + 1, rest)
        if rest:
            yield number + 1, rest.strip("\ufeff")

    def again(self) -> "Source":
        """For a second pass. Of a stream that cannot be read twice, only the head."""
        return Source(self.head)


def _within_limit(number: int, line: str) -> str:
    if len(line) > MAX_LINE:
        raise InputError(f"line {number} is longer than {MAX_LINE:,} characters")
    return line


class FileSource(Source):
    """`-` is standard input. The file is closed when `files` is."""

    def __init__(self, path: str, files: ExitStack, charset: str | None = None) -> None:
        self._path, self._files, self._charset = path, files, charset
        self._rest = _text_blocks(path, files, charset)
        self._first = next(self._rest).lstrip("\ufeff")
        super().__init__(self._first)
        # A character takes at most four bytes.
        self.is_all_in_head = len(self._first) < _BLOCK // 4 - 1

    def blocks(self) -> Iterator[str]:
        return chain([self._first], self._rest)

    def again(self) -> Source:
        is_file = self._path != "-" and Path(self._path).is_file()
        return FileSource(self._path, self._files, self._charset) if is_file else super().again()
