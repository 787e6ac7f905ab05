"""Examples as tensors, in batches of equal length."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer

from askschema.parser.frame import OPERATORS, Frame
from askschema.parser.labels import CHOICE_HEADS, SENTENCE_HEADS, Labels
from askschema.parser.pieces import Pieces, marks_by_piece, pieces_of
from askschema.parser.site_values import BEGINS, CONTINUES, MARKS_PER_FIELD, Marks, SiteValues
from askschema.schema import Schema
from pipeline.training.noise import is_closed
from pipeline.training.tagging import Tagged

IGNORED = -100
SLOT, OPERATOR, BEGINS_VALUE, IS_ALTERNATIVE = range(4)  # a word's targets
# Real questions often name what the site doesn't have, so a value's marks are often hidden.
HIDE_ALL_MARKS, HIDE_WHOLE_VALUE = 0.18, 0.35
Plan = list[list[tuple[Tagged, Pieces]]]  # the examples of each batch


class Batch(NamedTuple):
    ids: torch.Tensor  # [example, piece]
    mask: torch.Tensor
    marks: torch.Tensor
    choices: torch.Tensor  # [example, CHOICE_HEADS]
    sets: torch.Tensor  # [example, the labels of SET_HEADS]
    tags: torch.Tensor  # [example, piece, a word's targets]


class Batcher:
    def __init__(
        self, schema: Schema, labels: Labels, values: SiteValues, tokenizer: Tokenizer, random: Random
    ) -> None:
        self.schema = schema
        self.labels, self.values, self.tokenizer, self.random = labels, values, tokenizer, random
        self.index = {
            head: {label: at for at, label in enumerate(getattr(labels, head))} for head in (*SENTENCE_HEADS, "slots")
        }

    def plan(self, examples: list[Tagged], size: int) -> Plan:
        encodings = self.tokenizer.encode_batch([example.words for example in examples], is_pretokenized=True)
        encoded = [(e, pieces_of(encoding, len(e.words))) for e, encoding in zip(examples, encodings, strict=True)]
        self.random.shuffle(encoded)
        encoded.sort(key=lambda pair: len(pair[1].ids))
        plan = [encoded[at : at + size] for at in range(0, len(encoded), size)]
        self.random.shuffle(plan)
        return plan

    def batches(self, plan: Plan) -> Iterator[Batch]:
        for group in plan:
            shape = (len(group), len(group[-1][1].ids))
            ids, mask = np.zeros(shape, np.int64), np.zeros(shape, np.bool_)
            marks = np.zeros((*shape, MARKS_PER_FIELD * self.values.fields), np.float32)
            choices = np.full((len(group), len(CHOICE_HEADS)), IGNORED)
            sets = np.zeros((len(group), len(self.labels.projections) + len(self.labels.fixed)), np.float32)
            tags = np.full((*shape, 4), IGNORED)
            for row, (example, pieces) in enumerate(group):
                length = len(pieces.ids)
                ids[row, :length], mask[row, :length] = pieces.ids, True
                marks[row, :length] = marks_by_piece(self._marks(example), pieces)
                choices[row, 0] = self.index["intents"][example.intent]
                if example.frame:
                    self._fill_sentence(example.frame, choices[row], sets[row])
                    self._fill_words(example.frame, pieces, tags[row])
            yield Batch(*map(torch.from_numpy, (ids, mask, marks, choices, sets, tags)))

    def _marks(self, example: Tagged) -> Marks:
        marks = self.values.marks(example.words)
        spans = [(0, len(marks))]
        if frame := example.frame:
            spans = [each[:2] for each in frame.mentions if not is_closed(each, frame.table, self.schema, self.labels)]
        for start, end in spans:
            roll = self.random.random()
            if roll < HIDE_ALL_MARKS:
                marks[start:end] = False
            elif roll < HIDE_WHOLE_VALUE:
                marks[start:end, [BEGINS, CONTINUES]] = False
        return marks

    def _fill_sentence(self, frame: Frame, choices: np.ndarray, sets: np.ndarray) -> None:
        index = self.index
        choices[1:] = index["tables"][frame.table], index["orders"][frame.order], index["functions"][frame.function]
        sets[[index["projections"][label] for label in frame.projection]] = 1
        sets[[len(self.labels.projections) + index["fixed"][label] for label in frame.fixed]] = 1

    def _fill_words(self, frame: Frame, pieces: Pieces, tags: np.ndarray) -> None:
        tags[pieces.first, SLOT] = self.index["slots"][None]
        for start, end, slot, operator, alternative in frame.mentions:
            own = pieces.first[start:end]
            tags[own, SLOT], tags[own, OPERATOR] = self.index["slots"][slot], OPERATORS.index(operator)
            tags[own, BEGINS_VALUE] = False
            tags[own[0], BEGINS_VALUE], tags[own[0], IS_ALTERNATIVE] = True, alternative
