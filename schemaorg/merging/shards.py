"""A shard: the mentions in one slice of the documents, as a SQLite file."""

import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import orjson

from schemaorg.extraction.formats import read_markup
from schemaorg.markup import Markup
from schemaorg.merging.identity import Context, keys_of, link_key
from schemaorg.merging.namesakes import find_namesakes
from schemaorg.merging.translations import EDITIONS_TABLE, edition_of
from schemaorg.nodes import Unreadable
from schemaorg.normalise.graph import Normaliser
from schemaorg.normalise.mentions import Mention
from schemaorg.sources.documents import read_documents
from schemaorg.sources.files import CUT_OFF, Document
from schemaorg.summary import Tally
from schemaorg.vocabulary import Vocabulary

SHARD_VERSION = 2
DOCUMENT_SHIFT = 26  # a mention's number is its document's, then its place in that document
_BATCH = 500


class StoredMention(NamedTuple):
    number: int
    top: bool
    part: bool
    identifier: str | None
    origin: str  # where a person can find it
    scope: int  # these six are its `Context`
    block: int
    page: str | None
    canonical: str | None
    language: str | None
    has_namesakes: bool
    body: bytes  # its node, as JSON

    @property
    def context(self) -> Context:
        return Context(self.scope, self.block, self.page, self.canonical, self.language, self.has_namesakes)


MENTION_COLUMNS = f"number INTEGER PRIMARY KEY, {', '.join(StoredMention._fields[1:])}"
MENTION_VALUES = f"VALUES ({', '.join('?' * len(StoredMention._fields))})"
_TABLES = f"""
PRAGMA user_version = {SHARD_VERSION};
CREATE TABLE mentions({MENTION_COLUMNS});
CREATE TABLE keys(key INTEGER, number INTEGER);
CREATE TABLE tally(shard, shards, json);
{EDITIONS_TABLE}
"""


def scratch_database(path: Path) -> sqlite3.Connection:
    """A database that is thrown away if its writer fails, and so needs no journal."""
    path.unlink(missing_ok=True)
    database = sqlite3.connect(path)
    database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA page_size = 16384;")
    return database


def extract_shard(
    files: Sequence[Path], destination: Path, vocabulary: Vocabulary, shard: int = 0, shards: int = 1
) -> None:
    """Extract and normalise every `shards`-th document of `files`, starting from the `shard`-th."""
    with closing(scratch_database(destination)) as database:
        database.executescript(_TABLES)
        writer = _ShardWriter(database, Normaliser(vocabulary))
        for index, document in enumerate(read_documents(files)):
            if index % shards == shard:
                writer.add(document, index)
        writer.flush()
        database.execute("INSERT INTO tally VALUES (?, ?, ?)", (shard, shards, orjson.dumps(writer.tally.to_json())))
        database.commit()


class _ShardWriter:
    def __init__(self, database: sqlite3.Connection, normaliser: Normaliser) -> None:
        self._database, self._normaliser = database, normaliser
        self._mentions: list[StoredMention] = []
        self._keys: list[tuple[int, int]] = []
        self.tally = Tally()

    def add(self, document: Document, index: int) -> None:
        tally = self.tally
        tally.document, tally.page = index, document.origin
        tally.counts["documents"] += 1
        start = scope = index << DOCUMENT_SHIFT
        try:
            content = document.read()
            for markup in read_markup(document, content, tally):
                tally.page = markup.url or document.origin
                mentions = self._normaliser.mentions(markup, scope, len(content), tally)
                self._add_mentions(mentions, markup, scope)
                if edition := edition_of(index, markup.head, mentions):
                    edition.write(self._database)
                scope += len(mentions)
        except Unreadable as reason:
            tally.drop(CUT_OFF if document.is_whole_file else str(reason))
        except (ValueError, TypeError, RecursionError) as error:  # one page that nobody foresaw must not end a build
            tally.drop(f"unforeseen markup ({type(error).__name__})")
        if scope == start:
            tally.note_no_markup()

    def _add_mentions(self, mentions: list[Mention], markup: Markup, scope: int) -> None:
        head = markup.head
        namesakes = find_namesakes(mentions, self._normaliser.terms)
        for mention in mentions:
            number, identifier, is_part = mention.number, mention.identifier, mention.types.is_part
            context = Context(scope, mention.block, head.url, head.canonical, head.language, number in namesakes)
            body = orjson.dumps(mention.node)
            if mention.top or not is_part:
                self._keys += [(key, number) for key in keys_of(mention, body, context, markup.is_page)]
            elif identifier and "@id" in mention.node:
                self._keys.append((link_key(identifier, part=True), number))
            stored = StoredMention(number, mention.top, is_part, identifier, self.tally.page, *context, body)
            self._mentions.append(stored)
        if len(self._mentions) >= _BATCH:
            self.flush()

    def flush(self) -> None:
        self._database.executemany(f"INSERT INTO mentions {MENTION_VALUES}", self._mentions)
        self._database.executemany("INSERT INTO keys VALUES (?, ?)", self._keys)
        self._mentions.clear()
        self._keys.clear()
