"""The rows of an answer: which columns they have, and their values as data and as text."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from askschema.answers.answer import AnswerColumn
from askschema.answers.formats import cell_text, cell_texts
from askschema.answers.names import noun
from askschema.english import plural
from askschema.records import Cell, Place, Price, Range
from askschema.schema import PRICE_LEVELS, SEARCH_FIELDS, WORDS, Field, Kind, Schema, Table
from askschema.store.index import StoredRow
from askschema.store.lifetimes import START, Lapse
from askschema.store.results import ResultRow
from askschema.thingtalk import ast, show
from askschema.thingtalk.checker import ORDERED
from askschema.thingtalk.scope import projection_of, scope_of
from askschema.thingtalk.trees import walk
from askschema.thingtalk.units import UNITS, convert
from askschema.values.ranges import ends
from askschema.values.stock import AVAILABILITY, OPTIONS, PRICE

_USUAL_COLUMNS = 4  # besides the name: with fewer, a list gets the most telling of the table's other fields
_TELLING = (Kind.MONEY, Kind.RATING, Kind.PLACE, Kind.ENTITY, Kind.DATE, Kind.TEXT)
_TELLING_UNNAMED = (Kind.RATING, Kind.DATE, Kind.PROSE, Kind.MONEY, Kind.TEXT)
_MOST_TELLING = ("reviewBody", START, PRICE)  # of their kinds
_SHOWN_DATES = 3  # of a series


def name_of(item: StoredRow) -> str:
    """A row's name. One without, such as a review, is called after its author."""
    table = item.table
    if table.by_name["id"].kind is Kind.NAME and (names := item.values("id")):
        return str(names[0])
    for field in ("author", "creator"):
        if field in table.by_name and (who := cell_texts(table.by_name[field], item.values(field))):
            return f"{table.label.capitalize()} by {who[0]}"
    return f"Unnamed {table.label}"


def operands_in(condition: ast.Condition) -> Iterator[ast.Operand]:
    """What a condition tests in the row itself."""
    if isinstance(condition, ast.Compare):
        if not (isinstance(condition.left, ast.Property) and condition.left.name in SEARCH_FIELDS):
            yield condition.left
        if isinstance(condition.right, ast.Here) and isinstance(condition.left, ast.Property):
            yield ast.Distance(condition.left, condition.right)
    elif isinstance(condition, ast.Not):
        yield from operands_in(condition.condition)
    elif isinstance(condition, ast.And | ast.Or):
        for part in condition.conditions:
            yield from operands_in(part)


def _of_variant(
    table: Table, tested: Sequence[ast.Operand], varying: Sequence[str], has_words: bool
) -> list[ast.Operand]:
    """The columns that say which variant matched, what it costs, and whether it can be had."""
    names = [AVAILABILITY]
    if any(isinstance(operand, ast.Property) and operand.name in varying for operand in tested) or has_words:
        names = [name for name in (*OPTIONS, PRICE) if name in varying] + names
    return [ast.Property(name) for name in names if name in table.by_name]


