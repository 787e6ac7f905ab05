"""Phrases from what a property's name, description, type and values tell, with no language model."""

from collections.abc import Iterator
from dataclasses import replace

from annotations.heuristics.from_description import definition, field_guesses, table_guesses
from annotations.heuristics.from_name import name_guesses
from annotations.heuristics.from_type import main_fields, type_guesses
from annotations.heuristics.guess import Guess, as_phrases, strongest
from annotations.heuristics.roles import is_person, is_place
from annotations.heuristics.spacy_model import english_model
from annotations.heuristics.words import split_name
from annotations.phrases import Category, Phrase
from askschema.english import plural
from askschema.schema import Schema, Table
from schemaorg.inference.profile import Profile


def heuristic_phrases(schema: Schema, profile: Profile, spacy_model: str | None = None) -> list[Phrase]:
    """Every table gets a noun, and every field but `id` a base noun."""
    parse = english_model(spacy_model)
    parts = {table.name for table in schema.tables if table.dependent}
    phrases = []
    for table in schema.tables:
        seen = profile.tables[table.name]
        fields = [field for field in table.fields if field.name != "id"]
        descriptions = [seen.description, *(seen.fields[field.name].description for field in fields)]
        of_table, *of_fields = parse.pipe(map(definition, descriptions))
        phrases += as_phrases(_table_names(table, schema), table.name, None, "name")
        phrases += as_phrases(table_guesses(table, seen.description, of_table), table.name, None, "description")
        main = main_fields(table, seen)
        for field, parsed in zip(fields, of_fields, strict=True):
            phrases += as_phrases(
                name_guesses(table, field, seen.fields[field.name], parts), table.name, field.name, "name"
            )
            phrases += as_phrases(type_guesses(table, field, main), table.name, field.name, "type")
            phrases += as_phrases(field_guesses(field, parsed), table.name, field.name, "description")
    return _without_borrowed_names(strongest([*phrases, *_counted_rows(phrases)]))


def _table_names(table: Table, schema: Schema) -> Iterator[Guess]:
    words = split_name(table.name)
    yield Guess(Category.NOUN, " ".join(split_name(table.label)))
    yield Guess(Category.NOUN, " ".join(words), 0.5)
    if not any(split_name(other.name)[-1:] == words[-1:] for other in schema.tables if other != table):
        yield Guess(Category.NOUN, words[-1])
    if is_person(table):
        yield Guess(Category.PRONOUN, "who")
        yield from (Guess(Category.NOUN, noun, 0.15) for noun in ("individual", "user", "profile"))
        yield from (Guess(Category.INDEFINITE, word) for word in ("someone", "anyone", "everyone", "somebody"))
    elif table == schema.tables[0]:
        yield Guess(Category.INDEFINITE, "something")
        if is_place(table):
            yield Guess(Category.INDEFINITE, "somewhere")
            yield from (Guess(Category.NOUN, noun, score) for noun, score in (("place", 0.4), ("spot", 0.1)))


def _counted_rows(phrases: list[Phrase]) -> Iterator[Phrase]:
    """A count of another table's rows goes by all their names: tracks are also songs."""
    nouns = [phrase for phrase in phrases if phrase.category == Category.NOUN and " " not in phrase.text]
    for count in (phrase for phrase in phrases if phrase.category == Category.COUNTS):
        tables = {noun.subject for noun in nouns if noun.text == count.text}
        for noun in nouns:
            if noun.subject in tables and noun.text != count.text:
                yield replace(count, text=noun.text, origin=noun.origin, score=noun.score)
                yield Phrase(count.subject, Category.BASE, f"number of {plural(noun.text)}", noun.origin, noun.score)


def _without_borrowed_names(phrases: list[Phrase]) -> list[Phrase]:
    """A noun that names one field isn't also another's by its type, as "star rating" would be."""
    named = {(p.subject.table, p.text): p.subject for p in phrases if (p.category, p.origin) == (Category.BASE, "name")}
    return [
        p
        for p in phrases
        if p.category != Category.BASE
        or p.origin == "name"
        or named.get((p.subject.table, p.text), p.subject) == p.subject
    ]
