"""SQL for groups: one line for each value that some rows have, with summaries of those rows."""

from collections.abc import Sequence
from dataclasses import dataclass

from askschema.schema import Field, Kind
from askschema.store.addresses import CITY, REGION
from askschema.store.layout import variants_table
from askschema.store.sql.comparisons import compare_constant
from askschema.store.sql.compiler import Compiler
from askschema.store.sql.select import Select, SortKey
from askschema.store.sql.values import Values, amount_for, highest
from askschema.thingtalk import ast
from askschema.thingtalk.checker import has_city
from askschema.thingtalk.grouping import GROUP_SIZE
from askschema.thingtalk.normal_form import Group, Test, normal_form

_COMMONEST_FIRST = (SortKey("size", descending=True), SortKey("value"), SortKey("detail"))
_ROWS, _PLACES = 2**28, 2**17  # an example is packed into one number, which is far quicker to compare than a list


def unpacked(example: int) -> tuple[int, int | None, int]:
    """The position of a group's example: its row, its variant if those were told apart, and its place in a list."""
    rest, place = divmod(example, _PLACES)
    rest, variant = divmod(rest, _PLACES)
    return rest % _ROWS, variant - 1 if variant else None, place


@dataclass(frozen=True)
class GroupSelect:
    """Its columns are `value` and `detail`, `example`, `has_namesake`, `size`, and `s0`, `s1`... for the summaries.

    `detail` tells apart what `value` doesn't: two cities of one name, or one amount in two currencies. `example` is
    where a stored row has the value.
    """

    sql: str
    sorts: tuple[SortKey, ...] = ()

    @property
    def ordered(self) -> str:
        return f"{self.sql} ORDER BY {_order((*self.sorts, *_COMMONEST_FIRST))}"


