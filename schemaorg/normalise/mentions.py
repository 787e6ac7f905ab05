"""Mentions: normalised nodes that merging may join with others.

A top-level node is a mention, and so is any entity with an @id. Its place in its parent is taken by a reference:
`{"@ref": n}` to a mention of this document, or `{"@link": id}` to one that may be in another.
"""

from dataclasses import dataclass

from schemaorg.nodes import Node, as_list, first, name_of, one_or_many
from schemaorg.normalise.terms import Types
from schemaorg.normalise.text import fold


@dataclass(slots=True)
class Mention:
    number: int
    node: Node
    types: Types
    top: bool
    block: int
    identifier: str | None  # its @id as a key; a local one is made unique to its document


def refer(reference: Node, mention: Mention) -> Node:
    """Point `reference` at `mention`. It carries the name, so that merging can compare it without a look-up."""
    reference["@ref"] = mention.number
    if name := name_of(mention.node):
        reference["name"] = name
    return reference


def referred(value: object, mentions: list[Mention]) -> Mention | None:
    """The mention that a value refers to. `mentions` are all those of its document, in order."""
    reference = first(value)
    return mentions[reference["@ref"] - mentions[0].number] if type(reference) is dict and "@ref" in reference else None


def resolve_links(links: list[Node], mentions: list[Mention]) -> None:
    """Turn links into references where the document describes their target: sites reuse an @id across pages."""
    if not links:
        return
    best_last = sorted(mentions, key=lambda mention: (mention.top, not mention.types.is_page, -mention.number))
    by_identifier = {mention.identifier: mention for mention in best_last}
    for link in links:
        if target := by_identifier.get(link["@link"]):
            link.clear()
            refer(link, target)


def attach_reviews(mentions: list[Mention]) -> list[Mention]:
    """Move a review or rating that stands beside the entity that it is about into that entity."""
    reviews = [
        mention for mention in mentions if mention.top and mention.types.is_part and "itemReviewed" in mention.node
    ]
    if not reviews:
        return mentions
    subjects: dict[int | str, list[Mention]] = {}
    for mention in mentions:
        if mention.top and not mention.types.is_part and not mention.types.is_page:
            for key in (mention.number, fold(name_of(mention.node) or ""), mention.identifier):
                if key:
                    subjects.setdefault(key, []).append(mention)
    identifiers = {mention.number: mention.identifier for mention in mentions}
    added: dict[tuple[int, str], list[Node]] = {}
    for review in reviews:
        item = first(review.node["itemReviewed"])
        number = item.get("@ref") if type(item) is dict else None
        found = subjects.get(identifiers.get(number or -1) or number or fold(name_of(item) or ""), [])
        if found and len({subject.identifier or subject.number for subject in found}) == 1:
            name = "aggregateRating" if "AggregateRating" in review.types.lineage else "review"
            review.top = False
            review.node["itemReviewed"] = refer({}, found[0])
            added.setdefault((found[0].number, name), []).append(review.node)
    for (number, name), nodes in added.items():
        node = subjects[number][0].node
        if name == "review" or name not in node:
            node[name] = one_or_many(as_list(node.get(name)) + nodes)
    return mentions
