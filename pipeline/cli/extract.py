"""`askschema extract`: print the normalised entities of pages and dumps."""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from pipeline.cli.installation import require_build_extra


def extract(
    files: Annotated[
        list[str], typer.Argument(metavar="FILE...", help="Pages, JSON-LD dumps, WARC or N-Quads; folders and globs.")
    ],
    type_name: Annotated[
        str | None, typer.Option("--type", help="Only this schema.org type, with subtypes and nested entities.")
    ] = None,
) -> None:
    """Print normalised entities, one JSON object a line. What was left out goes to stderr."""
    require_build_extra()
    import orjson

    from schemaorg.ingest import ingest, require_entities
    from schemaorg.selection import entities_of_type
    from schemaorg.vocabulary import load_vocabulary

    vocabulary = load_vocabulary()
    with TemporaryDirectory(prefix="askschema-") as scratch:
        entities = Path(scratch, "entities.jsonl")
        summary = ingest(files, entities, vocabulary)
        require_entities(summary, files)
        if type_name is None:
            with entities.open("rb") as lines:
                shutil.copyfileobj(lines, sys.stdout.buffer)
        else:
            for entity in entities_of_type(entities, type_name, vocabulary):
                sys.stdout.buffer.write(orjson.dumps(entity, option=orjson.OPT_APPEND_NEWLINE))
    sys.stdout.flush()
    print(*summary.describe(), sep="\n", file=sys.stderr)
