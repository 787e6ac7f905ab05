"""The links in a page, and what the page lets a crawler do."""

import re
from typing import NamedTuple

from schemaorg.crawl.http import ROBOT_NAME
from schemaorg.crawl.robots import directives
from schemaorg.extraction.head import read_head
from schemaorg.extraction.html import attributes_of, split_page
from schemaorg.sources.saved_crawl import Page

# A scan, where a parser would take quadratic time over deep nesting.
_TAG = re.compile(r"""<(a|area|link|meta)\s((?:[^<>"']++|"[^"]{0,4000}+"|'[^'<]{0,4000}+')*+)>""", re.IGNORECASE)


class PageLinks(NamedTuple):
    base: str
    links: list[str]  # as written; only those that may be followed
    may_index: bool


def page_links(page: Page, body: bytes) -> PageLinks:
    parts = split_page(body, page.url, page.content_type)
    head = read_head(parts, page.url, page.link)
    links = {head.canonical or ""}
    robots = (page.robots or "").splitlines()
    for tag, inside in _TAG.findall(parts.visible.decode(errors="replace")):
        attributes = attributes_of(inside)
        relation = attributes.get("rel", "").lower()
        if tag.lower() == "meta":
            content = attributes.get("content", "")
            if attributes.get("name", "").lower() in ("robots", ROBOT_NAME):
                robots.append(content)
            elif attributes.get("http-equiv", "").lower() == "refresh":
                links.add(content.partition("=")[2].strip("'\""))
        elif "nofollow" not in relation and (tag.lower() != "link" or relation == "next"):
            links.add(attributes.get("href", ""))
    asked = directives(robots)
    followed = set() if "nofollow" in asked else {link.partition("#")[0] for link in links} - {""}
    return PageLinks(head.base or page.url, sorted(followed), "noindex" not in asked)
