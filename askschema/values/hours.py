"""Opening hours."""

from collections.abc import Sequence
from typing import Any

from askschema.english import WEEKDAYS
from askschema.records import Opening
from askschema.schema import Field
from askschema.thingtalk.ast import Value
from askschema.values.dates import read_day_of_opening
from askschema.values.times import clock, read_time
from askschema.values.value_type import Span, ValueType


def _read(field: Field, span: Span) -> Value | None:
    return read_time(*span) or read_day_of_opening(span.text)


def show_week(openings: Sequence[Any]) -> list[str]:
    """Opening hours, with runs of equal days together."""
    runs: list[tuple[list[str], str]] = []
    for weekday in range(7):
        stretches = sorted(each for each in openings if each.weekday == weekday)
        hours = " and ".join(
            "all day" if each.closes - each.opens >= 1439 else f"{clock(each.opens)} to {clock(each.closes)}"
            for each in stretches
        )
        if not runs or runs[-1][1] != hours:
            runs.append(([], hours))
        runs[-1][0].append(WEEKDAYS[weekday][:3].capitalize())
    spans = ((days[0] if len(days) == 1 else f"{days[0]}–{days[-1]}", hours) for days, hours in runs if hours)
    return [f"{'every day' if span == 'Mon–Sun' else span} {hours}" for span, hours in spans]


def _to_columns(opening: Opening) -> tuple[int, int]:
    return opening.weekday * 1440 + opening.opens, opening.weekday * 1440 + opening.closes


_COLUMNS = {"opens": "SMALLINT", "closes": "SMALLINT"}  # minutes from the start of Monday
HOURS = ValueType(
    _read, lambda field, opening: show_week([opening])[0], _COLUMNS, _to_columns, lambda stored: Opening(*stored)
)
