"""Where a domain's phrases come from."""

from dataclasses import dataclass
from enum import StrEnum


class Level(StrEnum):
    """Each level adds to the one before."""

    HEURISTIC = "heuristic"
    MINED = "mined"
    FULL = "full"


@dataclass(frozen=True)
class MiningSettings:
    masked_model: str = "google-bert/bert-base-uncased"
    causal_model: str = "openai-community/gpt2"
