"""Every URL that a crawl has met and what became of it, on disk, so that a killed crawl resumes."""

import sqlite3
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import orjson

from schemaorg.crawl.scope import page_key
from schemaorg.sources.saved_crawl import Page

_RETRY_DEPTH = 1_000_000
_TABLES = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS urls(key PRIMARY KEY, url, depth, is_sitemap, state, reason, page);
CREATE INDEX IF NOT EXISTS queue ON urls(state, depth);
CREATE TABLE IF NOT EXISTS translations(key PRIMARY KEY, link);
"""


class State(StrEnum):
    QUEUED = "queued"
    ACTIVE = "active"
    FETCHED = "fetched"
    UNCHANGED = "unchanged"  # the site answered a conditional request with 304
    KEPT = "kept"  # it can't be read now, so the last crawl's copy stays
    DROPPED = "dropped"  # the last crawl had it, and this one has not
    SITEMAP = "sitemap"
    ABSENT = "absent"  # a sitemap that we only guessed at
    SKIPPED = "skipped"
    FAILED = "failed"
    FAILED_FOR_NOW = "failed for now"


class Visit(NamedTuple):
    url: str
    depth: int  # the lowest is fetched first
    is_sitemap: bool = False


class Outcome(NamedTuple):
    """The URLs that ended in one state for one reason."""

    reason: str
    urls: int
    example: str


class Frontier:
    def __init__(self, folder: Path) -> None:
        self._database = sqlite3.connect(folder / "frontier.sqlite")
        self._database.executescript(_TABLES)

    def commit(self) -> None:
        self._database.commit()

    def close(self) -> None:
        self._database.close()

    def resume(self) -> None:
        """Queue again what was in flight, and give passing failures one more try, after everything else."""
        self._database.execute("UPDATE urls SET state = 'queued' WHERE state = 'active'")
        retry = "UPDATE urls SET state = 'queued', depth = ?1 WHERE state = 'failed for now' AND depth < ?1"
        self._database.execute(retry, (_RETRY_DEPTH,))

    def add(self, visits: Iterable[tuple[Visit, str | None]]) -> int:
        """Queue those that are new, or skip them for the reason given. Returns how many were new."""
        rows = [(page_key(v.url), *v, State.SKIPPED if reason else State.QUEUED, reason) for v, reason in visits]
        insert = "INSERT OR IGNORE INTO urls(key, url, depth, is_sitemap, state, reason) VALUES (?, ?, ?, ?, ?, ?)"
        return self._database.executemany(insert, rows).rowcount

    def add_translations(self, url: str, link_header: str) -> None:
        self._database.execute("INSERT OR REPLACE INTO translations VALUES (?, ?)", (page_key(url), link_header))

    def take(self) -> Visit | None:
        query = "SELECT url, depth, is_sitemap FROM urls WHERE state = 'queued' ORDER BY depth, rowid LIMIT 1"
        row = self._database.execute(query).fetchone()
        if row is None:
            return None
        self.finish(row[0], State.ACTIVE)
        return Visit(*row)

    def finish(self, url: str, state: State, reason: str | None = None) -> None:
        """Record what became of a URL, unless a redirect has already brought its page."""
        update = "UPDATE urls SET state = ?, reason = ? WHERE key = ? AND page IS NULL"
        self._database.execute(update, (state, reason, page_key(url)))

    def store(self, page: Page, state: State, reason: str | None = None) -> None:
        insert = "INSERT OR REPLACE INTO urls(key, url, state, reason, page) VALUES (?, ?, ?, ?, ?)"
        self._database.execute(insert, (page_key(page.url), page.url, state, reason, orjson.dumps(tuple(page))))

    def has_page(self, url: str) -> bool:
        query = "SELECT 1 FROM urls WHERE key = ? AND page IS NOT NULL"
        return self._database.execute(query, (page_key(url),)).fetchone() is not None

    def skip_the_rest(self, reason: str) -> None:
        self._database.execute("UPDATE urls SET state = 'skipped', reason = ? WHERE state = 'queued'", (reason,))

    def count(self, *states: State) -> int:
        query = "SELECT count(*) FROM urls WHERE state = ?"
        return sum(self._database.execute(query, (state,)).fetchone()[0] for state in states)

    def outcomes(self, *states: State) -> list[Outcome]:
        """The commonest reason first."""
        marks = ", ".join("?" * len(states))
        query = f"SELECT reason, count(*), min(url) FROM urls WHERE state IN ({marks}) GROUP BY 1 ORDER BY 2 DESC, 1"
        return [Outcome(*row) for row in self._database.execute(query, states)]

    def pages(self) -> Iterator[Page]:
        """By URL, so that the order doesn't depend on which response came first."""
        query = "SELECT page, link FROM urls LEFT JOIN translations USING (key) WHERE page IS NOT NULL ORDER BY key"
        for stored, translations in self._database.execute(query):
            page = Page(*orjson.loads(stored))
            if translations and translations not in (page.link or ""):
                page = page._replace(link=f"{translations}, {page.link}" if page.link else translations)
            yield page
