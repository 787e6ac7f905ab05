"""Entities as they are written out, with each reference replaced by what it refers to."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import orjson

from schemaorg import limits
from schemaorg.merging.index import LARGE_BYTES, Entity, EntityIndex
from schemaorg.merging.shards import DOCUMENT_SHIFT
from schemaorg.merging.siblings import with_variants_grouped
from schemaorg.nodes import NAME_PROPERTIES, Node, as_list, one_or_many
from schemaorg.normalise.terms import Terms
from schemaorg.summary import IngestSummary, Tally
from schemaorg.vocabulary import Vocabulary

_SHALLOW = ("@type", "@id", *NAME_PROPERTIES, "url", "address", "geo")
_SHARED_BYTES = 256 * 1024  # how much one entity may embed of nodes that others embed too
_LINK_BYTES = 200
_OUTLINES_KEPT = 2048


def merge_shards(shards: Sequence[Path], destination: Path, vocabulary: Vocabulary) -> IngestSummary:
    """Write the entities of all the shards of an extraction. `destination` appears only when whole."""
    tally, merging = Tally(), Tally()
    types: Counter[str] = Counter()
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix=".merging-", dir=destination.parent)))
        index = EntityIndex(shards, scratch / "index.sqlite", Terms(vocabulary), tally, stack)
        for document, url in index.superseded.items():
            merging.document, merging.page = document, url
            merging.drop("a translation of another page")
        assembler = _Assembler(index, merging)
        with (scratch / "entities").open("wb") as out:
            for node in with_variants_grouped(map(assembler.assemble, index.top_level())):
                out.write(orjson.dumps(node, option=orjson.OPT_APPEND_NEWLINE))
                for name in as_list(node["@type"]):
                    types[name] += 1
                tally.counts["entities"] += 1
        (scratch / "entities").replace(destination)
    tally.add(merging.to_json())
    return tally.summarise(types)


def _node(entity: Entity) -> Node:
    """An entity's node, with an @id of its own where others link to it."""
    mention = entity.mention
    node = orjson.loads(mention.body)
    if mention.top and "@id" not in node and mention.identifier is not None:
        return {"@type": node["@type"], "@id": f"_:{mention.number}"} | node
    if entity.is_renamed and "@id" in node:
        separator = "-" if "#" in node["@id"] else "#"
        node["@id"] += f"{separator}{mention.number}"
    return node


def _shallow(node: Node) -> Node:
    return {key: node[key] for key in _SHALLOW if key in node}


def _bare(node: Node) -> Node:
    """What names a node, with nothing nested in it."""
    return {key: value for key, value in _shallow(node).items() if _is_literal(value)}


def _has_references(entity: Entity) -> bool:
    return b'"@ref"' in entity.mention.body or b'"@link"' in entity.mention.body


class _Assembler:
    def __init__(self, index: EntityIndex, tally: Tally) -> None:
        self._index, self._tally = index, tally
        self._open: set[int] = set()  # the entities being expanded, against cycles
        self._budget = 0  # the bytes that the top-level entity may still embed of nodes that others embed too
        self._outline = lru_cache(maxsize=_OUTLINES_KEPT)(self._read_outline)

    def assemble(self, entity: Entity) -> Node:
        mention, node = entity.mention, _node(entity)
        if _has_references(entity):
            self._tally.document, self._tally.page = mention.number >> DOCUMENT_SHIFT, mention.origin
            self._open, self._budget = {mention.number}, _SHARED_BYTES
            node = self._expand(node, 0)
        if mention.page:
            node["@page"] = mention.page
        return node

    def _read_outline(self, leader: int) -> tuple[Entity, int]:
        """An entity and its size. A large one is cut to what a link holds, so that each link to it is quick."""
        entity = self._index.entity(leader)
        size = len(entity.mention.body)
        if size <= LARGE_BYTES:
            return entity, size
        node = orjson.loads(entity.mention.body)
        body = orjson.dumps(_shallow(node))
        if len(body) > LARGE_BYTES:
            body = orjson.dumps(_bare(node))
        return entity._replace(mention=entity.mention._replace(body=body)), size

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
        """A nested node with its references expanded, or what a reference stands for."""
        if "@type" in value:
            return self._expand(value, depth)
        leader = self._target(value)
        if leader is None:
            if "@or" not in value:
                self._tally.drop("refers to nothing that was read", name, value["@link"])
            return value.get("@or")
        entity, size = self._outline(leader)
        is_link = entity.mention.top and not entity.mention.part
        if is_link and depth == 1:
            is_affordable = True
        else:
            is_its_own = "@own" in value and not entity.is_shared
            if is_link:
                self._budget -= _LINK_BYTES
            elif not is_its_own:
                self._budget -= size
            is_affordable = is_its_own or self._budget >= 0
        if leader in self._open or depth > limits.MAX_NODE_DEPTH or not is_affordable:
            return _bare(_node(entity))
        if size > LARGE_BYTES and not is_link:
            entity = self._index.entity(leader)
        node = _shallow(_node(entity)) if is_link else _node(entity)
        if _has_references(entity):
            self._open.add(leader)
            node = self._expand(node, depth)
            self._open.discard(leader)
        return node

    def _target(self, reference: Node) -> int | None:
        """The leader of the entity that a reference stands for. Among those with one @id, a top-level one wins."""
        if "@ref" in reference:
            return self._index.leader_of(reference["@ref"])
        leaders = [self._index.leader_of(number) for number in self._index.mentions_with_id(reference["@link"])]
        for leader in leaders:
            if self._outline(leader)[0].mention.top:
                return leader
        return leaders[0] if leaders else None


def _is_literal(value: Any) -> bool:
    return all(type(item) is not dict for item in as_list(value))


def _without_repeats(values: list[Any]) -> list[Any]:
    """Two references may turn out to be to one entity."""
    distinct: dict[object, Any] = {}
    for place, value in enumerate(values):
        if _is_linked(value):
            distinct[value["@id"], str(value.get("name"))] = value
        elif value is not None:
            distinct[place] = value
    return list(distinct.values())


def _is_linked(value: Any) -> bool:
    return type(value) is dict and "@id" in value and value.keys() <= set(_SHALLOW)
