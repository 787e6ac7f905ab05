"""Ranges of numbers, measures and prices."""

from collections.abc import Callable
from typing import Any

from askschema.records import Range
from askschema.schema import Field
from askschema.values.value_type import ValueType


def ends(cell: Any) -> tuple[Any, Any]:
    """The lowest and the highest amount that a value is known to cover."""
    if not isinstance(cell, Range):
        return cell, cell
    known = [end for end in cell if end is not None]
    return known[0], known[-1]


def with_ranges(single: ValueType, show_low: Callable[[Field, Any], str] | None = None) -> ValueType:
    """A type whose values may also be ranges. The store keeps the lower end as it does a single value."""

    def show(field: Field, cell: Any) -> str:
        if not isinstance(cell, Range):
            return single.show(field, cell)
        if cell.low is None:
            return f"up to {single.show(field, cell.high)}"
        if cell.high is None:
            return f"from {single.show(field, cell.low)}"
        return f"{(show_low or single.show)(field, cell.low)} to {single.show(field, cell.high)}"

    def to_columns(cell: Any) -> tuple[Any, ...]:
        if not isinstance(cell, Range):
            return (*single.to_columns(cell), None)
        low, high = ends(cell)
        return (*single.to_columns(low), single.to_columns(high)[0])

    def from_json(stored: Any) -> Any:
        if not _is_range(stored):
            return single.from_json(stored)
        return Range(*(None if end is None else single.from_json(end) for end in stored))

    def _is_range(stored: Any) -> bool:
        if "currency" in single.columns:  # a price is itself a list, which starts with its amount
            return not isinstance(stored[0], int | float)
        return isinstance(stored, list)

    return ValueType(single.read, show, {**single.columns, "high": "DOUBLE"}, to_columns, from_json, ("high",))
