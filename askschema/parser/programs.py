"""From a filled frame to its ThingTalk."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from askschema.errors import AskSchemaError
from askschema.parser.frame import (
    LIMIT,
    NTH,
    ORIGIN,
    SEARCH,
    FixedNumber,
    Frame,
    Mention,
    Mode,
    Role,
    Route,
    Slot,
    compared_field,
    routed_table,
    slot_field,
)
from askschema.schema import ANSWER, Field, Kind, Schema
from askschema.sentence import Sentence
from askschema.thingtalk import ast, check, match
from askschema.thingtalk.grouping import GROUP_SIZE
from askschema.thingtalk.trees import all_of, any_of, filtered, walk
from askschema.values import READ_KINDS, Period, compare, read_quantity
from askschema.values.numbers import read_number, read_ordinal

TITLED = (Kind.NAME, Kind.LINK)  # a title may start or end with any word
MARKS = frozenset({",", "-"})
JOINING = MARKS | {"of", "and", "or", "with", "that", "from"}
LISTING = frozenset({"and", ",", "or", "nor", "&", "/"})
CONDITIONS = (Role.CONDITION, Role.OTHER_ROW)
# How ThingTalk writes each of a mention's operators: a comparison, and whether that is negated.
COMPARISONS = {
    "is": ("==", False),
    "not": ("==", True),
    ">=": (">=", False),
    "<": (">=", True),
    "<=": ("<=", False),
    ">": ("<=", True),
}
LIST_REACH = 6  # words, from a list's joining word to its next value


class Unfit(Exception):
    """A frame's parts don't make a program, or a program has no frame."""


def read_mention(sentence: Sentence, start: int, end: int, slot: Slot, field: Field) -> ast.Value | Period | None:
    """What some words of a sentence mean as a slot's value. None if they can't be one."""
    text = sentence.span(start, end)
    if slot.role in (Role.LIMIT, Role.NTH):
        number = read_number(text) if slot.role is Role.LIMIT else read_ordinal(text)
        return ast.Number(number) if number and number >= 1 and number == int(number) else None
    if field.kind in READ_KINDS:
        return read_quantity(field, text, sentence.before(start), sentence.after(end))
    text = sentence.name(start, end).strip('" ').removeprefix("the ")
    loose_ends = MARKS if field.kind in TITLED else JOINING
    ends_in_oregon = text.endswith(", or")
    if sentence.words[start] in loose_ends or (sentence.words[end - 1] in loose_ends and not ends_in_oregon):
        return None
    return ast.Text(text) if any(map(str.isalnum, text)) else None


def build_program(frame: Frame, sentence: Sentence, schema: Schema) -> ast.Query:
    """Raises Unfit if the frame's parts don't go together."""
    return _Builder(frame, sentence, schema).program()


def checked_program(frame: Frame, sentence: Sentence, schema: Schema) -> ast.Query | None:
    """A frame's program, if it has one that type-checks."""
    try:
        query = build_program(frame, sentence, schema)
        check(query, schema)
    except (Unfit, AskSchemaError):
        return None
    return query


class _Clause(NamedTuple):
    route: Route | None
    condition: ast.Condition
    alternative: bool = False  # "or" comes before it
    settles: Hashable = None  # what it gives a value to, if a row has just one such value


