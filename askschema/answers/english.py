"""The little grammar that answers need, by rule: an agent starts without the dictionary that synthesis uses."""

import re
from collections.abc import Sequence

from askschema.schema import Field

PARTICLES = frozenset({"of", "for", "by", "in", "on", "to", "at", "about", "with"})

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
# Labels that don't read as nouns.
_NOUNS = {
    **{"works for": "employer", "alumni of": "alma mater", "member of": "membership", "knows about": "expertise"},
    **{"date published": "publication date", "date created": "creation date", "date posted": "posting date"},
    **{"date modified": "date of last change", "valid through": "closing date", "about": "subject"},
    **{"telephone": "phone number", "url": "web page", "locality": "city", "email": "email address"},
    **{code: code.upper() for code in ("isbn", "issn", "sku", "mpn", "gtin", "gtin8", "gtin12", "gtin13", "gtin14")},
}


def noun(field: Field) -> str:
    label = _NOUNS.get(field.label, field.label)
    return f"“{label}”" if label.rpartition(" ")[2] in PARTICLES else label


def is_plural(words: str) -> bool:
    return bool(re.search(r"[^sui']s$", words.partition(" of ")[0]))


def plural(words: str) -> str:
    head, of, rest = words.partition(" of ")
    if is_plural(head) or not head[-1].isalpha():
        return words
    return re.sub(r"(?<=[^aeiou])y$", "ie", head) + ("es" if re.search("(s|x|z|ch|sh)$", head) else "s") + of + rest


def singular(words: str) -> str:
    return re.sub(r"(?<=ch|sh|ss)es$|(?<=x)es$|s$", "", re.sub("ies$", "y", words)) if is_plural(words) else words


def with_article(words: str) -> str:
    if is_plural(words):
        return words
    return f"{'an' if re.match(r'[aeioAEIO]|u(?![nrs][aeil])|hour', words) else 'a'} {words}"


def counted(number: float, one: str, several: str | None = None) -> str:
    return f"1 {one}" if number == 1 else f"{figure(number)} {several or plural(one)}"


def figure(number: float) -> str:
    """A number with at most two decimals, or three significant digits if it is small."""
    if 0 < abs(number) < 0.1:
        return f"{number:.3g}"
    return f"{number:,.2f}".rstrip("0").rstrip(".")


def ordinal(number: int) -> str:
    if number <= len(_ORDINALS):
        return _ORDINALS[number - 1]
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def listed(items: Sequence[str], word: str = "and") -> str:
    separator = "; " if len(items) > 2 and any(", " in item for item in items) else ", "
    return f"{separator.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else "".join(items)


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "!", "?", "…")) else ".")


def place_name(words: str) -> str:
    """A place that was typed in lower case, with capitals."""
    words = words.replace(" ,", ",").replace(" .", ".").replace(" 's", "'s")
    if not words.islower():
        return words
    short = r"\b(?:nyc|usa|uae|(?!st|rd|dr|ln|of|on|at|in\b.|de\b.|el\b.|la\b.|le\b.|mt\b.|ft)[a-z]{2})\b"
    capitals = re.sub(short, lambda code: code[0].upper(), words)
    return re.sub(r"(?<![\w'])(?!(?:of|on|in|at|the|and|by|de)\b)[a-z]", lambda letter: letter[0].upper(), capitals)
