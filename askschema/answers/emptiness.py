"""Say which condition left a query without rows."""

from askschema.answers.clauses import Form
from askschema.answers.reading import Reading
from askschema.answers.sentences import row_names, there_are
from askschema.english import figure, sentence
from askschema.store.linking.match import Fit
from askschema.thingtalk import ast


def explain(reading: Reading) -> str:
    """Conditions are added one by one, those that pick the rows out first, until one leaves nothing."""
    search, selection = reading.search, reading.selection
    total = 0 if reading.unprojected is selection else search.count(selection)
    if total or not reading.conditions:
        return sentence(there_are(reading, selection, total, "only " if total else ""))

    def priority(condition: ast.Condition) -> tuple[bool, ...]:
        match = reading.match(condition)
        known = match is None or match.fit is not Fit.NOTHING
        return known, not reading.is_name(condition), not reading.picks_out(condition), match is None

    units = reading.units(sorted(reading.conditions, key=priority))
    kept = list(units)
    while kept and not total:
        culprit = kept.pop()
        total = search.count(reading.under(kept)) if kept else 0
    if not total:
        alone = there_are(reading, reading.under([culprit]), 0)
        return sentence(f"{alone} at all" if len(units) > 1 else alone)
    unknown = total - search.count(reading.under([*kept, reading.known(culprit)]))
    found, failed = there_are(reading, reading.under(kept), total), reading.say([culprit], Form.SINGULAR)
    if total == 1:
        name = row_names(search.page(reading.under(kept), limit=1).rows)[0]
        but = f"the site doesn't say whether it {failed}" if unknown else f"it {reading.deny(culprit)}"
        return sentence(f"{found}, {name}, but {but}")
    if unknown == total:
        return sentence(f"{found}, but the site doesn't say whether any {failed}")
    text = sentence(f"{found}, but none {failed}")
    return f"{text} The site doesn't say for {figure(unknown)} of them." if unknown else text
