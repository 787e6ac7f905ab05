"""What the parser can say about a question, and where each score stands in the network's output."""

import json
from dataclasses import asdict, dataclass, field
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from askschema.parser.frame import OPERATORS

SENTENCE_HEADS = ("intents", "tables", "orders", "functions", "projections", "fixed")
ANSWERABLE = ""  # the first intent; the others are reasons to decline
NO_SLOT = ""  # the first slot


@dataclass(frozen=True)
class Labels:
    """A sentence gets one intent, table, order and function, and any number of projections and fixed conditions.

    A word gets a slot, an operator, whether it begins a value, and whether "or" joins that value to the one before.
    """

    intents: list[str]
    tables: list[str]
    orders: list[str]
    functions: list[str]
    projections: list[str]
    fixed: list[str]
    slots: list[str]
    allowed: dict[str, dict[str, list[int]]]  # by table and head: the labels that fit that table
    marks: list[str]  # the fields whose values are marked in the input
    cues: dict[str, list[str]]  # each word that training saw outside a value, with the senses that it implies
    filler: list[str]  # those of them that imply next to nothing
    suggestions: list[str]  # questions that the parser was trained to answer
    pairs: dict[str, list[str]] = field(default_factory=dict)  # two words that imply senses; none in format 1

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
        path.write_text(json.dumps(asdict(self), ensure_ascii=False), "utf-8")

    @classmethod
    def read(cls, path: Path) -> "Labels":
        return cls(**json.loads(path.read_bytes()))
