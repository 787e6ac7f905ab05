"""The built-in wording of schema.org's common types, inherited down the class hierarchy."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from annotations.domain_phrases import check_condition
from annotations.function_words import content_words
from annotations.heuristics.roles import is_person
from annotations.phrase_file import Entry, read_entries
from annotations.phrases import Category, Phrase, Subject
from askschema.errors import AskSchemaError
from askschema.schema import Field, Kind, Schema, Table

INHERITED = 0.9  # the score that a phrase keeps for each class that comes nearer to the table
BESIDE_LEXICON = 0.12  # the score that a guessed phrase keeps where the lexicon has that category
MINED_BESIDE_LEXICON = 0.03
# Wording that is written for one of these kinds fits the others.
KIND_FAMILIES = (
    {Kind.TEXT, Kind.ENTITY, Kind.LINK, Kind.CODE, Kind.PROSE, Kind.LANGUAGE, Kind.PLACE, Kind.NAME, Kind.COUNTRY},
    {Kind.NUMBER, Kind.RATING},
)
OF_ANY_KIND = (Category.BASE, Category.ASK)
NAMING_ROWS = (Category.REVERSE_PROPERTY, Category.IDENTITY)
NEVER_LACKING = (Kind.LINK, Kind.PROSE, Kind.NAME, Kind.LANGUAGE, Kind.ENUM)


@cache
def lexicon_entries() -> dict[str, list[Entry]]:
    by_class = defaultdict(list)
    for path in sorted(Path(__file__).parent.glob("*.txt")):
        for entry in read_entries(path, "lexicon"):
            by_class[entry.phrase.subject.table].append(entry)
    return dict(by_class)


def _inherited(table: Table) -> Iterator[tuple[Entry, Phrase]]:
    """The entries of a table's classes, each with its phrase said of the table. Only the nearest class names it."""
    named, weight = False, 1.0
    for name in (table.name, *table.ancestors):
        entries = lexicon_entries().get(name, [])
        for entry in entries:
            phrase = entry.phrase
            if not (named and phrase.category == Category.NOUN):
                subject = phrase.subject._replace(table=table.name)
                vague = phrase.category == Category.NOUN and name != table.name
                yield entry, replace(phrase, subject=subject, score=phrase.score * weight * (0.5 if vague else 1))
        named = named or any(entry.phrase.category == Category.NOUN for entry in entries)
        weight *= INHERITED if entries else 1


def lexicon_phrases(schema: Schema) -> list[Phrase]:
    return [
        _in_own_currency(phrase, table)
        for table in schema.tables
        for entry, phrase in _inherited(table)
        if not phrase.subject.field or _fits(entry, phrase, table.by_name.get(phrase.subject.field), schema)
    ]


def _in_own_currency(phrase: Phrase, table: Table) -> Phrase:
    subject = phrase.subject
    if not (subject.field and subject.condition and (currency := table.by_name[subject.field].unit)):
        return phrase
    return replace(phrase, subject=subject._replace(condition=subject.condition.replace("$usd", f"${currency}")))


def _fits(entry: Entry, phrase: Phrase, field: Field | None, schema: Schema) -> bool:
    if field is None:
        return False
    if phrase.subject.condition:
        try:
            check_condition(schema, phrase.subject.table, field, phrase.subject.condition)
        except AskSchemaError:
            return False
        return True
    kinds = {entry.kind or field.kind, field.kind}
    return phrase.category in OF_ANY_KIND or len(kinds) == 1 or any(kinds <= family for family in KIND_FAMILIES)


def yield_to_lexicon(guessed: list[Phrase], written: list[Phrase]) -> list[Phrase]:
    """Guessed phrases, used less where the lexicon speaks. What a value's type says keeps its score."""
    covered = {(phrase.subject, phrase.category) for phrase in written}
    subjects = {subject for subject, _ in covered}

    def kept(phrase: Phrase) -> float:
        if phrase.origin == "type":
            return 1.0
        if phrase.category not in (Category.BASE, Category.NOUN) and phrase.subject in subjects:
            return MINED_BESIDE_LEXICON
        return BESIDE_LEXICON if (phrase.subject, phrase.category) in covered else 1.0

    return [replace(phrase, score=phrase.score * kept(phrase)) for phrase in guessed]


def _might_be_said(entry: Entry, table: Table) -> bool:
    """Any lacking property may be asked for, but nobody looks for "free people"."""
    category = entry.phrase.category
    if category in OF_ANY_KIND:
        return True
    is_far = is_person(table) and entry.phrase.subject.table == "Thing"
    return not is_far and category not in NAMING_ROWS and (entry.kind != Kind.ENTITY or category != Category.VERB)


def lacking_phrases(schema: Schema, phrases: list[Phrase]) -> list[Phrase]:
    """The wording of properties that such a site could have and this one hasn't, so that they can be declined."""
    found = []
    taken = {" ".join(content_words(phrase.text)) for phrase in phrases}
    for table in schema.tables:
        if table.dependent:
            continue
        by_field: dict[str, list[tuple[Entry, Phrase]]] = defaultdict(list)
        for entry, phrase in _inherited(table):
            if entry.kind and entry.kind not in NEVER_LACKING and phrase.subject.field not in table.by_name:
                by_field[phrase.subject.field or ""].append((entry, phrase))
        for name, entries in by_field.items():
            own = [replace(phrase, origin="lacking") for entry, phrase in entries if _might_be_said(entry, table)]
            distinct = [p for p in own if (words := " ".join(content_words(p.text))) and words not in taken]
            base = next((phrase for phrase in own if phrase.category == Category.BASE), None)
            if base in distinct:
                found += [
                    *distinct,
                    Phrase(Subject(table.name, name), Category.LACKING, str(entries[0][0].kind), "lacking"),
                ]
    return found
