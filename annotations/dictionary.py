"""What takes an English dictionary: parts of speech, and the forms of verbs."""

import re
from functools import cache

from lemminflect import Lemmatizer, getAllInflections, getAllLemmas, getInflection

from askschema.english import is_plural

PLURAL_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do", "isn't": "aren't", "doesn't": "don't"}
AUXILIARIES = frozenset({"is", "was", "does", "did", "doesn't", "isn't", "can", "will", "may", "must", "won't"})


def common_words() -> list[str]:
    """Every form of every word that is written in lower case."""
    return sorted(word for word in Lemmatizer()._getLemmaDict() if word.islower() and word.isalpha())


@cache
def is_common_word(word: str) -> bool:
    return bool(getAllLemmas(word))


def is_adjectival(phrase: str) -> bool:
    return not is_noun(phrase) and not is_plural(phrase.split()[-1])


@cache
def is_noun(phrase: str) -> bool:
    """Whether its last word is a common noun, and no adjective."""
    lemmas = getAllLemmas(phrase.split()[-1])
    return "NOUN" in lemmas and "ADJ" not in lemmas


@cache
def _tense(word: str) -> tuple[str, str] | None:
    """A finite verb's lemma, and its tag: VBZ or VBD."""
    for lemma in getAllLemmas(word, "VERB").get("VERB", ()):
        for tag in ("VBZ", "VBD"):
            if word in getAllInflections(lemma, "VERB").get(tag, ()):
                return lemma, tag
    return None


@cache
def inflect(phrase: str, tag: str) -> str | None:
    """A verb phrase with its first word in another form (VB, VBZ, VBD, VBN, VBG), where it has one."""
    word, _, rest = phrase.partition(" ")
    lemmas = getAllLemmas(word, "VERB").get("VERB")
    if not lemmas or word in AUXILIARIES or is_perfect(phrase):
        return None
    lemma = (_tense(word) or lemmas)[0]
    return f"{getInflection(lemma, tag)[0]} {rest}".strip()


def is_past(phrase: str) -> bool:
    tense = _tense(phrase.split()[0])
    return tense is not None and tense[1] == "VBD"


def is_perfect(phrase: str) -> bool:
    words = phrase.split()
    return len(words) > 1 and words[0] == "has" and is_participle(words[1])


@cache
def is_participle(word: str) -> bool:
    lemmas = getAllLemmas(word, "VERB").get("VERB", ())
    return any(word in getInflection(lemma, "VBN") for lemma in lemmas)


@cache
def plural_verb(phrase: str) -> str:
    """A verb phrase that follows "they"."""
    words = phrase.split()
    at = int(len(words) > 1 and (words[0].endswith("ly") or words[0] in ("now", "still", "also", "only", "never")))
    tense = _tense(words[at])
    words[at] = PLURAL_VERBS.get(words[at]) or (tense[0] if tense and tense[1] == "VBZ" else words[at])
    return " ".join(words)


def embed(question: str) -> str | None:
    """A question about # as it stands after "tell me": "when was # built" gives "when # was built"."""
    found = re.fullmatch(r"(.*?) ?\b(is|was|are|has|does|did|can) #(.*)", question)
    if not found:
        return question if question.startswith(("who ", "what ", "which ", "how many ")) else None
    opening, auxiliary, rest = found[1] or "if", found[2], found[3].strip()
    if auxiliary in ("does", "did"):
        verb = rest and inflect(rest, "VBZ" if auxiliary == "does" else "VBD")
        return f"{opening} # {verb}" if verb else None
    return None if rest.startswith("'") else f"{opening} # {auxiliary} {rest}".strip()
