"""BERT: which words fill a blank."""

from collections.abc import Sequence

import torch
from transformers import AutoModelForMaskedLM

from annotations.mining.runtime import DEVICE, batches, inference, load, quantize

BLANK = "_"
FILLERS = 25


class MaskedModel:
    def __init__(self, name: str) -> None:
        self.tokenizer, self.model = load(name, AutoModelForMaskedLM, "masked_model")
        quantize(self.model.base_model)
        self.model.base_model.register_forward_hook(self._keep_blanks)
        self._blanks = torch.empty(0)

    def _keep_blanks(self, _module: object, _inputs: object, output: dict[str, torch.Tensor]) -> None:
        """The vocabulary-wide head then runs once a sentence, not once a token."""
        states = output["last_hidden_state"]
        output["last_hidden_state"] = states[torch.arange(len(states)), self._blanks].unsqueeze(1)

    def fill(self, sentences: Sequence[str]) -> list[dict[str, float]]:
        """The likeliest words for each sentence's last blank, with their probabilities."""
        texts = [sentence.replace(BLANK, self.tokenizer.mask_token) for sentence in sentences]
        encoded = self.tokenizer(texts)["input_ids"]
        found: list[dict[str, float]] = [{} for _ in texts]
        for batch in batches([len(ids) for ids in encoded]):
            inputs = self.tokenizer.pad({"input_ids": [encoded[at] for at in batch]}, return_tensors="pt").to(DEVICE)
            self._blanks = (inputs["input_ids"] == self.tokenizer.mask_token_id).cumsum(1).argmax(1)
            with inference():
                best = self.model(**inputs).logits[:, 0].float().softmax(-1).topk(FILLERS)
            for at, ids, chances in zip(batch, best.indices.tolist(), best.values.tolist(), strict=True):
                for token, chance in zip(ids, chances, strict=True):
                    found[at].setdefault(self.tokenizer.decode([token]).strip().lower(), round(chance, 5))
        return found

    def likeness(self, pairs: Sequence[Sequence[str]]) -> list[float]:
        """The cosine between the embeddings of each pair of words."""
        table = self.model.get_input_embeddings().weight
        centre = table.mean(0)

        def embed(word: str) -> torch.Tensor:
            return table[self.tokenizer(f" {word}", add_special_tokens=False)["input_ids"]].mean(0) - centre

        return [round(torch.cosine_similarity(embed(one), embed(other), 0).item(), 3) for one, other in pairs]
