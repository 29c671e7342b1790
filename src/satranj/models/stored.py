"""Stored data: values whose types cannot be trusted, and versions of the code that it depends on.

A certificate holds the exact text of its formulas, and a journal names parts by their place in a
formula or a search tree. So that code is never changed. A new version is added beside it, and each
certificate and journal records the versions that it was made with.
"""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeVar

from satranj.models.errors import InputError

T = TypeVar("T")
Json = dict[str, Any]

_NOUNS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "a flag"}

Versions = Mapping[str, int]
"""By name. Whatever is not named is at version 1."""


def typed(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise InputError(f"{what} must be {_NOUNS[kind]}, not {json.dumps(value)[:40]}")
    return value


def texts(value: object, what: str) -> tuple[str, ...]:
    return tuple(typed(item, str, f"an item of {what}") for item in typed(value, list, what))


class Versioned(Generic[T]):
    """Every version of one encoding, search or key, oldest first. The name is stored data too."""

    def __init__(self, name: str, *history: T) -> None:
        self.name, self.history = name, history

    def at(self, versions: Versions | None) -> T:
        """With None, the newest."""
        return self.history[-1 if versions is None else versions.get(self.name, 1) - 1]


def newest(things: Iterable[Versioned[Any]]) -> Versions:
    return {each.name: len(each.history) for each in things if len(each.history) > 1}


def require_known(versions: Versions, things: Iterable[Versioned[Any]], whose: str) -> None:
    known = {each.name: range(1, len(each.history) + 1) for each in things}
    for name, version in versions.items():
        if type(version) is not int or version not in known.get(name, ()):
            raise InputError(
                f"{whose} needs version {version!r} of {name!r}, which this release does not have"
            )
