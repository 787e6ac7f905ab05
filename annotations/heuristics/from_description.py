"""Phrases that spaCy finds in the vocabulary's description of a table or property."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from annotations.heuristics.guess import Guess
from annotations.heuristics.roles import holds_agents, holds_names
from annotations.heuristics.words import EMPTY_NOUNS, conjugate, split_name, word_set
from annotations.phrases import Category as C
from askschema.english import PREPOSITIONS
from askschema.schema import Field, Kind, Table

if TYPE_CHECKING:
    from spacy.tokens import Doc, Token

ASIDE = re.compile(r" ?\([^()]*\)")
END = re.compile(r"[.;:—] |\.$|—|,? (?:e\.g|i\.e|for example|such as|see also)\b| - ", re.IGNORECASE)
OTHER_NAME = re.compile(r"\(([a-z]+)\)|\b(?:usually|typically|also called|also known as) (?:an? )?(?:\w+ )?(\w+)[.,]")
EMPTY_VERBS = word_set("be have do indicate describe specify represent associate define see apply relate refer give")
MAX_CHARACTERS = 200


def definition(description: str) -> str:
    """A description's opening noun phrase as a sentence, since spaCy misreads fragments."""
    opening = END.split(ASIDE.sub("", description[:MAX_CHARACTERS]), maxsplit=1)[0].replace("/", " or ")
    return f"It is {opening[:1].lower()}{opening[1:]}."


def table_guesses(table: Table, description: str, parsed: "Doc") -> Iterator[Guess]:
    """Other names that the description gives. Its head noun is only a broader class, unless the name has it too."""
    for found in OTHER_NAME.finditer(description[:MAX_CHARACTERS]):
        if (noun := found[1] or found[2]) not in EMPTY_NOUNS and noun.islower():
            yield Guess(C.NOUN, noun, 0.6 if found[1] else 0.9)
    for token in parsed:
        compound = f"{token.text} {token.head.text}"
        if token.dep_ == "compound" and token.text == split_name(table.name)[0] and token.head.tag_ == "NN":
            yield Guess(C.NOUN, compound, 0.4)


def field_guesses(field: Field, parsed: "Doc") -> Iterator[Guess]:
    head = next((token for token in parsed if token.dep_ == "attr" and token.head.i == 1), None)
    if head is None or not (holds_names(field) or field.kind == Kind.ENUM):
        return
    heads = [head, *head.conjuncts]
    for noun in heads:
        if noun.pos_ == "NOUN" and noun.lemma_ not in EMPTY_NOUNS | {
            "person",
            "organization",
            "type",
            "name",
            "statement",
        }:
            modifiers = [child.text for child in noun.lefts if child.dep_ == "compound"]
            yield Guess(C.BASE, " ".join([*modifiers, noun.lemma_]), 0.4)
    if holds_names(field):
        for verb in (child for noun in heads for child in noun.rights if child.dep_ in ("relcl", "acl")):
            if verb.pos_ == "VERB" and verb.lemma_ not in EMPTY_VERBS:
                yield from _clause_guesses(field, verb)


def _clause_guesses(field: Field, verb: "Token") -> Iterator[Guess]:
    """The clause that follows the head noun, with the value in that noun's place."""
    children = {child.dep_: child for child in verb.children}
    subject = children.get("nsubj") or children.get("nsubjpass")
    if subject is not None and subject.tag_ not in ("WDT", "WP"):
        # "the album to which this recording belongs": the row is the subject.
        prepositions = [child for child in verb.children if child.text in PREPOSITIONS]
        stranded = [word.text for word in prepositions if all(child.tag_ == "WDT" for child in word.children)]
        tail = " ".join([*stranded[:1], "#"])
        if "auxpass" in children and stranded:
            yield Guess(C.PASSIVE_VERB, f"{verb.text} {tail}", 0.7)
        elif stranded or ("dobj" in children and children["dobj"].tag_ == "WDT"):
            yield Guess(C.VERB, f"{verb.text if verb.tag_ == 'VBD' else conjugate(verb.lemma_, 'VBZ')} {tail}", 0.7)
    elif "dobj" in children and holds_agents(field):
        # "the artist that performed this album": the value is the subject.
        yield Guess(C.PASSIVE_VERB, f"{conjugate(verb.lemma_, 'VBN')} by #", 0.8)
    elif verb.tag_ in ("VBN", "VBD") and verb.nbor().text in ("by", "in") and not holds_agents(field):
        # "an award won by this item"
        yield from (Guess(C.VERB, f"{conjugate(verb.lemma_, tense)} #", 0.6) for tense in ("VBZ", "VBD"))
        if field.many:
            yield Guess(C.COUNT_VERB, f"{conjugate(verb.lemma_, 'VBD')} #", 0.7)
