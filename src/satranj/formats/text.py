"""Turns a user's file, or standard input, into text. Every reader of files begins here."""

import codecs
import gzip
import io
import lzma
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any, cast

from satranj.models.errors import InputError

DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error)
_MAGIC_BYTES = 6
_HEAD_BYTES = 1 << 16
_WESTERN = "satranj-cp1252"
_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251", "koi8_r"]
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


class Source:
    """Text that was given directly."""

    def __init__(self, text: str) -> None:
        self.head = "\n".join(text.splitlines())
        """Enough of the beginning to tell the format by."""

    def lines(self) -> Iterator[Line]:
        return enumerate(self.head.split("\n"), 1)

    def again(self) -> "Source":
        """For a second pass. Of a stream that cannot be read twice, only the head."""
        return Source(self.head)


class FileSource(Source):
    """`-` is standard input. The file is closed when `files` is."""

    def __init__(self, path: str, files: ExitStack) -> None:
        self._path, self._files = path, files
        head, self._text = open_text(path, files)
        super().__init__(head)

    def lines(self) -> Iterator[Line]:
        try:
            for number, line in enumerate(iter(lambda: self._text.readline(MAX_LINE + 1), ""), 1):
                if len(line) > MAX_LINE:
                    raise InputError(f"line {number} is longer than {MAX_LINE:,} characters")
                yield number, line.strip("\ufeff\n")
        except DAMAGE as error:
            raise InputError(f"it cannot be read to its end: {error}") from None

    def again(self) -> Source:
        is_file = self._path != "-" and Path(self._path).is_file()
        return FileSource(self._path, self._files) if is_file else super().again()
