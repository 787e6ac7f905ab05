"""A question's meaning as a card of properties and values, and a varied sample of such cards."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import log
from random import Random
from typing import NamedTuple

from askschema.answers.descriptions import FUNCTIONS, extreme
from askschema.answers.formats import constant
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
from askschema.parser.programs import cached_condition, read_mention
from askschema.schema import Kind, Schema
from askschema.sentence import Sentence, split
from askschema.thingtalk import ast, show
from askschema.thingtalk.normal_form import Group, Test, normal_form
from askschema.thingtalk.trees import walk, words_of
from askschema.values import Period
from pipeline.synthesis.examples import Example
from pipeline.training.tagging import tag

SIGNS = {"is": "=", "not": "≠", ">=": "≥", "<=": "≤", ">": ">", "<": "<"}
TEST_SIGNS = {"==": "=≠", ">=": "≥<", "<=": "≤>"}  # plain, then negated
EXTRAS = {LIMIT: "how many to show", NTH: "place in that order", ORIGIN: "distance measured from"}
VALUES = (ast.Text, ast.Entity, ast.Location, ast.Number, ast.Measure, ast.Money, ast.Time, ast.Date, ast.Weekday)
MOST_PARTS = 4  # more make a card that nobody would ask
CONSIDERED = 25  # examples for each card


class Card(NamedTuple):
    id: str
    text: str
    values: tuple[str, ...]  # those that a wording must keep
    program: str


def unsaid_values(label: str) -> list[str]:
    """The values in a fixed condition, which has no words in its question. "Any" and "none" need no number."""
    if label.startswith("@"):
        return label.split(UNSAID)[1:]
    condition = cached_condition(split_route(label)[1])
    tests = [node for node in walk(condition) if isinstance(node, ast.Compare)]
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
        lines.append(
            f"{'or ' * mention.alternative}{_name(mention.slot, table, schema)} {SIGNS[mention.operator]} {value}"
        )
    for route, text in map(split_route, frame.fixed):
        is_note = text == EITHER
        lines.append(
            "(any one of these)" if is_note else _test(route, normal_form(cached_condition(text)), table, schema)
        )
    if order := frame.order.removesuffix(" first"):
        key, _, direction = order.rpartition(" ")
        end = extreme(slot_field(schema, table, key), direction == "desc")
        is_one = order != frame.order and not {LIMIT, NTH} & {mention.slot for mention in frame.mentions}
        lines.append(f"{'Just one' if is_one else 'Order'}: {_name(key, table, schema)}, {end} first")
    asked = ", ".join(_name(label, table, schema) for label in frame.projection)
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


def _name(label: str, table: str, schema: Schema) -> str:
    if label.startswith(ELEMENT):
        return f"kind of {_name(label.removeprefix(ELEMENT), table, schema)}"
    if label in EXTRAS:
        return EXTRAS[label]
    route, text = split_route(label)
    owner, operand = schema.by_name[routed_table(schema, table, route)], cached_operand(text)
    field = slot_field(schema, table, label)
    name = "name" if field.kind is Kind.NAME else field.label
    if isinstance(operand, ast.Count):
        name = f"{owner.by_name[operand.property.name].label} count"
    return f"{owner.label}'s {name}" if route else name


def _test(route: str, node: Test | Group, table: str, schema: Schema) -> str:
    if isinstance(node, Group):
        return f" {node.joiner.lower()} ".join(_test(route, part, table, schema) for part in node.parts)
    test = node.condition
    if not isinstance(test, ast.Compare):
        return show(test)
    value = "where I am" if isinstance(test.right, ast.Here) else constant(test.right)
    value = ("no", "yes")[test.right.value] if isinstance(test.right, ast.Boolean) else value
    label = test.left.name if isinstance(test.left, ast.Property) else show(test.left)
    return f"{_name(route + label, table, schema)} {TEST_SIGNS[test.operator][node.negated]} {value}"


def sample_cards(examples: Sequence[Example], schema: Schema, count: int, seed: int) -> list[Card]:
    """No shape of program comes twice until all have come once. Commoner shapes tend to come first."""
    random = Random(seed)
    by_shape: dict[object, dict[str, Card]] = defaultdict(dict)
    uses: Counter[object] = Counter()
    for example, frame in _plain_examples(
        random.sample(examples, min(len(examples), CONSIDERED * count + 1000)), schema
    ):
        slots = tuple(sorted(mention[2:] for mention in frame.mentions))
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
            if 1 <= parts <= MOST_PARTS:
                yield example, frame
