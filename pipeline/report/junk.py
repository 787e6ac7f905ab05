"""Properties that no visitor would ask about, and which only give the parser more to confuse."""

import re

from askschema.english import counted
from askschema.schema import Field, Kind, Schema
from schemaorg.inference.profile import Profile, TableProfile

_FEWEST_ROWS = 20  # a smaller table says too little
_RARE = 0.05
# These tell a search engine about the page, and nothing about the thing on it.
_BOOKKEEPING = ("isAccessibleForFree", "dateCreated", "dateModified", "isBasedOn", "mentions", "wordCount")
_NOT_WORDS = re.compile(r"https?://.*|[\d\W_]+|[0-9a-f-]{16,}", re.IGNORECASE)


def junk_properties(schema: Schema, profile: Profile) -> dict[str, str]:
    """Why each is suspect, by `Table.property`."""
    fields = ((table, field) for table in schema.tables for field in table.fields if field.name != "id")
    reasons = {f"{table.name}.{field.name}": _why(field, profile.tables[table.name]) for table, field in fields}
    return {name: reason for name, reason in reasons.items() if reason}


def _why(field: Field, table: TableProfile) -> str | None:
    data = table.fields[field.name]
    if field.name in _BOOKKEEPING:
        return "it is about the page, not about what is on it"
    if table.rows < _FEWEST_ROWS:
        return None
    if data.fill < _RARE and field.kind is not Kind.ENUM:
        return f"it is only in {counted(round(data.fill * table.rows), 'row')}"
    if field.kind not in (Kind.TEXT, Kind.ENTITY, Kind.PROSE, Kind.NUMBER) or field.name.startswith("address."):
        return None
    if data.distinct == 1:
        return "it has the same value wherever it is given"
    is_worded = field.kind in (Kind.TEXT, Kind.ENTITY) and not field.name.lower().endswith("size")
    not_words = sum(count for value, count in data.values if _NOT_WORDS.fullmatch(str(value)))
    if is_worded and 2 * not_words > sum(count for _, count in data.values):
        return "most of its values are ids or addresses, not words"
    return None
