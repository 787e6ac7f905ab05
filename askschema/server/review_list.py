"""What the review page lists: the recorded questions that still go wrong, and the lessons."""

import time
from dataclasses import dataclass
from typing import Self

from askschema.agent import Agent
from askschema.answers import Answer, describe
from askschema.conversation import fits
from askschema.errors import AskSchemaError
from askschema.server.recorded import Recorded, RecordedQuestions, Vote, key_of
from askschema.thingtalk import read_program

MOST_CARDS = 50  # at a time
MOST_SECONDS = 5  # of asking the questions again, for one list


@dataclass(frozen=True)
class Outcome:
    """An answer, in short."""

    status: str
    text: str
    understood: str
    program: str

    @classmethod
    def of(cls, answer: Answer) -> Self:
        return cls(answer.status, answer.text, answer.understood, answer.program)


@dataclass(frozen=True)
class Card:
    key: str  # the same for a question's other spellings
    question: str
    unsure: int
    downvotes: int
    now: Outcome  # what a visitor gets
    voted_down: str | None  # the answer's text
    previous: str | None  # the program that it followed up when it was voted down
    after: str | None  # that program in words
    is_fixed: bool


def vote_on(agent: Agent, question: str, previous: str | None) -> Vote:
    """What a down-vote is against. The server works that out, so a visitor can't put words on the owner's page."""
    answer = agent.ask(question, limit=1)
    followed = agent.ask(question, previous=previous, limit=1) if previous and fits(agent, previous) else answer
    is_follow_up = followed.program != answer.program
    is_taught = agent.read(question).lesson is not None
    return Vote(followed.program, followed.text, previous if is_follow_up else None, is_taught)


def card_for(agent: Agent, record: Recorded) -> Card:
    vote = record.vote
    previous = vote.previous if vote and vote.previous and fits(agent, vote.previous) else None
    try:
        answer = agent.ask(record.question, previous=previous, limit=1)
    except AskSchemaError as error:  # one question that fails must not cost the owner the list
        answer = Answer("unsure", str(error))
    return Card(
        key_of(record.question),
        record.question,
        record.unsure,
        record.downvotes,
        Outcome.of(answer),
        vote.text if vote else None,
        previous,
        describe(read_program(previous), agent.schema) if previous else None,
        _is_fixed(agent, record, answer),
    )


def _is_fixed(agent: Agent, record: Recorded, answer: Answer) -> bool:
    """Whether a question is answered now, and in another way than was voted down, or else by a later lesson."""
    if answer.status == "unsure" or not record.downvotes:
        return answer.status != "unsure"
    if record.vote and answer.program != record.vote.program:
        return True
    return agent.read(record.question).lesson is not None and not (record.vote and record.vote.is_taught)


def waiting_cards(agent: Agent, recorded: RecordedQuestions) -> dict[str, object]:
    """The first questions that are not fixed, and how many come after those.

    A fixed one is kept, to return if its lesson is undone. One that the parser is now sure of by itself is forgotten.
    """
    cards: list[Card] = []
    records, deadline = recorded.waiting(), time.monotonic() + MOST_SECONDS
    for at, record in enumerate(records):
        if len(cards) == MOST_CARDS or time.monotonic() > deadline:
            return {"questions": cards, "more": len(records) - at}
        if not (card := card_for(agent, record)).is_fixed:
            cards.append(card)
        elif not record.downvotes and not agent.read(record.question).lesson:
            recorded.forget(record.question)
    return {"questions": cards, "more": 0}
