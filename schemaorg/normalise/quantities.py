"""Durations, energy and other amounts with a unit."""

import re

from schemaorg.nodes import Node, Unreadable
from schemaorg.normalise.numbers import AMOUNT, Number, read_amount, tidy

# Each unit with its UN/CEFACT code, then its spellings.
_UNITS = {
    "mcg": "MC µg μg ug microgram",
    "mg": "MGM milligram",
    "g": "GRM gr gm gram gramm gramme",
    "kg": "KGM kilo kilogram",
    "oz": "ONZ ounce",
    "lb": "LBR pound",
    "mm": "MMT millimeter millimetre",
    "cm": "CMT centimeter centimetre",
    "m": "MTR meter metre",
    "km": "KMT kilometer kilometre",
    "in": 'INH inch inches "',
    "ft": "FOT foot feet",
    "yd": "YRD yard",
    "mi": "SMI mile",
    "ml": "MLT milliliter millilitre",
    "l": "LTR liter litre",
    "m2": "MTK m² sqm squaremeter squaremetre",
    "ft2": "FTK ft² sqft squarefeet squarefoot",
    "kcal": "E14 cal calorie kilocalorie kalorien kcalorie",
    "kJ": "KJO kilojoule",
    "SECOND": "SEC s sekunde sekunden seconde segundo",
    "MINUTE": "MIN mn minuten minuto minuti minuter minutter minut",
    "HOUR": "HUR h hr std stunde stunden heure hora ora ore uur",
    "DAY": "DAY d",
    "WEEK": "WEE w wk",
    "MONTH": "MON mo",
    "YEAR": "ANN y yr",
}
_SPELLINGS = {word.lower(): unit for unit, words in _UNITS.items() for word in (unit, *words.split())}
_DAY = 86400
_SECONDS = {"SECOND": 1, "MINUTE": 60, "HOUR": 3600, "DAY": _DAY, "WEEK": 7 * _DAY}
_SECONDS |= {"MONTH": 30 * _DAY, "YEAR": 365 * _DAY}
_KJ_PER_KCAL = 4.184

_ISO_DURATION = re.compile(r"P(?:T|(?:\d*(?:[.,]\d+)?)[YMWDHS])+")
_SPAN = re.compile(rf"({AMOUNT}) ?([^\W\d]*)\.?(?:,? and |,? ?)")
_TWO_ENDS = re.compile(r"(PT)?(\d[^-–]*?) ?(?:[-–]| to ) ?((?:PT)?\d.*)")
_QUANTITY = re.compile(rf"\D*?(?<![<>])(?<![<>] )({AMOUNT})(?: ?(?:-|–|to) ?({AMOUNT}))? ?(\D*|(?:m|ft)2)")
_ENERGY = re.compile(rf"(?<![\d.,<–-])(?<![–-] )(?<!to )({AMOUNT}) ?(k?cal|kilocal|kalor|kj|kilojoule)", re.IGNORECASE)


def unit_of(spelling: str) -> str | None:
    word = re.sub(r"[ .]", "", spelling.lower())
    return _SPELLINGS.get(word) or (_SPELLINGS.get(word[:-1]) if word.endswith("s") and word != "ms" else None)


def read_duration(text: str, *, short: bool = False) -> Number:
    """Seconds. A `short` duration, such as a cooking time, is never months, so `P20M` is 20 minutes."""
    compact = re.sub(r"^T(?=\d)", "PT", text.upper().replace(" ", ""))
    if _ISO_DURATION.fullmatch(compact) and not re.search(r"\d \d", text):
        return _iso_duration(compact, short)
    if clock := re.fullmatch(r"(?:PT)?(\d+):([0-5]\d):([0-5]\d)", compact):
        return tidy(int(clock[1]) * 3600 + int(clock[2]) * 60 + int(clock[3]))
    # Templates wrap what the author typed: "PT10 minutesM".
    words = re.sub(r"^P(?:0D)?T ?|(?:(?<=[a-z]{2})|(?<=\.))[MH]$|^(?i:about|approx\.?|ca\.|~) ?", "", text).lower()
    total, position, unit = 0.0, 0, None
    while span := _SPAN.match(words, position):
        unit = "MINUTE" if span[2] == "m" or (not span[2] and unit == "HOUR") else unit_of(span[2])
        if unit not in _SECONDS:
            break
        total += read_amount(span[1]) * _SECONDS[unit]
        position = span.end()
    if not words or position < len(words):
        raise Unreadable("not a duration")
    return tidy(round(total, 3))


def read_cooking_time(text: str) -> Number | Node:
    """Seconds, or a range of them for "10 to 15 minutes"."""
    ends = _TWO_ENDS.fullmatch(text)
    if not ends:
        return read_duration(text, short=True)
    prefix, shortest, longest = ends[1] or "", ends[2], ends[3]
    if re.fullmatch(AMOUNT, shortest):  # it takes the other's unit
        unit = re.search(r"[^\d.,\s]+", longest)
        shortest += unit[0] if unit else ""
    low, high = (read_duration(prefix + end.removeprefix(prefix), short=True) for end in (shortest, longest))
    if low >= high:
        raise Unreadable("not a duration")
    return {"@type": "QuantitativeValue", "minValue": low, "maxValue": high, "unitText": "SECOND"}


def _iso_duration(text: str, short: bool) -> Number:
    spans = list(re.finditer(r"([\d.,]+)([A-Z])", text))
    if not spans:
        raise Unreadable("not a duration")
    # M means minutes after the T. Where the T is missing, days or hours before it, or seconds after it, tell.
    clock = re.search(r"T" if "T" in text else r"[DH]|[\d.,]+M[\d.,]+S", text)
    if clock:
        minutes_from = clock.start()
    elif short and not re.search("[YW]", text):
        minutes_from = 0
    else:
        minutes_from = len(text)
    total = 0.0
    for span in spans:
        if span[2] == "M":
            unit = "MINUTE" if span.start() >= minutes_from else "MONTH"
        else:
            unit = _SPELLINGS[span[2].lower()]
        total += float(span[1].replace(",", ".")) * _SECONDS[unit]
    if short and total > 5 * _SECONDS["YEAR"]:  # a template subtracted a missing date
        raise Unreadable("out of range")
    return tidy(round(total, 3))


def read_energy(text: str) -> Number:
    """kcal, which is also what a bare number and "calories" mean."""
    if stated := _ENERGY.findall(text):
        digits, unit = min(stated, key=lambda found: "j" in found[1].lower())
        amount = read_amount(digits)
        return tidy(round(amount / _KJ_PER_KCAL, 1)) if "j" in unit.lower() else amount
    bare = re.fullmatch(rf"(?i)[a-z :~]*({AMOUNT})(?: ?(?:per|/) ?[a-z ]+| each)?", text)
    if not bare:
        raise Unreadable("not an amount of energy")
    return read_amount(bare[1])


def read_quantity(text: str) -> Node | Number:
    """A number with its unit, or a range of them. Without a unit, a plain number."""
    found = _QUANTITY.fullmatch(text)
    if not found or (text.startswith("-") and not found[2]):
        raise Unreadable("not a quantity")
    low, high, words = read_amount(found[1]), found[2] and read_amount(found[2]), found[3].strip()
    if not words and not high:
        return low
    quantity: Node = {"@type": "QuantitativeValue"} | ({"minValue": low, "maxValue": high} if high else {"value": low})
    if words:
        quantity["unitText"] = unit_of(words) or unit_of(words.split()[0].rstrip(",;")) or words
    return quantity
