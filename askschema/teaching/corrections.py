"""Ways to arrive at a question's right program without writing ThingTalk: a reading, a rewording, or other values."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from askschema.agent import Agent
from askschema.answers import Alternative, describe
from askschema.answers.formats import constant
from askschema.answers.names import noun
from askschema.english import capitalized
from askschema.errors import AskSchemaError
from askschema.parser.decoder import WIDE
from askschema.schema import Schema
from askschema.thingtalk import ast, print_program
from askschema.thingtalk.scope import scope_of
from askschema.thingtalk.trees import transform, walk, words_of
from askschema.values.numbers import read_number

_Editable = ast.Text | ast.Entity | ast.Location | ast.Number | ast.Money | ast.Measure


@dataclass(frozen=True)
class Value:
    """A constant of a program, as text to edit."""

    label: str
    text: str


def readings(agent: Agent, question: str) -> list[Alternative]:
    """The parser's, the likeliest first. Of those that are worded alike, only the first is given."""
    programs: dict[str, str] = {}
    for reading in agent.parser.parse(question, WIDE).readings:
        programs.setdefault(describe(reading.query, agent.schema), print_program(reading.query))
    return [Alternative(*pair) for pair in programs.items()]


def values_of(query: ast.Query, schema: Schema) -> list[Value]:
    found, scope = [], scope_of(query, schema)
    for test, value in _editable(query):
        located = scope.find(test.left.name) if isinstance(test.left, ast.Property) else None
        label = capitalized(noun(located[1])) if located else "Value"
        match value:
            case ast.Money(amount, unit) | ast.Measure(amount, unit):
                found.append(Value(f"{label} ({unit})", constant(ast.Number(amount))))
            case _:
                found.append(Value(label, words_of(value) or constant(value)))
    return found


def with_values(query: ast.Query, texts: Sequence[str]) -> ast.Query:
    """A program with these in place of the texts of its `values_of`."""
    values = [value for _, value in _editable(query)]
    if len(texts) != len(values):
        raise AskSchemaError(f"The program has {len(values)} values, and {len(texts)} were given. Give one for each.")
    edits = {
        id(value): _edited(value, " ".join(text.lower().split())) for value, text in zip(values, texts, strict=True)
    }
    edited: ast.Query = transform(query, lambda node: edits.get(id(node)))
    return edited


def _editable(query: ast.Query) -> list[tuple[ast.Compare, _Editable]]:
    tests = (node for node in walk(query) if isinstance(node, ast.Compare))
    return [(test, test.right) for test in tests if isinstance(test.right, _Editable)]


def _edited(value: _Editable, text: str) -> _Editable:
    if not text:
        raise AskSchemaError("A value is empty. Fill it in, or start from a reading that doesn't have it.")
    if isinstance(value, ast.Text):
        return ast.Text(text)
    if isinstance(value, ast.Entity | ast.Location):
        return replace(value, name=text)
    number = read_number(text.removeprefix("-"))
    if number is None:
        raise AskSchemaError(f"“{text}” is not a number. Write it in digits, with no unit.")
    number = math.copysign(number, -1 if text.startswith("-") else 1)
    return ast.Number(number) if isinstance(value, ast.Number) else replace(value, amount=number)
