"""Scoring an agent's parser by exact match."""

from pipeline.evaluation.matching import same_program

__all__ = ["same_program"]
