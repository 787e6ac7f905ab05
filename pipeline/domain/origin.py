"""The folder and the sources that a domain's outputs were built from, so that later commands need only its name."""

import json
import os
from dataclasses import dataclass
from pathlib import Path

from askschema.errors import AskSchemaError

ORIGIN_FILE = "sources.json"
_VERSION = 1


@dataclass(frozen=True)
class Origin:
    folder: Path | None = None  # the user's own
    sources: tuple[str, ...] = ()

    def write(self, path: Path, outputs: Path) -> None:
        record = {"version": _VERSION, "folder": self.folder and str(self.folder), "sources": self.sources}
        if self.folder and self.folder.anchor == outputs.anchor:
            record["folder_from_outputs"] = os.path.relpath(self.folder, outputs)
        path.write_text(json.dumps(record, indent=1), "utf-8")

    @classmethod
    def read(cls, outputs: Path) -> "Origin":
        """`folder` is None where it no longer exists. Where it was copied with the outputs, it is the copy."""
        try:
            record = json.loads((outputs / ORIGIN_FILE).read_bytes())
        except (OSError, ValueError):
            return cls()
        if not isinstance(record, dict) or record.get("version") != _VERSION:
            return cls()
        places = [(outputs / record[key]).resolve() for key in ("folder_from_outputs", "folder") if record.get(key)]
        return cls(next((place for place in places if place.is_dir()), None), tuple(record.get("sources", ())))


def check_owner(outputs: Path, folder: Path) -> None:
    """Refuse a domain folder whose outputs belong to another folder of the same name."""
    owner = Origin.read(outputs).folder
    if owner and not owner.samefile(folder):
        raise AskSchemaError(
            f"{outputs} belongs to the domain in {owner}, not to {folder}. Rename one of the two folders, or give "
            f"another --outputs. If they are the same site, delete {outputs / ORIGIN_FILE}."
        )
