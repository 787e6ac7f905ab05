"""Fold text, so that stored values and a visitor's words compare equal whatever their case, accents and number.

What changes a word's meaning stays: "1.5" is not "5", "s7+" is not "s7", and the "gluten" of "gluten-free" is marked
as absent.
"""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

ABSENT = "¬"  # starts a word for something that the text says is not there
SIGNS = ".+/"  # these may be inside a folded word

IMITATIONS = ("faux", "fake", "imitation")

_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "’": "'", "‘": "'", "⁄": "/"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_IDEOGRAPH = re.compile("[\u3040-\u30ff\u3400-\u9fff]")  # written without spaces, so each one is a word
_LETTER = r"(?:[^\W_]|[\u0900-\u0e7f\u3099\u309a])"
BARE_WORD = re.compile(f"{_LETTER}+")
_WORD = re.compile(rf"(?<![\w/])\d/\d\d?(?![\d/])|{ABSENT}?{_LETTER}+(?:(?<=\d)\.\d{_LETTER}*)*(?:\+(?![\w+]))?")
_POSSESSIVE = re.compile(r"(?<=\w) ?'s\b")
_DOTTED = re.compile(r"\b[a-z](?: ?\. ?[a-z]\b)+")
_GRADE = re.compile(r"\b([a-z]{1,2})-(?=\d)")  # PG-13 is not a kind of PG
_SIGN = re.compile(r"(?<=\b[a-z]) ?(\+ ?\+|#)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_PLUS = re.compile(r"(?<=\d) plus\b")
_DOT_NET = re.compile(r"\.net\b")

# Stores hold stems, so these rules can only change with the store's format.
_IRREGULAR = {
    **{"children": "child", "men": "man", "women": "woman", "feet": "foot", "teeth": "tooth", "mice": "mouse"},
    **{"knives": "knife", "wives": "wife", "loaves": "loaf", "leaves": "leaf", "wolves": "wolf", "buses": "bus"},
    **{"shelves": "shelf", "scarves": "scarf", "halves": "half", "thieves": "thief", "quizzes": "quiz"},
    "news": "news",
}
_ENDS_IN_IE = re.compile(
    "(?:mov|cook|brown|smooth|vegg|zomb|hood|calor|ind|self|rook|bean|food|hoag|brasser|patisser)ies"
)
_SILENT_E = ("che", "she", "xe", "sse", "oe")

_NEGATION_CUE = re.compile(r"free|less\b|\bno|without|allergic|n'?t\b|faux|fake|imitation|leather|\bfur|suede")
_LESS = re.compile(r"\b(egg|sugar|flour|yeast|milk|butter|nut)less\b")
_RUN_TOGETHER = re.compile(r"(?<=\bnon)(?=[a-z]{3})|(?<=[a-z]{3})(?=free\b)")
_NOT_A_THING = r"(?!(?:the|and|are|for|get|one|with|feel|has|have|totally|completely|absolutely|only|just)\b)"
_FREE_OF_CHARGE = r"(?!(?:delivery|shipping|postage|returns|parking|wifi|entry|admission|event|kids|children)s? )"
_FREE_OF = re.compile(
    rf"(?<!\bnot )(?<!\bnon-)\b{_NOT_A_THING}{_FREE_OF_CHARGE}(?=[a-z]{{3,}}"
    r"(?:-free\b|- (?:and|or|&) [a-z]+-free\b| free\b(?![ -](?:of|from|range|standing|shipping|delivery)\b)))"
)
_DENIED = re.compile(
    r"\b(?:no|not|non|without|allergic to|free (?:of|from)|isn'?t|(?:does|do)n'?t(?= (?:contain|have|use) )"
    rf"|{'|'.join(IMITATIONS)}|(?:vegan|synthetic|artificial|pu)(?= (?:leather|fur|suede)))"
    r"[ -](?:(?:contain|have|use|any|added|an?) )*"
    rf"{_NOT_A_THING}(?P<things>[a-z]{{3,}}\b(?: n?or [a-z]{{3,}}\b)*)(?![ -]free\b)"
)


def lowered(text: str) -> str:
    """A text without its case and accents."""
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_LETTERS)).casefold()).translate(_LETTERS)
    return _IDEOGRAPH.sub(r" \g<0> ", bare).replace(ABSENT, " ")


def unpunctuated(lower: str) -> str:
    """A lowered text with initials joined up, no apostrophes, and "and" for "&"."""
    if "." in lower:
        lower = _DOTTED.sub(lambda letters: "".join(BARE_WORD.findall(letters[0])), lower)
    return lower.replace("'", "").replace("&", " and ")


def _mark_denied(denial: re.Match[str]) -> str:
    things = (word if word in ("or", "nor") else ABSENT + word for word in denial["things"].split())
    return denial[0].removesuffix(denial["things"]) + " ".join(things)


def _mark_absences(lower: str) -> str:
    """Mark X in "X-free", "no X", "without X", "faux X" and the like. "Not X-free" says that there is some."""
    lower = _RUN_TOGETHER.sub("-", _LESS.sub(r"\1-free", lower))
    lower = _DENIED.sub(_mark_denied, lower)
    return _FREE_OF.sub(ABSENT, lower) if "free" in lower else lower


def _marked_words(lower: str) -> list[str]:
    if "," in lower:
        lower = _THOUSANDS.sub("", lower)
    if "plus" in lower:
        lower = _PLUS.sub("+", lower)
    if ".net" in lower:
        lower = _DOT_NET.sub(" dotnet", lower)
    if _NEGATION_CUE.search(lower):
        lower = _mark_absences(lower)
    return _WORD.findall(unpunctuated(lower))


def plain_words(text: str, *, marked: bool = True) -> list[str]:
    """The words of a text, without case, accents, punctuation, possessives or a leading "the".

    Unless they are `marked`, they lose their signs too, and none is marked as absent.
    """
    lower = lowered(text)
    if "'" in lower:
        lower = _POSSESSIVE.sub("", lower).replace("'n'", " n ")
    if "-" in lower:
        lower = _GRADE.sub(r"\1", lower)
    if "+" in lower or "#" in lower:
        lower = _SIGN.sub(lambda sign: "sharp" if sign[1] == "#" else "plusplus", lower)
    words = _marked_words(lower) if marked else BARE_WORD.findall(unpunctuated(lower))
    if "n" in words:
        words[1:-1] = ["and" if word == "n" else word for word in words[1:-1]]
    if not words and lower.strip():  # a name such as "÷" or "!!!"
        return ["".join(lower.split()).encode(errors="replace").hex()]
    return words[1:] if len(words) > 1 and words[0] == "the" else words


@lru_cache(maxsize=65536)
def stem(word: str) -> str:
    """A form that a word shares with its plural."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) > 4 and word.endswith("ies") and not _ENDS_IN_IE.fullmatch(word):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    return word[:-1] if len(word) > 3 and word.endswith(_SILENT_E) else word


def stemmed(words: Sequence[str]) -> str:
    return " ".join(map(stem, words))


def fold(text: str, *, marked: bool = True) -> str:
    return stemmed(plain_words(text, marked=marked))


def bare_code(text: str) -> str:
    """An identifier without its case and punctuation."""
    return "".join(BARE_WORD.findall(lowered(text)))
