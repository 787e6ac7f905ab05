"""What a reader must know about how an answer was reached."""

from collections.abc import Iterator

from askschema.answers.context import AnswerContext
from askschema.answers.names import noun, place_name
from askschema.english import listed, plural
from askschema.records import Place
from askschema.schema import Kind
from askschema.store.linking.match import Fit
from askschema.store.linking.text import MAX_FOUND
from askschema.store.results import Page
from askschema.store.sql.order import WHOLES, positions_of
from askschema.thingtalk import ast
from askschema.thingtalk.trees import walk

_RADIUS = "10 miles (16 km)"


def substitutions(context: AnswerContext) -> Iterator[str]:
    """Where the words asked for were not found as they are. These lead the answer's text."""
    for (_, _, words), match in context.search.matches.items():
        found = _some(match.found)
        if match.fit is Fit.SPELLING:
            spelling = f"in {found}" if len(match.found) > 1 else found
            yield f"Nothing matches “{words}”, so I went by the near spelling {spelling}."
        elif match.fit is Fit.OTHER_NAME:
            yield f"I took “{words}” to mean {match.found[0].removesuffix('.')}."
        elif match.fit is Fit.SCATTERED:
            yield f"Nothing matches “{words}” as a phrase, so I used what has each of its words."
        elif match.fit is Fit.AROUND and match.point:
            yield f"No address is in {place_name(words)}, so I looked within {_RADIUS} of {match.point.name}."
    yield from (note for note, is_fatal in _currency_notes(context, context.query) if is_fatal)


def remarks(context: AnswerContext, query: ast.Query, page: Page) -> Iterator[str]:
    schema, nodes = context.store.schema, list(walk(query))
    for (table, name, words), match in context.search.matches.items():
        field = schema.by_name[table].by_name[name]
        if field.kind in (Kind.ENTITY, Kind.LINK) and match.fit is Fit.WORDS and len(match.found) > 1:
            yield f"“{words}” matches several {plural(noun(field))}: {_some(match.found)}."
    if any(isinstance(node, ast.Compare) and isinstance(node.right, ast.Here) for node in nodes):
        yield f"Near you means within {_RADIUS}."
    window = context.unprojected
    is_unsorted = isinstance(window, ast.Slice) and not any(isinstance(node, ast.Sort) for node in nodes)
    if is_unsorted and context.mentions(WHOLES, context.conditions) and not positions_of(context.scope.tables[0]):
        yield "The site gives no positions, so this goes by the order in which it lists them."
    for origin, point in context.search.origins.items():
        if point.name:
            yield f"{'Your location is' if isinstance(origin, ast.Here) else 'Distances are from'} {point.name}."
    for operand in context.table.operands:
        if isinstance(operand, ast.Distance) and _is_rough(context, page, operand):
            yield "Where the site gives no coordinates, the distance is to the centre of the city."
    yield from (note for note, is_fatal in _currency_notes(context, query) if not is_fatal)


def _some(values: tuple[str, ...]) -> str:
    quoted = [f"“{value}”" for value in values]
    return listed(quoted if len(values) < MAX_FOUND else [*quoted[:-1], "others"])


def _is_rough(context: AnswerContext, page: Page, distance: ast.Distance) -> bool:
    side, field = context.scope.locate(distance.property.name)
    places = (place for row in page.rows if row.values[distance] for place in row.items[side].values(field.name))
    return any(isinstance(place, Place) and place.latitude is None for place in places)


def _currency_notes(context: AnswerContext, query: ast.Query) -> Iterator[tuple[str, bool]]:
    """Each note, with whether it means that no price could be compared at all."""
    for operand in context.table.operands:
        if isinstance(operand, ast.Property) and context.scope.field(operand).kind is Kind.MONEY:
            yield from _currencies(context, operand, list(walk(query)))


def _currencies(context: AnswerContext, operand: ast.Property, nodes: list[object]) -> Iterator[tuple[str, bool]]:
    side, field = context.scope.locate(operand.name)
    stored = [code for code in context.store.currencies(context.scope.tables[side].name, field.name) if code]
    tests = (node for node in nodes if isinstance(node, ast.Compare) and node.left == operand)
    amounts = (value for test in tests for value in walk(test.right) if isinstance(value, ast.Money | ast.Number))
    asked = {value.currency if isinstance(value, ast.Money) else field.unit for value in amounts}
    others = listed([code.upper() for code in stored if code not in asked])
    if asked and others and asked.isdisjoint(stored):
        yield f"The site's prices are in {others}, and currencies are not converted.", True
    elif asked and others:
        yield f"Prices in {others} were left out, since currencies are not converted.", False
    elif len(stored) > 1 and not asked and any(isinstance(node, ast.Sort) and node.key == operand for node in nodes):
        first = f", {field.unit.upper()} first" if field.unit else ""
        yield f"Prices are in {others}. Each currency is ranked apart{first}.", False
