"""How a parser is trained."""

from dataclasses import dataclass

DEFAULT_EXAMPLES = 38_000


@dataclass(frozen=True)
class TrainingSettings:
    encoder: str = "sentence-transformers/all-MiniLM-L6-v2"
    seed: int = 0
    batch_size: int | None = None  # by default, what suits the device
