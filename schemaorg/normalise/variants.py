"""Move each product that calls itself a variant into its group's `hasVariant`.

Where a document only points to the group, it gets a stand-in, which merging joins with the group's other mentions.
"""

from schemaorg.nodes import Node, as_list, first, name_of, one_or_many
from schemaorg.normalise.mentions import Mention, referred
from schemaorg.normalise.text import url_key

GROUP_ID = "productGroupID"


def group_variants(mentions: list[Mention]) -> None:
    products = [mention for mention in mentions if "Product" in mention.types.lineage]
    listed = set()
    for holder in products:
        for value in as_list(holder.node.get("hasVariant")):
            if (variant := referred(value, mentions)) and variant is not holder:
                variant.top = False
                variant.node.pop("isVariantOf", None)
                listed.add(variant.number)
    for variant in products:
        if variant.top and variant.number not in listed and "hasVariant" not in variant.node:
            group = _group_of(variant, mentions)
            if group and group is not variant:
                variant.node.pop("isVariantOf", None)
                variant.top, group.top = False, True
                group.node["hasVariant"] = one_or_many([*as_list(group.node.get("hasVariant")), variant.node])


def _group_of(variant: Mention, mentions: list[Mention]) -> Mention | None:
    stated = first(variant.node.get("isVariantOf"))
    if group := referred(stated, mentions):
        return group
    node: Node = {"@type": variant.node["@type"]}
    identifier = None
    if type(stated) is dict:
        identifier = stated.get("@link")
        node |= {} if identifier else stated
    elif type(stated) is str:
        node["name"] = stated
    if group_id := variant.node.get("inProductGroupWithID"):
        node.setdefault(GROUP_ID, first(group_id))
    if identifier is None and GROUP_ID not in node:
        url, name = first(node.get("url")), name_of(node)
        if not url and not name:
            return None
        identifier = url_key(url) if type(url) is str else f"_:group {name} {name_of(variant.node.get('brand'))}"
    mentions.append(Mention(mentions[0].number + len(mentions), node, variant.types, True, variant.block, identifier))
    return mentions[-1]
