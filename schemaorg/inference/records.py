"""The typed rows of a site, for the store."""

from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from askschema.records import Cell, Price, Record
from askschema.schema import Field, Kind, Schema, Table
from schemaorg.inference.cells import READERS
from schemaorg.inference.flatten import Flat
from schemaorg.inference.rows import TablePlan, rows
from schemaorg.nodes import Node
from schemaorg.vocabulary import Vocabulary, load_vocabulary


def records(entities: Iterable[Node], schema: Schema, vocabulary: Vocabulary | None = None) -> Iterator[Record]:
    """The rows of every table, streamed. `entities` may be read twice, so it is not an iterator."""
    for row in rows(entities, TablePlan.of(schema), vocabulary or load_vocabulary()):
        cells = cells_of(row.values, schema.by_name[row.table])
        yield Record(row.table, row.key, cells, row.url, orjson.dumps(row.node).decode())


def cells_of(values: Flat, table: Table) -> dict[str, list[Cell]]:
    cells, fields = {}, table.by_name
    for name, found in values.items():
        if (field := fields.get(name)) is None:
            continue
        read = READERS[field.kind]
        if len(found) == 1:
            if (cell := read(found[0], field)) is not None:
                cells[name] = [cell]
        elif kept := list(dict.fromkeys(cell for value in found if (cell := read(value, field)) is not None)):
            cells[name] = kept if field.many else [_lowest(kept, field) if field.kind is Kind.MONEY else kept[0]]
    return cells


def _lowest(prices: list[Any], field: Field) -> Price:
    """Of several offers the cheapest, in the usual currency if any is in it."""
    currency = field.unit if any(price.currency == field.unit for price in prices) else prices[0].currency
    return min(price for price in prices if price.currency == currency)
