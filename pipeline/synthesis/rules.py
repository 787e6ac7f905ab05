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
