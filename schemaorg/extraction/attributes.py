"""Microdata and RDFa, which both hang items and their properties on elements, as JSON-LD nodes."""

from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from schemaorg.nodes import Node

_ADDRESS_ATTRIBUTES = ("href", "src", "data")
_BLOCKS = "br,p,div,li,dd,dt,td,th,h1,h2,h3,h4,h5,h6"


def read_items(page: bytes, marked_bytes: int, microdata: bool, rdfa: bool) -> list[Any]:
    """A block of top-level items for each syntax. Past `marked_bytes`, the page is parsed only if a value runs on."""
    tree = LexborHTMLParser(page[:marked_bytes] + b"<askschema-end>" if marked_bytes < len(page) else page)
    if marked_bytes < len(page) and _ends_inside_a_value(tree):
        tree = LexborHTMLParser(page)
    return ([_microdata(tree)] if microdata else []) + ([_rdfa(tree)] if rdfa else [])


def _ends_inside_a_value(tree: LexborHTMLParser) -> bool:
    element = next(iter(tree.tags("askschema-end")), None)
    if element is None:
        return True
    while element is not None and element.is_element_node:
        if "itemprop" in element.attributes and "itemscope" not in element.attributes:
            return True
        element = element.parent
    return False


class _Nearest:
    """Finds an element's nearest ancestor among some, visiting each element once."""

    def __init__(self, ancestors: dict[int, Any]) -> None:
        self._found = dict(ancestors)

    def above(self, element: LexborNode) -> Any:
        path = []
        parent = element.parent
        while parent is not None and parent.mem_id not in self._found:
            path.append(parent.mem_id)
            parent = parent.parent
        found = None if parent is None else self._found[parent.mem_id]
        self._found.update(dict.fromkeys(path, found))
        return found


def _text(element: LexborNode) -> str:
    """The element's text, with a break between blocks but none inside a word."""
    child = element.first_child
    is_plain = child is None or (child.is_text_node and child.next is None)
    if not is_plain and any(block.mem_id != element.mem_id for block in element.css(_BLOCKS)):
        return element.inner_html or ""  # normalising strips the tags
    return element.text()


def _value(element: LexborNode) -> Any:
    attributes = element.attributes
    for name in ("content", "datetime"):
        if attributes.get(name):
            return attributes[name]
    if element.tag in ("data", "meter", "input") and attributes.get("value"):
        return attributes["value"]
    if element.tag == "img" and (lazy := attributes.get("data-lazy-src") or attributes.get("data-src")):
        return lazy
    address = attributes.get("resource") or next(filter(None, map(attributes.get, _ADDRESS_ATTRIBUTES)), None)
    if address is None:
        return _text(element)
    # Sites put a name or a category on a link, so the property's type chooses between the two.
    return {"@value": _text(element).strip() or attributes.get("alt"), "@href": address}


def _add(item: Node, names: str | None, value: Any) -> None:
    for name in (names or "").split():
        if not name.startswith("@"):
            item.setdefault(name, []).append(value)


def _microdata(tree: LexborHTMLParser) -> list[Node]:
    elements = list({e.mem_id: e for e in tree.css("[itemprop],[itemscope],[itemtype]")}.values())
    items: dict[int, Node] = {}
    scopes = []
    for element in elements:
        attributes = element.attributes
        if "itemscope" in attributes or attributes.get("itemtype"):
            types = (attributes.get("itemtype") or "").split()
            items[element.mem_id] = {"@type": types, "@id": attributes.get("itemid")}
            scopes.append((element, attributes.get("itemref")))
    owners = _Nearest(items)
    nested: set[int] = set()

    def attach(element: LexborNode, item: Node | None) -> None:
        names, value = element.attributes.get("itemprop"), items.get(element.mem_id)
        if names and item is not None and item is not value:
            if not item["@type"] or any("schema.org" in kind.lower() for kind in item["@type"]):
                nested.add(element.mem_id)  # another vocabulary's item is not read, so what it holds stands alone
            _add(item, names, value or _value(element))

    for element in elements:
        attach(element, owners.above(element))
    referring = [(items[element.mem_id], ids.split()) for element, ids in scopes if ids]
    by_id = {element.id: element for element in reversed(tree.css("[id]"))} if referring else {}
    for item, ids in referring:
        for target in filter(None, map(by_id.get, ids)):
            outside = owners.above(target)
            for element in target.css("[itemprop]"):  # includes the target
                if owners.above(element) is outside and outside is not item:
                    attach(element, item)
    return [item for key, item in items.items() if key not in nested] or list(items.values())[:1]  # all in a cycle


def _rdfa(tree: LexborHTMLParser) -> list[Node]:
    prefixes: Node = {}
    for element in tree.css("[prefix]"):
        words = (element.attributes["prefix"] or "").split()
        prefixes.update((name.rstrip(":"), iri) for name, iri in zip(words[::2], words[1::2], strict=False))
    vocabs = _Nearest({element.mem_id: element.attributes["vocab"] for element in tree.css("[vocab]")})
    items: dict[int, Node] = {}
    for element in tree.css("[typeof],[about],[resource]:not([property]):not([rel])"):
        attributes = element.attributes
        if "typeof" not in attributes and "property" in attributes:
            continue
        vocab = attributes.get("vocab") or vocabs.above(element)
        items[element.mem_id] = {
            "@context": prefixes | ({"@vocab": vocab} if vocab else {}),
            "@type": (attributes.get("typeof") or "").split(),
            "@id": attributes.get("resource") or attributes.get("about"),
        }
    owners = _Nearest(items)
    nested = set()
    for element in {e.mem_id: e for e in tree.css("[property],[rel*=':']")}.values():
        attributes = element.attributes
        names = attributes.get("property") or attributes.get("rel") or ""
        owner, value = owners.above(element), items.get(element.mem_id)
        if value is None and "property" not in attributes and (inner := element.css_first("[typeof]")):
            element, value = inner, items[inner.mem_id]
        if owner is not None and not names.startswith(("og:", "fb:", "twitter:", "article:")):
            nested.add(element.mem_id)
            _add(owner, names, value or _value(element))
    return [item for key, item in items.items() if key not in nested]
