"""A shard: the mentions in one slice of the documents, as a SQLite file."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import orjson

from schemaorg.extraction.markup import read_markup
from schemaorg.merging.identity import key_of, keys_of
from schemaorg.nodes import Unreadable
from schemaorg.normalise.graph import Normaliser
from schemaorg.sources.documents import Document, read_documents
from schemaorg.summary import Tally
from schemaorg.vocabulary import Vocabulary

SHARD_VERSION = 1
DOCUMENT_SHIFT = 26  # a mention's number is its document's, then its place in that document
_BATCH = 500
_TABLES = f"""
PRAGMA user_version = {SHARD_VERSION};
CREATE TABLE mentions(number INTEGER PRIMARY KEY, top, part, scope, block, identifier, origin, page, body);
CREATE TABLE keys(key INTEGER, number INTEGER);
CREATE TABLE tally(shard, shards, json);
"""


class Row(NamedTuple):
    """A mention, as stored."""

    number: int
    top: bool
    part: bool
    scope: int  # its page or record
    block: int
    identifier: str | None
    origin: str
    page: str | None
    body: bytes


def scratch_database(path: Path) -> sqlite3.Connection:
    """A database that is thrown away if its writer fails, and so needs no journal."""
    path.unlink(missing_ok=True)
    database = sqlite3.connect(path)
    database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA page_size = 16384;")
    return database


def link_key(identifier: str, part: bool = False) -> int:
    """The key by which a link finds its target. Nested parts have their own, as they never merge."""
    return key_of(f"{'part' if part else 'id'} {identifier}")


def extract_shard(
    files: Sequence[Path], destination: Path, vocabulary: Vocabulary, shard: int = 0, shards: int = 1
) -> None:
    """Extract and normalise every `shards`-th document of `files`, starting from the `shard`-th."""
    normaliser, tally = Normaliser(vocabulary), Tally()
    rows: list[Row] = []
    keys: list[tuple[int, int]] = []
    with closing(scratch_database(destination)) as database:

        def flush() -> None:
            database.executemany("INSERT INTO mentions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
            database.executemany("INSERT INTO keys VALUES (?, ?)", keys)
            rows.clear()
            keys.clear()

        database.executescript(_TABLES)
        for index, document in enumerate(read_documents(files)):
            if index % shards != shard:
                continue
            for row, found in _rows(document, index, normaliser, tally):
                rows.append(row)
                keys += [(key, row.number) for key in found]
                if len(rows) >= _BATCH:
                    flush()
        flush()
        database.execute("INSERT INTO tally VALUES (?, ?, ?)", (shard, shards, orjson.dumps(tally.to_json())))
        database.commit()


def _rows(document: Document, index: int, normaliser: Normaliser, tally: Tally) -> Iterator[tuple[Row, list[int]]]:
    tally.document, tally.page = index, document.origin
    tally.counts["documents"] += 1
    start = scope = index << DOCUMENT_SHIFT
    try:
        content = document.read()
        for markup in read_markup(document, content, tally):
            tally.page = markup.url or document.origin
            mentions = normaliser.mentions(markup, scope, len(content), tally)
            for mention in mentions:
                body, is_part = orjson.dumps(mention.node), mention.types.is_part
                if is_part and not mention.top:
                    keys = (
                        [link_key(mention.identifier, part=True)]
                        if "@id" in mention.node and mention.identifier
                        else []
                    )
                else:
                    keys = keys_of(mention, body, markup.url, scope if markup.is_page else None)
                place = (scope, mention.block, mention.identifier, tally.page, markup.url)
                yield Row(mention.number, mention.top, is_part, *place, body), keys
            scope += len(mentions)
    except Unreadable as reason:
        tally.drop(str(reason))
    except (ValueError, TypeError, RecursionError) as error:  # one page that nobody foresaw must not end a build
        tally.drop(f"unforeseen markup ({type(error).__name__})")
    tally.counts["bare"] += scope == start
