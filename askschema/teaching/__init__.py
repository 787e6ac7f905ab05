"""Lessons: questions whose right program the owner has given. They hold at once, with no training."""

from askschema.teaching.teacher import teach

__all__ = ["teach"]
