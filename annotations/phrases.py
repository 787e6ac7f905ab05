"""A phrase: one way to say a table, a property, or a fixed condition on a property."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

HOLE = "#"


class Category(StrEnum):
    """The part that a phrase plays in a sentence. Nouns are singular, and verbs follow "it"."""

    # Of a table
    NOUN = "noun"  # wine
    INDEFINITE = "indefinite"  # something to drink
    PRONOUN = "pronoun"  # who
    REQUEST = "request"  # i want to drink #, where # is a set of rows
    TITLE = "title"  # mr #, where # is a row's name
    DONE = "done"  # reviewed: what such a row does to the row that links to it

    # Of a property, where # is a value. A fixed condition's phrases have no #.
    BASE = "base"  # grape variety
    PROPERTY = "property"  # wines with [an] # finish
    REVERSE_PROPERTY = "reverse_property"  # who is [a] member of #; [a] # employee
    VERB = "verb"  # wines that pairs with #
    PASSIVE_VERB = "passive_verb"  # wines [that are] bottled by #
    REVERSE_VERB = "reverse_verb"  # wines that # imports
    ADJECTIVE = "adjective"  # # style wines
    PREPOSITION = "preposition"  # wines from #
    IDENTITY = "identity"  # who is a #
    OWNER = "owner"  # #'s wines

    ASK = "ask"  # who bottles #, where # is a row
    MOST = "most"  # strongest
    LEAST = "least"  # mildest
    MORE = "more"  # stronger than #
    LESS = "less"  # milder than #
    COUNTS = "counts"  # medal: what a number, or the length of a list, counts
    COUNT_VERB = "count_verb"  # won #, where # is "3 medals"
    EXAMPLE = "example"  # a typical value, for sites that have few
    LACKING = "lacking"  # the value type of a property that the site doesn't have


TABLE_CATEGORIES = frozenset(
    {Category.NOUN, Category.INDEFINITE, Category.PRONOUN, Category.REQUEST, Category.TITLE, Category.DONE},
)
FILTER_CATEGORIES = frozenset(
    {
        Category.PROPERTY,
        Category.REVERSE_PROPERTY,
        Category.VERB,
        Category.PASSIVE_VERB,
        Category.REVERSE_VERB,
        Category.ADJECTIVE,
        Category.PREPOSITION,
        Category.IDENTITY,
        Category.OWNER,
    }
)
WITH_HOLE = FILTER_CATEGORIES | {
    Category.REQUEST,
    Category.TITLE,
    Category.ASK,
    Category.MORE,
    Category.LESS,
    Category.COUNT_VERB,
}


class Subject(NamedTuple):
    """What a phrase says: `Hotel`, `Hotel.petsAllowed` or `Hotel.petsAllowed == true`."""

    table: str
    field: str | None = None
    condition: str | None = None  # an operator and a ThingTalk value

    def __str__(self) -> str:
        return self.table + (f".{self.field}" if self.field else "") + (f" {self.condition}" if self.condition else "")


@dataclass(frozen=True)
class Phrase:
    subject: Subject
    category: Category
    text: str  # lower case
    origin: str  # name, type, description, bert, gpt2, paraphrase, derived, lexicon or domain
    score: float = 1.0  # from 0 to 1: how often synthesis uses it, beside the others of its category

    @property
    def key(self) -> tuple[Subject, Category, str]:
        return self.subject, self.category, self.text

    def fault(self) -> str | None:
        """Why the phrase doesn't fit its category or subject, if it doesn't."""
        if (self.category in TABLE_CATEGORIES) != (self.subject.field is None):
            owner = "a table, not a property" if self.subject.field else "a property: write Table.property"
            return f"The category {self.category} belongs to {owner}."
        if self.subject.condition and self.category not in FILTER_CATEGORIES:
            return f"A fixed condition has no {self.category} phrases. Use: {', '.join(sorted(FILTER_CATEGORIES))}."
        holes = int(self.category in WITH_HOLE and not self.subject.condition)
        if self.text.count(HOLE) != holes:
            return f"{self.text!r} needs one # to stand for the value." if holes else f"{self.text!r} must have no #."
        return None if self.text else "A phrase is empty. Remove the spare |, or write one."
