"""Scanning a page's bytes, which is several times faster than building its DOM."""

import html
import re
from typing import NamedTuple

from frostwork.encoding import detect_encoding
from w3lib.encoding import html_to_unicode, http_content_type_encoding

_OPAQUE = re.compile(rb"<(!--|s(?:cript|tyle)(?=[\s>]))")
_JSON_LD = re.compile(rb"""\stype\s*=\s*["']?\s*application(?:/|&#?\w+;)ld(?:\+|&#?\w+;| |%2b)json""")
_ATTRIBUTE = re.compile(r"""(?<![\w:-])([\w:-]++)\s*=\s*("[^"]*"|'[^']*'|[^\s>]+)""")
_ENTITY = re.compile(r"&#?\w+;")


class PageParts(NamedTuple):
    """A page in UTF-8."""

    scripts: list[bytes]  # the JSON-LD blocks
    visible: bytes  # the page without its scripts, styles and comments
    lowered: bytes  # the same in lower case, to search in


def split_page(page: bytes, url: str | None, content_type: str | None) -> PageParts:
    if detect_encoding(page, http_content_type_encoding(content_type), url=url) != "UTF-8":
        page = html_to_unicode(content_type, page, url=url)[1].encode()
    lowered = page.lower()
    scripts, visible = [], []
    position = 0
    while opening := _OPAQUE.search(lowered, position):
        visible.append(slice(position, opening.start()))
        closing = b"-->" if opening[1] == b"!--" else b"</" + opening[1]
        end = lowered.find(closing, opening.start() + 2)
        if end < 0:
            end = len(page)
        tag_end = lowered.find(b">", opening.end(), end)
        if opening[1] == b"script" and tag_end >= 0 and _JSON_LD.search(lowered, opening.end(), tag_end):
            scripts.append(page[tag_end + 1 : end])
        closing_end = lowered.find(b">", end)
        position = closing_end + 1 if closing_end >= 0 else len(page)
    visible.append(slice(position, None))
    return PageParts(scripts, _joined(page, visible), _joined(lowered, visible))


def _joined(whole: bytes, pieces: list[slice]) -> bytes:
    view = memoryview(whole)
    return b"".join([view[piece] for piece in pieces])


def attributes_of(tag: str) -> dict[str, str]:
    """The attributes in the text of a start tag, by their names in lower case."""
    return {name.lower(): unescape(value.strip("\"'")) for name, value in _ATTRIBUTE.findall(tag)}


def unescape(text: str) -> str:
    """Decode whole entities only, as `&region=` is part of a URL."""
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()
