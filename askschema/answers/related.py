"""Near misses: rows that meet every exact condition, and are close to the words."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from askschema.answers.answer import Answer
from askschema.answers.context import AnswerContext
from askschema.answers.searching import exclusion_caveats, words_test
from askschema.answers.sentences import row_names
from askschema.english import counted, listed
from askschema.folding import ABSENT
from askschema.schema import ANSWER, LIKE, WORDS, Kind, Table
from askschema.search.exclusions import split_denials
from askschema.search.finder import Finder
from askschema.search.request import codes_in
from askschema.search.terms import ENGLISH
from askschema.store import Store
from askschema.store.linking.match import Fit, NeedsLocationError, UnknownPlaceError
from askschema.store.results import ResultRow
from askschema.store.search import Near, Search
from askschema.thingtalk import ast
from askschema.thingtalk.grouping import grouping_of
from askschema.thingtalk.scope import scope_of
from askschema.thingtalk.simplify import runnable
from askschema.thingtalk.trees import all_of, conditions_of, walk, words_of

MAX_SHOWN = 10  # near misses fill a first page up to this many rows
FLOOR = 0.25  # the least closeness of a near miss where nothing matches
FLOOR_AFTER_MATCHES = 0.45
UNSURE_FLOOR = 0.3  # where the question may be about something else altogether
OFF_TOPIC_FLOOR = 0.55
_NAMED = 3


def with_near_misses(answer: Answer, context: AnswerContext) -> Answer:
    """An answer with near misses after its few rows, or in place of none."""
    room = min(answer.limit, MAX_SHOWN) - answer.total
    if answer.offset or room <= 0:
        return answer
    floor = FLOOR_AFTER_MATCHES if answer.total else FLOOR
    return _showing(
        answer, context, context.search.near_misses(context.query, context.table.operands, room, floor).rows
    )


def near_misses(
    store: Store,
    guess: ast.Query | None,
    question: str,
    answer: Answer,
    *,
    near: Near | None = None,
    now: datetime | None = None,
    brief: bool = False,
    is_off_topic: bool = False,
) -> Answer:
    """An unsure `answer`, with the rows closest to the question that meet the exact conditions of the best guess.

    A greeting or another topic gets none. Where the parser takes it to be off topic, a row must be closer still.
    """
    search = store.search(near=near, now=now, question=question)
    if guess:
        grouping = grouping_of(guess)
        guess = runnable(grouping.rows if grouping else guess)
    tables = scope_of(guess, store.schema).tables if guess else ()
    if len(tables) != 1 or tables[0].dependent:
        tables, guess = store.schema.tables, None
    if not search.finder or answer.offset:
        return answer
    try:
        exact = [each for each in (conditions_of(guess) if guess else ()) if _is_exact(search, tables[0], each)]
        text = _words_of(search.finder, tables[0], exact)
        if not text:
            return answer
        query = ast.Filter(ast.Source(store.schema.namespace, tables[0].name), all_of([*exact, words_test(text)]))
        context = AnswerContext(store, search, query, is_brief=brief)
        rows = _closest(context, text, min(answer.limit, MAX_SHOWN), OFF_TOPIC_FLOOR if is_off_topic else UNSURE_FLOOR)
    except (NeedsLocationError, UnknownPlaceError):
        return answer
    answer = _showing(answer, context, rows)
    return replace(answer, notes=(*answer.notes, *exclusion_caveats(context, search.finder))) if rows else answer


def _is_exact(search: Search, table: Table, condition: ast.Condition) -> bool:
    """Whether a guessed condition is worth keeping. Words, a name and a value that the site lacks are not."""
    if not (isinstance(condition, ast.Compare) and isinstance(condition.left, ast.Property)):
        return True
    name, words = condition.left.name, words_of(condition.right)
    if name in (WORDS, LIKE, ANSWER, "id"):
        return False
    return words is None or table.by_name[name].kind is Kind.PLACE or search.link(table, name, words).fit is Fit.WORDS


def _words_of(finder: Finder, table: Table, exact: Sequence[ast.Condition]) -> str:
    """What the question asks for besides these conditions, with all that it leaves out."""
    index = finder.index.tables[table.name]
    if codes := codes_in(index, finder.question):
        return " ".join(codes)
    asked, left_out = split_denials(index, finder.question)
    # A value that a row must have is also one of its words, but a place or an exclusion is not.
    apart = tuple(node for node in walk(tuple(exact)) if isinstance(node, ast.Not | ast.Exists | ast.Location))
    said = [text for text in map(words_of, walk(apart)) if text] + [thing.text for thing in left_out]
    words = [word for word in finder.unexplained(table.name, said, numbers=not exact) if word in asked]
    words = [f"no {word.removeprefix(ABSENT)}" if word.startswith(ABSENT) else word for word in words]
    return " ".join([*words, *(f"without {thing.text}" for thing in left_out)]) if words else ""


def _closest(context: AnswerContext, text: str, limit: int, floor: float) -> Sequence[ResultRow]:
    """The rows that are labelled with the words, then those that are close in meaning.

    Any match will do beside a value that the site has, and in a language that the model may not know.
    """
    search, operands = context.search, context.table.operands
    assert search.finder
    has_known_value = any(isinstance(each, ast.Compare) and words_of(each.right) for each in context.conditions[:-1])
    if search.finder.index.wording.analyzer.language == ENGLISH and not has_known_value:
        search.finder.keep_labelled(context.scope.tables[0].name, text)
    rows = search.page(context.query, operands, 0, limit).rows
    if len(rows) < limit:
        rows += search.near_misses(context.query, operands, limit - len(rows), floor).rows
    return rows


def _showing(answer: Answer, context: AnswerContext, rows: Sequence[ResultRow]) -> Answer:
    if not rows:
        return answer
    if not context.is_brief:
        answer = _announcing(answer, rows)
    return with_related(answer, context, rows)


def with_related(answer: Answer, context: AnswerContext, rows: Sequence[ResultRow]) -> Answer:
    return replace(
        answer,
        columns=context.table.columns(),
        related=tuple(map(context.table.data, rows)),
        related_display=tuple(map(context.table.display, rows)),
        related_markup=tuple(row.items[0].markup for row in rows),
        related_stored=tuple(row.items[0] for row in rows),
    )


def _announcing(answer: Answer, rows: Sequence[ResultRow]) -> Answer:
    if answer.total:
        follow = counted(len(rows), "near miss follows", "near misses follow")
        return replace(answer, notes=(*answer.notes, f"{follow}, without all of the words."))
    names = list(dict.fromkeys(row_names(rows[:_NAMED])))
    closest = "The nearest miss is" if len(names) == 1 else "The nearest misses are"
    return replace(answer, text=f"{answer.text} {closest} {listed(names).removesuffix('.')}.")
