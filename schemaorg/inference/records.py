"""The typed rows of a site, for the store."""

from collections.abc import Iterable, Iterator
from typing import Any

import orjson

from askschema.records import Cell, Range, Record, Variant
from askschema.schema import Field, Kind, Schema, Table
from askschema.values.ranges import ends
from askschema.values.stock import PRICE
from schemaorg.inference.cells import READERS
from schemaorg.inference.flatten import Flat
from schemaorg.inference.rows import TablePlan, rows
from schemaorg.inference.variants import FlatVariant
from schemaorg.nodes import Node
from schemaorg.vocabulary import Vocabulary, load_vocabulary

_OF_WHOLE_ROW = (Kind.NAME, Kind.PROSE, Kind.LINK, Kind.HOURS, Kind.PLACE, Kind.IMAGE, Kind.URL, Kind.RATING)


def records(entities: Iterable[Node], schema: Schema, vocabulary: Vocabulary | None = None) -> Iterator[Record]:
    """The rows of every table, streamed. `entities` may be read twice, so it is not an iterator."""
    for row in rows(entities, TablePlan.of(schema), vocabulary or load_vocabulary()):
        table = schema.by_name[row.table]
        cells, markup = cells_of(row.values, table), orjson.dumps(row.node).decode()
        yield Record(row.table, row.key, cells, row.url, markup, _variants(row.variants, table))


def _variants(flat: list[FlatVariant], table: Table) -> list[Variant]:
    """The variants that a table's fields tell apart. Those priced in another currency than the usual one give way."""
    if not flat:
        return []
    names = [name for name in flat[0].values if name in table.by_name and table.by_name[name].kind not in _OF_WHOLE_ROW]
    distinct: dict[object, Variant] = {}
    for variant in flat:
        cells = cells_of(variant.values, table)
        own = {name: tuple(cells.get(name, ())) for name in names}
        distinct.setdefault((*own.values(), variant.since, variant.until), Variant(own, *variant[1:]))
    variants = list(distinct.values())
    if PRICE in names:
        usual = [each for each in variants if _is_in_usual_currency(each, table.by_name[PRICE])]
        lasts = any(each.until is None and each.cells[PRICE] for each in usual) and any(
            each.since is None for each in usual
        )
        variants = usual if lasts else variants
    return variants if names else []


def _is_in_usual_currency(variant: Variant, field: Field) -> bool:
    return all(ends(price)[0].currency == field.unit for price in variant.cells[PRICE])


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
            cells[name] = kept if field.many else [_only_one(kept, field)]
    return cells


def _only_one(cells: list[Any], field: Field) -> Cell:
    """Of several prices the lowest, in the usual currency if any is in it. Of "4" and "4 to 6", the range."""
    if field.kind is Kind.MONEY:
        return min(cells, key=lambda cell: (ends(cell)[0].currency != field.unit, ends(cell)[0].amount))
    return next((cell for cell in cells if isinstance(cell, Range) and cell.low == cells[0]), cells[0])
