"""A finished build's artifacts, as the report reads them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from annotations.phrasebook import Phrasebook
from annotations.phrases import Phrase
from askschema.english import counted, figure
from askschema.schema import Schema, Table
from pipeline.evaluation.scoring import Evaluation
from pipeline.report import samples
from schemaorg.crawl.summary import CrawlSummary
from schemaorg.inference.findings import Findings
from schemaorg.inference.profile import Profile


@dataclass(frozen=True)
class Build:
    crawl: CrawlSummary | None
    ingest: dict[str, Any]
    findings: Findings
    schema: Schema
    profile: Profile
    phrases: Sequence[Phrase]
    training: dict[str, Any]
    evaluation: Evaluation

    @classmethod
    def read(cls, folder: Path, crawl: CrawlSummary | None) -> Self:
        schema = Schema.read(folder / "schema.json")
        return cls(
            crawl,
            json.loads((folder / "ingest.json").read_bytes()),
            Findings.read(folder / "inference.json"),
            schema,
            Profile.read(folder / "profile.json"),
            samples.of_schema(Phrasebook.read(folder / "annotations.txt"), schema),
            json.loads((folder / "parser/training.json").read_bytes()),
            Evaluation.read(folder / "evaluation.json"),
        )

    def why_rows_differ(self, table: Table) -> str:
        """Why a table's rows are not as many as Sources counts of its class. Empty if they are."""
        rows, counts = self.profile.tables[table.name].rows, self.ingest["types"]
        own = counts.get(table.name, 0)
        if rows == own:
            return ""
        lead = f"Sources counts {figure(own) if own else 'none'} of the class {table.name}."
        if rows < own:
            return f"{lead} A thing's variants make one row, and a mere mention of it makes none."
        others = {item.name for item in self.findings.hierarchy if item.entities} - set(self.schema.by_name)
        classes = " or are of another class that the table holds" if others & counts.keys() else ""
        return f"{lead} The table has {counted(rows - own, 'more row')}, which stand inside other entities{classes}."
