"""From sources to entities.jsonl. `extract_shard` and `merge_shards` are its two steps, for a scheduler to run."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from askschema.errors import AskSchemaError
from schemaorg.merging.assembly import merge_shards
from schemaorg.merging.shards import extract_shard
from schemaorg.sources.files import find_files
from schemaorg.summary import IngestSummary
from schemaorg.vocabulary import Vocabulary

__all__ = ["IngestSummary", "extract_shard", "find_files", "ingest", "merge_shards", "require_entities"]

_BYTES_WORTH_A_PROCESS = 1 << 20


def useful_shards(files: Sequence[Path]) -> int:
    """One shard for each core, or fewer if there is little to read."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    size = sum(file.stat().st_size * (1 if file.suffix in (".html", ".json", ".jsonl") else 5) for file in files)
    return max(1, min(cores, size // _BYTES_WORTH_A_PROCESS))


def ingest(
    files: Iterable[str | Path], destination: Path, vocabulary: Vocabulary, shards: int | None = None
) -> IngestSummary:
    """Read files, folders and globs into `destination`, with a process for each shard."""
    found = find_files(files)
    shards = shards or useful_shards(found)
    destination.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".shards-", dir=destination.parent) as scratch:
        paths = [Path(scratch, f"{shard}.sqlite") for shard in range(shards)]
        if shards == 1:
            extract_shard(found, paths[0], vocabulary)
        else:
            with ProcessPoolExecutor(shards) as pool:
                jobs = [pool.submit(extract_shard, found, path, vocabulary, n, shards) for n, path in enumerate(paths)]
                for job in jobs:
                    job.result()
        return merge_shards(paths, destination, vocabulary)


def require_entities(summary: IngestSummary, sources: Iterable[str | Path]) -> None:
    """Explain a result with no entities."""
    if summary.entities:
        return
    names = ", ".join(map(str, sources))
    if not summary.documents:
        raise AskSchemaError(f"The source {names} is empty. Give pages or a dump that hold schema.org markup.")
    faults = "".join(f" {line}." for line in summary.describe()[1:4])
    raise AskSchemaError(
        f"No schema.org markup was found in {names} ({summary.documents:,} pages or records).{faults} "
        "Give a source with JSON-LD, Microdata or RDFa; markup that JavaScript adds is not seen."
    )
