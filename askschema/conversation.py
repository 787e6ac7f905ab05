"""Ask one question after another, each in the light of those before it."""

from collections.abc import Iterable
from contextlib import suppress

from askschema.agent import Agent
from askschema.answers import Answer
from askschema.errors import AskSchemaError
from askschema.thingtalk import check, read_program


def next_previous(answer: Answer, previous: str | None) -> str | None:
    """The program that the next question follows. A question that was not understood changes nothing."""
    return answer.program if answer.program and answer.status != "unsure" else previous


def replay(agent: Agent, questions: Iterable[str]) -> str | None:
    """The program that these questions, the oldest first, leave for the next one to follow."""
    previous = None
    for question in questions:
        with suppress(AskSchemaError):  # it failed when it was asked, too
            previous = next_previous(agent.ask(question, previous=previous, limit=1), previous)
    return previous


def fits(agent: Agent, program: str) -> bool:
    """Whether a program is one of this site's as it now is, and not of another site or an earlier build."""
    query = read_program(program)
    try:
        check(query, agent.schema)
    except AskSchemaError:
        return False
    return True
