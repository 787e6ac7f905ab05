"""Which drafts become examples."""

import re
from collections import Counter

from annotations.function_words import content_words
from annotations.patterns import expand
from annotations.phrases import Category, Subject
from askschema.schema import Kind, Table
from pipeline.synthesis.columns import Column
from pipeline.synthesis.draft import Draft
from pipeline.synthesis.examples import DECLINE
from pipeline.synthesis.grammar import Grammar
from pipeline.synthesis.templates import OWN, slots
from schemaorg.inference.profile import Profile

LACKING_SHARE = 0.03
MOST_PARTS = 3  # conditions, properties asked for, and a sort or count
MOST_WORDS = 20
TERSE = 15  # words: a shorter question may have one more part
REUSABLE = (Kind.PLACE, Kind.DATE)  # "the address of the one in town", "the first one of 1990"
STUMBLES = (
    r"'s'",
    r"\b(\w{2,}) \1s?\b",  # "the hotel hotel rex"
    r"(?<![\d.:/-])\d+ \d[\d.]*[ -](?:star|rated)",  # "8 4-star places"
    r"\bwith(?:out)? (?:(?!and |but |or )\S+ )+with(?:out)? ",
    r"\bnames? of .* (?:named|called|titled) ",
    r"\b(?:or|and) (?:more|less|above|below|over|under|higher|lower|greater|better|up) (?:long|pages|times|people)\b",
    r"\bof (?:from|in the range)\b",
    r"\btell me (?:the|a|all the) (?:\w+ )?(?:pic|photo|image|poster|cover|artwork|headshot|portrait)",
    r"\b(?:tell me|list|name) (?:about )?(?:a list|listings)|\btell me about the names? of",
    r"\bnames? of (?:a|the|all the|some) (?:\w+ )?reviews?\b|\bmusic (?:music|pieces?)\b|\bwithout (?:an|any) amenity",
    r"\b(?:a|any|no) alma mater",
    r"\b(?:1|one) or (?:less|fewer)|(?:under|below|fewer than|less than) (?:1|one) (?!hour|minute|mile|k)",
    r"\bin (?:\w+ )+in$",
    r"^(?:i want to|i need to|i'd like to|help me|how do i|can i) \w+ me ",
)
STUMBLE = re.compile("|".join(STUMBLES))
SUPERLATIVE = re.compile(r"\b(?:(?<!at )(?:most|least)|best|(?:cheap|high|low|near|clos|long|short|new|lat)est)\b")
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
            _is_clumsy(question, draft)
            or self._misleads(question, draft, table)
            or (lacking and self.lacking > LACKING_SHARE * self.passed)
        ):
            return False
        self.passed += 1
        self.lacking += lacking
        return True

    def _misleads(self, question: str, draft: Draft, table: str) -> bool:
        """Whether its words mean something else on this site."""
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


def _is_clumsy(question: str, draft: Draft) -> bool:
    """Whether it is longer than people type, has two superlatives, or asks for what it states."""
    length, load = question.count(" ") + 1, len(draft.conditions) + len(draft.projection) + bool(draft.wrappers)
    if sum(column.lacking for column in draft.columns) * len(draft.columns) > 2:
        return True
    if length > MOST_WORDS or load > MOST_PARTS + (length < TERSE) - draft.is_unusual or STUMBLE.search(question):
        return True
    if _repeats_a_value(question, draft) or any(_is_off_the_scale(column, draft) for column in draft.columns):
        return True
    if len(SUPERLATIVE.findall(question)) > 1 and draft.wrappers and draft.wrappers[-1][1].endswith("]"):
        return True
    return _begs_the_question(draft)


def _begs_the_question(draft: Draft) -> bool:
    """Whether it fixes a property, and also tests it, asks for it or sorts by it. A bound doesn't fix it."""
    filters = {(table, name) for table, name, use in draft.claims if use == "filter"}
    if any((table, name.replace(" flag", " field")) in filters for table, name in filters if name.endswith(" flag")):
        return True
    uses = Counter((column.table.name, column.owner) for column in draft.columns if not column.has(*REUSABLE))
    fixed = [condition for condition in draft.conditions if ">=" not in condition and "<=" not in condition]
    return any(count > 1 and any(field.name in each for each in fixed) for (_, field), count in uses.items())


def _repeats_a_value(question: str, draft: Draft) -> bool:
    """As in "the deluxe edition edition"."""
    ends = (
        end for value in draft.values if " " in value for end in (value.partition(" ")[0], value.rpartition(" ")[2])
    )
    return any(len(end) > 3 and question.count(end) > sum(value.count(end) for value in draft.values) for end in ends)


def _is_off_the_scale(column: Column, draft: Draft) -> bool:
    return (
        column.field.kind == Kind.RATING and f"!({column.operand} <= {column.field.scale or 5:g})" in draft.conditions
    )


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
    words = content_words(question)
    return 2 * sum(word in own_words or word[:-1] in own_words for word in words) > len(words)
