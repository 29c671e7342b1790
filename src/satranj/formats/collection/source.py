"""The lines of a file, one at a time, with their numbers."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from satranj.formats.compression import DAMAGE
from satranj.formats.text import open_text
from satranj.models.errors import InputError

MAX_LINE = 100_000
MAX_RECORD = 1_000_000
"""Characters, of a line and of one problem's text."""


Line = tuple[int, str]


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
