"""Numbers, in digits or in words."""

import re
from functools import lru_cache

from askschema.english import figure
from askschema.schema import Field, Kind
from askschema.thingtalk.ast import Number
from askschema.values.ranges import with_ranges
from askschema.values.value_type import Span, ValueType

SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"]
UNITS = {word: value for value, word in enumerate(SMALL)} | {word: 20 + 10 * at for at, word in enumerate(TENS)}
SCALES = {"dozen": 12, "hundred": 100, "k": 1e3, "thousand": 1e3, "grand": 1e3, "million": 1e6, "billion": 1e9}
NUMBER_WORDS = frozenset(UNITS) | frozenset(SCALES) | {"half"}
DIGITS = re.compile(r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{0,15}\.\d+|\d{1,15}")
DECIMAL_COMMA = re.compile(r"\d+,\d\d?")
PIECE = re.compile(r"[\d.,]+|[a-z]+|[^\s-]")
# "2 to 3 hours", "2 or more hours": what may stand between a number and the unit that it takes.
BRIDGE = r"(?:(?:and|to|or|-) ?(?:[\d.,]+|[a-z]+)|\+|plus)?[ -]*"
HALF = re.compile(r"(.+?)(?: and a half| 1/2| ?½)")


@lru_cache(maxsize=1 << 16)
def read_number(text: str) -> float | None:
    """The value of "4.5", "1,200", "10k", "twenty-five", "a hundred" or "3 and a half"."""
    if DIGITS.fullmatch(text):
        return float(text.replace(",", ""))
    if DECIMAL_COMMA.fullmatch(text):
        return float(text.replace(",", "."))
    if half := HALF.fullmatch(text):
        whole = read_number(half[1])
        return None if whole is None else whole + 0.5
    if text.startswith(("-", "minus ")):
        positive = read_number(text.removeprefix("-").removeprefix("minus "))
        return None if positive is None else -positive
    return _read_words(PIECE.findall(text)) if text[-1:].isalpha() else None


def _read_words(pieces: list[str]) -> float | None:
    total, group, previous = 0.0, 0.0, ""
    for at, piece in enumerate(pieces):
        if piece in SCALES:
            if not group:
                return None
            group *= SCALES[piece]
            if SCALES[piece] > 100:
                total, group = total + group, 0.0
        elif piece in UNITS and (at == 0 or previous in SCALES or (previous in TENS and UNITS[piece] < 10)):
            group += UNITS[piece]
        elif at == 0 and len(pieces) > 1 and pieces[1] in SCALES and (piece == "a" or DIGITS.fullmatch(piece)):
            group = read_number(piece) or float(piece == "a")
        elif piece == "and" and previous in SCALES and at + 1 < len(pieces):
            continue
        else:
            return None
        previous = piece
    return total + group if pieces else None


def read_ordinal(text: str) -> int | None:
    if text in ORDINALS:
        return ORDINALS.index(text) + 1
    found = re.fullmatch(r"(\d{1,6}) ?(?:st|nd|rd|th)", text)
    return int(found[1]) if found else None


def read_rating(text: str, after: str, scale: float | None) -> float | None:
    """A rating on the site's scale: "4" followed by "out of 5" is 8 where the best is 10."""
    said, slash, rest = text.partition("/")
    value = read_number(said)
    best = re.match(r"(?:stars? )?(?:out of |/ ?)([\w.]+)", slash + rest if slash else after)
    if value is None or not best:
        return None if slash else value
    top = read_number(best[1])
    return round(value * scale / top, 4) if top and scale else value


def _read(field: Field, span: Span) -> Number | None:
    is_rating = field.kind is Kind.RATING
    number = read_rating(span.text, span.after, field.scale) if is_rating else read_number(span.text)
    return None if number is None else Number(number)


def _show(field: Field, number: float) -> str:
    if field.scale:
        return f"{figure(number)} out of {figure(field.scale)}"
    if field.unit:  # one that ThingTalk lacks
        return f"{figure(number)} {field.unit}"
    return figure(number).replace(",", "") if "year" in field.label else figure(number)


def rounded(number: float) -> float:
    """A number without the error that converting it between units or scales left in it."""
    return float(f"{number:.12g}")


NUMBER = with_ranges(ValueType(_read, _show, {"value": "DOUBLE"}, lambda number: (float(number),)))
RATING = ValueType(_read, _show, {"value": "DOUBLE"}, lambda number: (rounded(number),))
