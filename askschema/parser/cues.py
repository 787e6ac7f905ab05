"""What the words outside a question's values stand for, as training showed it."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from askschema.parser.frame import EITHER, ELEMENT, Frame, split_route

FEWEST_USES = 4
CERTAIN = 0.96  # a word that nearly always comes with a sense is a cue for it
TELLING = 0.3  # a word that shifts no sense's share by this much is filler
FIELD = re.compile(r"(?:[!(]|\w+~?\()*([\w.]+)")


@lru_cache(maxsize=4096)
def _field_sense(label: str) -> str:
    found = FIELD.match(split_route(label.removeprefix(ELEMENT))[1])
    return f"field {found[1]}" if found else label


def senses(frame: Frame) -> set[str]:
    """What a frame speaks of: its fields, its operators, and whether it sorts, counts or offers alternatives."""
    labels = (*frame.fixed, *frame.projection, *(mention.slot for mention in frame.mentions))
    found = {_field_sense(label) for label in (*labels, frame.order) if label}
    found.update(f"fixed {split_route(label)[1]}" for label in frame.fixed)
    found.update(f"operator {mention.operator}" for mention in frame.mentions if mention.operator != "is")
    found.update(filter(None, (frame.order and "order", frame.function and f"function {frame.function}")))
    return found | ({EITHER} if any(mention.alternative for mention in frame.mentions) else set())


def plain_words(words: Sequence[str], frame: Frame) -> list[str]:
    valued = {at for mention in frame.mentions for at in range(mention.start, mention.end)}
    return [word for at, word in enumerate(words) if at not in valued]


def unmet_cues(words: Sequence[str], frame: Frame, cues: Mapping[str, list[str]]) -> list[str]:
    """The words that nearly always come with a field, or with a sort, which this frame doesn't have."""
    said = senses(frame)
    return [
        word
        for word in plain_words(words, frame)
        if any(sense not in said for sense in cues.get(word, ()) if sense.startswith(("field", "order")))
    ]


def nearest_word(word: str, known: Collection[str]) -> str | None:
    """The known word that this one is a misspelling of."""
    near = extractOne(word, list(known), scorer=OSA.distance, score_cutoff=1 + (len(word) > 8))
    return near[0] if near and near[0][0] == word[0] else None


def learn_cues(examples: Iterable[tuple[Sequence[str], Frame]]) -> tuple[dict[str, list[str]], list[str]]:
    """Every word that stood outside a value, with the senses that it is a cue for; and the filler words."""
    uses: Counter[str] = Counter()
    overall: Counter[str] = Counter()
    together: dict[str, Counter[str]] = defaultdict(Counter)
    count = 0
    for words, frame in examples:
        own, count = senses(frame), count + 1
        overall.update(own)
        for word in set(plain_words(words, frame)):
            uses[word] += 1
            together[word].update(own)
    cues, filler = {}, []
    for word, used in sorted(uses.items()):
        shares = {sense: met / used for sense, met in together[word].items()}
        cues[word] = sorted(sense for sense, share in shares.items() if share >= CERTAIN and used >= FEWEST_USES)
        if used >= 3 * FEWEST_USES and all(share - overall[sense] / count < TELLING for sense, share in shares.items()):
            filler.append(word)
    return cues, filler
