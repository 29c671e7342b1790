"""`read` and `convert`: collections of chess problems in people's own files."""

import os
from collections.abc import Callable, Iterator

from satranj.models.entry import Entry
from satranj.models.errors import InputError


def read(
    path: str | os.PathLike[str], *, stipulation: str | None = None, language: str | None = None
) -> Iterator[Entry]:
    """The problems in a file of any supported format, one at a time, and each twin on its own.

    `stipulation` serves where the file gives none, and `language` settles its piece letters.
    A bad entry has a `reason`. Raises InputError if the file itself cannot be read.
    """
    from satranj.formats.collection.files import entries_in_file

    return entries_in_file(os.fspath(path), stipulation, language)


def convert(
    source: str,
    destination: str,
    *,
    to: str | None,
    stipulation: str | None,
    language: str | None,
    replaces: bool,
    is_picked: Callable[[Entry], bool],
    on_fault: Callable[[InputError], None],
) -> int:
    """Returns how many entries were written. With none, nothing is."""
    from satranj.formats.collection.files import collection_file, converted
    from satranj.formats.collection.formats import format_of_output

    target, written = format_of_output(destination, to), 0
    with collection_file(destination, target.frame(False), source, replaces) as add:
        for item in converted(source, target, stipulation, language, is_picked):
            if isinstance(item, InputError):
                on_fault(item)
            else:
                add(item[0])
                written += item[1]
        if not written:
            raise InputError("there is no valid entry to write")
    return written
