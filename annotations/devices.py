"""Where torch runs, and in which precision."""

import os
import sys
from functools import cache

import torch

NO_BFLOAT16 = "ASKSCHEMA_NO_BFLOAT16"  # an environment variable


@cache
def pick_device() -> torch.device:
    """CUDA, if it works. torch also calls a card available that its wheel has no kernels for."""
    if not torch.cuda.is_available():
        return torch.device("cpu")
    try:
        sample = torch.ones(8, 8, device="cuda")
        (sample @ sample).sum().item()
    except Exception as error:  # torch raises RuntimeError, AssertionError or classes of its own
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        remedy = "For the GPU, free its memory or install a build of PyTorch that supports it."
        print(f"Using the CPU, as PyTorch can't use this GPU: {cause}. {remedy}", file=sys.stderr)
        return torch.device("cpu")
    return torch.device("cuda")


def uses_bfloat16(device: torch.device) -> bool:
    """Only with instructions for it. Without them it is slower than float32."""
    if os.environ.get(NO_BFLOAT16):
        return False
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))
