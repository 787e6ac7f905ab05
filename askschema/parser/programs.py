"""From a filled frame to its ThingTalk."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from askschema.parser.frame import (
    EITHER,
    ELEMENT,
    LIMIT,
    NTH,
    ORIGIN,
    UNSAID,
    Frame,
    Mention,
    cached_operand,
    routed_table,
    slot_field,
    split_route,
)
from askschema.schema import Field, Kind, Schema
from askschema.sentence import Sentence
from askschema.thingtalk import ast, match, read_condition
from askschema.thingtalk.trees import all_of, any_of
from askschema.values import READ_KINDS, Period, compare, read_quantity
from askschema.values.numbers import read_number, read_ordinal

cached_condition = lru_cache(maxsize=4096)(read_condition)
TITLED = (Kind.NAME, Kind.LINK)  # a title may start or end with any word
MARKS = frozenset({",", "-"})
JOINING = MARKS | {"of", "and", "or", "with", "that", "from"}


class Unfit(Exception):
    """The frame's parts don't make a program."""


def read_mention(sentence: Sentence, start: int, end: int, slot: str, field: Field) -> ast.Value | Period | None:
    text = sentence.span(start, end)
    if slot in (LIMIT, NTH):
        number = read_number(text) if slot == LIMIT else read_ordinal(text)
        return ast.Number(number) if number and number >= 1 and number == int(number) else None
    if field.kind in READ_KINDS:
        return read_quantity(field, text, sentence.before(start), sentence.after(end))
    text = text.strip('" ').removeprefix("the ")
    dangles = not (MARKS if field.kind in TITLED else JOINING).isdisjoint(
        (sentence.words[start], sentence.words[end - 1])
    )
    is_in_oregon = text.endswith(", or") and sentence.words[start] not in JOINING
    return ast.Text(text) if any(map(str.isalnum, text)) and (is_in_oregon or not dangles) else None


def build_program(frame: Frame, sentence: Sentence, schema: Schema) -> ast.Query:
    return _Builder(frame, sentence, schema).program()


class _Clause(NamedTuple):
    route: str
    condition: ast.Condition
    alternative: bool = False  # "or" comes before it
    single: ast.Operand | None = None  # what it tests, if a row has just one such value


class _Builder:
    def __init__(self, frame: Frame, sentence: Sentence, schema: Schema) -> None:
        self.frame, self.sentence, self.schema = frame, sentence, schema
        extras = [mention for mention in frame.mentions if mention.slot.startswith("@")]
        self.extras = {mention.slot: self.value(mention) for mention in extras}
        if len(extras) > len(self.extras):
            raise Unfit
        for slot, _, number in (label.partition(UNSAID) for label in frame.fixed if label.startswith((LIMIT, NTH))):
            self.extras.setdefault(slot, ast.Number(int(number)))
        self.unused = set(self.extras)

    def program(self) -> ast.Query:
        frame = self.frame
        query: ast.Query = ast.Source(self.schema.namespace, frame.table)
        order = frame.order.removesuffix(" first")
        key = self.operand(frame.sort_key) if order else None
        if conditions := self.conditions():
            query = ast.Filter(query, (any_of if EITHER in frame.fixed else all_of)(conditions))
        if key:
            query = ast.Sort(query, key, order.endswith(" desc"))
        limit, nth = self.extra(LIMIT), self.extra(NTH) if order else None
        if limit or nth or order != frame.order:
            first, count = (int(value.value) if isinstance(value, ast.Number) else 1 for value in (nth, limit))
            query = ast.Slice(query, first, count)
        operands = tuple(map(self.operand, frame.projection))
        if self.unused or (frame.function and len(operands) != (frame.function != "count")):
            raise Unfit
        if frame.function:
            return ast.Aggregate(query, frame.function, *operands)
        return ast.Project(query, operands) if operands else query

    def value(self, mention: Mention) -> ast.Value | Period:
        field = slot_field(self.schema, self.frame.table, mention.slot)
        value = read_mention(self.sentence, mention.start, mention.end, mention.slot, field)
        if value is None:
            raise Unfit
        return value

    def extra(self, slot: str) -> ast.Value | Period | None:
        self.unused.discard(slot)
        return self.extras.get(slot)

    def operand(self, text: str) -> ast.Operand:
        operand = cached_operand(text)
        if isinstance(operand, ast.Distance) and isinstance(place := self.extra(ORIGIN), ast.Text):
            return replace(operand, origin=ast.Location(place.text))
        slot = ELEMENT + operand.property.name if isinstance(operand, ast.Count) else ""
        if isinstance(operand, ast.Count) and slot in self.unused and isinstance(words := self.extra(slot), ast.Text):
            return replace(operand, condition=ast.Compare("=~", ast.Property("value"), words))
        return operand

    def conditions(self) -> list[ast.Condition]:
        by_route: dict[str, list[ast.Condition]] = defaultdict(list)
        # Two values that one row can't both have are alternatives: "red and blue shirts".
        exclusive: dict[tuple[str, ast.Operand], int] = {}
        for route, condition, alternative, single in [*self.mentioned(), *self.fixed()]:
            group = by_route[route]
            at = len(group) - 1 if alternative else exclusive.get((route, single), -1) if single else -1
            if at >= 0:
                group[at] = any_of([group[at], condition])
                continue
            if single:
                exclusive[route, single] = len(group)
            group.append(condition)
        return by_route.pop("", []) + [self.linked(route, group) for route, group in by_route.items()]

    def mentioned(self) -> list[_Clause]:
        found: list[_Clause] = []
        slots: set[str] = set()
        for mention in self.frame.mentions:
            if mention.slot.startswith("@"):
                continue
            route, text = split_route(mention.slot)
            field, value = slot_field(self.schema, self.frame.table, mention.slot), self.value(mention)
            operand = self.operand(text)
            if isinstance(value, ast.Text):
                condition: ast.Condition = match(field, value.text, self.schema.namespace)
                condition = ast.Not(condition) if mention.operator == "not" else condition
            else:
                condition = compare(operand, field, mention.operator, value)
            single = mention.operator == "is" and not field.many and field.kind not in (Kind.HOURS, Kind.PROSE)
            if single and mention.slot in slots and not self.may_follow(mention, field):
                raise Unfit
            found.append(_Clause(route, condition, mention.alternative and bool(found), operand if single else None))
            slots.update([mention.slot] if single else [])
        return found

    def may_follow(self, second: Mention, field: Field) -> bool:
        """Whether a second value for one property is listed as such. Else the two are one value, cut in half."""
        joiners = {"or"} if field.kind in TITLED else {"and", ",", "or", "&", "/"}
        return not joiners.isdisjoint(self.sentence.words[max(second.start - 6, 0) : second.start])

    def fixed(self) -> list[_Clause]:
        found = []
        for label in self.frame.fixed:
            if not label.startswith("@"):
                route, text = split_route(label)
                condition = cached_condition(text)
                match condition:
                    case ast.Compare("==", operand, ast.Member()):
                        found.append(_Clause(route, condition, single=operand))
                    case _:
                        found.append(_Clause(route, condition))
        return found

    def linked(self, route: str, conditions: list[ast.Condition]) -> ast.Condition:
        other = ast.Source(self.schema.namespace, routed_table(self.schema, self.frame.table, route))
        own_name = ast.Property("id")
        if route.startswith("<"):
            link = ast.Property(route[1:-1].split(".", 1)[1])
            linking = ast.Project(ast.Filter(other, all_of(conditions)), (link,))
            return ast.Compare("in_array", own_name, ast.Exists(linking))
        many = self.schema.by_name[self.frame.table].by_name[route[:-1]].many
        belongs = ast.Compare("in_array" if many else "==", own_name, ast.Property(route[:-1]))
        return ast.Exists(ast.Filter(other, all_of([belongs, *conditions])))
