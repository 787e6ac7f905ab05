"""From a question, and the program before it, to the programs that it may mean."""

from collections.abc import Hashable
from dataclasses import dataclass
from datetime import datetime
from functools import cache, partial

from askschema.answers import has_rows, respond
from askschema.followups import changes_a_condition, followed_up, without_dont_cares
from askschema.parser.choice import chosen_by_data
from askschema.parser.confidence import LEFT_OUT, Verdict, judge
from askschema.parser.frame import SEARCH
from askschema.parser.labels import Turn
from askschema.parser.parser import Parse, Parser
from askschema.store import Store
from askschema.teaching.lesson_book import LessonBook
from askschema.thingtalk import ast, check, read_program

FAINTEST = -9.0  # the log probability of the last reading that is offered
COMPARED_ROWS = 5  # two results of one size that start with the same rows are taken for the same
WHICH_ONE = "Which one do you mean? Give its name."


@dataclass(frozen=True)
class Understanding:
    verdict: Verdict
    queries: list[ast.Query]  # at least one, best first. Each is the whole question
    is_unstated: bool  # it looks for words where rows are seldom described, so that finding none proves nothing


class Interpreter:
    """For one question: it remembers what each program found."""

    def __init__(self, parser: Parser, lessons: LessonBook, store: Store, now: datetime | None = None) -> None:
        self.parser, self.lessons, self.store, self.now = parser, lessons, store, now
        self.finds, self.outcome = cache(partial(has_rows, store, now=now)), cache(self._outcome)

    def read(self, question: str) -> Parse:
        """The parser's readings, as the site's data and the owner's lessons decide between them."""
        parse = chosen_by_data(self.parser.parse(question), self.parser, self.finds, self.outcome)
        return self.lessons.apply(parse, self.parser, self.finds)

    def understand(self, question: str, previous: str | None) -> Understanding:
        parse = self.read(question)
        verdict, frame = judge(parse, self.parser.labels, bool(previous)), parse.readings[0].frame
        queries = [each.query for each in parse.readings if each.score > FAINTEST] or [parse.readings[0].query]
        if previous:
            before = read_program(previous)
            check(before, self.store.schema)
            queries = [self._after(before, said, parse.turn) for said in queries]
        elif parse.turn is Turn.REFERS and not (
            verdict.objection or frame.function or self.store.size(frame.table) == 1
        ):
            verdict = Verdict(verdict.confidence * LEFT_OUT, WHICH_ONE, objection=Turn.REFERS)
        searches = any(mention.slot == SEARCH for mention in frame.mentions)
        is_unstated = searches and frame.table not in self.parser.labels.catalogs and not parse.lesson
        return Understanding(verdict, list(map(without_dont_cares, queries)), is_unstated)

    def _outcome(self, query: ast.Query) -> Hashable:
        """What a program finds, in short. None if that is nothing."""
        if isinstance(query, ast.Slice) and isinstance(query.query, ast.Sort) and (query.first, query.count) == (1, 1):
            query = query.query  # the cheapest one, or all of them with the cheapest first: either will do
        answer = respond(self.store, query, now=self.now, limit=COMPARED_ROWS)
        if answer.status == "needs_location":
            return query
        asked = query.operands if isinstance(query, ast.Project) else ()
        return (
            (answer.total, answer.value, asked, frozenset(row["name"] for row in answer.rows)) if answer.total else None
        )

    def _after(self, before: ast.Query, said: ast.Query, turn: Turn) -> ast.Query:
        """After an empty result, even a whole question may be another try at the same search."""
        if turn is not Turn.FRESH:
            return followed_up(before, said, turn, self.store.schema)
        if changes_a_condition(before, said) and not self.finds(before):
            retry = followed_up(before, said, Turn.CHANGES, self.store.schema)
            if self.finds(retry):
                return retry
        return said
