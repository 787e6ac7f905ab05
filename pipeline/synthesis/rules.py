"""A rule writes some of a draft."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple, TypeVar

from pipeline.synthesis.draft import Draft

T = TypeVar("T")
Write = Callable[[Draft], None]


class Rule(NamedTuple):
    write: Write
    ease: float = 1.0  # from 0 to 1: how much wording stands behind it


def picker(options: Sequence[T], weights: Sequence[float], random: Random) -> Callable[[], T]:
    bounds, roll = list(accumulate(weights)), random.random
    total, last = bounds[-1], len(bounds) - 1
    return lambda: options[bisect(bounds, roll() * total, 0, last)]


def wording_picker(groups: Sequence[Sequence[tuple[T, float]]], rare: float, random: Random) -> Callable[[Draft], T]:
    """Picks by weight, but lets a draft have only one rare wording: people don't stack them.

    An option is rare if it has less than `rare` of the weight of the best in its group. Each group keeps its share.
    """
    options, weights, plain_weights = [], [], []
    for group in groups:
        floor = rare * max(weight for _, weight in group)
        growth = sum(weight for _, weight in group) / sum(weight for _, weight in group if weight >= floor)
        options += [(option, weight < floor) for option, weight in group]
        weights += [weight for _, weight in group]
        plain_weights += [weight * growth * (weight >= floor) for _, weight in group]
    pickers = picker(options, weights, random), picker(options, plain_weights, random)

    def pick(draft: Draft) -> T:
        option, is_rare = pickers[draft.is_unusual]()
        draft.is_unusual |= is_rare
        return option

    return pick
