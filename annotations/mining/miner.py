"""The order of mining: propose, drop near misses, rank, and spell out what follows."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from annotations.function_words import content_words
from annotations.heuristics.guess import Guess, as_phrases, strongest
from annotations.heuristics.roles import holds_agents
from annotations.mining.implied import implied_guesses, member_guesses, takes_part
from annotations.mining.models import Models
from annotations.mining.probes import Inquiry, run_together
from annotations.mining.proposals import longer_guesses, naturalness
from annotations.mining.quantities import boolean_inquiry, count_inquiry, date_inquiry
from annotations.mining.relations import could_be_meant, relation_inquiry
from annotations.mining.rivals import Taken, settle_agents
from annotations.mining.rows import row_inquiry
from annotations.mining.topics import Topic, sayable, table_nouns, topics
from annotations.phrasebook import Phrasebook
from annotations.phrases import Category as C
from annotations.phrases import Phrase, Subject
from annotations.settings import MiningSettings
from askschema.schema import Kind, Schema, Table
from schemaorg.inference.profile import Profile, TableProfile

KEPT, CONSIDERED = 9, 16
# A stray verb mostly does no harm, since the value still tells the property. A stray noun misleads by itself.
LEAST_CHANCE = defaultdict(lambda: 0.012, {C.BASE: 0.03, C.NOUN: 0.06, C.REVERSE_PROPERTY: 0.02, C.REVERSE_VERB: 0.005})
SURE_NOUN = 0.5
# A synonym must be likely in its blank, or near its word in BERT's embeddings: the product must reach this.
LEAST_LIKENESS = 0.012
# Chances fall steeply. As sampling weights they are flattened, and stay below a phrase from the name.
FLATTENING, TOP_SCORE = 0.6, 0.95


def mine(
    schema: Schema,
    profile: Profile,
    known: list[Phrase],
    covered: set[Subject],
    settings: MiningSettings,
    seed: int = 0,
) -> list[Phrase]:
    """New phrases for the subjects outside `covered`. Nothing here is random, so every seed gives the same."""
    models = Models(settings)
    covered = {subject._replace(condition=None) for subject in covered}
    rows: list[Phrase] = []
    for table in schema.tables:
        if settings.bert and Subject(table.name) not in covered and not table.dependent:
            rows += _mine_rows(table, profile.tables[table.name], known + rows, models)
    found = [phrase for phrase in rows if phrase.category != C.NOUN or phrase.score > SURE_NOUN]
    context = known + found
    for table in schema.tables:
        found += _mine_fields(schema, table, profile.tables[table.name], context, covered, models)
    # A doubtful word for a row gives way to a property: "food" is a restaurant's cuisine.
    bases = {phrase.text for phrase in found if phrase.category == C.BASE}
    found += [phrase for phrase in rows if phrase.text not in bases]
    said = {phrase.key for phrase in known}
    return [phrase for phrase in strongest(found) if phrase.key not in said]


def _mine_rows(table: Table, profile: TableProfile, known: list[Phrase], models: Models) -> list[Phrase]:
    nouns = table_nouns(Phrasebook(known), table)
    (guesses,) = run_together([row_inquiry(table, nouns, sayable(profile.fields["id"])[:2])], models)
    candidates = _likely(as_phrases(guesses, table.name, None, "bert"), CONSIDERED)
    candidates = _synonyms(list(filter(Taken(table, profile, known).allows, candidates)), C.NOUN, nouns, models)
    return _as_weights(_likely(candidates, KEPT))


def _mine_fields(
    schema: Schema, table: Table, profile: TableProfile, known: list[Phrase], covered: set[Subject], models: Models
) -> list[Phrase]:
    every = list(topics(schema, table, profile.fields, Phrasebook(known)))
    proposed = _propose([topic for topic in every if topic.subject not in covered], models)
    if not proposed:
        return []
    taken, causal = Taken(table, profile, known), models if models.settings.gpt2 else None
    candidates = [phrase for _, phrases in proposed for phrase in phrases if taken.allows(phrase)]
    candidates = settle_agents(every, candidates, taken, causal)
    found: list[Phrase] = []
    for topic, _ in proposed:
        own = [phrase for phrase in candidates if phrase.subject[:2] == topic.subject[:2]]
        if holds_agents(topic.field) and not takes_part(own):
            own = [p for p in own if p.category != C.REVERSE_VERB or not p.text.endswith(" in")]
        if topic.values:
            own = _synonyms(own, C.BASE, [topic.base, *content_words(topic.statement(""))[-1:]], models)
        if causal and topic.values:
            factors = naturalness(topic, own, causal)
            own = [replace(p, score=p.score * factor) for p, factor in zip(own, factors, strict=True)]
        found += filter(taken.allows, _spell_out(topic, _as_weights(_likely(own, KEPT))))
    return found


def _propose(wanted: Sequence[Topic], models: Models) -> list[tuple[Topic, list[Phrase]]]:
    """Each topic that can be mined, as BERT refined it, with its candidates."""
    asked = [(topic, inquiry) for topic in wanted if (inquiry := _inquiry(topic))]
    answers = run_together([inquiry for _, inquiry in asked], models) if models.settings.bert else [[] for _ in asked]
    proposed = []
    for (topic, _), guesses in zip(asked, answers, strict=True):
        phrases = as_phrases(guesses, *topic.subject[:2], "bert")
        if any(w.category == C.IDENTITY and w.score > 0.5 for w in guesses):
            topic = replace(topic, article="a ")
        if topic.values and models.settings.gpt2:
            phrases += as_phrases(longer_guesses(topic, models), *topic.subject[:2], "gpt2")
        proposed.append((topic, _likely(could_be_meant(topic, strongest(phrases)), CONSIDERED)))
    return proposed


def _inquiry(topic: Topic) -> Inquiry[list[Guess]] | None:
    """Other types of value have their wording from value_types.txt."""
    if topic.values:
        return relation_inquiry(topic)
    if topic.field.kind == Kind.NUMBER and topic.best(C.COUNTS):
        return count_inquiry(topic)
    inquiry = {Kind.DATE: date_inquiry, Kind.BOOLEAN: boolean_inquiry}.get(topic.field.kind)
    return inquiry(topic) if inquiry else None


def _spell_out(topic: Topic, mined: list[Phrase]) -> list[Phrase]:
    table, field = topic.table.name, topic.field.name
    if topic.field.kind == Kind.ENUM:
        return [p for phrase in mined for p in as_phrases(member_guesses(topic, phrase), table, field, phrase.origin)]
    if not (topic.values and mined):
        return mined
    return mined + as_phrases(implied_guesses(topic, mined), table, field, mined[0].origin)


def _synonyms(phrases: list[Phrase], category: C, originals: Collection[str], models: Models) -> list[Phrase]:
    """Without the single nouns of a category that are far from every original."""
    nouns = [phrase for phrase in phrases if phrase.category == category and " " not in phrase.text]
    likeness = iter(models.likeness([(noun.text, original) for noun in nouns for original in originals]))
    nearest = {noun: max(0, *(next(likeness) for _ in originals)) for noun in nouns}
    return [p for p in phrases if p not in nearest or nearest[p] * p.score >= LEAST_LIKENESS]


def _likely(phrases: Iterable[Phrase], most: int) -> list[Phrase]:
    """The best of each subject and category."""
    groups = defaultdict(list)
    for phrase in sorted(phrases, key=lambda phrase: -phrase.score):
        if phrase.score >= LEAST_CHANCE[phrase.category]:
            groups[phrase.subject, phrase.category].append(phrase)
    return [phrase for group in groups.values() for phrase in group[:most]]


def _as_weights(phrases: Iterable[Phrase]) -> list[Phrase]:
    return [replace(phrase, score=round(TOP_SCORE * min(1, phrase.score) ** FLATTENING, 3)) for phrase in phrases]
