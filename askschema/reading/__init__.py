"""Reading the values in a question: ordinary code, by the field's type."""

from askschema.reading.dates import Period, read_date, read_day_of_opening
from askschema.reading.numbers import read_number, read_rating
from askschema.reading.quantities import read_measure, read_money
from askschema.reading.times import read_time
from askschema.schema import Field, Kind
from askschema.thingtalk.ast import Number, Value
from askschema.thingtalk.units import UNITS

READ_KINDS = frozenset({Kind.NUMBER, Kind.RATING, Kind.MEASURE, Kind.MONEY, Kind.DATE, Kind.TIME, Kind.HOURS})
LONGEST_VALUE = 7  # words


def read_quantity(field: Field, text: str, before: str = "", after: str = "") -> Value | Period | None:
    """What `text` means as a value of a field of one of READ_KINDS, between the words `before` and `after`."""
    match field.kind:
        case Kind.NUMBER | Kind.RATING:
            number = read_rating(text, after, field.scale) if field.kind == Kind.RATING else read_number(text)
            return None if number is None else Number(number)
        case Kind.MEASURE:
            return read_measure(text, after, UNITS[field.unit or "s"].base)
        case Kind.MONEY:
            return read_money(text, before, after, field.unit or "usd")
        case Kind.DATE:
            return read_date(text)
        case Kind.TIME:
            return read_time(text, before, after)
        case _:
            return read_time(text, before, after) or read_day_of_opening(text)
