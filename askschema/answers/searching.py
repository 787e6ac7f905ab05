"""Settle what a query's words mean before it runs, and say afterwards what the search went by."""

from collections.abc import Iterator
from typing import NamedTuple

from askschema.answers.context import AnswerContext
from askschema.english import counted, figure, listed, sentence
from askschema.schema import ANSWER, WORDS, Kind, Schema, Table
from askschema.search.exclusions import LeftOut
from askschema.search.fields import is_food
from askschema.search.finder import Finder
from askschema.store.linking.match import Fit
from askschema.store.search import Search
from askschema.store.sql.searches import asked_texts
from askschema.thingtalk import ast
from askschema.thingtalk.normal_form import normal_form
from askschema.thingtalk.scope import projection_of, scope_of
from askschema.thingtalk.trees import conditions_of, with_conditions, words_of


class Settled(NamedTuple):
    query: ast.Query  # to run
    asked: str | None = None  # what a quotation should answer
    preamble: tuple[str, ...] = ()


def words_test(text: str) -> ast.Compare:
    return ast.Compare("=~", ast.Property(WORDS), ast.Text(text))


def text_for(name: str, condition: ast.Condition) -> str | None:
    """The text that a condition asks a field to have."""
    if isinstance(condition, ast.Compare) and condition.left == ast.Property(name):
        return words_of(condition.right)
    return None


def settle(search: Search, schema: Schema, query: ast.Query) -> Settled:
    """Search for the words of a name that no row has, and narrow words to the rows that they mean."""
    tables, given = scope_of(query, schema).tables, conditions_of(query)
    if search.finder:
        search.finder.is_lookup = bool(projection_of(query)) or isinstance(query, ast.Aggregate)
    if not (search.finder and given and len(tables) == 1):
        return Settled(query)
    table, asked, preamble = tables[0], None, []
    conditions: list[ast.Condition] = []
    for condition in given:
        name = text_for("id", condition) if table.by_name["id"].kind is Kind.NAME else None
        if (text := text_for(ANSWER, condition)) is not None:
            asked, search.finder.is_lookup = text, True
        elif name and search.link(table, "id", name).fit is Fit.NOTHING:
            conditions.append(words_test(name))
            if search.finder.matching(table.name, name).rows.any():
                preamble.append(f"No {table.label} is named “{name}”, so I searched for those words.")
        else:
            conditions.append(condition)
    worded = [texts for condition in conditions if (texts := asked_texts(normal_form(condition)))]
    if worded and _is_ordered(query):
        for text in worded[-1]:  # the noun comes last
            search.finder.keep_things(table.name, text)
    elif len(worded) == 1 and len(worded[0]) == 1 and (asked is not None or projection_of(query)):
        search.finder.keep_named(table.name, worded[0][0])
    changed = query if tuple(conditions) == given else with_conditions(query, conditions)
    return Settled(changed, asked, tuple(preamble))


def _is_ordered(query: ast.Query) -> bool:
    """Whether a query sorts its rows, or takes their sum, mean or extreme."""
    while isinstance(query, ast.Project | ast.Slice):
        query = query.query
    return isinstance(query, ast.Sort) or (isinstance(query, ast.Aggregate) and query.operand is not None)


def respellings(finder: Finder) -> Iterator[str]:
    """These lead the answer's text."""
    found = [word for hits in finder.hits.values() if hits.rows.any() for word in hits.request.words]
    respelt = {word.text: word.respelt for word in found if word.respelt}
    if respelt:
        wrong, right = (listed([f"“{word}”" for word in words]) for words in (respelt, respelt.values()))
        yield f"I took {wrong} to mean {right}."


def exclusion_caveats(context: AnswerContext, finder: Finder) -> Iterator[str]:
    """What rows were left out for. These end the answer's text, since a visitor's health may rest on them."""
    things = [thing for exclusion in finder.exclusions.values() for thing in exclusion.things]
    for hits in finder.hits.values():
        things += [*hits.request.left_out, *(LeftOut(diet.name, diet) for diet in hits.request.diets)]
    if not things:
        return
    table = context.scope.tables[0]
    yield f"I left out {table.plural} that mention {listed(list(dict.fromkeys(map(_left_out, things))), 'or')}."
    if is_food(table) or any(thing.kind for thing in things):
        yield "That goes by the site's words alone, so check the ingredients or the label yourself."


def _left_out(thing: LeftOut) -> str:
    if thing.kind is None:
        return f"“{thing.text}”"
    if thing.kind.is_diet:
        return f"what is not {thing.text} (such as {listed(thing.kind.examples, 'or')})"
    return f"{thing.text} (such as {listed(thing.kind.examples, 'or')})" if thing.kind.examples else thing.text


def search_notes(context: AnswerContext, finder: Finder, table: Table) -> Iterator[str]:
    for (_, text), hits in finder.hits.items():
        if hits.mentions:
            verb = "mentions" if hits.mentions == 1 else "mention"
            rows = counted(hits.mentions, table.label, table.plural)
            yield sentence(f"I passed over {rows} that only {verb} “{text}”")
    for (name, text), likeness in finder.likenesses.items():
        if likeness.model is None:
            yield f"I found no {table.label} called “{text}” to compare with."
        elif names := context.search.stored(context.store.schema.by_name[name], likeness.model).values("id"):
            yield sentence(f"the likeness is to {names[0]}")


def things_among(context: AnswerContext, finder: Finder, total: int) -> str | None:
    """For a count: how many of the matches are what the words name, if not all are."""
    texts = context.searched_texts
    if len(texts) != 1:
        return None
    table = context.scope.tables[0].name
    hits = finder.matching(table, texts[0])
    finder.keep_things(table, texts[0])
    things = context.search.count(context.query)
    finder.hits[table, texts[0]] = hits
    if things in (0, total):
        return None
    return f"Of those, {figure(things)} {'is' if things == 1 else 'are'} so named or labelled; the rest mention it."