class GroupCompiler:
    def __init__(self, compiler: Compiler, rows: Select, key: ast.Distinct, summaries: Sequence[ast.Operand]) -> None:
        self._compiler, self._rows, self._key = compiler, rows, key
        self._scope = rows.frame.scope
        self._columns = {summary: f"s{at}" for at, summary in enumerate(summaries)}

    def groups(self, query: ast.Query) -> GroupSelect:
        if not isinstance(query, ast.Filter | ast.Sort | ast.Slice):
            return GroupSelect(self._every_group())
        inner = self.groups(query.query)
        if isinstance(query, ast.Filter):
            return GroupSelect(f"FROM ({inner.sql}) WHERE {self._passes(normal_form(query.condition))}", inner.sorts)
        if isinstance(query, ast.Sort):
            key = SortKey(self._columns.get(query.key, "value"), query.descending)
            return GroupSelect(inner.sql, (key, *inner.sorts))
        if (query.first, query.count) == (1, 1) and inner.sorts:  # all that tie for the first place
            best = inner.sorts[0]
            first = f"{best.sql} IS NOT NULL QUALIFY rank() OVER (ORDER BY {_order([best])}) = 1"
            return GroupSelect(f"FROM (FROM ({inner.sql}) WHERE {first})", inner.sorts)
        return GroupSelect(f"FROM ({inner.ordered} LIMIT {query.count:d} OFFSET {query.first - 1:d})", inner.sorts)

    def _passes(self, node: Test | Group) -> str:
        if isinstance(node, Group):
            return "(" + f" {node.joiner} ".join(map(self._passes, node.parts)) + ")"
        test, context = node.condition, self._compiler.context
        assert isinstance(test, ast.Compare)
        field = self._scope.field(test.left)
        parts = {"value": self._columns[test.left], "currency": context.bind(field.unit or "")}
        return f"({compare_constant(context, test, node.negated, field, parts)})"

    def _every_group(self) -> str:
        """From a line for each value of each variant, to one for each value of each row, to one for each value."""
        of_variant, of_row, of_group = "", "", ""
        for summary, column in self._columns.items():
            amount, count, function = self._share(summary)
            of_variant += f", {amount} AS {column}, {count} AS {column}_count"
            of_row += f", {'max' if function == 'max' else 'min'}({column}) AS {column}"
            of_row += f", max({column}_count) AS {column}_count"
            total = f"fsum({column}) / sum({column}_count)" if function == "avg" else f"{function}({column})"
            of_group += f", round({total}, 9) AS {column}"
        members = self._lines(of_variant)
        if self._rows.has_variants or self._scope.field(self._key.property).many:  # a row may have a value twice
            members = (
                f"SELECT value, detail, min(example) AS example{of_row} FROM ({members}) GROUP BY value, detail, n"
            )
        return (
            "FROM (SELECT value, detail, min(example) AS example, count(*) AS size,"
            f" count(*) OVER (PARTITION BY value) > 1 AS has_namesake{of_group}"
            f" FROM ({members}) GROUP BY value, detail HAVING trim(value::VARCHAR) <> '')"
        )

    def _lines(self, columns: str) -> str:
        """A line for each value of each variant. A city without a region is the commonest city of its name."""
        rows, alias = self._rows, self._rows.frame.aliases[0]
        stored = self._compiler.values(rows.frame, self._key.property)
        values, details = _value_lists(stored, self._scope.field(self._key))
        variant = f"{variants_table(alias)}.variant + 1" if rows.has_variants else "0"
        lines = rows.select(
            f"{alias}.n, {variant} AS variant, unnest({values}) AS value, unnest(range(len({values}))) AS place,"
            f" {f'unnest({details})' if details else 'NULL'} AS own_detail{columns}"
        )
        detail = "coalesce(own_detail, mode(own_detail) OVER (PARTITION BY value))" if details else "NULL"
        example = f"((({_ROWS} * (own_detail IS NULL)::BIGINT + n) * {_PLACES} + variant) * {_PLACES} + place)"
        return f"SELECT *, {detail} AS detail, {example} AS example FROM ({lines})"

    def _share(self, summary: ast.Operand) -> tuple[str, str, str]:
        """What one row adds to a summary, the number of values that this is of, and the function that joins them."""
        if summary == GROUP_SIZE:
            return "1", "1", "sum"
        if not isinstance(summary, ast.Total):
            return f"coalesce({self._compiler.values(self._rows.frame, summary).parts['value']}, 0)", "1", "sum"
        values = self._compiler.shown(self._rows, summary.property)
        amount = amount_for(summary.function, values.parts)
        if "currency" in values.parts:
            usual = self._compiler.context.bind(self._scope.field(summary).unit or "")
            amount = f"if({values.parts['currency']} = {usual}, {amount}, NULL)"
        function = "sum" if summary.function == "avg" else summary.function
        count = f"list_count({values.listed(amount)})" if values.items else f"({amount} IS NOT NULL)::INTEGER"
        return values.extreme(function, amount), count, summary.function


def _value_lists(values: Values, field: Field) -> tuple[str, str | None]:
    """A row's values and their details, as two lists in the order of its cells."""
    if has_city(field):
        areas = _split(values.texts["area"])
        cities, regions = (f"nullif(regexp_extract(words, ' {tag}[^ ]+'), '')" for tag in (CITY, REGION))
        return f"list_transform({areas}, lambda words: {cities})", f"list_transform({areas}, lambda words: {regions})"
    if values.texts:
        return _split(values.texts["text"]), values.listed(values.parts["key"]) if field.kind is Kind.LINK else None
    rest = [values.parts[part] for part in ("until", "currency") if part in values.parts]
    rest += [highest(values.parts)] if "high" in values.parts else []
    return values.listed(values.parts["value"]), values.listed(f"concat_ws(' ', {', '.join(rest)})") if rest else None


def _split(texts: str) -> str:
    return f"string_split({texts}, '|')[2:-2]"


def _order(keys: Sequence[SortKey]) -> str:
    return ", ".join(f"{key.sql} {'DESC' if key.descending else 'ASC'} NULLS LAST" for key in keys)
