"""The tables of a domain and the types of their fields."""

import json
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path


class Kind(StrEnum):
    """A field's value type."""

    NAME = "name"  # `id`, the row's own name
    TEXT = "text"  # a short phrase: a cuisine, a job title, a city
    CODE = "code"  # an identifier: ISBN, SKU, postcode
    PROSE = "prose"  # whole sentences: a description
    ENTITY = "entity"  # a named thing with no table of its own: an author, an amenity
    LINK = "link"  # a row of another table
    LANGUAGE = "language"
    REGION = "region"
    COUNTRY = "country"
    URL = "url"
    IMAGE = "image"
    PHONE = "phone"
    EMAIL = "email"
    NUMBER = "number"
    RATING = "rating"
    BOOLEAN = "boolean"
    ENUM = "enum"
    PRICE_LEVEL = "price_level"  # the ordered enumeration PRICE_LEVELS
    DATE = "date"
    TIME = "time"
    MEASURE = "measure"
    MONEY = "money"
    PLACE = "place"
    HOURS = "hours"


PRICE_LEVELS = ("cheap", "moderate", "expensive", "luxury")


@dataclass(frozen=True)
class Field:
    name: str  # as ThingTalk writes it; a nested record's fields are dotted: `aggregateRating.ratingValue`
    kind: Kind
    label: str  # what answers call it: "rating"
    many: bool = False
    target: str | None = None  # LINK: the table. ENTITY: the schema.org class
    members: tuple[str, ...] = ()  # ENUM and PRICE_LEVEL
    unit: str | None = None  # MEASURE: the ThingTalk unit of stored values. MONEY: the usual currency, "usd"
    scale: float | None = None  # RATING: the best rating, to which all rows are scaled

    @property
    def is_part_of_place(self) -> bool:
        """Whether the row's address or location already shows it."""
        return self.name.startswith("address.") or self.name == "venue"


# Every table has these besides its own fields. They hold no values, and are only tested, with `=~`.
WORDS = "_words"  # the whole row has these words
LIKE = "_like"  # the row is like the one with this name
ANSWER = "_answer"  # what is asked of the row, to be answered by a quotation
SEARCH_FIELDS = {
    WORDS: Field(WORDS, Kind.TEXT, "words"),
    LIKE: Field(LIKE, Kind.TEXT, "likeness"),
    ANSWER: Field(ANSWER, Kind.TEXT, "answer"),
}
# Every table has these too. They have no value for what the site already had at its first build.
FIRST_SEEN = "_firstSeen"  # when a build first found the row
LAST_CHANGED = "_lastChanged"  # when a build last found it new or different
HISTORY_FIELDS = {
    FIRST_SEEN: Field(FIRST_SEEN, Kind.DATE, "date added"),
    LAST_CHANGED: Field(LAST_CHANGED, Kind.DATE, "date changed"),
}


@dataclass(frozen=True)
class Table:
    name: str  # the schema.org class
    label: str  # what answers call one row: "music album"
    plural: str
    fields: tuple[Field, ...]  # every table has `id`; where rows have no names, its kind is CODE
    ancestors: tuple[str, ...] = ()  # nearest first, through every parent
    dependent: bool = False  # its rows only occur inside another table's rows, as reviews do
    aliases: tuple[str, ...] = ()  # its names in earlier builds, and narrower classes that most of its rows have
    also_holds: tuple[str, ...] = ()  # the classes of its few rows that are not of its own class

    @cached_property
    def by_name(self) -> dict[str, Field]:
        return {field.name: field for field in self.fields}


@dataclass(frozen=True)
class Schema:
    """Structure only: it stays equal while a site's data changes."""

    namespace: str  # the ThingTalk class: "org.schema.Restaurant"
    tables: tuple[Table, ...]  # the main table first

    @cached_property
    def by_name(self) -> dict[str, Table]:
        return {table.name: table for table in self.tables}

    def find(self, name: str) -> Table | None:
        """A table by its name in any letter case, else the only one with that alias, else with that ancestor."""
        if name in self.by_name:
            return self.by_name[name]
        name = name.lower()
        found = (
            [table for table in self.tables if name == table.name.lower()]
            or [table for table in self.tables if name in map(str.lower, table.aliases)]
            or [table for table in self.tables if name in map(str.lower, table.ancestors)]
        )
        return found[0] if len(found) == 1 else None

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1), "utf-8")

    @classmethod
    def read(cls, path: Path) -> "Schema":
        data = json.loads(path.read_bytes())
        tables = []
        for table in data["tables"]:
            fields = (Field(**f | {"kind": Kind(f["kind"]), "members": tuple(f["members"])}) for f in table["fields"])
            lists = {key: tuple(value) for key, value in table.items() if type(value) is list}
            tables.append(Table(**table | lists | {"fields": tuple(fields)}))
        return cls(data["namespace"], tuple(tables))
