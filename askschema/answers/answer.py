"""An answer, and its JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from askschema.store.index import StoredRow

Status = Literal["answered", "no_results", "needs_location", "unsure"]


@dataclass(frozen=True)
class AnswerColumn:
    key: str  # in each row
    label: str
    kind: str  # a value of askschema.schema.Kind
    unit: str | None = None  # of a measure's numbers


@dataclass(frozen=True)
class Alternative:
    """Another reading of the question."""

    understood: str
    program: str


@dataclass(frozen=True)
class Answer:
    status: Status
    text: str
    understood: str = ""
    program: str = ""
    confidence: float = 1.0
    total: int = 0  # all the rows of the result; for an aggregate, those that it is of
    value: float | str | None = None  # an aggregate's result
    rows: tuple[dict[str, Any], ...] = ()  # one page: `name`, `url`, and each column's value as data
    columns: tuple[AnswerColumn, ...] = ()  # `name` first; `url` is among them only if it was asked for
    display: tuple[dict[str, str], ...] = ()  # for each row, each column's value as text to show
    offset: int = 0
    limit: int = 10
    notes: tuple[str, ...] = ()  # what the reader should know besides the text: a near spelling, a radius
    reason: str | None = None  # why there is no answer
    suggestions: tuple[str, ...] = ()  # questions that can be answered
    alternatives: tuple[Alternative, ...] = ()
    feed: str | None = None  # the address of the Atom feed of its rows, relative to a server's root
    related: tuple[dict[str, Any], ...] = ()  # near misses, shaped like `rows`. They are not in `total`
    related_display: tuple[dict[str, str], ...] = ()
    markup: tuple[str, ...] = field(default=(), repr=False)  # each row's normalised entity as JSON; not in `to_dict`
    related_markup: tuple[str, ...] = field(default=(), repr=False)
    stored: tuple[StoredRow, ...] = field(default=(), repr=False)  # all that is known of each of `rows`, if they are
    related_stored: tuple[StoredRow, ...] = field(default=(), repr=False)  # rows of a table; not in `to_dict`

    def to_dict(self) -> dict[str, Any]:
        data = {name: list(value) if isinstance(value, tuple) else value for name, value in vars(self).items()}
        del data["markup"], data["related_markup"], data["stored"], data["related_stored"]
        return data | {name: list(map(asdict, data[name])) for name in ("columns", "alternatives")}


def facts_line(columns: Sequence[AnswerColumn], shown: Mapping[str, str]) -> str:
    """A row of `display` on one line, without its name: "Price: $20 · Rating: 4.5"."""
    return " · ".join(f"{column.label}: {shown[column.key]}" for column in columns[1:] if shown.get(column.key))


def web_address(url: object) -> str | None:
    """A row's `url`, if it is safe to link to."""
    return url if isinstance(url, str) and url.lower().startswith(("http://", "https://")) else None
