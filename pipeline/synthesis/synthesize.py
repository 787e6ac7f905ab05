"""The synthesis stage: sample questions with their programs."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from random import Random

from annotations.phrasebook import Phrasebook
from askschema.question_file import DECLINE, Example
from askschema.schema import Schema, Table
from askschema.thingtalk import ast, print_program
from pipeline.synthesis.draft import Draft, Retry
from pipeline.synthesis.filters import DraftFilter
from pipeline.synthesis.grammar import Grammar, Scope
from pipeline.synthesis.rules import picker
from pipeline.synthesis.template_file import OWN, load_templates
from schemaorg.inference.profile import Profile

ROOT_SHARES = {"utterance": 0.95, "decline": 0.05}
PATIENCE = 2000  # failed drafts in a row, after which a domain has no new question left
FRAMING = "framing"  # the family that only wraps other families' questions


def synthesize(
    schema: Schema, profile: Profile, phrasebook: Phrasebook, folder: Path | None, count: int, seed: int
) -> Iterator[Example]:
    grammar = Grammar(load_templates(folder), schema, profile, phrasebook, Random(seed))
    return (example for example, _ in islice(sample(grammar, profile), count))


def sample(
    grammar: Grammar, profile: Profile, shares: Mapping[str, float] = ROOT_SHARES, tables: Sequence[Table] = ()
) -> Iterator[tuple[Example, Draft]]:
    """Endless examples from the parts that `shares` names, about these tables or else all."""
    schema = grammar.schema
    starts, weights = [], []
    for table in tables or schema.tables:
        for part, share in shares.items():
            if rule := grammar.part(part, Scope(table)):
                starts.append((rule.write, ast.Source(schema.namespace, table.name)))
                weights.append(share * _interest(table, schema, profile))
    if not starts:
        return
    pick, kept = picker(starts, weights, grammar.random), DraftFilter(grammar, profile)
    failures = 0
    while failures < PATIENCE:
        failures += 1
        (write, rows), draft = pick(), Draft()
        try:
            write(draft)
        except Retry:
            continue
        question, families = draft.question(), [template.family for template in draft.templates]
        family = OWN if OWN in families else next((name for name in families if name != FRAMING), FRAMING)
        if kept.passes(question, draft, rows.table, family == OWN):
            failures = 0
            yield Example(f"{family}-{kept.passed}", question, _program(draft, rows)), draft


def _program(draft: Draft, rows: ast.Source) -> str:
    if draft.declined:
        return DECLINE + draft.declined
    lacking = next((facet for facet in draft.facets if facet.lacking), None)
    return f"{DECLINE}lacking {lacking.owner.label}" if lacking else print_program(draft.program(rows))


def _interest(table: Table, schema: Schema, profile: Profile) -> float:
    if table is schema.tables[0]:
        return 1.0
    relative_size = profile.tables[table.name].rows / max(profile.tables[schema.tables[0].name].rows, 1)
    return 0.08 if table.dependent else 0.1 + 0.4 * min(relative_size, 1) ** 0.5
