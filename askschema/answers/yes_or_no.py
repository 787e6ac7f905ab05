"""A name with other conditions is a yes-or-no question: is the Blue Door open on Sunday?"""

from collections.abc import Sequence

from askschema.answers.clauses import Form
from askschema.answers.reading import Reading
from askschema.answers.sentences import NAMED_ROWS, examples, facts, row_names
from askschema.answers.table import operands_in
from askschema.english import counted, figure, sentence
from askschema.schema import Kind
from askschema.store.results import Page, Row
from askschema.thingtalk import ast

_UNSAID_KINDS = (Kind.BOOLEAN, Kind.PROSE, Kind.LINK, Kind.PRICE_LEVEL)  # their values add nothing to a "no"


def yes_or_no(reading: Reading, passed: Page) -> str | None:
    """The answer, given the first page of the query's rows. None if it is no such question, or has no one answer."""
    picking = [condition for condition in reading.conditions if reading.picks_out(condition)]
    asked = [condition for condition in reading.conditions if not reading.picks_out(condition)]
    if not (reading.name and asked and isinstance(reading.query, ast.Filter)):
        return None
    named = reading.search.page(reading.under(picking), limit=NAMED_ROWS)
    row = reading.sole_row(named)
    if row is None:
        return _some(reading, passed, named, picking, asked) if named.total else None
    if _find(row, passed):
        return sentence(f"yes, {row_names([row])[0]} {reading.say(asked, Form.SINGULAR)}")
    text = _no(reading, row, picking, asked)
    predicate = reading.say(asked, Form.SINGULAR if passed.total == 1 else Form.PLURAL)
    others = f"but {counted(passed.total, 'other')} with a similar name {predicate}{examples(reading, passed)}"
    return f"{text} {sentence(others)}" if passed.total else text


def _find(row: Row, page: Page) -> Row | None:
    return next((other for other in page.rows if other.items == row.items), None)


def _no(reading: Reading, row: Row, picking: Sequence[ast.Condition], asked: Sequence[ast.Condition]) -> str:
    name = row_names([row])[0]
    for unit in reading.units(asked):
        operands = dict.fromkeys(operands_in(unit))
        telling = tuple(each for each in operands if reading.scope.field(each).kind not in _UNSAID_KINDS)
        query = reading.under([*picking, reading.known(unit)])
        failed = Reading(reading.store, reading.search, ast.Project(query, telling))
        found = _find(row, reading.search.page(query, failed.table.operands, limit=NAMED_ROWS))
        if found and not (reading.listed(unit) and _find(row, reading.search.page(reading.under([*picking, unit])))):
            denial = sentence(f"no, {name} {reading.deny(unit)}")
            return f"{denial} {facts(failed, found, name, telling, introduced=True)}".strip()
    return sentence(f"the site doesn't say whether {name} {reading.say(asked, Form.SINGULAR)}")


def _some(
    reading: Reading, passed: Page, named: Page, picking: Sequence[ast.Condition], asked: Sequence[ast.Condition]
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
        (share, *([] if share == "both" else [figure(named.total)]), reading.words.rows(reading.under(picking)))
    )
    predicate = reading.say(asked, Form.SINGULAR if passed.total == 1 else Form.PLURAL)
    return sentence(f"{'yes, ' * (passed.total == named.total)}{subject} {predicate}{examples(reading, passed)}")
