"""The sentence for a query that has rows."""

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten

from askschema.answers.clauses import Form
from askschema.answers.context import AnswerContext
from askschema.answers.facts import facts
from askschema.answers.groups import tie, values_sentence
from askschema.answers.names import noun
from askschema.answers.table import name_of
from askschema.answers.variants import with_variant
from askschema.english import counted, figure, listed, sentence, singular
from askschema.records import Place
from askschema.schema import Kind
from askschema.store.index import StoredRow
from askschema.store.results import Page, ResultRow
from askschema.thingtalk import ast
from askschema.thingtalk.scope import projection_of
from askschema.thingtalk.trees import beneath
from askschema.values.stock import AVAILABILITY

NAMED_ROWS = 5  # a sentence names all of this many rows, and three of more
_QUOTED_REVIEWS = 2
_LONGEST_REVIEW = 240  # characters


def row_names(rows: Sequence[ResultRow]) -> list[str]:
    """The rows' names within a sentence. Those that share one are told apart, if anything tells them apart."""
    names = [" with ".join(map(_name, row.items)) for row in rows]
    uses = Counter(names)
    details = [_details(row.items[0]) if uses[name] > 1 else [] for name, row in zip(names, rows, strict=True)]
    distinct = list(names)
    for i, name in enumerate(names):
        rivals = [details[j] for j, other in enumerate(names) if other == name and j != i]
        own = next((detail for detail in details[i] if all(detail not in rival for rival in rivals)), None)
        distinct[i] = f"{name} {own}" if own else name
    return distinct


def _name(item: StoredRow) -> str:
    name = name_of(item)
    return (
        name
        if name in item.values("id")
        else f"{'an' if name.startswith('Unnamed') else 'the'} {name[0].lower()}{name[1:]}"
    )


def _details(item: StoredRow) -> list[str]:
    details = []
    for field in item.table.fields:
        value = next(iter(item.values(field.name)), None)
        if isinstance(value, Place):
            details += [f"{word} {part}" for word, part in (("in", value.city), ("at", value.street)) if part]
        elif value and field.kind is Kind.ENTITY and field.name in ("author", "byArtist", "brand", "director"):
            details.append(f"by {value}")
        elif value and field.kind is Kind.DATE and field.name != "dateModified":
            details.append(f"({str(value)[:4]})")
    return details


def there_are(context: AnswerContext, query: ast.Query, total: int, adverb: str = "") -> str:
    """As in: there are 3 hotels in Lyon."""
    rows = context.words.rows(beneath(query, ast.Sort, ast.Project, ast.Slice), one=total == 1)
    if total == 1:
        return f"there is {adverb}one {rows.removeprefix('one ')}"
    return f"there are {adverb}{figure(total) if total else 'no'} {rows.replace('those of', 'rows among', 1)}"


def _named(page: Page) -> list[tuple[ResultRow, str]]:
    rows = page.rows[:NAMED_ROWS]
    return list(zip(rows, row_names(rows), strict=True))[: NAMED_ROWS if page.total <= NAMED_ROWS else 3]


def examples(context: AnswerContext, page: Page) -> str:
    """The end of a sentence, which names a page's first rows."""
    names = list(dict.fromkeys(name for _, name in _named(page)))
    if context.is_brief or (len(names) == 1 and context.is_exact(names[0])):
        return ""
    if page.total == len(names):
        return f": {listed(names)}"
    ordered = isinstance(context.unprojected, ast.Sort) or context.is_near or context.searched_texts
    return f", {'starting with' if ordered else 'including'} {listed(names)}"


