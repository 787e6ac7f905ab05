"""All shards as one set of entities, indexed on disk so that memory stays flat."""

import heapq
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from fractions import Fraction
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

import orjson

from askschema.errors import AskSchemaError
from schemaorg.merging.clusters import CANDIDATES, Clusters
from schemaorg.merging.combine import combine
from schemaorg.merging.identity import link_key
from schemaorg.merging.shards import (
    DOCUMENT_SHIFT,
    MENTION_COLUMNS,
    MENTION_VALUES,
    SHARD_VERSION,
    StoredMention,
    scratch_database,
)
from schemaorg.merging.translations import EDITIONS_TABLE, superseded_pages
from schemaorg.nodes import Node
from schemaorg.normalise.terms import Terms
from schemaorg.summary import Tally

LARGE_BYTES = 8192  # a nested entity that merging makes larger becomes top-level, rather than be copied everywhere
_TABLES = f"""
PRAGMA cache_size = -16000;
CREATE TABLE keys(key INTEGER, number INTEGER);
CREATE TABLE merged({MENTION_COLUMNS});
{EDITIONS_TABLE}
"""
_COPY_SHARD = """
INSERT INTO main.keys SELECT * FROM shard.keys;
INSERT INTO main.editions SELECT * FROM shard.editions;
DETACH shard;
"""


class Entity(NamedTuple):
    mention: StoredMention  # all its mentions, combined
    is_shared: bool = False  # it has several
    is_renamed: bool = False  # another entity has its @id


class EntityIndex:
    """An entity goes by the number of its first mention, its leader."""

    def __init__(self, shards: Sequence[Path], scratch: Path, terms: Terms, tally: Tally, stack: ExitStack) -> None:
        self._terms, self._tally = terms, tally
        self._database = stack.enter_context(closing(scratch_database(scratch)))
        self._database.executescript(_TABLES)
        self._shards: dict[tuple[int, int], sqlite3.Connection] = {}  # by shard and number of shards
        for path in shards:
            self._open(path, stack)
        self._divisions = {count for _, count in self._shards}  # hosts divide their slices by their own cores
        if sum(Fraction(1, count) for _, count in self._shards) != 1:
            raise AskSchemaError("These shards are not those of one extraction. Delete them, and build again.")
        self.superseded = superseded_pages(self._database)
        if self.superseded:
            self._database.create_function("is_superseded", 1, self._is_superseded)
            self._database.execute("DELETE FROM keys WHERE is_superseded(number)")
        self._database.execute("CREATE INDEX keys_by_key ON keys(key, number)")
        self._clusters = Clusters(self._database, terms)
        self._cluster()
        self._combine()

    def _open(self, path: Path, stack: ExitStack) -> None:
        database = stack.enter_context(closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)))
        if database.execute("PRAGMA user_version").fetchone() != (SHARD_VERSION,):
            raise AskSchemaError(f"{path} is not a shard of this version of askschema. Delete it, and build again.")
        shard, count, tally = database.execute("SELECT * FROM tally").fetchone()
        self._shards[shard, count] = database
        self._tally.add(orjson.loads(tally))
        self._database.execute("ATTACH ? AS shard", (str(path),))
        self._database.executescript(_COPY_SHARD)

    def _is_superseded(self, number: int) -> bool:
        return number >> DOCUMENT_SHIFT in self.superseded

    def _mention(self, number: int) -> StoredMention:
        for count in self._divisions:
            if shard := self._shards.get(((number >> DOCUMENT_SHIFT) % count, count)):
                return StoredMention(*shard.execute("SELECT * FROM mentions WHERE number = ?", (number,)).fetchone())
        raise LookupError(f"no shard holds mention {number}")

    def _cluster(self) -> None:
        """Only mentions that share a key with another need comparing."""
        shared = self._database.execute(
            """SELECT number, key FROM keys WHERE key IN (SELECT key FROM keys GROUP BY key HAVING count(*) > 1)
            ORDER BY number, key"""
        )
        for number, found in groupby(shared, itemgetter(0)):
            mention = self._mention(number)
            if mention.top or not mention.part:
                self._clusters.place(mention, [key for _, key in found])

    def _combine(self) -> None:
        for cluster in self._clusters.with_several_members():
            mentions = map(self._mention, cluster.members)
            best, second = next(mentions), next(mentions)
            body = orjson.dumps(combine(_descriptions(best, chain([second], mentions)), self._terms))
            top = best.top or len(body) > LARGE_BYTES
            merged = best._replace(number=cluster.leader, body=body, top=top, identifier=cluster.identifier)
            if best.canonical and best.canonical == second.canonical and best.page != second.page:
                merged = merged._replace(page=best.canonical)
            self._database.execute(f"INSERT INTO merged {MENTION_VALUES}", merged)
            self._tally.counts["merged"] += cluster.size - 1

    def leader_of(self, number: int) -> int:
        return self._clusters.leader_of(number)

    def entity(self, leader: int) -> Entity:
        merged = self._database.execute("SELECT * FROM merged WHERE number = ?", (leader,)).fetchone()
        mention = StoredMention(*merged) if merged else self._mention(leader)
        return Entity(mention, merged is not None, self._clusters.is_renamed(leader))

    def mentions_with_id(self, identifier: str) -> list[int]:
        """The first few. Parts count only where nothing else has the @id."""
        query = "SELECT number FROM keys WHERE key = ? ORDER BY number LIMIT ?"
        for part in (False, True):
            if found := self._database.execute(query, (link_key(identifier, part), CANDIDATES)).fetchall():
                return [number for (number,) in found]
        return []

    def top_level(self) -> Iterator[Entity]:
        """In the order of first mention."""
        members = self._clusters.members()
        member, leader = next(members, (None, None))
        query = "SELECT * FROM mentions WHERE top OR NOT part ORDER BY number"
        for stored in heapq.merge(*(shard.execute(query) for shard in self._shards.values())):
            mention = StoredMention(*stored)
            if mention.number == member:
                if member == leader and (entity := self.entity(mention.number)).mention.top:
                    yield entity
                member, leader = next(members, (None, None))
            elif mention.top and not self._is_superseded(mention.number):
                yield Entity(mention)


def _descriptions(best: StoredMention, others: Iterator[StoredMention]) -> Iterator[Node]:
    """The nodes of an entity's mentions. One in another language only fills the gaps of the best."""
    node = orjson.loads(best.body)
    yield node
    for mention in others:
        if mention.body == best.body:
            continue
        other = orjson.loads(mention.body)
        if best.language and mention.language not in (None, best.language):
            other = {name: value for name, value in other.items() if name not in node}
        yield other
