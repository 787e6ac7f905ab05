"""RDFa as JSON-LD nodes, read by extruct.

extruct is slow on a whole page, and gives an unordered graph. So it gets a copy of only the elements that carry RDFa,
with each element's position appended to the names of its properties: `name--17`.
"""

import re
from collections import Counter, defaultdict
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from schemaorg import limits
from schemaorg.extraction.dom import Ancestors, select, value_of
from schemaorg.extraction.html import PageParts
from schemaorg.extraction.tiles import stray_elements
from schemaorg.extraction.trees import as_trees
from schemaorg.nodes import Node, Unreadable, nested_nodes

_MARKED = "[property],[typeof],[about],[resource],[vocab],[prefix],[rel*=':'],[rev*=':'],[rel]:not([href])"
_COPIED = ("property", "typeof", "about", "resource", "prefix", "rel", "rev", "href", "src")
_SOCIAL_PREFIXES = ("og:", "fb:", "twitter:", "article:", "product:", "al:")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")  # lxml refuses them
_SCHEMA_ORG = "http://schema.org/"
_TOP_LEVEL = "urn:askschema:top-level"


def read_rdfa(page: PageParts, base: str | None) -> list[Node]:
    """The page's top-level items."""
    from extruct.rdfa import RDFaExtractor  # late, as it takes longer to import than most sites take to read

    tree = LexborHTMLParser(page.visible)
    elements = [element for element in select(tree, _MARKED) if not _is_for_social_media(element)]
    if len(elements) > limits.MAX_RDFA_ELEMENTS:
        raise Unreadable(f"more than {limits.MAX_RDFA_ELEMENTS:,} elements with RDFa")
    stray = _stray_elements(elements)
    copy = _MarkedCopy([element for element in elements if element.mem_id not in stray])
    try:
        graph = RDFaExtractor().extract_items(copy.root, base_url=base or "")
    except Exception as error:  # pyRdfa's errors share no class
        raise Unreadable("invalid RDFa") from error
    return _trees(graph, copy.values)


def _is_for_social_media(element: LexborNode) -> bool:
    """Open Graph's tags look like RDFa, and describe the page rather than the item round them."""
    return element.tag == "meta" and (element.attributes.get("property") or "").startswith(_SOCIAL_PREFIXES)


def _stray_elements(elements: list[LexborNode]) -> set[int]:
    items = [element for element in elements if element.attributes.keys() & {"typeof", "about", "resource"}]
    owners = Ancestors({item.mem_id: item.mem_id for item in items})
    names = defaultdict(list)
    for element in elements:
        if (element.attributes.get("property") or "").rpartition(":")[2] == "name":
            names[owners.above(element)].append(element)
    return {stray for item in items for stray in stray_elements(item, names[item.mem_id])}


class _MarkedCopy:
    """Some elements of a page, nested as they are there, in the kind of tree that extruct reads."""

    def __init__(self, elements: list[LexborNode]) -> None:
        from extruct.utils import parse_xmldom_html

        self.root = parse_xmldom_html("<html><body></body></html>", encoding="UTF-8")
        self.values: dict[int, Any] = {}  # by position, those that are not nodes. They are read as Microdata's are
        body = self.root[0]
        body.set("vocab", _SCHEMA_ORG)  # sites forget it
        parents = Ancestors({})
        for position, element in enumerate(elements):
            parent = parents.above(element)
            if parent is None:
                parent = body
            attributes = self._attributes(element, position)
            copy = _add_child(parent, attributes)
            parents.add(element, copy)
            is_a_value = "property" in attributes or "rel" in attributes or "rel" in parent.attrib
            if "typeof" in attributes and not is_a_value:
                _add_child(copy, {"property": _TOP_LEVEL, "content": str(position)})

    def _attributes(self, element: LexborNode, position: int) -> dict[str, str]:
        written = {name: value or "" for name, value in element.attributes.items()}
        attributes = {name: written[name] for name in _COPIED if name in written}
        if "vocab" in written:
            attributes["vocab"] = _SCHEMA_ORG if "schema.org" in written["vocab"].lower() else written["vocab"]
        if "href" in attributes and ":" not in attributes.get("rel", ""):
            attributes.pop("rel", None)  # HTML's own, such as nofollow
        if attributes.get("property") == "rdfa:copy":
            return attributes
        for name in attributes.keys() & {"property", "rel", "rev"}:
            attributes[name] = " ".join(f"{term}--{position}" for term in attributes[name].split())
        if "property" in attributes and _has_a_plain_value(attributes, written):
            self.values[position] = value_of(element)
            attributes["content"] = ""
            if not attributes.keys() & {"rel", "rev"}:  # else the link would become the subject
                attributes.pop("href", None)
                attributes.pop("src", None)
        return attributes


def _has_a_plain_value(attributes: dict[str, str], written: dict[str, str]) -> bool:
    """Whether an element's `property` is text or a link, rather than a node."""
    if "content" in written or attributes.keys() & {"rel", "rev"}:
        return True
    return "resource" not in attributes and ("typeof" not in attributes or "about" in attributes)


def _add_child(parent: Any, attributes: dict[str, str]) -> Any:
    child = parent.makeelement("div", {name: _CONTROLS.sub(" ", value) for name, value in attributes.items()})
    parent.append(child)
    return child


def _trees(graph: list[Node], values: dict[int, Any]) -> list[Node]:
    """extruct's flat nodes as trees, in the order of the page."""
    statements = {raw["@id"]: _statements(raw) for raw in graph}
    order = {name: found[0][0] for name, found in statements.items() if found}
    top_level = {raw["@id"]: min(int(mark["@value"]) for mark in raw[_TOP_LEVEL]) for raw in graph if _TOP_LEVEL in raw}
    order |= {name: top_level[name] for name in top_level.keys() & order.keys()}
    nodes: dict[str, Node] = {}
    for raw in sorted((raw for raw in graph if raw["@id"] in order), key=lambda raw: order[raw["@id"]]):
        node = nodes[raw["@id"]] = {"@id": raw["@id"], "@type": sorted(raw.get("@type", ()))}
        for position, name, objects in statements[raw["@id"]]:
            objects.sort(key=lambda target: order.get(target.get("@id"), 0))
            node.setdefault(name, []).extend(target if "@id" in target else values[position] for target in objects)
    trees = as_trees(nodes, top_level)
    _remove_unused_blank_ids(trees)
    return trees


def _statements(node: Node) -> list[tuple[int, str, list[Node]]]:
    """The position, the name and the objects of each of a node's properties, in order."""
    found = []
    for key, objects in node.items():
        name, _, position = key.rpartition("--")
        if position.isdecimal():
            found.append((int(position), name, objects))
    return sorted(found, key=lambda statement: statement[:2])


def _remove_unused_blank_ids(trees: list[Node]) -> None:
    """extruct names every node, at random."""
    nodes = [node for node in nested_nodes({"@graph": trees}) if node.get("@id", "").startswith("_:")]
    uses = Counter(node["@id"] for node in nodes)
    for node in nodes:
        if uses[node["@id"]] == 1:
            del node["@id"]
