"""The N-Quads of one page, as JSON-LD nodes."""

from collections.abc import Iterator

from pyoxigraph import Literal, Quad, RdfFormat, parse

from schemaorg.extraction.trees import as_trees
from schemaorg.nodes import Node
from schemaorg.summary import Tally

_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"


def _quads(body: bytes, tally: Tally) -> Iterator[Quad]:
    try:
        yield from list(parse(body, RdfFormat.N_QUADS, lenient=True))
    except SyntaxError:
        for line in body.splitlines():
            try:
                yield from list(parse(line, RdfFormat.N_QUADS, lenient=True))
            except SyntaxError:
                tally.drop("invalid N-Quads statement")


def read_statements(body: bytes, tally: Tally) -> list[Node]:
    nodes: dict[str, Node] = {}
    for quad in _quads(body, tally):
        subject, target = str(quad.subject).strip("<>"), quad.object
        node = nodes.setdefault(subject, {"@id": subject})
        if quad.predicate.value == _TYPE:
            node.setdefault("@type", []).append(str(target).strip("<>"))
        elif isinstance(target, Literal):
            node.setdefault(quad.predicate.value, []).append({"@value": target.value, "@language": target.language})
        else:
            node.setdefault(quad.predicate.value, []).append({"@id": str(target).strip("<>")})
    return as_trees(nodes)
