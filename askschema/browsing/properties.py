"""Which of a table's properties a page shows, narrows by and sorts by. properties.txt lists them."""

from pathlib import Path

from askschema.schema import Field, Table
from askschema.search.word_lists import labelled_lists

_LISTS = labelled_lists(Path(__file__).with_name("properties.txt"))


def fields_for(purpose: str, table: Table) -> list[Field]:
    """The fields that a table has of one of the lists."""
    found = (find_field(name, table) for name in _LISTS[purpose])
    return list(dict.fromkeys(field for field in found if field))


def card_fields(table: Table) -> list[Field]:
    listed = (fields_for(name, table) for name in (table.name, *table.ancestors, "Thing") if name in _LISTS)
    return next(filter(None, listed), [])


def find_field(name: str, table: Table) -> Field | None:
    """By its name, or the first of a type that is given as in `<money>`."""
    if not name.startswith("<"):
        return table.by_name.get(name)
    of_kind = (field for field in table.fields if field.kind == name.strip("<>"))
    return next((field for field in of_kind if not field.is_part_of_place), None)
