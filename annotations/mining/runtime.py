"""Pretrained models, set up to run fast: mixed precision on CUDA, int8 on the CPU."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import torch
import transformers
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

from annotations.devices import pick_device, uses_bfloat16
from annotations.pretrained import model_folder
from askschema.errors import AskSchemaError

DEVICE = pick_device()
# A CPU is fastest while a batch stays in its cache.
BATCH_TOKENS = 16384 if DEVICE.type == "cuda" else 384


class Int8Linear(nn.Module):
    """Each token has its own scale, so a result doesn't depend on the rest of its batch."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.weights, scales = _to_int8(weight)
        self.scales = scales.T
        self.offsets = torch.zeros(len(weight)) if bias is None else bias.detach().clone()

    def forward(self, inputs: Tensor) -> Tensor:
        rows, scales = _to_int8(inputs.flatten(0, -2))
        product = torch._int_mm(rows, self.weights.T).float().mul_(scales)
        return torch.addcmul(self.offsets, product, self.scales, out=product).unflatten(0, inputs.shape[:-1])


def _to_int8(rows: Tensor) -> tuple[Tensor, Tensor]:
    scales = rows.abs().amax(1, keepdim=True).clamp_min_(1e-8) / 127
    return (rows / scales).round_().to(torch.int8).contiguous(), scales


def load(name: str, kind: Any, setting: str) -> tuple[Any, Any]:
    """A tokenizer and its model. `kind` is one of transformers' Auto classes."""
    folder = model_folder(name, f"mining.{setting}")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        model = kind.from_pretrained(folder, dtype=torch.float32, use_safetensors=True)
    except (OSError, ValueError) as error:
        raise AskSchemaError(
            f"Could not load the model {name!r}: {str(error).splitlines()[0]}\n"
            f"Check the setting mining.{setting}, or build with `--wording heuristic`."
        ) from error
    return tokenizer, model.eval().requires_grad_(False).to(DEVICE)


def quantize(layers: nn.Module) -> None:
    """Swap in int8 layers, on a CPU that has instructions for them."""
    if DEVICE.type != "cpu" or not torch.cpu._is_vnni_supported():
        return
    for parent in list(layers.modules()):
        for name, child in parent.named_children():
            if isinstance(child, nn.Linear | Conv1D):
                weight = child.weight.T if isinstance(child, Conv1D) else child.weight
                setattr(parent, name, Int8Linear(weight, child.bias))


@contextmanager
def inference() -> Iterator[None]:
    mixed = DEVICE.type == "cuda" and uses_bfloat16(DEVICE)
    with torch.inference_mode(), torch.autocast("cuda", torch.bfloat16, enabled=mixed):
        yield


def batches(lengths: list[int]) -> Iterator[list[int]]:
    """Positions in `lengths`, grouped so that little is padded."""
    batch: list[int] = []
    for at in sorted(range(len(lengths)), key=lengths.__getitem__):
        if batch and (len(batch) + 1) * lengths[at] > BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(at)
    if batch:
        yield batch
