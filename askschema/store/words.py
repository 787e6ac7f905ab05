"""Fold text, so that stored values and a user's words compare equal whatever their case, accents and number."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

SMALL_WORDS = frozenset({"a", "an", "and", "at", "by", "de", "for", "in", "of", "on", "the", "to"})

STREET_WORDS = ("st", "ave", "blvd", "rd", "dr", "ln", "hwy", "pkwy", "way")

_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "’": "'", "‘": "'"})
_ACCENTS = re.compile("[\u0300-\u036f]")
_IDEOGRAPH = re.compile("[\u3040-\u30ff\u3400-\u9fff]")  # written without spaces, so each one is a word
_WORD = re.compile(r"(?:[^\W_]|[\u0900-\u0e7f\u3099\u309a])+")
_POSSESSIVE = re.compile(r"(?<=\w) ?'s\b")
_DOTTED = re.compile(r"\b[a-z](?: ?\. ?[a-z]\b)+")
_GRADE = re.compile(r"\b([a-z]{1,2})-(?=\d)")  # PG-13 is not a kind of PG
_SIGN = re.compile(r"(?<=\b[a-z]) ?(\+ ?\+|#)")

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

_ADDRESS_WORDS = {
    **{"street": "st", "saint": "st", "avenue": "ave", "av": "ave", "boulevard": "blvd", "road": "rd", "drive": "dr"},
    **{"lane": "ln", "court": "ct", "place": "pl", "square": "sq", "highway": "hwy", "parkway": "pkwy"},
    **{"terrace": "ter", "circle": "cir", "mount": "mt", "fort": "ft", "centre": "center"},
    **{"north": "n", "south": "s", "east": "e", "west": "w"},
    **{"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th", "sixth": "6th"},
    **{"seventh": "7th", "eighth": "8th", "ninth": "9th", "tenth": "10th"},
}


def _lower(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_LETTERS)).casefold()).translate(_LETTERS)
    return _IDEOGRAPH.sub(r" \g<0> ", bare)


def _split(lower: str) -> list[str]:
    if "." in lower:
        lower = _DOTTED.sub(lambda letters: "".join(_WORD.findall(letters[0])), lower)
    return _WORD.findall(lower.replace("'", "").replace("&", " and "))


def plain_words(text: str) -> list[str]:
    """The words of a text, without case, accents, punctuation, possessives or a leading "the"."""
    lower = _lower(text)
    if "'" in lower:
        lower = _POSSESSIVE.sub("", lower).replace("'n'", " n ")
    if "-" in lower:
        lower = _GRADE.sub(r"\1", lower)
    if "+" in lower or "#" in lower:
        lower = _SIGN.sub(lambda sign: "sharp" if sign[1] == "#" else "plusplus", lower)
    words = _split(lower)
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


def fold(text: str) -> str:
    return stemmed(plain_words(text))


def address_words(text: str) -> list[str]:
    """The words of an address or a place's name, with "street", "saint" and the like abbreviated."""
    words = _split(_lower(text).replace(" 's", "s"))
    words = words[1:] if len(words) > 1 and words[0] == "the" else words
    return [_ADDRESS_WORDS.get(word) or (word.lstrip("0") if word[-1].isalpha() else word) for word in words]


def squeeze(text: str) -> str:
    """A whole name as one word, so that "York" is not found in "New York"."""
    return "".join(address_words(text))


def bare_code(text: str) -> str:
    """An identifier without its case and punctuation."""
    return "".join(_WORD.findall(_lower(text)))


def initials(words: Sequence[str]) -> list[str]:
    """The acronyms of a name: without its small words, and with them."""
    forms = ("".join(word[0] for word in words if word not in SMALL_WORDS), "".join(word[0] for word in words))
    return [form for form in dict.fromkeys(forms) if 2 <= len(form) <= 6 and form.isalpha()]
