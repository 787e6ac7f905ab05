"""Which drafts become examples."""

import re
from collections import Counter
from itertools import pairwise

from annotations.function_words import content_words
from annotations.patterns import expand
from annotations.phrases import Category, Subject
from askschema.schema import Kind, Table
from askschema.thingtalk import ast
from askschema.thingtalk.trees import walk
from pipeline.synthesis.draft import ROWS, Draft
from pipeline.synthesis.facets import Facet, FacetRole
from pipeline.synthesis.grammar import Grammar
from pipeline.synthesis.template_file import OWN, slots
from schemaorg.inference.profile import Profile

LACKING_SHARE = 0.03
MOST_PARTS = 3  # conditions, properties asked for, and a sort or count
MOST_WORDS = 20
TERSE = 15  # words: a shorter question may have one more part
MOST_REPEATS, MOST_OWN_REPEATS = 3, 25


class DraftFilter:
    """Drops repeats, and those of the built-in templates' drafts that are overloaded or mislead on this site."""

    def __init__(self, grammar: Grammar, profile: Profile) -> None:
        self.passed = self.lacking = 0
        self.main = grammar.schema.tables[0]
        self.seen: Counter[str] = Counter()
        self.site_words = grammar.terminals.said | _shared_values(profile)
        self.counted_elsewhere = {table.name: _counted_elsewhere(grammar, table) for table in grammar.schema.tables}
        fixed = [each.wording for each in grammar.templates.by_part[OWN] if not any(slots(each.wording))]
        wordings = [re.escape(text.lower().rstrip(" ?.")) for wording in fixed for text in expand(wording)]
        self.own_wording = re.compile(rf"\b(?:{'|'.join(wordings)})\b") if wordings else None

    def passes(self, question: str, draft: Draft, table: str, is_own: bool) -> bool:
        self.seen[question] += 1
        if self.seen[question] > (MOST_OWN_REPEATS if is_own else MOST_REPEATS):
            return False
        lacking = any(facet.lacking for facet in draft.facets)
        if not is_own:
            if lacking and self.lacking > LACKING_SHARE * self.passed:
                return False
            if _is_overloaded(question, draft) or _runs_together(question, draft) or _is_pointless(draft):
                return False
            if self._misleads(question, draft, table):
                return False
        self.passed += 1
        self.lacking += lacking
        return True

    def _misleads(self, question: str, draft: Draft, table: str) -> bool:
        """Whether its words mean something else on this site."""
        if draft.declined == "off topic":
            words = content_words(question)
            return 2 * sum(word in self.site_words or word[:-1] in self.site_words for word in words) > len(words)
        is_count = draft.wrappers == [ast.Aggregate(ROWS, "count")]
        if is_count and {facet.owner.name for facet in draft.facets} in self.counted_elsewhere[table]:
            return True
        if table != self.main.name and not draft.declined and self._could_be_of_main(draft):
            return True
        return bool(self.own_wording and self.own_wording.search(question))

    def _could_be_of_main(self, draft: Draft) -> bool:
        """With no noun or name from its table, and nothing that only it has, a question is about the main one."""
        named = any("{table.noun" in template.line.text for template in draft.templates)
        is_own = any(facet.is_called("name") or facet.is_called("sought") for facet in draft.facets)
        if named or (is_own and not draft.facets[0].table.dependent):
            return False
        return all(facet.owner.name in self.main.by_name for facet in draft.facets)


def _is_overloaded(question: str, draft: Draft) -> bool:
    """Whether it is longer than people type, or asks for too much."""
    length = question.count(" ") + 1
    parts = len(draft.conditions) + len(draft.projection) + bool(draft.wrappers)
    most_parts = MOST_PARTS + (length < TERSE) - draft.is_unusual
    lacking = sum(facet.lacking for facet in draft.facets)
    return length > MOST_WORDS or parts > most_parts or lacking > 1 or (lacking > 0 and len(draft.uses) > 2)


def _runs_together(question: str, draft: Draft) -> bool:
    """Whether a value meets the same word in its phrase ("the deluxe edition edition"), or a search meets another."""
    repeated = (f"{one} {two}" for one, two in pairwise(question.split()) if two in (one, f"{one}s"))
    if any(all(pair not in value for value in draft.values) for pair in repeated):
        return True
    searches = sum(facet.is_called("search") for facet in draft.facets)
    return searches > 1 and any(f"{one} {two}" in question for one, two in pairwise(draft.values))


def _is_pointless(draft: Draft) -> bool:
    """Whether it fixes a property, and also tests it, asks for it or sorts by it. A bound doesn't fix it."""
    uses = Counter((facet.table.name, facet.owner.name) for facet in draft.facets if not _is_reusable(facet))
    repeated = {name for (_, name), count in uses.items() if count > 1}
    if not repeated:
        return False
    if any(facet.role is FacetRole.FLAG and facet.owner.name in repeated for facet in draft.facets):
        return True
    comparisons = (node for node in walk(tuple(draft.conditions)) if isinstance(node, ast.Compare))
    fixed = (comparison.left for comparison in comparisons if comparison.operator not in (">=", "<="))
    return any(isinstance(node, ast.Property) and node.name in repeated for node in walk(tuple(fixed)))


def _is_reusable(facet: Facet) -> bool:
    """As in "the address of the one in town", "the first one of 1990" and "soup without leeks"."""
    return facet.has(Kind.PLACE, Kind.DATE) or facet.is_called("search") or facet.is_called("size")


def _counted_elsewhere(grammar: Grammar, table: Table) -> list[set[str]]:
    """The links by which "how many tracks does X have" asks for X's own number, not for a count of these rows."""
    nouns = [phrase.text for phrase in grammar.book.of(Subject(table.name)).get(Category.NOUN, ())]
    found = []
    for link in (facet for facet in grammar.facets[table.name] if facet.field.kind == Kind.LINK):
        numbers = [each for each in grammar.facets[link.other_table] if each.is_called("total") and not each.lacking]
        if any(number.says(Category.COUNTS, noun) for number in numbers for noun in nouns):
            found += [{link.owner.name}, {link.owner.name, "id"}]
    return found


def _shared_values(profile: Profile) -> frozenset[str]:
    """Values that several rows share, which say what the site is about."""
    fields = [field for table in profile.tables.values() for field in table.fields.values()]
    return frozenset(str(value).lower() for field in fields for value, count in field.values[:200] if count > 1)
