"""An instruction-tuned sequence-to-sequence model: other ways to ask a question."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForSeq2SeqLM

from annotations.mining.runtime import DEVICE, inference, load

PROMPT = "Rewrite this question using different words: {question}"
SAMPLES, MAX_TOKENS = 16, 24


class ParaphraseModel:
    def __init__(self, name: str) -> None:
        self.tokenizer, self.model = load(name, AutoModelForSeq2SeqLM, "paraphrase_model")

    def paraphrases(self, requests: Sequence[tuple[str, int]]) -> list[list[str]]:
        """For each question and seed, a batch of samples."""
        return [self._sample(question, seed) for question, seed in requests]

    def _sample(self, question: str, seed: int) -> list[str]:
        inputs = self.tokenizer(PROMPT.format(question=question), return_tensors="pt").to(DEVICE)
        with inference(), torch.random.fork_rng():
            torch.manual_seed(seed)
            sampled = self.model.generate(
                **inputs,
                do_sample=True,
                temperature=0.9,
                top_k=30,
                num_return_sequences=SAMPLES,
                max_new_tokens=MAX_TOKENS,
            )
        return list(self.tokenizer.batch_decode(sampled, skip_special_tokens=True))
