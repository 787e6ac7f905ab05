"""The files of a new domain folder. All but the sources is commented out, so it builds as the bare source does."""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path

from askschema.schema import Field, Kind, Schema, Table
from askschema.thingtalk import ast, print_program
from pipeline.domain.domain import is_url
from pipeline.domain.settings import Settings
from pipeline.training.settings import DEFAULT_EXAMPLES, TrainingSettings
from schemaorg.inference.findings import Findings
from schemaorg.inference.profile import FieldProfile, Profile

SHOWN = 12  # of the properties that were left out
_RANKED = (Kind.RATING, Kind.DATE, Kind.MONEY, Kind.NUMBER)
_WORDED = (Kind.TEXT, Kind.ENTITY, Kind.LINK, Kind.PLACE, Kind.LANGUAGE)

SETTINGS = """\
# The settings of this domain; docs/domains.md describes each. Remove the # before a line to use it.

# Sites, dumps, folders and globs. A path is relative to this folder.
sources:
{sources}

# crawl:
{crawl}

# The classes to ask about, the main one first. These were found in the data:
# tables: [{tables}]

# Properties to keep however rare they are, and properties to leave out.{dropped}
# pin: [{example}]
# drop: [{example}]

# wording: full
# examples: {examples}
# seed: 0
# models:
#   encoder: {encoder}
#   embedding: {embedding}
# mining:
{mining}

# Real questions to score each build on: id, question and program, between tabs.
# evaluation: questions.tsv

# The sites that may embed the question box.
# origins: ["https://www.example.com"]
"""
PHRASES = """\
// How your visitors say things, where the built-in wording falls short; docs/wording.md describes the format.
// Write `category: phrase` under a header, with # where the value goes. Remove the // before a line to use it.
"""
BANNED = """\
// Phrases that must not be used. After a build, copy lines here from annotations.txt in the domain's outputs.
"""
TEMPLATES = """\
// Whole questions paired with ThingTalk; docs/templates.md describes the format. Remove the // to use this one.
// {example}
"""


def starter_files(
    folder: Path, sources: Sequence[str], schema: Schema, profile: Profile, findings: Findings
) -> dict[str, str]:
    main, defaults = schema.tables[0], Settings()
    dropped = [f"\n#   {item.name} was left out: {item.reason}" for item in findings.dropped_properties[:SHOWN]]
    settings = SETTINGS.format(
        sources="\n".join(f"  - {json.dumps(_from_folder(source, folder), ensure_ascii=False)}" for source in sources),
        crawl=_commented(defaults.model_dump(mode="json")["crawl"]),
        tables=", ".join(schema.by_name),
        dropped="".join(dropped),
        example=f"{main.name}.{main.fields[-1].name}",
        examples=DEFAULT_EXAMPLES,
        encoder=TrainingSettings().encoder,
        embedding=Settings().models.embedding,
        mining=_commented(asdict(defaults.mining)),
    )
    phrases = "\n".join(line for table in schema.tables for line in _phrase_lines(table, profile))
    return {
        "domain.yaml": settings,
        "phrases.txt": f"{PHRASES}{phrases}\n",
        "banned.txt": BANNED,
        "templates.txt": TEMPLATES.format(example=_template(schema)),
    }


def _template(schema: Schema) -> str:
    table = schema.tables[0]
    rows: ast.Query = ast.Source(schema.namespace, table.name)
    ranked = (field for kind in _RANKED for field in table.fields if field.kind is kind)
    if field := next(ranked, None):
        rows = ast.Slice(ast.Sort(rows, ast.Property(field.name), descending=True), 1)
    return f"(show me|what is) the featured {table.label} => {print_program(rows)}"


def _from_folder(source: str, folder: Path) -> str:
    """A file in or beside the folder is named relative to it, so that the two can move together."""
    is_near = not is_url(source) and Path(source).is_relative_to(folder.parent)
    return os.path.relpath(source, folder) if is_near else source


def _commented(section: dict[str, object]) -> str:
    return "\n".join(f"#   {name}: {json.dumps(value)}" for name, value in section.items())


def _phrase_lines(table: Table, profile: Profile) -> Iterator[str]:
    seen = profile.tables[table.name]
    yield f"\n// [{table.name}]  // {seen.rows:,} rows\n// noun: {table.label}"
    for field in table.fields[1:]:
        yield f"\n// [{table.name}.{field.name}]  // {_summary(field, seen.fields[field.name])}"
        yield f"// base: {field.label}"
        if field.kind in _WORDED:
            yield f"// property: # {field.label}"


def _summary(field: Field, seen: FieldProfile) -> str:
    values = [f"{value:g}" if isinstance(value, float) else " ".join(value.split()) for value, _ in seen.values[:3]]
    shown = ", ".join(value for value in values if len(value) < 30 and value.isprintable())
    summary = f"{field.kind.replace('_', ' ')}, in {seen.fill:.0%} of rows"
    return f"{summary}: {shown}" if shown else summary
