"""Examples as tensors, in batches of equal length."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from tokenizers import Tokenizer

from askschema.parser.frame import OPERATORS
from askschema.parser.inputs import MARKS_PER_FIELD, OCCURS, Pieces, SiteValues, marks_by_piece, pieces_of
from askschema.parser.labels import SENTENCE_HEADS, Labels
from pipeline.training.tagging import Tagged

IGNORED = -100
CHOICES = ("intents", "tables", "orders", "functions")
SETS = ("projections", "fixed")
# Real questions often name what the site doesn't have, so a value's marks are often hidden.
HIDDEN_WHOLE, HIDDEN_WORDS = 0.35, 0.18
Plan = list[list[tuple[Tagged, Pieces]]]  # the examples of each batch


class Batch(NamedTuple):
    ids: torch.Tensor  # [example, piece]
    mask: torch.Tensor
    marks: torch.Tensor
    choices: torch.Tensor  # [example, CHOICES]
    sets: torch.Tensor  # [example, the labels of SETS]
    tags: torch.Tensor  # [example, piece, (slot, operator, begins, alternative)]


class Batcher:
    def __init__(self, labels: Labels, values: SiteValues, tokenizer: Tokenizer, random: Random) -> None:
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
            arrays = (
                np.zeros(shape, np.int64),
                np.zeros(shape, np.bool_),
                np.zeros((*shape, MARKS_PER_FIELD * self.values.fields), np.float32),
                np.full((len(group), len(CHOICES)), IGNORED),
                np.zeros((len(group), len(self.labels.projections) + len(self.labels.fixed)), np.float32),
                np.full((*shape, 4), IGNORED),
            )
            for row, (example, pieces) in enumerate(group):
                self._fill(example, pieces, *(array[row] for array in arrays))
            yield Batch(*map(torch.from_numpy, arrays))

    def _fill(self, example: Tagged, pieces: Pieces, *row: np.ndarray) -> None:
        ids, mask, marks, choices, sets, tags = row
        frame, index = example.frame, self.index
        found = self.values.marks(example.words)
        choices[0] = index["intents"][example.intent]
        if frame:
            choices[1:] = index["tables"][frame.table], index["orders"][frame.order], index["functions"][frame.function]
            sets[[index["projections"][label] for label in frame.projection]] = 1
            sets[[len(self.labels.projections) + index["fixed"][label] for label in frame.fixed]] = 1
            tags[pieces.first, 0] = 0
            for start, end, slot, operator, alternative in frame.mentions:
                own = pieces.first[start:end]
                tags[own, :3] = index["slots"][slot], OPERATORS.index(operator), 0
                tags[own[0], 2:] = 1, alternative
                roll = self.random.random()
                found[start:end, : MARKS_PER_FIELD if roll < HIDDEN_WORDS else OCCURS * (roll < HIDDEN_WHOLE)] = False
        elif self.random.random() < HIDDEN_WORDS:
            found[:] = False
        length = len(pieces.ids)
        ids[:length], mask[:length], marks[:length] = pieces.ids, True, marks_by_piece(found, pieces)
