"""Tiles of other things inside an item, such as a carousel, whose properties have no scope of their own."""

from collections import Counter
from collections.abc import Iterator

from selectolax.lexbor import LexborNode


def stray_elements(item: LexborNode, names: list[LexborNode]) -> set[int]:
    """The elements inside `item` that describe other things, by `mem_id`. `names` each give the item a name."""
    if len(names) < 2:
        return set()
    own = _own_name(item, names)
    names_below = Counter(element.mem_id for name in names for element in _path_up(name, item))
    tiles = [(name, _tile(name, item, names_below)) for name in names if name is not own]
    rows = Counter(_row_of(tile) for _, tile in tiles)
    stray: set[int] = set()
    for name, tile in tiles:
        link = _link_round(name, item)
        is_repeated = rows[_row_of(tile)] > 1
        if is_repeated and (link or tile.css_first("a[href]")):
            stray.update(element.mem_id for element in tile.traverse())
        elif link and names_below[link.mem_id] == 1:
            stray.update(element.mem_id for element in link.traverse())
        elif is_repeated:
            stray.add(name.mem_id)
    return stray


def _own_name(item: LexborNode, names: list[LexborNode]) -> LexborNode:
    """The one in the page's heading, else the first that is not a link."""
    headings = [name for name in names if any(element.tag == "h1" for element in _path_up(name, item))]
    unlinked = [name for name in names if not _link_round(name, item)]
    return (headings or unlinked or names)[0]


def _path_up(element: LexborNode | None, item: LexborNode) -> Iterator[LexborNode]:
    while element is not None and element.mem_id != item.mem_id:
        yield element
        element = element.parent


def _link_round(name: LexborNode, item: LexborNode) -> LexborNode | None:
    return next((element for element in _path_up(name, item) if element.tag == "a"), None)


def _tile(name: LexborNode, item: LexborNode, names_below: Counter[int]) -> LexborNode:
    """The largest element that holds this name and no other."""
    tile = name
    for element in _path_up(name, item):
        if names_below[element.mem_id] > 1:
            break
        tile = element
    return tile


def _row_of(tile: LexborNode) -> tuple[object, ...]:
    """Equal for tiles that one template wrote side by side."""
    classes = (tile.attributes.get("class") or "").split()
    return tile.parent and tile.parent.mem_id, tile.tag, *classes[:1]
