"""What a template's slots range over: a table's fields, the lengths of its lists, and its fixed conditions."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from annotations.phrases import FILTER_CATEGORIES, Category, Phrase
from askschema.schema import Field, Kind, Table
from askschema.thingtalk import ast
from pipeline.synthesis.slot_types import slot_types, types_of
from schemaorg.inference.profile import FieldProfile

# Two properties of one of these kinds are easily taken for each other.
ALIKE = (Kind.NUMBER, Kind.RATING, Kind.MEASURE, Kind.MONEY, Kind.TIME, Kind.DATE, Kind.ENTITY)
NO_DATA = FieldProfile(0.5, 0, ())


class FacetRole(StrEnum):
    FIELD = "field"
    COUNT = "count"  # the length of a list
    DISTANCE = "distance"
    SIZE = "size"  # the number of rows in a group
    FLAG = "flag"  # a fixed condition
    CHILD = "child"  # a link to dependent rows
    PARENT = "parent"  # a link from another table to this one, which depends on it
    HOLDER = "holder"  # a link from another table to this one, which doesn't


VALUED_ROLES = (FacetRole.FIELD, FacetRole.COUNT, FacetRole.DISTANCE, FacetRole.SIZE)


@dataclass(frozen=True, eq=False)
class Facet:
    table: Table
    owner: Field  # the field that it is, counts or tests
    field: Field  # the type of its values
    operand: ast.Operand
    phrases: Mapping[Category, list[Phrase]]
    data: FieldProfile
    filtered: float  # how often people filter by it
    asked: float  # and ask for it
    role: FacetRole = FacetRole.FIELD
    condition: ast.Condition | None = None  # a flag's
    lacking: bool = False  # the site doesn't have it, so that questions about it are declined
    rivals: frozenset[str] = frozenset()  # words that name a kind of row, and so can't be taken for one row's name
    is_closed: bool = False  # only the site's own values are drawn for it
    words: Mapping[str, Callable[[], str]] | None = None  # what draws a search's values, and those to leave out

    @cached_property
    def types(self) -> frozenset[str]:
        return types_of(self._facts())

    def _facts(self) -> Iterator[str]:
        """In the words of data/slot_types.txt."""
        field = self.field
        yield f"role:{self.role}"
        yield f"kind:{field.kind}" if self.role in VALUED_ROLES else f"tests:{field.kind}"
        yield from (f"unit:{field.unit}", f"target:{field.target}", f"name:{self.owner.name}")
        yield f"within:{self.owner.name.rpartition('.')[0]}"
        yield from (f"of:{name}" for name in (self.table.name, *self.table.ancestors))
        yield from (f"table-has:{name}" for name in self.table.by_name)
        yield f"label:{field.label}"
        if field.target == self.table.name:
            yield "own-kind"
        if field.many:
            yield "many"
        match self.condition:
            case ast.Or():
                yield "either"
            case ast.Compare("==", _, ast.Boolean(True)):
                yield "value:true"
        for category, phrases in self.phrases.items():
            yield f"has:{category}"
            yield from (f"{category}: {phrase.text}" for phrase in phrases)

    def has(self, *kinds: Kind) -> bool:
        return self.role in VALUED_ROLES and self.field.kind in kinds

    def says(self, category: Category, text: str) -> bool:
        return any(phrase.text == text for phrase in self.phrases.get(category, ()))

    def is_called(self, name: str) -> bool:
        """Whether a slot with this name, a type's or a property's, ranges over it."""
        if name in slot_types():
            return name in self.types
        return self.role is FacetRole.FIELD and self.owner.name == name

    def is_like(self, other: "Facet") -> bool:
        """Whether it is another property whose values look the same."""
        looks = {(each.role, each.field.kind, each.field.unit, each.field.target) for each in (self, other)}
        return (
            self.owner != other.owner and len(looks) == 1 and not (self.lacking or other.lacking) and self.has(*ALIKE)
        )

    @property
    def is_text(self) -> bool:
        return not self.types.isdisjoint(("words", "name"))

    @property
    def is_open_list(self) -> bool:
        """Whether "with X" may be said of anything at all, as of amenities and ingredients."""
        bare = [phrase.score for phrase in self.phrases.get(Category.PROPERTY, ()) if phrase.text in ("#", "a #")]
        return self.is_text and not self.lacking and max(bare, default=0) > 0.5

    @property
    def worded(self) -> float:
        """From 0 to 1: how well it can be said in a condition."""
        return min(1.0, sum(each.score for category in FILTER_CATEGORIES for each in self.phrases.get(category, ())))

    @property
    def other_table(self) -> str:
        """The table at the far end of a link."""
        if self.role in (FacetRole.PARENT, FacetRole.HOLDER):
            return self.table.name
        return self.field.target or self.table.name
