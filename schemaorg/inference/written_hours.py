"""Opening hours as text: "Mo-Fr 09:00-12:00, 13:00-17:00; Sa 10am-2pm; Su closed".

Text with a word that isn't understood is not read at all, since the word may be "except" or "summer".
"""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from anyascii import anyascii

from askschema.records import Opening
from askschema.values.times import MINUTES_IN_DAY

Stretch = tuple[int, int]  # minutes
_NOON = 720
_LONGEST_TEXT = 1000
_LINES = Path(__file__).with_name("day_names.txt").read_text("utf-8").splitlines()
_LANGUAGES = [
    {name: weekday for weekday, names in enumerate(line.split()) for name in names.split("/")}
    for line in _LINES
    if not line.startswith("#")
]
_GROUPS = {"daily": range(7), "everyday": range(7), "taglich": range(7), "weekdays": range(5), "weekends": range(5, 7)}
_GROUPS |= {"weekend": range(5, 7), "ph": range(0), "holidays": range(0)}
_CLOSING = frozenset({"closed", "off", "except", "geschlossen", "ruhetag", "ferme", "cerrado", "chiuso", "gesloten"})
_FILLERS = frozenset("open opens from and on hours uhr und et du de von y e public bank we're lunch dinner".split())
_REWORDINGS = (
    (r"\b(?:12 )?noon\b", "12pm"),
    (r"\b(?:12 )?midnight\b", "12am"),
    (r"\bevery day\b|\b(?:7|seven) days(?: a week)?\b|\btous les jours\b", "daily"),
    (r"\b24 ?/ ?7\b|\b24 ?(?:h|hrs|hours)\b(?!\d)(?: a day)?|\ball day\b", "00:00-24:00"),
    (r"\bwe are\b", ""),
    (r"(?<=[a-z]) ?-\s*(?=closed)", " "),
    (r"(?<=[a-z]) ?-\s*(?=[;,]|$)", " closed"),  # a template with no times to print
)
_TO = r"\s*(?:-+|\b(?:to|through|thru|until|till|bis|au|a|al|tot)\b)\s*"
_CLOCK = r"(\d\d?)(?:[:.h]?(\d\d)|h)?(?::\d\d)?\s*(?:([ap])\.?m\b\.?)?"
_TOKEN = re.compile(rf"(?P<times>{_CLOCK}{_TO}{_CLOCK})|(?P<word>[a-z']+)\.?(?:{_TO}(?P<last>[a-z]+))?|[;\d]")


@dataclass
class _Rule:
    days: list[int] | None = None  # None for those of the rule before, or all
    stretches: list[Stretch] = field(default_factory=list)
    is_closed: bool = False

    @property
    def has_hours(self) -> bool:
        return bool(self.stretches) or self.is_closed


@lru_cache(maxsize=4096)
def read_hours(text: str) -> tuple[Opening, ...]:
    """Empty if the text can't be read surely."""
    if len(text) > _LONGEST_TEXT:
        return ()
    text = anyascii(text).lower()
    for pattern, plain in _REWORDINGS:
        text = re.sub(pattern, plain, text)
    if re.search(r"[1-9]", text):  # beside other hours, this is how a closed day is written
        text = re.sub(r"\b00:00 ?- ?00:00", "closed", text)
    for names in _LANGUAGES:
        if rules := _rules(text, names):
            return _week(rules)
    return ()


