"""What the words outside a question's values stand for, as training showed it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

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
        "appreciate basically credited curious demand desire determine folks guys hear honestly hoping kinda listed "
        "maybe perhaps pls plz prefer remember require sorry specify stuff thx trying wanna wat whos wondering "
        "anybody everybody everyone everything somebody someone something previously really simply "
        "a about across actually again all already also am an and another any anyone anything are as ask at "
        "available be been being both but by called can could current currently d did do does each else even ever "
        "every exactly find for from get give go going got had has have he her here hers him his how i if in "
        "information info into is it its just kind kindly know let like list ll look m may me might mine much must "
        "my name need now of official on one ones only or other our out over particular please possible quick "
        "quickly re really results s say search see she should show so some specific still such tell than thank "
        "thanks that the their them then there these they thing this those to too type u up us ve very want was we "
        "well were what whats when where whether which while who whom whose will wish with would yet you your"
    ).split()
)
NEGATIONS = frozenset(["not", "no", "never", "without", "except", "excluding", "neither", "nor", "non", "t"])
PARTICLES = ("in", "out", "up")  # harmless alone, and telling after a verb
Cues = dict[str, list[str]]


@lru_cache(maxsize=4096)
def _field_sense(label: str) -> str:
    found = FIELD.match(split_route(label.removeprefix(ELEMENT))[1])
    return f"field {found[1]}" if found else label


def senses(frame: Frame) -> set[str]:
    """What a frame speaks of: its fields, its operators, and whether it sorts, counts or offers alternatives."""
    labels = (*frame.fixed, *frame.projection, *(mention.slot for mention in frame.mentions))
    found = {_field_sense(label) for label in (*labels, frame.order) if label}
    for condition in (split_route(label)[1] for label in frame.fixed):
        found.update((f"fixed {condition}", f"fixed {condition[2:-1] if condition.startswith('!(') else condition}"))
    found.update(f"operator {mention.operator}" for mention in frame.mentions if mention.operator != "is")
    found.update(filter(None, (frame.order and "order", frame.function and f"function {frame.function}")))
    return found | ({EITHER} if any(mention.alternative for mention in frame.mentions) else set())


def plain_words(words: Sequence[str], frame: Frame) -> list[str]:
    valued = {at for mention in frame.mentions for at in range(mention.start, mention.end)}
    return [word for at, word in enumerate(words) if at not in valued]


def plain_pairs(words: Sequence[str], frame: Frame) -> list[str]:
    """Each two words side by side, or round a hyphen. A value's next word may be its unit, and starts no pair."""
    valued = {at for mention in frame.mentions for at in range(mention.start, mention.end)}
    plain = ["0" if at in valued else word for at, word in enumerate(words) if word != "-"]
    triples = zip(["", *plain], plain, plain[1:], strict=False)
    return [f"{one} {two}" for last, one, two in triples if (one + two).isalpha() and (last != "0" or one in NEGATIONS)]


def unmet_cues(words: Sequence[str], frame: Frame, labels: Labels) -> list[str]:
    """The words, and pairs of words, that nearly always come with something which this frame doesn't have."""
    said = senses(frame)

    def unmet(cues: Mapping[str, list[str]], found: list[str]) -> list[str]:
        return [cue for cue in found if any(sense not in said for sense in cues.get(cue, ()) if sense.startswith(OWED))]

    alone = unmet(labels.cues, plain_words(words, frame))
    return alone + [pair for pair in unmet(labels.pairs, plain_pairs(words, frame)) if not {*pair.split()} & {*alone}]


def nearest_word(word: str, known: Collection[str]) -> str | None:
    """The known word that this one is a misspelling of."""
    near = extractOne(word, list(known), scorer=OSA.distance, score_cutoff=1 + (len(word) > 8))
    return near[0] if near and near[0][0] == word[0] else None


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
