"""The URLs in a sitemap: XML, an index of sitemaps, an RSS or Atom feed, or plain text. Any may be gzipped."""

import gzip
import io
import re
import zlib
from typing import NamedTuple

from w3lib.encoding import html_to_unicode

from schemaorg.crawl.http import Skipped
from schemaorg.extraction.html import attributes_of, unescape
from schemaorg.limits import MAX_SITEMAP_BYTES

# Scans, since many sitemaps are not well-formed, and an XML parser would resolve entities.
_ROOT = re.compile(r"<(?:\w+:)?(urlset|sitemapindex|rss|RDF|feed)\b")
_TEXT = r"\s*+(?:<!\[CDATA\[([^\]]*+)|([^<]*+))"
_LOCATION = re.compile(rf"<(?!image:|video:)(?:\w+:)?loc>{_TEXT}")
_RSS_LINK = re.compile(rf"<link>{_TEXT}")
_LINK_TAG = re.compile(r"<(?:\w+:)?link\s[^<>]*+>")
_URL_START = re.compile(r"<(?:\w+:)?url>")


class Sitemap(NamedTuple):
    urls: list[str]
    is_index: bool = False  # its URLs are those of further sitemaps
    translations: tuple[tuple[str, str], ...] = ()  # a URL, and its hreflang links as a Link header would give them


def read_sitemap(body: bytes) -> Sitemap:
    text = html_to_unicode(None, _decompressed(body))[1]
    root = _ROOT.search(text, 0, 10_000)
    if root is None:
        if not text.lstrip().startswith("http"):
            raise Skipped("not a sitemap")
        return Sitemap(text.split())
    if root[1] == "feed":
        links = map(attributes_of, _LINK_TAG.findall(text))
        return Sitemap([link.get("href", "") for link in links if link.get("rel", "alternate") == "alternate"])
    if root[1] in ("rss", "RDF"):
        return Sitemap(_texts(_RSS_LINK, text))
    return Sitemap(_texts(_LOCATION, text), root[1] == "sitemapindex", _translations(text))


def _decompressed(body: bytes) -> bytes:
    if body.startswith(b"\x1f\x8b"):
        try:
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_SITEMAP_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise Skipped("not a sitemap") from None
    if len(body) > MAX_SITEMAP_BYTES:
        raise Skipped("too large")
    return body


def _texts(element: re.Pattern[str], text: str) -> list[str]:
    return [cdata.strip() or unescape(plain) for cdata, plain in element.findall(text)]


def _translations(text: str) -> tuple[tuple[str, str], ...]:
    found = []
    for entry in _URL_START.split(text) if "hreflang" in text else ():
        links = [link for link in map(attributes_of, _LINK_TAG.findall(entry)) if link.keys() >= {"href", "hreflang"}]
        header = ", ".join(f'<{link["href"]}>; rel="alternate"; hreflang="{link["hreflang"]}"' for link in links)
        found += [(url, header) for url in _texts(_LOCATION, entry) if header]
    return tuple(found)
