"""English by rule: plurals, articles, lists, numbers in words, and the names of days and months.

It needs no dictionary, so that an agent starts quickly. irregular_nouns.txt holds the exceptions.
"""

import re
from collections.abc import Sequence
from pathlib import Path

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = tuple("january february march april may june july august september october november december".split())
PREPOSITIONS = frozenset(
    (
        "about above across after against along among around as at before below between by during for from in inside "
        "into near of off on onto out over per since through to under until up with within without"
    ).split()
)
PARTICLES = frozenset({"of", "for", "by", "in", "on", "to", "at", "about", "with"})  # end a label: "works for"

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_VOWEL_SOUND = r"[ai]|o(?!nc?e\b)|e(?!u)|u(?![bcfhkrst][aeiou]|ni)|hour|honou?r|8|1[18]\b"
_A_BEFORE_VOWEL = re.compile(rf"\ba(?= (?:{_VOWEL_SOUND}))")
_STARTS_WITH_VOWEL = re.compile(_VOWEL_SOUND, re.IGNORECASE)
_PARTICIPLE = re.compile(r"\w{2,}[a-df-z]ed|spoken|written|known|shown|taken|given|won|sold|made|held|sung|paid|built")


def _read_plurals() -> dict[str, str]:
    lines = Path(__file__).with_name("irregular_nouns.txt").read_text("utf-8").splitlines()
    entries = [line.split() for line in lines if line and not line.startswith("#")]
    return {forms[0]: forms[-1] for forms in entries}


_PLURALS = _read_plurals()
_SINGULARS = {several: one for one, several in _PLURALS.items()}


def _head(words: Sequence[str]) -> int:
    """The position of the noun that takes a phrase's number: "place" in "place to eat" and in "place visited"."""
    end = len(words)
    for at, word in enumerate(words):
        is_particle = word in ("in", "out") and (at == len(words) - 1 or words[at - 1] == "check")
        if at and word in PREPOSITIONS and not is_particle:
            end = at
            break
    if end > 1 and _PARTICIPLE.fullmatch(words[end - 1]):
        end -= 1
    return end - 1


def _is_plural_word(word: str) -> bool:
    if word in _PLURALS:
        return False
    return word in _SINGULARS or (len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "us", "is", "'s")))


def _with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if word.endswith(("s", "x", "z", "ch", "sh")) else f"{word}s"


def is_plural(phrase: str) -> bool:
    words = phrase.split(" ")
    return _is_plural_word(words[_head(words)])


def plural(phrase: str) -> str:
    """A noun phrase with its head in the plural: "places to eat"."""
    words = phrase.split(" ")
    at = _head(words)
    word = words[at]
    if word in _PLURALS:
        words[at] = _PLURALS[word]
    elif word[-1:].isalpha() and word not in PREPOSITIONS and not _is_plural_word(word):
        words[at] = _with_s(word)
    return " ".join(words)


def singular(phrase: str) -> str:
    """A noun phrase with its head in the singular. It also takes the -s off a verb."""
    words = phrase.split(" ")
    at = _head(words)
    word = words[at]
    if word in _SINGULARS:
        words[at] = _SINGULARS[word]
    elif _is_plural_word(word):
        if len(word) > 4 and word.endswith("ies"):
            words[at] = f"{word[:-3]}y"
        else:
            words[at] = word[:-2] if word.endswith(("ches", "shes", "sses", "xes", "zzes")) else word[:-1]
    return " ".join(words)


def third_person(verb: str) -> str:
    """A verb as it follows "it"."""
    return {"have": "has", "be": "is", "do": "does", "go": "goes"}.get(verb) or _with_s(verb)


def article(phrase: str) -> str:
    return "an" if _STARTS_WITH_VOWEL.match(phrase) else "a"


def with_article(phrase: str) -> str:
    """A noun phrase after "a" or "an", unless it is plural."""
    return phrase if is_plural(phrase) else f"{article(phrase)} {phrase}"


def fix_articles(text: str) -> str:
    """A text with "an" for each "a" that stands before a vowel's sound."""
    return _A_BEFORE_VOWEL.sub("an", text)


def counted(number: float, one: str, several: str | None = None) -> str:
    return f"1 {one}" if number == 1 else f"{figure(number)} {several or plural(one)}"


def figure(number: float) -> str:
    """A number with at most two decimals, or three significant digits if it is small."""
    if 0 < abs(number) < 0.1:
        return f"{number:.3g}"
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def listed(items: Sequence[str], word: str = "and") -> str:
    separator = "; " if len(items) > 2 and any(", " in item for item in items) else ", "
    return f"{separator.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentence(words: str) -> str:
    return capitalized(words) + ("" if words.endswith((".", "!", "?", "…")) else ".")
