"""Write a store from a stream of records."""

import json
import sqlite3
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from askschema.cores import usable_cores
from askschema.errors import AskSchemaError
from askschema.folding import SIGNS
from askschema.records import Record
from askschema.schema import Kind, Schema
from askschema.store.addresses import COUNTRY
from askschema.store.gazetteer import Gazetteer, write_gazetteer
from askschema.store.layout import FORMAT, INDEX_FILE, ROWS_FILE, Column, Layout, attach, variants_table
from askschema.store.links import numbered_with_link_names
from askschema.store.loading import MAX_ROW_BYTES, contents_of, load_rows, load_variants
from askschema.store.record_encoding import RecordEncoder
from askschema.store.words import initials

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

_MEMORY_LIMIT = "1500MB"  # past it, DuckDB spills to disk
_MAX_THREADS = 4  # each needs buffers of its own within that limit
_NAMED_KINDS = (Kind.NAME, Kind.TEXT, Kind.ENTITY, Kind.LINK)


def write_store(path: Path, schema: Schema, records: Iterable[Record]) -> dict[str, int]:
    """Write a store as the folder `path`, and return each table's number of rows.

    Memory does not grow with the records. An earlier store at `path` is replaced only once the new one is whole.
    """
    import duckdb

    if path.exists() and not (path.is_dir() and {file.name for file in path.iterdir()} <= {ROWS_FILE, INDEX_FILE}):
        raise AskSchemaError(f"{path} is not a store, so it was left as it is. Choose another path.")
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=f".{path.name}-") as scratch:
        folder = Path(scratch, "new")
        folder.mkdir()
        try:
            counts = _write(folder, Path(scratch), Layout(schema), records)
        except (duckdb.OperationalError, duckdb.FatalException, sqlite3.OperationalError) as error:
            remedy = "Check that the disk has room, and that the path has no question mark."
            raise AskSchemaError(f"The store in {path} can't be written ({error}). {remedy}") from None
        if path.exists():
            path.rename(Path(scratch, "old"))
        folder.rename(path)
    return counts


def _write(folder: Path, scratch: Path, layout: Layout, records: Iterable[Record]) -> dict[str, int]:
    import duckdb

    columns = [column for table in layout.columns.values() for column in table.values()]
    config: dict[str, Any] = {"memory_limit": _MEMORY_LIMIT, "temp_directory": str(scratch / "spill")}
    config["threads"] = min(usable_cores(), _MAX_THREADS)
    with (
        closing(sqlite3.connect(folder / INDEX_FILE)) as index,
        duckdb.connect(config=config) as database,
    ):
        index.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -100000")
        database.execute(attach(folder, "RECOVERY_MODE no_wal_writes"))
        database.execute("USE store; SET enable_progress_bar = false")
        located = any("area" in column.texts for column in columns)
        write_gazetteer(index, names=located or any(c.field.kind is Kind.LANGUAGE for c in columns), cities=located)
        encoder = RecordEncoder(layout, Gazetteer(lambda sql, *parameters: index.execute(sql, parameters).fetchall()))
        counts = _write_rows(index, scratch, layout, encoder, records)
        varying = {table: sorted(fields) for table, fields in encoder.varying.items()}
        for table in layout.schema.tables:
            load_rows(database, scratch, layout, table)
            if table.name in varying:
                load_variants(database, scratch, layout, table, varying[table.name])
        index.execute("CREATE TABLE words (source, word, PRIMARY KEY (source, word)) WITHOUT ROWID")
        for column in columns:
            for part in column.searched:
                _index_words(database, index, layout.tables[column.table.name], column, part)
        about = {
            "format": FORMAT,
            "marked words": True,
            "schema": layout.fingerprint(),
            "rows": counts,
            "contents": asdict(contents_of(database, layout, varying)),
            "currencies": {c.name: _currencies(database, layout, c) for c in columns if c.field.kind is Kind.MONEY},
            "miles": next((_uses_miles(database, layout, c) for c in columns if c.field.kind is Kind.PLACE), False),
        }
        index.execute("CREATE TABLE about AS SELECT ? AS json", [json.dumps(about)])
        index.commit()
        database.execute("CHECKPOINT store")
    return counts


