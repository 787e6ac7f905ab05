"""The colour and size of variants that state them only in their names: "Dune Shirt - Red / M"."""

import re
from collections.abc import Sequence
from pathlib import Path

from askschema.values.sizes import letter_sizes
from schemaorg.normalise.text import leading_words

_LINES = Path(__file__).with_name("colors.txt").read_text("utf-8").splitlines()
_COLORS = frozenset(word for line in _LINES if not line.startswith("#") for word in line.split())
_SEPARATOR = re.compile(r" [-–—/|] |, ")
_NAMED = re.compile(r"(?i)(colou?r|size):? +(.+)")
_MEASURED_SIZE = re.compile(
    r"(?i)one size|os|(?:us|uk|eu) ?\d[\d.]*|\d[\d.]*(?: ?x ?\d+)? ?(?:oz|fl oz|ml|l|g|kg|lbs?|cm|mm|in|ft|\")?"
)
_LONGEST_OPTION = 40  # characters


def options_in_names(product: str, names: Sequence[str]) -> list[dict[str, str]]:
    """For each name, its `color`, its `size`, and as `variant` whatever else sets it apart."""
    if len(set(names)) < 2:
        return [{} for _ in names]
    pieces = [_pieces(label) for label in _labels(product, names)]
    is_regular = len({len(each) for each in pieces}) == 1
    kinds = [_kind(column) for column in zip(*pieces, strict=True)] if is_regular else []
    found = []
    for own in pieces:
        options: dict[str, str] = {}
        for position, piece in enumerate(own):
            kind = kinds[position] if is_regular else _kind([piece])
            kind = "variant" if kind in options else kind
            value = named[2] if (named := _NAMED.fullmatch(piece)) else piece
            options[kind] = f"{options[kind]} / {value}" if kind in options else value
        found.append(options)
    return found


def _labels(product: str, names: Sequence[str]) -> list[str]:
    """The names without the product's own, or else without the words that they all start with."""
    if any(name.lower().startswith(product.lower()) for name in names):
        return [name[len(product) :] if name.lower().startswith(product.lower()) else name for name in names]
    if any(_SEPARATOR.search(name) for name in names) and " - " not in names[0]:
        return list(names)
    shared = len(leading_words(names))
    return [" ".join(name.split()[shared:]) for name in names]


def _pieces(label: str) -> list[str]:
    pieces = [piece for piece in _SEPARATOR.split(label.strip(" -–—/|,:()")) if 0 < len(piece) <= _LONGEST_OPTION]
    if len(pieces) == 1 and not letter_sizes(pieces[0]):
        color, _, size = pieces[0].rpartition(" ")
        if letter_sizes(size) and _kind([color]) == "color":
            return [color, size]
    return pieces


def _kind(values: Sequence[str]) -> str:
    if named := _NAMED.fullmatch(values[0]):
        return "size" if named[1].lower() == "size" else "color"
    sizes = sum(bool(letter_sizes(value) or _MEASURED_SIZE.fullmatch(value)) for value in values)
    if 2 * sizes > len(values):
        return "size"
    colors = sum(not _COLORS.isdisjoint(re.findall(r"[a-z]+", value.lower())) for value in values)
    return "color" if 2 * colors >= len(values) else "variant"
