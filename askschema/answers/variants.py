"""Words for the variants of a row."""

from collections.abc import Sequence

from askschema.records import Variant
from askschema.store.index import StoredRow
from askschema.store.variants import buyable
from askschema.values.stock import AVAILABILITY, OPTIONS

_MAX_LABELS = 12


def values_among(variants: Sequence[Variant], name: str) -> list[str]:
    return list(dict.fromkeys(str(cell) for variant in variants for cell in variant.cells.get(name, ())))


def variant_labels(item: StoredRow, options: Sequence[str], *, in_stock: bool = False) -> list[str]:
    """The combinations of some options that a row comes in: "red / S", "blue / M"."""

    def label_of(variant: Variant) -> str:
        return " / ".join(str(cell) for name in options for cell in variant.cells.get(name, ()))

    wanted = set(map(label_of, buyable(item.variants) if in_stock else item.variants))
    labels = [label for label in dict.fromkeys(map(label_of, item.variants)) if label and label in wanted]
    if len(labels) > _MAX_LABELS:
        return [*labels[:_MAX_LABELS], f"{len(labels) - _MAX_LABELS} more"]
    return labels


def with_variant(item: StoredRow, name: str) -> str:
    """A row's name with what sets the variants that matched apart from its others: "Dune Shirt in red / M"."""
    chosen = (values_among(item.matched, option) for option in OPTIONS if len(values_among(item.variants, option)) > 1)
    label = " / ".join(values[0] for values in chosen if len(values) == 1)
    return f"{name} in {label}" if label else name


def sold_out_options(item: StoredRow, asked: str) -> dict[str, list[str]]:
    """By option, the values that only sold-out variants have. `asked` is one option, or availability for all."""
    left, found = buyable(item.matched), {}
    for option in OPTIONS:
        if asked in (option, AVAILABILITY):
            in_stock = values_among(left, option)
            found[option] = [value for value in values_among(item.matched, option) if value not in in_stock]
    return {option: values for option, values in found.items() if values}
