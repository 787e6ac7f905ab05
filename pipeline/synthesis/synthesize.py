"""The synthesis stage: sample questions with their programs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

from annotations.phrasebook import Phrasebook
from askschema.parser.labels import Turn
from askschema.question_file import DECLINE, Example
from askschema.schema import ANSWER, Schema, Table
from askschema.sentence import split
from askschema.thingtalk import ast, print_program
from pipeline.synthesis.draft import Draft, Retry
from pipeline.synthesis.examples import with_turn
from pipeline.synthesis.filters import DraftFilter
from pipeline.synthesis.grammar import Grammar, Scope
from pipeline.synthesis.rules import picker
from pipeline.synthesis.template_file import OWN, load_templates
from schemaorg.inference.profile import Profile

ROOT_SHARES = {"utterance": 0.86, "followup": 0.08, "decline": 0.06}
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
            yield Example(f"{family}-{kept.passed}", question, _program(question, draft, rows)), draft


def _program(question: str, draft: Draft, rows: ast.Source) -> str:
    """Where a question asks one row for a property that the site lacks, the row's prose may still answer it."""
    if draft.declined:
        return DECLINE + draft.declined
    lacking = [use for use in draft.uses if use.facet.lacking]
    is_about_one = draft.turn is Turn.REFERS or any(facet.is_called("name") for facet in draft.facets)
    if lacking and (lacking[0].purpose != "project" or draft.wrappers or not is_about_one):
        return f"{DECLINE}lacking {lacking[0].facet.owner.label}"
    if lacking or draft.is_quoted:
        asked = ast.Compare("=~", ast.Property(ANSWER), ast.Text(split(question).text))
        draft = replace(draft, projection=[], conditions=[*draft.conditions, asked])
    return with_turn(draft.turn, print_program(draft.program(rows)))


def _interest(table: Table, schema: Schema, profile: Profile) -> float:
    if table is schema.tables[0]:
        return 1.0
    relative_size = profile.tables[table.name].rows / max(profile.tables[schema.tables[0].name].rows, 1)
    return 0.08 if table.dependent else 0.1 + 0.4 * min(relative_size, 1) ** 0.5
