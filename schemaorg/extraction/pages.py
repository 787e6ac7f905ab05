"""The markup of an HTML page. Script blocks are found by a scan; a DOM is built only for Microdata and RDFa."""

import re
from itertools import accumulate
from typing import Any, NamedTuple

from frostwork.encoding import detect_encoding
from w3lib.encoding import html_to_unicode, http_content_type_encoding

from schemaorg import limits
from schemaorg.extraction.attributes import read_items
from schemaorg.extraction.jsonld import parse_json
from schemaorg.nodes import Unreadable
from schemaorg.normalise.text import absolute_url
from schemaorg.summary import Tally

_OPAQUE = re.compile(rb"<(!--|s(?:cript|tyle)(?=[\s>]))")
_JSON_LD = re.compile(rb"""\stype\s*=\s*["']?\s*application(?:/|&#?\w+;)ld(?:\+|&#?\w+;| |%2b)json""")
_ADDRESS_TAG = re.compile(rb"<(?:base\s|link\s(?=[^<>]*canonical)|meta\s(?=[^<>]*og:url))[^<>]*>")
_ADDRESS = re.compile(r"""\s(?:href|content)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_LAST_VALUE_BYTES = 2000
_TYPEOF = re.compile(rb"typeof\s*=")
_NESTING_TAG = re.compile(
    rb"<(/?)(?!(?:area|base|br|col|d[dt]|embed|hr|img|input|li|link|meta|option|p|source|t[dhr]|track|wbr)\b)"
    rb"[a-z][^<>]*+(?<!/)>"
)


class Markup(NamedTuple):
    blocks: list[Any]  # JSON-LD values; Microdata and RDFa are turned into the same shape
    url: str | None = None
    base: str | None = None
    is_page: bool = False


def read_page(body: bytes, url: str | None, content_type: str | None, tally: Tally) -> Markup:
    scripts, visible, lowered = split_page(body, url, content_type)
    url, base = addresses(visible, lowered, url)
    blocks = []
    for script in scripts:
        try:
            blocks += parse_json(script.decode(errors="replace").encode())
        except Unreadable as reason:
            tally.drop(str(reason))
    try:
        blocks += _attribute_blocks(visible, lowered)
    except Unreadable as reason:
        tally.drop(str(reason))
    return Markup(blocks, url, base, is_page=True)


def split_page(page: bytes, url: str | None, content_type: str | None) -> tuple[list[bytes], bytes, bytes]:
    """In UTF-8: the JSON-LD blocks, the page without its scripts, styles and comments, and that in lower case."""
    if detect_encoding(page, http_content_type_encoding(content_type), url=url) != "UTF-8":
        page = html_to_unicode(content_type, page, url=url)[1].encode()
    lowered = page.lower()
    scripts, visible = [], []
    position = 0
    while opening := _OPAQUE.search(lowered, position):
        visible.append(slice(position, opening.start()))
        is_comment = opening[1] == b"!--"
        end = lowered.find(b"-->" if is_comment else b"</" + opening[1], opening.start() + 2)
        end = len(page) if end < 0 else end
        content = lowered.find(b">", opening.end(), end)
        if opening[1] == b"script" and _JSON_LD.search(lowered, opening.end(), max(content, 0)):
            scripts.append(page[content + 1 : end])
        position = lowered.find(b">", end) + 1 or len(page)
    visible.append(slice(position, None))
    kept, kept_lowered = (b"".join(map(memoryview(whole).__getitem__, visible)) for whole in (page, lowered))
    return scripts, kept, kept_lowered


def addresses(page: bytes, lowered: bytes, url: str | None) -> tuple[str | None, str | None]:
    """The page's URL and its base. A saved page tells its URL by a canonical link or Open Graph."""
    head_end = lowered.find(b"<body")
    head_end = len(page) if head_end < 0 else head_end
    found: dict[bytes, str] = {}
    if url is None or lowered.find(b"<base", 0, head_end) >= 0:
        for tag in _ADDRESS_TAG.finditer(lowered, 0, head_end):
            if address := _ADDRESS.search(page[tag.start() : tag.end()].decode(errors="replace")):
                found.setdefault(tag[0][1:5], address[address.lastindex or 0])

    def resolved(tag: bytes, against: str | None) -> str | None:
        address = absolute_url(found[tag], against) if tag in found else None
        return address if address and address.startswith("http") else None

    url = url or resolved(b"link", resolved(b"base", None)) or resolved(b"meta", None)
    return url, resolved(b"base", url) or url


def _attribute_blocks(page: bytes, lowered: bytes) -> list[Any]:
    if b"schema" not in lowered:
        return []
    microdata, rdfa = b"itemtype" in lowered, b"typeof" in lowered and _TYPEOF.search(lowered) is not None
    if not microdata and not rdfa:
        return []
    if lowered.count(b"<") > 4 * limits.MAX_ELEMENT_DEPTH:  # HTML parsing is quadratic in depth
        depths = accumulate(-1 if closes else 1 for closes in _NESTING_TAG.findall(lowered))
        if max(depths, default=0) > limits.MAX_ELEMENT_DEPTH:
            raise Unreadable(f"elements nested over {limits.MAX_ELEMENT_DEPTH:,} deep")
    start, end = (0, len(page)) if rdfa else _marked_stretch(lowered)
    return read_items(page[start:], end - start, microdata, rdfa)


def _marked_stretch(lowered: bytes) -> tuple[int, int]:
    """The part of a page that holds its Microdata, which is often one card among menus and comments."""
    if b"itemref" in lowered:
        return 0, len(lowered)
    first = lowered.find(b"itemtype")
    start = max(0, lowered.rfind(b"<div", 0, first))
    table = lowered.find(b"<table", 0, start)  # rows mean nothing without their table
    end = lowered.find(b"<div", lowered.rfind(b"itemprop") + _LAST_VALUE_BYTES)
    return start if table < 0 else table, end if end > first else len(lowered)
