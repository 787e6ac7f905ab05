"""One product from the several that a page lists, one for each size or colour."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, islice

import orjson

from askschema.values.sizes import letter_size
from schemaorg.merging.identity import CODES
from schemaorg.nodes import Node, as_list, first, name_of
from schemaorg.normalise.text import fold, leading_words, url_key

MAX_SIBLINGS = 2000  # entities of one page that are looked at together
_PRODUCTS = ("Product", "IndividualProduct", "SomeProducts", "ProductModel")
_TELLING = (*CODES, "productID", "size", "color")  # variants differ in at least one of these
_MAY_DIFFER = {*_TELLING, "@id", "name", "url", "image", "offers", "weight", "additionalProperty", "mainEntityOfPage"}
_SEPARATORS = " -–—/|,:("


def with_variants_grouped(entities: Iterable[Node]) -> Iterator[Node]:
    """The entities in order, with the siblings of each page as one product."""
    for _, same_page in groupby(entities, _page_of):
        while batch := list(islice(same_page, MAX_SIBLINGS)):
            yield from map(_with_name, _grouped(batch) if len(batch) > 1 else batch)


def _page_of(entity: Node) -> object:
    """A dump's records have no page, so their URLs or names stand in for one."""
    address = entity.get("@page") or first(entity.get("url"))
    return re.split("[?#]", url_key(address))[0] if type(address) is str else name_of(entity)


def _base_name(product: Node) -> str:
    """A product's name without its own colour and size: "Dune Shirt" for "Dune Shirt - Red / M"."""
    name = name_of(product) or ""
    for option in filter(None, (name_of(product.get("color")), name_of(product.get("size")))):
        name = re.sub(rf"(?i)(?<![\w'’])(?:size )?{re.escape(option)}(?![\w'’])\)?", "", name)
    ending = re.fullmatch(r"(.+)(?: [-–—/|] |, | \()([^-–—/|,()]+)\)?", name)
    if ending and letter_size(ending[2]):
        name = ending[1]
    return " ".join(name.split()).strip(_SEPARATORS)


def _likeness(entity: Node) -> object:
    """Equal for products that are alike in all but what variants differ in."""
    if entity["@type"] not in _PRODUCTS or "hasVariant" in entity or not (name := _base_name(entity)):
        return id(entity)
    shared = {key: value for key, value in entity.items() if key not in _MAY_DIFFER}
    return fold(name), orjson.dumps(shared, option=orjson.OPT_SORT_KEYS)


def _grouped(entities: list[Node]) -> Iterator[Node]:
    alike: dict[object, list[Node]] = {}
    for entity in entities:
        alike.setdefault(_likeness(entity), []).append(entity)
    for siblings in alike.values():
        marks = {(_offered_code(each), name_of(each), *(str(each.get(key)) for key in _TELLING)) for each in siblings}
        if len(marks) > 1 and not _have_own_pages(siblings):
            yield _group(siblings)
        else:
            yield from siblings


def _offered_code(product: Node) -> str | None:
    offer = first(product.get("offers"))
    return str(offer.get("sku")) if type(offer) is dict else None


def _have_own_pages(products: list[Node]) -> bool:
    """Whether a category page lists them, and nothing says that they are sizes or colours of one thing."""
    pages = {re.split("[?#]", str(product.get("url")))[0] for product in products}
    return len(pages) > 1 and not all("size" in product for product in products)


def _group(siblings: list[Node]) -> Node:
    head, *others = siblings
    shared = {key: value for key, value in head.items() if all(other.get(key) == value for other in others)}
    shared.pop("offers", None)
    variants = [{key: value for key, value in each.items() if key not in shared or key == "@type"} for each in siblings]
    group = shared | {"name": _base_name(head), "hasVariant": variants}
    if type(url := first(head.get("url"))) is str:
        group.setdefault("url", url)
    return group


def _with_name(entity: Node) -> Node:
    """A group that the site only pointed to takes its name, page and description from its variants."""
    if "hasVariant" not in entity:
        return entity
    variants = [variant for variant in as_list(entity["hasVariant"]) if type(variant) is dict]
    names = [name for name in map(_base_name, variants) if name]
    if not name_of(entity) and names:
        entity["name"] = " ".join(leading_words(names)).strip(_SEPARATORS) or names[0]
    for key in ("description", "image", *(() if "@page" in entity else ("url",))):
        if key not in entity and (value := next((each[key] for each in variants if key in each), None)):
            entity[key] = value
    return entity
