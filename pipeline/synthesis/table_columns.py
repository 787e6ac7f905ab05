"""A table's columns, and how often people filter by each and ask for it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from annotations.domain_phrases import fixed_condition
from annotations.phrasebook import Phrasebook
from annotations.phrases import FILTER_CATEGORIES, Category, Subject
from askschema import english
from askschema.parser.frame import COUNT, DISTANCE
from askschema.schema import PRICE_LEVELS, Field, Kind, Schema, Table
from pipeline.synthesis.columns import BACKLINKS, COLUMN_TYPES, QUANTITIES, Column, code_of
from schemaorg.inference.profile import FieldProfile, Profile

# How often people filter by a value of each kind, and ask for it. Kinds that aren't listed have 1.
FILTERED = {
    Kind.NAME: 0.6, Kind.PLACE: 2.4, Kind.ENTITY: 1.7, Kind.LINK: 1.2, Kind.TEXT: 1.4, Kind.RATING: 1.4,
    Kind.MONEY: 1.8, Kind.DATE: 1.3, Kind.HOURS: 0.8, Kind.CODE: 0.3, Kind.PROSE: 0.08, Kind.PHONE: 0.12,
    Kind.EMAIL: 0.1, Kind.REGION: 0.25, Kind.COUNTRY: 0.15, Kind.LANGUAGE: 0.7,
    Kind.TIME: 1.3, Kind.URL: 0.0, Kind.IMAGE: 0.0,
}  # fmt: skip
ASKED = {Kind.NAME: 0.0, Kind.REGION: 0.3, Kind.COUNTRY: 0.3, Kind.CODE: 0.6, Kind.PLACE: 1.5}
ADDRESS_PARTS = 0.15  # a street or a city, beside the place that holds them
UNUSED = 0.2  # a member that no row has, or the title of a review
EITHER_SHARE = 0.7
LACKING_SHARE = 0.03
COUNTING = frozenset({Category.COUNTS, Category.COUNT_VERB})
NO_DATA = FieldProfile(0.5, 0, ())


def table_columns(schema: Schema, table: Table, profile: Profile, phrasebook: Phrasebook) -> list[Column]:
    fields = profile.tables[table.name].fields
    real = [c for f in table.fields for c in _field_columns(schema, table, f, fields.get(f.name, NO_DATA), phrasebook)]
    kinds = [c for c in real if c.has(Kind.TEXT, Kind.PLACE) and c.says(Category.ADJECTIVE, "#")]
    rivals = frozenset(english.singular(str(value).lower()) for c in kinds for value, rows in c.data.values if rows > 1)
    real += _either_columns(real)
    real = [replace(column, rivals=rivals) if column.has(Kind.NAME) else column for column in real]
    lacking = [
        c for f in _lacking_fields(table, phrasebook) for c in _field_columns(schema, table, f, NO_DATA, phrasebook)
    ]
    share = min(0.5, LACKING_SHARE * len(real) / max(len(lacking), 1))
    backlinks = [
        Column(
            other,
            field,
            field,
            code_of(field),
            {},
            NO_DATA,
            2.5 if table.dependent else 0.15,
            0.0,
            BACKLINKS[table.dependent],
        )
        for other in schema.tables
        for field in other.fields
        if field.kind == Kind.LINK and field.target == table.name and other is not table
    ]
    return (
        real
        + backlinks
        + [replace(c, lacking=True, filtered=c.filtered * share, asked=c.asked * share) for c in lacking]
    )


def _either_columns(columns: list[Column]) -> Iterator[Column]:
    """Two members of one enumeration: "hardcover or paperback"."""
    members = [c for c in columns if c.is_called("member") and Category.ADJECTIVE in c.phrases and not c.field.many]
    for first, second in combinations((c for c in members if " == enum " in c.condition), 2):
        levels = [at for at, level in enumerate(PRICE_LEVELS) if level in first.condition + second.condition]
        if first.owner == second.owner and (first.field.kind == Kind.ENUM or levels[1] - levels[0] == 1):
            one, other = (max(c.phrases[Category.ADJECTIVE], key=lambda phrase: phrase.score) for c in (first, second))
            texts = (f"{one.text} or {other.text}", f"{other.text} or {one.text}")
            phrases = {Category.ADJECTIVE: [replace(one, text=text) for text in texts]}
            weight = EITHER_SHARE * min(first.filtered, second.filtered) / len(members)
            yield replace(
                first, phrases=phrases, filtered=weight, condition=f"({first.condition} || {second.condition})"
            )


def _lacking_fields(table: Table, phrasebook: Phrasebook) -> Iterator[Field]:
    for subject in phrasebook.subjects:
        phrases = phrasebook.of(subject)
        if subject.table == table.name and subject.field and Category.LACKING in phrases and Category.BASE in phrases:
            kind = Kind(phrases[Category.LACKING][0].text)
            unit = {Kind.MEASURE: "s", Kind.MONEY: "usd"}.get(kind)
            yield Field(subject.field, kind, phrases[Category.BASE][0].text, unit=unit, scale=5)


def _field_columns(
    schema: Schema, table: Table, field: Field, data: FieldProfile, book: Phrasebook
) -> Iterator[Column]:
    phrases = dict(book.of(Subject(table.name, field.name)))
    presence = 0.4 + 0.6 * data.fill
    if field.name == "id" and field.kind != Kind.NAME:
        return
    if field.name == "id" and table.dependent:
        presence *= UNUSED
    if (
        field.name.startswith("address.")
        and field.kind == Kind.TEXT
        and ("geo" in table.by_name or "street" in field.name)
    ):
        presence *= ADDRESS_PARTS
    filtered, asked = presence * FILTERED.get(field.kind, 1), presence * ASKED.get(field.kind, 1)
    column = Column(table, field, field, code_of(field), phrases, data, filtered, asked)
    if field.kind == Kind.LINK and field.target and schema.by_name[field.target].dependent:
        column = replace(column, filtered=0.5 * filtered, asked=0.0, role="child")
    yield column
    if field.many and field.kind not in QUANTITIES and Category.COUNTS in phrases:
        counts = phrases[Category.COUNTS]
        own = {category: found for category, found in phrases.items() if category in COUNTING}
        own[Category.BASE] = [
            replace(p, text=f"number of {english.plural(p.text)}", score=p.score / 10) for p in counts
        ]
        interest = presence * (1 if Category.COUNT_VERB in own or column.role == "child" else 0.08)
        asked = 0.15 * presence + 0.25 * interest
        yield Column(table, field, COUNT, f"count({code_of(field)})", own, data, 0.7 * interest, asked, "count")
    if COLUMN_TYPES["site"](column):
        here = f"distance({code_of(field)}, $location.current_location)"
        yield Column(table, field, DISTANCE, here, {}, NO_DATA, 0.5 * presence, 0.0, "distance")
    flags = [s for s in book.subjects if s.table == table.name and s.field == field.name and s.condition]
    for subject in flags:
        own = {category: found for category, found in book.of(subject).items() if category in FILTER_CATEGORIES}
        own[Category.BASE] = phrases.get(Category.BASE, [])
        weight = presence * (0.3 if subject.condition == "== false" else 0.7) / max(len(flags) / 2, 1) ** 0.9
        member = (subject.condition or "").partition("== enum ")[2]
        weight *= UNUSED if member and data.values and member not in dict(data.values) else 1
        condition = fixed_condition(field, subject.condition or "")
        yield Column(table, field, field, code_of(field), own, data, weight, 0.0, "flag", condition)
