"""The markup of an HTML page. Script blocks are found by a scan; a DOM is built only for Microdata and RDFa."""

import re
from itertools import accumulate
from typing import Any, NamedTuple

from w3lib.encoding import html_to_unicode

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
    encoding, text = html_to_unicode(content_type, body, url=url)
    scripts, visible = split_page(body if encoding == "utf-8" else text.encode())
    lowered = visible.lower()
    url, base = _addresses(visible, lowered, url)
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


def split_page(page: bytes) -> tuple[list[bytes], bytes]:
    """The JSON-LD blocks, and the page without its scripts, styles and comments."""
    lowered = page.lower()
    scripts, visible = [], []
    position = 0
    while opening := _OPAQUE.search(lowered, position):
        visible.append(page[position : opening.start()])
        is_comment = opening[1] == b"!--"
        end = lowered.find(b"-->" if is_comment else b"</" + opening[1], opening.start() + 2)
        end = len(page) if end < 0 else end
        content = lowered.find(b">", opening.end(), end)
        if opening[1] == b"script" and _JSON_LD.search(lowered, opening.end(), max(content, 0)):
            scripts.append(page[content + 1 : end])
        position = lowered.find(b">", end) + 1 or len(page)
    visible.append(page[position:])
    return scripts, b"".join(visible)


def base_of(page: bytes, url: str) -> str:
    return _addresses(page, page.lower(), url)[1] or url


def _addresses(page: bytes, lowered: bytes, url: str | None) -> tuple[str | None, str | None]:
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
    microdata = lowered.find(b"itemtype")
    rdfa = _TYPEOF.search(lowered) is not None
    if microdata < 0 and not rdfa:
        return []
    if lowered.count(b"<") > 4 * limits.MAX_ELEMENT_DEPTH:  # HTML parsing is quadratic in depth
        depths = accumulate(-1 if closes else 1 for closes in _NESTING_TAG.findall(lowered))
        if max(depths, default=0) > limits.MAX_ELEMENT_DEPTH:
            raise Unreadable(f"elements nested over {limits.MAX_ELEMENT_DEPTH:,} deep")
    return read_items(page, microdata >= 0, rdfa)
