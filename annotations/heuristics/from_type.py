"""Phrases that a value type gives: all of them to a table's main field of the type, qualified ones to the others."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from annotations.heuristics.from_name import base_nouns
from annotations.heuristics.guess import Guess
from annotations.heuristics.names import read_name
from annotations.heuristics.roles import address_part, is_person
from annotations.phrase_file import read_entries
from annotations.phrases import Category as C
from askschema.schema import Field, Kind, Table
from askschema.thingtalk.units import UNITS
from schemaorg.inference.profile import TableProfile

VALUE_TYPES = Path(__file__).parent.parent / "value_types.txt"
# A fax number is never "the phone number", nor a dish's salt its weight, even where there is no other.
NEVER_STAND_INS = frozenset({Kind.PHONE, Kind.URL, "kg"})
PRICE = re.compile("price|cost|fee|charge|rate|fare|tuition", re.IGNORECASE)
EXTREMES = {
    Kind.DATE: ("latest", "earliest"),
    "s": ("longest", "shortest"),
}


@cache
def _sections() -> dict[str, list[Guess]]:
    sections = defaultdict(list)
    for entry in read_entries(VALUE_TYPES, "type"):
        phrase = entry.phrase
        wording = Guess(phrase.category, phrase.text, phrase.score, phrase.subject.condition)
        sections[phrase.subject.field or ""].append(wording)
    return dict(sections)


@cache
def type_nouns() -> frozenset[str]:
    """The first name of each value type: "price", "country"."""
    bases = ([w.text for w in guesses if w.category == C.BASE] for guesses in _sections().values())
    return frozenset(noun for nouns in bases for noun in nouns[:2])


def value_type(field: Field) -> str:
    if field.kind == Kind.MEASURE and field.unit in UNITS:
        return UNITS[field.unit].base
    return address_part(field) or field.kind


def main_fields(table: Table, profile: TableProfile) -> dict[str, Field]:
    """For each value type, the field that the type's own words mean."""
    groups = defaultdict(list)
    for field in table.fields:
        groups[value_type(field)].append(field)
    main = {}
    for name, fields in groups.items():
        best = max(fields, key=lambda f: (_is_plain(table, f), profile.fields[f.name].fill, -f.name.count(".")))
        needs_plain = (
            name in NEVER_STAND_INS
            or (name == Kind.TIME and len(fields) > 1)
            or (name == Kind.PLACE and "city" in groups and is_person(table))
        )
        if not needs_plain or _is_plain(table, best):
            main[name] = best
    return main


def _is_plain(table: Table, field: Field) -> bool:
    """Whether it is called by its type's own name."""
    nouns = {wording.text for wording in _sections().get(value_type(field), ()) if wording.category == C.BASE}
    nouns = (nouns | {"geo", "total time"}) - {"star rating"}
    return field.name in nouns or not nouns.isdisjoint(base_nouns(table, field))


def type_guesses(table: Table, field: Field, main: dict[str, Field]) -> Iterator[Guess]:
    name = value_type(field)
    if main.get(name) != field:
        if name in EXTREMES:
            for base in base_nouns(table, field):
                yield from (
                    Guess(c, f"{word} {base}") for c, word in zip((C.MOST, C.LEAST), EXTREMES[name], strict=True)
                )
        return
    guesses = _sections().get(name, [])
    if name == Kind.MONEY and not PRICE.search(f"{field.name} {field.label}"):  # a salary isn't "cheap"
        guesses = [wording for wording in guesses if wording.text == "#"]
    if name == Kind.IMAGE and "CreativeWork" in table.ancestors:  # a song doesn't "look like" its cover
        guesses = [wording for wording in guesses if wording.category != C.ASK]
    # A name with a verb of its own says how the value relates to the row: a known language isn't "written in".
    yield from (w for w in guesses if w.category == C.BASE or not read_name(field).verb)
    if address_part(field) and Kind.PLACE not in main:
        yield from _sections().get(f"{name}_alone", ())
    if is_person(table) and (address_part(field) or name == Kind.PLACE):
        yield from _sections().get(f"{name}_of_person", ())
