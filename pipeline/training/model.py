"""The parser's network: a pretrained encoder, with heads over the sentence and over its words."""

from typing import Any

import torch
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from askschema.parser.labels import CHOICE_HEADS, Labels
from askschema.parser.site_values import MARKS_PER_FIELD
from pipeline.training.batches import BEGINS_VALUE, IGNORED, OPERATOR, SLOT, Batch
from pipeline.training.label_parts import sentence_label_parts, word_label_parts

RARE_LABEL_BIAS = -6.0
SMOOTHING = 0.002
WORD_WEIGHT = 0.6
MARK_SCALE = 0.3


class LabelScores(nn.Module):
    """A linear layer whose labels share weights by their parts, so that each learns from the others' examples."""

    def __init__(self, width: int, parts: list[list[object]]) -> None:
        super().__init__()
        columns = {part: at for at, part in enumerate(dict.fromkeys(part for own in parts for part in own))}
        self.has_part = nn.Buffer(torch.zeros(len(parts), len(columns)))
        for label, own in enumerate(parts):
            self.has_part[label, [columns[part] for part in own]] = 1
        self.weight = nn.Parameter(torch.zeros(len(columns), width))
        self.bias = nn.Parameter(torch.zeros(len(parts)))

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        return functional.linear(states, self.has_part @ self.weight, self.bias)


class ParserModel(nn.Module):
    def __init__(self, encoder: str, labels: Labels) -> None:
        super().__init__()
        self.labels = labels
        # For sentences this short, the fused attention kernels are several times slower on a CPU.
        self.encoder = AutoModel.from_pretrained(encoder, dtype=torch.float32, attn_implementation="eager")
        self.encoder.pooler = None
        layers = next(module for module in self.encoder.modules() if isinstance(module, nn.ModuleList))
        self.encoder.requires_grad_(False)  # the embeddings stay, so that a word not seen keeps its neighbors
        layers.requires_grad_(True)
        layers[0].register_forward_pre_hook(self._add_marks)
        width = self.encoder.config.hidden_size
        self.heads = nn.ModuleDict(
            {
                "marks": nn.Linear(MARKS_PER_FIELD * len(labels.marks), width, bias=False),
                "sentence": LabelScores(width, sentence_label_parts(labels)),
                "words": LabelScores(width, word_label_parts(labels)),
            }
        )
        weights = dict(self.heads.named_parameters())
        with torch.no_grad():
            weights["marks.weight"].zero_()
            weights["sentence.bias"][labels.sentence_parts["projections"].start :] = RARE_LABEL_BIAS
            weights["words.bias"][0] = -RARE_LABEL_BIAS / 2

    def _add_marks(self, _: nn.Module, inputs: tuple[Any, ...]) -> tuple[Any, ...]:
        states, *others = inputs
        return (states + self._embedded_marks, *others)

    def forward(
        self, ids: torch.Tensor, marks: torch.Tensor, mask: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The logits of the sentence, and of each piece."""
        self._embedded_marks = MARK_SCALE * self.heads["marks"](marks)
        states = self.encoder(input_ids=ids, attention_mask=mask).last_hidden_state
        evidence = self.heads["sentence"](states).float()
        if mask is not None:
            evidence = evidence.masked_fill(~mask[..., None], -1e4)
        return evidence.logsumexp(1), self.heads["words"](states).float()

    def loss(self, batch: Batch, padded: bool) -> torch.Tensor:
        sentence, words = self(batch.ids, batch.marks, batch.mask if padded else None)
        parts, word_parts = self.labels.sentence_parts, self.labels.word_parts
        has_frame = batch.choices[:, 1:2] != IGNORED
        of_sentence = _flag_loss(sentence[:, parts["projections"].start :], batch.sets, has_frame)
        for at, head in enumerate(CHOICE_HEADS):
            of_sentence = of_sentence + _choice_loss(sentence[:, parts[head]], batch.choices[:, at])
        flags = batch.tags[..., BEGINS_VALUE:]
        of_words = (
            _choice_loss(words[..., word_parts["slots"]], batch.tags[..., SLOT])
            + _choice_loss(words[..., word_parts["operators"]], batch.tags[..., OPERATOR])
            + _flag_loss(words[..., word_parts["flags"]], flags.clamp(min=0), flags != IGNORED)
        )
        return (of_sentence + WORD_WEIGHT * of_words) / len(batch.ids)


def _choice_loss(scores: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
    return functional.cross_entropy(scores.flatten(0, -2), right.flatten(), reduction="sum", label_smoothing=SMOOTHING)


def _flag_loss(scores: torch.Tensor, right: torch.Tensor, counted: torch.Tensor) -> torch.Tensor:
    return (functional.binary_cross_entropy_with_logits(scores, right.float(), reduction="none") * counted).sum()
