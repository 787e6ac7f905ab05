"""Phrases that follow from a property's best mined ones."""

from collections.abc import Iterator, Sequence

from annotations.dictionary import is_past
from annotations.heuristics.conditions import member_words
from annotations.heuristics.from_name import base_nouns
from annotations.heuristics.guess import Guess
from annotations.heuristics.names import read_name
from annotations.heuristics.roles import holds_agents, is_person
from annotations.heuristics.words import agent_verb, conjugate, lemma, parts_of_speech
from annotations.mining.topics import Topic
from annotations.phrases import FILTER_CATEGORIES, HOLE, Phrase
from annotations.phrases import Category as C
from askschema.english import PREPOSITIONS
from askschema.schema import Kind

BEST = 3


def implied_guesses(topic: Topic, mined: Sequence[Phrase]) -> Iterator[Guess]:
    def best(category: C, most: int = BEST) -> list[tuple[str, float]]:
        phrases = [p for p in (*topic.known.get(category, ()), *mined) if p.category == category]
        scores = {p.text: p.score for p in sorted(phrases, key=lambda p: p.score)}
        return sorted(scores.items(), key=lambda item: -item[1])[:most]

    stopgaps = () if read_name(topic.field).noun else base_nouns(topic.table, topic.field)
    nouns = [(noun, score) for noun, score in best(C.BASE, 4) if noun not in stopgaps]
    for text, score in best(C.PASSIVE_VERB, 2):
        # "rated #" gives "# rated", and "educated at #" gives "# educated".
        if text.count(" ") == 1 or score > 0.5:
            yield Guess(C.ADJECTIVE, f"# {text.split()[0]}", score / text.count(" ") ** 2)
    verbs = [(text, score) for text, score in best(C.VERB) if text.endswith(" #") and text != "has #"]
    if topic.field.many:
        yield from (Guess(C.COUNTS, noun, score) for noun, score in nouns if score > 0.3)
        yield from (Guess(C.COUNT_VERB, verb, score) for verb, score in verbs)
    if not holds_agents(topic.field):
        yield from _category_guesses(topic, nouns, verbs, best(C.ADJECTIVE))
        if best(C.IDENTITY) and is_person(topic.table):
            yield from (Guess(C.ASK, f"what does # do{rest}") for rest in ("", " for a living"))
    elif is_person(topic.table):
        yield from _questions(best(C.VERB, 5), nouns)
    else:
        for verb, score in best(C.REVERSE_VERB):
            yield Guess(C.ASK, f"who {verb.removeprefix('# ')} #", score)
        if takes_part([*topic.known.get(C.PREPOSITION, ()), *mined]):
            yield from (Guess(C.PREPOSITION, text) for text in ("with #", "with # in it"))
            yield from (Guess(C.VERB, text, 0.4) for text in ("has #", "has # in it"))
            yield from (Guess(C.REVERSE_VERB, text, 0.3) for text in ("# is in", "# was in"))
            if act := agent_verb(topic.base):
                for form in (conjugate(act, "VBD"), conjugate(act, "VBZ")):
                    yield from (Guess(C.REVERSE_VERB, f"# {form} in", 0.3), Guess(C.ASK, f"who {form} in #", 0.4))
    if holds_agents(topic.field):
        yield from _agent_nouns(best(C.PASSIVE_VERB))
    if holds_agents(topic.field) or topic.field.kind == Kind.LINK:
        # "from the album #"
        for category in (C.VERB, C.PREPOSITION):
            for text, score in best(category, 1 if holds_agents(topic.field) else 5):
                for noun, weight in nouns if text.endswith(" #") and " the " not in text else ():
                    yield Guess(category, text.replace(HOLE, f"the {noun} #"), score * weight / 4)


def takes_part(phrases: Sequence[Phrase]) -> bool:
    """Whether the values are in the row ("it stars #") rather than behind it ("it is by #")."""
    doing = max((phrase.score for phrase in phrases if phrase.category == C.VERB), default=0)
    return doing > max((phrase.score for phrase in phrases if phrase.text.endswith("by #")), default=0)


def _category_guesses(
    topic: Topic, nouns: list[tuple[str, float]], verbs: list[tuple[str, float]], adjectives: list[tuple[str, float]]
) -> Iterator[Guess]:
    for noun, score in nouns:
        yield Guess(C.PROPERTY, f"# {noun}", score)
        for verb, weight in verbs[:2] if not topic.article.startswith("a") else ():
            yield Guess(C.VERB, f"{verb} {noun}", score * weight * 0.7)
        if topic.field.kind in (Kind.TEXT, Kind.ENTITY) and score > 0.4 and noun != "type":
            yield from (Guess(C.BASE, f"{kind} of {noun}", score / 3) for kind in ("type", "kind"))
    mined = [score for text, score in adjectives if text == HOLE]
    if mined and topic.field.kind == Kind.TEXT:
        for kind in ("kind", "type"):
            yield Guess(C.ASK, f"what {kind} of {topic.noun} is #", mined[0])


def _questions(verbs: list[tuple[str, float]], nouns: list[tuple[str, float]]) -> Iterator[Guess]:
    """Of a person and an organisation: "where did # study"."""
    for verb, score in verbs:
        action, *preposition = conjugate(verb, "VB").removesuffix(" #").split()
        does = "did" if is_past(verb) else "does"
        yield Guess(C.ASK, f"where {does} # {action}", score)
        if preposition == ["to"]:
            for noun, weight in nouns:
                yield Guess(C.ASK, f"where {does} # {action} to {noun}", weight)
                yield Guess(C.VERB, verb.replace(HOLE, f"{noun} at #"), score * weight / 2)
        elif preposition:
            asked = "who" if preposition[-1] in ("for", "with") else "where"
            yield Guess(C.ASK, f"{asked} {does} # {action} {' '.join(preposition)}", score / 2)


def _agent_nouns(passives: list[tuple[str, float]]) -> Iterator[Guess]:
    """Whoever a row is "employed by" is its employer."""
    for text, score in passives:
        if text.endswith(" by #"):
            verb = lemma(text.split()[0], "VERB")
            noun = f"{verb.removesuffix('e')}er"
            if "NOUN" in parts_of_speech(noun) and agent_verb(noun) == verb:
                yield Guess(C.BASE, noun, score)


def member_guesses(topic: Topic, phrase: Phrase) -> Iterator[Guess]:
    """An enumeration is mined as if its members were names. Each phrase is then spelt out for each member."""
    if phrase.category not in FILTER_CATEGORIES:
        yield Guess(phrase.category, phrase.text, phrase.score)
        return
    category = C.REVERSE_PROPERTY if phrase.category == C.IDENTITY else phrase.category
    for member in topic.field.members:
        if PREPOSITIONS.isdisjoint((said := member_words(topic.field, member)).split()):
            yield Guess(category, phrase.text.replace(HOLE, said), phrase.score, f"== enum {member}")
