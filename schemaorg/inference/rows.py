"""The walk from entities to the rows of each table, with their links resolved."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import orjson

from askschema.records import Link
from askschema.schema import Kind, Schema
from schemaorg.inference.classes import class_of, subjects, table_for
from schemaorg.inference.flatten import Flat, flatten, gathered
from schemaorg.inference.literals import detail, text_of, title_of, web_address
from schemaorg.inference.variants import READ_HERE, FlatVariant, add_variants
from schemaorg.nodes import Node, as_list
from schemaorg.vocabulary import Vocabulary

DESCRIBED = 2  # a nested node with this many details is a row, not only a mention of one
_AMBIGUOUS = 0


@dataclass(frozen=True)
class TablePlan:
    tables: tuple[str, ...]  # the main table first
    dependent: frozenset[str]
    links: Mapping[tuple[str, str], str]  # from a table and its property to the target table
    also_held: Mapping[str, str] = field(default_factory=dict)  # from a class to a table that is not above it

    @classmethod
    def of(cls, schema: Schema) -> "TablePlan":
        links = {
            (t.name, f.name): f.target for t in schema.tables for f in t.fields if f.kind is Kind.LINK and f.target
        }
        also_held = {kind: table.name for table in schema.tables for kind in table.also_holds}
        return cls(tuple(schema.by_name), frozenset(t.name for t in schema.tables if t.dependent), links, also_held)

    def table_of(self, kind: str, vocabulary: Vocabulary) -> str | None:
        """The table that holds the things of a class."""
        return self.also_held.get(kind) or table_for(kind, self.tables, vocabulary)


class FlatRow(NamedTuple):
    table: str
    key: int
    values: Flat
    url: str | None
    node: Node
    variants: list[FlatVariant]


def rows(entities: Iterable[Node], plan: TablePlan, vocabulary: Vocabulary) -> Iterator[FlatRow]:
    """Reads `entities` once, or twice where rows link to top-level ones. Only the link targets' keys are held."""
    walk = _Walk(plan, vocabulary)
    if targets := set(plan.links.values()) - plan.dependent:
        for table, key, entity in walk.top_level(entities):
            if table in targets:
                walk.index(table, key, entity)
    for table, key, entity in walk.top_level(entities):
        yield from walk.rows(table, key, entity, web_address(entity.get("@page")), is_nested=False)


class _Walk:
    def __init__(self, plan: TablePlan, vocabulary: Vocabulary) -> None:
        self.plan, self.vocabulary = plan, vocabulary
        self.keys: dict[int, int] = {}  # by the hash of a table with an address, a name or a content
        self.last_key = Counter[str]()
        self.links: dict[str, dict[str, str]] = defaultdict(dict)
        for (table, key), target in plan.links.items():
            self.links[table][key] = target

    def top_level(self, entities: Iterable[Node]) -> Iterator[tuple[str, int, Node]]:
        counts = Counter[str]()
        for name, entity in subjects(entities, self.vocabulary):
            if table := self.plan.table_of(name, self.vocabulary):
                counts[table] += 1
                yield table, counts[table], entity
        self.last_key |= counts

    def index(self, table: str, key: int, entity: Node) -> None:
        for handle in (*_addresses(entity), title_of(entity)):
            if handle and self.keys.setdefault(hash((table, handle)), key) != key:
                self.keys[hash((table, handle))] = _AMBIGUOUS

    def rows(self, table: str, key: int, node: Node, page: str | None, is_nested: bool) -> Iterator[FlatRow]:
        whole, links = gathered(node), self.links[table]
        values = flatten(whole, table, self.vocabulary, (*links, *READ_HERE))
        variants = add_variants(values, node, table, self.vocabulary)
        url = web_address(node.get("url")) or page
        if url and not is_nested and not values.get("url"):
            values["url"] = [url]
        nested: list[tuple[str, int, Node]] = []
        for name, target in links.items():
            if name in whole:
                found = (self._link(target, value, nested) for value in as_list(whole[name]))
                values[name] = [link for link in found if link.key or link.name]
        yield FlatRow(table, key, values, url, node, variants)
        for target, inner_key, inner in nested:
            yield from self.rows(target, inner_key, inner, url, is_nested=True)

    def _link(self, table: str, value: Any, new_rows: list[tuple[str, int, Node]]) -> Link:
        name = text_of(value)
        if type(value) is not dict:
            return Link(self.keys.get(hash((table, name))) or None, None if web_address(name) else name)
        handles = _handles(table, value)
        if key := next(filter(None, (self.keys.get(hash((table, handle))) for handle in handles)), None):
            return Link(key, name)
        kind = class_of(value, self.vocabulary)
        fits = kind is None or self.plan.table_of(kind, self.vocabulary) == table
        if not fits or detail(value) < (1 if table == "Review" or table in self.plan.dependent else DESCRIBED):
            return Link(None, name)
        self.last_key[table] += 1
        self.keys.update((hash((table, handle)), self.last_key[table]) for handle in _addresses(value) or handles[1:])
        new_rows.append((table, self.last_key[table], value))
        return Link(self.last_key[table], name)


def _handles(table: str, node: Node) -> list[str | None]:
    """What shows a nested node to be a row that is already known: its address, else its name or its whole content."""
    if table == "Review":  # two reviews may share a title, a page, and even every word
        return [node["@id"]] if "@id" in node else []
    return _addresses(node) or [title_of(node), orjson.dumps(node, option=orjson.OPT_SORT_KEYS).decode()]


def _addresses(node: Node) -> list[str | None]:
    found = (text_of(node.get("@id")), web_address(node.get("url")))
    return [address for address in found if address]
