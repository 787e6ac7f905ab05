"""The N-Quads of one page, as JSON-LD nodes."""

from collections.abc import Iterator

from pyoxigraph import Literal, Quad, RdfFormat, parse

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
    """Trees of nodes: a node is nested where it is first referred to, and the rest are roots."""
    nodes: dict[str, Node] = {}
    links: dict[str, list[Node]] = {}
    for quad in _quads(body, tally):
        subject, target = str(quad.subject).strip("<>"), quad.object
        node = nodes.setdefault(subject, {"@id": subject})
        address = str(target).strip("<>")
        if quad.predicate.value == _TYPE:
            node.setdefault("@type", []).append(address)
        elif isinstance(target, Literal):
            node.setdefault(quad.predicate.value, []).append({"@value": target.value, "@language": target.language})
        else:
            link = {"@id": address}
            node.setdefault(quad.predicate.value, []).append(link)
            if address != subject and not quad.predicate.value.endswith(("/url", "/sameAs", "/mainEntityOfPage")):
                links.setdefault(subject, []).append(link)
    referred = {link["@id"] for found in links.values() for link in found}
    roots, placed = [], set()
    for root in sorted(nodes, key=referred.__contains__):  # a cycle is entered at its first node
        if root in placed:
            continue
        roots.append(nodes[root])
        placed.add(root)
        queue = [root]
        for subject in queue:
            for link in links.get(subject, ()):
                if link["@id"] in nodes and link["@id"] not in placed:
                    placed.add(link["@id"])
                    queue.append(link["@id"])
                    link.update(nodes[link["@id"]])
    return roots
