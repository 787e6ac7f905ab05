"""The stages that read a domain's sources into entities.jsonl."""

import json
import shutil
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import luigi

from askschema.errors import AskSchemaError
from pipeline.domain.domain import is_url
from pipeline.tasks.base import Stage
from pipeline.tasks.crawl import CRAWL_FOLDER, Crawl
from pipeline.tasks.stamps import digest_of
from schemaorg.inference.classes import Role, role
from schemaorg.sources.files import CRAWL_INDEX, CUT_OFF, estimated_bytes, find_files
from schemaorg.summary import IngestSummary
from schemaorg.vocabulary import default_release, load_vocabulary

_FILES_HASHED = 200  # more files than this are told apart by size and time, as hashing them all would be slow
_BYTES_PER_SHARD = 128 << 20
_MAX_SHARDS = 8


class _SourceStage(Stage):
    """A stage that reads the domain's sources."""

    @property
    def crawls(self) -> bool:
        return any(map(is_url, self.spec.sources))

    @cached_property
    def local_files(self) -> list[Path]:
        """A source folder may hold the outputs, which are no part of it."""
        return find_files((source for source in self.spec.sources if not is_url(source)), ignore=self.folder.parent)

    @property
    def vocabulary_file(self) -> Path:
        return self.spec.path(self.spec.settings.vocabulary) or default_release()


class ExtractShard(_SourceStage):
    """Extract and normalise a slice of the pages and records, on all the cores of one worker's host."""

    shard: Any = luigi.IntParameter(default=0)
    shards: Any = luigi.IntParameter(default=1)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not 0 <= self.shard < self.shards:
            raise AskSchemaError(f"There is no shard {self.shard} of {self.shards}. They are numbered from 0.")
        self.artifacts = (f"shards/{self.shard}-of-{self.shards}",)

    @property
    def name(self) -> str:
        return f"ExtractShard-{self.shard}-of-{self.shards}"

    def requires(self) -> list[Stage]:
        return [self.clone(Crawl)] if self.crawls else []

    def _crawled(self) -> list[Path]:
        return [self.folder / CRAWL_FOLDER / CRAWL_INDEX] if self.crawls else []

    def inputs(self) -> Iterable[Path]:
        hashed = self.local_files if len(self.local_files) <= _FILES_HASHED else []
        return [*self._crawled(), *hashed, self.vocabulary_file]

    def settings(self) -> object:
        if len(self.local_files) <= _FILES_HASHED:
            return [file.name for file in self.local_files]
        statuses = ((str(file), file.stat()) for file in self.local_files)
        return [(name, status.st_size, status.st_mtime_ns, status.st_ctime_ns) for name, status in statuses]

    def build(self, scratch: Path) -> None:
        from schemaorg.ingest import extract_slice

        files, vocabulary = self._crawled() + self.local_files, load_vocabulary(self.vocabulary_file)
        extract_slice(files, scratch / self.artifacts[0], vocabulary, self.shard, self.shards)


class Ingest(_SourceStage):
    """Merge the shards into one entity for each thing."""

    artifacts = ("entities.jsonl", "ingest.json")
    shard_count: Any = luigi.IntParameter(default=0, description="How many tasks share the extraction; 0 chooses")

    def requires(self) -> list[Stage]:
        # The count follows from the sources alone, so that the workers of every host agree on it.
        count = self.shard_count or min(_MAX_SHARDS, 2 + estimated_bytes(self.local_files) // _BYTES_PER_SHARD)
        return [self.clone(ExtractShard, shard=shard, shards=count) for shard in range(count)]

    def build(self, scratch: Path) -> None:
        from schemaorg.ingest import merge_shards, require_entities

        folders = list(self.inputs())
        shards = [file for folder in folders for file in sorted(folder.iterdir())]
        summary = merge_shards(shards, scratch / "entities.jsonl", load_vocabulary(self.vocabulary_file))
        require_entities(summary, self.spec.sources)
        coverage = digest_of([self.spec.sources, self.clone(Crawl).settings()])
        self._refuse_a_loss(summary, coverage)
        record = {"version": 1, **summary.to_json(), "coverage": coverage}
        (scratch / "ingest.json").write_text(json.dumps(record, indent=1, ensure_ascii=False), "utf-8", "replace")
        for line in summary.describe():
            self.say(line)
        for stale in set((self.folder / "shards").iterdir()).difference(folders):
            shutil.rmtree(stale, ignore_errors=True)

    def _refuse_a_loss(self, summary: IngestSummary, coverage: str) -> None:
        """Keep the last data where the same sources now give far less, or less and a damaged file."""
        record, min_kept = self.folder / "ingest.json", self.spec.settings.crawl.min_kept
        try:
            earlier = json.loads(record.read_bytes())
        except (OSError, ValueError):
            return
        if earlier.get("coverage") != coverage or min_kept == 0:
            return
        now, before = self._subjects(summary.types), self._subjects(earlier["types"])
        damaged = [example.page for example in summary.dropped if example.reason == CUT_OFF]
        if now < min_kept * before or (damaged and now < before):
            cause = f"{damaged[0]} is cut off or damaged. " if damaged else ""
            refresh = " with --refresh" if self.crawls else ""
            raise AskSchemaError(
                f"{cause}The new data holds {now:,} entities, where the last held {before:,}, so the last is kept. "
                f"Mend the source, and build again{refresh}. If it did shrink, delete {record}, or set "
                "`crawl: {min_kept: 0}` in domain.yaml."
            )

    def _subjects(self, types: dict[str, int]) -> int:
        """How many entities there are, without the pages and breadcrumbs that even an error page may have."""
        vocabulary = load_vocabulary(self.vocabulary_file)
        return sum(count for name, count in types.items() if role(name, vocabulary) > Role.FURNITURE)
