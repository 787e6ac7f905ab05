"""Counting each field's values, as a person would say them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from askschema.records import Cell
from askschema.schema import Kind, Table
from schemaorg.inference.findings import Dropped
from schemaorg.inference.flatten import Flat
from schemaorg.inference.profile import MAX_VALUES, FieldProfile, TableProfile
from schemaorg.inference.records import cells_of
from schemaorg.vocabulary import Vocabulary

MAX_ROWS = 50_000  # a larger table is profiled on an even sample
MAX_TEXT = 300
_DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


class TableProfiler:
    def __init__(self, table: Table, rows: int) -> None:
        self.table, self.rows = table, rows
        self.stride = -(-rows // MAX_ROWS) or 1
        self.offered = self.counted = 0
        self.filled, self.unread = Counter[str](), Counter[str]()
        self.examples: dict[str, Any] = {}
        self.values: dict[str, Counter[str | float]] = defaultdict(Counter)

    def add(self, values: Flat) -> None:
        self.offered += 1
        if self.offered % self.stride:
            return
        self.counted += 1
        cells = cells_of(values, self.table)
        country = str(cells.get("address.addressCountry", ["US"])[0])
        for name, found in cells.items():
            self.filled[name] += 1
            counts = self.values[name]
            for value in _said(self.table.by_name[name].kind, found, country):
                if value in counts or len(counts) < 4 * MAX_VALUES:
                    counts[value] += 1
        for name in (values.keys() & self.table.by_name.keys()) - cells.keys():
            if values[name]:
                self.unread[name] += self.stride
                self.examples.setdefault(name, values[name][0])

    def profile(self, vocabulary: Vocabulary) -> TableProfile:
        fields = {}
        for field in self.table.fields:
            counts = self.values[field.name]
            key = "name" if field.name == "id" else field.name.rpartition(".")[2]
            known = None if field.name.startswith("additionalProperty.") else vocabulary.properties.get(key)
            common = tuple((value, count * self.stride) for value, count in counts.most_common(MAX_VALUES))
            fill = round(self.filled[field.name] / max(1, self.counted), 4)
            fields[field.name] = FieldProfile(fill, len(counts), common, known.description if known else "")
        described = vocabulary.classes.get(self.table.name)
        return TableProfile(self.rows, fields, described.description if described else "")

    def dropped_values(self) -> list[Dropped]:
        return [
            Dropped(
                f"{self.table.name}.{name}",
                count,
                f"can't be read as {self.table.by_name[name].kind}, such as {str(self.examples[name])[:80]!r}",
            )
            for name, count in self.unread.most_common()
        ]


def _said(kind: Kind, cells: Sequence[Cell], country: str) -> list[str | float]:
    said: list[Any] = []
    cell: Any
    for cell in cells:
        if kind is Kind.PLACE:
            said += {cell.name: 0, cell.city: 0}
        elif kind is Kind.HOURS:
            said += (_DAYS[cell.weekday], *(f"{at // 60 % 24:02}:{at % 60:02}" for at in (cell.opens, cell.closes)))
        elif kind in (Kind.LANGUAGE, Kind.COUNTRY, Kind.REGION):
            said.append(_code_name(kind, cell, country))
        elif kind is Kind.BOOLEAN:
            said.append(str(cell).lower())
        elif kind is Kind.DATE:
            said.append(cell[:10])
        else:
            said.append(cell.amount if kind is Kind.MONEY else cell.name if kind is Kind.LINK else cell)
    return [value[:MAX_TEXT] if type(value) is str else value for value in said if value is not None]


@lru_cache(maxsize=8192)
def _code_name(kind: Kind, code: str, country: str) -> str:
    import pycountry

    found: Any
    if kind is Kind.LANGUAGE:
        found = pycountry.languages.get(alpha_2=code.split("-")[0])
    elif kind is Kind.COUNTRY:
        found = pycountry.countries.get(alpha_2=code)
    else:
        found = pycountry.subdivisions.get(code=f"{country}-{code}")
    return getattr(found, "common_name", found.name).split(" (")[0].split(",")[0] if found else code
