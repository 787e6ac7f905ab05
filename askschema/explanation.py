"""Why a question got its answer: the readings, what each word was taken for, the lesson, and the order of the rows."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

import numpy as np

from askschema.agent import Agent, Near
from askschema.answers import Answer, describe
from askschema.answers.descriptions import Describer
from askschema.answers.names import noun
from askschema.answers.searching import settle
from askschema.english import listed, sentence
from askschema.followups import Parts
from askschema.parser.confidence import SURE_ENOUGH, judge, left_out
from askschema.parser.frame import SEARCH, Frame, Mention, Role, slot_field
from askschema.parser.labels import Turn
from askschema.parser.parser import Parse
from askschema.parser.site_values import OCCURS
from askschema.schema import Schema
from askschema.search.ranking import Score
from askschema.thingtalk import ast, print_program, read_program
from askschema.thingtalk.grouping import grouping_of
from askschema.thingtalk.scope import scope_of
from askschema.thingtalk.simplify import runnable
from askschema.thingtalk.trees import beneath

EXPLAINED_ROWS = 3
_OPERATORS = {"is": "", "not": "not", ">=": "at least", ">": "more than", "<=": "at most", "<": "less than"}
_ROLES = {
    Role.OTHER_ROW: "the row to compare with",
    Role.LIMIT: "how many rows to give",
    Role.NTH: "which place in the order",
    Role.ORIGIN: "where distances are from",
    Role.ELEMENT: "which items to count",
}
_USUAL_ORDER = (
    "No sort and no words to rank by, so rows are in their usual order: "
    "the nearest or soonest first, what is in stock before what is not, and then as the site lists them."
)


@dataclass(frozen=True)
class Reading:
    likelihood: float  # to the parser alone
    understood: str
    program: str


@dataclass(frozen=True)
class Reason:
    subject: str  # some words of the question, or a row's name
    why: str


@dataclass(frozen=True)
class Explanation:
    verdict: str  # how sure the agent is, and what decided
    readings: Sequence[Reading]  # the one that was taken first
    words: Sequence[Reason]
    lesson: str | None  # the id of the one that applied
    order: str  # empty if there are no rows
    rows: Sequence[Reason]


def explain(agent: Agent, question: str, answer: Answer, near: Near = None, now: datetime | None = None) -> Explanation:
    """`answer` is the agent's to this question, for an asker at this place and time."""
    parse, unaided = agent.read(question), agent.parser.parse(question)
    likelihoods = {each.query: round(min(math.exp(each.score), 1), 3) for each in unaided.readings}
    readings = [
        Reading(likelihoods.get(each.query, 0.0), describe(each.query, agent.schema), print_program(each.query))
        for each in parse.readings
    ]
    order, rows = _order(agent, question, answer, near, now)
    verdict = " ".join(_verdict(agent, parse, unaided, answer))
    return Explanation(verdict, readings, list(_words(agent, parse)), parse.lesson and parse.lesson.id, order, rows)


def _verdict(agent: Agent, parse: Parse, unaided: Parse, answer: Answer) -> Iterator[str]:
    """`unaided` is the parse before the site's data and the lessons have had their say."""
    confidence, reason, objection = judge(parse, agent.parser.labels)
    if parse.lesson:
        yield f"Lesson {parse.lesson.id}, “{parse.lesson.question}”, decided the reading."
    else:
        yield f"No lesson applied. The parser is {confidence:.0%} sure, and answers from {SURE_ENOUGH:.0%}."
        if parse.readings[0].query != unaided.readings[0].query:
            yield "Its likeliest reading found nothing, so it took one whose values the site has."
    if objection:
        yield f"It took the question for another kind: “{objection}”."
    if answer.status == "unsure":
        yield f"So it said: “{reason or answer.reason}”"
    elif not answer.program:
        yield "What the site says of itself fitted better than any reading."
    elif answer.program != print_program(parse.readings[0].query) and parse.turn is not Turn.FRESH:
        yield f"As a follow-up, it came to: {answer.understood}"


def _words(agent: Agent, parse: Parse) -> Iterator[Reason]:
    """Each value, and each run of words between them."""
    frame, words, labels = parse.readings[0].frame, parse.sentence.words, agent.parser.labels
    lost = left_out(parse.sentence, frame, labels)

    def taken_as(at: int) -> Mention | str:
        mention = next((each for each in frame.mentions if each.start <= at < each.end), None)
        return mention or ("not understood" if words[at] in lost else "wording, not a value")

    for role, run in groupby(range(len(words)), taken_as):
        places = list(run)
        text = parse.sentence.span(places[0], places[-1] + 1)
        if isinstance(role, str):
            yield Reason(text, role)
            continue
        known = np.logical_and.reduce(parse.marks[places, OCCURS])
        fields = [mark.partition(".") for mark, is_there in zip(labels.marks, known, strict=True) if is_there]
        found = [agent.schema.by_name[table].by_name.get(name) for table, _, name in fields if table == frame.table]
        where = listed([noun(field) for field in found if field])
        yield Reason(text, _role(role, frame, agent.schema) + (f" (the site has it in: {where})" if where else ""))


def _role(mention: Mention, frame: Frame, schema: Schema) -> str:
    if mention.slot == SEARCH:
        return "words to leave out" if mention.operator == "not" else "words to search for"
    if mention.slot.role in _ROLES:
        return _ROLES[mention.slot.role]
    label = noun(slot_field(schema, frame.table, mention.slot))
    return f"{label}, {_OPERATORS[mention.operator]}".removesuffix(", ")


def _order(agent: Agent, question: str, answer: Answer, near: Near, now: datetime | None) -> tuple[str, list[Reason]]:
    if not (answer.program and answer.rows):
        return "", []
    query = runnable(read_program(answer.program))
    if grouping_of(query):
        return "Groups are in the order that was asked for, or else the largest first.", []
    search = agent.store.search(near=near, now=now, question=question)
    rows = beneath(settle(search, agent.schema, query).query, ast.Aggregate, ast.Project)
    if sort := Parts.of(rows).sort:
        order = Describer(agent.schema).superlative(sort, scope_of(rows, agent.schema)).order
        column = answer.columns[1].key if len(answer.columns) > 1 else "name"
        key = sort.key.name if isinstance(sort.key, ast.Property) and sort.key.name in answer.display[0] else column
        values = [Reason(shown["name"], shown[key] or "no value") for shown in answer.display[:EXPLAINED_ROWS]]
        return sentence(f"the question asks for the {order}"), values
    scores = search.scores(beneath(rows, ast.Slice), answer.offset + EXPLAINED_ROWS) if answer.total > 1 else []
    if not scores:
        return _USUAL_ORDER if answer.total > 1 else "", []
    ranked = zip(answer.display, scores[answer.offset :], strict=False)
    return "Rows are ranked by the sum of these.", [Reason(shown["name"], _sum(score)) for shown, score in ranked]


def _sum(score: Score) -> str:
    parts = {
        "closeness in meaning": score.meaning,
        "having the words": score.words,
        "likeness to the other best rows": score.agreement,
        "its name, its kind or its stock": score.bonus,
    }
    return f"{sum(score):.2f}: " + ", ".join(f"{value:.2f} for {name}" for name, value in parts.items() if value)
