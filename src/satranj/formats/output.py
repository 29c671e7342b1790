"""Output files that appear whole or not at all."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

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
                target = _behind_links(destination)
                _sync_file(draft)
                _inherit_access(draft, target)
                draft.replace(target)
                _sync_folder(target.parent)


def require_other_than(source: str, destination: str) -> None:
    """`-` is standard input as the source, and standard output as the destination."""
    given = _plain_file(source, sys.stdin)
    if given and given == _plain_file(destination, sys.stdout):
        name = "standard output" if destination == "-" else repr(destination)
        raise InputError(f"cannot write {name}: it is the input")


def is_within(inner: str, outer: str) -> bool:
    """Whether replacing the output `outer` would lose the output `inner`. Neither need exist."""
    if (file := _plain_file(inner, sys.stdout)) and file == _plain_file(outer, sys.stdout):
        return True
    # A pipe or a device is never replaced.
    if inner == "-" or (os.path.exists(outer) and not os.path.isdir(outer)):  # noqa: PTH110, PTH112
        return False
    return _behind_links(inner).is_relative_to(_behind_links(outer))


def _plain_file(path: str, standard: IO[str]) -> tuple[int, int] | None:
    """Its device and inode, which are the same under every name. `-` is the `standard` stream."""
    try:
        status = os.fstat(standard.fileno()) if path == "-" else Path(path).stat()
    except (OSError, ValueError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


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
        for file in draft.iterdir():
            _sync_file(file)
            _inherit_access(file, path / file.name)
        _sync_folder(draft)
        _inherit_access(draft, path)
        if path.exists():
            path.rename(draft.with_name("replaced"))
        draft.rename(path)
        _sync_folder(path.parent)

    with _writing(destination):
        if destination in ("", "-") or (path.exists() and not path.is_dir()):
            raise InputError(f"cannot write {destination!r}: it is not a folder")
        if path == Path.cwd():
            raise InputError(f"cannot write {destination!r}: name a folder inside it")
        require_nothing_to_lose()
        with tempfile.TemporaryDirectory(prefix=".satranj-", dir=path.parent) as drafts:
            (draft := Path(drafts, "draft")).mkdir()
            yield DraftFolder(draft, publish)


def _inherit_access(draft: Path, replaced: Path) -> None:
    """Its mode, and its group and owner as far as this user may give them."""
    if not replaced.exists():
        return
    old = replaced.stat()
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(draft, -1, old.st_gid)
            os.chown(draft, old.st_uid, -1)
    # Some file systems have no modes.
    with suppress(PermissionError):
        draft.chmod(stat.S_IMODE(old.st_mode))


def _sync_file(path: Path) -> None:
    """Or else a crash soon after the renaming could leave neither the old file nor the new."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _sync_folder(path: Path) -> None:
    # Not every system can.
    with suppress(OSError):
        folder = os.open(path, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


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
        # It is a file, so it stays UTF-8 whatever the locale.
        if hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(encoding="utf-8")
        with draft.open(encoding="utf-8") as text:
            shutil.copyfileobj(text, sys.stdout)
    else:
        with draft.open("rb") as source, Path(destination).open("wb") as stream:
            shutil.copyfileobj(source, stream)