def _rules(text: str, names: dict[str, int]) -> list[_Rule]:
    """Days with their hours, which may stand before or after them."""
    rules, rule = [], _Rule()
    hours_lead = False
    for token in _TOKEN.finditer(text):
        word, stretch, days = token["word"], None, None
        if word in _FILLERS and not token["last"]:
            continue
        if token["times"]:
            stretch = stretch_of(token["times"])
        elif word:
            days = _days(word, token["last"], names)
        if token[0] == ";":
            starts_anew = True
        elif days is not None:
            starts_anew = rule.has_hours and not hours_lead
        elif stretch:
            starts_anew = rule.is_closed or (hours_lead and rule.days is not None)
        elif word in _CLOSING:
            starts_anew = rule.has_hours or word == "except"
        else:
            return []
        if starts_anew:
            rules.append(rule)
            rule = _Rule()
        if rule == _Rule():
            hours_lead = days is None
        if days is not None:
            rule.days = [*(rule.days or []), *days]
        elif stretch:
            rule.stretches.append(stretch)
        elif word:
            rule.is_closed = True
    return [each for each in (*rules, rule) if each != _Rule()]


def _days(word: str, last: str | None, names: dict[str, int]) -> list[int] | None:
    if word in _GROUPS and not last:
        return list(_GROUPS[word])
    if word not in names or (last or word) not in names:
        return None
    start, end = names[word], names[last or word]
    return [(start + step) % 7 for step in range((end - start) % 7 + 1)]


def _week(rules: list[_Rule]) -> tuple[Opening, ...]:
    """A later rule for fewer days replaces the hours that it overlaps. Days alone are open all day."""
    if not any(rule.has_hours for rule in rules):
        return tuple(Opening(day, 0, MINUTES_IN_DAY) for rule in rules for day in rule.days or ())
    if not all(rule.has_hours for rule in rules) or any(rule.is_closed and rule.days is None for rule in rules):
        return ()
    found: list[tuple[Opening, int]] = []  # each with the number of days that its rule has
    days = list(range(7))
    for rule in rules:
        days = days if rule.days is None else rule.days
        found = [(each, size) for each, size in found if each.weekday not in days or not _replaces(rule, each, size)]
        found += [(Opening(day, *stretch), len(days)) for stretch in rule.stretches for day in days]
    closed = {day for rule in rules if rule.is_closed for day in rule.days or ()}
    return tuple(dict.fromkeys(opening for opening, _ in found if opening.weekday not in closed))


def _replaces(rule: _Rule, earlier: Opening, earlier_days: int) -> bool:
    overlaps = any(opens < earlier.closes and earlier.opens < closes for opens, closes in rule.stretches)
    return overlaps and rule.days is not None and len(rule.days) < earlier_days


def stretch_of(text: str) -> Stretch | None:
    """Two times. None where they could mean either a day's or a night's hours."""
    (start_hour, _, start_half), (end_hour, _, end_half) = clocks = re.findall(_CLOCK, text)
    opens, closes = (_minutes(*clock) for clock in clocks)
    if opens is None or closes is None or opens >= MINUTES_IN_DAY:
        return None
    if end_half and not start_half and opens < _NOON and not start_hour.startswith("0"):
        if end_half == "p" and opens + _NOON < closes:
            opens += _NOON  # "5-10pm"
        elif end_half == "a" and closes < opens:
            return None  # "9-2am"
    elif not end_half and 60 <= closes < opens and closes < _NOON:
        is_padded, is_small_hours = end_hour.startswith("0"), closes < 5 * 60
        if start_half == "p" and opens < closes + _NOON:
            closes += _NOON  # "5pm-10"
        elif opens < _NOON + 60 and not (is_padded and is_small_hours):
            if is_padded or (is_small_hours and (opens > 9 * 60 or closes < 3 * 60)):
                return None
            closes += _NOON  # "9:00-5:00"
    if not end_half and opens > _NOON and 9 * 60 <= closes <= _NOON:
        return None  # "17:00-11:00"
    if closes == MINUTES_IN_DAY - 1:
        closes = MINUTES_IN_DAY
    return opens, closes if closes > opens else closes + MINUTES_IN_DAY


def _minutes(hour: str, minute: str, half: str) -> int | None:
    hours = int(hour)
    if half:
        hours = hours % 12 + (12 if half == "p" else 0)
    return hours * 60 + int(minute or 0) if hours <= 30 and int(minute or 0) < 60 else None
