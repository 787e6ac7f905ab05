"""Near spellings."""

from collections.abc import Sequence

MAX_SPELLINGS = 3


def near_spellings(word: str, candidates: Sequence[str]) -> list[str]:
    """The candidates that a word is most likely a slip for. Numbers and very short words have none."""
    if len(word) < 4 or not word.isalpha() or not candidates:
        return []
    from rapidfuzz.distance import OSA

    limit = 1 if len(word) < 9 else 2
    close = (other for other in candidates if abs(len(other) - len(word)) <= limit and other.isalpha())
    distances = {other: OSA.distance(word, other, score_cutoff=limit) for other in close if other != word}
    if len(word) == 4:  # another letter makes another word, as in "Mark" and "Mary"
        distances = {other: far for other, far in distances.items() if len(other) > 4 or sorted(other) == sorted(word)}
    least = min(limit, min(distances.values(), default=limit))
    return [other for other, distance in distances.items() if distance == least][:MAX_SPELLINGS]
