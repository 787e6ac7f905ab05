"""What the parser can say about a question, and where each score stands in the network's output."""

import json
from collections.abc import Callable
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

from askschema.migrations import upgraded_labels
from askschema.parser import label_text
from askschema.parser.frame import OPERATORS, Fixed, Order, Slot
from askschema.thingtalk import ast, read_operand, show

CHOICE_HEADS = ("intents", "tables", "orders", "functions")  # a sentence has one label of each
SET_HEADS = ("projections", "fixed")  # and any number of these
SENTENCE_HEADS = (*CHOICE_HEADS, *SET_HEADS)


class Turn(StrEnum):
    """The intents of questions that can be answered: how one stands to the question before it.

    Any other intent is a reason to decline.
    """

    FRESH = ""  # it is whole
    CHANGES = "changes"  # how about Indian
    NARROWS = "narrows"  # only the cheap ones
    REFERS = "refers"  # what is their phone number: it makes no sense alone


class Spelling(NamedTuple):
    write: Callable[[Any], str]
    read: Callable[[str], Any]


# The heads whose labels are not text already.
SPELLINGS = {
    "orders": Spelling(label_text.write_order, label_text.read_order),
    "functions": Spelling(lambda function: function or "", lambda text: text or None),
    "projections": Spelling(show, read_operand),
    "fixed": Spelling(label_text.write_fixed, label_text.read_fixed),
    "slots": Spelling(label_text.write_slot, label_text.read_slot),
}


@dataclass(frozen=True)
class Labels:
    """A sentence gets one intent, table, order and function, and any number of projections and fixed parts.

    A word gets a slot, an operator, whether it begins a value, and whether "or" joins that value to the one before.
    Where a head has None, that is its first label.
    """

    intents: list[str]
    tables: list[str]
    orders: list[Order | None]
    functions: list[str | None]
    projections: list[ast.Operand]
    fixed: list[Fixed]
    slots: list[Slot | None]
    allowed: dict[str, dict[str, list[int]]]  # by table and head: the labels that fit that table
    marks: list[str]  # the fields whose values are marked in the input
    catalogs: list[str]  # the tables whose rows are mostly asked for by words
    vocabulary: list[str]  # the words that training saw outside values

    @cached_property
    def known_words(self) -> frozenset[str]:
        return frozenset(self.vocabulary)

    @cached_property
    def sentence_parts(self) -> dict[str, slice]:
        ends = list(accumulate(len(getattr(self, head)) for head in SENTENCE_HEADS))
        return {head: slice(start, end) for head, start, end in zip(SENTENCE_HEADS, [0, *ends], ends, strict=False)}

    @property
    def sentence_size(self) -> int:
        return self.sentence_parts[SENTENCE_HEADS[-1]].stop

    @cached_property
    def word_parts(self) -> dict[str, slice]:
        slots, operators = len(self.slots), len(self.slots) + len(OPERATORS)
        return {
            "slots": slice(0, slots),
            "operators": slice(slots, operators),
            "flags": slice(operators, operators + 2),
        }

    @property
    def word_size(self) -> int:
        return self.word_parts["flags"].stop

    def write(self, path: Path) -> None:
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        for head, spelling in SPELLINGS.items():
            data[head] = [spelling.write(label) for label in data[head]]
        path.write_text(json.dumps(data, ensure_ascii=False), "utf-8")

    @classmethod
    def read(cls, path: Path) -> "Labels":
        data = upgraded_labels(json.loads(path.read_bytes()))
        for head, spelling in SPELLINGS.items():
            data[head] = [spelling.read(text) for text in data[head]]
        return cls(**data)
