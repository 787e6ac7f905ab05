"""Reads invented pages and dumps the way that a build does."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from schemaorg.ingest import ingest
from schemaorg.summary import IngestSummary
from schemaorg.vocabulary import load_vocabulary

Entities = list[dict[str, Any]]


def page(*blocks: Any, body: str = "", url: str | None = None) -> str:
    texts = (block if isinstance(block, str) else json.dumps(block) for block in blocks)
    scripts = "".join(f'<script type="application/ld+json">{text}</script>' for text in texts)
    canonical = f'<link rel="canonical" href="{url}">' if url else ""
    return f"<!doctype html><html><head>{canonical}{scripts}</head><body>{body}</body></html>"


def dump(*records: Any) -> str:
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def read_sources(*sources: Path | str, processes: int = 1) -> tuple[Entities, IngestSummary]:
    with TemporaryDirectory() as folder:
        destination = Path(folder, "entities.jsonl")
        summary = ingest(sources, destination, load_vocabulary(), processes)
        return [json.loads(line) for line in destination.read_bytes().splitlines()], summary


def read_files(files: dict[str, str | bytes], processes: int = 1) -> tuple[Entities, IngestSummary]:
    with TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_sources(*(Path(folder, name) for name in files), processes=processes)


def read_pages(*pages: str) -> Entities:
    return read_files({f"{number}.html": text for number, text in enumerate(pages)})[0]


def read_dump(*records: Any) -> Entities:
    return read_files({"dump.jsonl": dump(*records)})[0]
