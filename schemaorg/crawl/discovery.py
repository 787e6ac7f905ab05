"""The URLs in a page or a sitemap."""

import gzip
import html
import io
import re
import zlib

from w3lib.encoding import html_to_unicode

from schemaorg.extraction.pages import addresses, split_page
from schemaorg.limits import MAX_SITEMAP_BYTES
from schemaorg.nodes import Unreadable

# Scans, where a parser would resolve entities and take quadratic time over deep nesting.
_LINK_TAG = re.compile(r"""<(a|area|link|meta)\s((?:[^<>"']++|"[^"]{0,4000}+"|'[^'<]{0,4000}+')*+)>""", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""(?<![\w-])(href|rel|name|content|http-equiv)\s*=\s*("[^"]*"|'[^']*'|\S+)""", re.IGNORECASE)
_SITEMAP = re.compile(r"<(?:\w+:)?(urlset|sitemapindex)\b")
_LOCATION = re.compile(r"<(?!image:|video:)(?:\w+:)?loc>\s*+(?:<!\[CDATA\[([^\]]*+)|([^<]*+))")
_ENTITY = re.compile(r"&#?\w+;")


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text).strip()


def page_links(body: bytes, url: str, content_type: str | None) -> tuple[str, set[str]]:
    """The page's base URL, and the links that it lets a crawler follow."""
    _, visible, lowered = split_page(body, url, content_type)
    links = set()
    for tag, inside in _LINK_TAG.findall(visible.decode(errors="replace")):
        given = {name.lower(): value.strip("\"'") for name, value in _ATTRIBUTE.findall(inside)}
        relation, content = given.get("rel", "").lower(), given.get("content", "")
        if given.get("name", "").lower() == "robots" and re.search(r"(?i)nofollow|none", content):
            return url, set()
        if given.get("http-equiv", "").lower() == "refresh":
            links.add(content.partition("=")[2].strip("'\""))
        elif "href" in given and "nofollow" not in relation and (tag.lower() != "link" or relation == "next"):
            links.add(given["href"])
    return addresses(visible, lowered, url)[1] or url, {_unescaped(link).partition("#")[0] for link in links} - {""}


def sitemap_links(body: bytes) -> tuple[bool, list[str]]:
    """Whether the sitemap lists further sitemaps, and its URLs. It may be XML or plain text, and gzipped."""
    if body.startswith(b"\x1f\x8b"):
        try:
            body = gzip.GzipFile(fileobj=io.BytesIO(body)).read(MAX_SITEMAP_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise Unreadable("not a sitemap") from None
    if len(body) > MAX_SITEMAP_BYTES:
        raise Unreadable("too large")
    text = html_to_unicode(None, body)[1]
    if root := _SITEMAP.search(text, 0, 10_000):
        return root[1] == "sitemapindex", [raw.strip() or _unescaped(plain) for raw, plain in _LOCATION.findall(text)]
    if not text.lstrip().startswith("http"):
        raise Unreadable("not a sitemap")
    return False, text.split()
