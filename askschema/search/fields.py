"""What part each field of a table plays in a search."""

import re
from enum import Enum, auto

from askschema.schema import Field, Kind, Table
from askschema.search.terms import Analyzer
from askschema.search.word_lists import labelled_lists

_NOUNS = labelled_lists("nouns.txt")
_WORDED = (Kind.TEXT, Kind.ENTITY, Kind.LINK, Kind.PLACE, Kind.REGION, Kind.COUNTRY, Kind.ENUM, Kind.BOOLEAN)


class Role(Enum):
    NAME = auto()
    CATEGORY = auto()
    OPTION = auto()  # a colour or a size
    LABEL = auto()  # any other short value: a keyword, a brand, a city
    CODE = auto()
    INGREDIENT = auto()  # or a material
    TEXT = auto()
    CREDIT = auto()  # who made or published it, which says nothing of what is in it
    STEP = auto()


def role_of(field: Field) -> Role | None:
    """None for a field that is not searched."""
    name = field.name.rpartition(".")[2].lower()
    if field.kind is Kind.NAME:
        return Role.NAME
    if field.kind is Kind.CODE:
        return Role.CODE
    if field.kind not in (*_WORDED, Kind.PROSE) or field.target == "Review" or name == "availability":
        return None
    if re.search("ingredient|material", name):
        return Role.INGREDIENT
    if name in ("recipeinstructions", "step"):
        return Role.STEP
    if field.kind is Kind.PROSE:
        return Role.TEXT
    if name.endswith("category") or name in ("genre", "articlesection", "servescuisine", "jobtitle"):
        return Role.CATEGORY
    if name in ("color", "size"):
        return Role.OPTION
    return Role.CREDIT if name in ("author", "creator", "publisher", "mentions") else Role.LABEL


def is_a(table: Table, *classes: str) -> bool:
    return any(name in classes for name in (table.name, *table.ancestors))


def is_food(table: Table) -> bool:
    return is_a(table, "Recipe", "MenuItem")


def own_nouns(table: Table, analyzer: Analyzer) -> frozenset[str]:
    """The terms by which visitors call any row of a table: "recipe", "dish"."""
    others = (noun for name in (table.name, *table.ancestors) for noun in _NOUNS.get(name, ()))
    return frozenset(analyzer.terms(" ".join([table.label.split()[-1], *others])))
