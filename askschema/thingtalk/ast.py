"""The syntax tree of a ThingTalk query. Nodes are immutable and compare by value."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Text:
    text: str


@dataclass(frozen=True, slots=True)
class Entity:
    """`null^^type("name")`"""

    type: str
    name: str


@dataclass(frozen=True, slots=True)
class Number:
    value: float


@dataclass(frozen=True, slots=True)
class Boolean:
    value: bool


@dataclass(frozen=True, slots=True)
class Member:
    """`enum cheap`"""

    name: str


@dataclass(frozen=True, slots=True)
class Measure:
    amount: float
    unit: str


@dataclass(frozen=True, slots=True)
class Money:
    amount: float
    currency: str


@dataclass(frozen=True, slots=True)
class Time:
    hour: int
    minute: int = 0


@dataclass(frozen=True, slots=True)
class Date:
    """A year, a month or a day. Without a year, it is in the current one."""

    year: int | None
    month: int | None = None
    day: int | None = None


@dataclass(frozen=True, slots=True)
class Weekday:
    """`new Date(enum sunday)`"""

    name: str


@dataclass(frozen=True, slots=True)
class Now:
    pass


@dataclass(frozen=True, slots=True)
class Edge:
    """`$start_of(unit)` or `$end_of(unit)`"""

    edge: str  # "start" or "end"
    unit: str


@dataclass(frozen=True, slots=True)
class Sum:
    """A date or a measure, plus or minus a measure."""

    left: Value
    sign: str  # "+" or "-"
    right: Measure


@dataclass(frozen=True, slots=True)
class Period:
    """From `start` up to, but not including, `end`. With no end, it runs up to the present.

    ThingTalk has no such value, and writes it as two bounds.
    """

    start: Moment | Time
    end: Moment | Time | None


@dataclass(frozen=True, slots=True)
class Location:
    name: str


@dataclass(frozen=True, slots=True)
class Here:
    """`$location.current_location`"""


@dataclass(frozen=True, slots=True)
class Array:
    items: tuple[Value, ...]


@dataclass(frozen=True, slots=True)
class Property:
    """A field by its dotted name. Also `value` inside a count, and `first.x` or `second.x` after a join."""

    name: str


@dataclass(frozen=True, slots=True)
class Count:
    """`count(award)` or `count(award filter value =~ "gold")`"""

    property: Property
    condition: Condition | None = None


@dataclass(frozen=True, slots=True)
class Distance:
    property: Property
    origin: Location | Here


@dataclass(frozen=True, slots=True)
class Distinct:
    """`_each.brand`. A projection of it has one row for each value, which stands for the group of rows that have it."""

    property: Property


@dataclass(frozen=True, slots=True)
class Total:
    """`avg(offers.price)`, over the rows of a group. Their number is `count(id)`."""

    function: str  # sum, avg, min, max
    property: Property


@dataclass(frozen=True, slots=True)
class Compare:
    """`left operator right`, or `operator(left, right)`. The right side may be `any(query)`.

    It is a Period only in a normal form.
    """

    operator: str  # ==, >=, <=, =~, contains, contains~, in_array, in_array~
    left: Operand
    right: Value | Property | Exists


@dataclass(frozen=True, slots=True)
class Exists:
    """`any(query)`: as a condition, that it has a row; as a value, its one projected column."""

    query: Query


@dataclass(frozen=True, slots=True)
class Unconstrained:
    """`true(priceRange)`, which holds for every row."""

    property: Property


@dataclass(frozen=True, slots=True)
class Not:
    condition: Condition


@dataclass(frozen=True, slots=True)
class And:
    conditions: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class Or:
    conditions: tuple[Condition, ...]


@dataclass(frozen=True, slots=True)
class Source:
    """`@namespace.table()`"""

    namespace: str
    table: str


@dataclass(frozen=True, slots=True)
class Filter:
    query: Query
    condition: Condition


@dataclass(frozen=True, slots=True)
class Project:
    query: Query
    operands: tuple[Operand, ...]


@dataclass(frozen=True, slots=True)
class Sort:
    query: Query
    key: Operand
    descending: bool


@dataclass(frozen=True, slots=True)
class Slice:
    query: Query
    first: int  # counted from 1
    count: int = 1


@dataclass(frozen=True, slots=True)
class Aggregate:
    query: Query
    function: str  # count, sum, avg, min, max
    operand: Operand | None = None  # None for count


@dataclass(frozen=True, slots=True)
class Join:
    left: Query
    right: Query


@dataclass(frozen=True, slots=True)
class Monitor:
    """`monitor(query) => notify`: a standing question. It is always the whole program."""

    query: Query


Moment = Date | Weekday | Now | Edge | Sum
Value = Text | Entity | Number | Boolean | Member | Measure | Money | Time | Moment | Period | Location | Here | Array
Operand = Property | Count | Distance | Distinct | Total
Condition = Compare | Exists | Unconstrained | Not | And | Or
Query = Source | Filter | Project | Sort | Slice | Aggregate | Join | Monitor