class _Builder:
    def __init__(self, frame: Frame, sentence: Sentence, schema: Schema) -> None:
        self.frame = _with_stated_alternatives(_with_whole_searches(frame), sentence)
        self.sentence, self.schema = sentence, schema
        self.source = ast.Source(schema.namespace, frame.table)
        # The values that are no condition of their own. Each must find its place in the program.
        self.arguments: dict[Slot, ast.Value | Period] = {}
        for mention in frame.mentions:
            if mention.slot in self.arguments:
                raise Unfit
            if mention.slot.role not in CONDITIONS:
                self.arguments[mention.slot] = self.value(mention)
        for fixed in frame.fixed:
            if isinstance(fixed, FixedNumber):
                self.arguments.setdefault(fixed.slot, ast.Number(fixed.number))
        self.unused = set(self.arguments)

    def program(self) -> ast.Query:
        frame, conditions = self.frame, self.conditions()
        of_groups = [condition for condition in conditions if _tests_group(condition)]
        of_rows = [condition for condition in conditions if condition not in of_groups]
        operands = tuple(map(self.operand, frame.projection))
        query: ast.Query = self.source
        if Mode.EITHER in frame.fixed and "or" not in self.sentence.words:
            raise Unfit
        if of_rows:
            query = ast.Filter(query, any_of(of_rows) if Mode.EITHER in frame.fixed else all_of(of_rows))
        if Mode.QUOTE in frame.fixed:
            query = filtered(query, ast.Compare("=~", ast.Property(ANSWER), ast.Text(self.sentence.text)))
        if any(isinstance(operand, ast.Distinct) for operand in operands):
            key_first = sorted(operands, key=lambda operand: not isinstance(operand, ast.Distinct))
            query, operands = ast.Project(query, tuple(key_first)), ()
        elif of_groups or (frame.order and frame.order.key == GROUP_SIZE) or GROUP_SIZE in operands:
            raise Unfit
        query = self.ordered(ast.Filter(query, all_of(of_groups)) if of_groups else query)
        if self.unused:
            raise Unfit
        if frame.function:
            if len(operands) != (0 if frame.function == "count" else 1):
                raise Unfit
            query = ast.Aggregate(query, frame.function, *operands)
        elif operands:
            query = ast.Project(query, operands)
        return ast.Monitor(query) if Mode.MONITOR in frame.fixed else query

    def ordered(self, query: ast.Query) -> ast.Query:
        """The rows, sorted and sliced."""
        order = self.frame.order
        if order:
            query = ast.Sort(query, self.operand(order.key), order.descending)
        first, count = self.argument(NTH), self.argument(LIMIT)
        if first or count or (order and order.first):
            return ast.Slice(query, _whole(first), _whole(count))
        return query

    def value(self, mention: Mention) -> ast.Value | Period:
        field = slot_field(self.schema, self.frame.table, mention.slot)
        value = read_mention(self.sentence, mention.start, mention.end, mention.slot, field)
        if value is None:
            raise Unfit
        return value

    def argument(self, slot: Slot) -> ast.Value | Period | None:
        self.unused.discard(slot)
        return self.arguments.get(slot)

    def operand(self, operand: ast.Operand) -> ast.Operand:
        """An operand with the place that it is measured from, or the kind of item that it counts."""
        if isinstance(operand, ast.Distance) and isinstance(place := self.argument(ORIGIN), ast.Text):
            return replace(operand, origin=ast.Location(place.text))
        if isinstance(operand, ast.Count) and (slot := Slot(Role.ELEMENT, operand.property)) in self.unused:
            words = self.argument(slot)
            assert isinstance(words, ast.Text)
            return replace(operand, condition=ast.Compare("=~", ast.Property("value"), words))
        return operand

    def conditions(self) -> list[ast.Condition]:
        """Those on the table itself, then one for each link that is crossed."""
        by_route: dict[Route | None, list[ast.Condition]] = defaultdict(list)
        settled: dict[tuple[Route | None, Hashable], int] = {}
        for route, condition, alternative, settles in [*self.mentioned(), *self.fixed()]:
            group = by_route[route]
            if alternative and group:
                group[-1] = any_of([group[-1], condition])
            elif (route, settles) in settled:  # one row can't have both: "red and blue shirts"
                at = settled[route, settles]
                group[at] = any_of([group[at], condition])
            else:
                if settles:
                    settled[route, settles] = len(group)
                group.append(condition)
        own = by_route.pop(None, [])
        return own + [self.linked(route, group) for route, group in by_route.items() if route]

    def mentioned(self) -> list[_Clause]:
        clauses: list[_Clause] = []
        earlier: set[tuple[Slot, str, bool]] = set()
        for mention in self.frame.mentions:
            slot = mention.slot
            if slot.role not in CONDITIONS or slot.operand is None:
                continue
            operand = self.operand(slot.operand)
            field = compared_field(self.schema, self.frame.table, slot)
            has_one_value = not field.many and field.kind not in (Kind.HOURS, Kind.PROSE) and slot != SEARCH
            is_clock = isinstance(self.value(mention), ast.Time)  # a date may be given both a day and a time
            if has_one_value and (slot, mention.operator, is_clock) in earlier and not self.is_listed(mention, field):
                raise Unfit
            earlier.add((slot, mention.operator, is_clock))
            settles = (operand, is_clock) if has_one_value and mention.operator == "is" else None
            clauses.append(_Clause(slot.route, self.condition(mention, operand, field), mention.alternative, settles))
        return clauses

    def condition(self, mention: Mention, operand: ast.Operand, field: Field) -> ast.Condition:
        value = self.value(mention)
        if not isinstance(value, ast.Text):
            return compare(operand, field, mention.operator, value)
        if mention.slot.role is Role.OTHER_ROW:
            other = ast.Filter(self.source, ast.Compare("=~", ast.Property("id"), value))
            symbol, is_negated = COMPARISONS[mention.operator]
            condition = ast.Compare(symbol, operand, ast.Exists(ast.Project(other, (operand,))))
        else:
            condition, is_negated = match(field, value.text, self.schema.namespace), mention.operator == "not"
        return ast.Not(condition) if is_negated else condition

    def is_listed(self, second: Mention, field: Field) -> bool:
        """Whether a second value for one property is listed as such. Else the two are one value, cut in half."""
        if second.alternative:
            return True
        if second.operator not in ("is", "not"):  # "under 1 hour and 10 minutes" is one bound
            return False
        joiners = {"or", "nor"} if field.kind in TITLED else LISTING
        return not joiners.isdisjoint(self.sentence.words[max(second.start - LIST_REACH, 0) : second.start])

    def fixed(self) -> list[_Clause]:
        clauses = []
        for fixed in self.frame.fixed_conditions:
            match fixed.condition:
                case ast.Compare("==", operand, ast.Member()):
                    clauses.append(_Clause(fixed.route, fixed.condition, settles=(operand, False)))
                case ast.Compare(operator, ast.Count() as count, number):
                    clauses.append(_Clause(fixed.route, ast.Compare(operator, self.operand(count), number)))
                case _:
                    clauses.append(_Clause(fixed.route, fixed.condition))
        return clauses

    def linked(self, route: Route, conditions: list[ast.Condition]) -> ast.Condition:
        """The condition that a row at the other end of a link meets these."""
        other = ast.Source(self.schema.namespace, routed_table(self.schema, self.frame.table, route).name)
        name, link = ast.Property("id"), ast.Property(route.link)
        if route.owner:
            linking = ast.Project(ast.Filter(other, all_of(conditions)), (link,))
            return ast.Compare("in_array", name, ast.Exists(linking))
        many = self.schema.by_name[self.frame.table].by_name[route.link].many
        belongs = ast.Compare("in_array" if many else "==", name, link)
        return ast.Exists(ast.Filter(other, all_of([belongs, *conditions])))


