"""The name of the table that holds a family of classes, and the other names that it answers to."""

from collections import Counter

from askschema.schema import Schema, Table
from schemaorg.inference.classes import PLAIN_PRODUCTS, family, lineage
from schemaorg.vocabulary import Vocabulary

DOMINANT = 0.9  # a new table is named after the narrowest class of this share of its rows
KEEPS_NAME = 0.75  # and keeps that name while the class has this share


def table_name(rows: Counter[str], last: Schema | None, vocabulary: Vocabulary) -> str:
    """`rows` counts one family's entities by class."""
    root = family(next(iter(rows)), vocabulary)
    for table in last.tables if last else ():
        if family(table.name, vocabulary) == root and _share(table.name, rows, vocabulary) >= KEEPS_NAME:
            return table.name
    commonest = rows.most_common(1)[0][0]
    within = [
        name for name in lineage(commonest, vocabulary) if vocabulary.is_a(name, root) and name not in PLAIN_PRODUCTS
    ]
    return next((name for name in within if _share(name, rows, vocabulary) >= DOMINANT), root)


def other_names(name: str, rows: Counter[str], last: Table | None, vocabulary: Vocabulary) -> tuple[str, ...]:
    """A table's names in earlier builds, and the narrower classes that most of its rows have."""
    names = {last.name, *last.aliases} if last else set()
    for kind in rows:
        narrower = (above for above in lineage(kind, vocabulary) if vocabulary.is_a(above, name))
        names.update(above for above in narrower if _share(above, rows, vocabulary) > 0.5)
    return tuple(sorted(names - {name}))


def _share(name: str, rows: Counter[str], vocabulary: Vocabulary) -> float:
    return sum(count for kind, count in rows.items() if vocabulary.is_a(kind, name)) / max(1, rows.total())