def _write_rows(
    index: sqlite3.Connection, scratch: Path, layout: Layout, encoder: RecordEncoder, records: Iterable[Record]
) -> dict[str, int]:
    """Put each whole row in the index, and its columns in a file of JSON lines, which DuckDB loads in bulk."""
    counts = Counter(dict.fromkeys(layout.tables, 0))
    with ExitStack() as stack:
        names = [*layout.tables.values(), *map(variants_table, layout.tables.values())]
        files = {name: stack.enter_context((scratch / name).open("wb")) for name in names}
        for name in layout.tables.values():
            index.execute(f"CREATE TABLE {name} (n INTEGER PRIMARY KEY, url, cells, markup)")
        for n, record in numbered_with_link_names(layout.schema, records, scratch / "links.sqlite"):
            name = layout.tables[record.table]
            counts[record.table] += 1
            row, variants, shown = encoder.encode(n, record)
            line = orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE)
            if len(line) > MAX_ROW_BYTES:
                raise AskSchemaError(f"An entity on {record.url} is over {MAX_ROW_BYTES:,} bytes. Leave that page out.")
            files[name].write(line)
            for variant in variants:
                files[variants_table(name)].write(orjson.dumps(variant, option=orjson.OPT_APPEND_NEWLINE))
            cells = orjson.dumps(shown, default=tuple)
            index.execute(f"INSERT INTO {name} VALUES (?, ?, ?, ?)", (n, record.url, cells, record.markup))
    return dict(counts)


def _stream(database: "DuckDBPyConnection", sql: str) -> Iterator[tuple[Any, ...]]:
    database.execute(sql)
    while batch := database.fetchmany(10_000):
        yield from batch


def _index_words(
    database: "DuckDBPyConnection", index: sqlite3.Connection, table: str, column: Column, part: str
) -> None:
    """Index a column's distinct values, commonest first, each with the first row and position that has it."""
    source = f"{column.name}_{part}"
    values = _stream(
        database,
        f"""SELECT trim(term), min(n), arg_min(place, n) - 2, count(*)
        FROM (SELECT n, unnest(terms) AS term, generate_subscripts(terms, 1) AS place
              FROM (SELECT n, string_split({source}, '|') AS terms FROM {table}))
        WHERE trim(term) <> '' GROUP BY term ORDER BY count(*) DESC, min(n), term""",
    )
    named = column.field.kind in _NAMED_KINDS and not column.tag
    index.execute(
        f"CREATE VIRTUAL TABLE {source} USING fts5(term, initials, n UNINDEXED, place UNINDEXED, uses UNINDEXED,"
        f" tokenize = \"ascii tokenchars '{SIGNS}'\", columnsize = 0)"
    )
    index.executemany(
        f"INSERT INTO {source} VALUES (?, ?, ?, ?, ?)",
        ((term, " ".join(initials(term.split())) if named else "", *rest) for term, *rest in values),
    )
    if named or part == "area" or column.field.kind is Kind.LANGUAGE:
        index.execute(f"CREATE VIRTUAL TABLE temp.vocabulary USING fts5vocab(main, {source}, col)")
        index.execute("INSERT INTO words SELECT ?, term FROM vocabulary WHERE col = 'term'", [source])
        index.execute("DROP TABLE vocabulary")


def _currencies(database: "DuckDBPyConnection", layout: Layout, column: Column) -> list[str]:
    each = f"unnest({column.name}_items).currency" if column.many else f"{column.name}_currency"
    table = layout.tables[column.table.name]
    return sorted(row[0] for row in _stream(database, f"SELECT DISTINCT {each} FROM {table}") if row[0] is not None)


def _uses_miles(database: "DuckDBPyConnection", layout: Layout, column: Column) -> bool:
    """Whether most places are in the US or the UK."""
    sql = f"SELECT avg(regexp_matches({column.name}_area, ?)::INTEGER) FROM {layout.tables[column.table.name]}"
    share = database.execute(sql, [f" {COUNTRY}(us|gb) "]).fetchall()[0][0]
    return bool(share and share > 0.5)
