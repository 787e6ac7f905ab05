"""From the flat nodes of an RDF graph to trees, as a site would write them in JSON-LD."""

from collections.abc import Collection, Iterator

from schemaorg.nodes import Node

_ADDRESSES = ("/url", "/sameAs", "/mainEntityOfPage")  # these name a page, even where a node has it as its @id


def as_trees(nodes: dict[str, Node], roots: Collection[str] = ()) -> list[Node]:
    """Nest each node where it is first referred to, except for `roots`. `nodes` are by @id, with lists as values."""
    referred = {link["@id"] for node in nodes.values() for link in _links(node)}.difference(roots)
    trees = []
    placed: set[str] = set()
    for root in sorted(nodes, key=lambda name: name in referred):  # a cycle is entered at its first node
        if root in placed:
            continue
        trees.append(nodes[root])
        placed.add(root)
        queue = [root]
        for subject in queue:
            for link in _links(nodes[subject]):
                target = link["@id"]
                if target in nodes and target not in placed and target not in roots:
                    placed.add(target)
                    queue.append(target)
                    link.update(nodes[target])
    return trees


def _links(node: Node) -> Iterator[Node]:
    for name, values in node.items():
        if not name.startswith("@") and not name.endswith(_ADDRESSES):
            for value in values:
                if type(value) is dict and "@id" in value and value["@id"] != node["@id"]:
                    yield value
