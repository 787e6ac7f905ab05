import json
from dataclasses import dataclass

import pytest

from askschema.records import Record
from askschema.schema import Schema
from schemaorg.inference.findings import Findings, Overrides
from schemaorg.inference.infer import infer
from schemaorg.inference.profile import Profile
from schemaorg.inference.records import records
from schemaorg.ingest import ingest
from schemaorg.vocabulary import load_vocabulary


@dataclass
class Site:
    schema: Schema
    profile: Profile
    findings: Findings
    records: list[Record]

    def kinds(self, table):
        return {field.name: str(field.kind) for field in self.schema.by_name[table].fields}

    def field(self, table, name):
        return self.schema.by_name[table].by_name[name]

    def rows(self, table):
        return [record for record in self.records if record.table == table]


@pytest.fixture
def site(tmp_path):
    """Infers a site from its pages, each given as the node or the list of nodes in its JSON-LD."""

    def read(pages, **overrides):
        folder = tmp_path / f"site{len(list(tmp_path.iterdir()))}"
        folder.mkdir()
        for number, page in enumerate(pages):
            block = {"@context": "https://schema.org", "@graph": page if isinstance(page, list) else [page]}
            link = f'<link rel="canonical" href="https://example.com/{number}">'
            script = f'<script type="application/ld+json">{json.dumps(block)}</script>'
            (folder / f"{number:04}.html").write_text(f"<html><head>{link}{script}</head></html>", "utf-8")
        vocabulary, destination = load_vocabulary(), folder.with_suffix(".jsonl")
        ingest([folder], destination, vocabulary)
        entities = [json.loads(line) for line in destination.read_bytes().splitlines()]
        schema, profile, findings = infer(entities, vocabulary, Overrides(**overrides))
        return Site(schema, profile, findings, list(records(entities, schema, vocabulary)))

    return read
