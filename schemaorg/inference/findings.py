"""What a user may ask of inference, and what it tells them besides the schema."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from askschema.errors import AskSchemaError
from askschema.schema import Kind, Table


@dataclass(frozen=True)
class Overrides:
    """A property is written `Table.property`, or `property` for every table. It includes what is nested in it."""

    tables: tuple[str, ...] = ()  # the classes to ask about, the main one first; by default found in the data
    pin: tuple[str, ...] = ()  # kept, however rare
    drop: tuple[str, ...] = ()


class OverrideError(AskSchemaError):
    def __init__(self, setting: str, index: int, message: str) -> None:
        super().__init__(message)
        self.setting, self.index = setting, index


@dataclass(frozen=True)
class Dropped:
    name: str  # a class, or `Table.property`
    count: int  # entities, rows or values
    reason: str


@dataclass(frozen=True)
class ClassCount:
    """A class of the hierarchy: one that a table's rows have, or one above it."""

    name: str
    parents: tuple[str, ...]
    entities: int  # of exactly this class
    is_table: bool


@dataclass(frozen=True)
class Findings:
    hierarchy: tuple[ClassCount, ...]  # parents before children
    dropped_classes: tuple[Dropped, ...]
    dropped_properties: tuple[Dropped, ...]
    dropped_values: tuple[Dropped, ...]  # those that don't fit their field's type
    overrides: Overrides = field(default_factory=Overrides)
    release: str = ""  # of askschema

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1), "utf-8")

    @classmethod
    def read(cls, path: Path) -> "Findings":
        data = json.loads(path.read_bytes())
        hierarchy = tuple(ClassCount(**item | {"parents": tuple(item["parents"])}) for item in data.pop("hierarchy"))
        overrides = Overrides(**{key: tuple(names) for key, names in data.pop("overrides", {}).items()})
        release = data.pop("release", "")
        dropped = {key: tuple(Dropped(**item) for item in items) for key, items in data.items()}
        return cls(hierarchy, **dropped, overrides=overrides, release=release)


def shortcomings(table: Table) -> list[str]:
    """What keeps a main table from answering questions, in sentences for the site's owner."""
    found = []
    if table.by_name["id"].kind is not Kind.NAME and table.name != "Review":
        found.append(
            f"Most {table.plural} have no name, so answers can't name them. "
            "Add `name` to their markup, or choose another class with the setting `tables`."
        )
    if all(field.name == "id" or field.kind in (Kind.URL, Kind.IMAGE) for field in table.fields):
        found.append(
            f"The {table.plural} have no properties to ask about. "
            "inference.json and ingest.json say what was left out, and why."
        )
    return found
