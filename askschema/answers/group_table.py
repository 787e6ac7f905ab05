"""Groups as the rows of a table of their own, so that they are described and shown as any rows are."""

from dataclasses import replace

from askschema.answers.descriptions import Describer
from askschema.answers.names import noun
from askschema.answers.table import AnswerTable
from askschema.english import listed, plural, singular
from askschema.schema import Field, Kind, Schema, Table
from askschema.store.results import ResultRow
from askschema.thingtalk import ast, show
from askschema.thingtalk.grouping import GROUP_SIZE, grouping_of, summaries_of
from askschema.thingtalk.scope import TOTAL_WORDS, scope_of
from askschema.thingtalk.trees import beneath, transform


def _is_figure(summary: ast.Operand) -> bool:
    return summary == GROUP_SIZE or isinstance(summary, ast.Total)


class GroupTable:
    """For `[_each.brand, avg(price)] of T`: a table of brands, with the fields `count(id)` and `avg(price)`."""

    def __init__(self, query: ast.Query, schema: Schema, words: Describer) -> None:
        grouping = grouping_of(query)
        assert grouping
        self.grouping, self._words, self._scope = grouping, words, scope_of(query, schema)
        self.summaries = summaries_of(query)
        key = self._scope.field(grouping.key)
        label = "city" if key.kind is Kind.PLACE else noun(key)
        label = f"{label} value" if key.kind is Kind.BOOLEAN else singular(label)
        fields = (Field("id", Kind.NAME, "name"), *map(self._field, self.summaries))
        self.table = Table("Group", label, plural(label), fields)
        self.schema = Schema(schema.namespace, (self.table,))
        self.source = ast.Source(schema.namespace, self.table.name)
        self.query: ast.Query = transform(query, self._as_rows)
        # A count of the rows with some name only picks groups out.
        shown = (each for each in self.summaries if _is_figure(each) or each in grouping.summaries)
        self.columns = tuple(map(self.column, shown))
        self.telling = list(filter(_is_figure, summaries_of(query, with_size=False)))  # which a sentence gives

    def column(self, summary: ast.Operand) -> ast.Property:
        return ast.Property(show(summary))

    def _field(self, summary: ast.Operand) -> Field:
        if isinstance(summary, ast.Total):
            field = self._scope.field(summary.property)
            label = f"{TOTAL_WORDS[summary.function]} {noun(field)}"
            return replace(field, name=show(summary), label=label, many=False)
        assert isinstance(summary, ast.Count)
        rows: ast.Query = beneath(self.grouping.rows, ast.Filter, ast.Project, ast.Sort, ast.Slice)
        if summary.condition:
            names = transform(
                summary.condition, lambda node: GROUP_SIZE.property if node == ast.Property("value") else None
            )
            rows = ast.Filter(rows, names)
        return Field(show(summary), Kind.NUMBER, f"number of {self._words.rows(rows)}")

    def _as_rows(self, node: object) -> object:
        if isinstance(node, ast.Project):
            return self.source
        if isinstance(node, ast.Distinct):
            return ast.Property("id")
        return self.column(node) if isinstance(node, ast.Count | ast.Total) else None

    def phrase(self, query: ast.Query, *, one: bool = False) -> str:
        """A part of `self.query` as a noun phrase: the brand with the most products among products under $20."""
        groups, rows = Describer(self.schema).rows(query, one=one), self.grouping.rows
        if isinstance(query, ast.Source):
            return f"{groups} among the {self._words.rows(rows).removeprefix('the ')}"
        return groups if isinstance(rows, ast.Source) else f"{groups} among {self._words.rows(rows)}"

    def figure(self, table: AnswerTable, row: ResultRow, summary: ast.Operand) -> str:
        """One group's summary in a sentence."""
        label = self.table.by_name[show(summary)].label
        texts = table.texts(row, self.column(summary))
        if summary == GROUP_SIZE:
            rows = self._scope.tables[0]
            return f"{texts[0]} {rows.label if texts[0] == '1' else rows.plural}"
        return f"{label} {texts[0]}" if texts else f"no {label}"

    def description(self) -> str:
        if isinstance(self.query, ast.Aggregate):
            return f"the number of {self.phrase(self.query.query)}"
        labels = [self.table.by_name[show(summary)].label for summary in self.grouping.summaries]
        return self.phrase(self.query) + (f", with the {listed(labels)} for each" if labels else "")
