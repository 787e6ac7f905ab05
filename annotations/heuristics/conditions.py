"""Phrases for a boolean's yes and no, and for each member of an enumeration."""

from collections.abc import Iterator

from annotations.dictionary import is_past
from annotations.heuristics.guess import FALSE, TRUE, Guess
from annotations.heuristics.names import Name
from annotations.heuristics.words import action_verb, conjugate, is_verb_form, parts_of_speech, split_name
from annotations.phrases import Category as C
from askschema.english import PREPOSITIONS, is_plural, plural, singular
from askschema.schema import Field


def boolean_guesses(name: Name) -> Iterator[Guess]:
    state = name.words.removeprefix("is ")
    if is_past(state) and not {"a", "an", "the"}.isdisjoint(state.split()[1:2]):  # "won a prize"
        yield from _deed(state)
    elif name.action:
        yield from action_guesses(name.action, name.noun)
        if name.done:
            yield from quality_guesses(state)
            be = "are" if is_plural(name.noun) else "is"
            yield Guess(C.PROPERTY, state, 1, TRUE)
            yield Guess(C.PREPOSITION, f"where {name.noun} {be} {name.done}", 1, TRUE)
            yield Guess(C.PROPERTY, f"no {state}", 0.6, FALSE)
            yield Guess(C.PREPOSITION, f"where {name.noun} {be} not {name.done}", 1, FALSE)
        if name.noun:
            yield from _having(name.noun, 0.6)
            yield Guess(C.ADJECTIVE, f"no {name.noun}", 0.5, FALSE)
            if is_verb_form(name.noun, "VBG"):
                act = conjugate(name.noun, "VB")
                yield Guess(C.ADJECTIVE, name.noun, 0.5, TRUE)
                yield Guess(C.VERB, f"lets me {act}", 0.5, TRUE)
                yield from (Guess(C.PREPOSITION, f"where {who} can {act}", 0.7, TRUE) for who in ("i", "you"))
                yield from (Guess(C.PREPOSITION, f"where {who} can't {act}", 0.4, FALSE) for who in ("i", "you"))
                yield Guess(C.ADJECTIVE, f"{act} free", 0.7, FALSE)
                yield from (Guess(C.ADJECTIVE, f"non{gap}{name.noun}", 1, FALSE) for gap in " -")
    elif name.preposition:
        yield Guess(C.PREPOSITION, state, 1, TRUE)
        yield Guess(C.PASSIVE_VERB, f"not {state}", 1, FALSE)
    elif _is_quality(state.split()[0]) and not PREPOSITIONS.isdisjoint(state.split()[1:2]):
        yield from _suiting(state)
    elif state != name.words or (not name.words.startswith("has ") and _is_quality(state.split()[-1])):
        yield from quality_guesses(state)
    else:
        yield from _having(name.noun or state, 1)
        yield from _offering(name.noun or state)


def action_guesses(verb: str, noun: str, score: float = 1) -> Iterator[Guess]:
    yield Guess(C.VERB, f"{conjugate(verb, 'VBZ')} {noun}", score, TRUE)
    for negation in ("doesn't", "does not"):
        yield Guess(C.VERB, f"{negation} {conjugate(verb, 'VB')} {noun}", score * 0.7, FALSE)


def quality_guesses(quality: str, score: float = 1) -> Iterator[Guess]:
    yield Guess(C.PASSIVE_VERB, quality, score, TRUE)
    yield Guess(C.PASSIVE_VERB, f"not {quality}", score, FALSE)
    if PREPOSITIONS.isdisjoint(quality.split()):
        yield Guess(C.ADJECTIVE, quality, score, TRUE)
        yield Guess(C.ADJECTIVE, f"non {quality}", score / 2, FALSE)
    if is_verb_form(quality, "VBN"):
        yield Guess(C.ADJECTIVE, f"un{quality}", score, FALSE)


