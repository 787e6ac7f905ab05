"""What a page's head and its Link header say of it: its URL, its canonical URL, its language and its translations."""

import re

from schemaorg.extraction.html import PageParts, attributes_of
from schemaorg.markup import Head
from schemaorg.normalise.text import absolute_url, url_key

DEFAULT_EDITION = "x-default"  # the hreflang of the page for visitors of any other language

_TAG = re.compile(rb"<(html|base|link(?=[^<>]*(?:canonical|hreflang))|meta(?=[^<>]*og:url))\s[^<>]*>")
_HEADER_LINK = re.compile(r"<([^<>]*)>([^<]*)")
_LATER_PAGE = re.compile(r"[?&/](?:page|paged|pg|start|offset)[=/-]\d|[?&]p=\d", re.IGNORECASE)


def read_head(page: PageParts, url: str | None, link_header: str | None = None) -> Head:
    """`url` is None for a saved page, which tells its own by a canonical link or Open Graph."""
    tags = _tags(page)
    links = tags["link"] + _header_links(link_header or "")
    written_base = _first(tags["base"], "href")
    base = _web_address(written_base, url) or url
    canonical_links = [link for link in links if "canonical" in link.get("rel", "").lower()]
    canonical = _web_address(_first(canonical_links, "href"), base)
    if url is None:
        url = canonical or _web_address(_first(tags["meta"], "content"), None)
        base = _web_address(written_base, url) or url
    if url is None or canonical is None or not _is_same_page(url, canonical):
        canonical = None

    alternates = []
    for link in links:
        if link.get("hreflang") and (address := _web_address(link.get("href"), base)):
            alternates.append((link["hreflang"].lower(), address))
    language = _listed_language(url, alternates) or _listed_language(canonical, alternates)
    language = language or _first(tags["html"], "lang")
    return Head(url, base, canonical, language[:2].lower() if language else None, tuple(alternates))


def is_home_page(url: str) -> bool:
    return "/" not in url_key(url)


def _tags(page: PageParts) -> dict[str, list[dict[str, str]]]:
    """The attributes of the head's telling tags, by tag."""
    head_end = page.lowered.find(b"<body")
    found: dict[str, list[dict[str, str]]] = {"html": [], "base": [], "link": [], "meta": []}
    for tag in _TAG.finditer(page.lowered, 0, head_end if head_end >= 0 else len(page.lowered)):
        found[tag[1].decode()].append(attributes_of(page.visible[tag.start() : tag.end()].decode(errors="replace")))
    return found


def _header_links(header: str) -> list[dict[str, str]]:
    """A Link header's entries, as the attributes of link tags."""
    return [
        attributes_of(re.sub("[;,]", " ", parameters)) | {"href": target}
        for target, parameters in _HEADER_LINK.findall(header)
    ]


def _first(tags: list[dict[str, str]], attribute: str) -> str | None:
    return next((tag[attribute] for tag in tags if tag.get(attribute)), None)


def _web_address(written: str | None, base: str | None) -> str | None:
    address = absolute_url(written, base) if written else None
    return address if address and address.startswith("http") else None


def _is_same_page(url: str, canonical: str) -> bool:
    """Themes wrongly name the home page as every page's canonical URL, and a listing's first page as the others'."""
    if _LATER_PAGE.search(url) and not _LATER_PAGE.search(canonical):
        return False
    return not is_home_page(canonical) or is_home_page(url.partition("?")[0])


def _listed_language(url: str | None, alternates: list[tuple[str, str]]) -> str | None:
    for language, address in alternates:
        if url and language != DEFAULT_EDITION and url_key(address) == url_key(url):
            return language
    return None
