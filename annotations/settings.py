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
    """Each model is a name on Hugging Face, or a folder."""

    bert: bool = True
    gpt2: bool = True
    paraphrase: bool = False
    masked_model: str = "google-bert/bert-base-uncased"
    causal_model: str = "openai-community/gpt2"
    paraphrase_model: str = "google/flan-t5-base"
    cache: str | None = None  # a folder for the models' answers; by default the user's cache
    spacy_model: str | None = None  # a folder; by default en_core_web_sm is fetched on first use
