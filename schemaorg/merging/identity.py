"""When two mentions are the same entity.

Mentions that share a key are candidates, and they merge unless their facts disagree. So two branches of a chain
stay apart, even under one name, URL or @id.
"""

import re
from hashlib import blake2b
from typing import Any, NamedTuple

import orjson

from schemaorg.nodes import Node, as_list, first, name_of
from schemaorg.normalise.mentions import Mention
from schemaorg.normalise.terms import Terms
from schemaorg.normalise.text import fold, url_key

_CODES = ("sku", "gtin", "gtin13", "gtin12", "gtin14", "gtin8", "isbn", "mpn", "branchCode")
# Sites are loose about these, so they only tell apart mentions that nothing stronger ties together.
_HINTS: tuple[str, ...] = (
    "telephone",
    "email",
    "author",
    "byArtist",
    "inAlbum",
    "brand",
    "color",
    "size",
    "jobTitle",
    "birthDate",
    "location",
    "hiringOrganization",
    "worksFor",
    "director",
)
_BYLINE = ("author", "year", "brand")
_BROAD_TYPES = {"Thing", "Organization", "Place", "CreativeWork"}
_SAME_SPOT_DEGREES = 0.002  # about 200 m


class Facts(NamedTuple):
    """What tells an entity from others."""

    types: list[str]
    top: bool
    name: str
    identifier: str | None
    url: str | None
    spot: list[float] | None
    firm: dict[str, str]
    hints: dict[str, str]
    source: list[int]  # the document and block of the latest mention

    def joined(self, later: "Facts") -> "Facts":
        return Facts(
            sorted({*self.types, *later.types}),
            self.top or later.top,
            (later.name if later.top and not self.top else self.name) or self.name or later.name,
            self.identifier or later.identifier,
            self.url or later.url,
            self.spot or later.spot,
            later.firm | self.firm,
            later.hints | self.hints,
            later.source,
        )


def key_of(text: str | bytes) -> int:
    digest = blake2b(text.encode() if isinstance(text, str) else text, digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def _street(node: Node) -> str | None:
    """The start of the street address, which "12 Main St" and "12 Main Street" share."""
    address = first(node.get("address"))
    street = first(address.get("streetAddress")) if type(address) is dict else address
    if type(street) is not str:
        return None
    words = re.findall(r"\w+", street.casefold())
    return " ".join(sorted({*words[:2], *[word for word in words if word[0].isdigit()][:1]}))


def keys_of(mention: Mention, body: bytes, page: str | None, scope: int | None) -> list[int]:
    """The keys under which other mentions of the entity may be found. `scope` numbers its page, if it is on one."""
    node = mention.node
    keys = [f"id {mention.identifier}"] if mention.identifier else []
    if not mention.top:
        return [key_of(key) for key in keys]
    url = first(node.get("url"))
    if name := name_of(node):
        name = fold(name)
        keys += [f"url {name} {url_key(address)}" for address in (url, page) if type(address) is str]
        keys += [f"code {name} {node[code]}" for code in _CODES if code in node]
        if scope is not None and page is None:
            keys.append(f"page {name} {scope}")
        if "address" in node and (street := _street(node)):
            keys.append(f"street {name} {street}")
    found = {key_of(key) for key in keys}
    return [*found, key_of(body)] if "@id" not in node else list(found)


def facts_of(node: Node, top: bool, identifier: str | None, source: list[int]) -> Facts:
    firm = {code: fold(str(first(node[code]))) for code in _CODES if code in node}
    if street := _street(node):
        firm["street"] = street
    place = first(node.get("jobLocation") or node.get("location"))
    address = first(node.get("address") or (place.get("address") if type(place) is dict else None))
    if type(address) is dict:
        firm |= {key: fold(str(address[key]))[:5] for key in ("postalCode", "addressLocality") if key in address}
    hints = {key: fold(name) for key in _HINTS if key in node and (name := name_of(node[key]))}
    if "telephone" in hints:
        hints["telephone"] = hints["telephone"][-7:]
    if start := str(first(node.get("startDate")) or ""):
        firm["day"] = start[:10]
        firm |= {"time": start[11:16]} if start[11:16] else {}
    if "datePublished" in node:
        hints["year"] = str(first(node["datePublished"]))[:4]
    geo: Any = first(node.get("geo"))
    spot: list[Any] = [first(geo.get(axis)) for axis in ("latitude", "longitude")] if type(geo) is dict else [None]
    url = first(node.get("url"))
    return Facts(
        as_list(node["@type"]),
        top,
        " ".join(re.findall(r"[\w+#]+", (name_of(node) or "").casefold())),
        identifier,
        url_key(url).partition("#")[0] if type(url) is str else None,
        spot if all(type(degrees) in (int, float) for degrees in spot) else None,
        firm,
        hints,
        source,
    )


def exact_key(key: int, facts: Facts) -> int:
    """A narrower key, which finds a repeat among the many different entities that share `key`."""
    return key_of(orjson.dumps([key, facts.name, facts.firm]))


def _differ(one: dict[str, str], other: dict[str, str]) -> bool:
    return any(other.get(key, value) != value for key, value in one.items())


def same_entity(one: Facts, other: Facts, terms: Terms) -> bool:
    """Whether two mentions that share a key agree."""
    if _differ(one.firm, other.firm):
        return False
    if (
        one.spot
        and other.spot
        and max(abs(a - b) for a, b in zip(one.spot, other.spot, strict=True)) > _SAME_SPOT_DEGREES
    ):
        return False
    kinds, other_kinds = terms.types(tuple(one.types)), terms.types(tuple(other.types))
    untyped = ("Thing",) in (kinds.names, other_kinds.names)
    if kinds.is_page != other_kinds.is_page and not untyped:
        return False
    if one.identifier and one.identifier == other.identifier:
        short, long = sorted((one.name, other.name), key=len)
        is_fuller_name = f" {short} " in f" {long} " and (not one.url or not other.url or one.url == other.url)
        return one.top != other.top or not short or short == long or is_fuller_name
    narrower = kinds.lineage.intersection(other_kinds.names) | other_kinds.lineage.intersection(kinds.names)
    if not (narrower - _BROAD_TYPES or set(kinds.names) & set(other_kinds.names)):
        return False
    if one.url and other.url and one.url != other.url:
        return False
    if one.source[0] == other.source[0] and one.source[1] != other.source[1] and not kinds.is_part:
        # Two plug-ins, or two syntaxes, describe one page, each with its own @id and its own idea of the byline.
        return not _differ({key: value for key, value in one.hints.items() if key not in _BYLINE}, other.hints)
    named_apart = all(facts.identifier and not facts.identifier.startswith("_:") for facts in (one, other))
    # A relative @id, such as "#shop", resolves differently on each page that repeats the entity.
    if named_apart and not (one.url and other.url and _fragment(one) and _fragment(one) == _fragment(other)):
        return False
    return not _differ(one.hints, other.hints)


def _fragment(facts: Facts) -> str:
    return (facts.identifier or "").partition("#")[2]
