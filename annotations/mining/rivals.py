"""Near misses: a candidate whose words belong to another property, to a value, or to another class."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence

from annotations.function_words import content_words
from annotations.heuristics.from_type import type_nouns
from annotations.heuristics.roles import address_part, holds_agents
from annotations.heuristics.words import agent_verb, lemma, split_name
from annotations.mining.models import Models
from annotations.mining.proposals import affinities, as_sentence
from annotations.mining.topics import Topic
from annotations.phrases import Category as C
from annotations.phrases import Phrase, Subject
from askschema.english import singular
from askschema.schema import Kind, Table
from schemaorg.inference.profile import TableProfile
from schemaorg.vocabulary import load_vocabulary

NOUN_CATEGORIES = frozenset({C.NOUN, C.BASE, C.COUNTS, C.PROPERTY, C.REVERSE_PROPERTY})
VALUES_CHECKED = 300
HABIT_WEIGHT = 0.1


def stems(text: str) -> set[str]:
    """One stem for "wrote", "written" and "writer"."""
    words = (singular(word) for word in content_words(text))
    return {agent_verb(word) or lemma(word, "VERB") for word in words}


class Taken:
    """The nouns that already mean something in one table."""

    def __init__(self, table: Table, profile: TableProfile, known: Iterable[Phrase]) -> None:
        self.table = table
        self.owners: dict[str, set[Subject | None]] = defaultdict(set)
        for phrase in known:
            if phrase.category == C.NOUN or (phrase.category == C.BASE and phrase.subject.table == table.name):
                self.owners[phrase.text].add(phrase.subject)
        vocabulary, classes = load_vocabulary(), {table.name, *table.ancestors}
        properties = [found for found in vocabulary.properties.values() if classes.intersection(found.domains)]
        self.properties = {singular(found.name) for found in properties if found.name.islower()}
        self.classes = {name.lower() for name in vocabulary.classes if name not in classes}
        # Whoever else has a hand in a row of this class, whether or not the site says so.
        self.agents = {stem for p in properties if "Person" in p.ranges and p.name.islower() for stem in stems(p.name)}
        # "# comedy" or "engineer at #" would swallow a condition.
        self.values: dict[str, set[str]] = defaultdict(set)
        for field in table.fields:
            if field.kind in (Kind.TEXT, Kind.ENUM) and not address_part(field):
                for value, count in profile.fields[field.name].values[:VALUES_CHECKED]:
                    if count > 1 and (words := split_name(str(value))):
                        self.values[singular(words[-1])].add(field.name if len(words) > 1 else "")

    def allows(self, phrase: Phrase) -> bool:
        if phrase.category not in NOUN_CATEGORIES or phrase.subject.condition:
            return True
        subject, nouns = phrase.subject, [singular(word) for word in content_words(phrase.text)]
        if any(subject in self.owners.get(noun, ()) for noun in [" ".join(nouns), phrase.text]):
            return True
        if len(nouns) > 1:
            return phrase.text not in self.owners
        noun = nouns[0] if nouns else ""
        if phrase.category == C.COUNTS:
            return True
        if noun in self.owners or noun in self.properties or noun in type_nouns():
            return False
        if subject.field is None:
            return noun not in self.classes and "" not in self.values.get(noun, ())
        field = self.table.by_name[subject.field]
        # A person's title can be any noun for a person, so any value that ends with one claims it.
        others = self.values.get(noun, set()) - {field.name}
        return not others if phrase.category == C.REVERSE_PROPERTY else "" not in others


def settle_agents(
    topics: Sequence[Topic], candidates: Sequence[Phrase], taken: Taken, models: Models | None
) -> list[Phrase]:
    """Give each word to one of the properties that hold people or organisations, since their values look alike."""
    rivals = [topic for topic in topics if holds_agents(topic.field) and topic.values]
    contested = [p for p in candidates if any(p.subject == topic.subject for topic in rivals)]
    owners: dict[str, set[Subject]] = {stem: set() for stem in taken.agents}
    for topic in rivals:
        for phrase in (p for phrases in topic.known.values() for p in phrases if p.category != C.EXAMPLE):
            for stem in stems(phrase.text):
                owners.setdefault(stem, set()).add(topic.subject)
    strength: dict[str, dict[Subject, float]] = defaultdict(lambda: defaultdict(float))
    for phrase in contested:
        # What a model offers for every rival alike is its habit. Mostly the lead over the others counts.
        same = (p.score for p in contested if p.key[1:] == phrase.key[1:] and p.subject != phrase.subject)
        lead = max(0, phrase.score - max(same, default=0))
        for stem in stems(phrase.text) - owners.keys():
            strength[stem][phrase.subject] += lead + HABIT_WEIGHT * phrase.score
    if models and len(rivals) > 1:
        _weigh_by_values(strength, rivals, contested, models)
    owners |= {stem: {max(claims, key=claims.__getitem__)} for stem, claims in strength.items()}
    lost = {p for p in contested if any(p.subject not in owners[stem] for stem in stems(p.text))}
    return [phrase for phrase in candidates if phrase not in lost]


def _weigh_by_values(
    strength: dict[str, dict[Subject, float]], rivals: Sequence[Topic], phrases: Sequence[Phrase], models: Models
) -> None:
    """Scale each claim by how far GPT-2 finds that the word leans to that property."""
    sayable = [p for p in sorted(phrases, key=lambda p: p.score) if as_sentence(rivals[0], p, "it")]
    samples = {stem: phrase for phrase in sayable for stem in sorted(stems(phrase.text))}
    for stem, leanings in zip(samples, affinities(rivals, list(samples.values()), models), strict=True):
        for topic, leaning in zip(rivals, leanings, strict=True):
            if topic.subject in strength.get(stem, ()):
                strength[stem][topic.subject] *= math.exp(leaning)
