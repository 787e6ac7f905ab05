"""A name with other conditions is a yes-or-no question: is the Blue Door open on Sunday?"""

from collections.abc import Sequence

from askschema.answers.clauses import Form
from askschema.answers.context import AnswerContext
from askschema.answers.facts import facts
from askschema.answers.sentences import NAMED_ROWS, examples, row_names
from askschema.answers.standing import lapse_statement
from askschema.answers.table import operands_in
from askschema.answers.variants import values_among, variant_labels, with_variant
from askschema.english import counted, figure, listed, sentence
from askschema.schema import Kind
from askschema.store.index import StoredRow
from askschema.store.lifetimes import STATUS, WITHDRAWALS
from askschema.store.results import Page, ResultRow
from askschema.thingtalk import ast
from askschema.values.stock import AVAILABILITY, ON_SALE, OPTIONS, PRICE, is_sold_out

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
    if row.lapse and row.lapse in WITHDRAWALS.values() and not context.mentions([STATUS], asked):
        return sentence(f"no, {lapse_statement(row.lapse, row_names([row])[0])}")
    if found := _find(row, passed):
        return _yes(context, found, asked)
    text = _no(context, row, picking, asked)
    predicate = context.say(asked, Form.SINGULAR if passed.total == 1 else Form.PLURAL)
    others = f"but {counted(passed.total, 'other')} with a similar name {predicate}{examples(context, passed)}"
    return f"{text} {sentence(others)}" if passed.total else text


def _find(row: ResultRow, page: Page) -> ResultRow | None:
    return next((other for other in page.rows if other.items == row.items), None)


def _yes(context: AnswerContext, row: ResultRow, asked: Sequence[ast.Condition]) -> str:
    item, name = row.items[0], row_names([row])[0]
    holds = f"{name} {context.say(asked, Form.SINGULAR)}"
    picks_variant = len(item.matched) < len(item.variants)
    if is_sold_out(item.values(AVAILABILITY)) and not context.mentions([AVAILABILITY], asked):
        return _sold_out(item, name) if picks_variant else sentence(f"{holds}, but it is out of stock")
    if row.lapse and not context.mentions([STATUS], asked):
        return sentence(f"{holds}, but {lapse_statement(row.lapse, 'it')}")
    details = [each for each in context.table.operands if context.scope.field(each).kind is Kind.HOURS]
    if context.mentions([PRICE, ON_SALE, *OPTIONS], asked) and row.values.get(ast.Property(PRICE)):
        details = [ast.Property(PRICE)]
    return f"{sentence(f'yes, {holds}')} {facts(context, row, name, details, introduced=True)}".strip()


def _sold_out(item: StoredRow, name: str) -> str:
    """That the variants which matched are sold out, and which are left instead."""
    text = sentence(f"{with_variant(item, name)} is out of stock")
    chosen = [option for option in OPTIONS if len(values_among(item.matched, option)) == 1]
    differing = [option for option in chosen if len(values_among(item.variants, option)) > 1]
    left = variant_labels(item, differing, in_stock=True)
    return f"{text} {sentence(f'it is available in {listed(left)}')}" if left else text


def _no_such_variant(
    context: AnswerContext, row: ResultRow, picking: Sequence[ast.Condition], asked: Sequence[ast.Condition]
) -> str:
    """No, for a row whose variants must pass the conditions together."""
    name = row_names([row])[0]
    options = [condition for condition in asked if context.mentions(OPTIONS, [condition])]
    found = _find(row, context.search.page(context.under([*picking, *options]), limit=NAMED_ROWS))
    if found is None:
        tested = [option for option in OPTIONS if context.mentions([option], options)]
        labels = variant_labels(row.items[0], tested)
        fails = context.say(options, Form.SINGULAR).replace("comes in", "does not come in", 1)
        text = sentence(f"no, {name} {fails}" if fails.startswith("does not") else f"no, no {name} {fails}")
        return f"{text} {sentence(f'it comes in {listed(labels)}')}"
    if is_sold_out(found.items[0].values(AVAILABILITY)):
        return f"No, {_sold_out(found.items[0], name)}"
    return _fails(context, found, [*picking, *options], [each for each in asked if each not in options])


def _no(
    context: AnswerContext, row: ResultRow, picking: Sequence[ast.Condition], asked: Sequence[ast.Condition]
) -> str:
    varying = [option for option in OPTIONS if values_among(row.items[0].variants, option)]
    if context.mentions(varying, asked):
        return _no_such_variant(context, row, picking, asked)
    return _fails(context, row, picking, asked)


def _fails(
    context: AnswerContext, row: ResultRow, picking: Sequence[ast.Condition], asked: Sequence[ast.Condition]
) -> str:
    name = row_names([row])[0]
    for unit in context.units(asked):
        operands = dict.fromkeys(operands_in(unit))
        telling = tuple(each for each in operands if context.scope.field(each).kind not in _UNSAID_KINDS)
        query = context.under([*picking, context.known(unit)])
        failed = AnswerContext(context.store, context.search, ast.Project(query, telling))
        found = _find(row, context.search.page(query, failed.table.operands, limit=NAMED_ROWS))
        if found and not _find(row, context.search.page(context.under([*picking, unit]))):
            if context.mentions([AVAILABILITY], [unit]):
                return f"No, {facts(failed, found, name, [ast.Property(AVAILABILITY)])}"
            denial = sentence(f"no, {name} {context.deny(unit)}")
            return f"{denial} {facts(failed, found, name, telling, introduced=True)}".strip()
    return sentence(f"the site doesn't say whether {name} {context.say(asked, Form.SINGULAR)}")


def _some(
    context: AnswerContext, passed: Page, named: Page, picking: Sequence[ast.Condition], asked: Sequence[ast.Condition]
) -> str | None:
    """Several rows have the name, as a chain's branches do."""
    if not passed.total:
        return None
    if passed.total < named.total:
        share = f"{figure(passed.total)} of the {figure(named.total)}"
    else:
        share = "yes, both" if named.total == 2 else f"yes, all {figure(named.total)}"
    subject = f"{share} {context.words.rows(context.under(picking))}"
    predicate = context.say(asked, Form.SINGULAR if passed.total == 1 else Form.PLURAL)
    return sentence(f"{subject} {predicate}{examples(context, passed)}")
