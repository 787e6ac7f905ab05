"""What the dictionary says about single words."""

import re
from functools import cache

from lemminflect import getAllLemmas

from annotations.dictionary import inflect, is_participle

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+")
PARTICLES = ("in", "out", "up", "off")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Nouns that say nothing about a property.
EMPTY_NOUNS = word_set(
    "thing item object entity value property text content creativework work piece list set collection count number "
    "specification information info one someone something anything way term flag indicator url part use kind"
)


def split_name(name: str) -> list[str]:
    return [word.lower() for word in WORD.findall(name)]


@cache
def parts_of_speech(word: str) -> frozenset[str]:
    return frozenset(getAllLemmas(word))


def lemma(word: str, part: str) -> str:
    return str(getAllLemmas(word, part).get(part, (word,))[0])


def is_verb_form(word: str, tag: str) -> bool:
    """Whether a word is an inflected verb with this tag: VB, VBZ, VBD, VBG or VBN."""
    if tag == "VBN":
        return is_participle(word) and lemma(word, "VERB") != word
    return "VERB" in parts_of_speech(word) and inflect(word, tag) == word


def conjugate(phrase: str, tag: str) -> str:
    return inflect(phrase, tag) or phrase


def verb_behind(noun: str, endings: dict[str, tuple[str, ...]]) -> str | None:
    """The verb that a noun was made from, given the noun's possible endings and what each one replaced."""
    for ending, replaced in endings.items():
        stem = noun.removesuffix(ending)
        if stem != noun and len(stem) > 2:
            undoubled = [stem[:-1]] if stem[-1] == stem[-2] else []
            for verb in [stem + tail for tail in replaced] + undoubled:
                if verb in getAllLemmas(verb, "VERB").get("VERB", ()):
                    return verb
    return None


def agent_verb(noun: str) -> str | None:
    """What an agent does: a publisher publishes."""
    return verb_behind(noun, {"er": ("", "e"), "or": ("", "e")})


def action_verb(noun: str) -> str | None:
    """The verb for an action: production is to produce, a pickup to pick up."""
    if " " in (spaced := open_compound(noun)):
        return spaced
    if is_verb_form(noun, "VBG"):
        return lemma(noun, "VERB")
    endings = {"ation": ("ate", "e", ""), "tion": ("te", "t", "e"), "ment": ("",), "ure": ("",), "ival": ("ive",)}
    endings["ery"] = ("er",)
    is_plain_verb = "VERB" in parts_of_speech(noun) and "ADJ" not in parts_of_speech(noun)
    return noun if is_plain_verb else verb_behind(noun, endings)


def open_compound(word: str) -> str:
    """A verb and its particle written apart: "drop off" for "dropoff"."""
    for particle in PARTICLES:
        verb = word.removesuffix(particle)
        if verb != word and len(verb) > 3 and "VERB" in parts_of_speech(verb):
            return f"{verb} {particle}"
    return word
