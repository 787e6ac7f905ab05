"""Entities as they are written out, with each reference replaced by what it refers to."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import orjson

from schemaorg import limits
from schemaorg.merging.index import EntityIndex
from schemaorg.merging.shards import DOCUMENT_SHIFT, Row
from schemaorg.nodes import NAME_PROPERTIES, Node, as_list, one_or_many
from schemaorg.normalise.terms import Terms
from schemaorg.summary import IngestSummary, Tally
from schemaorg.vocabulary import Vocabulary

_SHALLOW = ("@type", "@id", *NAME_PROPERTIES, "url", "address", "geo")
_SHARED_BYTES = 256 * 1024  # how much one entity may embed of nodes that others embed too
_LINK_BYTES = 200


def merge_shards(shards: Sequence[Path], destination: Path, vocabulary: Vocabulary) -> IngestSummary:
    """Write the entities of all the shards of an extraction. `destination` appears only when whole."""
    tally, late = Tally(), Tally()
    types: Counter[str] = Counter()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix=".merging-", dir=destination.parent)))
        index = EntityIndex(shards, scratch / "index.sqlite", Terms(vocabulary), tally, stack)
        assembler = _Assembler(index, late)
        with (scratch / "entities").open("wb") as out:
            for row, renamed in index.top_level():
                entity = assembler.assemble(row, renamed)
                out.write(orjson.dumps(entity, option=orjson.OPT_APPEND_NEWLINE))
                for name in as_list(entity["@type"]):
                    types[name] += 1
                tally.counts["entities"] += 1
        (scratch / "entities").replace(destination)
    tally.add(late.to_json())
    return tally.summarise(types)


def _node(row: Row, renamed: bool) -> Node:
    node = orjson.loads(row.body)
    if row.top and "@id" not in node and row.identifier is not None:
        return {"@type": node["@type"], "@id": f"_:{row.number}"} | node
    if renamed and "@id" in node:
        node["@id"] += f"{'-' if '#' in node['@id'] else '#'}{row.number}"
    return node


def _has_references(row: Row) -> bool:
    return b'"@ref"' in row.body or b'"@link"' in row.body


class _Assembler:
    def __init__(self, index: EntityIndex, tally: Tally) -> None:
        self._index, self._tally = index, tally
        self._open: set[int] = set()
        self._budget = 0

    def assemble(self, row: Row, renamed: bool) -> Node:
        entity = _node(row, renamed)
        if _has_references(row):
            self._tally.document, self._tally.page = row.number >> DOCUMENT_SHIFT, row.origin
            self._open, self._budget = {row.number}, _SHARED_BYTES
            entity = self._expand(entity, 0)
        if row.page:
            entity["@page"] = row.page
        return entity

    def _expand(self, node: Node, depth: int) -> Node:
        for name, value in list(node.items()):
            if type(value) is dict:
                value = self._follow(name, value, depth + 1)
            elif type(value) is list:
                found = [self._follow(name, item, depth + 1) if type(item) is dict else item for item in value]
                value = one_or_many(_without_repeats(found))
            else:
                continue
            if value is None:
                del node[name]
            else:
                node[name] = value
        return node

    def _follow(self, name: str, value: Node, depth: int) -> Any:
        if "@type" in value:
            return self._expand(value, depth)
        number = value["@ref"] if "@ref" in value else self._index.find(value["@link"])
        if number is None:
            if "@or" not in value:
                self._tally.drop("refers to nothing that was read", name, value["@link"])
            return value.get("@or")
        row, is_shared, renamed = self._index.entity(number)
        node = _node(row, renamed)
        is_link = row.top and not row.part
        if is_link:
            node = {key: node[key] for key in _SHALLOW if key in node}
        if not is_link and (is_shared or "@own" not in value):
            self._budget -= len(row.body)
        elif is_link and depth > 1:
            self._budget -= _LINK_BYTES
        is_affordable = self._budget >= 0 or ("@own" in value and not is_shared) or (is_link and depth == 1)
        if row.number in self._open or depth > limits.MAX_NODE_DEPTH or not is_affordable:
            return {key: node[key] for key in _SHALLOW if key in node and _is_literal(node[key])}
        if _has_references(row):
            self._open.add(row.number)
            node = self._expand(node, depth)
            self._open.discard(row.number)
        return node


def _is_literal(value: Any) -> bool:
    return all(type(item) is not dict for item in as_list(value))


def _without_repeats(values: list[Any]) -> list[Any]:
    """Two references may turn out to be to one entity."""
    keyed = {(v["@id"], str(v.get("name"))) if _is_linked(v) else n: v for n, v in enumerate(values) if v is not None}
    return list(keyed.values())


def _is_linked(value: Any) -> bool:
    return type(value) is dict and "@id" in value and value.keys() <= set(_SHALLOW)
