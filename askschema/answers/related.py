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
from askschema.search.terms import ENGLISH
from askschema.store import Store
from askschema.store.linking.match import Fit, NeedsLocationError, UnknownPlaceError
from askschema.store.results import ResultRow
from askschema.store.search import Near, Search
from askschema.thingtalk import ast
from askschema.thingtalk.scope import scope_of
from askschema.thingtalk.trees import all_of, conditions_of, walk, words_of

MAX_SHOWN = 10  # near misses fill a first page up to this many rows
FLOOR = 0.25  # the least closeness of a near miss
UNSURE_FLOOR = 0.35  # the same, where the question may be about something else altogether
_NAMED = 3


def with_near_misses(answer: Answer, context: AnswerContext) -> Answer:
    """An answer with near misses after its few rows, or in place of none."""
    room = min(answer.limit, MAX_SHOWN) - answer.total
    if answer.offset or room <= 0:
        return answer
    return _showing(
        answer, context, context.search.near_misses(context.query, context.table.operands, room, FLOOR).rows
    )


def near_misses(
    store: Store,
    guess: ast.Query | None,
    question: str,
    answer: Answer,
    *,
    near: Near | None = None,
    now: datetime | None = None,
) -> Answer:
    """An unsure `answer`, with the rows closest to the question that meet the exact conditions of the best guess.

    A greeting or another topic gets none.
    """
    search = store.search(near=near, now=now, question=question)
    tables = scope_of(guess, store.schema).tables if guess else ()
    if len(tables) != 1 or tables[0].dependent:
        tables, guess = store.schema.tables, None
    if not search.finder or answer.offset:
        return answer
    try:
        exact = [each for each in (conditions_of(guess) if guess else ()) if _is_exact(search, tables[0], each)]
        words = search.finder.unexplained(
            tables[0].name, filter(None, map(words_of, walk(tuple(exact)))), numbers=not exact
        )
        if not words:
            return answer
        text = " ".join(f"no {word[1:]}" if word.startswith(ABSENT) else word for word in words)
        query = ast.Filter(ast.Source(store.schema.namespace, tables[0].name), all_of([*exact, words_test(text)]))
        context = AnswerContext(store, search, query)
        rows = _closest(context, text, min(answer.limit, MAX_SHOWN))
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


def _closest(context: AnswerContext, text: str, limit: int) -> Sequence[ResultRow]:
    """The matches, unless they only mention a single English word, and then the rows that are close."""
    assert context.search.finder
    hits = context.search.finder.matching(context.scope.tables[0].name, text)
    is_telling = len(hits.request.words) > 1 or hits.labelled.any() or hits.index.wording.analyzer.language != ENGLISH
    rows = context.search.page(context.query, context.table.operands, 0, limit).rows if is_telling else ()
    if len(rows) == limit:
        return rows
    return (
        rows + context.search.near_misses(context.query, context.table.operands, limit - len(rows), UNSURE_FLOOR).rows
    )


def _showing(answer: Answer, context: AnswerContext, rows: Sequence[ResultRow]) -> Answer:
    if not rows:
        return answer
    if answer.total:
        follow = counted(len(rows), "near miss follows", "near misses follow")
        answer = replace(answer, notes=(*answer.notes, f"{follow}, without all of the words."))
    else:
        names = list(dict.fromkeys(row_names(rows[:_NAMED])))
        closest = "The nearest miss is" if len(names) == 1 else "The nearest misses are"
        answer = replace(answer, text=f"{answer.text} {closest} {listed(names).removesuffix('.')}.")
    return replace(
        answer,
        columns=context.table.columns(),
        related=tuple(map(context.table.data, rows)),
        related_display=tuple(map(context.table.display, rows)),
        related_markup=tuple(row.items[0].markup for row in rows),
    )
