"""The parser's network: a pretrained encoder, with heads over the sentence and over its words."""

import torch
from torch import nn
from torch.nn import functional
from transformers import AutoModel

from askschema.parser.inputs import MARKS_PER_FIELD
from askschema.parser.labels import Labels
from pipeline.training.batches import CHOICES, IGNORED, Batch

RARE_LABEL_BIAS = -6.0
SMOOTHING = 0.002
MARK_SCALE = 0.2  # word embeddings are small, and marks should not drown them
WORD_WEIGHT = 0.6


class ParserModel(nn.Module):
    def __init__(self, encoder: str, labels: Labels) -> None:
        super().__init__()
        self.labels = labels
        self.encoder = AutoModel.from_pretrained(encoder, dtype=torch.float32)
        self.encoder.pooler = None
        self.encoder.get_input_embeddings().requires_grad_(False)
        width = self.encoder.get_input_embeddings().embedding_dim
        self.heads = nn.ModuleDict(
            {
                "marks": nn.Linear(MARKS_PER_FIELD * len(labels.marks), width, bias=False),
                "sentence": nn.Linear(self.encoder.config.hidden_size, labels.sentence_size),
                "words": nn.Linear(self.encoder.config.hidden_size, labels.word_size),
            }
        )
        weights = dict(self.heads.named_parameters())
        with torch.no_grad():
            weights["marks.weight"].zero_()
            weights["sentence.bias"][labels.sentence_parts["projections"].start :] = RARE_LABEL_BIAS
            weights["words.bias"][0] = -RARE_LABEL_BIAS / 2

    def forward(
        self, ids: torch.Tensor, marks: torch.Tensor, mask: torch.Tensor | None = None
    ) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        embedded = self.encoder.get_input_embeddings()(ids) + MARK_SCALE * self.heads["marks"](marks)
        states = self.encoder(inputs_embeds=embedded, attention_mask=mask).last_hidden_state
        evidence = self.heads["sentence"](states).float()
        if mask is not None:
            evidence = evidence.masked_fill(~mask[..., None], -1e4)
        return evidence.logsumexp(1), self.heads["words"](states).float(), states

    def loss(self, batch: Batch, padded: bool) -> torch.Tensor:
        sentence, words, _ = self(batch.ids, batch.marks, batch.mask if padded else None)
        parts, word_parts = self.labels.sentence_parts, self.labels.word_parts

        def choice(scores: torch.Tensor, right: torch.Tensor) -> torch.Tensor:
            return functional.cross_entropy(
                scores.flatten(0, -2), right.flatten(), reduction="sum", label_smoothing=SMOOTHING
            )

        def flags(scores: torch.Tensor, right: torch.Tensor, counted: torch.Tensor) -> torch.Tensor:
            return (
                functional.binary_cross_entropy_with_logits(scores, right.float(), reduction="none") * counted
            ).sum()

        total = flags(sentence[:, parts["projections"].start :], batch.sets, batch.choices[:, 1:2] != IGNORED)
        for at, head in enumerate(CHOICES):
            total = total + choice(sentence[:, parts[head]], batch.choices[:, at])
        for at, head in enumerate(("slots", "operators")):
            total = total + WORD_WEIGHT * choice(words[..., word_parts[head]], batch.tags[..., at])
        marked = batch.tags[..., 2:]
        total = total + WORD_WEIGHT * flags(words[..., word_parts["flags"]], marked.clamp(min=0), marked != IGNORED)
        return total / len(batch.ids)
