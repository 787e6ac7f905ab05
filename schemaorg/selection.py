"""The entities of one type, wherever they are nested."""

from collections.abc import Iterator
from pathlib import Path

import orjson

from askschema.errors import AskSchemaError, nearest_name
from schemaorg.merging.identity import key_of
from schemaorg.nodes import Node, as_list, name_of, nested_nodes
from schemaorg.normalise.terms import Terms
from schemaorg.vocabulary import Vocabulary


def _read(path: Path) -> Iterator[Node]:
    with path.open("rb") as lines:
        yield from map(orjson.loads, lines)


def entities_of_type(entities: Path, wanted: str, vocabulary: Vocabulary) -> Iterator[Node]:
    """Top-level entities of the type or a subtype, then nested ones, each once."""
    terms = Terms(vocabulary)
    name = next(iter(terms.types((wanted,)).names), wanted)

    def matches(node: Node) -> bool:
        return name in terms.types(tuple(as_list(node["@type"]))).lineage

    seen: set[int] = set()
    found = False
    for entity in filter(matches, _read(entities)):
        found = True
        seen.update(map(key_of, (entity.get("@id", ""), f"named {name_of(entity)}")))
        yield entity
    for entity in _read(entities):
        entity.pop("hasVariant", None)  # a shopper sees one product
        for node in filter(matches, nested_nodes(entity)):
            found = True
            # Nameless nodes, such as ratings, may be equal without being the same.
            if "@id" in node or name_of(node):
                is_bare_name = node.keys() <= {"@type", "name", "url", "image"}
                key = key_of(node.get("@id") or (f"named {name_of(node)}" if is_bare_name else orjson.dumps(node)))
                if key in seen:
                    continue
                seen.add(key)
            yield node | {"@page": entity["@page"]} if "@page" in entity else node
    if not found and name not in vocabulary.classes:
        raise AskSchemaError(f"{wanted!r} is not a schema.org type. {nearest_name(wanted, vocabulary.classes)[:200]}")
