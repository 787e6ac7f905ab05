"""Phrases from language models: BERT fills blanks, and GPT-2 lengthens, ranks and arbitrates."""

from annotations.mining.miner import mine

__all__ = ["mine"]
