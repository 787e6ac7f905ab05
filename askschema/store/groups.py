"""Read a page of groups, each with its value as the site wrote it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from askschema.records import Cell, Place
from askschema.schema import Field, Table
from askschema.store.addresses import Addresses
from askschema.store.index import Index, StoredRow
from askschema.store.sql.groups import GroupSelect, unpacked
from askschema.thingtalk import ast
from askschema.thingtalk.checker import has_city


class RowGroup(NamedTuple):
    value: Cell  # a city is its name
    summaries: Mapping[ast.Operand, float | None]  # money is in the site's usual currency


@dataclass(frozen=True)
class GroupPage:
    total: int
    groups: tuple[RowGroup, ...]


@dataclass(frozen=True)
class GroupReader:
    run: Callable[[str], list[Any]]
    index: Index
    table: Table
    field: Field
    now: datetime

    def page(self, groups: GroupSelect, summaries: Sequence[ast.Operand], offset: int, limit: int) -> GroupPage:
        columns = "".join(f", s{at}" for at in range(len(summaries)))
        window = f"LIMIT {limit:d} OFFSET {offset:d}"
        found = self.run(f"SELECT count(*) OVER (), example, has_namesake{columns} {groups.ordered} {window}")
        if not found:
            return GroupPage(self.run(f"SELECT count(*) {groups.sql}")[0][0] if offset else 0, ())
        page = (
            RowGroup(self._value(example, has_namesake), dict(zip(summaries, amounts, strict=True)))
            for _, example, has_namesake, *amounts in found
        )
        return GroupPage(found[0][0], tuple(page))

    def _value(self, example: int, has_namesake: bool) -> Cell:
        n, variant, place = unpacked(example)
        row = self.index.item(self.table, n)
        if variant is not None:
            row = row.as_found([variant], self.now)
        if not has_city(self.field):
            return row.values(self.field.name)[place]
        address = self._address(row, place)
        return f"{address.city}, {address.region}" if has_namesake and address.region else str(address.city)

    def _address(self, row: StoredRow, place: int) -> Place:
        addresses = Addresses(self.index.gazetteer)
        cells = row.values(self.field.name)
        if cells and isinstance(address := cells[place], Place):
            return addresses.complete(address)
        name = self.field.name.replace("addressLocality", "addressRegion")
        regions = row.values(name) if name in self.table.by_name else ()
        region = str(regions[place]) if len(regions) == len(cells) else None
        return addresses.complete(Place(city=str(cells[place]), region=region))
