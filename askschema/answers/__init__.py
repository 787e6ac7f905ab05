"""From a query to an answer in plain words."""

from askschema.answers.answer import Alternative, Answer, AnswerColumn
from askschema.answers.descriptions import describe
from askschema.answers.respond import respond

__all__ = ["Alternative", "Answer", "AnswerColumn", "describe", "respond"]
