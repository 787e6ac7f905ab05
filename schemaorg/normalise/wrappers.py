"""Nodes that only hold others: graphs, lists and roles."""

from collections.abc import Iterator
from typing import Any

from schemaorg import limits
from schemaorg.nodes import Node, as_list, first
from schemaorg.normalise.properties import Property
from schemaorg.normalise.terms import Context, Types, short_name
from schemaorg.summary import Tally


def roots_of(value: Any, context: Context, tally: Tally, depth: int = 0) -> Iterator[tuple[Node, Context]]:
    """The top-level nodes of a block, each with the context that it is read in."""
    if depth > limits.MAX_NODE_DEPTH:
        tally.drop(f"nested over {limits.MAX_NODE_DEPTH} deep")
    elif type(value) is list:
        for item in value:
            yield from roots_of(item, context, tally, depth + 1)
    elif type(value) is dict:
        if "@context" in value:
            context = context.within(value["@context"])
        inner = [value[key] for key in ("@graph", "@included") if key in value]
        if type(value.get("@reverse")) is dict:
            value = {"@id": f"_:reverse{id(value)}"} | value
            for name, subjects in value["@reverse"].items():
                inner += [node | {name: {"@id": value["@id"]}} for node in as_list(subjects) if type(node) is dict]
        if "@type" in value or (not inner and ("@id" in value or type(value.get("type")) in (str, list))):
            yield value, context
        elif not inner:  # an export's envelope, or a list that PHP wrote as an object
            inner = [item for key, item in value.items() if key != "@context" and type(item) in (dict, list)]
            if not inner:
                yield value, context
        yield from roots_of(inner, context, tally, depth + 1)


def wrapped_values(raw: Node, types: Types, prop: Property, top: bool) -> Any:
    """What a role, a list or a list's item stands for as a value of `prop`. None for any other node."""
    if not types.is_part:
        return list(raw.values()) if raw and not types.names and all(map(str.isdecimal, raw)) else None
    if "Role" in types.lineage:
        inner = _field(raw, prop.name) or _field(raw, f"{prop.name}s")
        return inner or (None if prop.classes else _field(raw, "roleName"))
    if types.names == ("ItemList",) and not top:
        return _field(raw, "itemListElement")
    if types.names == ("ListItem",) and (top or prop.name != "itemListElement"):
        item = first(_field(raw, "item"))
        if type(item) is dict and "@value" not in item and (url := _field(raw, "url")) and not _field(item, "url"):
            return item | {"url": url} if len(item) > 1 else item
        return item if top else item or _field(raw, "name")
    return None


def _field(raw: Node, name: str) -> Any:
    return next((value for key, value in raw.items() if short_name(key).lower() == name.lower()), None)
