"""Every URL that a crawl has met and what became of it, on disk, so that a killed crawl resumes."""

import sqlite3
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from schemaorg.crawl.scope import page_key

_RETRY_DEPTH = 1_000_000
_TABLES = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS urls(
    key PRIMARY KEY, url, depth, is_sitemap, state, reason, file, content_type, etag, modified, may_pass DEFAULT 0
);
CREATE INDEX IF NOT EXISTS queue ON urls(state, depth);
"""


class Visit(NamedTuple):
    url: str
    depth: int  # links from a start URL; sitemaps come before all pages
    is_sitemap: bool = False


class Page(NamedTuple):
    """A line of the crawl's index."""

    url: str
    file: str  # in pages/, named after its content
    content_type: str | None
    etag: str | None
    modified: str | None


class Frontier:
    """A URL is queued, then active, then a page, a sitemap, skipped or failed. `commit` makes changes last."""

    def __init__(self, folder: Path) -> None:
        self._database = sqlite3.connect(folder / "frontier.sqlite")
        self._database.executescript(_TABLES)
        self._execute = self._database.execute
        self.commit, self.close = self._database.commit, self._database.close

    def resume(self) -> None:
        """Queue again what was in flight, and give passing failures one more try, after everything else."""
        self._execute("UPDATE urls SET state = 'queued' WHERE state = 'active'")
        retry = "UPDATE urls SET state = 'queued', depth = ?1 WHERE state = 'failed' AND may_pass AND depth < ?1"
        self._execute(retry, (_RETRY_DEPTH,))

    def add(self, visits: Iterable[tuple[Visit, str | None]]) -> int:
        """Queue those that are new, or skip them for the reason given. Returns how many were new."""
        rows = [(page_key(v.url), *v, "skipped" if reason else "queued", reason) for v, reason in visits]
        insert = "INSERT OR IGNORE INTO urls(key, url, depth, is_sitemap, state, reason) VALUES (?, ?, ?, ?, ?, ?)"
        return self._database.executemany(insert, rows).rowcount

    def take(self) -> Visit | None:
        query = "SELECT url, depth, is_sitemap FROM urls WHERE state = 'queued' ORDER BY depth, rowid LIMIT 1"
        row = self._execute(query).fetchone()
        if row is None:
            return None
        self.finish(row[0], "active")
        return Visit(*row)

    def finish(self, url: str, state: str, reason: str | None = None, may_pass: bool = False) -> None:
        update = "UPDATE urls SET state = ?, reason = ?, may_pass = ? WHERE key = ? AND state != 'page'"
        self._execute(update, (state, reason, may_pass, page_key(url)))

    def has_page(self, url: str) -> bool:
        return bool(self._execute("SELECT 1 FROM urls WHERE key = ? AND state = 'page'", (page_key(url),)).fetchone())

    def store(self, page: Page, how: str) -> None:
        columns = "key, state, reason, url, file, content_type, etag, modified"
        insert = f"INSERT OR REPLACE INTO urls({columns}) VALUES (?, 'page', ?, ?, ?, ?, ?, ?)"
        self._execute(insert, (page_key(page.url), how, *page))

    def skip_the_rest(self, reason: str) -> None:
        self._execute("UPDATE urls SET state = 'skipped', reason = ? WHERE state = 'queued'", (reason,))

    def count(self, state: str) -> int:
        return self._execute("SELECT count(*) FROM urls WHERE state = ?", (state,)).fetchone()[0]

    def reasons(self, state: str) -> list[tuple[str, int, str]]:
        """Each reason with its count and an example URL, commonest first."""
        query = "SELECT reason, count(*), min(url) FROM urls WHERE state = ? GROUP BY 1 ORDER BY 2 DESC, 1"
        return self._execute(query, (state,)).fetchall()

    def pages(self) -> Iterator[Page]:
        """By URL, so that the order doesn't depend on which response came first."""
        query = "SELECT url, file, content_type, etag, modified FROM urls WHERE state = 'page' ORDER BY key"
        return (Page(*row) for row in self._execute(query))
