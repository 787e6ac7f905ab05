"""Which drafts become examples."""

import re
from collections import Counter

from annotations import english
from annotations.patterns import expand
from annotations.phrases import Category, Subject
from askschema.schema import Kind, Table
from pipeline.synthesis.draft import Draft
from pipeline.synthesis.examples import DECLINE
from pipeline.synthesis.grammar import Grammar
from pipeline.synthesis.templates import OWN, slots
from schemaorg.inference.profile import Profile

LACKING_SHARE = 0.04
MOST_CONDITIONS = 3
MOST_WORDS = 22
TERSE = 11  # words: a question this short may have one more condition
MOST_REPEATS, MOST_OWN_REPEATS = 3, 25


class Sieve:
    def __init__(self, grammar: Grammar, profile: Profile) -> None:
        self.passed = self.lacking = 0
        self.main = grammar.schema.tables[0]
        self.seen: Counter[str] = Counter()
        self.site_words = grammar.leaves.said | _value_words(profile)
        self.counted_elsewhere = {table.name: _counted_elsewhere(grammar, table) for table in grammar.schema.tables}
        fixed = [t.wording for t in grammar.templates.by_part[OWN] if not any(slots(t.wording))]
        wordings = [re.escape(text.lower().rstrip(" ?.")) for wording in fixed for text in expand(wording)]
        self.owned = re.compile(rf"\b(?:{'|'.join(wordings)})\b") if wordings else None

    def passes(self, question: str, draft: Draft, table: str, is_own: bool) -> bool:
        self.seen[question] += 1
        lacking = any(column.lacking for column in draft.columns)
        if self.seen[question] > (MOST_OWN_REPEATS if is_own else MOST_REPEATS):
            return False
        if not is_own and (
            self._misleads(question, draft, table) or (lacking and self.lacking > LACKING_SHARE * self.passed)
        ):
            return False
        self.passed += 1
        self.lacking += lacking
        return True

    def _misleads(self, question: str, draft: Draft, table: str) -> bool:
        """Whether it is longer than people type, or its words mean something else on this site."""
        length = question.count(" ") + 1
        if len(draft.conditions) > MOST_CONDITIONS + (length < TERSE) or length > MOST_WORDS or "'s's" in question:
            return True
        if draft.whole == f"{DECLINE}off topic":
            return _is_on_topic(question, self.site_words)
        if draft.wrappers == [("count(", ")")] and {c.operand for c in draft.columns} in self.counted_elsewhere[table]:
            return True
        if table != self.main.name and not draft.whole and self._could_be_of_main(draft):
            return True
        return bool(self.owned and self.owned.search(question))

    def _could_be_of_main(self, draft: Draft) -> bool:
        """With no noun for its table, and nothing that only that table has, a question is about the main one."""
        named = any("{table.noun" in template.line.text for template in draft.templates)
        return not named and all(column.owner.name in self.main.by_name for column in draft.columns)


def _counted_elsewhere(grammar: Grammar, table: Table) -> list[set[str]]:
    """The links by which "how many tracks does X have" asks for X's own number, not for a count of these rows."""
    nouns = [phrase.text for phrase in grammar.book.of(Subject(table.name)).get(Category.NOUN, ())]
    found = []
    for column in grammar.columns[table.name]:
        if column.field.kind == Kind.LINK:
            numbers = [
                c
                for c in grammar.columns[column.other_table]
                if c.role == "field" and c.has(Kind.NUMBER) and not c.lacking
            ]
            if any(number.says(Category.COUNTS, noun) for number in numbers for noun in nouns):
                found += [{column.operand}, {column.operand, "id"}]
    return found


def _value_words(profile: Profile) -> frozenset[str]:
    """Short values that many rows share, which say what the site is about."""
    fields = [field for table in profile.tables.values() for field in table.fields.values()]
    return frozenset(str(value).lower() for field in fields for value, count in field.values[:200] if count > 1)


def _is_on_topic(question: str, own_words: frozenset[str]) -> bool:
    words = english.content_words(question)
    return 2 * sum(word in own_words or word[:-1] in own_words for word in words) > len(words)
