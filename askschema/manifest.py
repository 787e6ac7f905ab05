"""The two files that say what an agent's folder holds: its manifest and its schema."""

import json
from pathlib import Path
from typing import Any

from askschema.errors import AskSchemaError, reading_agent_file
from askschema.migrations import upgraded_manifest
from askschema.schema import Schema

FORMAT = 3  # the one that builds write
OLDEST_FORMAT = 2


def read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((folder / "manifest.json").read_bytes())
        version = int(manifest["format"])
    except (OSError, ValueError, KeyError, TypeError):
        raise AskSchemaError(f"{folder} holds no agent. Run `askschema build`, or correct the path.") from None
    if not OLDEST_FORMAT <= version <= FORMAT:
        remedy = "Upgrade askschema" if version > FORMAT else "Build it again"
        raise AskSchemaError(
            f"The agent in {folder} has format {version}, and this release reads {OLDEST_FORMAT} to {FORMAT}. {remedy}."
        )
    return upgraded_manifest(manifest, folder)


def read_schema(folder: Path) -> Schema:
    with reading_agent_file(folder / "schema.json") as path:
        return Schema.read(path)
