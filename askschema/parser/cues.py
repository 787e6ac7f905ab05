"""What the words outside a question's values stand for, as training showed it."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache

from askschema.parser.frame import EITHER, ELEMENT, Frame, split_route
from askschema.parser.labels import Labels

FEWEST_USES, FEWEST_PAIRS = 4, 12
OWED = ("field", "order", "fixed")  # the senses that a reading must have if their cue is there
CERTAIN = 0.96  # a word that nearly always comes with a sense is a cue for it
TELLING = 0.3  # a word that shifts no sense's share by this much is filler
FIELD = re.compile(r"(?:[!(]|\w+~?\()*([\w.]+)")
# Words that never carry a condition, whether or not training saw them.
HARMLESS = frozenset(
    (
        "a about across actually again all already also am an and another any anybody anyone anything appreciate are "
        "as ask at atleast available basically be been being both browse but by called can copy could credited "
        "curious current currently d demand desire determine did do does each else even ever every everybody everyone "
        "everything exactly find folks for from get give go going got guys had has have he hear her here hers him his "
        "honestly hoping how i if in info information into is it its just kind kinda kindly know let like list listed "
        "ll look m may maybe me might mine much must my name need now of official on one ones only or other our out "
        "over particular perhaps please pls plz possible prefer previously quick quickly re really remember require "
        "results s say search see she should show simply so some somebody someone something sorry specific specify "
        "still stuff such tell than thank thanks that the their them then there these they thing this those thx to "
        "too trying type u up us ve very wanna want was wat way we well were what whats when where whether which "
        "while who whom whos whose will wish with wondering would yet you your"
    ).split()
)
NEGATIONS = frozenset(["not", "no", "never", "without", "except", "excluding", "neither", "nor", "non", "t"])
PARTICLES = ("in", "out", "up")  # harmless alone, and telling after a verb
Cues = dict[str, list[str]]


@lru_cache(maxsize=4096)
def field_sense(label: str) -> str:
    found = FIELD.match(split_route(label.removeprefix(ELEMENT))[1])
    return f"field {found[1]}" if found else label


def senses(frame: Frame) -> set[str]:
    """What a frame speaks of: its fields, its operators, and whether it sorts, counts or offers alternatives."""
    labels = (*frame.fixed, *frame.projection, *(mention.slot for mention in frame.mentions))
    found = {field_sense(label) for label in (*labels, frame.order) if label}
    for condition in (split_route(label)[1] for label in frame.fixed):
        found.update((f"fixed {condition}", f"fixed {condition[2:-1] if condition.startswith('!(') else condition}"))
    found.update(f"operator {mention.operator}" for mention in frame.mentions if mention.operator != "is")
    found.update(filter(None, (frame.order and "order", frame.function and f"function {frame.function}")))
    return found | ({EITHER} if any(mention.alternative for mention in frame.mentions) else set())


def plain_words(words: Sequence[str], frame: Frame) -> list[str]:
    valued = frame.valued
    return [word for at, word in enumerate(words) if at not in valued]


def plain_pairs(words: Sequence[str], frame: Frame) -> list[str]:
    """Each two words side by side, or round a hyphen. A value's next word may be its unit, and starts no pair."""
    valued = frame.valued
    plain = ["0" if at in valued else word for at, word in enumerate(words) if word != "-"]
    triples = zip(["", *plain], plain, plain[1:], strict=False)
    return [f"{one} {two}" for last, one, two in triples if (one + two).isalpha() and (last != "0" or one in NEGATIONS)]


def unmet_cues(words: Sequence[str], frame: Frame, labels: Labels) -> list[str]:
    """The words, and pairs of words, that nearly always come with something which this frame doesn't have."""
    said = senses(frame)

    def is_unmet(implied: Iterable[str]) -> bool:
        return any(sense not in said for sense in implied if sense.startswith(OWED))

    alone = [
        word for word in plain_words(words, frame) if is_unmet(labels.cues.get(known_form(word, labels.cues) or "", ()))
    ]
    pairs = (pair for pair in plain_pairs(words, frame) if is_unmet(labels.pairs.get(pair, ())))
    return alone + [pair for pair in pairs if not {*pair.split()} & {*alone}]


def known_form(word: str, known: Container[str]) -> str | None:
    """The word, or else an inflection of it, as training saw it."""
    if word in known or word in HARMLESS:
        return word
    forms = (word.removesuffix(ending) + new for ending in ("", "s", "ed", "ing") for new in ("", "s", "e", "es", "ed"))
    return next((form for form in forms if form in known), None)


def learn_cues(examples: Sequence[tuple[Sequence[str], Frame]]) -> tuple[Cues, list[str], Cues]:
    """Every word that stood outside a value, with the senses that it is a cue for; the filler words; the pairs."""
    said = [senses(frame) for _, frame in examples]
    overall = Counter(sense for own in said for sense in own)
    cues, filler, pairs = {}, [], {}
    for word, used, shares in _shares((plain_words(*example) for example in examples), said):
        cues[word] = sorted(sense for sense, share in shares.items() if share >= CERTAIN and used >= FEWEST_USES)
        shifts = (share - overall[sense] / len(examples) for sense, share in shares.items())
        if used >= 3 * FEWEST_USES and all(shift < TELLING for shift in shifts):
            filler.append(word)
    for pair, used, shares in _shares((plain_pairs(*example) for example in examples), said):
        certain = sorted(sense for sense, share in shares.items() if share >= CERTAIN and used >= FEWEST_PAIRS)
        first, second = pair.split()
        if certain and first not in HARMLESS and (second not in HARMLESS or second in PARTICLES):
            pairs[pair] = certain
    return cues, filler, pairs


def _shares(terms: Iterable[list[str]], said: list[set[str]]) -> Iterator[tuple[str, int, dict[str, float]]]:
    """Each term, with how many examples have it, and the share of those that have each sense."""
    uses: Counter[str] = Counter()
    together: dict[str, Counter[str]] = defaultdict(Counter)
    for found, own in zip(terms, said, strict=True):
        for term in set(found):
            uses[term] += 1
            together[term].update(own)
    for term, used in sorted(uses.items()):
        yield term, used, {sense: met / used for sense, met in together[term].items()}
