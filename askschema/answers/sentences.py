"""The sentence for a query that has rows."""

from collections.abc import Sequence

from askschema.answers.clauses import Form, boolean_clause
from askschema.answers.english import counted, figure, is_plural, listed, noun, plural, sentence
from askschema.answers.formats import constant
from askschema.answers.reading import Reading
from askschema.answers.table import name_of
from askschema.schema import Kind
from askschema.store.linking.text import MAX_FOUND
from askschema.store.results import Page, Row
from askschema.thingtalk import ast
from askschema.thingtalk.scope import projection_of
from askschema.thingtalk.trees import all_of

NAMED_ROWS = 3  # how many rows a sentence names
_MAX_VALUES = 12


def row_name(row: Row) -> str:
    """A row's name within a sentence."""
    names = (
        name_of(item)
        if item.table.by_name["id"].kind is Kind.NAME
        else f"the {name_of(item)[0].lower()}{name_of(item)[1:]}"
        for item in row.items
    )
    return " with ".join(names)


def there_are(reading: Reading, query: ast.Query, total: int) -> str:
    """As in: there are 3 hotels in Lyon."""
    while isinstance(query, ast.Sort | ast.Project | ast.Slice):
        query = query.query
    rows = reading.words.rows(query, one=total == 1).removeprefix("one " if total == 1 else "those ")
    return f"there is one {rows}" if total == 1 else f"there are {figure(total) if total else 'no'} {rows}"


def rows_sentence(reading: Reading, page: Page) -> str:
    """`page` is the first page, with at least one row."""
    asked = [operand for operand in projection_of(reading.query) if operand != ast.Property("id")]
    rows, window = page.rows[:NAMED_ROWS], reading.unprojected
    sole = reading.sole_row(page.rows, page.total)
    if isinstance(window, ast.Slice):
        texts = [_ranking(reading, window, page)]
    elif asked and sole:
        others = page.total - 1
        similar = f"{counted(others, 'other')} {'has' if others == 1 else 'have'} a similar name"
        return " ".join([facts(reading, sole, asked), *([sentence(similar)] if others else [])])
    elif not asked and (yes := _yes(reading, page, sole)):
        return yes
    else:
        texts = [sentence(there_are(reading, reading.query, page.total) + _examples(reading, rows, page.total))]
    if asked:
        stated = next((row for row in page.rows if any(row.values[operand] for operand in asked)), rows[0])
        for row in rows if page.total <= NAMED_ROWS else [stated]:
            texts.append(facts(reading, row, asked))
    return " ".join(dict.fromkeys(texts))


def _examples(reading: Reading, rows: Sequence[Row], total: int) -> str:
    names = list(dict.fromkeys(map(row_name, rows)))
    if total > 1 and len(names) == 1 and reading.is_exact(names[0]):
        return ""
    if total == len(names):
        return f": {listed(names)}"
    return f", {'starting with' if isinstance(reading.unprojected, ast.Sort) else 'including'} {listed(names)}"


def _yes(reading: Reading, page: Page, sole: Row | None) -> str | None:
    """A named row with other conditions is a yes-or-no question, unless a row with just that name may have failed."""
    asked = [condition for condition in reading.conditions if not reading.picks_out(condition)]
    if not (reading.name and asked and isinstance(reading.unprojected, ast.Filter)):
        return None
    found = reading.name.found
    if not reading.is_exact(name_of(page.rows[0].items[0])) and (
        len(found) == MAX_FOUND or any(map(reading.is_exact, found))
    ):
        return None
    if sole:
        return sentence(
            f"yes, {row_name(sole)} {reading.words.condition(all_of(asked), reading.scope, Form.PREDICATE)}"
        )
    examples = _examples(reading, page.rows[:NAMED_ROWS], page.total)
    return sentence(f"yes, {there_are(reading, reading.query, page.total)}{examples}")


def _ranking(reading: Reading, window: ast.Slice, page: Page) -> str:
    ordered = window.query
    while isinstance(ordered, ast.Project):
        ordered = ordered.query
    names = []
    for row in page.rows[: max(NAMED_ROWS, min(page.total, 5))]:
        value = ""
        if isinstance(ordered, ast.Sort) and ordered.key != ast.Property("id"):
            field, texts = reading.table.field(ordered.key), reading.table.texts(row, ordered.key)
            if not texts and not names:
                which = reading.words.operand(ordered.key, reading.scope)
                return sentence(f"the site gives no {which} for {row_name(row)}, so it can't be ranked")
            value = f" ({texts[0]})" if texts else f" (no {noun(field)} given)"
            if isinstance(ordered.key, ast.Count):
                value = (
                    f" ({counted(float(texts[0].replace(',', '')), noun(reading.scope.field(ordered.key.property)))})"
                )
        names.append(row_name(row) + value)
    short = page.total < window.count
    subject = reading.words.rows(ast.Slice(window.query, window.first, page.total))
    verb = "is" if page.total == 1 else "are" if len(names) == page.total else "start with"
    text = sentence(f"{subject} {verb} {listed(names)}")
    if page.tied:
        others = "another ties" if page.tied == 1 else f"{figure(page.tied)} others tie"
        text += " " + sentence(f"{others} with {'it' if page.total == 1 else 'these'}")
    return f"{text} There are no more." if short else text


def facts(reading: Reading, row: Row, operands: Sequence[ast.Operand], *, answering: bool = True) -> str:
    """What a row has for each operand. A single boolean starts with yes or no."""
    name, texts, missing = row_name(row), [], []
    for operand in operands:
        field, cells = reading.table.field(operand), reading.table.cells(row, operand)
        values = reading.table.texts(row, operand)
        if len(values) > _MAX_VALUES:
            values = [*values[:_MAX_VALUES], f"{len(values) - _MAX_VALUES} more"]
        if not values and field.kind is Kind.BOOLEAN:
            texts.append(
                sentence(f"the site doesn't say whether {name} {boolean_clause(field, True).say(Form.PREDICATE)}")
            )
        elif not values:
            missing.append("location" if isinstance(operand, ast.Distance) else noun(field))
        elif field.kind is Kind.BOOLEAN:
            fact = f"{name} {boolean_clause(field, bool(cells[0])).say(Form.PREDICATE)}"
            single = answering and len(operands) == 1 and reading.name is not None
            texts.append(sentence(f"{values[0]}, {fact}") if single else _about(fact))
        elif isinstance(operand, ast.Distance):
            texts.append(_about(f"{name} is {values[0]} from {constant(operand.origin)}"))
        elif field.kind is Kind.HOURS:
            texts.append(_about(f"{name} is open {listed(values)}"))
        else:
            label = reading.words.operand(operand, reading.scope)
            label = plural(label) if len(values) > 1 else label
            owner = f"its {label}" if texts else f"the {label} of {name}"
            if texts and reading.scope.tables[0].name == "Person":
                owner = f"their {label}"
            verb = "are" if len(values) > 1 or is_plural(label) else "is"
            texts.append(sentence(f"{owner} {verb}{':' if field.kind is Kind.PROSE else ''} {listed(values)}"))
    if missing:
        texts.append(sentence(f"the site gives no {listed(missing, 'or')} for {name}"))
    return " ".join(texts)


def _about(fact: str) -> str:
    """A sentence that starts with a name, whose own spelling is kept."""
    return sentence(fact) if fact.startswith("the ") else fact[0] + sentence(fact)[1:]
