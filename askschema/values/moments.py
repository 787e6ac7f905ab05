"""The days, times and periods of a program, in words."""

from askschema.english import MONTHS, WEEKDAYS
from askschema.thingtalk.ast import Date, Edge, Measure, Now, Period, Sum, Time, Weekday
from askschema.values.measures import UNIT_NOUNS, show_measure
from askschema.values.periods import PARTS_OF_DAY
from askschema.values.times import clock

_NEAR_DAYS = {0: "today", 1: "tomorrow", -1: "yesterday"}
_NEAR_PERIODS = {0: "this", 1: "next", -1: "last"}
_WEEKENDS = {5: "this weekend", 12: "next weekend", -2: "last weekend"}  # by days from the start of this week
_PART_NAMES = {hours: name for name, hours in PARTS_OF_DAY.items() if name != "evening"}
_OWN_NAMES = {"today night": "tonight", "yesterday night": "last night"}


def show_date(year: int | None, month: int | None, day: int | None) -> str:
    if day and not month:
        return f"day {day} of this month"
    name = " ".join(str(part) for part in (month and MONTHS[month - 1].capitalize(), day) if part)
    return f"{name}{', ' if day else ' '}{year}".strip() if year else name


def _steps(moment: object, unit: str) -> tuple[object, float]:
    """A moment as an origin and a number of units after it."""
    if isinstance(moment, Sum) and moment.right.unit == unit:
        return moment.left, moment.right.amount if moment.sign == "+" else -moment.right.amount
    return moment, 0


def show_moment(moment: object) -> str:
    match moment:
        case Time(hour, minute):
            return clock(hour * 60 + minute)
        case Date(year, month, day):
            return show_date(year, month, day)
        case Weekday(name):
            return name.capitalize()
        case Edge(edge, unit):
            return f"the {edge} of {_near(unit, 0)}"
        case Sum():
            return _show_sum(moment)
    return "now"


def _near(unit: str, steps: float) -> str:
    return _NEAR_DAYS[int(steps)] if unit == "day" else f"{_NEAR_PERIODS[int(steps)]} {UNIT_NOUNS[unit]}"


def _show_sum(moment: Sum) -> str:
    unit = moment.right.unit
    origin, steps = _steps(moment, unit)
    step = show_measure(moment.right.amount, unit)
    match origin:
        case Now():
            return f"{step} from now" if steps > 0 else f"{step} ago"
        case Edge(edge, own_unit) if own_unit == unit and steps in _NEAR_DAYS:
            return f"the {edge} of {_near(unit, steps)}"
        case Edge("start", "week") if unit == "day" and steps in range(7, 14):
            return f"{WEEKDAYS[int(steps) - 7].capitalize()} of next week"
        case Weekday(name) if unit == "day" and steps == -7:
            return f"last {name.capitalize()}"
        case Date(int(year), None, None) if unit == "year" and steps % 1 == 0:
            return str(year + int(steps))
    return f"{step} {'after' if steps > 0 else 'before'} {show_moment(origin)}"


def show_day(moment: object) -> str:
    """The day that a moment falls in, as it follows a verb: "tomorrow", "on Friday", "in March"."""
    words = show_moment(moment)
    if words.endswith(tuple(f" of {day}" for day in _NEAR_DAYS.values())):
        return words.rpartition(" ")[2]
    if words.endswith((" ago", "now")):
        return words
    if isinstance(moment, Date) and not moment.day:
        return f"in {words}"
    return f"on {words}"


def show_period(period: Period) -> str:
    """A period as it follows a verb: "this weekend", "on Friday night", "in 2019"."""
    start, end = period.start, period.end
    if isinstance(start, Time) and isinstance(end, Time):
        part = None if start.minute or end.minute else _PART_NAMES.get((start.hour, end.hour))
        if part:
            return "in the evening" if part == "night" else f"in the {part}"
    elif isinstance(end, Sum) or isinstance(start, Sum):
        last_step = end if isinstance(end, Sum) else start
        assert isinstance(last_step, Sum)
        unit = last_step.right.unit
        (origin, first), (same_origin, last) = _steps(start, unit), _steps(end, unit)
        if origin == same_origin and (name := _named(origin, first, last, unit)):
            return name
    return f"between {show_moment(start)} and {show_moment(end)}"


def _named(origin: object, first: float, last: float, unit: str) -> str | None:
    """What people call the period from `first` to `last` units after an origin."""
    if isinstance(origin, Now):
        return f"in the next {show_measure(last, unit)}" if first == 0 else None
    if unit == "h" and (first, last) in _PART_NAMES:
        words = f"{show_day(origin)} {_PART_NAMES[int(first), int(last)]}"
        return _OWN_NAMES.get(words, words.replace("today", "this"))
    match origin, Measure(last - first, unit):
        case Edge("start", own_unit), Measure(1, _) if own_unit == unit and first in _NEAR_DAYS:
            return _near(unit, first)
        case Edge("start", "week"), Measure(2, "day"):
            return _WEEKENDS.get(int(first))
        case (Date(_, None, None), Measure(1, "year")) | (Date(_, int(), None), Measure(1, "mon")) if first == 0:
            return show_day(origin)
        case Date(int(year), None, None), Measure(10, "year") if first == 0 and year % 10 == 0:
            return f"in the {year}s"
    return None
