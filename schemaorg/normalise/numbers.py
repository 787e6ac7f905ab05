"""Numbers, prices, ratings and booleans, in the spellings of many locales."""

import math
import re
import unicodedata

from schemaorg.nodes import Unreadable

Number = int | float

PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(?:\.\d+)?")
_FRACTION = r"(?:\d+ ?)?[¼-¾⅐-⅞]|(?:\d+ )?\d[/⁄][1-9](?!\d)"
_DIGITS = r"\d{1,3}(?:[ '’]\d{3})+(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*|[.,]\d+"
AMOUNT = rf"(?:{_FRACTION}|{_DIGITS})"
_IN_TEXT = re.compile(rf"([^\d]*?)({_DIGITS})([^\d]*)")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,])\d{2,3})*?(?:([.,])\d{3})")
_OUT_OF = re.compile(r"\D*?([\d.,]+)\s*(?:stars?\s*)?(?:/|out of|of|von|sur|de|su)\s*([\d.,]+)\D*", re.IGNORECASE)
_SHOWN_TWICE = re.compile(r"(\D*\d.*?) ?\1")  # once for the eye, and once for a screen reader
_MULTIPLES = {"k": 1e3, "thousand": 1e3, "m": 1e6, "million": 1e6, "bn": 1e9, "billion": 1e9}
_CURRENCIES = {"US$": "USD", "CA$": "CAD", "C$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "R$": "BRL"}
_CURRENCIES |= {"€": "EUR", "£": "GBP", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "zł": "PLN"}
_CURRENCIES |= {code: code for code in (*_CURRENCIES.values(), "CHF", "JPY", "CNY", "SEK", "NOK", "DKK", "MXN")}
_BOOLEANS = dict.fromkeys(("true", "yes", "y", "1"), True) | dict.fromkeys(("false", "no", "n", "0"), False)


def tidy(number: float) -> Number:
    """Whole numbers as integers, so that `4`, `4.0` and `"4"` are one value."""
    if not math.isfinite(number):
        raise Unreadable("not a number")
    return int(number) if number == int(number) and abs(number) < 2**53 else float(number)


def read_amount(digits: str, *, small: bool = False, whole: bool = False) -> Number:
    """Text that matches AMOUNT. `small` numbers have no thousands, and `whole` ones no decimals."""
    if re.fullmatch(_FRACTION, digits):
        if not digits[-1].isdecimal():
            return int(digits[:-1].strip() or 0) + unicodedata.numeric(digits[-1])
        return tidy(int(digits[:-3].strip() or 0) + int(digits[-3]) / int(digits[-1]))
    spaced, digits = digits, re.sub("[ '’]", "", digits)
    marks = re.findall("[.,]", digits)
    if len(set(marks)) == 2:
        integer, _, decimals = digits.rpartition(marks[-1])
        if marks[-1] in integer or not _GROUPED.fullmatch(integer):
            raise Unreadable("not a number")
        digits = f"{integer.replace(marks[0], '')}.{decimals}"
    elif spaced == digits and _GROUPED.fullmatch(digits) and not small and (whole or marks != ["."]):
        digits = digits.replace(marks[0], "")
    elif len(marks) > 1:
        raise Unreadable("not a number")
    return tidy(float(digits.replace(",", ".")))


def read_number(text: str, *, small: bool = False, whole: bool = False) -> Number:
    """The one number in `text`, which may have words or signs round it."""
    if re.fullmatch(r"-?\d+(?:\.\d+)?[eE][+-]?\d+", text) or (not whole and PLAIN_NUMBER.fullmatch(text)):
        return tidy(float(text))
    found = _IN_TEXT.fullmatch(text)
    if not found:
        raise Unreadable("not a number")
    before, digits, after = found.groups()
    if digits[0] in ".," and before[-1:].isalpha():  # "Rs.500"
        digits = digits[1:]
    word = re.match(r"[kKM]\b| ?(?:thousand|million|bn|billion)\b", after)
    multiple = _MULTIPLES[word[0].strip().lower()] if word else 1
    number = read_amount(digits, small=small or bool(word), whole=whole) * multiple
    negative = re.fullmatch(r"\W*[-−][^\w\s]?", before)
    return tidy(round(-number if negative else number, 12))


def read_count(text: str) -> Number:
    count = int(text) if text.isdecimal() and len(text) < 16 else read_number(text, whole=True)
    if count != int(count):
        raise Unreadable("not a whole number")
    return count


def read_price(text: str) -> Number:
    if text.lower() in ("free", "gratis", "gratuit", "kostenlos"):
        return 0
    if (twice := _SHOWN_TWICE.fullmatch(text)) and not twice[1].replace(" ", "").isdecimal():
        text = twice[1]
    if "€" in text and re.search(r"(?<![\d.,])[1-9]\d{0,2}\.\d{3}(?![\d.]|,\d)", text):
        raise Unreadable("ambiguous number")  # shown to people in a locale where the dot may group thousands
    return read_number(text)


def currency_in(text: str) -> str | None:
    """The currency that a price names. A bare $ or ¥ could be one of several."""
    return next((code for sign, code in _CURRENCIES.items() if sign in text), None)


def read_rating(text: str) -> tuple[Number, Number | None]:
    """A rating, and the top of its scale if the text gives it."""
    if scaled := _OUT_OF.fullmatch(text):
        return read_number(scaled[1], small=True), read_number(scaled[2], small=True)
    return read_number(text, small=True), 100 if text.endswith("%") else None


def read_coordinate(text: str, limit: int) -> Number:
    degrees = read_number(text, small=True)
    if abs(degrees) > limit:
        raise Unreadable("out of range")
    return -abs(degrees) if re.search(r"(?<![A-Za-z])[SW](?![A-Za-z])", text) else degrees


def read_boolean(text: str) -> bool:
    value = _BOOLEANS.get(re.sub(r"^(?:https?://(?:www\.)?schema\.org/|schema:)", "", text.lower()))
    if value is None:
        raise Unreadable("not true or false")
    return value
