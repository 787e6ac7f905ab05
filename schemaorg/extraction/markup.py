"""The markup of a document of any format."""

from collections.abc import Iterator

from schemaorg.extraction.jsonld import parse_json
from schemaorg.extraction.nquads import read_statements
from schemaorg.extraction.pages import Markup, read_page
from schemaorg.sources.documents import Document
from schemaorg.sources.files import Format
from schemaorg.summary import Tally


def read_markup(document: Document, body: bytes, tally: Tally) -> Iterator[Markup]:
    """One Markup for each scope of blank node names: a page, or a record of a dump."""
    url = document.url
    if document.format is Format.PAGE:
        yield read_page(body, url, document.content_type, tally)
    elif document.format is Format.NQUADS:
        # Each root counts as a block: the file doesn't say which of the page's syntaxes it came from.
        yield Markup(read_statements(body, tally), url, url, is_page=url is not None)
    else:
        for value in parse_json(body):
            are_records = type(value) is list and all(type(v) is dict and "@context" in v for v in value)
            for record in value if are_records and not _share_blank_nodes(value) else [value]:
                yield Markup([record], url, url)


def _share_blank_nodes(records: list[dict[str, object]]) -> bool:
    """Whether an array is one flattened graph, which lists its blank nodes once each."""
    names = [name for record in records if (name := str(record.get("@id"))).startswith("_:")]
    return len(set(names)) == len(names) > 0
