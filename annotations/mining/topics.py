"""What a model is told about a property: plain statements, made from its known phrases and the site's values."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from annotations.heuristics.conditions import member_words
from annotations.heuristics.roles import holds_agents, holds_names, is_person
from annotations.heuristics.words import split_name
from annotations.mining.predicates import as_predicate
from annotations.phrasebook import Phrasebook
from annotations.phrases import Category as C
from annotations.phrases import Phrase, Subject
from askschema.english import PREPOSITIONS, fix_articles
from askschema.schema import Field, Kind, Schema, Table
from schemaorg.inference.profile import FieldProfile

VALUES = 4
SAYABLE = re.compile(r"[^\W_](?:[^\W_]|[ &'.-]){0,39}")


@dataclass(frozen=True)
class Topic:
    table: Table
    field: Field
    nouns: tuple[str, ...]  # for a row, best first
    known: Mapping[C, list[Phrase]]
    values: tuple[str, ...]
    article: str = ""  # what its values take: "a " or "the "

    @property
    def subject(self) -> Subject:
        return Subject(self.table.name, self.field.name)

    @property
    def noun(self) -> str:
        return self.nouns[0]

    @property
    def row(self) -> str:
        """A row, once it has been mentioned."""
        return "he" if is_person(self.table) else f"the {self.noun}"

    @property
    def base(self) -> str:
        return self.best(C.BASE) or self.field.label

    def best(self, category: C) -> str | None:
        """Its own first phrase of a category, ahead of those that its type or description gave."""
        ranked = sorted(self.known.get(category, ()), key=lambda phrase: (phrase.origin != "name", -phrase.score))
        return ranked[0].text if ranked else None

    def statement(self, value: str) -> str:
        """That a row has this value."""
        value = self.article + value
        for category in (C.VERB, C.REVERSE_PROPERTY, C.PASSIVE_VERB):
            text = self.best(category)
            if text and not text.endswith(" by #") and self.field.kind != Kind.LINK:
                opening = "he" if is_person(self.table) else f"this {self.noun}"
                return fix_articles(f"{opening} {as_predicate(category, text)}".replace("#", value))
        if is_person(self.table):
            return f"his {self.base} is {value.removeprefix('a ')}"
        if holds_agents(self.field):
            # The description's nouns take turns with the name's, since "creator" alone says little.
            roles = [self.base, *(p.text for p in self.known.get(C.BASE, ()) if p.origin == "description")]
            turn = self.values.index(value) if value in self.values else 0
            return f"{value} is the {roles[turn % len(roles)]} of this {self.noun}"
        return f"the {self.base} of this {self.noun} is {value.removeprefix('a ')}"


def table_nouns(book: Phrasebook, table: Table) -> tuple[str, ...]:
    """Short and everyday ones first: the vocabulary describes a class in plainer words than it names it."""
    phrases = book.of(Subject(table.name)).get(C.NOUN, [])
    ranked = sorted(phrases, key=lambda p: (p.text.count(" "), p.origin != "description", p.origin != "name", -p.score))
    return tuple(phrase.text for phrase in ranked) or (table.label,)


def topics(schema: Schema, table: Table, profiles: Mapping[str, FieldProfile], book: Phrasebook) -> Iterator[Topic]:
    nouns = table_nouns(book, table)
    parts = {other.name for other in schema.tables if other.dependent}  # nobody asks for a review by its name
    for field in table.fields:
        if field.name != "id" and not (field.kind == Kind.LINK and field.target in parts):
            known = book.of(Subject(table.name, field.name))
            yield Topic(table, field, nouns, known, _sample_values(field, profiles[field.name]))


def _sample_values(field: Field, profile: FieldProfile) -> tuple[str, ...]:
    """The commonest values, since a model is likeliest to know them."""
    if field.kind == Kind.ENUM:
        members = (member_words(field, value) for value in sayable(profile)[:VALUES])
        return tuple(member for member in members if PREPOSITIONS.isdisjoint(member.split()))
    if not holds_names(field):
        return ()
    # A value that says what it is, as "Hugo Award" does, can't be misread.
    values = sayable(profile)
    telling = [value for value in values if field.label in split_name(value)]
    return tuple(dict.fromkeys(telling[: VALUES // 2] + values))[:VALUES]


def sayable(profile: FieldProfile) -> list[str]:
    """Values that are short and plain enough to stand in a sentence."""
    return [str(value) for value, _ in profile.values[:50] if SAYABLE.fullmatch(str(value))]
