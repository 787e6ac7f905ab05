"""The stages that type a site's entities and store them."""

import json
import time
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import orjson

from askschema.errors import AskSchemaError
from askschema.schema import Schema
from pipeline.domain.origin import ORIGIN_FILE, Origin
from pipeline.tasks.base import Stage
from pipeline.tasks.extract import Ingest
from pipeline.tasks.stamps import STRUCTURE_FILE
from schemaorg.inference.continuity import LastBuild
from schemaorg.inference.findings import Findings, OverrideError, Overrides, shortcomings
from schemaorg.inference.profile import Profile
from schemaorg.inference.redaction import Redacted
from schemaorg.vocabulary import default_release, load_vocabulary

HISTORY_FILE = "history.sqlite"


@dataclass(frozen=True)
class EntityFile:
    """entities.jsonl, streamed anew each time that it is iterated."""

    path: Path

    def __iter__(self) -> Iterator[dict[str, Any]]:
        with self.path.open("rb") as lines:
            yield from map(orjson.loads, lines)


class InferSchema(Stage):
    """Find the tables worth asking about, and the type of each of their properties."""

    artifacts = ("schema.tt", "schema.json", "profile.json", "inference.json", STRUCTURE_FILE, ORIGIN_FILE)

    def requires(self) -> list[Stage]:
        return [self.clone(Ingest)]

    def inputs(self) -> Iterable[Path]:
        return [self.folder / "entities.jsonl", self.spec.path(self.spec.settings.vocabulary) or default_release()]

    def settings(self) -> object:
        return [self.overrides(), self.spec.origin]

    def build(self, scratch: Path) -> None:
        from schemaorg.inference.infer import infer
        from schemaorg.inference.thingtalk_class import thingtalk_class

        vocabulary = load_vocabulary(self.spec.path(self.spec.settings.vocabulary))
        entities = EntityFile(self.folder / "entities.jsonl")
        try:
            schema, profile, findings = infer(entities, vocabulary, self.overrides(), self._last_build())
        except OverrideError as error:
            raise AskSchemaError(f"{self.spec.file.where((error.setting, error.index))}: {error}") from None
        schema.write(scratch / "schema.json")
        profile.write(scratch / "profile.json")
        findings.write(scratch / "inference.json")
        (scratch / "schema.tt").write_text(thingtalk_class(schema, findings.hierarchy), "utf-8")
        (scratch / STRUCTURE_FILE).write_text(self._structure(schema), "utf-8")
        self.spec.origin.write(scratch / ORIGIN_FILE, self.folder)
        for table in schema.tables:
            self.say(f"{table.name}: {profile.tables[table.name].rows:,} rows, {len(table.fields)} properties")
        for shortcoming in shortcomings(schema.tables[0]):
            self.say(shortcoming)

    def overrides(self) -> Overrides:
        return Overrides(self.spec.settings.tables, self.spec.settings.pin, self.spec.settings.drop)

    def _last_build(self) -> LastBuild | None:
        try:
            schema, findings = Schema.read(self.folder / "schema.json"), Findings.read(self.folder / "inference.json")
        except (OSError, ValueError, TypeError, KeyError):
            return None
        return LastBuild(schema, findings, Origin.read(self.folder).sources == self.spec.origin.sources)

    def _structure(self, schema: Schema) -> str:
        """What a parser must be trained again for. `drop` counts, as a parser remembers values that it has seen."""
        tables = [
            replace(table, fields=tuple(replace(f, many=False) for f in table.fields), aliases=(), also_holds=())
            for table in schema.tables
        ]
        return json.dumps({"tables": list(map(asdict, tables)), "drop": self.spec.settings.drop}, indent=1)


class SchemaStage(Stage):
    """A stage after inference. The domain's phrases and templates are checked against the schema before it works."""

    def requires(self) -> list[Stage]:
        return [self.clone(InferSchema)]

    def check(self) -> None:
        if not self.spec.is_bundled:
            self.spec.wording_folder(self.schema())

    def schema(self) -> Schema:
        return Schema.read(self.folder / "schema.json")

    def profile(self) -> Profile:
        return Profile.read(self.folder / "profile.json")


class Store(SchemaStage):
    """Load the rows into DuckDB, each with the id and the dates that it has had since it was first seen."""

    artifacts = (HISTORY_FILE, "store")  # in this order, so that no store has ids that the history lacks

    def inputs(self) -> Iterable[Path]:
        return [*self.clone(InferSchema).inputs(), self.folder / "schema.json"]

    def settings(self) -> object:
        return self.clone(InferSchema).overrides()

    def build(self, scratch: Path) -> None:
        from askschema.store import write_store
        from pipeline.history.history_file import History
        from pipeline.history.recorder import Recorder
        from schemaorg.inference.records import records

        schema, vocabulary = self.schema(), load_vocabulary(self.spec.path(self.spec.settings.vocabulary))
        entities = Redacted(EntityFile(self.folder / "entities.jsonl"), self.clone(InferSchema).overrides(), vocabulary)
        now = int(time.time())
        recorder = Recorder(schema, History.read(self.folder / HISTORY_FILE, now))
        write_store(scratch / "store", schema, recorder.noting(records(entities, schema, vocabulary)))
        recorder.finish(scratch / "store", scratch / HISTORY_FILE, now)