def rows_sentence(context: AnswerContext, page: Page) -> str:
    """`page` is the first page, with at least one row."""
    asked = [operand for operand in projection_of(context.query) if operand != ast.Property("id")]
    named, window = _named(page), context.unprojected
    if context.is_brief and not asked and not isinstance(window, ast.Slice):
        return sentence(there_are(context, context.query, page.total))
    if isinstance(window, ast.Slice):
        text = _ranking(context, window, page)
        sort = beneath(window.query, ast.Project)
        if isinstance(sort, ast.Sort) and not context.table.field(sort.key).many:  # the ranking has said it
            asked = [operand for operand in asked if operand != sort.key]
        if page.total == 1:
            return f"{text} {facts(context, *named[0], asked, introduced=not page.tied)}".strip()
    elif isinstance(window, ast.Sort) and not asked and page.total > 1 and page.rows[0].values[window.key]:
        leaders = Page(len(named), page.rows[: len(named)])
        text = _ranking(context, ast.Slice(window, 1, leaders.total), leaders)
        text += f" There are {figure(page.total)} in all." if page.total > leaders.total else " There are no others."
    elif asked and context.sole_row(page):
        text, others = facts(context, *named[0], asked), page.total - 1
        return f"{text} {counted(others, 'other has', 'others have')} a similar name." if others else text
    elif asked and context.searched_texts and not isinstance(window, ast.Sort):  # the best row answers
        rest = counted(page.total - 1, "other matches", "others match")
        values = values_sentence(context, asked, page.total) or ""
        return f"{facts(context, *named[0], asked)} {rest} too. {values}".strip()
    elif len(asked) == 1 and context.table.field(asked[0]).kind is Kind.BOOLEAN and page.total > 1:
        return _tally(context, asked[0], page.total)
    elif not asked and context.name and page.total == 1:  # a bare name: say what the row is like
        known = [operand for operand in context.table.operands if named[0][0].values[operand]]
        known = [operand for operand in known if operand != ast.Property(AVAILABILITY)]  # said apart, if sold out
        text = sentence(there_are(context, context.query, 1) + examples(context, page))
        return f"{text} {facts(context, *named[0], known[:3], answering=False, introduced=True)}".strip()
    else:
        text = sentence(there_are(context, context.query, page.total) + ("" if asked else examples(context, page)))
    if not asked and context.scope.tables[0].name == "Review":
        return " ".join((text, *filter(None, (_review_text(row, name) for row, name in named[:_QUOTED_REVIEWS]))))
    if common := values_sentence(context, asked, page.total):
        return f"{text} {common}"
    if page.total > 3:
        named = [next((pair for pair in named if any(pair[0].values[operand] for operand in asked)), named[0])]
    stated = (facts(context, row, name, asked, answering=False) for row, name in named)
    return " ".join(dict.fromkeys((text, *stated))).strip()


def _review_text(row: ResultRow, name: str) -> str | None:
    body = next((text for field in ("reviewBody", "description", "text") for text in row.items[0].values(field)), None)
    if body is None:
        return None
    return f"{name[0].upper()}{name[1:]} says: “{shorten(str(body), _LONGEST_REVIEW, placeholder='…')}”"


def _tally(context: AnswerContext, operand: ast.Operand, total: int) -> str:
    """A yes-or-no property of several rows."""
    parts = []
    for holds in (True, False):
        test = ast.Compare("==", operand, ast.Boolean(holds))
        if count := context.search.count(ast.Filter(context.query, test)):
            parts.append((count, context.say([test], Form.SINGULAR if count == 1 else Form.PLURAL)))
    text = sentence(there_are(context, context.query, total))
    every = "both" if total == 2 else "all"
    said = listed([f"{every if count == total else figure(count)} {what}" for count, what in parts])
    unsaid = total - sum(count for count, _ in parts)
    rest = f"The site doesn't say for {figure(unsaid) if parts else 'any'} of them." if unsaid else ""
    return " ".join(
        filter(None, (text, said and sentence(said if not unsaid and len(parts) == 1 else f"of them, {said}"), rest))
    )


def _ranking(context: AnswerContext, window: ast.Slice, page: Page) -> str:
    ordered, names = beneath(window.query, ast.Project), []
    key = ordered.key if isinstance(ordered, ast.Sort) and ordered.key != ast.Property("id") else None
    if key and not page.rows[0].values[key]:
        rows = context.words.rows(beneath(ordered, ast.Sort))
        what = context.words.operand(key, context.scope)
        lack = f"the {what} of too few {rows}" if window.first > 1 else f"no {what} for {rows}"
        return sentence(f"the site gives {lack}, so they can't be ranked")
    for row, name in _named(page):
        value = next(iter(context.table.texts(row, key)), f"no {noun(context.table.field(key))} given") if key else ""
        if key and row.values[key] and (things := context.words.things_counted(key, context.scope)):
            value = f"{value} {singular(things) if value == '1' else things}"
        name = with_variant(row.items[0], name) if context.picks_options else name
        names.append(f"{name} ({value})" if value else name)
    if context.is_tie:
        return sentence(tie(context.words.rows(ast.Slice(window.query, 1)), names, page.total))
    subject = context.words.rows(ast.Slice(window.query, window.first, page.total))
    verb = "are" if len(names) == page.total else "start with"
    verb = "is" if page.total == 1 else verb
    text = sentence(f"{subject} {verb} {listed(names)}")
    if page.tied:
        others = "another ties" if page.tied == 1 else f"{figure(page.tied)} others tie"
        text += " " + sentence(f"{others} with {'it' if page.total == 1 else 'these'}")
    return f"{text} There are no more." if page.total < window.count else text
