"""BERT's phrases for a property whose values are names: its verbs, prepositions, agent nouns and synonyms."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from annotations.dictionary import is_past
from annotations.heuristics.guess import Guess
from annotations.heuristics.roles import holds_agents, is_person
from annotations.heuristics.words import conjugate
from annotations.mining.predicates import LINKS, read_predicate
from annotations.mining.probes import Fillers, Inquiry, Probe, beyond, nouns_in, votes
from annotations.mining.topics import Topic
from annotations.phrases import Category as C
from annotations.phrases import Phrase
from askschema.english import PREPOSITIONS, plural
from askschema.schema import Kind

# Predicates with a blank. In the linked ones, a first round finds the prepositions that can follow the blank.
PLAIN_FRAMES = ("_ #", "is _ #", "is a {noun} _ #", "is a # _")
LINKED_FRAMES = ("_ {to} #", "was _ {to} #", "is a {noun} _ {to} #")
PERSON_FRAMES = ("is a _ of #", "is an _ of #", "is a _ at #", "has a _ from #", "has a _ at #", "is _ in #")
PREPOSITIONS_TRIED, LEAST_PREPOSITION, LEAST_WEIGHT = 5, 0.001, 0.3
ARTICLE_CHANCE, LEAST_IDENTITY = 0.5, 0.15


def relation_inquiry(topic: Topic) -> Inquiry[list[Guess]]:
    found: list[Guess] = []
    topic = yield from _with_article(topic, found)
    person = is_person(topic.table)
    linked = LINKED_FRAMES[:2] if person else LINKED_FRAMES
    following = yield [_probe(topic, frame.replace("{to}", "_")) for frame in linked]
    frames = dict.fromkeys(PLAIN_FRAMES, 1.0)
    for frame, fillers in zip(linked, following, strict=True):
        frames |= {frame.replace("{to}", word): weight for word, weight in _prepositions(fillers)}
    if person and holds_agents(topic.field):
        frames = {f"_ {word} #": LEAST_WEIGHT for word in ("at", "for", "to")} | frames
    if person and not topic.article.startswith("a"):
        frames |= dict.fromkeys(PERSON_FRAMES, 0.5 if holds_agents(topic.field) else 0.1)
    if holds_agents(topic.field):
        frames |= {"is _ by #": 0.5} if person else {"# _": 1, "# _ in": 0.3}
    elif not holds_agents(topic.field) and (verb := topic.best(C.VERB)) and verb.endswith("#"):
        frames |= {f"{verb} _": 0.5}
    found += yield from _fill_frames(topic, frames)
    if topic.field.kind != Kind.LANGUAGE:  # its type names it
        found += yield from _base_nouns(topic, found)
    return found


def could_be_meant(topic: Topic, phrases: Sequence[Phrase]) -> list[Phrase]:
    """Without what fits the blank but not the property, whatever the property is."""
    passives = {phrase.text for phrase in phrases if phrase.category == C.PASSIVE_VERB}
    kept = []
    for phrase in phrases:
        words = phrase.text.split()
        if "as" in words and topic.article != "a ":
            continue  # "known as #" gives a name
        if "about" in words and (holds_agents(topic.field) or topic.field.kind != Kind.TEXT):
            continue  # a subject is a phrase, not somebody's role
        if words[-2:] == ["by", "#"] and (phrase.category == C.VERB or not holds_agents(topic.field)):
            continue
        if phrase.category == C.VERB and phrase.text in passives and len(words) > 2 and not is_person(topic.table):
            continue  # "the book published in #" is no sentence
        derivative = holds_agents(topic.field) or topic.field.kind == Kind.LANGUAGE
        if phrase.category == C.REVERSE_PROPERTY and derivative and not is_person(topic.table):
            continue  # "a # parody" and "a # translation" are other things
        kept.append(phrase)
    return kept


def _with_article(topic: Topic, found: list[Guess]) -> Inquiry[Topic]:
    """Whether a row is "a" value, as with a job title, or a value is "the" something."""
    if holds_agents(topic.field) or topic.field.kind in (Kind.LANGUAGE, Kind.LINK):
        return topic
    identity, definite = yield [
        [f"{topic.statement(value)}. {topic.row} is _ {value}." for value in topic.values],
        [f"{topic.statement(f'_ {value}')}." for value in topic.values],
    ]
    chance = min(1, (identity.get("a", 0) ** 0.5 + identity.get("an", 0) ** 0.5) ** 2)
    if chance > LEAST_IDENTITY and not topic.best(C.VERB):
        found.append(Guess(C.IDENTITY, "#", chance))
        if chance > ARTICLE_CHANCE:
            return replace(topic, article="a ")
    return replace(topic, article="the ") if definite.get("the", 0) > ARTICLE_CHANCE else topic


def _prepositions(fillers: Fillers) -> list[tuple[str, float]]:
    likely = [(word, chance) for word, chance in fillers.items() if word in LINKS and chance > LEAST_PREPOSITION]
    return [(word, max(LEAST_WEIGHT, chance**0.3)) for word, chance in likely[:PREPOSITIONS_TRIED]]


def _probe(topic: Topic, frame: str) -> Probe:
    frame = frame.format(noun=topic.noun)
    if frame.startswith("#"):
        sentence = f"{frame} this {topic.noun}"
    else:
        sentence = f"{'it' if frame.startswith('is a ') and topic.row != 'he' else topic.row} {frame}"
    article = "" if "a #" in frame else topic.article
    return [f"{topic.statement(value)}. {sentence.replace('#', article + value)}." for value in topic.values]


def _fill_frames(topic: Topic, frames: dict[str, float]) -> Inquiry[list[Guess]]:
    found = []
    said = set(topic.statement("").split())
    replies = yield [_probe(topic, frame) for frame in frames]
    for (frame, weight), fillers in zip(frames.items(), replies, strict=True):
        if topic.article == "a " and frame.endswith("as #"):
            frame = frame.replace("#", "a #")
        for word, chance in beyond(fillers, said).items():
            predicate = frame.format(noun=topic.noun).replace("_", word)
            if wording := read_predicate(predicate, topic.nouns, chance * weight):
                found.append(wording)
    return found


def _base_nouns(topic: Topic, found: list[Guess]) -> Inquiry[list[Guess]]:
    """What its values are called: in a list of them, and in a question that they answer."""
    probes = dict(_noun_probes(topic, found))
    replies = yield [
        [f"{topic.statement(value)}. {text.replace('#', value)}" for value in topic.values] for text in probes
    ]
    said = {*topic.base.split(), plural(topic.base)}
    shares = [nouns_in(beyond(fillers, said), weight) for weight, fillers in zip(probes.values(), replies, strict=True)]
    return [Guess(C.BASE, noun, score) for noun, score in votes(shares).items()]


def _noun_probes(topic: Topic, found: list[Guess]) -> Iterator[tuple[str, float]]:
    person = is_person(topic.table)
    yield f"{', '.join(topic.values[1:])} and other _.", 0.5
    yield f"# is {'his' if person else 'its'} _.", 0.5
    if topic.article == "a " and person:
        yield "what is his _? #.", 1
        yield "he is a # by _.", 0.5
    if holds_agents(topic.field) and not person:
        yield f"who is the _ of this {topic.noun}? #.", 1
        yield "# is a famous _.", 0.5
        return
    if not person:
        yield f"what kind of _ does {topic.row} have? #.", 0.5
        yield f"what _ of {topic.noun} is it? #.", 0.3
    verbs = sorted((w for w in found if w.category == C.VERB and w.text.endswith(" #")), key=lambda w: -w.score)
    for verb in [text for text in (topic.best(C.VERB), verbs and verbs[0].text) if text]:
        if verb != "has #" and not PREPOSITIONS.issuperset(verb.split()):
            action = conjugate(verb, "VB").replace(" #", "")
            yield f"what _ {'did' if is_past(verb) else 'does'} {topic.row} {action}? #.", 1
