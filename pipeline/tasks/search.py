"""The stages that make a site searchable by words and by meaning."""

from collections.abc import Iterable
from pathlib import Path

from askschema.search.kinds import KINDS_FILE
from askschema.search.synonyms import SYNONYMS_FILE
from pipeline.tasks.base import Stage
from pipeline.tasks.schema import EntityFile, InferSchema, SchemaStage, Store
from schemaorg.inference.redaction import Redacted
from schemaorg.vocabulary import load_vocabulary


class ExportEmbedder(Stage):
    """Make the embedding model run without torch."""

    artifacts = ("embedder",)

    def settings(self) -> object:
        return self.spec.model(self.spec.settings.models.embedding)

    def build(self, scratch: Path) -> None:
        from pipeline.embedding import export_embedder

        export_embedder(self.spec.model(self.spec.settings.models.embedding), scratch / "embedder")


class IndexSearch(SchemaStage):
    """Index the rows' words, embed those that changed, and gather the site's own answers."""

    artifacts = ("search",)

    def requires(self) -> list[Stage]:
        return [self.clone(Store), self.clone(ExportEmbedder)]

    def inputs(self) -> Iterable[Path]:
        own = [self.spec.folder / name for name in (SYNONYMS_FILE, KINDS_FILE)] if self.spec.folder else []
        return [*super().inputs(), self.folder / "schema.json", self.folder / "entities.jsonl", *own]

    def settings(self) -> object:
        return self.clone(InferSchema).overrides()

    def build(self, scratch: Path) -> None:
        import askschema.store
        from askschema.search.writer import write_search_index
        from schemaorg.inference.site import site_answers

        schema, vocabulary = self.schema(), load_vocabulary(self.spec.path(self.spec.settings.vocabulary))
        entities = Redacted(EntityFile(self.folder / "entities.jsonl"), self.clone(InferSchema).overrides(), vocabulary)
        answers = site_answers(entities, schema, vocabulary)
        with askschema.store.Store(self.folder / "store", schema) as store:
            summary = write_search_index(
                scratch / "search",
                schema,
                lambda table: (row.cells for row in store.rows(table.name)),
                self.folder / "embedder",
                answers=answers,
                own_lists=self.spec.folder,
                earlier=self.folder / "search",
            )
        self.say(
            f"Indexed {summary.rows:,} rows in {summary.language.capitalize()}, and embedded {summary.embedded:,}."
        )
