"""Give names to the links that a site wrote as a bare address, so that they can be searched and shown."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import orjson

from askschema.records import Cell, Link, Record
from askschema.schema import Kind, Schema
from askschema.store.encoding import decode, decode_variants


def numbered_with_link_names(schema: Schema, records: Iterable[Record], scratch: Path) -> Iterator[tuple[int, Record]]:
    """Each record with its position in its table. Those that wait for a name are held on disk, and come last."""
    named = {t.name for t in schema.tables if t.by_name["id"].kind is Kind.NAME and t.name != "Review"}
    links = {t.name: [f for f in t.fields if f.kind is Kind.LINK and f.target in named] for t in schema.tables}
    targets = {field.target for fields in links.values() for field in fields}
    counts = Counter[str]()
    with closing(sqlite3.connect(scratch)) as held:
        held.execute("CREATE TABLE names (source, key, name, PRIMARY KEY (source, key)) WITHOUT ROWID")
        held.execute("CREATE TABLE records (n, json)")

        def with_name(target: str | None, cell: Cell) -> Cell:
            if not (isinstance(cell, Link) and _lacks_name(cell)):
                return cell
            found = held.execute("SELECT name FROM names WHERE source = ? AND key = ?", (target, cell.key)).fetchone()
            return Link(cell.key, found[0]) if found else cell

        for record in records:
            n = counts[record.table]
            counts[record.table] += 1
            if record.table in targets and (names := record.cells.get("id")):
                held.execute("INSERT OR IGNORE INTO names VALUES (?, ?, ?)", (record.table, record.key, names[0]))
            if any(_lacks_name(cell) for field in links[record.table] for cell in record.cells.get(field.name, ())):
                json = orjson.dumps(record._replace(cells=dict(record.cells)), default=tuple)
                held.execute("INSERT INTO records VALUES (?, ?)", (n, json))
            else:
                yield n, record
        for n, json in held.execute("SELECT n, json FROM records"):
            record = Record(*orjson.loads(json))
            table = schema.by_name[record.table]
            fields = table.by_name
            cells = {name: decode(fields[name], values) for name, values in record.cells.items()}
            cells = {name: tuple(with_name(fields[name].target, c) for c in values) for name, values in cells.items()}
            yield n, record._replace(cells=cells, variants=decode_variants(table, record.variants))


def _lacks_name(cell: Cell) -> bool:
    return isinstance(cell, Link) and cell.key is not None and not cell.name
