"""Load the files of JSON lines that the writer made into DuckDB's tables."""

import glob
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from askschema.schema import Table
from askschema.store.layout import Column, Contents, Layout, variants_table
from askschema.store.lifetimes import NEVER, can_lapse
from askschema.store.record_encoding import standing_columns

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

MAX_ROW_BYTES = 16_000_000


def _types(columns: Iterable[Column]) -> dict[str, str]:
    return {name: sql_type for column in columns for name, sql_type in column.types().items()}


def _load(database: "DuckDBPyConnection", lines: Path, name: str, select: str, types: dict[str, str]) -> None:
    """Make a table from a SELECT, in which `lines` are the JSON lines of a file."""
    source = f"read_ndjson(?, columns = ?, maximum_object_size = {MAX_ROW_BYTES}, hive_partitioning = false)"
    database.execute(f"CREATE TABLE {name} AS WITH lines AS (FROM {source}) {select}", [glob.escape(str(lines)), types])
    lines.unlink()


def load_rows(database: "DuckDBPyConnection", scratch: Path, layout: Layout, table: Table) -> None:
    name = layout.tables[table.name]
    types = {"n": "INTEGER", "key": "BIGINT"} | standing_columns(table) | _types(layout.columns[table.name].values())
    _load(database, scratch / name, name, "FROM lines", types)


def load_variants(
    database: "DuckDBPyConnection", scratch: Path, layout: Layout, table: Table, varying: Iterable[str]
) -> None:
    """Each variant has its row's value where the row's variants don't differ. A row without any is its own."""
    name, columns = layout.tables[table.name], [layout.columns[table.name][field] for field in varying]
    defaults = {"variant": "0", "since": "0", "until": str(NEVER)}
    defaults |= {column: f"whole.{column}" for column in standing_columns(table)}
    values = [f"coalesce(lines.{column}, {default}) AS {column}" for column, default in defaults.items()]
    for column in columns:
        for part in column.types():
            values.append(f"if(lines.{column.name}_size IS NULL, whole.{part}, lines.{part}) AS {part}")
    select = f"SELECT n, {', '.join(values)} FROM {name} whole LEFT JOIN lines USING (n) ORDER BY n, variant"
    types = {"n": "INTEGER", "variant": "INTEGER", "since": "BIGINT", "until": "BIGINT"}
    types |= standing_columns(table) | _types(columns)
    _load(database, scratch / variants_table(name), variants_table(name), select, types)


def contents_of(database: "DuckDBPyConnection", layout: Layout, varying: dict[str, list[str]]) -> Contents:
    with_rare_parts, with_sold_out, last_lapse = [], [], {}
    for table in layout.schema.tables:
        name = layout.tables[table.name]
        for field, column in layout.columns[table.name].items():
            source = variants_table(name) if field in varying.get(table.name, ()) else name
            if column.rare_parts and _has_rare_parts(database, source, column):
                with_rare_parts.append(column.name)
        source = variants_table(name) if table.name in varying else name
        if database.execute(f"SELECT 1 FROM {source} WHERE sold_out LIMIT 1").fetchall():
            with_sold_out.append(table.name)
        if can_lapse(table):
            sql = f"SELECT coalesce(max(lapses), 0) FROM {source} WHERE NOT withdrawn"
            last_lapse[table.name] = database.execute(sql).fetchall()[0][0]
    return Contents(varying, with_rare_parts, with_sold_out, last_lapse)


def _has_rare_parts(database: "DuckDBPyConnection", table: str, column: Column) -> bool:
    part = column.rare_parts[0]
    each = f"unnest({column.name}_items).{part}" if column.many else f"{column.name}_{part}"
    sql = f"SELECT 1 FROM (SELECT {each} AS part FROM {table}) WHERE part IS NOT NULL LIMIT 1"
    return bool(database.execute(sql).fetchall())
