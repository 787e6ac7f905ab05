"""Asking BERT to fill a blank, in several sentences at once."""

from collections import Counter, defaultdict
from collections.abc import Collection, Generator, Sequence
from typing import TypeVar

from annotations.mining.models import Models
from annotations.mining.predicates import is_noun
from askschema.english import fix_articles, singular

Result = TypeVar("Result")
Fillers = dict[str, float]
# A probe is some sentences whose blanks mean the same. An inquiry yields probes, and is sent each one's fillers.
Probe = Sequence[str]
Inquiry = Generator[list[Probe], list[Fillers], Result]
# A model mostly repeats the context's own word. The others are judged by their share of what is left, to this limit.
LEAST_REMAINDER = 0.04


def run_together(inquiries: Sequence[Inquiry[Result]], models: Models) -> list[Result]:
    """Run inquiries in step, so that each round is one batched call."""
    results: dict[int, Result] = {}
    replies: dict[int, list[Fillers] | None] = dict.fromkeys(range(len(inquiries)))
    while replies:
        asked = {}
        for at, reply in replies.items():
            try:
                asked[at] = next(inquiries[at]) if reply is None else inquiries[at].send(reply)
            except StopIteration as end:
                results[at] = end.value
        sentences = [fix_articles(text) for probes in asked.values() for probe in probes for text in probe]
        filled = iter(models.fill(sentences))
        replies = {at: [mean([next(filled) for _ in probe]) for probe in probes] for at, probes in asked.items()}
    return [results[at] for at in range(len(inquiries))]


def mean(samples: Sequence[Fillers]) -> Fillers:
    """Likeliest first. The mean is of square roots, so that a word which suits every value beats one that suits one."""
    roots: Counter[str] = Counter()
    for sample in samples:
        roots.update({word: chance**0.5 for word, chance in sample.items()})
    return {word: (root / len(samples)) ** 2 for word, root in roots.most_common()}


def nouns_in(fillers: Fillers, weight: float = 1) -> Fillers:
    """The fillers that are nouns, in the singular."""
    nouns: Fillers = defaultdict(float)
    for word in filter(is_noun, fillers):
        nouns[singular(word)] += weight * fillers[word]
    return nouns


def votes(probes: Sequence[Fillers]) -> Fillers:
    """Chances added over several probes. A word that only one gives is mostly about that probe."""
    chances = defaultdict(list)
    for fillers in probes:
        for word, chance in fillers.items():
            chances[word].append(chance)
    return {word: min(1, sum(found) - 0.7 * max(found) * (len(found) == 1)) for word, found in chances.items()}


def beyond(fillers: Fillers, said: Collection[str]) -> Fillers:
    """The fillers, with those that weren't already said scaled up to share the whole probability."""
    remainder = max(LEAST_REMAINDER, 1 - sum(chance for word, chance in fillers.items() if word in said))
    return {word: chance if word in said else min(1, chance / remainder) for word, chance in fillers.items()}
