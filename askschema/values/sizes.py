"""Clothing sizes, under the names that shops and shoppers give them."""

import re
from functools import lru_cache

_NAMES = {"small": "s", "sm": "s", "sml": "s", "medium": "m", "med": "m", "md": "m", "large": "l", "lg": "l"}
_LETTER_SIZE = re.compile(r"(?:size)?(?:([2-6])x|(x*))(s|m|l|small|sml?|medium|med|md|large|lg)|([2-6])x")


@lru_cache(maxsize=4096)
def letter_size(text: str) -> str | None:
    """A size in its usual letters: "s" for "Small", and "xxl" for "2XL" or "extra extra large". None for any other."""
    compact = re.sub(r"[\s.-]", "", text.lower()).replace("doubleextra", "xx").replace("extra", "x")
    found = _LETTER_SIZE.fullmatch(compact)
    if not found:
        return None
    times, extras, size, times_alone = found.groups()
    if times_alone:
        return "x" * int(times_alone) + "l"
    return ("x" * int(times) if times else extras) + _NAMES.get(size, size)


def letter_sizes(text: str) -> set[str]:
    """The sizes that a shop's label covers: two for "S/M", and one for "Large (42-44)" or "M Tall"."""
    bare = re.sub(r"(?i)\b(?:tall|regular|short|petite|long|adult|unisex|youth|(?:wo)?men'?s)\b", "", text)
    return {size for part in re.split(r"[/(),|]", bare) if (size := letter_size(part))}
