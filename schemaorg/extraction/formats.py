"""The markup of a document of any format."""

from collections.abc import Iterator
from typing import Any

from schemaorg.extraction.jsonld import parse_json
from schemaorg.extraction.microdata import saved_items_as_nodes
from schemaorg.extraction.nquads import read_statements
from schemaorg.extraction.pages import read_page
from schemaorg.markup import Head, Markup
from schemaorg.sources.files import Document, Format
from schemaorg.summary import Tally


def read_markup(document: Document, body: bytes, tally: Tally) -> Iterator[Markup]:
    """One Markup for each scope of blank node names: a page, or a record of a dump."""
    head = Head(document.url, base=document.url)
    if document.format is Format.PAGE:
        yield read_page(body, document.url, document.content_type, tally, document.link_header)
    elif document.format is Format.NQUADS:
        # Each root counts as a block: the file doesn't say which of the page's syntaxes it came from.
        yield Markup(read_statements(body, tally), head, is_page=document.url is not None)
    else:
        for value in parse_json(body):
            if b'"properties"' in body:
                value = saved_items_as_nodes(value)
            for record in value if _are_separate_records(value) else [value]:
                yield Markup([record], head)


def _are_separate_records(value: Any) -> bool:
    """Whether a value is an array of documents. One flattened graph, by contrast, lists each blank node once."""
    if type(value) is not list or not all(type(record) is dict and "@context" in record for record in value):
        return False
    blank_nodes = [record["@id"] for record in value if str(record.get("@id")).startswith("_:")]
    return not blank_nodes or len(set(blank_nodes)) < len(blank_nodes)
