"""GPT-2: how likely a sentence is, and which words lead from an opening to a value."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor
from transformers import AutoModelForCausalLM

from annotations.mining.runtime import BATCH_TOKENS, DEVICE, inference, load, quantize

Tokens = tuple[int, ...]
BEAM, MAX_WORDS, BRIDGES = 24, 4, 30
# Attention is quadratic in a tree's size.
TREE_TOKENS = min(BATCH_TOKENS, 2048)


class CausalModel:
    def __init__(self, name: str) -> None:
        self.tokenizer, self.model = load(name, AutoModelForCausalLM, "causal_model")
        quantize(self.model.base_model)
        size = self.model.get_output_embeddings().weight.shape[0]
        self.pieces = self.tokenizer.batch_decode([[token] for token in range(size)])
        self.is_word = torch.tensor([p[:1] == " " and p[1:].isalpha() and p.islower() for p in self.pieces]).to(DEVICE)

    def _encode(self, text: str) -> Tokens:
        return tuple(self.tokenizer(text, add_special_tokens=False)["input_ids"])

    def _next_tokens(self, prefixes: Sequence[Tokens]) -> Tensor:
        """Log probabilities after each prefix. They run as one tree, so a shared start is computed once."""
        nodes: dict[Tokens, int] = {}
        for prefix in prefixes:
            for end in range(1, len(prefix) + 1):
                nodes.setdefault(prefix[:end], len(nodes))
        mask = torch.full((len(nodes), len(nodes)), torch.finfo(torch.bfloat16).min)
        for node, at in nodes.items():
            if len(node) > 1:
                mask[at] = mask[nodes[node[:-1]]]
            mask[at, at] = 0
        with inference():
            states = self.model.base_model(
                input_ids=torch.tensor([[node[-1] for node in nodes]], device=DEVICE),
                position_ids=torch.tensor([[len(node) - 1 for node in nodes]], device=DEVICE),
                attention_mask=mask[None, None].to(DEVICE),
                use_cache=False,
            ).last_hidden_state[0, [nodes[prefix] for prefix in prefixes]]
            return self.model.get_output_embeddings()(states).float().log_softmax(-1)

    def log_probabilities(self, sentences: Sequence[str]) -> list[float]:
        encoded = [(self.tokenizer.eos_token_id, *self._encode(sentence)) for sentence in sentences]
        steps = sorted({tokens[:end] for tokens in encoded for end in range(2, len(tokens) + 1)})
        chances: dict[Tokens, float] = {}
        for start in range(0, len(steps), TREE_TOKENS):
            part = steps[start : start + TREE_TOKENS]
            rows = {prefix: row for row, prefix in enumerate(dict.fromkeys(step[:-1] for step in part))}
            found = self._next_tokens(list(rows))[[rows[step[:-1]] for step in part], [step[-1] for step in part]]
            chances.update(zip(part, found.tolist(), strict=True))
        return [round(sum(chances[tokens[:end]] for end in range(2, len(tokens) + 1)), 2) for tokens in encoded]

    def bridges(self, gaps: Sequence[Sequence[str]]) -> list[dict[str, float]]:
        """For each opening and value, the likeliest words between them, with shares that sum to 1."""
        return [self._bridge(opening, value) for opening, value in gaps]

    def _bridge(self, opening: str, value: str) -> dict[str, float]:
        start, goal = (self.tokenizer.eos_token_id, *self._encode(opening)), self._encode(f" {value}")[0]
        beam: dict[Tokens, float] = {(): 0.0}
        found: dict[str, float] = {}
        for _ in range(MAX_WORDS + 1):
            paths = list(beam)
            totals = self._next_tokens([start + path for path in paths])
            totals = totals + torch.tensor(list(beam.values()), device=DEVICE)[:, None]
            for path, total in zip(paths, totals[:, goal].tolist(), strict=True):
                found["".join(self.pieces[token] for token in path).strip()] = math.exp(total)
            totals[:, goal] = -math.inf
            best = totals.masked_fill(~self.is_word, -math.inf).flatten().topk(BEAM)
            steps = (divmod(index, len(self.pieces)) for index in best.indices.tolist())
            beam = {
                (*paths[row], token): total for (row, token), total in zip(steps, best.values.tolist(), strict=True)
            }
        whole = sum(found.values())
        return {words: round(found[words] / whole, 5) for words in sorted(found, key=lambda w: -found[w])[:BRIDGES]}
