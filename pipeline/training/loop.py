"""One pass over the examples."""

from collections.abc import Iterator

import torch
from rich.console import Console
from rich.progress import track

from annotations.devices import uses_bfloat16
from pipeline.training.batches import Batch
from pipeline.training.model import ParserModel
from pipeline.training.precision import MasterWeights

ENCODER_RATE, HEAD_RATE, WARM_UP = 2e-4, 1e-2, 0.06
LONGEST_GRADIENT = 1.0
CURVE_POINTS = 50


def batch_size(device: torch.device) -> int:
    return 64 if device.type == "cuda" else 32


def fit(model: ParserModel, batches: Iterator[Batch], steps: int, device: torch.device) -> list[dict[str, float]]:
    """Train the model in place, and return its curve."""
    model.to(device).eval()  # no dropout: every example is new, and it would cost a quarter of the time
    mixed = uses_bfloat16(device)
    encoder, heads = MasterWeights(model.encoder, mixed), list(model.heads.parameters())
    groups = [{"params": encoder.parameters, "lr": ENCODER_RATE}, {"params": heads, "lr": HEAD_RATE}]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * steps + 1), (steps - step) / ((1 - WARM_UP) * steps))
    )
    losses = []
    for batch in track(batches, f"Training on the {device.type.upper()}", total=steps, console=Console(stderr=True)):
        padded = not batch.mask.all()
        with torch.autocast(device.type, torch.bfloat16, enabled=mixed):
            loss = model.loss(Batch(*(tensor.to(device, non_blocking=True) for tensor in batch)), padded)
        loss.backward()
        encoder.take_gradients()
        _clip(optimizer, encoder.parameters + heads)
        optimizer.step()
        encoder.update_module()
        model.zero_grad()
        schedule.step()
        losses.append(loss.detach())
    encoder.restore_module()
    model.cpu()
    chunks = torch.stack(losses).cpu().chunk(CURVE_POINTS)
    return [
        {"step": min((at + 1) * len(chunks[0]), steps), "loss": chunk.mean().item()} for at, chunk in enumerate(chunks)
    ]


def _clip(optimizer: torch.optim.AdamW, parameters: list[torch.Tensor]) -> None:
    """The fused optimizer divides by `grad_scale`, as it does for GradScaler. That saves a pass over the gradients."""
    length = torch.nn.utils.get_total_norm([each.grad for each in parameters if each.grad is not None], foreach=True)
    optimizer.grad_scale = (length / LONGEST_GRADIENT).clamp(min=1)  # type: ignore[attr-defined]
