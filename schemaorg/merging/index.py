"""All shards as one set of entities, indexed on disk so that memory stays flat."""

import heapq
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path

import orjson

from askschema.errors import AskSchemaError
from schemaorg.merging.combine import combine
from schemaorg.merging.identity import Facts, exact_key, facts_of, same_entity
from schemaorg.merging.shards import DOCUMENT_SHIFT, SHARD_VERSION, Row, link_key, scratch_database
from schemaorg.normalise.terms import Terms
from schemaorg.normalise.text import url_key
from schemaorg.summary import Tally

_CANDIDATES = 6  # compared for each key; `exact_key` finds repeats beyond them
_LARGE_BYTES = 8192  # a nested entity that merging makes larger becomes top-level, rather than be copied everywhere
_TABLES = """
PRAGMA cache_size = -16000;
CREATE TABLE keys(key INTEGER, number INTEGER);
CREATE TABLE claims(key INTEGER, leader INTEGER, PRIMARY KEY(key, leader)) WITHOUT ROWID;
CREATE TABLE leaders(number INTEGER PRIMARY KEY, facts);
CREATE TABLE members(number INTEGER PRIMARY KEY, leader INTEGER, rank INTEGER);
CREATE INDEX members_by_leader ON members(leader, rank, number);
CREATE TABLE merged(number INTEGER PRIMARY KEY, top, part, scope, block, identifier, origin, page, body);
CREATE TABLE renamed(number INTEGER PRIMARY KEY);
"""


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
        self._database.execute("CREATE INDEX keys_by_key ON keys(key, number)")
        self._cluster()
        self._combine()
        self.entity = lru_cache(maxsize=256)(self._entity)

    def _open(self, path: Path, stack: ExitStack) -> None:
        database = stack.enter_context(closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)))
        if database.execute("PRAGMA user_version").fetchone() != (SHARD_VERSION,):
            raise AskSchemaError(f"{path} is not a shard of this version of askschema. Delete it, and build again.")
        stored = database.execute("SELECT * FROM tally").fetchone()
        self._shards[stored[:2]] = database
        self._tally.add(orjson.loads(stored[2]))
        self._database.execute("ATTACH ? AS shard", (str(path),))
        self._database.executescript("INSERT INTO main.keys SELECT * FROM shard.keys; DETACH shard;")

    def _mention(self, number: int) -> Row:
        for count in self._divisions:
            if shard := self._shards.get(((number >> DOCUMENT_SHIFT) % count, count)):
                break
        assert shard is not None
        return Row(*shard.execute("SELECT * FROM mentions WHERE number = ?", (number,)).fetchone())

    def _cluster(self) -> None:
        shared = self._database.execute(
            """SELECT number, key FROM keys WHERE key IN (SELECT key FROM keys GROUP BY key HAVING count(*) > 1)
            ORDER BY number, key"""
        )
        for number, found in groupby(shared, itemgetter(0)):
            row = self._mention(number)
            if row.top or not row.part:
                self._place(row, [key for _, key in found])

    def _place(self, row: Row, keys: list[int]) -> None:
        """Add a mention to the entities that it agrees with, which become one, or start a new entity."""
        execute = self._database.execute
        facts = facts_of(orjson.loads(row.body), row.top, row.identifier, [row.scope, row.block])
        is_elsewhere = row.page and facts.url and url_key(row.page) != facts.url
        rank = 3 if not row.top else 2 if is_elsewhere else int(not facts.url)  # an entity's own page knows it best
        query = "SELECT leader, facts FROM claims JOIN leaders ON number = leader WHERE key = ? ORDER BY leader LIMIT ?"
        candidates: dict[int, bytes] = {}
        for key in list(keys):
            found = execute(query, (key, _CANDIDATES)).fetchall()
            if len(found) == _CANDIDATES:
                keys.append(exact_key(key, facts))
                found += execute(query, (keys[-1], _CANDIDATES))
            candidates.update(found)
        leader, is_taken = row.number, False
        for candidate, stored in sorted(candidates.items()):
            known = Facts(*orjson.loads(stored))
            if not same_entity(known, facts, self._terms):
                is_taken |= known.identifier == row.identifier is not None
            elif leader == row.number:
                leader, facts = candidate, known.joined(facts)
            else:
                facts = facts.joined(known)._replace(source=facts.source)
                self._absorb(leader, candidate)
        if is_taken and leader == row.number:
            execute("INSERT INTO renamed VALUES (?)", (leader,))
        execute("INSERT OR REPLACE INTO leaders VALUES (?, ?)", (leader, orjson.dumps(tuple(facts))))
        execute("INSERT INTO members VALUES (?, ?, ?)", (row.number, leader, rank))
        self._database.executemany("INSERT OR IGNORE INTO claims VALUES (?, ?)", [(key, leader) for key in keys])

    def _absorb(self, leader: int, other: int) -> None:
        execute = self._database.execute
        execute("CREATE INDEX IF NOT EXISTS claims_by_leader ON claims(leader)")
        execute("UPDATE OR REPLACE claims SET leader = ? WHERE leader = ?", (leader, other))
        execute("UPDATE members SET leader = ? WHERE leader = ?", (leader, other))
        execute("DELETE FROM leaders WHERE number = ?", (other,))

    def _combine(self) -> None:
        execute = self._database.execute
        query = "SELECT leader, count(*) FROM members GROUP BY leader HAVING count(*) > 1"
        for leader, count in execute(query):
            numbers = execute("SELECT number FROM members WHERE leader = ? ORDER BY rank, number", (leader,))
            best = self._mention(next(numbers)[0])
            body = orjson.dumps(combine(self._distinct_nodes(best, numbers), self._terms))
            facts = Facts(*orjson.loads(execute("SELECT facts FROM leaders WHERE number = ?", (leader,)).fetchone()[0]))
            top = best.top or len(body) > _LARGE_BYTES
            row = best._replace(number=leader, body=body, top=top, identifier=facts.identifier)
            execute("INSERT INTO merged VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
            self._tally.counts["merged"] += count - 1

    def _distinct_nodes(self, best: Row, others: sqlite3.Cursor) -> Iterator[dict[str, object]]:
        yield orjson.loads(best.body)
        for (number,) in others:
            if (body := self._mention(number).body) != best.body:
                yield orjson.loads(body)

    def _entity(self, number: int) -> tuple[Row, bool, bool]:
        """The entity that a mention belongs to, whether it has other mentions, and whether another has its @id."""
        query = """SELECT leader, leader IN renamed, merged.* FROM members
            LEFT JOIN merged ON merged.number = leader WHERE members.number = ?"""
        found = self._database.execute(query, (number,)).fetchone()
        if found is None or found[2] is None:
            return self._mention(number), False, bool(found and found[1])
        return Row(*found[2:]), True, bool(found[1])

    def find(self, identifier: str) -> int | None:
        """A mention with this @id: a top-level one, if one is among the first."""
        for part in (False, True):
            query = "SELECT number FROM keys WHERE key = ? ORDER BY number LIMIT ?"
            numbers = [number for (number,) in self._database.execute(query, (link_key(identifier, part), _CANDIDATES))]
            if numbers:
                return next((number for number in numbers if self.entity(number)[0].top), numbers[0])
        return None

    def top_level(self) -> Iterator[tuple[Row, bool]]:
        """Each top-level entity, in the order of first mention, and whether another has its @id."""
        members = self._database.execute("SELECT number, leader FROM members ORDER BY number")
        member, leader = next(members, (-1, -1))
        query = "SELECT * FROM mentions WHERE top OR NOT part ORDER BY number"
        for stored in heapq.merge(*(shard.execute(query) for shard in self._shards.values())):
            if stored[0] != member:
                if stored[1]:
                    yield Row(*stored), False
                continue
            if member == leader:
                row, _, renamed = self.entity(leader)
                if row.top:
                    yield row, renamed
            member, leader = next(members, (-1, -1))
