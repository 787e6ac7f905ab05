"""Reading text, numbers and names out of normalised nodes."""

import re
from typing import Any, NamedTuple

from schemaorg.nodes import NAME_PROPERTIES, Node, as_list, first
from schemaorg.normalise.text import is_drawing

# What any node may carry to identify itself. A node with nothing else is a mention, not a description.
IDENTIFYING = frozenset(
    {
        *NAME_PROPERTIES,
        "@type",
        "@id",
        "@page",
        "url",
        "image",
        "logo",
        "sameAs",
        "description",
        "alternateName",
        "identifier",
    }
    | {"mainEntityOfPage", "position"}
)
_NUMBER = re.compile(r"[-+]?(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?")


class Named(NamedTuple):
    """A nested node that stands for a thing: an author, an album."""

    name: str | None
    type: str | None


def nodes_in(value: Any) -> list[Node]:
    return [item for item in as_list(value) if type(item) is dict]


def text_of(value: Any) -> str | None:
    """The first value as text; for a node, its name."""
    value = first(value)
    if type(value) is dict:
        return title_of(value)
    if type(value) is float and value.is_integer():
        return str(int(value))
    return None if value is None or value == "" else str(value)


def title_of(node: Node) -> str | None:
    name = node.get("name")
    if type(name) is str and "headline" not in node and "title" not in node:
        return name or None
    for key in ("headline", "title", "name", "legalName"):
        if key in node and (name := text_of(node[key])):
            return name
    return " ".join(filter(None, (text_of(node.get("givenName")), text_of(node.get("familyName"))))) or None


def number_of(value: Any) -> float | None:
    value = first(value)
    if type(value) is int or type(value) is float:
        return float(value) if abs(value) < 1e300 else None
    if type(value) is str and len(value) < 30 and _NUMBER.fullmatch(value):
        return float(value.replace(",", ""))
    return None


def web_address(value: Any) -> str | None:
    value = first(value)
    return value if type(value) is str and value[:8].lower().startswith(("http://", "https://")) else None


def picture_address(value: Any) -> str | None:
    address = first(value)
    return address if type(address) is str and is_drawing(address) else web_address(value)


def detail(node: Node) -> int:
    """How many properties say more than which thing this is."""
    return len(node.keys() - IDENTIFYING)
