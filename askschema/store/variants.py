"""A row as some of its variants show it."""

from collections.abc import Sequence
from typing import Any

from askschema.records import Cell, Cells, Price, Range, Variant
from askschema.schema import Kind, Table
from askschema.values.ranges import ends
from askschema.values.stock import AVAILABILITY, is_sold_out


def holds_at(variant: Variant, second: int) -> bool:
    return (variant.since is None or variant.since <= second) and (variant.until is None or second < variant.until)


def buyable(variants: Sequence[Variant]) -> list[Variant]:
    return [variant for variant in variants if not is_sold_out(variant.cells.get(AVAILABILITY, ()))]


def joint_cells(table: Table, variants: Sequence[Variant], every: Sequence[Variant]) -> Cells:
    """The values that some of a row's variants have, in its order. Sold-out ones only count if all of them are."""
    shown = buyable(variants) or variants
    cells: dict[str, Sequence[Cell]] = {}
    for name in variants[0].cells:
        field = table.by_name[name]
        held = {cell for variant in shown for cell in variant.cells[name]}
        in_order = dict.fromkeys(cell for variant in every for cell in variant.cells[name])
        values = [cell for cell in in_order if cell in held]
        if len(values) > 1 and field.kind is Kind.MONEY and not field.many:
            values = [_spread(values, field.unit)]
        elif len(values) > 1 and field.kind is Kind.BOOLEAN:
            values = [True]
        cells[name] = values
    return cells


def _spread(prices: Sequence[Any], usual_currency: str | None) -> Price | Range:
    """Several prices as the range from the lowest to the highest, in one currency."""
    amounts: list[Price] = [end for price in prices for end in ends(price)]
    has_usual = any(price.currency == usual_currency for price in amounts)
    currency = usual_currency if has_usual else amounts[0].currency
    amounts = sorted((price for price in amounts if price.currency == currency), key=lambda price: price.amount)
    low, high = amounts[0], amounts[-1]
    return low if low.amount == high.amount else Range(low._replace(former=None), high._replace(former=None))
