"""A question's meaning as a card of properties and values, and a varied sample of such cards."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log
from random import Random
from typing import NamedTuple

from askschema.answers.descriptions import FUNCTIONS
from askschema.answers.formats import constant
from askschema.answers.rankings import extreme
from askschema.parser.frame import (
    LIMIT,
    NTH,
    ORIGIN,
    Fixed,
    FixedNumber,
    Frame,
    Mention,
    Mode,
    Role,
    Route,
    Slot,
    routed_table,
    slot_field,
)
from askschema.parser.labels import Turn
from askschema.parser.programs import read_mention
from askschema.question_file import Example
from askschema.schema import Kind, Schema
from askschema.sentence import Sentence, split
from askschema.thingtalk import ast, show
from askschema.thingtalk.normal_form import Group, Test, normal_form
from askschema.thingtalk.trees import walk, words_of
from askschema.values import Period
from pipeline.training.tagging import tag

SIGNS = {"is": "=", "not": "≠", ">=": "≥", "<=": "≤", ">": ">", "<": "<"}
TEST_SIGNS = {">=": "≥<", "<=": "≤>"}  # plain, then negated
EXTRAS = {LIMIT: "how many to show", NTH: "place in that order", ORIGIN: "distance measured from"}
VALUES = (ast.Text, ast.Entity, ast.Location, ast.Number, ast.Measure, ast.Money, ast.Time, ast.Date, ast.Weekday)
MOST_PARTS = 4  # more make a card that nobody would ask
CONSIDERED = 25  # examples for each card


class Card(NamedTuple):
    id: str
    text: str
    values: tuple[str, ...]  # those that a wording must keep
    program: str


def unsaid_values(fixed: Fixed) -> list[str]:
    """The values in a frame's fixed part, which has no words in its question. "Any" and "none" need no number."""
    if isinstance(fixed, Mode):
        return []
    if isinstance(fixed, FixedNumber):
        return [str(fixed.number)]
    tests = [node for node in walk(fixed.condition) if isinstance(node, ast.Compare)]
    return [
        constant(value).strip("“”")
        for test in tests
        if not (isinstance(test.left, ast.Count) and test.right in (ast.Number(0), ast.Number(1)))
        for value in walk(test.right)
        if isinstance(value, VALUES)
    ]


def card_of(example: Example, frame: Frame, schema: Schema) -> Card:
    sentence, table = split(example.question), frame.table
    values = tuple(_value(sentence, mention, table, schema) for mention in frame.mentions)
    lines = [f"About: {schema.by_name[table].plural}"]
    for mention, value in zip(frame.mentions, values, strict=True):
        joiner = "or " if mention.alternative else ""
        lines.append(f"{joiner}{_name(mention.slot, table, schema)} {SIGNS[mention.operator]} {value}")
    lines += [_test(each.route, normal_form(each.condition), table, schema) for each in frame.fixed_conditions]
    if Mode.EITHER in frame.fixed:
        lines.append("(any one of these)")
    if frame.order:
        key = Slot(Role.CONDITION, frame.order.key)
        end = extreme(slot_field(schema, table, key), frame.order.descending)
        is_one = frame.order.first and not {LIMIT, NTH} & {mention.slot for mention in frame.mentions}
        lines.append(f"{'Just one' if is_one else 'Order'}: {_name(key, table, schema)}, {end} first")
    asked = ", ".join(_name(Slot(Role.CONDITION, operand), table, schema) for operand in frame.projection)
    if frame.function == "count":
        asked = "their number"
    elif frame.function:
        asked += f" ({FUNCTIONS.get(frame.function, frame.function)})"
    return Card(example.id, "\n".join([*lines, f"Ask for: {asked or 'which ones'}"]), values, example.program)


def _value(sentence: Sentence, mention: Mention, table: str, schema: Schema) -> str:
    value = read_mention(sentence, mention.start, mention.end, mention.slot, slot_field(schema, table, mention.slot))
    return (
        sentence.span(mention.start, mention.end) if isinstance(value, Period) else words_of(value) or constant(value)
    )


def _name(slot: Slot, table: str, schema: Schema) -> str:
    if slot in EXTRAS:
        return EXTRAS[slot]
    if slot.role is Role.OTHER_ROW:
        return f"{_name(Slot(Role.CONDITION, slot.operand), table, schema)}, beside another's,"
    if slot.role is Role.ELEMENT:
        return f"kind of {_name(Slot(Role.CONDITION, slot.operand), table, schema)}"
    field = slot_field(schema, table, slot)
    name = "name" if field.kind is Kind.NAME else field.label
    return f"{routed_table(schema, table, slot.route).label}'s {name}" if slot.route else name


def _test(route: Route | None, node: Test | Group, table: str, schema: Schema) -> str:
    if isinstance(node, Group):
        return f" {node.joiner.lower()} ".join(_test(route, part, table, schema) for part in node.parts)
    test = node.condition
    if not isinstance(test, ast.Compare):
        return show(test)
    value = "where I am" if isinstance(test.right, ast.Here) else constant(test.right)
    value = ("no", "yes")[test.right.value] if isinstance(test.right, ast.Boolean) else value
    name = _name(Slot(Role.CONDITION, test.left, route), table, schema)
    return f"{name} {TEST_SIGNS.get(test.operator, '=≠')[node.negated]} {value}"


def sample_cards(examples: Sequence[Example], schema: Schema, count: int, seed: int) -> list[Card]:
    """No shape of program comes twice until all have come once. Commoner shapes tend to come first."""
    random = Random(seed)
    by_shape: dict[object, dict[str, Card]] = defaultdict(dict)
    uses: Counter[object] = Counter()
    for example, frame in _plain_examples(
        random.sample(examples, min(len(examples), CONSIDERED * count + 1000)), schema
    ):
        slots = frozenset(mention[2:] for mention in frame.mentions)
        shape = (frame.table, slots, frame.fixed, frame.projection, frame.order, frame.function)
        by_shape[shape].setdefault(example.program, card_of(example, frame, schema))
        uses[shape] += 1
    ranks = {shape: -log(1 - random.random()) / uses[shape] for shape in by_shape}
    cards = [(at, ranks[shape], card) for shape, own in by_shape.items() for at, card in enumerate(own.values())]
    return [card._replace(id=f"card-{number}") for number, (*_, card) in enumerate(sorted(cards)[:count], 1)]


def _plain_examples(examples: Sequence[Example], schema: Schema) -> Iterator[tuple[Example, Frame]]:
    for example in examples:
        if (tagged := tag(example, schema)) and (frame := tagged.frame) and not any(map(unsaid_values, frame.fixed)):
            parts = len(frame.mentions) + len(frame.fixed) + len(frame.projection) + bool(frame.order)
            is_whole = tagged.intent == Turn.FRESH and {Mode.QUOTE, Mode.MONITOR}.isdisjoint(frame.fixed)
            if is_whole and 1 <= parts <= MOST_PARTS:
                yield example, frame
