"""Between a phrase and what it says of a row: `graduate of #` and "is a graduate of #"."""

from collections.abc import Callable, Collection

from annotations.function_words import FUNCTION_WORDS
from annotations.heuristics.guess import Guess
from annotations.heuristics.words import EMPTY_NOUNS, is_verb_form, lemma, parts_of_speech, word_set
from annotations.patterns import expand, read_alternatives
from annotations.phrases import Category as C
from askschema.english import PREPOSITIONS, is_plural

# Words that turn a statement into its opposite, or give an attitude to it.
CONTRARY_VERBS = word_set(
    "ban bar forbid prohibit refuse reject deny decline exclude restrict lack lose miss fail avoid cancel prevent "
    "delete remove revoke omit"
)
STRAY_VERBS = word_set(
    "hate dislike love like want need say mean think die kill leave quit resign retire replace succeed precede "
    "remain become seem call name title entitle consider marry bear bury inter end begin start dedicate inspire "
    "base consist stand focus refer fire discontinue"
)
STRAY_NOUNS = word_set(
    "himself itself more now area time year meaning idea stuff word name title man woman guy girl boy lady father "
    "mother son wife husband friend fan other"
)
LINKS = PREPOSITIONS - {"without", "against", "off", "before", "after", "until", "since", "over", "between", "per"}


def is_noun(word: str) -> bool:
    plain = word not in FUNCTION_WORDS and word not in STRAY_NOUNS and lemma(word, "NOUN") not in EMPTY_NOUNS
    return plain and len(word) > 2 and "NOUN" in parts_of_speech(word)


def is_verb(word: str, *tags: str) -> bool:
    plain = word not in FUNCTION_WORDS and lemma(word, "VERB") not in CONTRARY_VERBS | STRAY_VERBS
    return plain and any(is_verb_form(word, tag) for tag in tags)


def is_adjective(word: str) -> bool:
    return word not in FUNCTION_WORDS and "ADJ" in parts_of_speech(word) and lemma(word, "ADJ") == word


WORD_CLASSES: dict[str, Callable[[str], bool]] = {
    "NOUN": lambda word: is_noun(word) and not is_plural(word) and parts_of_speech(word).isdisjoint({"ADV", "PRON"}),
    "NOUNS": is_noun,
    "VERB": lambda word: is_verb(word, "VBZ", "VBD"),
    "DONE": lambda word: is_verb(word, "VBN"),
    "DOING": lambda word: is_verb(word, "VBG"),
    "ADJECTIVE": lambda word: is_adjective(word) and parts_of_speech(word) == {"ADJ"},
    "TO": LINKS.__contains__,
    "BE": ("is", "was").__contains__,
    "A": ("a", "an").__contains__,
}
# Each shape is what the phrase leaves out, then the phrase.
SHAPES = [
    (C.REVERSE_VERB, "", "# (VERB|VERB TO|BE TO)"),
    (C.PREPOSITION, "BE", "TO #"),
    (C.PASSIVE_VERB, "BE", "(DONE|DOING) [TO] [A] # | ADJECTIVE TO #"),
    (C.PASSIVE_VERB, "has been", "(DONE|DOING) [TO] #"),
    (C.REVERSE_PROPERTY, "BE A", "# NOUN | NOUN TO #"),
    (C.PROPERTY, "has [A]", "# NOUNS | NOUNS TO #"),
    (C.VERB, "", "has # | (VERB|has DONE) [TO] [TO] [A] # | VERB [TO] # NOUNS | VERB [TO] [A] NOUNS TO #"),
]
_SPELT = [
    (category, len(dropped.split()), f"{dropped} {kept}".split())
    for category, opening, phrase in SHAPES
    for dropped in expand(read_alternatives(opening)[0])
    for pattern in read_alternatives(phrase)
    for kept in expand(pattern)
]
OPENINGS = {C.VERB: "", C.PASSIVE_VERB: "is ", C.PREPOSITION: "is ", C.REVERSE_PROPERTY: "is a ", C.PROPERTY: "has "}


def read_predicate(predicate: str, nouns: Collection[str], score: float) -> Guess | None:
    """The phrase in a predicate, if it has the shape of one. `nouns` are the words for the row itself."""
    words = predicate.replace("the #", "#").split()
    if words[1:2] in (["a"], ["an"]) and words[0] in ("is", "was"):
        if " ".join(words[3:]) in nouns and words[2] == "#":
            return Guess(C.ADJECTIVE, "#", score)
        if len(words) > 3 and words[2] in nouns:
            words = ["is", *words[3:]]
    for category, dropped, shape in _SPELT:
        if len(shape) == len(words) and all(map(_fits, shape, words)):
            return Guess(category, " ".join("a" if word == "an" else word for word in words[dropped:]), score)
    return None


def _fits(part: str, word: str) -> bool:
    return WORD_CLASSES[part](word) if part in WORD_CLASSES else part == word


def as_predicate(category: C, text: str) -> str | None:
    return OPENINGS[category] + text if category in OPENINGS else None
