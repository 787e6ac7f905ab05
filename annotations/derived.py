"""Phrases that follow from others by grammar alone: "directed by #" gives "who directed #"."""

import re
from collections.abc import Iterator, Mapping

from annotations import dictionary
from annotations.heuristics.roles import is_person
from annotations.phrasebook import Phrasebook
from annotations.phrases import Category, Phrase, Subject
from askschema import english
from askschema.schema import Field, Kind, Schema

SHARE = 0.5  # of the score of the phrase that it comes from
BASES = 3
AGENTS = ("Person", "Organization", "MusicGroup", "Brand")
WORDED = (Kind.TEXT, Kind.ENTITY, Kind.LINK, Kind.LANGUAGE)
Derived = tuple[Category, str, float]


def derived_phrases(phrases: list[Phrase], schema: Schema) -> list[Phrase]:
    book = Phrasebook(phrases)
    found = []
    for table in schema.tables:
        for field in table.fields:
            subject = Subject(table.name, field.name)
            if field.kind == Kind.LINK and field.target == table.name:  # a paper cites three papers
                nouns = book.of(Subject(table.name)).get(Category.NOUN, ())
                found += [Phrase(subject, Category.COUNTS, noun.text, "derived", noun.score) for noun in nouns]
            own = book.of(subject)
            bases = sorted(own.get(Category.BASE, ()), key=lambda phrase: -phrase.score)[:BASES]
            found += [
                Phrase(subject, category, text, "derived", SHARE * score)
                for category, text, score in _derive(field, is_person(table), own, [phrase.text for phrase in bases])
                if field.name != "id"
            ]
    return found


def _derive(field: Field, of_person: bool, own: Mapping[Category, list[Phrase]], bases: list[str]) -> Iterator[Derived]:
    for phrase in own.get(Category.PASSIVE_VERB, ()):
        yield from (
            (category, text, phrase.score * share) for category, text, share in _of_passive(field, phrase.text, bases)
        )
    for phrase in own.get(Category.VERB, ()):
        yield from ((Category.ASK, text, phrase.score**2 / 2) for text in _of_verb(field, phrase.text, bases))
    for phrase in own.get(Category.REVERSE_VERB, ()):
        if phrase.text.startswith("# ") and field.target in AGENTS and not phrase.text.startswith("# ha"):
            yield Category.ASK, f"who {phrase.text[2:]} #", phrase.score
            yield from ((Category.ASK, f"which {base} {phrase.text[2:]} #", phrase.score / 4) for base in bases[:1])
    for phrase in own.get(Category.BASE, ()):
        *kind, head = phrase.text.split()
        if len(kind) == 1 and head == "type":  # a "fuel type" is a fuel
            yield Category.BASE, kind[0], 2 * phrase.score
            if field.many:
                yield Category.COUNTS, kind[0], 2 * phrase.score
    for phrase in own.get(Category.VERB, ()) if field.unit == "s" else ():
        if verb := phrase.text.partition(" # to ")[2]:  # "takes # to build"
            yield from _of_activity(verb, phrase.score)
    for phrase in own.get(Category.COUNTS, ()) if field.kind == Kind.NUMBER else ():
        things = english.plural(phrase.text)
        yield Category.BASE, f"number of {things}", phrase.score
        yield Category.BASE, f"{phrase.text} count", phrase.score / 2
    if field.many and field.kind in WORDED:
        yield from ((Category.COUNTS, english.singular(base), 1.0 / (1 + rank)) for rank, base in enumerate(bases))
        verbs = (phrase for phrase in own.get(Category.VERB, ()) if phrase.text.endswith(" #"))
        yield from ((Category.COUNT_VERB, verb.text.replace(" a #", " #"), verb.score / 2) for verb in verbs)
    if field.kind in WORDED:
        for base in bases:
            if field.target == "Person":
                yield Category.ASK, f"who is the {base} of #", 0.6
            elif field.kind != Kind.ENTITY and base == bases[0] and "address" not in field.name and not of_person:
                yield Category.ASK, f"what {base} is #", 0.3


def _of_passive(field: Field, text: str, bases: list[str]) -> Iterator[Derived]:
    found = re.fullmatch(r"(\w+(?: out| up)?)(?: (\w+))? #", text)
    if not found or not dictionary.is_participle(found[1].split()[0]):
        return
    participle, preposition = found.groups()
    if field.kind in (Kind.DATE, Kind.TIME):
        if field.kind == Kind.DATE and (doing := dictionary.inflect(participle, "VBG")):
            for noun in (f"{doing} date", f"{participle} date", f"date {participle}", f"date of {doing}"):
                yield Category.BASE, noun, 0.5
        for opening in (
            ("when", "what year", "what date", "on what date") if field.kind == Kind.DATE else ("what time",)
        ):
            yield Category.ASK, f"{opening} was # {participle}", 1.0 if opening == "when" else 0.4
    elif preposition == "by" and (past := dictionary.inflect(participle, "VBD")):
        yield Category.REVERSE_VERB, f"# {past}", 1.0
        yield Category.REVERSE_VERB, f"# has {participle}", 0.4
        yield Category.ASK, f"who {past} #", 2.0
        yield Category.ASK, f"who was # {participle} by", 0.3
    elif preposition and field.kind in WORDED:
        yield from ((Category.ASK, f"what {base} is # {participle} {preposition}", 0.5) for base in bases)


def _of_activity(verb: str, score: float) -> Iterator[Derived]:
    if done := dictionary.inflect(verb, "VBN"):
        yield Category.PASSIVE_VERB, f"{done} in #", score
        yield Category.VERB, f"can be {done} in #", score / 2
    yield Category.VERB, f"needs # to {verb}", score
    yield Category.BASE, f"time to {verb}", score


def _of_verb(field: Field, text: str, bases: list[str]) -> Iterator[str]:
    found = re.fullmatch(r"([\w ]+?)(?: a| the)? #", text)
    plain = found and dictionary.inflect(found[1], "VB")
    if not plain or plain.split()[0] == "have" or set(bases) & set(plain.split()):
        return
    auxiliary = "did" if dictionary.is_past(text) else "does"
    if field.kind in (Kind.DATE, Kind.TIME):
        yield f"when {auxiliary} # {plain}"
        yield f"what {'time' if field.kind == Kind.TIME else 'year'} {auxiliary} # {plain}"
    elif field.kind in (*WORDED, Kind.PLACE):
        for noun in bases[: 1 + (field.target != "Person")] + [
            english.plural(base) for base in bases[:1] if field.many
        ]:
            yield f"what {noun} {auxiliary} # {plain}"
        if plain.endswith((" in", " at")):
            yield f"where {auxiliary} # {plain[:-3]}"
