"""Refuses, before any work, an output that would destroy an input, an output or another file."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import permutations
from typing import get_args

from satranj.formats.fen import is_file
from satranj.models.answer import Form
from satranj.models.errors import InputError

_COLLECTIONS = ("output", "destination")
_OUTPUTS = ("svg", "html", "strategy", *get_args(Form), *_COLLECTIONS, "proof", "resume")
_STANDARD_OUTPUT = ("/dev/stdout", "/dev/fd/1", "/proc/self/fd/1")


def require_safe_outputs(given: Namespace) -> None:
    inputs, outputs = list(_inputs(given)), list(_outputs(given))
    # Most runs name no file, and are spared these imports.
    if not (inputs or outputs):
        return
    from satranj.formats.output import is_within, require_other_than

    for source in inputs:
        for path in ("-", *(path for _, path in outputs)):
            require_other_than(source, path)
    # SQLite makes and deletes a file of this name beside a journal.
    beside = [(name, f"{path}-journal") for name, path in outputs if name == "resume"]
    for (name, path), (other_name, other) in permutations(outputs + beside, 2):
        if name != "resume" and is_within(other, path):
            what = "the journal" if other_name == "resume" else f"what --{other_name} writes"
            raise InputError(f"cannot write {path!r}: it would replace {what}")
    for name, path in outputs:
        if path not in _STANDARD_OUTPUT and is_within("-", path):
            raise InputError(f"cannot write {path!r}: standard output goes there too")
        _require_same_kind(name, path)


def _inputs(given: Namespace) -> Iterator[str]:
    for name in ("position", "source"):
        if is_file(argument := getattr(given, name, "")):
            yield argument
    if is_file(board := getattr(given, "board", "")):
        from satranj.formats.board import board_of_size, boards_in_range

        if not (board_of_size(board) or boards_in_range(board)):
            yield board
    if solver := getattr(given, "solver", None):
        from shutil import which

        yield from filter(None, [which(solver)])


def _outputs(given: Namespace) -> Iterator[tuple[str, str]]:
    for name in _OUTPUTS:
        value = getattr(given, name, None)
        for path in value if isinstance(value, list) else [value]:
            if path and path != "-":
                yield name, path


def _require_same_kind(name: str, path: str) -> None:
    """An export, a certificate and a journal see to this themselves, for callers in Python too."""
    from satranj.formats import kinds

    if kind := {"svg": kinds.PICTURE, "html": kinds.PAGE, "strategy": kinds.ANSWER}.get(name):
        kinds.require_replaceable(path, kind)
    elif name in _COLLECTIONS:
        kinds.require_replaceable(path, kinds.COLLECTION)
