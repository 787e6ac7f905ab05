"""Say which condition left a query without rows."""

from typing import NamedTuple

from askschema.answers.clauses import Form
from askschema.answers.english import sentence
from askschema.answers.reading import Reading
from askschema.answers.sentences import facts, row_name, there_are
from askschema.answers.table import operands_in
from askschema.schema import Kind
from askschema.store.linking.match import Fit
from askschema.thingtalk import ast
from askschema.thingtalk.checker import ORDERED
from askschema.thingtalk.scope import projection_of
from askschema.thingtalk.trees import all_of


class Explanation(NamedTuple):
    text: str
    reason: str


def explain(reading: Reading, *, yes_or_no: bool) -> Explanation:
    """Conditions are added one by one, those that pick the rows out first, until one leaves nothing."""
    selection, search = reading.selection, reading.search
    sliced = not isinstance(reading.unprojected, ast.Filter)
    total = search.count(selection) if sliced else 0
    if total or not isinstance(selection, ast.Filter):
        text = there_are(reading, selection, total)
        text = sentence(
            text.replace(" is ", " is only ", 1) if total == 1 else text.replace(" are ", " are only ", total > 0)
        )
        return Explanation(text, text)

    def priority(condition: ast.Condition) -> tuple[bool, ...]:
        match = reading.match(condition)
        unknown = match is not None and match.fit is Fit.NOTHING
        return (
            not reading.is_name(condition),
            reading.name is None and not unknown,
            not reading.picks_out(condition),
            not match,
        )

    conditions = sorted(reading.conditions, key=priority)
    for size in range(len(conditions) - 1, -1, -1):
        kept = ast.Filter(selection.query, all_of(conditions[:size])) if size else selection.query
        if (total := search.count(kept)) or not size:
            break
    culprit = conditions[size]
    failed = reading.words.condition(culprit, reading.scope, Form.PREDICATE)
    if not size:
        single = isinstance(kept, ast.Source)
        text = (
            f"no {reading.words.rows(kept, one=True)} {failed}"
            if single
            else f"none of {reading.words.rows(kept)} {failed}"
        )
        return Explanation(sentence(text), sentence(text))
    denied = reading.words.condition(ast.Not(culprit), reading.scope, Form.PREDICATE)
    reason = sentence(f"{there_are(reading, kept, total)}, but none {failed}")
    asking = yes_or_no and not sliced and not projection_of(reading.query) and not reading.picks_out(culprit)
    asking = asking and reading.name is not None
    if total > 1 and not asking:
        return Explanation(reason, reason)
    # A missing value fails a condition and its opposite alike, and is no ground for "no".
    known = search.count(ast.Filter(selection.query, all_of([*conditions[:size], ast.Not(culprit)])))
    tested = [operand for operand in dict.fromkeys(operands_in(culprit)) if _is_worth_saying(reading, operand)]
    about = Reading(reading.store, search, ast.Project(kept, tuple(tested)))
    page = search.page(kept, about.table.operands, limit=2)
    row = about.sole_row(page.rows, total)
    if row is None or (total > 1 and known < total):
        unsaid = f" The site doesn't say for {'any' if not known else total - known} of them." if known < total else ""
        return Explanation(f"No. {reason}" if known == total else reason + unsaid, reason)
    if not known:
        text = sentence(f"the site doesn't say whether {row_name(row)} {failed}")
    elif asking:
        text = sentence(f"no, {row_name(row)} {denied}")
    else:
        text = sentence(f"{there_are(reading, kept, 1)}, {row_name(row)}, but it {denied}")
    return Explanation(f"{text} {facts(about, row, tested, answering=False)}".strip() if known else text, text)


def _is_worth_saying(reading: Reading, operand: ast.Operand) -> bool:
    field = reading.scope.field(operand)
    return field.kind in ORDERED or field.kind in (
        Kind.HOURS,
        Kind.TEXT,
        Kind.ENTITY,
        Kind.PLACE,
        Kind.ENUM,
        Kind.LANGUAGE,
    )
