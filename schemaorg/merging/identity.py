"""When two mentions are the same entity.

Mentions that share a key are candidates, and they merge unless their facts disagree. So two branches of a chain
stay apart, even under one name, URL or @id.
"""

import re
from hashlib import blake2b
from typing import NamedTuple

import orjson

from schemaorg.nodes import Node, as_list, first, name_of
from schemaorg.normalise.mentions import Mention
from schemaorg.normalise.terms import Terms, Types
from schemaorg.normalise.text import fold, url_key
from schemaorg.normalise.variants import GROUP_ID

CODES = ("sku", "gtin", "gtin13", "gtin12", "gtin14", "gtin8", "isbn", "mpn", "branchCode")
# Sites are loose about these, so they only tell apart mentions that nothing stronger ties together.
_HINTS = {"telephone", "email", "author", "byArtist", "inAlbum", "brand", "color", "size", "jobTitle", "birthDate"}
_HINTS |= {"location", "hiringOrganization", "worksFor", "director"}
_BYLINE = ("author", "year", "brand")
_NOT_DETAILS = {"@type", "@id", "name", "url", "image", "thumbnailUrl", "position", "mainEntityOfPage"}
_BROAD_TYPES = {"Thing", "Organization", "Place", "CreativeWork"}
_SAME_POSITION_DEGREES = 0.002  # about 200 m


class Context(NamedTuple):
    """Where a mention was found."""

    scope: int  # numbers its page or record
    block: int
    page: str | None = None
    canonical: str | None = None
    language: str | None = None
    has_namesakes: bool = False  # its page lists other things of the same name

    def canonical_key(self, key: str) -> str:
        """The key of a URL or an @id, as it would be on the page's canonical URL."""
        if self.page and self.canonical:
            address, mark, fragment = key.partition("#")
            if address == url_key(self.page):
                return url_key(self.canonical) + mark + fragment
        return key


class Facts(NamedTuple):
    """What tells an entity from others."""

    types: list[str]
    top: bool
    name: str
    identifier: str | None
    url: str | None
    position: list[float] | None
    firm: dict[str, str]  # two mentions that differ in one of these are never the same
    hints: dict[str, str]
    languages: list[str]  # of its pages
    scope: int  # of the latest mention
    block: int

    def joined(self, later: "Facts") -> "Facts":
        names = (later.name, self.name) if later.top and not self.top else (self.name, later.name)
        return Facts(
            sorted({*self.types, *later.types}),
            self.top or later.top,
            names[0] or names[1],
            self.identifier or later.identifier,
            self.url or later.url,
            self.position or later.position,
            later.firm | self.firm,
            later.hints | self.hints,
            sorted({*self.languages, *later.languages}),
            later.scope,
            later.block,
        )


