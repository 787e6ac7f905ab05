"""Run queries for one question."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from typing import Any

import numpy as np

from askschema.errors import AskSchemaError
from askschema.records import Cell
from askschema.schema import HISTORY_FIELDS, Kind, Table
from askschema.search.finder import Finder
from askschema.search.ranking import Score
from askschema.store.defaults import Defaults
from askschema.store.groups import GroupPage, GroupReader
from askschema.store.history import COLUMNS, LASTING_ID, RowHistory
from askschema.store.index import Index, StoredRow
from askschema.store.layout import Column, Layout
from askschema.store.linking.linker import Linker
from askschema.store.linking.match import Match, NeedsLocationError, Point, UnknownPlaceError
from askschema.store.relevance import Ranker
from askschema.store.results import Page, ResultRow, Summary
from askschema.store.sql.compiler import Compiler
from askschema.store.sql.context import Context
from askschema.store.sql.groups import GroupCompiler
from askschema.store.sql.history import history_cell
from askschema.store.sql.order import usual_order
from askschema.store.sql.select import Select
from askschema.store.sql.values import Values, amount_for
from askschema.thingtalk import ast, check
from askschema.thingtalk.grouping import grouping_of, summaries_of
from askschema.thingtalk.trees import beneath
from askschema.values.hours import not_over

Near = tuple[float, float] | str
Execute = Callable[[str, dict[str, Any], bool], list[Any]]

_FUNCTIONS = {"sum": "fsum", "avg": "favg", "min": "min", "max": "max"}


class Search:
    """Holds the asker's place and time, and remembers what the words of its queries were linked to."""

    def __init__(
        self,
        execute: Execute,
        index: Index,
        layout: Layout,
        linker: Linker,
        finder: Finder | None,
        near: Near | None,
        now: datetime,
    ) -> None:
        self._execute = execute
        self._index = index
        self._layout = layout
        self._linker = linker
        self._near = _coordinates(near) or near
        self._ranker = Ranker(partial(self._run, by_column=True))
        self._compiler = Compiler(
            Context(layout, index.contents, now, self._link, self._locate, self.link, finder), self._ranker
        )
        self._defaults = Defaults(self._compiler, self._run)
        self.finder = finder
        self.now = now
        self.matches: dict[tuple[str, str, str], Match] = {}  # by table, field and words
        self.origins: dict[ast.Location | ast.Here, Point] = {}

    def page(self, query: ast.Query, operands: Sequence[ast.Operand] = (), offset: int = 0, limit: int = 10) -> Page:
        """Some of a query's rows, each with its values of the operands."""
        check(ast.Project(query, tuple(operands)), self._layout.schema)
        query = beneath(query, ast.Project)
        window = query if isinstance(query, ast.Slice) else None
        rows = self._rows(window.query if window else query)
        skipped = window.first - 1 if window else 0
        start = skipped + offset
        size = max(0, min(limit, window.count - offset)) if window else limit
        if ranked := self._ranker.rank(rows, window.query if window else query, start + size):
            total = min(max(0, ranked.total - skipped), window.count) if window else ranked.total
            return Page(total, self._rows_at(rows, ranked.best[start:].tolist(), operands))
        computed = {operand: sql for operand in operands if (sql := self._computed(rows, operand))}
        rows.usual = usual_order(rows, query)
        key = rows.of_row(*rows.sorts[0]) if window and rows.sorts else "NULL"
        values = (*map(rows.matched, rows.frame.aliases), *map(rows.of_row, computed.values()))
        columns = ", ".join((rows.identity, *values, key, "count(*) OVER ()" if rows.where else "NULL"))
        # One row more at each end of a slice shows whether it cuts through a tie.
        before, after = int(skipped > 0 and offset == 0), int(window is not None and offset + size == window.count)
        fetched = self._run(rows.page(columns, start - before, before + size + after))
        taken, outside = fetched[before : before + size], fetched[:before] + fetched[before + size :]
        if rows.where and (fetched or (size and not start)):
            total = fetched[0][-1] if fetched else 0
        else:
            total = self._count(rows)
        total = min(max(0, total - skipped), window.count) if window else total
        level = any(row[-2] is not None and row[-2] == other[-2] for row in outside for other in taken)
        tied = self._tied(rows, skipped, total) if level else 0
        return Page(total, tuple(self._row(rows, row, operands, list(computed)) for row in taken), tied)

    def near_misses(self, query: ast.Query, operands: Sequence[ast.Operand], limit: int, floor: float) -> Page:
        """The rows that meet all of a query's conditions but its words, and are closest to those."""
        query = beneath(query, ast.Project, ast.Sort, ast.Slice)
        rows = self._rows(query)
        found = self._ranker.near_misses(rows, query, limit, floor).tolist()
        rows.where = [sql for sql in rows.where if sql not in rows.searched]
        return Page(len(found), self._rows_at(rows, found, operands))

    def scores(self, query: ast.Query, count: int) -> list[Score]:
        """Why a query's first rows come first. Empty unless they are ranked by relevance."""
        return self._ranker.scores(self._rows(query), query, count)

    def count(self, query: ast.Query) -> int:
        check(ast.Aggregate(query, "count"), self._layout.schema)
        return self._count(self._rows(query))

    def count_lapsed(self, query: ast.Query) -> int:
        """The number of rows that a query would have, but for their being past, cancelled or expired."""
        if not self._defaults.of(query):
            return 0
        return self._count(self._compiler.rows(query)) - self.count(query)

    def summarise(self, aggregate: ast.Aggregate) -> list[Summary]:
        """An aggregate of all the values that the rows have, for each currency, the commonest first."""
        check(aggregate, self._layout.schema)
        assert aggregate.operand
        rows = self._rows(aggregate.query)
        values = self._compiler.shown(rows, aggregate.operand)
        if isinstance(aggregate.operand, ast.Distance):  # a row with several places is as far as the nearest
            values = Values({"value": values.extreme("min", values.parts["value"])})
        currency = values.unnested(values.parts.get("currency", "''"))
        amount = values.unnested(amount_for(aggregate.function, values.parts))
        each = rows.select(f"{amount} AS amount, {currency} AS currency")
        if rows.has_variants and values.items:
            place = values.unnested(values.parts["place"])
            each = rows.select(f"DISTINCT {rows.identity}, {place}, {amount} AS amount, {currency} AS currency")
        elif rows.has_variants:  # a row counts once
            amount = rows.of_row(amount, highest=aggregate.function == "max")
            each = f"{rows.per_row(f'{amount} AS amount, {currency} AS currency')}, {currency}"
        found = self._run(
            f"SELECT {_FUNCTIONS[aggregate.function]}(amount::DOUBLE), currency, count(*) FROM ({each})"
            " WHERE amount IS NOT NULL GROUP BY currency ORDER BY count(*) DESC, currency"
        )
        return [Summary(value, currency or None, size) for value, currency, size in found]

    def groups(self, query: ast.Query, offset: int = 0, limit: int = 10) -> GroupPage:
        """Some of a query's groups, each with its size and the summaries that the query names."""
        check(query, self._layout.schema)
        grouping, summaries = grouping_of(query), summaries_of(query)
        assert grouping
        rows = self._rows(grouping.rows)
        groups = GroupCompiler(self._compiler, rows, grouping.key, summaries).groups(query)
        scope = rows.frame.scope
        reader = GroupReader(self._run, self._index, scope.tables[0], scope.field(grouping.key), self.now)
        return reader.page(groups, summaries, offset, limit)

    def histories(self, query: ast.Query) -> list[RowHistory]:
        """The lasting id and the dates of each of a query's rows, the last to change first."""
        rows = self._rows(query)
        columns = (f"{rows.frame.aliases[0]}.{column}" for column in (LASTING_ID, *COLUMNS.values()))
        each = rows.per_row(", ".join((rows.identity, *map(rows.of_row, columns))))
        return [RowHistory(*row) for row in self._run(f"{each} ORDER BY 4 DESC NULLS LAST, 1")]

    def rows_at(self, query: ast.Query, positions: list[int], operands: Sequence[ast.Operand]) -> list[ResultRow]:
        """Those of a query's rows that are at some positions in their table, in the order given."""
        found = {row.items[0].n: row for row in self._rows_at(self._rows(query), positions, operands)}
        return [found[n] for n in positions]

    def link(self, table: Table, field: str, words: str) -> Match:
        """What some words would be linked to."""
        return self._linker.link(table.name, field, words)

    def stored(self, table: Table, n: int) -> StoredRow:
        return self._index.item(table, n)

    def rows_by_key(self, table: Table, keys: Sequence[int]) -> list[StoredRow]:
        """The rows that some links lead to."""
        listed = self._compiler.context.bind(list(keys))
        found = self._run(
            f"SELECT n FROM {self._layout.tables[table.name]} WHERE key IN (SELECT unnest({listed})) ORDER BY n"
        )
        return [self.stored(table, n) for (n,) in found]

    def _rows(self, query: ast.Query) -> Select:
        return self._compiler.rows(query, defaults=self._defaults.of(query))

    def _rows_at(self, rows: Select, positions: list[int], operands: Sequence[ast.Operand]) -> tuple[ResultRow, ...]:
        """Some rows that are known to pass. DuckDB is only asked for what the stored rows don't show."""
        computed = {operand: sql for operand in operands if (sql := self._computed(rows, operand))}
        fetched = [(n, None) for n in positions]
        if positions and (computed or rows.has_variants):
            rows.keep_in_order(positions)
            columns = (rows.identity, rows.matched(rows.frame.aliases[0]), *map(rows.of_row, computed.values()))
            fetched = self._run(rows.page(", ".join(columns), 0, len(positions)))
        return tuple(self._row(rows, row, operands, list(computed)) for row in fetched)

    def _run(self, sql: str, by_column: bool = False) -> list[Any]:
        return self._execute(sql, self._compiler.context.parameters(sql), by_column)

    def _count(self, rows: Select) -> int:
        if not rows.where and len(rows.sources) == 1:
            return int(self._index.about["rows"][rows.frame.scope.tables[0].name])
        if rows.where and rows.searched.keys() == set(rows.where) and not rows.has_variants:
            return int(np.logical_and.reduce([each.rows for each in rows.searched.values()]).sum())
        return int(self._run(f"SELECT count(*) FROM ({rows.per_row('1')})")[0][0])

    def _tied(self, rows: Select, skipped: int, taken: int) -> int:
        key = f"{rows.of_row(*rows.sorts[0])} AS key"
        level = self._run(
            f"WITH taken AS ({rows.page(key, skipped, taken)})"
            f" SELECT count(*) - (SELECT count(key) FROM taken) FROM ({rows.per_row(key)}) WHERE key IN (FROM taken)"
        )
        return int(level[0][0])

    def _computed(self, rows: Select, operand: ast.Operand) -> str | None:
        """SQL for what a stored row doesn't show: a count, a distance, or which of a list's values passed."""
        if _is_stored(operand) and operand not in rows.passing:
            return None
        values = self._compiler.shown(rows, operand)
        if _is_stored(operand):
            return values.listed(values.parts["place"])
        return values.extreme("min", values.parts["value"])

    def _row(
        self, rows: Select, fetched: Sequence[Any], operands: Sequence[ast.Operand], computed: list[ast.Operand]
    ) -> ResultRow:
        scope = rows.frame.scope
        sides = len(scope.tables)
        items = tuple(
            self._index.item(table, n).as_found(positions, self.now)
            for table, n, positions in zip(scope.tables, fetched[:sides], fetched[sides : 2 * sides], strict=True)
        )
        results = dict(zip(computed, fetched[2 * sides :], strict=False))
        values: dict[ast.Operand, tuple[Cell, ...]] = {}
        for operand in operands:
            if isinstance(operand, ast.Property) and not _is_stored(operand):
                values[operand] = () if results[operand] is None else (history_cell(results[operand]),)
            elif isinstance(operand, ast.Property):
                side, field = scope.locate(operand.name)
                cells = items[side].values(field.name)
                if field.kind is Kind.HOURS:
                    cells = not_over(cells, self.now.date())
                values[operand] = tuple(cells[place] for place in results[operand]) if operand in results else cells
            elif (left := _count_among_matched(operand, items[0])) is not None:
                values[operand] = (left,)
            else:
                values[operand] = () if results[operand] is None else (results[operand],)
        return ResultRow(items, values, items[0].lapse(self.now))

    def _link(self, column: Column, words: str) -> Match:
        match = self._linker.link(column.table.name, column.field.name, words)
        self.matches[column.table.name, column.field.name, words] = match
        return match

    def _locate(self, column: Column, origin: ast.Location | ast.Here) -> Point:
        place = origin.name if isinstance(origin, ast.Location) else self._near
        if not place and isinstance(origin, ast.Here):
            raise NeedsLocationError
        try:
            point = (
                place
                if isinstance(place, Point)
                else self._linker.locate(column.table.name, column.field.name, str(place))
            )
        except UnknownPlaceError as error:
            if isinstance(origin, ast.Here):
                raise NeedsLocationError(error.problem) from None
            raise
        self.origins[origin] = point
        return point


def _is_stored(operand: ast.Operand) -> bool:
    """Whether a stored row shows an operand's values."""
    return isinstance(operand, ast.Property) and operand.name not in HISTORY_FIELDS


def _count_among_matched(operand: ast.Operand, item: StoredRow) -> int | None:
    """The number of sizes or colours that the variants which passed have, where not all did."""
    if isinstance(operand, ast.Count) and not operand.condition and len(item.matched) < len(item.variants):
        name = operand.property.name
        return len(item.values(name)) if name in item.matched[0].cells else None
    return None


def _coordinates(near: Near | None) -> Point | None:
    """A pair of numbers, also written "37.77, -122.42", as a point. None for a place's name."""
    try:
        latitude, longitude = map(float, near.split(",") if isinstance(near, str) else near or ())
    except (ValueError, TypeError):
        if near is None or isinstance(near, str):
            return None
        raise AskSchemaError(
            f"{near!r} is not a location. Give a latitude and a longitude, or a place's name."
        ) from None
    if not (abs(latitude) <= 90 and abs(longitude) <= 180):
        raise AskSchemaError(
            f"{near!r} is not on the map. Give a latitude of -90 to 90, then a longitude of -180 to 180."
        )
    return Point(latitude, longitude)
