"""From a query to an answer in plain words."""

from askschema.answers.about_site import about_site, help_answer, or_about_site
from askschema.answers.answer import Alternative, Answer, AnswerColumn
from askschema.answers.related import near_misses
from askschema.answers.respond import has_rows, respond
from askschema.answers.understood import describe

__all__ = [
    "Alternative",
    "Answer",
    "AnswerColumn",
    "about_site",
    "describe",
    "has_rows",
    "help_answer",
    "near_misses",
    "or_about_site",
    "respond",
]
