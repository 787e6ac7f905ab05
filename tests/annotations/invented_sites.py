"""Schemas and profiles of invented sites, with the vocabulary's real descriptions."""

from collections import defaultdict

from annotations.heuristics.words import split_name
from askschema.schema import Field, Kind, Schema, Table
from schemaorg.inference.profile import FieldProfile, Profile, TableProfile
from schemaorg.vocabulary import load_vocabulary


def column(name: str, kind: Kind, values: str = "", label: str = "", fill: float = 1, **details):
    known = load_vocabulary().properties.get(name.rpartition(".")[2])
    counted = tuple((value, 10) for value in values.split(", ") if value)
    field = Field(name, kind, label or " ".join(split_name(name)), **details)
    return field, FieldProfile(fill, len(counted), counted, known.description if known else "")


def site(name: str, *columns, names: str = "") -> tuple[Schema, Profile]:
    vocabulary, label = load_vocabulary(), " ".join(split_name(name))
    columns = (column("id", Kind.NAME, names), *columns)
    table = Table(name, label, f"{label}s", tuple(field for field, _ in columns), vocabulary.ancestors(name))
    seen = TableProfile(40, {field.name: seen for field, seen in columns}, vocabulary.classes[name].description)
    return Schema(f"org.schema.{name}", (table,)), Profile({name: seen})


def by_subject(phrases) -> dict[str, set[str]]:
    """Lines such as "verb: serves #", under subjects such as "Restaurant.servesCuisine"."""
    said = defaultdict(set)
    for phrase in phrases:
        said[str(phrase.subject)].add(f"{phrase.category}: {phrase.text}")
    return said
