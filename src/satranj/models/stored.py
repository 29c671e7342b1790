"""Values from stored JSON, whose types cannot be trusted."""

import json
from typing import Any, TypeVar

from satranj.models.errors import InputError

T = TypeVar("T")
Json = dict[str, Any]

_NOUNS = {dict: "an object", list: "a list", str: "text", int: "a whole number", bool: "a flag"}


def typed(value: object, kind: type[T], what: str) -> T:
    if not isinstance(value, kind) or (kind is int and isinstance(value, bool)):
        raise InputError(f"{what} must be {_NOUNS[kind]}, not {json.dumps(value)[:40]}")
    return value


def texts(value: object, what: str) -> tuple[str, ...]:
    return tuple(typed(item, str, f"an item of {what}") for item in typed(value, list, what))
