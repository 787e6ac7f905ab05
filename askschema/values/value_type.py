"""What each type of value defines."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from askschema.schema import Field
from askschema.thingtalk.ast import Period, Value


class Span(NamedTuple):
    """The words of a question that may be a value, with those on either side."""

    text: str
    before: str = ""
    after: str = ""


@dataclass(frozen=True)
class ValueType:
    read: Callable[[Field, Span], Value | Period | None]  # from a question; None if the words are no such value
    show: Callable[[Field, Any], str]  # a row's value, as an answer says it
    columns: Mapping[str, str]  # what the store compares it by: each column's name and SQL type
    to_columns: Callable[[Any], tuple[Any, ...]]  # a row's value in those columns
    from_json: Callable[[Any], Any] = lambda stored: stored  # a row's value, from the JSON that the store keeps
    rare_columns: tuple[str, ...] = ()  # empty on most sites, where queries leave them out
