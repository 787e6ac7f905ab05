"""The words of addresses and acronyms."""

from collections.abc import Sequence

from askschema.folding import BARE_WORD, lowered, unpunctuated

SMALL_WORDS = frozenset({"a", "an", "and", "at", "by", "de", "for", "in", "of", "on", "the", "to"})

STREET_WORDS = ("st", "ave", "blvd", "rd", "dr", "ln", "hwy", "pkwy", "way")

_ADDRESS_WORDS = {
    **{"street": "st", "saint": "st", "avenue": "ave", "av": "ave", "boulevard": "blvd", "road": "rd", "drive": "dr"},
    **{"lane": "ln", "court": "ct", "place": "pl", "square": "sq", "highway": "hwy", "parkway": "pkwy"},
    **{"terrace": "ter", "circle": "cir", "mount": "mt", "fort": "ft", "centre": "center"},
    **{"north": "n", "south": "s", "east": "e", "west": "w"},
    **{"first": "1st", "second": "2nd", "third": "3rd", "fourth": "4th", "fifth": "5th", "sixth": "6th"},
    **{"seventh": "7th", "eighth": "8th", "ninth": "9th", "tenth": "10th"},
}


def address_words(text: str) -> list[str]:
    """The words of an address or a place's name, with "street", "saint" and the like abbreviated."""
    words = BARE_WORD.findall(unpunctuated(lowered(text).replace(" 's", "s")))
    words = words[1:] if len(words) > 1 and words[0] == "the" else words
    return [_ADDRESS_WORDS.get(word) or (word.lstrip("0") if word[-1].isalpha() else word) for word in words]


def squeeze(text: str) -> str:
    """A whole name as one word, so that "York" is not found in "New York"."""
    return "".join(address_words(text))


def initials(words: Sequence[str]) -> list[str]:
    """The acronyms of a name: without its small words, and with them."""
    forms = ("".join(word[0] for word in words if word not in SMALL_WORDS), "".join(word[0] for word in words))
    return [form for form in dict.fromkeys(forms) if 2 <= len(form) <= 6 and form.isalpha()]
