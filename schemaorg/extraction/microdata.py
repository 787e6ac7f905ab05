"""Microdata as JSON-LD nodes: from a page, or from the JSON in which extruct and the W3C's algorithm save it."""

from collections import defaultdict
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from schemaorg.extraction.dom import Ancestors, select, value_of
from schemaorg.extraction.html import PageParts
from schemaorg.extraction.tiles import stray_elements
from schemaorg.nodes import Node

_LAST_VALUE_BYTES = 2000
_END_MARK = "askschema-end"
_SAVED_KEYS = {"type", "id", "properties", "value"}


def read_microdata(page: PageParts) -> list[Node]:
    """The page's top-level items."""
    tree = _parse_marked_part(page)
    elements = select(tree, "[itemprop],[itemscope],[itemtype]")
    items: dict[int, Node] = {}
    scopes = []
    for element in elements:
        attributes = element.attributes
        if "itemscope" in attributes or attributes.get("itemtype"):
            types = (attributes.get("itemtype") or "").split()
            items[element.mem_id] = {"@type": types, "@id": attributes.get("itemid")}
            scopes.append(element)

    properties = _property_elements(tree, elements, scopes)
    nested = set()
    for scope in scopes:
        item = items[scope.mem_id]
        is_ours = not item["@type"] or any("schema.org" in kind.lower() for kind in item["@type"])
        found = properties[scope.mem_id]
        stray = stray_elements(scope, [element for element, names in found if "name" in names])
        for element, names in found:
            if is_ours:  # another vocabulary's item is not read, so what it holds stands alone
                nested.add(element.mem_id)
            if element.mem_id not in stray:
                value = items.get(element.mem_id) or value_of(element)
                for name in names:
                    item.setdefault(name, []).append(value)
    top_level = [item for key, item in items.items() if key not in nested]
    return top_level or list(items.values())[:1]  # items that all hold one another


def _property_elements(
    tree: LexborHTMLParser, elements: list[LexborNode], scopes: list[LexborNode]
) -> dict[int, list[tuple[LexborNode, list[str]]]]:
    """For each scope, by its `mem_id`: the elements that give it properties, each with the names of those."""
    owners = Ancestors({scope.mem_id: scope.mem_id for scope in scopes})
    found: dict[int, list[tuple[LexborNode, list[str]]]] = defaultdict(list)

    def add(element: LexborNode, scope: int | None) -> None:
        written = element.attributes.get("itemprop")
        if written and scope not in (None, element.mem_id):
            found[scope].append((element, [name for name in written.split() if not name.startswith("@")]))

    for element in elements:
        add(element, owners.above(element))
    referring = [scope for scope in scopes if scope.attributes.get("itemref")]
    by_id = {element.id: element for element in reversed(tree.css("[id]"))} if referring else {}
    for scope in referring:
        for target in filter(None, map(by_id.get, (scope.attributes["itemref"] or "").split())):
            outside = owners.above(target)
            for element in target.css("[itemprop]"):  # includes the target
                if owners.above(element) == outside and outside != scope.mem_id:
                    add(element, scope.mem_id)
    return found


def _parse_marked_part(page: PageParts) -> LexborHTMLParser:
    """The DOM of the part of a page that holds its Microdata, which is often one card among menus and comments."""
    lowered = page.lowered
    if b"itemref" in lowered:
        return LexborHTMLParser(page.visible)
    first = lowered.find(b"itemtype")
    start = max(0, lowered.rfind(b"<div", 0, first))
    if (table := lowered.find(b"<table", 0, start)) >= 0:  # rows mean nothing without their table
        start = table
    end = lowered.find(b"<div", lowered.rfind(b"itemprop") + _LAST_VALUE_BYTES)
    if end > first:
        tree = LexborHTMLParser(page.visible[start:end] + f"<{_END_MARK}>".encode())
        if not _ends_inside_a_value(tree):
            return tree
    return LexborHTMLParser(page.visible[start:])


def _ends_inside_a_value(tree: LexborHTMLParser) -> bool:
    element = next(iter(tree.tags(_END_MARK)), None)
    if element is None:
        return True
    while element is not None and element.is_element_node:
        if "itemprop" in element.attributes and "itemscope" not in element.attributes:
            return True
        element = element.parent
    return False


def saved_items_as_nodes(value: Any) -> Any:
    """A JSON value, in which each item that was saved as `type` and `properties` has become a node."""
    if type(value) is list:
        return [saved_items_as_nodes(item) for item in value]
    if type(value) is not dict:
        return value
    if type(value.get("properties")) is dict and value.keys() <= _SAVED_KEYS:
        value = {f"@{key}": value[key] for key in ("type", "id") if key in value} | value["properties"]
    return {key: saved_items_as_nodes(inner) for key, inner in value.items()}