def key_of(text: str | bytes) -> int:
    digest = blake2b(text.encode() if isinstance(text, str) else text, digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def link_key(identifier: str, part: bool = False) -> int:
    """The key by which a link finds its target. Nested parts have their own, as they never merge."""
    return key_of(f"{'part' if part else 'id'} {identifier}")


def keys_of(mention: Mention, body: bytes, context: Context, is_on_a_page: bool) -> set[int]:
    """The keys under which other mentions of the entity may be found."""
    node = mention.node
    keys = {link_key(mention.identifier)} if mention.identifier else set()
    if not mention.top:
        return keys
    if "@id" not in node:
        keys.add(key_of(body))
    if GROUP_ID in node:
        site = url_key(context.page or "").partition("/")[0]
        keys.add(key_of(f"group {site} {node[GROUP_ID]}"))
    if name := name_of(node):
        urls = (first(node.get("url")), context.page, context.canonical)
        ties = [f"url {url_key(url)}" for url in urls if type(url) is str]
        ties += [f"code {node[code]}" for code in CODES if code in node]
        if is_on_a_page and context.page is None:
            ties.append(f"page {context.scope}")
        if "address" in node and (street := _street(node)):
            ties.append(f"street {street}")
        name = fold(name)
        keys.update(key_of(f"{tie} {name}") for tie in ties)
    return keys


def exact_key(key: int, facts: Facts) -> int:
    """A narrower key, which finds a repeat among the many different entities that share `key`."""
    return key_of(orjson.dumps([key, facts.name, facts.firm]))


def facts_of(node: Node, top: bool, identifier: str | None, context: Context) -> Facts:
    firm = _firm_facts(node)
    if context.has_namesakes:
        firm = details_of(node) | firm
    url = first(node.get("url"))
    return Facts(
        as_list(node["@type"]),
        top,
        " ".join(re.findall(r"[\w+#]+", (name_of(node) or "").casefold())),
        identifier and context.canonical_key(identifier),
        context.canonical_key(url_key(url)).partition("#")[0] if type(url) is str else None,
        _position(node),
        firm,
        _hints(node),
        [context.language] if context.language else [],
        context.scope,
        context.block,
    )


def details_of(node: Node) -> dict[str, str]:
    """A digest of each plain value, and the price."""
    details = {}
    for name, value in node.items():
        if name not in _NOT_DETAILS and type(value) not in (dict, list):
            details[name] = str(key_of(fold(value) if type(value) is str else str(value)))
    offer = first(node.get("offers"))
    if type(offer) is dict and type(price := offer.get("price", offer.get("lowPrice"))) in (int, float):
        details[f"price in {offer.get('priceCurrency')}"] = f"{price:.2f}"
    return details


def _firm_facts(node: Node) -> dict[str, str]:
    firm = {code: fold(str(first(node[code]))) for code in (*CODES, GROUP_ID) if code in node}
    if street := _street(node):
        firm["street"] = street
    address = first(node.get("address"))
    place = first(node.get("jobLocation") or node.get("location"))
    if not address and type(place) is dict:
        address = first(place.get("address"))
    if type(address) is dict:
        firm |= {key: fold(str(address[key]))[:5] for key in ("postalCode", "addressLocality") if key in address}
    day, _, time = str(first(node.get("startDate")) or "").partition("T")
    if day:
        firm["day"] = day
    if time:
        firm["time"] = time[:5]
    return firm


def _street(node: Node) -> str | None:
    """The start of the street address, which "12 Main St" and "12 Main Street" share."""
    address = first(node.get("address"))
    street = first(address.get("streetAddress")) if type(address) is dict else address
    if type(street) is not str:
        return None
    words = re.findall(r"\w+", street.casefold())
    numbers = [word for word in words if word[0].isdigit()]
    return " ".join(sorted({*words[:2], *numbers[:1]}))


def _hints(node: Node) -> dict[str, str]:
    hints = {key: fold(name) for key in node.keys() & _HINTS if (name := name_of(node[key]))}
    if "telephone" in hints:
        hints["telephone"] = hints["telephone"][-7:]
    if "datePublished" in node:
        hints["year"] = str(first(node["datePublished"]))[:4]
    return hints


def _position(node: Node) -> list[float] | None:
    geo = first(node.get("geo"))
    if type(geo) is not dict:
        return None
    position = [first(geo.get("latitude")), first(geo.get("longitude"))]
    return position if all(type(degrees) in (int, float) for degrees in position) else None


def same_entity(one: Facts, other: Facts, terms: Terms) -> bool:
    """Whether two mentions that share a key agree."""
    if _differ(one.firm, other.firm) or _are_far_apart(one.position, other.position):
        return False
    types, other_types = terms.types(tuple(one.types)), terms.types(tuple(other.types))
    if types.is_page != other_types.is_page and ("Thing",) not in (types.names, other_types.names):
        return False
    is_one_group = GROUP_ID in one.firm and GROUP_ID in other.firm
    if is_one_group or (one.identifier and one.identifier == other.identifier):
        return _names_agree(one, other)
    if not _are_related(types, other_types) or (one.url and other.url and one.url != other.url):
        return False
    if one.scope == other.scope and one.block != other.block and not types.is_part:
        # Two plug-ins, or two syntaxes, describe one page, each with its own @id and its own idea of the byline.
        return not _differ({key: value for key, value in one.hints.items() if key not in _BYLINE}, other.hints)
    return not _have_different_ids(one, other) and not _differ(one.hints, other.hints)


def _differ(one: dict[str, str], other: dict[str, str]) -> bool:
    return any(other.get(key, value) != value for key, value in one.items())


def _are_far_apart(one: list[float] | None, other: list[float] | None) -> bool:
    if not one or not other:
        return False
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) > _SAME_POSITION_DEGREES


def _names_agree(one: Facts, other: Facts) -> bool:
    """For mentions with one @id, which some templates give to everything that they print."""
    short, long = sorted((one.name, other.name), key=len)
    if one.top != other.top or not short or short == long:
        return True
    if one.languages and other.languages and set(one.languages).isdisjoint(other.languages):
        return True  # a translation
    return f" {short} " in f" {long} " and (not one.url or not other.url or one.url == other.url)


def _are_related(types: Types, other: Types) -> bool:
    """Whether they share a type, or one has a type above the other's that says something."""
    if not set(types.names).isdisjoint(other.names):
        return True
    above = types.lineage.intersection(other.names) | other.lineage.intersection(types.names)
    return bool(above - _BROAD_TYPES)


def _have_different_ids(one: Facts, other: Facts) -> bool:
    if not one.identifier or not other.identifier:
        return False
    if one.identifier.startswith("_:") or other.identifier.startswith("_:"):
        return False
    # A relative @id, such as "#shop", resolves differently on each page that repeats the entity.
    fragment = one.identifier.partition("#")[2]
    return not (one.url and other.url and fragment and fragment == other.identifier.partition("#")[2])
