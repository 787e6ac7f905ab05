"""How a store lays out a schema.

A store is a folder. `rows.duckdb` has a table of columns to filter and sort by for each table of the schema.
A table whose rows have variants has a second one, with a row for each variant and the columns in which they differ.
`index.sqlite` has what is looked up by key, which DuckDB is slow at: whole rows, each field's words, the gazetteer.
Their identifiers are made from positions, so that no name from a site reaches SQL.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from askschema.schema import Field, Kind, Schema, Table
from askschema.store.addresses import CITY, COUNTRY, REGION
from askschema.thingtalk.checker import TEXTUAL
from askschema.values import VALUE_TYPES

FORMAT = 2
ROWS_FILE = "rows.duckdb"
INDEX_FILE = "index.sqlite"
VARIANTS = "@variants"  # their key among the cells of a whole row

_PARTS: dict[Kind, Mapping[str, str]] = {
    **{kind: value_type.columns for kind, value_type in VALUE_TYPES.items()},
    Kind.BOOLEAN: {"value": "DOUBLE"},
    Kind.PRICE_LEVEL: {"value": "DOUBLE"},
    Kind.PLACE: {"latitude": "DOUBLE", "longitude": "DOUBLE"},
    Kind.LINK: {"key": "BIGINT"},
}
ADDRESS_PARTS = {"addressLocality": CITY, "addressRegion": REGION, "addressCountry": COUNTRY}


def attach(folder: Path, option: str) -> str:
    """SQL that attaches a store's rows as the database `store`. ATTACH takes no parameters."""
    file = str((folder / ROWS_FILE).resolve()).replace("'", "''")
    return f"ATTACH '{file}' AS store (TYPE duckdb, {option})"


@dataclass(frozen=True)
class Column:
    """A field's columns, named `<name>_<part>`.

    `size` counts its values. `text` holds their folded words, as "| blue door | cafe |", and `area` those of the
    address that they belong to. The other parts are plain columns, or for a list the members of structs in `items`.
    """

    name: str
    table: Table
    field: Field

    @cached_property
    def many(self) -> bool:
        return self.field.many or self.field.kind is Kind.HOURS

    @cached_property
    def tag(self) -> str | None:
        """The part of an address that the field is, if it is one."""
        by_kind = {Kind.REGION: REGION, Kind.COUNTRY: COUNTRY}.get(self.field.kind)
        by_name = ADDRESS_PARTS.get(self.field.name.rpartition(".")[2])
        return by_kind or (by_name if self.field.kind in (Kind.TEXT, Kind.ENTITY) else None)

    @cached_property
    def texts(self) -> tuple[str, ...]:
        if self.tag or self.field.kind is Kind.PLACE:
            return ("text", "area")
        return ("text",) if self.field.kind in TEXTUAL or self.field.kind is Kind.ENUM else ()

    @cached_property
    def parts(self) -> Mapping[str, str]:
        return _PARTS.get(self.field.kind, {})

    @cached_property
    def rare_parts(self) -> tuple[str, ...]:
        return VALUE_TYPES[self.field.kind].rare_columns if self.field.kind in VALUE_TYPES else ()

    @cached_property
    def searched(self) -> tuple[str, ...]:
        """The text columns whose words are indexed."""
        if self.field.kind in (Kind.URL, Kind.IMAGE, Kind.ENUM):
            return ()
        return ("area",) if self.tag else self.texts

    def types(self) -> dict[str, str]:
        types = {"size": "INTEGER"} | dict.fromkeys(self.texts, "VARCHAR")
        if self.many and self.parts:
            members = ", ".join(f'"{part}" {sql_type}' for part, sql_type in self.parts.items())
            types["items"] = f"STRUCT(place INTEGER, {members})[]"
        else:
            types |= self.parts
        return {f"{self.name}_{part}": sql_type for part, sql_type in types.items()}


@dataclass(frozen=True)
class Contents:
    """What a store's rows turned out to have, so that a query does no work for what they lack."""

    varying: Mapping[str, Sequence[str]]  # by table, the fields in which some row's variants differ
    with_rare_parts: Sequence[str]  # the columns that hold a range, or hours with dates
    with_sold_out: Sequence[str]  # the tables in which a row or a variant is sold out
    last_lapse: Mapping[str, int]  # by table, the second at which its last row goes out of date
    has_history: bool = False  # whether its rows have lasting ids and dates


def variants_table(name: str) -> str:
    """The name of the variants of a table in SQL, or of their alias."""
    return f"{name}v"


class Layout:
    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self.tables = {table.name: f"t{i}" for i, table in enumerate(schema.tables)}
        self.columns = {
            table.name: {field.name: Column(f"t{i}f{j}", table, field) for j, field in enumerate(table.fields)}
            for i, table in enumerate(schema.tables)
        }

    def fingerprint(self) -> str:
        """Equal for schemas whose stores are interchangeable."""
        fields = (column.field for columns in self.columns.values() for column in columns.values())
        shape = [*self.tables, *((f.name, f.kind.value, f.many, f.unit, f.scale) for f in fields)]
        return hashlib.sha256(repr(shape).encode()).hexdigest()
