"""The forms in which a template can ask for a phrase. A form gives None for a phrase that doesn't have it."""

import re
from collections.abc import Callable

from annotations import dictionary
from annotations.phrases import HOLE, Category
from askschema import english
from askschema.english import PREPOSITIONS
from pipeline.synthesis import word_lists

Form = Callable[[str], str | None]
WORDS = word_lists.load("grammar")
DETERMINED = re.compile(r"(?:a|the|no|# on|# in) ")
TALLY = re.compile(r"(?:number|amount|total) ")


def is_countable(phrase: str) -> bool:
    words = phrase.split()
    head = next((words[at - 1] for at, word in enumerate(words) if at and word in PREPOSITIONS), words[-1])
    head = words[-2] if head == HOLE and len(words) > 1 else head
    activity = head.endswith("ing") and head not in ("rating", "ranking")
    state = dictionary.is_participle(head) and not dictionary.is_noun(head)  # "pets allowed"
    return not (head in WORDS["uncounted"] or activity or state or english.is_plural(head))


def with_article(phrase: str) -> str:
    return f"a {phrase}" if is_countable(phrase) and not DETERMINED.match(phrase) else phrase


def _present(phrase: str) -> str | None:
    return None if dictionary.is_past(phrase) else dictionary.inflect(phrase, "VB")


def _plural(phrase: str) -> str:
    """A noun phrase in the plural. A # that ends it follows the noun: "members of #"."""
    return english.plural(phrase) if not phrase.endswith(HOLE) or len(phrase.split()) > 2 else phrase


def _inverted(phrase: str) -> str | None:
    """ "# directed" as a question asks it: "did # direct"."""
    verb = phrase.removeprefix(f"{HOLE} ")
    if verb.startswith(("has ", "is ", "was ")):
        return verb.replace(" ", f" {HOLE} ", 1)
    plain = dictionary.inflect(verb, "VB") if verb != phrase else None
    return plain and f"{'did' if dictionary.is_past(verb) else 'does'} {HOLE} {plain}"


def _participle(phrase: str) -> str | None:
    """Only what is said in the past is also said in the perfect: "has won", but not "has costed"."""
    return dictionary.inflect(phrase, "VBN") if dictionary.is_past(phrase) else None


def _stranded(phrase: str) -> str | None:
    """ "worked for #" at the end of a question: "worked for"."""
    verb = re.fullmatch(r"(.+?)(?: a| the)? #", phrase)
    return verb and _participle(verb[1])


def _undergone(phrase: str) -> str | None:
    """What is done to the # of "cites #": "cited"."""
    verb, _, rest = phrase.partition(" ")
    return dictionary.inflect(verb, "VBN") if rest == HOLE and verb != "has" else None


FORMS: dict[str, Form] = {
    "a": with_article,
    "plural": _plural,
    "singular": str,
    "main": str,  # only the best phrase is given this form
    "word": lambda phrase: None if " " in phrase else phrase,
    "gauged": lambda phrase: with_article(phrase) if is_countable(phrase) and not TALLY.match(phrase) else None,
    "stated": lambda phrase: None if phrase == HOLE or phrase.split()[0] in WORDS["not_after_is"] else phrase,
    "one": lambda phrase: None if english.is_plural(phrase.split(" of ")[0].split()[-1]) else phrase,
    "leading": lambda phrase: None if phrase.endswith(HOLE) and phrase != HOLE else with_article(phrase),
    "quantified": lambda phrase: phrase if phrase.startswith(HOLE) else None,  # "# of protein" takes no article
    "trailing": lambda phrase: with_article(phrase) if phrase.endswith(HOLE) else None,
    "possessive": lambda phrase: _plural(phrase.replace("# ", "#'s ")) if phrase.startswith("# ") else None,
    "plain": lambda phrase: phrase.removesuffix("'s") if phrase.endswith("'s") else None,  # an owner, as a subject
    "deed": lambda phrase: phrase.removeprefix("where i can ") if phrase.startswith("where i can ") else None,
    "comparative": lambda phrase: None if dictionary.is_participle(phrase.split()[0]) else phrase,  # after "no"
    "completed": lambda phrase: phrase if dictionary.is_participle(phrase.split()[0]) else None,  # after "was"
    "alone": lambda phrase: phrase.removesuffix(" than #") if phrase.endswith(" than #") else None,  # "cheaper"
    "bare": lambda phrase: phrase.removeprefix("a ").removeprefix("the "),
    "continuing": lambda phrase: phrase if phrase.split()[0] in WORDS["continuing"] else None,  # after "still"
    "do": _present,  # after "does"
    "did": lambda phrase: dictionary.inflect(phrase, "VB") if dictionary.is_past(phrase) else None,
    "infinitive": lambda phrase: dictionary.inflect(phrase, "VB"),
    "participle": _participle,
    "ing": lambda phrase: None if dictionary.is_past(phrase) else dictionary.inflect(phrase, "VBG"),
    "inverted": _inverted,
    "inverted_alone": lambda phrase: _inverted(re.sub(r" (?:at|in|on|for)$", "", phrase)),
    "denied": lambda phrase: (asked := _inverted(phrase)) and re.sub(r"^(\w+) # ", r"# \1n't ", asked),
    "denied_in_full": lambda phrase: (asked := _inverted(phrase)) and re.sub(r"^(\w+) # ", r"# \1 not ", asked),
    "inverted_denied": lambda phrase: (asked := _inverted(phrase)) and asked.replace(" # ", " # not "),
    "stranded": _stranded,
    "undergone": _undergone,
    "bare_verb": lambda phrase: dictionary.inflect(phrase.removesuffix(" #"), "VB") if phrase.endswith(" #") else None,
    "subjectless": lambda phrase: phrase.removeprefix("# ") if phrase.startswith("# ") else None,  # "wrote"
    "of_many": lambda phrase: dictionary.plural_verb(phrase[2:]) if phrase.startswith("# ") else None,  # "write"
    "objectless": lambda phrase: phrase.removesuffix(" #") if phrase.endswith(" #") else None,  # "cites"
    "embedded": dictionary.embed,
}
# In these forms, the phrases of these categories agree with the noun that they belong to.
AGREEING = ("", "continuing")
IN_PLURAL: dict[Category, Form] = {
    Category.NOUN: _plural,
    Category.REVERSE_PROPERTY: _plural,
    Category.IDENTITY: lambda phrase: phrase if HOLE in phrase else _plural(phrase),
    Category.VERB: dictionary.plural_verb,
    Category.COUNT_VERB: dictionary.plural_verb,
}
