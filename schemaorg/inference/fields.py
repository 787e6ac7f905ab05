"""Choosing the properties of a table that are worth a field."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from askschema.schema import Field, Kind
from askschema.store.lifetimes import CLOSING, END, START, STATUS
from askschema.values.money import PAY_FIELDS
from askschema.values.stock import AVAILABILITY, ON_SALE, OPTIONS
from schemaorg.inference.cells import READERS
from schemaorg.inference.findings import Dropped, Overrides
from schemaorg.inference.flatten import Flat
from schemaorg.inference.kinds import decide
from schemaorg.inference.rows import TablePlan
from schemaorg.vocabulary import Vocabulary

MAX_FIELDS = 60
MAX_PROPERTIES = 5000  # watched in one table
SAMPLE_SIZE = 1000  # values of a property, at least, from which its type is decided
SAMPLE_ROWS = 10_000  # a larger table is profiled on an even sample of at least this many rows
SINGLE = frozenset(
    {Kind.NAME, Kind.NUMBER, Kind.RATING, Kind.BOOLEAN, Kind.PRICE_LEVEL, Kind.DATE, Kind.TIME, Kind.MEASURE}
    | {Kind.MONEY, Kind.IMAGE}
)
# What sites write for search engines, and what a nested record repeats of its owner.
_PLUMBING = re.compile(
    r"mainEntityOfPage|thumbnail(Url)?|potentialAction.*|speakable.*|breadcrumb.*|variesBy|position|productGroupID|inProductGroupWithID"
    r"|isVariantOf|copyright\w+"
    r"|(?!additionalProperty)\w+\.(.+\.)?(url|image|sameAs|description|identifier|sku|gtin\d*|mpn|priceValidUntil)"
    r"|offers\.(shippingDetails|hasMerchantReturnPolicy|itemOffered|validFrom|validThrough)(\..+)?"
)
_NEEDED = {
    "Thing": (AVAILABILITY, ON_SALE),
    "Product": OPTIONS,
    "Event": (START, END, STATUS),
    "JobPosting": (CLOSING, "baseSalary", *(f"baseSalary.{name}" for name in PAY_FIELDS.values())),
    "MusicRecording": ("position",),
    "Episode": ("position",),
}


@dataclass
class Observed:
    """What one property holds, with a sample of its values spread evenly over the rows."""

    rows: int = 0
    sample: list[Any] = field(default_factory=list)
    several: list[list[Any]] = field(default_factory=list)  # some rows that have more than one value
    stride: int = 1

    def add(self, values: list[Any]) -> None:
        if self.rows % self.stride == 0:
            self.sample += values[:20]
            if len(self.sample) > 2 * SAMPLE_SIZE:
                self.sample, self.stride = self.sample[::2], 2 * self.stride
        if len(values) > 1 and len(self.several) < 50 and any(value != values[0] for value in values):
            self.several.append(values[:20])
        self.rows += 1


@dataclass
class ObservedTable:
    rows: int = 0
    classes: Counter[str] = field(default_factory=Counter)
    properties: dict[str, Observed] = field(default_factory=lambda: defaultdict(Observed))
    sample: list[Flat] = field(default_factory=list)
    stride: int = 1
    has_sale: bool = False  # without one, the site may just not mark its sales

    def add(self, values: Flat) -> None:
        self.has_sale = self.has_sale or True in values.get(ON_SALE, ())
        if self.rows % self.stride == 0:
            self.sample.append(values)
            if len(self.sample) > 2 * SAMPLE_ROWS:
                self.sample, self.stride = self.sample[::2], 2 * self.stride
        self.rows += 1
        for name, found in values.items():
            if found and (name in self.properties or len(self.properties) < MAX_PROPERTIES):
                self.properties[name].add(found)


def is_named_by(pattern: str, table: str, name: str) -> bool:
    return any(f"{path}.".lower().startswith(f"{pattern}.".lower()) for path in (name, f"{table}.{name}"))


def choose_fields(
    table: str, seen: ObservedTable, plan: TablePlan, overrides: Overrides, vocabulary: Vocabulary
) -> tuple[list[Field], list[Dropped]]:
    """`id`, then the other fields by name. They have no labels yet."""
    is_named = "id" in seen.properties and 2 * seen.properties["id"].rows >= seen.rows
    fields: list[Field] = []
    dropped = []
    least = 1 if seen.rows <= 10 else min(50, max(2, seen.rows // 100))
    for name, observed in sorted(seen.properties.items(), key=lambda item: _precedence(item[0], item[1], vocabulary)):
        if name == "id" or (name == ON_SALE and not seen.has_sale):
            continue
        is_pinned = any(is_named_by(pattern, table, name) for pattern in overrides.pin)
        target = plan.links.get((table, name))
        typed = Field(name, Kind.LINK, "", target=target) if target else decide(name, observed.sample, vocabulary)
        if not is_pinned and any(is_named_by(pattern, table, name) for pattern in overrides.drop):
            reason = "dropped by the domain's settings"
        elif typed is None:
            reason = "no value can be read"
        elif is_pinned or target in plan.dependent or _is_needed(name, table, vocabulary):
            reason = ""
        elif _PLUMBING.fullmatch(name) or (name == "itemReviewed" and table in plan.dependent):
            reason = "written for search engines, or repeated from elsewhere"
        elif observed.rows < least:
            reason = f"in fewer than {least} rows"
        else:
            reason = f"not among the {MAX_FIELDS} commonest" if len(fields) + 1 >= MAX_FIELDS else ""
        if reason:
            dropped.append(Dropped(f"{table}.{name}", observed.rows, reason))
        elif typed:
            fields.append(replace(typed, many=is_many(typed, observed)))
    return [Field("id", Kind.NAME if is_named else Kind.CODE, ""), *sorted(fields, key=lambda f: f.name)], dropped


def _precedence(name: str, observed: Observed, vocabulary: Vocabulary) -> tuple[bool, int, str]:
    """schema.org's own properties come before a site's extensions, and then the commonest first."""
    head = name.partition(".")[0]
    return head == "additionalProperty" or head not in vocabulary.properties, -observed.rows, name


def _is_needed(name: str, table: str, vocabulary: Vocabulary) -> bool:
    """Whether answers would be wrong without a property, however few rows have it."""
    return any(name in names and vocabulary.is_a(table, owner) for owner, names in _NEEDED.items())


def is_many(typed: Field, observed: Observed) -> bool:
    if typed.kind is Kind.HOURS or typed.target == "Review":
        return True
    if typed.kind in SINGLE or typed.name == "url":
        return False
    read = READERS[typed.kind]
    return any(len({read(value, typed) for value in values} - {None}) > 1 for values in observed.several)
