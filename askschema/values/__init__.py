"""The types of value that have an order, each in one module: how it is read from a question, stored and shown.

A new type is a `Kind`, a module here with an entry in VALUE_TYPES, and a reader of its markup in schemaorg.
"""

from askschema.schema import Field, Kind
from askschema.thingtalk.ast import Period, Value
from askschema.values import dates, hours, levels, measures, money, numbers, times
from askschema.values.conditions import compare
from askschema.values.value_type import Span, ValueType

__all__ = ["LONGEST_VALUE", "READ_KINDS", "VALUE_TYPES", "Period", "compare", "read_quantity"]

VALUE_TYPES: dict[Kind, ValueType] = {
    Kind.NUMBER: numbers.NUMBER,
    Kind.RATING: numbers.RATING,
    Kind.MEASURE: measures.MEASURE,
    Kind.MONEY: money.MONEY,
    Kind.DATE: dates.DATE,
    Kind.TIME: times.TIME,
    Kind.HOURS: hours.HOURS,
}
_READERS = {kind: value_type.read for kind, value_type in VALUE_TYPES.items()} | {Kind.PRICE_LEVEL: levels.read_level}
READ_KINDS = frozenset(_READERS)
LONGEST_VALUE = 7  # words


def read_quantity(field: Field, text: str, before: str = "", after: str = "") -> Value | Period | None:
    """What `text` means as a value of a field of one of READ_KINDS, between the words `before` and `after`."""
    if field.kind is Kind.RATING and after.partition(" ")[0] in money.CURRENCIES:  # "well rated, under 5 euros"
        return None
    return _READERS[field.kind](field, Span(text, before, after))
