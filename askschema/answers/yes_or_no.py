"""A name with other conditions is a yes-or-no question: is the Blue Door open on Sunday?"""

from collections.abc import Sequence

from askschema.answers.clauses import Form
from askschema.answers.context import AnswerContext
from askschema.answers.sentences import NAMED_ROWS, examples, facts, row_names
from askschema.answers.table import operands_in
from askschema.english import counted, figure, sentence
from askschema.schema import Kind
from askschema.store.results import Page, ResultRow
from askschema.thingtalk import ast

_UNSAID_KINDS = (Kind.BOOLEAN, Kind.PROSE, Kind.LINK, Kind.PRICE_LEVEL)  # their values add nothing to a "no"


def yes_or_no(context: AnswerContext, passed: Page) -> str | None:
    """The answer, given the first page of the query's rows. None if it is no such question, or has no one answer."""
    picking = [condition for condition in context.conditions if context.picks_out(condition)]
    asked = [condition for condition in context.conditions if not context.picks_out(condition)]
    if not (context.name and asked and isinstance(context.query, ast.Filter)):
        return None
    named = context.search.page(context.under(picking), limit=NAMED_ROWS)
    row = context.sole_row(named)
    if row is None:
        return _some(context, passed, named, picking, asked) if named.total else None
    if _find(row, passed):
        return sentence(f"yes, {row_names([row])[0]} {context.say(asked, Form.SINGULAR)}")
    text = _no(context, row, picking, asked)
    predicate = context.say(asked, Form.SINGULAR if passed.total == 1 else Form.PLURAL)
    others = f"but {counted(passed.total, 'other')} with a similar name {predicate}{examples(context, passed)}"
    return f"{text} {sentence(others)}" if passed.total else text


def _find(row: ResultRow, page: Page) -> ResultRow | None:
    return next((other for other in page.rows if other.items == row.items), None)


def _no(
    context: AnswerContext, row: ResultRow, picking: Sequence[ast.Condition], asked: Sequence[ast.Condition]
) -> str:
    name = row_names([row])[0]
    for unit in context.units(asked):
        operands = dict.fromkeys(operands_in(unit))
        telling = tuple(each for each in operands if context.scope.field(each).kind not in _UNSAID_KINDS)
        query = context.under([*picking, context.known(unit)])
        failed = AnswerContext(context.store, context.search, ast.Project(query, telling))
        found = _find(row, context.search.page(query, failed.table.operands, limit=NAMED_ROWS))
        if found and not (context.listed(unit) and _find(row, context.search.page(context.under([*picking, unit])))):
            denial = sentence(f"no, {name} {context.deny(unit)}")
            return f"{denial} {facts(failed, found, name, telling, introduced=True)}".strip()
    return sentence(f"the site doesn't say whether {name} {context.say(asked, Form.SINGULAR)}")


def _some(
    context: AnswerContext, passed: Page, named: Page, picking: Sequence[ast.Condition], asked: Sequence[ast.Condition]
) -> str | None:
    """Several rows have the name, as a chain's branches do."""
    if not passed.total:
        return None
    share = (
        "both"
        if passed.total == named.total == 2
        else "all"
        if passed.total == named.total
        else f"{figure(passed.total)} of the"
    )
    subject = " ".join(
        (share, *([] if share == "both" else [figure(named.total)]), context.words.rows(context.under(picking)))
    )
    predicate = context.say(asked, Form.SINGULAR if passed.total == 1 else Form.PLURAL)
    return sentence(f"{'yes, ' * (passed.total == named.total)}{subject} {predicate}{examples(context, passed)}")
