"""BERT's phrases for dates, counts and yes-or-no properties."""

from collections.abc import Iterator

from annotations.english import is_plural, plural, singular
from annotations.heuristics.conditions import action_wordings, quality_wordings
from annotations.heuristics.names import read_name
from annotations.heuristics.wording import FALSE, TRUE, Wording
from annotations.heuristics.words import is_verb_form, lemma
from annotations.mining.predicates import CONTRARY_VERBS, is_adjective, is_noun, is_verb
from annotations.mining.probes import Fillers, Inquiry, beyond, nouns_in, votes
from annotations.mining.topics import Topic
from annotations.phrases import Category as C

YEARS = ("1994", "2012")
# A participle, or an adjective that ends a compound, must be this likely to be trusted with a yes or a no.
LEAST_STATE = 0.03


def date_inquiry(topic: Topic) -> Inquiry[list[Wording]]:
    event = topic.best(C.PASSIVE_VERB)
    said = f"{topic.row} was {event.replace('#', 'in #')}" if event else f"the {topic.base} of {topic.row} is #"
    frames = ("{row} was _ in #", "{row} _ out in #", "the _ date of {row} is #")
    replies = yield [
        [f"{said}. {frame.format(row=topic.row)}.".replace("#", year) for year in YEARS] for frame in frames
    ]
    done, phrasal, nouns = (beyond(fillers, said.split()).items() for fillers in replies)
    found = [Wording(C.PASSIVE_VERB, f"{word} #", chance) for word, chance in done if is_verb(word, "VBN")]
    found += [Wording(C.VERB, f"{word} out #", chance) for word, chance in phrasal if chance > 0.5]
    for word, chance in nouns:
        if is_noun(word) and not is_adjective(word):
            found += [Wording(C.BASE, f"{word} date", chance), Wording(C.BASE, f"{word} year", chance / 2)]
    return found


def count_inquiry(topic: Topic) -> Inquiry[list[Wording]]:
    """Other words for what is counted, and verbs that take the count."""
    things = plural(topic.best(C.COUNTS) or topic.base)
    said = f"{topic.row} has 12 {things}"
    verbs, *nouns = yield [
        [f"{said}. {topic.row} _ 12 {things}.", f"{topic.row} has _ 120 {things}."],
        [f"{said}. {topic.row} has 12 _."],
        [f"how many _ does {topic.row} have? {said}."],
    ]
    shares = [nouns_in(beyond(fillers, [things])) for fillers in nouns]
    found = [Wording(C.COUNTS, noun, score) for noun, score in votes(shares).items()]
    verbs = beyond(verbs, ["has"])
    return found + [Wording(C.COUNT_VERB, f"{w} #", p) for w, p in verbs.items() if is_verb(w, "VBZ", "VBD")]


def boolean_inquiry(topic: Topic) -> Inquiry[list[Wording]]:
    """Other ways to say a name of the shape "allows pets". A quality's neighbours are too often its opposites."""
    name = read_name(topic.field)
    noun = name.noun
    if not noun or not (name.verb or name.done or name.words.startswith("has ")):
        return []
    from_verb = next(w.text for w in action_wordings(name.verb or name.done or "have", noun)).split()[0]
    said, be = f"{topic.row} {from_verb} {noun}", "are" if is_plural(noun.split()[-1]) else "is"
    verbs, states, endings, actions, kinds = yield [
        [f"{said}. {topic.row} _ {noun}.", f"{said}, and {topic.row} next door _ {noun} too."],
        [f"{said}. {noun} {be} _.", f"{said}. {noun} {be} _ here."],
        [f"{said}. it is a {singular(noun)} _ {topic.noun}.", f"{said}. it is {singular(noun)} - _."],
        [f"{said}, so you can _ a {singular(noun)}.", f"{said}, so you can _ your {noun}."],
        [f"{said}, such as _.", f"{said}. {noun} and _ {be} fine."],
    ]
    found = list(_verb_forms(beyond(verbs, [from_verb]), noun))
    for word, chance in beyond(states, [name.done]).items():
        if chance > LEAST_STATE and _is_state(word):
            found.append(Wording(C.PREPOSITION, f"where {noun} {be} {word}", chance, TRUE))
            found.append(Wording(C.PREPOSITION, f"where {noun} {be} not {word}", chance, FALSE))
    for word, chance in endings.items():
        if chance > LEAST_STATE and word in ("friendly", "free"):
            yield_as = f"{singular(noun)} {word}"
            found += quality_wordings(yield_as, chance) if word == "friendly" else [Wording(C.ADJECTIVE, yield_as, chance, FALSE)]
    if not is_verb_form(noun, "VBG"):
        for word, chance in actions.items():
            if is_verb(word, "VB"):
                found += [Wording(C.PREPOSITION, f"where i can {word} {t}", chance, TRUE) for t in (noun, f"a {singular(noun)}")]
        for word, chance in beyond(kinds, [noun]).items():
            if is_noun(word) and is_plural(word) and word != noun:
                found += action_wordings(from_verb, word, chance)
    return found


def _is_state(word: str) -> bool:
    """A state that means yes. "Free" and "required" say something else."""
    return word == "available" or (is_verb(word, "VBN", "VB") and lemma(word, "VERB") not in ("free", "require"))


def _verb_forms(verbs: Fillers, noun: str) -> Iterator[Wording]:
    for word, chance in verbs.items():
        if is_verb(word, "VBZ") and word != "requires":
            yield from action_wordings(word, noun, chance)
        elif lemma(word, "VERB") in CONTRARY_VERBS and is_verb_form(word, "VBZ"):
            yield Wording(C.VERB, f"{word} {noun}", chance, FALSE)
