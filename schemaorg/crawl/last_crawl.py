"""The pages of the last crawl, and whether a new copy of one has lost what it was about."""

import gzip
import re
import zlib
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import orjson

from schemaorg.crawl.scope import page_key
from schemaorg.extraction.pages import read_page
from schemaorg.inference.classes import Role, class_of, role
from schemaorg.nodes import Unreadable, first
from schemaorg.normalise.graph import Normaliser
from schemaorg.normalise.text import url_key
from schemaorg.sources.saved_crawl import Page, page_path, read_index
from schemaorg.summary import Tally
from schemaorg.vocabulary import load_vocabulary

_REFERENCE_NUMBER = re.compile(rb'(?<="@ref":)\d+')  # these shift when a page gains or loses an entity


class Copy(NamedTuple):
    page: Page
    body: bytes


class _Entity(NamedTuple):
    type: str
    role: Role
    is_listed: bool  # its own page is another
    content: bytes


class LastCrawl:
    def __init__(self, folder: Path | None) -> None:
        """`folder` is None before the first crawl."""
        self._folder = folder
        self._pages = {page_key(page.url): page for page in read_index(folder)} if folder else {}

    def urls(self) -> list[str]:
        return [page.url for page in self._pages.values()]

    def copy_of(self, url: str) -> Copy | None:
        page = self._pages.get(page_key(url))
        if page is None or self._folder is None:
            return None
        try:
            return Copy(page, gzip.decompress(page_path(self._folder, page).read_bytes()))
        except (OSError, EOFError, zlib.error):
            return None  # so it is fetched in full

    def has_lost_its_subject(self, old: Copy, new: Copy) -> bool:
        """Whether a page has lost a class of its weightiest entities, and says nothing new of such things.

        That is how a "not found" page, a login page or a bot wall looks when it has status 200. It may still carry the
        markup that every page of the site has, and list other pages' things.
        """
        if old.body == new.body:
            return False
        before, now = self._entities(old), self._entities(new)
        if not all(entity.is_listed for entity in before):
            before = {entity for entity in before if not entity.is_listed}
            now = {entity for entity in now if not entity.is_listed}
        weightiest = max((entity.role for entity in before), default=Role.SUBJECT)
        before = {entity for entity in before if entity.role >= weightiest}
        now = {entity for entity in now if entity.role >= weightiest}
        return now <= before and {entity.type for entity in now} < {entity.type for entity in before}

    @cached_property
    def _normaliser(self) -> Normaliser:
        return Normaliser(load_vocabulary())

    def _entities(self, copy: Copy) -> set[_Entity]:
        """A page's top-level entities, without those that only describe the page."""
        vocabulary, tally = self._normaliser.terms.vocabulary, Tally()
        try:
            markup = read_page(copy.body, copy.page.url, copy.page.content_type, tally, copy.page.link)
            mentions = self._normaliser.mentions(markup, 0, len(copy.body), tally)
        except (Unreadable, ValueError, TypeError, RecursionError):  # extraction reports these
            return set()
        own_urls = {url_key(url).partition("?")[0] for url in (markup.url, markup.head.canonical) if url}
        found = set()
        for mention in mentions:
            name = class_of(mention.node, vocabulary)
            if mention.top and name and role(name, vocabulary) > Role.FURNITURE:
                url = first(mention.node.get("url"))
                is_listed = type(url) is str and re.split("[?#]", url_key(url))[0] not in own_urls
                content = _REFERENCE_NUMBER.sub(b"", orjson.dumps(mention.node))
                found.add(_Entity(name, role(name, vocabulary), is_listed, content))
        return found
