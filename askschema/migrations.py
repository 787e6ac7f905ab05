"""Bring what an earlier release wrote up to today's format, as it is read. An agent's files stay as they are."""

import json
import sqlite3
from pathlib import Path
from typing import Any

from askschema.errors import reading_agent_file


def upgraded_store(about: dict[str, Any]) -> dict[str, Any]:
    """What a store says of itself. Format 1 has no variants, ranges, dated hours, lifetimes or marked words."""
    if about["format"] == 1:
        nothing: dict[str, Any] = {"varying": {}, "with_rare_parts": [], "with_sold_out": [], "last_lapse": {}}
        return about | {"format": 2, "contents": nothing, "marked words": False}
    return about


def upgraded_manifest(manifest: dict[str, Any], folder: Path) -> dict[str, Any]:
    """An agent of format 2 keeps its example questions among its parser's labels."""
    if manifest["format"] == 2:
        with reading_agent_file(folder / "parser" / "labels.json") as path:
            return manifest | {"suggestions": json.loads(path.read_bytes())["suggestions"]}
    return manifest


def upgraded_labels(labels: dict[str, Any]) -> dict[str, Any]:
    """A parser of format 2 lists its words as cues, with more that is no longer used."""
    if "cues" in labels:
        kept = {name: value for name, value in labels.items() if name not in ("cues", "filler", "pairs", "suggestions")}
        return kept | {"vocabulary": list(labels["cues"]), "catalogs": []}
    return labels


def upgraded_lessons(compiled: dict[str, Any]) -> dict[str, Any]:
    """lessons.json of format 1 has each lesson first in a list. With no build named, they are all compiled again."""
    if compiled["format"] == 1:
        rows = (each[0] for each in compiled["lessons"])
        lessons = [{"id": id_, "question": asked, "program": program, "wording": []} for id_, asked, program in rows]
        return {"format": 2, "build": None, "lessons": lessons}
    return compiled


def upgrade_recorded_questions(file: sqlite3.Connection) -> None:
    """review.sqlite of format 1 doesn't say which answer was voted down. The server writes to it, so it is changed."""
    if file.execute("PRAGMA user_version").fetchone()[0] == 1:
        file.executescript("BEGIN; ALTER TABLE questions ADD COLUMN vote TEXT; PRAGMA user_version = 2; COMMIT")
