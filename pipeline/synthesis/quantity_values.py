"""The words that people use for numbers, measures, money, times and dates, near the site's own values."""

from random import Random

from askschema.english import MONTHS, WEEKDAYS
from askschema.schema import Kind
from askschema.thingtalk.units import UNITS, convert
from askschema.values.measures import UNIT_NAMES
from askschema.values.money import CURRENCY_NAMES, DOLLARS
from askschema.values.numbers import SMALL
from pipeline.synthesis import word_lists
from pipeline.synthesis.facets import Facet, FacetRole

SAID = word_lists.load("quantities")
ROUND_COUNTS = tuple(SAID["round_counts"])
YEARS = (2015, 2032), (1950, 2026)  # to draw from: for a date that may lie ahead, and for one that can't


def say_number(number: float, random: Random) -> str:
    roll = random.random()
    if number != int(number):
        return f"{number:.6g}" if abs(number) > 1e-4 else f"{number:f}"
    if 0 <= number <= 12 and roll < 0.2:
        return SMALL[int(number)]
    if number >= 1000 and number % 1000 == 0 and roll < 0.15:
        return f"{number / 1e6:g} million" if number % 100_000 == 0 and number >= 1e6 else f"{number // 1000:.0f}k"
    return f"{number:,.0f}" if roll > 0.7 else f"{number:.0f}"


def _typical(facet: Facet, random: Random, fallback: tuple[float, ...], own_share: float = 0.75) -> float:
    numbers = facet.data.values
    value = random.choice(numbers)[0] if numbers and random.random() < own_share else random.choice(fallback)
    return random.choice(fallback) if isinstance(value, str) else value


def _rounded(number: float, random: Random) -> float:
    return float(f"{number:.{random.choice((1, 1, 2))}g}")