def _having(noun: str, score: float) -> Iterator[Guess]:
    yield Guess(C.PROPERTY, noun, score, TRUE)
    yield Guess(C.PROPERTY, f"no {noun}", score, FALSE)
    yield Guess(C.PREPOSITION, f"without {noun}", score, FALSE)


def _deed(deed: str) -> Iterator[Guess]:
    yield Guess(C.VERB, deed, 1, TRUE)
    yield Guess(C.VERB, f"didn't {conjugate(deed, 'VB')}", 1, FALSE)
    yield Guess(C.PROPERTY, deed.split()[-1], 0.6, TRUE)
    yield Guess(C.ADJECTIVE, f"{deed.split()[-1]} {conjugate(deed.split()[0], 'VBG')}", 0.6, TRUE)


def _suiting(state: str) -> Iterator[Guess]:
    """From a name such as "suitable for wheelchairs"."""
    quality, preposition, whom = [*state.split(" ", 2), ""][:3]
    yield from quality_guesses(state)
    if whom:
        yield Guess(C.PREPOSITION, f"{preposition} {whom}", 0.7, TRUE)
        yield Guess(C.PROPERTY, whom, 0.15, TRUE)
        for form in dict.fromkeys((whom, singular(whom))):
            yield from (Guess(C.ADJECTIVE, text, 0.3, TRUE) for text in (form, f"{quality} {form}"))
        yield from (Guess(C.VERB, f"{verb} {whom}", 0.3, TRUE) for verb in ("suits", "allows", "works for"))
        for category in (C.ADJECTIVE, C.PASSIVE_VERB):
            yield Guess(category, f"{singular(whom)} friendly", 0.5, TRUE)


def _offering(noun: str) -> Iterator[Guess]:
    """From "gift wrapping": a gift wrapping shop, one that does gift wrapping, one with gifts."""
    *modifiers, head = noun.split()
    yield Guess(C.ADJECTIVE, noun, 0.4, TRUE)
    yield from (Guess(C.VERB, f"{verb} {noun}", 0.4, TRUE) for verb in ("offers", "provides", "does"))
    yield Guess(C.VERB, f"doesn't offer {noun}", 0.5, FALSE)
    yield Guess(C.PROPERTY, f"{noun} available", 0.2, TRUE)
    if verb := action_verb(head):
        yield Guess(C.VERB, " ".join([conjugate(verb, "VBZ"), *modifiers]), 0.6, TRUE)
        yield Guess(C.PREPOSITION, " ".join(["where you can", verb, *modifiers]), 0.3, TRUE)
    if modifiers:
        yield Guess(C.PROPERTY, plural(" ".join(modifiers)), 0.4, TRUE)


def _is_quality(word: str) -> bool:
    return "ADJ" in parts_of_speech(word) or is_verb_form(word, "VBN") or word.endswith(("able", "ible", "ed"))


def member_words(field: Field, member: str) -> str:
    """A member as it is said, without the words that repeat the property's name: NewCondition is "new"."""
    words = split_name(member)
    if len(words) > 1 and len(words[0]) == 1:  # EBook, XRay
        words[:2] = [words[0] + words[1]]
    return " ".join([word for word in words if word not in split_name(field.name)] or words)


def member_guesses(field: Field, base: str) -> Iterator[Guess]:
    for member in field.members:
        condition, said = f"== enum {member}", member_words(field, member)
        if said.partition(" ")[0] in PREPOSITIONS:
            yield Guess(C.PREPOSITION, said, 1, condition)
            yield Guess(C.ADJECTIVE, said, 0.4, condition)
            continue
        for form in dict.fromkeys([said, " ".join(split_name(member))]):
            yield Guess(C.ADJECTIVE, form, 1, condition)
        yield Guess(C.PROPERTY, f"{said} {singular(base)}", 1, condition)
        yield Guess(C.PREPOSITION, f"in {said} {singular(base)}", 0.5, condition)
