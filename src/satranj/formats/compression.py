"""gzip and xz: chosen by a file's name when writing, and by its first bytes when reading."""

import gzip
import lzma
import zlib
from typing import IO, cast

from satranj.models.errors import InputError

DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error)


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
