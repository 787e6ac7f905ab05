"""The synthesis stage: sample questions with their programs."""

from collections.abc import Iterator, Mapping
from itertools import chain, islice
from pathlib import Path
from random import Random

from annotations.phrasebook import Phrasebook
from askschema.schema import Schema, Table
from pipeline.synthesis.draft import Draft, Retry
from pipeline.synthesis.examples import DECLINE, Example
from pipeline.synthesis.grammar import Grammar, Scope
from pipeline.synthesis.meanings import source
from pipeline.synthesis.rules import picker
from pipeline.synthesis.sieve import Sieve
from pipeline.synthesis.templates import OWN, load_templates
from schemaorg.inference.profile import Profile

ROOT_SHARES = {"utterance": 0.95, "decline": 0.05}
SUGGESTED_SHARE = 0.01
PLAIN_SCORE = 0.3
PATIENCE = 2000  # failed drafts in a row, after which a domain has no new question left
FRAMING = "framing"  # the family that only wraps other families' questions


def synthesize(
    schema: Schema, profile: Profile, phrasebook: Phrasebook, folder: Path | None, count: int, seed: int
) -> Iterator[Example]:
    templates, random = load_templates(folder), Random(seed)
    plain = Grammar(templates, schema, profile, _best_phrases(phrasebook), random)
    suggested = islice(sample(plain, profile, {"suggestion": 1}), int(count * SUGGESTED_SHARE))
    others = sample(Grammar(templates, schema, profile, phrasebook, random), profile)
    return (example for example, _ in islice(chain(suggested, others), count))


def _best_phrases(book: Phrasebook) -> Phrasebook:
    groups = (phrases for subject in book.subjects for phrases in book.of(subject).values())
    best = (max(phrases, key=lambda phrase: phrase.score) for phrases in groups)
    return Phrasebook(phrase for phrase in best if phrase.origin != "lacking" and phrase.score >= PLAIN_SCORE)


def sample(
    grammar: Grammar, profile: Profile, shares: Mapping[str, float] = ROOT_SHARES
) -> Iterator[tuple[Example, Draft]]:
    schema = grammar.schema
    starts, weights = [], []
    for table in schema.tables:
        for part, share in shares.items():
            if rule := grammar.part(part, Scope(table)):
                starts.append((rule.write, table.name, source(schema, table.name)))
                weights.append(share * _interest(table, schema, profile))
    if not starts:
        return
    pick, sieve = picker(starts, weights, grammar.random), Sieve(grammar, profile)
    failures = 0
    while failures < PATIENCE:
        failures += 1
        (write, table_name, rows), draft = pick(), Draft()
        try:
            write(draft)
        except Retry:
            continue
        question, families = draft.question(), [template.family for template in draft.templates]
        family = OWN if OWN in families else next((name for name in families if name != FRAMING), FRAMING)
        if sieve.passes(question, draft, table_name, family == OWN):
            failures = 0
            yield Example(f"{family}-{sieve.passed}", question, _program(draft, rows)), draft


def _program(draft: Draft, rows: str) -> str:
    if draft.whole:
        return draft.whole if draft.whole.startswith(DECLINE) else f"{draft.whole};"
    lacking = next((column for column in draft.columns if column.lacking), None)
    return f"{DECLINE}lacking {lacking.owner.label}" if lacking else draft.program(rows)


def _interest(table: Table, schema: Schema, profile: Profile) -> float:
    if table is schema.tables[0]:
        return 1.0
    relative_size = profile.tables[table.name].rows / max(profile.tables[schema.tables[0].name].rows, 1)
    return 0.08 if table.dependent else 0.1 + 0.4 * min(relative_size, 1) ** 0.5
