"""Phrases from paraphrases of sample questions, kept only where a parser reads both alike."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from annotations.heuristics.guess import Guess, as_phrases
from annotations.heuristics.roles import is_person
from annotations.heuristics.words import conjugate, is_verb_form
from annotations.mining.models import Models
from annotations.mining.predicates import OPENINGS, as_predicate, read_predicate
from annotations.mining.relations import could_be_meant
from annotations.mining.rivals import Taken, settle_agents
from annotations.mining.topics import Topic, topics
from annotations.phrasebook import Phrasebook
from annotations.phrases import HOLE, Phrase
from annotations.settings import MiningSettings
from askschema.english import fix_articles, plural
from askschema.schema import Kind, Schema
from schemaorg.inference.profile import Profile

Parse = Callable[[str], str]
QUESTIONS = 4
FIRST_SCORE, TOP_SCORE = 0.15, 0.6
AGREEMENT = {"are": "is", "were": "was", "have": "has"}


def paraphrased_phrases(
    schema: Schema, profile: Profile, book: Phrasebook, parse: Parse, settings: MiningSettings, seed: int
) -> list[Phrase]:
    """New phrases. `parse` gives a question's program, from a parser that was trained on `book`."""
    models, said, found = Models(settings), {phrase.key for phrase in book}, []
    for table in schema.tables:
        seen = profile.tables[table.name]
        every, candidates = list(topics(schema, table, seen.fields, book)), []
        for topic in (topic for topic in every if topic.values and topic.field.kind != Kind.ENUM):
            guesses = _survivors(topic, parse, models, seed)
            candidates += could_be_meant(topic, as_phrases(guesses, table.name, topic.field.name, "paraphrase"))
        taken = Taken(table, seen, book)
        found += settle_agents(every, [p for p in candidates if p.key not in said and taken.allows(p)], taken, None)
    return found


def _questions(topic: Topic) -> list[tuple[str, str]]:
    """Its best phrases as questions, each with its value."""
    phrases = [p for category in OPENINGS for p in topic.known.get(category, ()) if p.text.endswith(HOLE)]
    asked = "Who" if is_person(topic.table) else f"Which {topic.noun}"
    questions = []
    for at, phrase in enumerate(sorted(phrases, key=lambda phrase: -phrase.score)[:QUESTIONS]):
        value = topic.values[at % len(topic.values)]
        question = f"{asked} {as_predicate(phrase.category, phrase.text)}?"
        questions.append((fix_articles(question.replace(HOLE, value)), value))
    return questions


def _survivors(topic: Topic, parse: Parse, models: Models, seed: int) -> Iterator[Guess]:
    questions = _questions(topic)
    counts: Counter[Guess] = Counter()
    for (question, value), samples in zip(
        questions, models.paraphrases([(q, seed) for q, _ in questions]), strict=True
    ):
        program = parse(question).lower()
        # A parser that misreads the question itself is no judge of its paraphrases.
        if topic.field.name.lower() in program:
            for sample, times in Counter(samples).items():
                if (wording := phrase_in(sample, value, topic)) and parse(sample).lower() == program:
                    counts[wording] += times
    return (wording._replace(score=min(TOP_SCORE, FIRST_SCORE * times)) for wording, times in counts.items())


def phrase_in(question: str, value: str, topic: Topic) -> Guess | None:
    """What a question says of a row, if the value is still in it."""
    text, holes = re.subn(rf"(?<!\w){re.escape(value.lower())}(?!\w)", HOLE, question.lower().replace('"', ""))
    nouns = "|".join(re.escape(form) for noun in topic.nouns for form in (plural(noun), noun))
    found = re.search(rf"(?:\b(?:{nouns})(?: that| which| who)?|^who) (.*#[^?.]*)", text)
    if holes != 1 or not found:
        return None
    first, _, rest = found[1].strip().partition(" ")
    singular = AGREEMENT.get(first) or (conjugate(first, "VBZ") if is_verb_form(first, "VB") else first)
    readings = (read_predicate(f"{start} {rest}", topic.nouns, 1) for start in (singular, f"is {first}"))
    return next(filter(None, readings), None)
