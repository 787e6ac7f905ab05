"""An answer, laid out for a page."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from askschema.answers import Answer
from askschema.answers.context import AnswerContext
from askschema.answers.searching import settle, words_test
from askschema.answers.side_by_side import compared_names
from askschema.browsing.cards import Card, CardMaker
from askschema.browsing.choices import Choice, removals, sorts
from askschema.browsing.marks import Marker
from askschema.browsing.refinements import FEWEST_ROWS, is_list, value_test
from askschema.errors import AskSchemaError
from askschema.store import Store
from askschema.store.search import Search
from askschema.thingtalk import ast, print_program, read_program
from askschema.thingtalk.grouping import Grouping, grouping_of
from askschema.thingtalk.simplify import runnable
from askschema.thingtalk.trees import beneath, filtered

_MOST_COMPARED = 5
_QUOTATION = re.compile(r"(?<=:) “(.+?)”(?: (?=[A-Z])|$)", re.DOTALL)


@dataclass(frozen=True)
class View:
    paragraphs: Sequence[str]  # the answer's text, in pieces of which every second one is a quotation
    layout: Literal["cards", "groups", "comparison", "links"] = "links"
    cards: Sequence[Card] = ()  # for the answer's rows
    near_misses: Sequence[Card] = ()
    group_programs: Sequence[str | None] = ()  # for each group, what lists its rows
    conditions: Sequence[Choice] = ()
    sorts: Sequence[Choice] = ()
    is_refinable: bool = False


def view_of(store: Store, search: Search, answer: Answer, *, pictures: bool = True) -> View:
    """`search` is a new one, for the same question, asker and time as the answer."""
    view = View(_QUOTATION.split(answer.text))
    if not answer.program and not answer.related_stored:  # the site's own answer, or none
        links = [[Card([row["name"]], row["url"]) for row in rows] for rows in (answer.rows, answer.related)]
        return replace(view, cards=links[0], near_misses=links[1])
    query = runnable(read_program(answer.program)) if answer.program else _closest_words(store, search, answer)
    grouping = grouping_of(query)
    context = AnswerContext(store, search, grouping.rows if grouping else beneath(query, ast.Aggregate))
    with suppress(AskSchemaError):  # the answer has said that a place is missing or unknown
        search.count(settle(search, store.schema, context.query).query)  # now the search knows what the words found
    maker = CardMaker(query, answer.columns, Marker(context.query, search.finder), pictures=pictures)
    view = replace(
        view,
        layout="cards",
        cards=list(map(maker.card, answer.stored, answer.display)),
        near_misses=list(map(maker.card, answer.related_stored, answer.related_display)),
    )
    if not answer.program:
        return view
    if 1 < answer.total <= _MOST_COMPARED and compared_names(query, context.scope.tables[0]):
        return replace(view, layout="comparison")
    view = replace(view, conditions=removals(query, context))
    if grouping:
        return replace(view, layout="groups", group_programs=_group_programs(answer, grouping, context))
    if not is_list(query):
        return view
    is_sortable = answer.total > 1 and not isinstance(query, ast.Aggregate)
    return replace(view, sorts=sorts(context) if is_sortable else (), is_refinable=answer.total >= FEWEST_ROWS)


def _closest_words(store: Store, search: Search, answer: Answer) -> ast.Query:
    """The near misses of an unsure answer are for the question's own words."""
    source = ast.Source(store.schema.namespace, answer.related_stored[0].table.name)
    return ast.Filter(source, words_test(search.finder.question if search.finder else ""))


def _group_programs(answer: Answer, grouping: Grouping, context: AnswerContext) -> list[str | None]:
    field, namespace = context.scope.field(grouping.key.property), context.store.schema.namespace
    tests = (value_test(field, row.get(field.name, row["name"]), namespace) for row in answer.rows)
    return [print_program(filtered(grouping.rows, test)) if test else None for test in tests]
