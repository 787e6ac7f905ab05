"""Different things that one page lists under one name, such as three used cars of one model.

They must be told from one thing that the page describes twice, as when two plug-ins or two syntaxes each mark it up.
"""

from collections import defaultdict
from typing import NamedTuple

from schemaorg.merging.identity import CODES, Context, Facts, details_of, facts_of, same_entity
from schemaorg.nodes import name_of
from schemaorg.normalise.mentions import Mention
from schemaorg.normalise.terms import Terms
from schemaorg.normalise.text import fold

_NEIGHBOURS = 6  # each mention is compared with this many before it


class _Description(NamedTuple):
    facts: Facts
    properties: frozenset[str]
    details: dict[str, str]


def find_namesakes(mentions: list[Mention], terms: Terms) -> set[int]:
    """The numbers of those mentions of a page that only their details, such as the price, tell apart."""
    if len(mentions) < 2:
        return set()
    by_name = defaultdict(list)
    for mention in mentions:
        if mention.top and not mention.types.is_page and (name := name_of(mention.node)):
            by_name[fold(name)].append(mention)
    groups = (group for group in by_name.values() if len(group) > 1 and _has_different_things(group, terms))
    return {mention.number for group in groups for mention in group}


def _has_different_things(group: list[Mention], terms: Terms) -> bool:
    seen: list[_Description] = []
    for mention in group:
        facts = facts_of(mention.node, True, mention.identifier, Context(0, mention.block))
        description = _Description(facts, frozenset(mention.node), details_of(mention.node))
        for earlier in seen[-_NEIGHBOURS:]:
            if same_entity(earlier.facts, facts, terms) and _are_different_things(earlier, description):
                return True
        seen.append(description)
    return False


def _are_different_things(one: _Description, other: _Description) -> bool:
    if one.facts.identifier and one.facts.identifier == other.facts.identifier:
        return False
    if any(code in one.facts.firm and code in other.facts.firm for code in CODES):
        return False
    conflicts = {name for name, value in one.details.items() if other.details.get(name, value) != value}
    price_differs = any(name.startswith("price in ") for name in conflicts)
    description_differs = "description" in conflicts
    has_one_template = one.properties == other.properties
    if one.facts.block == other.facts.block:
        return price_differs or description_differs or (has_one_template and len(conflicts) > 0)
    if has_one_template:
        return price_differs or len(conflicts) > 1
    return price_differs and description_differs
