"""A phrase before it is given its subject and origin."""

from collections.abc import Iterable
from typing import NamedTuple

from annotations.phrases import Category, Phrase, Subject


class Guess(NamedTuple):
    category: Category
    text: str
    score: float = 1.0
    condition: str | None = None


TRUE, FALSE = "== true", "== false"


def as_phrases(guesses: Iterable[Guess], table: str, field: str | None, origin: str) -> list[Phrase]:
    """The guesses that are well formed, and that the phrase file can hold."""
    phrases = (
        Phrase(Subject(table, field, condition), category, " ".join(text.lower().split()), origin, score)
        for category, text, score, condition in guesses
    )
    return [p for p in phrases if not p.fault() and all(char.isalnum() or char in " #'-" for char in p.text)]


def strongest(phrases: Iterable[Phrase]) -> list[Phrase]:
    """Each phrase of each subject once, with its best score."""
    best: dict[object, Phrase] = {}
    for phrase in phrases:
        if phrase.key not in best or phrase.score > best[phrase.key].score:
            best[phrase.key] = phrase
    return list(best.values())
