"""Turn a whole record into the rows that DuckDB compares, and the JSON that answers show."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from askschema.records import Cells, Place, Record
from askschema.schema import Table
from askschema.store.addresses import Addresses
from askschema.store.encoding import Encoder
from askschema.store.gazetteer import Gazetteer
from askschema.store.layout import VARIANTS, Layout
from askschema.store.lifetimes import END, LIFETIME_COLUMNS, NEVER, START, can_lapse, is_event, lifetime_of
from askschema.store.variants import buyable
from askschema.values.stock import AVAILABILITY, PRICE, is_sold_out


class Encoded(NamedTuple):
    row: dict[str, Any]
    variants: list[dict[str, Any]]
    shown: dict[str, Any]


def standing_columns(table: Table) -> dict[str, str]:
    """The columns, besides those of its fields, that say whether a row or a variant can still be had."""
    return {"sold_out": "BOOLEAN"} | (LIFETIME_COLUMNS if can_lapse(table) else {})


class RecordEncoder:
    def __init__(self, layout: Layout, gazetteer: Gazetteer) -> None:
        self._layout = layout
        self._addresses = Addresses(gazetteer)
        self._encoder = Encoder(gazetteer, self._addresses)
        self._lapsing = {table.name for table in layout.schema.tables if can_lapse(table)}
        self.varying: dict[str, set[str]] = defaultdict(set)  # by table, the fields in which variants have differed

    def encode(self, n: int, record: Record) -> Encoded:
        table = self._layout.schema.by_name[record.table]
        if record.table in self._lapsing and is_event(table):
            record = self._in_local_time(record)
        row, shown = self._encoder.encode(self._layout.columns[record.table], record.cells)
        row |= {"n": n, "key": record.key, **self._standing(table, record.cells)}
        encoded = Encoded(row, [], dict(shown))
        if record.variants:
            self._add_variants(encoded, table, record)
        return encoded

    def _add_variants(self, encoded: Encoded, table: Table, record: Record) -> None:
        all_columns = self._layout.columns[table.name]
        columns = {name: all_columns[name] for name in record.variants[0].cells}
        self.varying[table.name].update(columns)
        stays_buyable = any(variant.until is None for variant in buyable(record.variants))
        encoded.row["sold_out"] = not stays_buyable
        encoded.shown[VARIANTS] = []
        for position, variant in enumerate(record.variants):
            row, shown = self._encoder.encode(columns, variant.cells)
            row |= self._standing(table, {**record.cells, **variant.cells})
            row |= {"n": encoded.row["n"], "variant": position}
            row |= {"since": variant.since or 0, "until": variant.until or NEVER}
            if row["sold_out"] and stays_buyable and PRICE in columns:  # nobody can pay this price
                row[f"{columns[PRICE].name}_value"] = row[f"{columns[PRICE].name}_high"] = None
            encoded.variants.append(row)
            encoded.shown[VARIANTS].append(variant._replace(cells={name: shown.get(name, ()) for name in columns}))
        if table.name in self._lapsing:
            encoded.row["lapses"] = max(row["lapses"] for row in encoded.variants)

    def _standing(self, table: Table, cells: Cells) -> dict[str, Any]:
        standing = {"sold_out": is_sold_out(cells.get(AVAILABILITY, ()))}
        return standing | lifetime_of(table, cells)._asdict() if table.name in self._lapsing else standing

    def _in_local_time(self, record: Record) -> Record:
        """An event with its instants on its venue's clock."""
        places = (place for place in record.cells.get("location", ()) if isinstance(place, Place))
        zone = next(filter(None, map(self._addresses.zone, places)), None)
        if zone is None:
            return record

        def localised(cells: Cells) -> Cells:
            dates = {name: [_local(str(text), zone) for text in cells[name]] for name in (START, END) if name in cells}
            return {**cells, **dates}

        variants = [variant._replace(cells=localised(variant.cells)) for variant in record.variants]
        return record._replace(cells=localised(record.cells), variants=variants)


def _local(text: str, zone: str) -> str:
    """An ISO 8601 instant in a time zone. Only a time that is still to be read as UTC keeps the offset +00:00."""
    try:
        moment = datetime.fromisoformat(text)
        return moment.astimezone(ZoneInfo(zone)).isoformat().removesuffix("+00:00") if moment.tzinfo else text
    except (ValueError, OverflowError):  # a year or a month, or an end of the calendar
        return text
