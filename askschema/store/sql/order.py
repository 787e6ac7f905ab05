"""The order that a visitor expects where a program leaves it open, and SQL for whether a row is current."""

from askschema.schema import Kind, Table
from askschema.store.lifetimes import START, is_event
from askschema.store.sql.select import Select, SortKey
from askschema.thingtalk import ast
from askschema.thingtalk.trees import walk

_PLACE_IN_WHOLE = ("position", "episodeNumber")
WHOLES = ("inAlbum", "inPlaylist", "partOfSeason", "isPartOf")


def _lifetime_alias(rows: Select) -> str:
    return rows.context.holder(rows.frame.aliases[0], rows.frame.scope.tables[0], START)


def is_past(rows: Select) -> str:
    return f"{_lifetime_alias(rows)}.lapses <= {rows.context.second}"


def is_withdrawn(rows: Select) -> str:
    return f"{_lifetime_alias(rows)}.withdrawn"


def positions_of(table: Table) -> list[str]:
    """The fields that number a row within an album or a series."""
    numbers = (field for field in table.fields if field.kind is Kind.NUMBER and not field.many)
    return [field.name for field in numbers if field.name in _PLACE_IN_WHOLE]


def usual_order(rows: Select, query: ast.Query) -> list[SortKey]:
    """Current rows first, and events by how soon they are. What is in stock first. An album's tracks in order."""
    context, alias, table = rows.context, rows.frame.aliases[0], rows.frame.scope.tables[0]
    columns, keys = context.layout.columns[table.name], []
    if table.name in context.contents.last_lapse:
        keys.append(SortKey(f"({is_withdrawn(rows)} OR {is_past(rows)})"))
        if is_event(table):
            start = f"{_lifetime_alias(rows)}.{columns[START].name}_value"
            keys.append(SortKey(f"if({is_past(rows)}, {context.second} - {start}, {start})"))
    if table.name in context.contents.with_sold_out:
        keys.append(SortKey(f"{context.variants_of(alias) if alias in context.varied else alias}.sold_out"))
    if any(isinstance(node, ast.Property) and node.name in WHOLES for node in walk(query)):
        keys += [SortKey(f"{alias}.{columns[name].name}_value") for name in positions_of(table)]
    return keys
