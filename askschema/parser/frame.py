"""The flat frame that the parser fills. `programs.py` turns one into ThingTalk, and `alignment.py` does the reverse."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from askschema.schema import WORDS, Field, Kind, Schema, Table
from askschema.thingtalk import ast
from askschema.thingtalk.scope import Scope

OPERATORS = ("is", "not", ">=", ">", "<=", "<")
WHOLE_NUMBER = Field("number", Kind.NUMBER, "number")
FREE_TEXT = Field("text", Kind.TEXT, "text")


@dataclass(frozen=True, slots=True)
class Route:
    """A link that a condition crosses, to be about the rows at its other end."""

    link: str
    owner: str | None = None  # the table that has the link, where it points at the frame's table


class Role(StrEnum):
    """What a value does in the program."""

    CONDITION = "condition"  # rated over 4
    OTHER_ROW = "row"  # rated higher than Blue Fig: the name of the row that a condition compares with
    LIMIT = "limit"  # the top 3
    NTH = "nth"  # the second best
    ORIGIN = "origin"  # nearest to the station
    ELEMENT = "element"  # 3 gold awards: which items of a list are counted


@dataclass(frozen=True, slots=True)
class Slot:
    """Where a value of the question goes."""

    role: Role
    operand: ast.Operand | None = None  # what a condition tests, or the list that an element is of
    route: Route | None = None


LIMIT, NTH, ORIGIN = Slot(Role.LIMIT), Slot(Role.NTH), Slot(Role.ORIGIN)
SEARCH = Slot(Role.CONDITION, ast.Property(WORDS))


class Mention(NamedTuple):
    """Words `start` up to `end` are a value for a slot."""

    start: int
    end: int
    slot: Slot
    operator: str = "is"
    alternative: bool = False  # it is joined to the mention before it by "or"


@dataclass(frozen=True, slots=True)
class FixedCondition:
    """A condition whose value is not among the question's words: "cheap"."""

    condition: ast.Condition
    route: Route | None = None


@dataclass(frozen=True, slots=True)
class FixedNumber:
    """A limit or a rank that the question doesn't say as a number."""

    slot: Slot
    number: int


class Mode(StrEnum):
    """What holds of a question as a whole."""

    EITHER = "either"  # its conditions are alternatives
    QUOTE = "quote"  # no property answers it, but a sentence of the row may
    MONITOR = "monitor"  # it is to stand: "tell me when"


Fixed = FixedCondition | FixedNumber | Mode


@dataclass(frozen=True, slots=True)
class Order:
    key: ast.Operand
    descending: bool
    first: bool = False  # only its first rows are asked for


@dataclass(frozen=True, slots=True)
class Frame:
    table: str
    mentions: tuple[Mention, ...] = ()  # in the question's order
    fixed: tuple[Fixed, ...] = ()
    projection: tuple[ast.Operand, ...] = ()
    order: Order | None = None
    function: str | None = None  # an aggregate, of the projection unless it is count

    @property
    def fixed_conditions(self) -> list[FixedCondition]:
        return [each for each in self.fixed if isinstance(each, FixedCondition)]

    def outside_values(self, words: tuple[str, ...]) -> list[str]:
        """The question's words that are in no mention."""
        inside = {at for mention in self.mentions for at in range(mention.start, mention.end)}
        return [word for at, word in enumerate(words) if at not in inside]


def routed_table(schema: Schema, table: str, route: Route | None) -> Table:
    """The table at the end of a route."""
    if route is None:
        return schema.by_name[table]
    return schema.by_name[route.owner or schema.by_name[table].by_name[route.link].target or table]


def compared_field(schema: Schema, table: str, slot: Slot) -> Field:
    """The field that a slot's operator is about. Where the value is another row's name, it is not the value's own."""
    return slot_field(schema, table, replace(slot, role=Role.CONDITION) if slot.role is Role.OTHER_ROW else slot)


def slot_field(schema: Schema, table: str, slot: Slot) -> Field:
    """The field, real or worked out, by whose type a slot's words are read."""
    if slot.role in (Role.LIMIT, Role.NTH):
        return WHOLE_NUMBER
    if slot.role is Role.OTHER_ROW:
        return schema.by_name[table].by_name["id"]
    if slot.role is not Role.CONDITION or slot.operand is None:
        return FREE_TEXT
    return Scope((routed_table(schema, table, slot.route),)).field(slot.operand)