def _with_whole_searches(frame: Frame) -> Frame:
    """Words to search for that stand side by side are one search, however the network divided them."""
    mentions: list[Mention] = []
    for mention in frame.mentions:
        last = mentions[-1] if mentions else None
        is_beside = last and last.end == mention.start and last.operator == mention.operator
        if last and is_beside and last.slot == mention.slot == SEARCH:
            mentions[-1] = last._replace(end=mention.end)
        else:
            mentions.append(mention)
    return replace(frame, mentions=tuple(mentions))


def _with_stated_alternatives(frame: Frame, sentence: Sentence) -> Frame:
    """An "or" straight after a value makes that property's next value an alternative: "under 2 or over 4"."""
    mentions = list(frame.mentions[:1])
    for last, mention in pairwise(frame.mentions):
        is_stated = last.slot == mention.slot and sentence.words[last.end] == "or" and last.end < mention.start
        is_other_or = mention.operator == "not" or last.operator in ("not", ">=", "<=")  # "not A or B", "4 or more"
        mentions.append(mention._replace(alternative=True) if is_stated and not is_other_or else mention)
    return replace(frame, mentions=tuple(mentions))


def _tests_group(condition: ast.Condition) -> bool:
    return any(isinstance(node, ast.Count) and node.property == GROUP_SIZE.property for node in walk(condition))


def _whole(number: ast.Value | Period | None) -> int:
    return int(number.value) if isinstance(number, ast.Number) else 1
