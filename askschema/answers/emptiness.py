"""Say which condition left a query without rows."""

from askschema.answers.clauses import Form
from askschema.answers.context import AnswerContext
from askschema.answers.sentences import row_names, there_are
from askschema.english import figure, sentence
from askschema.store.linking.match import Fit
from askschema.thingtalk import ast


def explain(context: AnswerContext) -> str:
    """Conditions are added one by one, those that pick the rows out first, until one leaves nothing."""
    search, selection = context.search, context.selection
    total = 0 if context.unprojected is selection else search.count(selection)
    if total or not context.conditions:
        return sentence(there_are(context, selection, total, "only " if total else ""))

    def priority(condition: ast.Condition) -> tuple[bool, ...]:
        match = context.match(condition)
        known = match is None or match.fit is not Fit.NOTHING
        return known, not context.is_name(condition), not context.picks_out(condition), match is None

    units = context.units(sorted(context.conditions, key=priority))
    kept = list(units)
    while kept and not total:
        culprit = kept.pop()
        total = search.count(context.under(kept)) if kept else 0
    if not total:
        alone = there_are(context, context.under([culprit]), 0)
        return sentence(f"{alone} at all" if len(units) > 1 else alone)
    unknown = total - search.count(context.under([*kept, context.known(culprit)]))
    found, failed = there_are(context, context.under(kept), total), context.say([culprit], Form.SINGULAR)
    if total == 1:
        name = row_names(search.page(context.under(kept), limit=1).rows)[0]
        but = f"the site doesn't say whether it {failed}" if unknown else f"it {context.deny(culprit)}"
        return sentence(f"{found}, {name}, but {but}")
    if unknown == total:
        return sentence(f"{found}, but the site doesn't say whether any {failed}")
    text = sentence(f"{found}, but none {failed}")
    return f"{text} The site doesn't say for {figure(unknown)} of them." if unknown else text
