"""Say which condition left a query without rows."""

from collections.abc import Sequence
from typing import NamedTuple

from askschema.answers.clauses import Form
from askschema.answers.context import AnswerContext
from askschema.answers.sentences import row_names, there_are
from askschema.english import figure, sentence
from askschema.store.linking.match import Fit
from askschema.store.sql.searches import asked_texts, is_search
from askschema.thingtalk import ast
from askschema.thingtalk.normal_form import normal_form
from askschema.values.stock import AVAILABILITY, PRICE, is_sold_out


class Emptiness(NamedTuple):
    text: str
    without_culprit: Sequence[ast.Condition] = ()  # conditions that leave some rows


def explain(context: AnswerContext) -> Emptiness:
    """Conditions are added one by one, those that pick the rows out first, until one leaves nothing."""
    search, selection = context.search, context.selection
    total = 0 if context.unprojected is selection else search.count(selection)
    if total or not context.conditions:
        return Emptiness(sentence(there_are(context, selection, total, "only " if total else "")))
    units = context.units(sorted(context.conditions, key=lambda condition: _priority(context, condition)))
    kept = list(units)
    while kept and not total:
        culprit = kept.pop()
        total = search.count(context.under(kept)) if kept else 0
    others = [unit for unit in units if unit is not culprit]
    if others != kept and not search.count(context.under(others)):
        others = kept
    if not total:
        alone = there_are(context, context.under([culprit]), 0)
        return Emptiness(sentence(f"{alone} at all" if len(units) > 1 else alone), others)
    return Emptiness(_but_none(context, kept, total, culprit), others)


def _priority(context: AnswerContext, condition: ast.Condition) -> tuple[bool, ...]:
    match = context.match(condition)
    known = match is None or match.fit is not Fit.NOTHING
    is_subject = context.is_name(condition) or bool(asked_texts(normal_form(condition)))
    return known, not is_subject, not context.picks_out(condition), match is None


def _but_none(context: AnswerContext, kept: Sequence[ast.Condition], total: int, culprit: ast.Condition) -> str:
    """That there are rows under some conditions, and that none of them passes one more."""
    search, unknown = context.search, 0
    if not is_search(normal_form(culprit)):
        unknown = total - search.count(context.under([*kept, context.known(culprit)]))
    found, failed = there_are(context, context.under(kept), total), context.say([culprit], Form.SINGULAR)
    if total == 1:
        row = search.page(context.under(kept), limit=1).rows[0]
        but = f"the site doesn't say whether it {failed}" if unknown else f"it {context.deny(culprit)}"
        if is_sold_out(row.items[0].values(AVAILABILITY)) and context.mentions([PRICE, AVAILABILITY], [culprit]):
            but = "it is out of stock"
        return sentence(f"{found}, {row_names([row])[0]}, but {but}")
    if AVAILABILITY in context.varying and context.mentions([PRICE], [culprit]):
        failed = f"that is in stock {failed}"
    if unknown == total:
        return sentence(f"{found}, but the site doesn't say whether any {failed}")
    text = sentence(f"{found}, but none {failed}")
    return f"{text} The site doesn't say for {figure(unknown)} of them." if unknown else text
