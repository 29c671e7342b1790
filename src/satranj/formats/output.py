"""Output files that appear whole or not at all."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from satranj.models.errors import InputError


@contextmanager
def whole_file(destination: str) -> Iterator[Path]:
    """A draft to write to, which reaches `destination` only if the block succeeds.

    An unwritable destination is refused on entry, before any work. `-` is standard output.
    """
    with _writing(destination):
        path = Path(destination)
        if path.is_dir() or destination.endswith(os.sep):
            raise InputError(f"cannot write {destination!r}: it is a folder")
        if destination != "-" and path.exists() and not os.access(path, os.W_OK):
            raise InputError(f"cannot write {destination!r}: it is read-only")
        # A pipe or a device is written to; only a plain file can be replaced.
        is_stream = destination == "-" or (path.exists() and not path.is_file())
        folder = None if is_stream else _behind_links(destination).parent
        with tempfile.TemporaryDirectory(prefix=".satranj-", dir=folder) as drafts:
            draft = Path(drafts, "draft")
            yield draft
            if is_stream:
                _pour(draft, destination)
            else:
                draft.replace(_behind_links(destination))


def require_other_than(source: str, destination: str) -> None:
    try:
        given = os.fstat(sys.stdin.fileno()) if source == "-" else Path(source).stat()
        is_same = destination != "-" and os.path.samestat(given, Path(destination).stat())
    except (OSError, ValueError):
        return
    if is_same and stat.S_ISREG(given.st_mode):
        raise InputError(f"cannot write {destination!r}: it is the input")


class DraftFolder(NamedTuple):
    path: Path
    publish: Callable[[], None]


@contextmanager
def whole_folder(destination: str, is_replaceable: Callable[[Path], bool]) -> Iterator[DraftFolder]:
    """A draft, which reaches `destination` only if it is published."""
    path = _behind_links(destination)

    def require_nothing_to_lose() -> None:
        if path.exists() and any(path.iterdir()) and not is_replaceable(path):
            raise InputError(f"cannot write {destination!r}: it holds other files")

    def publish() -> None:
        require_nothing_to_lose()
        if path.exists():
            path.rename(draft.with_name("replaced"))
        draft.rename(path)

    with _writing(destination):
        if destination in ("", "-") or (path.exists() and not path.is_dir()):
            raise InputError(f"cannot write {destination!r}: it is not a folder")
        if path == Path.cwd():
            raise InputError(f"cannot write {destination!r}: name a folder inside it")
        require_nothing_to_lose()
        with tempfile.TemporaryDirectory(prefix=".satranj-", dir=path.parent) as drafts:
            (draft := Path(drafts, "draft")).mkdir()
            yield DraftFolder(draft, publish)


def _behind_links(destination: str) -> Path:
    """Path.resolve raises RuntimeError on a loop of links."""
    return Path(os.path.realpath(destination))


@contextmanager
def _writing(destination: str) -> Iterator[None]:
    try:
        yield
    except (BrokenPipeError, TimeoutError):
        raise
    except OSError as error:
        raise InputError(f"cannot write {destination!r}: {error.strerror}") from None


def _pour(draft: Path, destination: str) -> None:
    if destination == "-":
        with draft.open(encoding="utf-8") as text:
            shutil.copyfileobj(text, sys.stdout)
    else:
        with draft.open("rb") as source, Path(destination).open("wb") as stream:
            shutil.copyfileobj(source, stream)
