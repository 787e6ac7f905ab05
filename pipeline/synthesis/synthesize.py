"""The synthesis stage: sample questions with their programs."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from annotations import english
from annotations.phrasebook import Phrasebook
from annotations.phrases import Category, Subject
from askschema.schema import Kind, Schema, Table
from pipeline.synthesis.draft import Draft, Retry
from pipeline.synthesis.examples import DECLINE, Example
from pipeline.synthesis.grammar import Grammar, Scope
from pipeline.synthesis.meanings import source
from pipeline.synthesis.templates import OWN, load_templates
from schemaorg.inference.profile import Profile

DECLINED_SHARE = 0.05
LACKING_SHARE = 0.04
MOST_CONDITIONS = 3
MOST_WORDS = 22
MOST_REPEATS = 3
MOST_OWN_REPEATS = 25
PATIENCE = 2000  # failed drafts in a row, after which a domain has no new question left
FRAMING = "framing"  # the family that only wraps other families' questions


def synthesize(
    schema: Schema, profile: Profile, phrasebook: Phrasebook, folder: Path | None, count: int, seed: int
) -> Iterator[Example]:
    grammar = Grammar(load_templates(folder), schema, profile, phrasebook, Random(seed))
    return (example for example, _ in islice(sample(grammar, profile), count))


def sample(grammar: Grammar, profile: Profile) -> Iterator[tuple[Example, Draft]]:
    schema = grammar.schema
    starts, weights = [], []
    for table in schema.tables:
        for part, share in (("utterance", 1 - DECLINED_SHARE), ("decline", DECLINED_SHARE)):
            if rule := grammar.part(part, Scope(table)):
                starts.append((rule.write, source(schema, table.name), _counted_elsewhere(grammar, table)))
                weights.append(share * _interest(table, schema, profile))
    pick = grammar.picker(starts, weights)
    own_words = grammar.said | _value_words(profile)
    seen: Counter[str] = Counter()
    made = lacking = failures = 0
    while failures < PATIENCE:
        failures += 1
        (write, rows, counted_elsewhere), draft = pick(), Draft()
        try:
            write(draft)
        except Retry:
            continue
        question = draft.question()
        families = [template.family for template in draft.templates]
        seen[question] += 1
        if seen[question] > (MOST_OWN_REPEATS if OWN in families else MOST_REPEATS):
            continue
        if draft.whole == f"{DECLINE}off topic" and _is_on_topic(question, own_words):
            continue
        if draft.wrappers == [("count(", ")")] and {column.operand for column in draft.columns} in counted_elsewhere:
            continue
        if len(draft.conditions) > MOST_CONDITIONS or question.count(" ") >= MOST_WORDS:
            continue
        if any(column.lacking for column in draft.columns):
            if lacking > LACKING_SHARE * made:
                continue
            lacking += 1
        made, failures = made + 1, 0
        family = OWN if OWN in families else next((name for name in families if name != FRAMING), FRAMING)
        yield Example(f"{family}-{made}", question, _program(draft, rows)), draft


def _program(draft: Draft, rows: str) -> str:
    if draft.whole:
        return draft.whole if draft.whole.startswith(DECLINE) else f"{draft.whole};"
    lacking = next((column for column in draft.columns if column.lacking), None)
    return f"{DECLINE}lacking {lacking.owner.label}" if lacking else draft.program(rows)


def _interest(table: Table, schema: Schema, profile: Profile) -> float:
    if table is schema.tables[0]:
        return 1.0
    relative_size = profile.tables[table.name].rows / max(profile.tables[schema.tables[0].name].rows, 1)
    return 0.12 if table.dependent else 0.1 + 0.4 * min(relative_size, 1) ** 0.5


def _counted_elsewhere(grammar: Grammar, table: Table) -> list[set[str]]:
    """The links by which "how many tracks does X have" asks for X's own number, not for a count of these rows."""
    nouns = [phrase.text for phrase in grammar.book.of(Subject(table.name)).get(Category.NOUN, ())]
    found = []
    for column in grammar.columns[table.name]:
        if column.field.kind == Kind.LINK:
            numbers = [c for c in grammar.columns[column.other_table] if c.role == "field" and c.has(Kind.NUMBER) and not c.lacking]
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
