"""From sources to entities.jsonl. `extract_slice` and `merge_shards` are its two steps, for a scheduler to run."""

import os
import threading
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from askschema.cores import usable_cores
from askschema.errors import AskSchemaError
from schemaorg.merging.assembly import merge_shards
from schemaorg.merging.shards import extract_shard
from schemaorg.sources.files import CUT_OFF, estimated_bytes, find_files
from schemaorg.summary import IngestSummary
from schemaorg.vocabulary import Vocabulary

__all__ = ["extract_slice", "ingest", "merge_shards", "require_entities"]

_BYTES_WORTH_A_PROCESS = 1 << 20


def extract_slice(
    files: Sequence[Path], folder: Path, vocabulary: Vocabulary, shard: int = 0, shards: int = 1, processes: int = 0
) -> list[Path]:
    """Extract one shard on several cores, by default all that are worth starting. Each writes a finer shard."""
    processes = processes or max(1, min(usable_cores(), estimated_bytes(files) // shards // _BYTES_WORTH_A_PROCESS))
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{n}.sqlite" for n in range(processes)]
    jobs = [(files, path, vocabulary, shard + n * shards, shards * processes) for n, path in enumerate(paths)]
    if processes == 1:
        extract_shard(*jobs[0])
        return paths
    try:
        with ProcessPoolExecutor(processes, initializer=_exit_with_parent) as pool:
            for future in [pool.submit(extract_shard, *job) for job in jobs]:
                future.result()
    except BrokenExecutor:
        raise AskSchemaError("An extracting process was killed, perhaps for want of memory. Try again.") from None
    return paths


def _exit_with_parent() -> None:
    """A pool's workers would otherwise outlive a killed build, and hold its locks."""

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.2)
        os._exit(1)

    threading.Thread(target=watch, args=(os.getppid(),), daemon=True).start()


def ingest(files: Iterable[str | Path], destination: Path, vocabulary: Vocabulary, processes: int = 0) -> IngestSummary:
    """Read files, folders and globs into `destination`."""
    found = find_files(files)
    destination.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".shards-", dir=destination.parent) as scratch:
        shards = extract_slice(found, Path(scratch), vocabulary, processes=processes)
        return merge_shards(shards, destination, vocabulary)


def require_entities(summary: IngestSummary, sources: Iterable[str | Path]) -> None:
    """Explain a result with no entities."""
    if summary.entities:
        return
    names = ", ".join(map(str, sources))
    if summary.documents == summary.reasons.get(CUT_OFF, 0):
        raise AskSchemaError(
            f"The source {names} is empty or damaged. Give pages or a dump that hold schema.org markup."
        )
    faults = "".join(f" {line}." for line in summary.describe()[1:4])
    raise AskSchemaError(
        f"No schema.org markup was found in {names} ({summary.documents:,} pages or records).{faults} "
        "Give a source with JSON-LD, Microdata or RDFa; markup that JavaScript adds is not seen."
    )
