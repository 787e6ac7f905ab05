"""What a template's slots range over: a table's fields, the lengths of its lists, and its fixed conditions."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from annotations.heuristics.roles import is_person
from annotations.phrases import FILTER_CATEGORIES, Category, Phrase
from askschema.schema import Field, Kind, Table
from askschema.thingtalk import show
from askschema.thingtalk.ast import Property
from askschema.values import READ_KINDS
from schemaorg.inference.profile import FieldProfile

# The types of column that are asked for, not filtered by.
ASKED_TYPES = ("column", "who", "what", "scalar", "several", "shown", "numbered")
BACKLINKS = ("holder", "parent")  # a link from another table to this one, which is independent or dependent
NUMERIC = (Kind.NUMBER, Kind.RATING)
QUANTITIES = (*NUMERIC, Kind.MEASURE, Kind.MONEY)
ALIKE = (*QUANTITIES, Kind.TIME, Kind.DATE, Kind.ENTITY)
PLURAL_KINDS = (Kind.IMAGE, Kind.RATING, Kind.HOURS)  # asked for in the plural, though a row has one
UNSPOKEN = (Kind.BOOLEAN, Kind.ENUM, Kind.PRICE_LEVEL, Kind.URL, Kind.IMAGE)


@dataclass(frozen=True, eq=False)
class Column:
    table: Table
    owner: Field  # the field that it is, counts or tests
    field: Field  # the type of its values
    operand: str
    phrases: Mapping[Category, list[Phrase]]
    data: FieldProfile
    filtered: float
    asked: float
    role: str = "field"  # or count, distance, flag; child (a link to dependent rows), or one of BACKLINKS
    condition: str = ""  # a flag's ThingTalk
    lacking: bool = False
    rivals: frozenset[str] = frozenset()  # words that name a kind of row, and so can't be taken for one row's name

    def has(self, *kinds: Kind) -> bool:
        return self.role in ("field", "count", "distance") and self.field.kind in kinds

    def says(self, category: Category, text: str) -> bool:
        return any(phrase.text == text for phrase in self.phrases.get(category, ()))

    def is_like(self, other: "Column") -> bool:
        """Whether it is another property whose values look the same."""
        kinds = {
            (each.role, each.field.kind, each.field.unit, each.field.target, each.lacking) for each in (self, other)
        }
        return self.owner != other.owner and len(kinds) == 1 and not self.lacking and self.has(*ALIKE)

    def is_called(self, name: str) -> bool:
        """Whether a slot with this name, a type's or a property's, ranges over it."""
        return COLUMN_TYPES[name](self) if name in COLUMN_TYPES else self.role == "field" and self.owner.name == name

    @property
    def is_open_list(self) -> bool:
        """Whether "with X" may be said of anything at all, as of amenities and ingredients."""
        bare = [p.score for p in self.phrases.get(Category.PROPERTY, ()) if p.text in ("#", "a #")]
        return self.is_words and not self.lacking and max(bare, default=0) > 0.5

    @property
    def worded(self) -> float:
        """From 0 to 1: how well it can be said in a condition."""
        return min(1.0, sum(p.score for category in FILTER_CATEGORIES for p in self.phrases.get(category, ())))

    @property
    def is_people(self) -> bool:
        """Whether "who" asks for it. Bands are often typed as organizations."""
        return self.field.target in ("Person", "MusicGroup") or self.says(Category.BASE, "artist")

    @property
    def owner_code(self) -> str:
        return code_of(self.owner)

    @property
    def other_table(self) -> str:
        """The table at the far end of a link."""
        return self.table.name if self.role in BACKLINKS else self.field.target or self.table.name

    @property
    def is_words(self) -> bool:
        return self.role == "field" and self.field.kind not in (*READ_KINDS, *UNSPOKEN)


def code_of(field: Field) -> str:
    return show(Property(field.name))


def _is_deed(column: Column) -> bool:
    return Category.COUNT_VERB in column.phrases and is_person(column.table) and not column.is_called("prized")


COLUMN_TYPES: dict[str, Callable[[Column], bool]] = {
    "any": lambda c: c.role == "flag" or (c.role in ("field", "count") and not c.has(*UNSPOKEN, Kind.HOURS, Kind.NAME)),
    "valued": lambda c: c.role != "flag" and COLUMN_TYPES["any"](c),
    "plain": lambda c: COLUMN_TYPES["valued"](c) and not COLUMN_TYPES["sized"](c),  # its values have no unit
    "column": lambda c: c.role in ("field", "count") and c.owner.name != "id",
    "name": lambda c: c.has(Kind.NAME),
    "chain": lambda c: c.has(Kind.NAME) and "geo" in c.table.by_name,
    "words": lambda c: c.is_words and not c.has(Kind.NAME),
    "text": lambda c: c.is_words and c.has(Kind.TEXT, Kind.ENTITY, Kind.LINK, Kind.LANGUAGE),
    "named": lambda c: c.role == "field" and c.has(Kind.ENTITY, Kind.LINK, Kind.PLACE),
    "agent": lambda c: c.role == "field" and c.has(Kind.ENTITY),
    "articled": lambda c: COLUMN_TYPES["named"](c) or c.has(Kind.NAME),
    "goods": lambda c: c.has(Kind.NAME) and Category.IDENTITY in c.phrases,  # named by common nouns
    "kind": lambda c: c.is_words and c.has(Kind.TEXT, Kind.LANGUAGE) and c.says(Category.ADJECTIVE, "#"),
    # A language, an edition, an age rating.
    "grade": lambda c: c.is_words and c.has(Kind.TEXT, Kind.LANGUAGE) and not c.field.many and not c.is_called("topic"),
    "topic": lambda c: COLUMN_TYPES["kind"](c) and (c.field.many or Category.IDENTITY in c.phrases),
    "who": lambda c: COLUMN_TYPES["column"](c) and c.role == "field" and c.is_people,
    "what": lambda c: COLUMN_TYPES["column"](c) and not COLUMN_TYPES["who"](c),
    "shown": lambda c: c.role == "field" and c.has(Kind.IMAGE, Kind.URL, Kind.PROSE, Kind.PHONE, Kind.EMAIL),
    "several": lambda c: COLUMN_TYPES["what"](c) and c.role == "field" and (c.field.many or c.has(*PLURAL_KINDS)),
    "list": lambda c: COLUMN_TYPES["text"](c) and c.field.many,
    "counted": lambda c: c.has(*NUMERIC) and Category.COUNTS in c.phrases,
    "few": lambda c: COLUMN_TYPES["counted"](c) and not COLUMN_TYPES["total"](c),  # stars, and the items of a list
    # One can have three medals, but has "worked for", not "has", three companies.
    "held": lambda c: COLUMN_TYPES["counted"](c) and (c.role != "count" or not _is_deed(c)),
    "scalar": lambda c: COLUMN_TYPES["what"](c) and not (c.role == "field" and c.field.many),
    "tally": lambda c: c.has(Kind.NUMBER) and Category.COUNTS in c.phrases,
    "numbered": lambda c: COLUMN_TYPES["tally"](c),  # the same, where the number is asked for
    "total": lambda c: c.role == "field" and COLUMN_TYPES["tally"](c),
    "contents": lambda c: COLUMN_TYPES["total"](c) and not c.owner.name.startswith("aggregateRating"),
    "count": lambda c: c.role == "count",
    "optional": lambda c: c.role == "count" and Category.COUNT_VERB in c.phrases,
    "prized": lambda c: c.role == "count" and c.says(Category.COUNT_VERB, "won #"),
    "won": lambda c: c.is_words and c.says(Category.VERB, "won the #"),
    "rating": lambda c: c.has(Kind.RATING),
    "score": lambda c: c.has(Kind.RATING) and c.says(Category.MOST, "best"),
    "quantity": lambda c: c.has(*QUANTITIES),
    "summable": lambda c: c.role == "field" and c.has(*QUANTITIES),
    "raised": lambda c: COLUMN_TYPES["summable"](c) and not COLUMN_TYPES["duration"](c),  # high or low, not long
    "additive": lambda c: c.role == "field" and c.has(Kind.NUMBER, Kind.MEASURE, Kind.MONEY),
    "sized": lambda c: c.role == "field" and c.has(Kind.MEASURE, Kind.MONEY),
    "graded": lambda c: c.has(Kind.RATING, Kind.MEASURE, Kind.MONEY),
    "unitless": lambda c: c.has(*NUMERIC),
    "duration": lambda c: c.has(Kind.MEASURE) and c.field.unit == "s",
    "money": lambda c: c.has(Kind.MONEY),
    "earned": lambda c: c.has(Kind.MONEY) and c.says(Category.VERB, "pays #"),
    "date": lambda c: c.has(Kind.DATE),
    "scheduled": lambda c: c.has(Kind.DATE) and c.says(Category.PASSIVE_VERB, "happening #"),
    "time": lambda c: c.has(Kind.TIME),
    "ordered": lambda c: c.role != "distance" and c.has(*QUANTITIES, Kind.DATE, Kind.TIME, Kind.PRICE_LEVEL),
    "prose": lambda c: c.has(Kind.PROSE),
    "place": lambda c: c.has(Kind.PLACE),
    "site": lambda c: c.has(Kind.PLACE) and c.says(Category.PREPOSITION, "near #"),
    "distance": lambda c: c.role == "distance",
    "hours": lambda c: c.has(Kind.HOURS),
    "flag": lambda c: c.role == "flag",
    "yes": lambda c: c.condition.endswith("== true"),
    "member": lambda c: c.role == "flag" and c.field.kind in (Kind.ENUM, Kind.PRICE_LEVEL) and "||" not in c.condition,
    "variety": lambda c: c.role == "flag" and c.field.kind == Kind.ENUM,
    "link": lambda c: c.role == "field" and c.has(Kind.LINK),
    "child": lambda c: c.role == "child",
    "parent": lambda c: c.role == "parent",
    "holder": lambda c: c.role == "holder",
}
