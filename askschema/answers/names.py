"""What answers call a property or a place."""

import re

from askschema.english import PARTICLES
from askschema.schema import Field

# Labels that don't read as nouns.
_NOUNS = {
    **{"works for": "employer", "alumni of": "alma mater", "member of": "membership", "knows about": "expertise"},
    **{"date published": "publication date", "date created": "creation date", "date posted": "posting date"},
    **{"date modified": "date of last change", "valid through": "closing date", "about": "subject"},
    **{"suitable for diet": "diet", "review body": "text"},
    **{"telephone": "phone number", "url": "web page", "locality": "city", "email": "email address"},
    **{code: code.upper() for code in ("isbn", "issn", "sku", "mpn", "gtin", "gtin8", "gtin12", "gtin13", "gtin14")},
}


def noun(field: Field) -> str:
    label = _NOUNS.get(field.label, field.label)
    return f"“{label}”" if label.rpartition(" ")[2] in PARTICLES else label


def place_name(words: str) -> str:
    """A place that was typed in lower case, with capitals."""
    words = words.replace(" ,", ",").replace(" .", ".").replace(" 's", "'s")
    if not words.islower():
        return words
    short = r"\b(?:nyc|usa|uae|(?!st|rd|dr|ln|of|on|at|in\b.|de\b.|el\b.|la\b.|le\b.|mt\b.|ft)[a-z]{2})\b"
    capitals = re.sub(short, lambda code: code[0].upper(), words)
    return re.sub(r"(?<![\w'])(?!(?:of|on|in|at|the|and|by|de)\b)[a-z]", lambda letter: letter[0].upper(), capitals)
