"""Nodes as JSON objects, in which a property holds one value or a list."""

from collections.abc import Iterator
from typing import Any

Node = dict[str, Any]

NAME_PROPERTIES = ("name", "headline", "title")


class Unreadable(Exception):
    """A value, block or page that is left out. The message is the reason under which it is counted."""


def as_list(value: Any) -> list[Any]:
    return value if type(value) is list else [] if value is None else [value]


def one_or_many(values: list[Any]) -> Any:
    return values[0] if len(values) == 1 else values or None


def first(value: Any) -> Any:
    return (value[0] if value else None) if type(value) is list else value


def name_of(value: Any) -> str | None:
    """What a node is called. Text that stands in for a node is its own name."""
    value = first(value)
    if type(value) is dict:
        value = first(value.get("name") or value.get("headline") or value.get("title"))
    return value if type(value) is str else None


def nested_nodes(node: Node) -> Iterator[Node]:
    """Every node below `node`, parents first."""
    for values in node.values():
        for value in as_list(values):
            if type(value) is dict:
                yield value
                yield from nested_nodes(value)
