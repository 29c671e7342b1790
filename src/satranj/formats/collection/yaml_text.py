"""YAML as plain data, within limits, and with some of its fields rewritten."""

from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from satranj.models.errors import InputError

MAX_DEPTH = 20
MAX_NODES = 100_000
"""With aliases expanded."""


def document_of(fields: Mapping[str, Any]) -> str:
    return yaml.dump(
        fields, None, _Dumper, allow_unicode=True, explicit_start=True, sort_keys=False
    )


def rewritten(text: str, changes: Mapping[str, Any]) -> str:
    """The mapping in `text` with new values, where an empty one removes its field.

    It is edited as a tree of nodes, so that the other fields keep their types and their style.
    """
    document = yaml.compose(text, yaml.SafeLoader)
    new = yaml.compose(document_of({name: v for name, v in changes.items() if v}), yaml.SafeLoader)
    assert document
    assert new
    document.value = [pair for pair in document.value if str(pair[0].value).lower() not in changes]
    document.value += new.value
    return str(yaml.serialize(document, Dumper=_Dumper, allow_unicode=True, explicit_start=True))


class _Dumper(yaml.SafeDumper):
    """Writes text of several lines as a block, as a solution is best read."""

    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)


def read_yaml(text: str) -> Any:
    """Keys are in lower case."""
    try:
        events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        found = first and _Builder(events).node(first, 0)
        # A fault may follow the first node.
        for _ in zip(events, range(3), strict=False):
            pass
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"broken YAML: {getattr(error, 'problem', None) or error}") from None
    return found


class _Builder:
    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._anchors: dict[str | None, tuple[Any, int]] = {}
        self._nodes = 0

    def node(self, event: yaml.Event, depth: int) -> Any:
        assert isinstance(event, yaml.NodeEvent)
        before = self._nodes
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise InputError(f"the alias {event.anchor} has no anchor before it")
            value, size = self._anchors[event.anchor]
            self._count(size)
            return value
        self._count(1)
        value = (
            event.value if isinstance(event, yaml.ScalarEvent) else self._collection(event, depth)
        )
        self._anchors[event.anchor] = value, self._nodes - before
        return value

    def _collection(self, start: yaml.Event, depth: int) -> Any:
        if depth >= MAX_DEPTH:
            raise InputError(f"it is nested more than {MAX_DEPTH} deep")
        items = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            items.append(self.node(event, depth + 1))
        if isinstance(start, yaml.SequenceStartEvent):
            return items
        pairs = zip(items[::2], items[1::2], strict=True)
        mapping = {}
        for key, value in ((key.lower(), value) for key, value in pairs if isinstance(key, str)):
            if key in mapping:
                raise InputError(f"it has {key[:40]!r} twice: put --- between problems")
            mapping[key] = value
        return mapping

    def _count(self, nodes: int) -> None:
        self._nodes += nodes
        if self._nodes > MAX_NODES:
            raise InputError(f"it expands to more than {MAX_NODES:,} values")
