"""What Microdata and RDFa share: both hang items and their properties on elements."""

from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

_ADDRESS_ATTRIBUTES = ("href", "src", "data")
_BLOCKS = "br,p,div,li,dd,dt,td,th,h1,h2,h3,h4,h5,h6"


def select(tree: LexborHTMLParser, selectors: str) -> list[LexborNode]:
    """In the page's order. `css` repeats an element for each selector that it matches."""
    return list({element.mem_id: element for element in tree.css(selectors)}.values())


class Ancestors:
    """Finds what is known of an element's nearest ancestor among some, visiting each element once."""

    def __init__(self, known: dict[int, Any]) -> None:
        self._known = dict(known)  # by the element's `mem_id`

    def add(self, element: LexborNode, value: Any) -> None:
        """Add an element, before any look-up from inside it."""
        self._known[element.mem_id] = value

    def above(self, element: LexborNode) -> Any:
        path = []
        parent = element.parent
        while parent is not None and parent.mem_id not in self._known:
            path.append(parent.mem_id)
            parent = parent.parent
        found = None if parent is None else self._known[parent.mem_id]
        self._known.update(dict.fromkeys(path, found))
        return found


def value_of(element: LexborNode) -> Any:
    """A property's value: text or, for a link, both its text and its address."""
    attributes = element.attributes
    for name in ("content", "datetime"):
        if attributes.get(name):
            return attributes[name]
    if element.tag in ("data", "meter", "input") and attributes.get("value"):
        return attributes["value"]
    if element.tag == "img" and (lazy := attributes.get("data-lazy-src") or attributes.get("data-src")):
        return lazy
    for name in _ADDRESS_ATTRIBUTES:
        if attributes.get(name):
            # Sites put a name or a category on a link, so the property's type chooses between the two.
            return {"@value": _text(element).strip() or attributes.get("alt"), "@href": attributes[name]}
    return _text(element)


def _text(element: LexborNode) -> str:
    """The element's text, with a break between blocks but none inside a word."""
    child = element.first_child
    is_plain = child is None or (child.is_text_node and child.next is None)
    if not is_plain and any(block.mem_id != element.mem_id for block in element.css(_BLOCKS)):
        return element.inner_html or ""  # normalising strips the tags
    return element.text()
