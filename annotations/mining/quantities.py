"""BERT's phrases for dates, counts and yes-or-no properties."""

from collections.abc import Iterator

from annotations.heuristics.conditions import action_guesses
from annotations.heuristics.guess import FALSE, TRUE, Guess
from annotations.heuristics.names import read_name
from annotations.heuristics.words import conjugate, is_verb_form, lemma
from annotations.mining.predicates import CONTRARY_VERBS, is_adjective, is_noun, is_verb
from annotations.mining.probes import Fillers, Inquiry, beyond
from annotations.mining.topics import Topic
from annotations.phrases import Category as C
from askschema.english import is_plural, plural, singular

YEARS = ("1994", "2012")
# A participle, or an adjective that ends a compound, must be this likely to be trusted with a yes or a no.
LEAST_STATE = 0.03
ENDINGS = {"friendly": TRUE, "free": FALSE}


def date_inquiry(topic: Topic) -> Inquiry[list[Guess]]:
    event = topic.best(C.PASSIVE_VERB)
    said = f"{topic.row} was {event.replace('#', 'in #')}" if event else f"the {topic.base} of {topic.row} is #"
    frames = ("{row} was _ in #", "{row} _ out in #", "the _ date of {row} is #")
    replies = yield [
        [f"{said}. {frame.format(row=topic.row)}.".replace("#", year) for year in YEARS] for frame in frames
    ]
    done, phrasal, nouns = (beyond(fillers, said.split()).items() for fillers in replies)
    found = [Guess(C.PASSIVE_VERB, f"{word} #", chance) for word, chance in done if _is_first_event(word)]
    found += [Guess(C.VERB, "came out #", chance) for word, chance in phrasal if word == "came" and chance > 0.5]
    for word, chance in nouns:
        if is_noun(word) and not is_adjective(word):
            found += [Guess(C.BASE, f"{word} date", chance), Guess(C.BASE, f"{word} year", chance / 2)]
    return found


def _is_first_event(word: str) -> bool:
    """A participle, but not one like "reprinted", which has a date of its own."""
    again = word.startswith("re") and is_verb(word[2:], "VBN") and word != "released"
    return is_verb(word, "VBN") and not again


def count_inquiry(topic: Topic) -> Inquiry[list[Guess]]:
    """Verbs that take the count. Other nouns aren't sought: BERT offers windows for doors."""
    things = plural(topic.best(C.COUNTS) or topic.base)
    said = f"{topic.row} has 12 {things}"
    (verbs,) = yield [[f"{said}. {topic.row} _ 12 {things}.", f"{said}. {topic.row} has _ 12 {things}."]]
    return [Guess(C.COUNT_VERB, f"{w} #", p) for w, p in beyond(verbs, ["has"]).items() if is_verb(w, "VBZ", "VBD")]


def boolean_inquiry(topic: Topic) -> Inquiry[list[Guess]]:
    """Other ways to say a name of the shape "allows pets". A quality's neighbours are too often its opposites."""
    name = read_name(topic.field)
    noun = name.noun
    if not noun or not (name.action or name.words.startswith("has ")):
        return []
    from_verb = conjugate(name.action or "have", "VBZ")
    said, be = f"{topic.row} {from_verb} {noun}", "are" if is_plural(noun) else "is"
    verbs, states, endings, actions, kinds = yield [
        [f"{said}. {topic.row} _ {noun}.", f"{said}, and {topic.row} next door _ {noun} too."],
        [f"{said}. {noun} {be} _.", f"{said}. {noun} {be} _ here."],
        [f"{said}. it is a {singular(noun)} _ {topic.noun}.", f"{said}. it is {singular(noun)} - _."],
        [f"{said}, so you can _ a {singular(noun)}.", f"{said}, so you can _ your {noun} with you."],
        [f"{said}, such as _.", f"{said}. {noun} and _ {be} fine."],
    ]
    found = list(_verb_forms(beyond(verbs, [from_verb]), noun))
    for word, chance in beyond(states, [name.done]).items():
        if chance > LEAST_STATE and _is_state(word):
            found.append(Guess(C.PREPOSITION, f"where {noun} {be} {word}", chance, TRUE))
            found.append(Guess(C.PREPOSITION, f"where {noun} {be} not {word}", chance, FALSE))
    for ending, condition in ENDINGS.items():
        if (chance := endings.get(ending, 0)) > LEAST_STATE:
            for quality in (f"{singular(noun)}{gap}{ending}" for gap in " -"):
                found += [Guess(category, quality, chance, condition) for category in (C.ADJECTIVE, C.PASSIVE_VERB)]
    if not is_verb_form(noun, "VBG"):
        for word, chance in actions.items():
            if is_verb(word, "VB"):
                found += [
                    Guess(C.PREPOSITION, f"where i can {word} {t}", chance, TRUE) for t in (noun, f"a {singular(noun)}")
                ]
        for word, chance in beyond(kinds, [noun]).items():
            if is_noun(word) and is_plural(word) and word != noun and chance > LEAST_STATE * 2:
                found += action_guesses(from_verb, word, chance)
    return found


def _is_state(word: str) -> bool:
    """A state that means yes. "Free" and "required" say something else."""
    return word == "available" or (is_verb(word, "VBN", "VB") and lemma(word, "VERB") not in ("free", "require"))


def _verb_forms(verbs: Fillers, noun: str) -> Iterator[Guess]:
    for word, chance in verbs.items():
        if is_verb(word, "VBZ") and word != "requires":
            yield from action_guesses(word, noun, chance)
        elif lemma(word, "VERB") in CONTRARY_VERBS and is_verb_form(word, "VBZ"):
            yield Guess(C.VERB, f"{word} {noun}", chance, FALSE)