class AnswerTable:
    """Its columns are what a query projects, sorts by and tests."""

    def __init__(self, query: ast.Query, schema: Schema, *, miles: bool, varying: Sequence[str] = ()) -> None:
        self._scope = scope = scope_of(query, schema)
        self._descending: dict[ast.Operand, bool] = {}
        lengths = (n.unit for n in walk(query) if isinstance(n, ast.Measure) and n.unit in ("mi", "km"))
        self._distance_unit = next(lengths, "mi" if miles else "km")
        has_words = ast.Property(WORDS) in walk(query)
        asked, tested = projection_of(query), []
        while not isinstance(query, ast.Source | ast.Join):
            if isinstance(query, ast.Sort):
                self._descending.setdefault(query.key, query.descending)
            elif isinstance(query, ast.Filter):
                tested += [operand for operand in operands_in(query.condition) if self._is_telling(operand)]
            query = query.query
        operands = list(dict.fromkeys((*asked, *self._descending, *tested)))
        if len(scope.tables) == 2:
            operands.insert(0, ast.Property("second.id"))
        elif not asked:
            operands += self._usual(scope.tables[0], operands)
            operands += _of_variant(scope.tables[0], tested, varying, has_words)
        self.operands = tuple(dict.fromkeys(operands))
        self._fields = {operand: self.field(operand) for operand in self.operands}
        self._keys = {o: self._key(o) for o in self.operands if o not in (ast.Property("id"), ast.Property("first.id"))}

    def _is_telling(self, operand: ast.Operand) -> bool:
        field = self._scope.field(operand)
        return field.name != "id" and not (field.kind is Kind.LINK and field.target == "Review")

    def _usual(self, table: Table, operands: Sequence[ast.Operand]) -> Sequence[ast.Operand]:
        kinds = _TELLING if table.by_name["id"].kind is Kind.NAME and table.name != "Review" else _TELLING_UNNAMED
        present = {self._scope.field(operand).kind for operand in operands}
        fields = [field for field in table.fields if not field.is_part_of_place]
        fields.sort(key=lambda field: field.name not in _MOST_TELLING)
        first = (next((f for f in fields if f.kind is kind), None) for kind in kinds if kind not in present)
        room = max(_USUAL_COLUMNS - len(operands), 0 if kinds is _TELLING else len(kinds))
        return [ast.Property(field.name) for field in first if field][:room]

    def _key(self, operand: ast.Operand) -> str:
        distances = sum(isinstance(each, ast.Distance) for each in self.operands)
        if isinstance(operand, ast.Distance) and distances == 1:
            return "distance"
        return operand.name if isinstance(operand, ast.Property) else show(operand)

    def field(self, operand: ast.Operand) -> Field:
        field = self._scope.field(operand)
        if isinstance(operand, ast.Count):
            return replace(field, label=plural(noun(self._scope.field(operand.property))))
        return replace(field, unit=self._distance_unit) if isinstance(operand, ast.Distance) else field

    def columns(self) -> tuple[AnswerColumn, ...]:
        columns = [AnswerColumn("name", self._scope.tables[0].label.capitalize(), Kind.NAME.value)]
        for operand, key in self._keys.items():
            field = self._fields[operand]
            label = self._scope.tables[-1].label if field.name == "id" else noun(field).strip("“”")
            unit = field.unit if field.unit in UNITS else None
            columns.append(AnswerColumn(key, label[:1].upper() + label[1:], field.kind.value, unit))
        return tuple(columns)

    def cells(self, row: ResultRow, operand: ast.Operand) -> Sequence[Cell]:
        """An operand's values. Of a list that the rows are sorted by, the one that decided comes first."""
        cells: Sequence[Any] = row.values[operand]
        field = self._fields[operand]
        if field.name == "id" and isinstance(operand, ast.Property):
            return [name_of(row.items[self._scope.locate(operand.name)[0]])]
        if isinstance(operand, ast.Distance):
            return [round(convert(cell, "m", self._distance_unit), 2) for cell in cells]
        if len(cells) > 1 and operand in self._descending and field.kind in ORDERED:
            return _ranked(field, cells, self._descending[operand])
        return cells[::-1] if row.lapse is Lapse.PAST and field.kind is Kind.DATE else cells

    def texts(self, row: ResultRow, operand: ast.Operand) -> list[str]:
        field, cells = self._fields[operand], self.cells(row, operand)
        if field.kind is Kind.DATE and not field.many and len(cells) > _SHOWN_DATES + 1:
            return [*cell_texts(field, cells[:_SHOWN_DATES]), f"{len(cells) - _SHOWN_DATES} more"]
        return cell_texts(field, cells)

    def display(self, row: ResultRow) -> dict[str, str]:
        shown = {"name": name_of(row.items[0])}
        for operand, key in self._keys.items():
            texts = self.texts(row, operand)
            shown[key] = ("; " if any(", " in text for text in texts) else ", ").join(texts)
        return shown

    def data(self, row: ResultRow) -> dict[str, Any]:
        data: dict[str, Any] = {"name": name_of(row.items[0]), "url": row.items[0].url}
        for operand, key in self._keys.items():
            values = cell_data(self._fields[operand], key, self.cells(row, operand))
            data |= {name: data.get(name) if value is None else value for name, value in values.items()}
        return data


def cell_data(field: Field, key: str, cells: Sequence[Cell]) -> dict[str, Any]:
    """A field's members in a row's JSON: its value, and perhaps its currency and the upper end of a range."""
    columns = {key: _plain(field, cells)}
    if field.kind is Kind.MONEY:
        columns[f"{key}.currency"] = [(ends(cell)[0].currency or "").upper() or None for cell in cells]
    if any(isinstance(cell, Range) for cell in cells):
        columns[f"{key}.max"] = _plain(field, [ends(cell)[1] for cell in cells])
    many = field.many or field.kind is Kind.HOURS
    return {name: (values if many else values[0]) if values else None for name, values in columns.items()}


def _ranked(field: Field, cells: Sequence[Any], descending: bool) -> list[Any]:
    """A row's values in the order of a sort, with each currency apart and the usual one first."""
    if field.kind is Kind.PRICE_LEVEL:
        return sorted(cells, key=PRICE_LEVELS.index, reverse=descending)
    end = 1 if descending else 0
    if field.kind is not Kind.MONEY:
        return sorted(cells, key=lambda cell: ends(cell)[end], reverse=descending)
    by_amount = sorted(cells, key=lambda cell: ends(cell)[end].amount, reverse=descending)
    return sorted(by_amount, key=lambda cell: (ends(cell)[0].currency != field.unit, ends(cell)[0].currency or ""))


def _plain(field: Field, cells: Sequence[Cell]) -> list[Any]:
    """Values as JSON has them: numbers, booleans and ISO dates as they are, money as its amount, the rest as text."""
    if field.kind in (Kind.HOURS, Kind.LINK):
        return cell_texts(field, cells)
    lower_ends = (ends(cell)[0] for cell in cells)
    amounts = (cell.amount if isinstance(cell, Price) else cell for cell in lower_ends)
    return [cell_text(field, cell) if isinstance(cell, Place) else whole(cell) for cell in amounts]


def whole(value: Any) -> Any:
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 2**53 else value
