"""What a site's data looks like: the statistics and values that later stages draw on."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

MAX_VALUES = 5000


@dataclass(frozen=True)
class FieldProfile:
    """`values` holds the commonest distinct values with their counts, commonest first, at most MAX_VALUES.

    Quantities are numbers (money: the amount). Everything else is text as a person would say it: a link's
    name, "German" for `de`, "California" for `CA`, an ISO date, `HH:MM`; for a place, its names and cities.
    """

    fill: float  # the share of rows that have a value
    distinct: int  # a lower bound past MAX_VALUES
    values: tuple[tuple[str | float, int], ...]
    description: str = ""  # the vocabulary's, as plain text


@dataclass(frozen=True)
class TableProfile:
    rows: int
    fields: dict[str, FieldProfile]
    description: str = ""


@dataclass(frozen=True)
class Profile:
    tables: dict[str, TableProfile]

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), ensure_ascii=False), "utf-8")

    @classmethod
    def read(cls, path: Path) -> "Profile":
        tables = {}
        for name, table in json.loads(path.read_bytes())["tables"].items():
            fields = {
                key: FieldProfile(**field | {"values": tuple(map(tuple, field["values"]))})
                for key, field in table["fields"].items()
            }
            tables[name] = TableProfile(**table | {"fields": fields})
        return cls(tables)
