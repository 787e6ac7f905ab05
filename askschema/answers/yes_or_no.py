"""A name with other conditions is a yes-or-no question: is the Blue Door open on Sunday?"""

from collections.abc import Sequence

from askschema.answers.clauses import Form
from askschema.answers.context import AnswerContext
from askschema.answers.sentences import NAMED_ROWS, examples, facts, row_names
from askschema.answers.standing import lapse_statement
from askschema.answers.table import operands_in
from askschema.answers.variants import values_among, variant_labels, with_variant
from askschema.english import counted, figure, listed, sentence
from askschema.schema import Kind
from askschema.store.index import StoredRow
from askschema.store.lifetimes import STATUS, WITHDRAWALS
from askschema.store.results import Page, ResultRow
from askschema.store.variants import buyable
from askschema.thingtalk import ast
from askschema.thingtalk.trees import walk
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
    if row.lapse in WITHDRAWALS.values() and ast.Property(STATUS) not in walk(context.query):
        return f"No, {lapse_statement(row, row_names([row])[0])}"
    if found := _find(row, passed):
        return _yes(context, found, asked)
    text = _no(context, row, picking, asked)
    predicate = context.say(asked, Form.SINGULAR if passed.total == 1 else Form.PLURAL)
    others = f"but {counted(passed.total, 'other')} with a similar name {predicate}{examples(context, passed)}"
    return f"{text} {sentence(others)}" if passed.total else text


def _find(row: ResultRow, page: Page) -> ResultRow | None:
    return next((other for other in page.rows if other.items == row.items), None)


def _tests_any(conditions: Sequence[ast.Condition], names: Sequence[str]) -> bool:
    return any(isinstance(node, ast.Property) and node.name in names for node in walk(tuple(conditions)))


def _yes(context: AnswerContext, row: ResultRow, asked: Sequence[ast.Condition]) -> str:
    item, name = row.items[0], row_names([row])[0]
    picks_variant = len(item.matched) < len(item.variants)
    if picks_variant and is_sold_out(item.values(AVAILABILITY)) and not _tests_any(asked, [AVAILABILITY]):
        return _sold_out(item, name)
    text = sentence(f"yes, {name} {context.say(asked, Form.SINGULAR)}")
    shown: list[ast.Operand]
    if _tests_any(asked, [PRICE, ON_SALE]) or (picks_variant and _tests_any(asked, OPTIONS)):
        shown = [ast.Property(PRICE)] if item.values(PRICE) else []
    else:
        shown = [each for each in context.table.operands if context.scope.field(each).kind is Kind.HOURS]
    rest = [facts(context, row, name, shown, introduced=True) if set(shown) <= row.values.keys() else ""]
    if row.lapse:
        rest.append(lapse_statement(row, "it"))
    elif is_sold_out(item.values(AVAILABILITY)) and not _tests_any(asked, [AVAILABILITY]):
        return sentence(f"{name} {context.say(asked, Form.SINGULAR)}, but it is out of stock")
    return " ".join(filter(None, (text, *rest)))


def _sold_out(item: StoredRow, name: str) -> str:
    """That the variants which matched are sold out, and which are left instead."""
    text = sentence(f"{with_variant(item, name)} is out of stock")
    chosen = [option for option in OPTIONS if len(values_among(item.matched, option)) == 1]
    differing = [option for option in chosen if len(values_among(item.variants, option)) > 1]
    left = variant_labels(buyable(item.variants), differing)
    return f"{text} {sentence(f'it is available in {listed(left)}')}" if left else text


def _no_such_variant(
    context: AnswerContext, row: ResultRow, picking: Sequence[ast.Condition], asked: Sequence[ast.Condition]
) -> str:
    """No, for a row whose variants must pass the conditions together."""
    name = row_names([row])[0]
    options = [condition for condition in asked if _tests_any([condition], OPTIONS)]
    found = _find(row, context.search.page(context.under([*picking, *options]), limit=NAMED_ROWS))
    if found is None:
        tested = [option for option in OPTIONS if _tests_any(options, [option])]
        labels = variant_labels(row.items[0].variants, tested)
        text = sentence(f"no, {name} does not come {context.say(options, Form.AFTER_SINGULAR)}")
        return f"{text} {sentence(f'it comes in {listed(labels)}')}"
    if is_sold_out(found.items[0].values(AVAILABILITY)):
        return f"No, {_sold_out(found.items[0], name)}"
    return _fails(context, found, [*picking, *options], [each for each in asked if each not in options])


def _no(
    context: AnswerContext, row: ResultRow, picking: Sequence[ast.Condition], asked: Sequence[ast.Condition]
) -> str:
    varying = [option for option in OPTIONS if values_among(row.items[0].variants, option)]
    if _tests_any(asked, varying):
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
