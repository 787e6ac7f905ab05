"""Mend a word's spelling from the site's own words."""

import re
from collections.abc import Iterable

from askschema.search.index import TableIndex

_SHORTEST = 4
_LONG = 8  # letters, from which a word may have two slips
_LONGEST = 40
_MAX_SPELLINGS = 5
_DOUBLED = re.compile(r"(.)\1+")


def _undoubled(word: str) -> str:
    return _DOUBLED.sub(r"\1", word)


def near_spellings(word: str, known: Iterable[str], *, is_common: bool, is_bold: bool = False) -> list[str]:
    """The known words that a word is most likely a slip for.

    A common word is most likely meant, so only its doubled letters are doubted: "desert" for "dessert", but not "boat"
    for "boot". `is_bold` doubts any word, and allows two slips in a short one.
    """
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if len(word) < _SHORTEST or not word.isalpha():
        return []
    allowed = 2 if len(word) >= _LONG or (is_bold and len(word) > _SHORTEST) else 1
    slips = {}
    for other, distance, _ in process.extract(word, list(known), scorer=OSA.distance, score_cutoff=2, limit=None):
        besides_doubling = OSA.distance(_undoubled(word), _undoubled(other))
        is_near = besides_doubling == 0 if is_common and not is_bold else min(distance, besides_doubling) <= allowed
        if is_near and other != word and len(other) >= _SHORTEST - 1:
            slips[other] = distance + besides_doubling
    fewest = min(slips.values(), default=0)
    return [other for other, count in slips.items() if is_bold or count == fewest]


def _plain_forms(superlative: str) -> list[str]:
    """What "warmest", "safest", "spiciest" or "hottest" may be the superlative of."""
    stem = superlative.removesuffix("est")
    if stem == superlative or len(stem) < _SHORTEST - 1:
        return []
    if stem[-1] == "i":
        return [stem[:-1] + "y"]
    return (
        [stem, stem[:-1]] if stem[-1] == stem[-2] else [form for form in (stem, stem + "e") if len(form) >= _SHORTEST]
    )


def site_spellings(index: TableIndex, word: str, *, is_bold: bool = False) -> list[str]:
    """The table's words that a word may stand for, the commonest first. They start with the same letter."""
    uses = index.spellings(word[0])
    if plain := [form for form in _plain_forms(word) if form in uses]:
        return plain[:1]
    is_common = index.embedder.knows(word)
    found = near_spellings(word, uses, is_common=is_common, is_bold=is_bold)
    if not found and not is_common and len(word) > _SHORTEST:  # cut short
        found = [other for other in uses if other.startswith(word) and other != word]
    return sorted(found, key=uses.__getitem__, reverse=True)[:_MAX_SPELLINGS]


def halves(index: TableIndex, word: str) -> tuple[str, str] | None:
    """Two of the table's words that were run together: "showerhead"."""
    if not word.isalpha() or len(word) > _LONGEST:
        return None
    cuts = [(word[:cut], word[cut:]) for cut in range(3, len(word) - 2)]
    uses = {cut: min(index.spellings(half[0]).get(half, 0) for half in cut) for cut in cuts}
    best = max(uses, key=uses.__getitem__, default=None)
    return best if best and uses[best] else None
