"""What a lesson would change, found before it is saved."""

from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from dataclasses import dataclass

from askschema.agent import Agent
from askschema.answers import Answer
from askschema.errors import AskSchemaError
from askschema.question_file import Example
from askschema.sentence import split
from askschema.teaching.teacher import checked_lesson


@dataclass(frozen=True)
class Change:
    question: str
    before: Answer
    after: Answer


def changes(agent: Agent, question: str, program: str, others: Iterable[str]) -> list[Change]:
    """Those of some other questions that would be answered otherwise, if this were taught."""
    pupil = copy(agent)
    pupil.lessons = agent.lessons.trying(checked_lesson(Example("", question, program), agent.schema), agent.parser)
    distinct = {split(other).text: other for other in others}
    distinct.pop(split(question).text, None)
    found = []
    for other in distinct.values():
        with suppress(AskSchemaError):  # it fails, whatever the lesson
            if agent.read(other).lesson != pupil.read(other).lesson:
                found.append(Change(other, agent.ask(other, limit=1), pupil.ask(other, limit=1)))
    return [each for each in found if each.before.text != each.after.text]