def say_quantity(facet: Facet, random: Random) -> str:
    field = facet.field
    if field.kind == Kind.RATING:
        best = field.scale or 5
        is_whole = all(isinstance(value, str) or value == int(value) for value, _ in facet.data.values)
        step = random.choice((1, 1, 1, 1, 0.5, 0.5, 0.1)[: 5 if is_whole else None]) * max(best // 20, 1)
        low = 0.1 if step >= 1 else 0.55  # only high ratings are told apart finely
        return say_number(round(min(round(best * random.triangular(low, 1.09, 0.85) / step) * step, best), 1), random)
    if field.kind == Kind.NUMBER:
        typical = (
            random.choice(SAID["list_lengths"])
            if facet.role in (FacetRole.COUNT, FacetRole.SIZE)
            else _typical(facet, random, ROUND_COUNTS)
        )
        return say_number(_rounded(typical, random) if typical > 20 and not 1900 < typical < 2100 else typical, random)
    if field.kind == Kind.MONEY:
        return _say_money(_rounded(_typical(facet, random, ROUND_COUNTS, 0.9), random), field.unit or "usd", random)
    if field.kind == Kind.MEASURE:
        if facet.role is FacetRole.DISTANCE:
            unit = random.choice(("mi", "mi", "mi", "km"))
            return _say_measure(random.choice(SAID["distances"]), unit, random)
        fallback = (600.0, 1800.0, 7200.0) if field.unit == "s" else ROUND_COUNTS
        return _say_stored_measure(_typical(facet, random, fallback), field.unit or "s", random)
    return random.choice(SAID["levels"]) if field.kind == Kind.PRICE_LEVEL else say_time(random)


def _say_money(amount: float, currency: str, random: Random) -> str:
    names = CURRENCY_NAMES.get("usd" if currency in DOLLARS or random.random() < 0.2 else currency, (currency,) * 2)
    name = random.choice((*names[1:], *names[1:2] * 3, *names[2:3] * 7, ""))
    if len(name) == 1:
        return f"{name}{amount:.0f}" if amount == int(amount) else f"{name}{amount:.2f}"
    return f"{say_number(amount, random)} {names[0] if amount == 1 and name else name}".strip()


def _say_stored_measure(amount: float, unit: str, random: Random) -> str:
    if unit == "s" and amount >= 1200 and random.random() < 0.2:
        return random.choice(SAID["durations"])
    sizes = {name: convert(amount, unit, name) for name in UNIT_NAMES if UNITS[name].base == UNITS[unit].base}
    fitting = [name for name, size in sizes.items() if 1 <= size < (200 if unit == "s" else 1500) and name != "kJ"]
    name = random.choice(fitting or [unit])
    size = sizes.get(name, amount)
    return _say_measure(
        _rounded(size, random) if size > 10 else round(size * 2) / 2 if name == "h" else round(size), name, random
    )


def _say_measure(amount: float, unit: str, random: Random) -> str:
    names = UNIT_NAMES.get(unit, (unit.lower(),) * 2)
    name = random.choice(names[2:4]) if len(names) > 2 and random.random() < 0.25 else names[amount != 1]
    return f"{say_number(amount, random)} {name}"


def say_time(random: Random) -> str:
    hour, minute = random.randint(1, 12), random.choice(("", "", "", ":00", ":30", ":30", ":15"))
    halves = [" pm", " pm", " pm", "pm", "pm", " p.m.", ""]
    half = random.choice(halves + [" am", " am", "am", " a.m.", " in the morning", " at night"] * (5 < hour < 12))
    special = ("noon", "midnight", f"{hour + 11}:{random.choice(('00', '30'))}", f"{hour} o'clock")
    return random.choice(special) if random.random() < 0.18 else f"{hour}{minute}{half}"


def _is_past(facet: Facet) -> bool:
    return facet.owner.name.endswith(tuple(SAID["past_dates"]))


def _year(facet: Facet, random: Random) -> int:
    dates = facet.data.values
    own = str(random.choice(dates)[0])[:4] if dates and random.random() < 0.6 else ""
    return int(own) if own.isdigit() and 1000 <= int(own) < 2200 else random.randint(*YEARS[_is_past(facet)])


def say_day(facet: Facet, random: Random) -> str:
    """What follows "on"."""
    is_hours = facet.field.kind == Kind.HOURS
    if random.random() < (0.9 if is_hours else 0.04 if _is_past(facet) else 0.4):
        part = f" {random.choice(SAID['parts_of_day'])}"
        return random.choice(WEEKDAYS) + random.choice(("", "", "", "", part, "s" if is_hours else part))
    month, day, year = random.randrange(12), random.randint(1, 28), _year(facet, random)
    name = MONTHS[month][: random.choice((9, 9, 9, 3))]
    nth = f"{day}{'th' if 3 < day < 21 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"
    forms = [f"{name} {day}, {year}"] * 3 + [
        f"{name} {nth} {year}",
        f"{day} {name} {year}",
        f"{name} {day}",
        f"{name} {nth}",
    ]
    return random.choice([*forms, f"{year}-{month + 1:02}-{day:02}", f"{month + 1}/{max(day, 13)}/{year}"])


def say_period(facet: Facet, random: Random) -> str:
    """What follows "in"."""
    year, month, amount = (
        _year(facet, random),
        random.choice(MONTHS),
        say_number(random.choice((2, 2, 3, 3, 5, 6, 7, 10, 30)), random),
    )
    unit = random.choice(("day", "week", "month", "year")[: 1 if amount == "30" else 4 if _is_past(facet) else 3])
    direction = random.choice(("last", "past", *["next"] * (0 if _is_past(facet) else 6)))
    decade = f"the {say_decade(facet, random)}"
    spans = (f"the {direction} {amount} {unit}s", f"the {direction} {amount} {unit}s", f"the {direction} {unit}")
    usual = [str(year)] * 7 + [decade] * 2 if _is_past(facet) else [str(year), *[month] * 4]
    return random.choice([*usual, month, f"{month} {year}", f"{month} of {year}", *spans])


def say_recent(facet: Facet, random: Random) -> str:
    """What needs no preposition."""
    if facet.field.kind == Kind.HOURS:
        return random.choice(SAID["opening_periods"])
    return random.choice(SAID["past_periods"] if _is_past(facet) or random.random() < 0.12 else SAID["coming_periods"])


def say_ago(facet: Facet, random: Random) -> str:
    amount, unit = random.choice((1, 2, 3, 5, 10)), random.choice(("day", "week", "month", "year"))
    words = f"a {unit} ago" if amount == 1 else f"{say_number(amount, random)} {unit}s ago"
    return words if _is_past(facet) else ""


def say_clock(facet: Facet, random: Random) -> str:
    """A time of day, for a date that may have one."""
    return "" if _is_past(facet) else say_time(random)


def say_bound(facet: Facet, random: Random) -> str:
    """What follows "before" or "after"."""
    if not _is_past(facet) and random.random() < 0.35:
        return say_time(random)
    if random.random() < (0.8 if _is_past(facet) else 0.25):
        return str(_year(facet, random))
    month = f"{random.choice(MONTHS)} {_year(facet, random)}" if _is_past(facet) else random.choice(MONTHS)
    return say_day(facet, random) if random.random() < 0.7 else month


def say_attribute(facet: Facet, random: Random) -> str:
    """What stands before a noun: "90 minute"."""
    words = say_quantity(facet, random)
    if words.replace(",", "").isdigit():
        return ""  # a bare number there would count the rows
    return words.removesuffix("s") if words.count(" ") == 1 and words[-3:-1] != "he" else words


def say_year(facet: Facet, random: Random) -> str:
    return str(_year(facet, random))


def say_decade(facet: Facet, random: Random) -> str:
    decade = _year(facet, random) // 10
    return random.choice((f"{decade}0s", f"{decade % 10}0s", f"{decade % 10}0's")[: 3 if 194 < decade < 200 else 1])


SAYERS = {
    "day": say_day,
    "clock": say_clock,
    "period": say_period,
    "recent": say_recent,
    "ago": say_ago,
    "year": say_year,
    "decade": say_decade,
    "lower": say_quantity,
    "attributive": say_attribute,
}
