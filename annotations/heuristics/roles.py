"""What kind of thing a row or a value is."""

from annotations.heuristics.words import split_name
from askschema.schema import Field, Kind, Table

NAMED_KINDS = frozenset({Kind.TEXT, Kind.ENTITY, Kind.LINK, Kind.LANGUAGE})
AGENT_CLASSES = frozenset({"person", "organization", "group", "corporation", "team", "brand"})
# A postal address is a value type, and these are its parts.
ADDRESS_PARTS = {
    "addressLocality": "city",
    "addressRegion": "region",
    "addressCountry": "country",
    "postalCode": "postcode",
    "streetAddress": "street",
}


def is_person(table: Table) -> bool:
    return "Person" in (table.name, *table.ancestors)


def is_place(table: Table) -> bool:
    return "Place" in (table.name, *table.ancestors)


def holds_agents(field: Field) -> bool:
    """Whether its values are people or organisations."""
    return not AGENT_CLASSES.isdisjoint(split_name(field.target or "")[-1:])


def address_part(field: Field) -> str | None:
    return ADDRESS_PARTS.get(field.name.rpartition(".")[2])


def holds_names(field: Field) -> bool:
    """Whether its values are words that a question repeats."""
    return field.kind in NAMED_KINDS and not address_part(field)
