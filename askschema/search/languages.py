"""Tell a site's language, which chooses its stemmer, by its commonest small words."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from askschema.folding import BARE_WORD, lowered
from askschema.records import Cell
from askschema.search.terms import ENGLISH

# Those that both Snowball and bm25s's lists of stop words have.
LANGUAGES = "german dutch french spanish portuguese italian russian swedish norwegian danish turkish".split()
_LEAST_SHARE = 0.1  # of all words


def stop_words(language: str) -> list[str]:
    """A language's small words, folded. English has its own list, data/filler.txt."""
    from bm25s import stopwords

    if language == ENGLISH:
        return []
    return sorted({lowered(word) for word in getattr(stopwords, f"STOPWORDS_{language.upper()}")})


def language_of(rows: Iterable[Mapping[str, Sequence[Cell]]]) -> str:
    """English, unless another language's small words are common, and commoner than those of English."""
    from bm25s.stopwords import STOPWORDS_EN_PLUS

    texts = (cell for row in rows for cells in row.values() for cell in cells if isinstance(cell, str) and " " in cell)
    words = Counter(word for text in texts for word in BARE_WORD.findall(lowered(text[:500])) if len(word) > 1)
    uses = {language: sum(words[word] for word in stop_words(language)) for language in LANGUAGES}
    best = max(uses, key=uses.__getitem__)
    english = sum(words[word] for word in STOPWORDS_EN_PLUS)
    return best if uses[best] > max(english, _LEAST_SHARE * words.total()) else ENGLISH
