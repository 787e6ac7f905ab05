"""Which fields' values are marked in the parser's input, and what those values are today."""

from annotations.function_words import FUNCTION_WORDS
from askschema.parser.site_values import SiteValues
from askschema.schema import Kind, Schema
from pipeline.synthesis.examples import COMMON_WORDS
from schemaorg.inference.profile import Profile

MARKED_KINDS = frozenset(
    {Kind.NAME, Kind.TEXT, Kind.ENTITY, Kind.LINK, Kind.PLACE, Kind.LANGUAGE, Kind.REGION, Kind.COUNTRY, Kind.CODE}
)
MOST_MARKED = 64
Names = dict[str, list[str]]  # those that a parser should know on any site, by kind


def marked_fields(schema: Schema, names: Names) -> list[str]:
    own = [
        f"{table.name}.{field.name}" for table in schema.tables for field in table.fields if field.kind in MARKED_KINDS
    ]
    return [*(kind for kind in names if kind != COMMON_WORDS), *own][:MOST_MARKED]


def site_values(marked: list[str], profile: Profile, names: Names) -> SiteValues:
    by_field = dict(names)
    for table, seen in profile.tables.items():
        for field, data in seen.fields.items():
            by_field[f"{table}.{field}"] = [str(value) for value, _ in data.values]
    return SiteValues.of([by_field.get(name, []) for name in marked], FUNCTION_WORDS)
