"""The flat frame that the parser fills, and the names of its slots.

A mention's slot is an operand, such as `servesCuisine` or `count(award)`. A prefix routes it, or a fixed
condition, through a link: `review>author` goes to the rows that `review` links to, and `<Restaurant.review>id`
to the restaurants that link here. Slots that start with @ fill other parts of the program.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from askschema.schema import Field, Kind, Schema
from askschema.thingtalk import read_operand
from askschema.thingtalk.ast import Count, Distance

LIMIT = "@limit"  # the top 3
NTH = "@nth"  # the second best
ORIGIN = "@origin"  # nearest to the station
ELEMENT = "@element:"  # 3 gold awards: followed by the list's name
UNSAID = "="  # in a fixed label, between LIMIT or NTH and a number that the question doesn't say
EITHER = "@either"  # a fixed label: the conditions are alternatives
OPERATORS = ("is", "not", ">=", ">", "<=", "<")
ROUTE = re.compile(r"(<\w+\.[\w.]+>|[\w.]+>(?!=))?(.*)", re.DOTALL)
COUNT = Field("count", Kind.NUMBER, "count")
DISTANCE = Field("distance", Kind.MEASURE, "distance", unit="m")
WORDS = Field("words", Kind.TEXT, "words")


class Mention(NamedTuple):
    """Words `start` up to `end` are a value for a slot."""

    start: int
    end: int
    slot: str
    operator: str = "is"
    alternative: bool = False  # it is joined to the mention before it by "or"


@dataclass(frozen=True)
class Frame:
    table: str
    mentions: tuple[Mention, ...] = ()
    fixed: tuple[str, ...] = ()  # conditions that have no span, in ThingTalk
    projection: tuple[str, ...] = ()
    order: str = ""  # "duration desc", with " first" if its first rows are asked for
    function: str = ""  # an aggregate, of the projection unless it is count

    @property
    def valued(self) -> set[int]:
        """The places of the words that are in a value."""
        return {at for mention in self.mentions for at in range(mention.start, mention.end)}

    @property
    def sort_key(self) -> str:
        return self.order.removesuffix(" first").rpartition(" ")[0]

    def gaps(self, words: tuple[str, ...]) -> list[tuple[str, ...]]:
        """The words before each value, back to the value before it."""
        ends = (0, *(mention.end for mention in self.mentions))
        return [words[end : mention.start] for end, mention in zip(ends, self.mentions, strict=False)]


def split_route(label: str) -> tuple[str, str]:
    """A label's link prefix, or "", and the rest."""
    found = ROUTE.fullmatch(label)
    assert found
    return found[1] or "", found[2]


def routed_table(schema: Schema, table: str, route: str) -> str:
    if route.startswith("<"):
        return route[1:].split(".")[0]
    return (schema.by_name[table].by_name[route[:-1]].target or table) if route else table


cached_operand = lru_cache(maxsize=4096)(read_operand)


def slot_field(schema: Schema, table: str, slot: str) -> Field:
    """The field, real or worked out, by whose type a slot's words are read. KeyError if the schema has none."""
    if slot.startswith("@"):
        return COUNT if slot in (LIMIT, NTH) else WORDS
    route, text = split_route(slot)
    operand = cached_operand(text)
    if isinstance(operand, Count | Distance):
        return COUNT if isinstance(operand, Count) else DISTANCE
    return schema.by_name[routed_table(schema, table, route)].by_name[operand.name]
