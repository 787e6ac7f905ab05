"""Pages that name one another by hreflang are editions of one page. Only one is read: the English one, if any."""

import sqlite3
from typing import NamedTuple

import orjson

from schemaorg.extraction.head import DEFAULT_EDITION, is_home_page
from schemaorg.markup import Head
from schemaorg.normalise.mentions import Mention
from schemaorg.normalise.text import url_key

EDITIONS_TABLE = "CREATE TABLE editions(document INTEGER PRIMARY KEY, url, rank, entities, keys, translations);"


class Edition(NamedTuple):
    document: int
    url: str
    rank: int  # the lowest is preferred
    entities: int
    keys: list[str]  # of its own URLs
    translations: list[str]  # the keys of the other editions' URLs

    def write(self, database: sqlite3.Connection) -> None:
        lists = [orjson.dumps(keys).decode() for keys in (self.keys, self.translations)]
        values = (self.document, self.url, self.rank, self.entities, *lists)
        database.execute("INSERT INTO editions VALUES (?, ?, ?, ?, ?, ?)", values)


def edition_of(document: int, head: Head, mentions: list[Mention]) -> Edition | None:
    """None for a page that names no translation."""
    if not head.alternates or not head.url:
        return None
    keys = {url_key(url) for url in (head.url, head.canonical) if url}
    translations = set()
    is_default = False
    for language, url in head.alternates:
        if url_key(url) in keys:
            is_default = is_default or language == DEFAULT_EDITION
        elif language != DEFAULT_EDITION or not is_home_page(url):  # often the same for all of a site's pages
            translations.add(url_key(url))
    rank = (0 if head.language == "en" else 2) + (0 if is_default else 1)
    entities = sum(mention.top and not mention.types.is_part and not mention.types.is_page for mention in mentions)
    return Edition(document, head.url, rank, entities, sorted(keys), sorted(translations))


def superseded_pages(database: sqlite3.Connection) -> dict[int, str]:
    """By document, the URL of each page that a preferred one names as its translation.

    A page with more entities than the preferred one stays, since leaving it out would lose some.
    """
    database.executescript(
        """CREATE TABLE edition_keys AS SELECT document, value AS key FROM editions, json_each(keys);
        CREATE INDEX editions_by_key ON edition_keys(key);"""
    )
    query = """SELECT other.document, other.url
        FROM editions AS preferred, json_each(preferred.translations) AS named
        CROSS JOIN edition_keys ON edition_keys.key = named.value
        CROSS JOIN editions AS other ON other.document = edition_keys.document
        WHERE (preferred.rank, preferred.url) < (other.rank, other.url) AND preferred.entities >= other.entities
        ORDER BY other.document"""
    return dict(database.execute(query))
