"""What a query returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from askschema.records import Cell
from askschema.store.index import StoredRow
from askschema.store.lifetimes import Lapse
from askschema.thingtalk import ast


class ResultRow(NamedTuple):
    items: tuple[StoredRow, ...]  # two after a join
    values: Mapping[ast.Operand, tuple[Cell, ...]]  # of a list of quantities, those that passed the filter
    lapse: Lapse | None = None


@dataclass(frozen=True)
class Page:
    total: int
    rows: tuple[ResultRow, ...]
    tied: int = 0  # the rows that a slice left out, though they sort level with one that it took


class Summary(NamedTuple):
    """A sum, average, minimum or maximum. Money has one for each currency."""

    value: float
    currency: str | None
    size: int  # the number of values that it is of
