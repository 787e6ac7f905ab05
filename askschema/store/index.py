"""Look things up in a store's index: whole rows, and the values that hold some words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from askschema.migrations import upgraded_store
from askschema.records import Cell, Cells, Variant
from askschema.schema import Table
from askschema.sqlite_file import SqliteFile
from askschema.store.encoding import decode, decode_variants
from askschema.store.gazetteer import Gazetteer
from askschema.store.layout import INDEX_FILE, VARIANTS, Column, Contents, Layout
from askschema.store.lifetimes import CLOSING, END, START, STATUS, Lapse, can_lapse, lapse_of
from askschema.store.variants import buyable, holds_at, joint_cells
from askschema.values.intervals import seconds_of

# A value matches if it has all the phrases of any one choice.
Choices = Sequence[Sequence[str]]


@dataclass(frozen=True)
class StoredRow:
    """Two are equal if they are the same row, whichever of its variants they show."""

    table: Table
    n: int
    url: str | None = field(compare=False)
    markup: str = field(compare=False)
    _stored: dict[str, list[Any]] = field(compare=False)
    variants: Sequence[Variant] = field(default=(), compare=False)  # all that it has at the time of asking
    matched: Sequence[Variant] = field(default=(), compare=False)  # those that passed the query
    _shown: Cells = field(default_factory=dict, compare=False)  # in place of the stored values

    def values(self, name: str) -> tuple[Cell, ...]:
        if name in self._shown:
            return tuple(self._shown[name])
        return decode(self.table.by_name[name], self._stored[name]) if name in self._stored else ()

    @property
    def cells(self) -> Cells:
        return {name: self.values(name) for name in self.table.by_name if name in self._stored}

    def lapse(self, now: datetime) -> Lapse | None:
        """Why the row is not current, if it isn't. A series is past once its last date is."""
        if not can_lapse(self.table):
            return None
        cells = {name: self.values(name) for name in (START, END, STATUS, CLOSING)}
        return lapse_of(self.table, {**cells, **self.variants[-1].cells} if self.variants else cells, now)

    def as_found(self, positions: Sequence[int] | None, now: datetime) -> "StoredRow":
        """The row with the values of the variants at these positions, or of all that it has now."""
        if VARIANTS not in self._stored:
            return self
        every, second = decode_variants(self.table, self._stored[VARIANTS]), seconds_of(now)
        variants = [variant for variant in every if holds_at(variant, second)] or every
        matched = variants if positions is None else [every[position] for position in sorted(set(positions))]
        urls = {variant.url for variant in buyable(matched) or matched}
        url = urls.pop() if len(urls) == 1 and len(matched) < len(variants) else None
        shown = joint_cells(self.table, matched, every)
        return replace(self, url=url or self.url, variants=variants, matched=matched, _shown=shown)


class Term(NamedTuple):
    """A distinct value's folded words, where it first occurs, and how often."""

    words: str
    row: int
    place: int
    rows: int


class Index:
    def __init__(self, folder: Path, layout: Layout) -> None:
        self._layout = layout
        self._file = SqliteFile(folder / INDEX_FILE)
        self._select = self._file.select
        self.about = upgraded_store(orjson.loads(self._select("SELECT json FROM about")[0][0]))
        self.gazetteer = Gazetteer(self._select)

    @cached_property
    def contents(self) -> Contents:
        return Contents(**self.about["contents"])

    def item(self, table: Table, n: int) -> StoredRow:
        url, cells, markup = self._select(
            f"SELECT url, cells, markup FROM {self._layout.tables[table.name]} WHERE n = ?", n
        )[0]
        return StoredRow(table, n, url, markup, orjson.loads(cells))

    def cell(self, column: Column, term: Term) -> Cell | None:
        """A term as the site wrote it."""
        values = self.item(column.table, term.row).values(column.field.name)
        return values[term.place] if term.place < len(values) else None

    def search(self, column: Column, part: str, choices: Choices, limit: int, *, initials: bool = False) -> list[Term]:
        """The commonest values that match. The phrases must be folded, which leaves no quote in them."""
        either = " OR ".join("(" + " AND ".join(f'"{phrase}"' for phrase in choice) + ")" for choice in choices)
        pattern = f"{'initials' if initials else 'term'} : ({either})"
        return self._terms(f"{column.name}_{part}", pattern, limit) if choices else []

    def search_starts(self, column: Column, starts: Sequence[str], limit: int) -> list[Term]:
        """The commonest values with a run of words that start with these."""
        return self._terms(f"{column.name}_text", "term : " + " + ".join(f'"{start}"*' for start in starts), limit)

    def search_unfinished(self, column: Column, words: Sequence[str], limit: int) -> list[Term]:
        """The commonest values with all these folded words, of which the last may go on."""
        return self._terms(
            f"{column.name}_text", "term : (" + " AND ".join(f'"{word}"' for word in words) + "*)", limit
        )

    def commonest(self, column: Column, limit: int) -> list[Term]:
        sql = f"SELECT term, n, place, uses FROM {column.name}_text ORDER BY rowid LIMIT ?"
        return [Term(*row) for row in self._select(sql, limit)]

    def _terms(self, source: str, pattern: str, limit: int) -> list[Term]:
        sql = f"SELECT term, n, place, uses FROM {source} WHERE {source} MATCH ? ORDER BY rowid LIMIT ?"
        return [Term(*row) for row in self._select(sql, pattern, limit)]

    def has_word(self, column: Column, part: str, word: str) -> bool:
        return bool(self._select("SELECT 1 FROM words WHERE source = ? AND word = ?", f"{column.name}_{part}", word))

    def words_from(self, column: Column, part: str, prefix: str) -> list[str]:
        sql = "SELECT word FROM words WHERE source = ? AND word >= ? AND word < ?"
        return [row[0] for row in self._select(sql, f"{column.name}_{part}", prefix, prefix + "\U0010ffff")]

    def close(self) -> None:
        self._file.close()
