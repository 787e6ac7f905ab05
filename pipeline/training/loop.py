"""One pass over the examples."""

from collections.abc import Iterator

import torch
from rich.console import Console
from rich.progress import track

from pipeline.training.batches import Batch
from pipeline.training.model import ParserModel

ENCODER_RATE, HEAD_RATE, WARM_UP = 2e-4, 1e-2, 0.06
LONGEST_GRADIENT = 1.0
CURVE_POINTS = 50


def pick_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_fast_bfloat16(device: torch.device) -> bool:
    """A processor without instructions for it is slower in bfloat16."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def batch_size(device: torch.device) -> int:
    return 64 if device.type == "cuda" else 32


def fit(model: ParserModel, batches: Iterator[Batch], steps: int, device: torch.device) -> list[dict[str, float]]:
    """Train the model in place, and return its curve."""
    model.to(device).eval()  # no dropout: every example is new, and it would cost a quarter of the time
    tuned = [parameter for parameter in model.encoder.parameters() if parameter.requires_grad]
    groups = [{"params": tuned, "lr": ENCODER_RATE}, {"params": model.heads.parameters(), "lr": HEAD_RATE}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * steps + 1), (steps - step) / ((1 - WARM_UP) * steps))
    )
    mixed = has_fast_bfloat16(device)
    losses = []
    for batch in track(batches, f"Training on the {device.type.upper()}", total=steps, console=Console(stderr=True)):
        padded = not batch.mask.all()
        with torch.autocast(device.type, torch.bfloat16, enabled=mixed):
            loss = model.loss(Batch(*(tensor.to(device, non_blocking=True) for tensor in batch)), padded)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), LONGEST_GRADIENT, foreach=True)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        losses.append(loss.detach())
    model.cpu()
    chunks = torch.stack(losses).cpu().chunk(CURVE_POINTS)
    return [
        {"step": min((at + 1) * len(chunks[0]), steps), "loss": chunk.mean().item()} for at, chunk in enumerate(chunks)
    ]
