"""Counting each field's values, as a person would say them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from askschema.english import WEEKDAYS
from askschema.records import Cell
from askschema.schema import Kind, Table
from askschema.values.ranges import ends
from schemaorg.inference.fields import ObservedTable
from schemaorg.inference.findings import Dropped
from schemaorg.inference.profile import MAX_VALUES, FieldProfile, TableProfile
from schemaorg.inference.records import cells_of
from schemaorg.vocabulary import Vocabulary

MAX_TEXT = 300


def profile_table(table: Table, seen: ObservedTable, vocabulary: Vocabulary) -> tuple[TableProfile, list[Dropped]]:
    """A table's profile, and the values that don't fit their fields."""
    filled = Counter[str]()
    counts: dict[str, Counter[str | float]] = defaultdict(Counter)
    unread: dict[str, list[Any]] = defaultdict(list)
    for values in seen.sample:
        cells = cells_of(values, table)
        country = str(cells.get("address.addressCountry", ["US"])[0])
        filled.update(cells.keys())
        for name, found in cells.items():
            counts[name].update(_said(table.by_name[name].kind, found, country))
        for name in (values.keys() & table.by_name.keys()) - cells.keys():
            unread[name] += values[name][:1]
    fields = {
        name: FieldProfile(
            round(filled[name] / max(1, len(seen.sample)), 4),
            len(counts[name]),
            tuple((value, count * seen.stride) for value, count in counts[name].most_common(MAX_VALUES)),
            _description(name, vocabulary),
        )
        for name in table.by_name
    }
    dropped = [
        Dropped(
            f"{table.name}.{name}",
            len(examples) * seen.stride,
            f"can't be read as {table.by_name[name].kind}, such as {str(examples[0])[:80]!r}",
        )
        for name, examples in sorted(unread.items())
        if examples
    ]
    known = vocabulary.classes.get(table.name)
    return TableProfile(seen.rows, fields, known.description if known else ""), dropped


def _description(name: str, vocabulary: Vocabulary) -> str:
    known = vocabulary.properties.get("name" if name == "id" else name.rpartition(".")[2])
    return known.description if known and not name.startswith("additionalProperty.") else ""


def _said(kind: Kind, cells: Sequence[Cell], country: str) -> list[str | float]:
    said: list[Any] = []
    cell: Any
    for cell in (ends(each)[0] for each in cells):
        if kind is Kind.PLACE:
            said += dict.fromkeys((cell.name, cell.city))
        elif kind is Kind.HOURS:
            said += (
                WEEKDAYS[cell.weekday].capitalize(),
                *(f"{at // 60 % 24:02}:{at % 60:02}" for at in (cell.opens, cell.closes)),
            )
        elif kind in (Kind.LANGUAGE, Kind.COUNTRY, Kind.REGION):
            said.append(_code_name(kind, cell, country))
        elif kind is Kind.BOOLEAN:
            said.append(str(cell).lower())
        elif kind is Kind.DATE:
            said.append(cell[:10])
        elif kind is Kind.MONEY:
            said.append(cell.amount)
        else:
            said.append(cell.name if kind is Kind.LINK else cell)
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
