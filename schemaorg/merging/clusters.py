"""Which mentions are one entity, worked out a mention at a time in a database."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

import orjson

from schemaorg.merging.identity import Facts, exact_key, facts_of, same_entity
from schemaorg.merging.shards import StoredMention
from schemaorg.normalise.terms import Terms
from schemaorg.normalise.text import url_key

CANDIDATES = 6  # compared for each key; `exact_key` finds repeats beyond them
_TABLES = """
CREATE TABLE claims(key INTEGER, leader INTEGER, PRIMARY KEY(key, leader)) WITHOUT ROWID;
CREATE TABLE leaders(number INTEGER PRIMARY KEY, facts);
CREATE TABLE members(number INTEGER PRIMARY KEY, leader INTEGER, rank TEXT);
CREATE INDEX members_by_leader ON members(leader, rank, number);
CREATE TABLE renamed(number INTEGER PRIMARY KEY);
"""


class Cluster(NamedTuple):
    leader: int  # its first mention's number
    identifier: str | None
    size: int
    members: Iterator[int]  # the best description first


class Clusters:
    def __init__(self, database: sqlite3.Connection, terms: Terms) -> None:
        self._database, self._terms = database, terms
        database.executescript(_TABLES)

    def place(self, mention: StoredMention, keys: list[int]) -> None:
        """Add a mention to the clusters that it agrees with, which become one, or start a new cluster."""
        execute = self._database.execute
        facts = facts_of(orjson.loads(mention.body), mention.top, mention.identifier, mention.context)
        rank, identifier = _rank(mention, facts), facts.identifier
        candidates, keys = self._candidates(keys, facts)
        leader, is_id_taken = mention.number, False
        for candidate, known in candidates:
            if not same_entity(known, facts, self._terms):
                if identifier and known.identifier == identifier:
                    is_id_taken = True
            elif leader == mention.number:
                leader, facts = candidate, known.joined(facts)
            else:
                facts = facts.joined(known)._replace(scope=facts.scope, block=facts.block)
                self._absorb(leader, candidate)
        if is_id_taken and leader == mention.number:
            execute("INSERT INTO renamed VALUES (?)", (leader,))
        execute("INSERT OR REPLACE INTO leaders VALUES (?, ?)", (leader, orjson.dumps(tuple(facts))))
        execute("INSERT INTO members VALUES (?, ?, ?)", (mention.number, leader, rank))
        self._database.executemany("INSERT OR IGNORE INTO claims VALUES (?, ?)", [(key, leader) for key in keys])

    def _candidates(self, keys: list[int], facts: Facts) -> tuple[list[tuple[int, Facts]], list[int]]:
        """The clusters that have one of the keys, earliest first, and the keys with any narrower ones."""
        query = "SELECT leader, facts FROM claims JOIN leaders ON number = leader WHERE key = ? ORDER BY leader LIMIT ?"
        found: dict[int, bytes] = {}
        narrower = []
        for key in keys:
            claims = self._database.execute(query, (key, CANDIDATES)).fetchall()
            if len(claims) == CANDIDATES:
                narrower.append(exact_key(key, facts))
                claims += self._database.execute(query, (narrower[-1], CANDIDATES))
            found.update(claims)
        return [(leader, Facts(*orjson.loads(found[leader]))) for leader in sorted(found)], keys + narrower

    def _absorb(self, leader: int, other: int) -> None:
        execute = self._database.execute
        execute("CREATE INDEX IF NOT EXISTS claims_by_leader ON claims(leader)")
        execute("UPDATE OR REPLACE claims SET leader = ? WHERE leader = ?", (leader, other))
        execute("UPDATE members SET leader = ? WHERE leader = ?", (leader, other))
        execute("DELETE FROM leaders WHERE number = ?", (other,))

    def with_several_members(self) -> Iterator[Cluster]:
        execute = self._database.execute
        for leader, size in execute("SELECT leader, count(*) FROM members GROUP BY leader HAVING count(*) > 1"):
            (facts,) = execute("SELECT facts FROM leaders WHERE number = ?", (leader,)).fetchone()
            members = execute("SELECT number FROM members WHERE leader = ? ORDER BY rank, number", (leader,))
            yield Cluster(leader, Facts(*orjson.loads(facts)).identifier, size, (number for (number,) in members))

    def members(self) -> Iterator[tuple[int, int]]:
        """Each mention that was placed, in order, with its leader."""
        return self._database.execute("SELECT number, leader FROM members ORDER BY number")

    def leader_of(self, number: int) -> int:
        found = self._database.execute("SELECT leader FROM members WHERE number = ?", (number,)).fetchone()
        return found[0] if found else number

    def is_renamed(self, leader: int) -> bool:
        return self._database.execute("SELECT 1 FROM renamed WHERE number = ?", (leader,)).fetchone() is not None


def _rank(mention: StoredMention, facts: Facts) -> str:
    """Sorts an entity's best description first. It has a digit for each shortcoming, the gravest first."""
    page_key = mention.page and mention.context.canonical_key(url_key(mention.page))
    shortcomings = (
        not mention.top,
        mention.language not in (None, "en"),
        page_key and facts.url and page_key != facts.url,  # it is listed on another page than its own
        mention.canonical and page_key != url_key(mention.page or ""),
        not facts.url,
    )
    return "".join("1" if shortcoming else "0" for shortcoming in shortcomings)
