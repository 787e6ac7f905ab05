"""The lessons of one agent, kept in step with the owner's file.

The file is the truth. The agent's `lessons.json` holds the same lessons, studied, so that the agent starts quickly and
keeps them when it is copied away from the file.
"""

import json
import logging
from contextlib import suppress
from pathlib import Path
from threading import Lock

from askschema.errors import AskSchemaError
from askschema.parser.parser import Parse, Parser
from askschema.teaching.lesson_file import HEADING, lessons_in, read_lines, replace_file
from askschema.teaching.neighbors import Neighbors
from askschema.teaching.study import Studied, study

FORMAT = 1
LESSONS, COMPILED = "lessons.tsv", "lessons.json"


def lessons_path(agent_folder: Path) -> Path:
    """Beside `agent/`, which a build replaces; inside a copy that has another name."""
    folder = agent_folder.resolve()
    return (folder.parent if folder.name == "agent" else folder) / LESSONS


class Memory:
    """Safe to share between threads."""

    def __init__(self, agent_folder: Path, build: str, parser: Parser, source: Path | None = None) -> None:
        self.compiled, self.source = agent_folder.absolute() / COMPILED, source or lessons_path(agent_folder)
        self._build, self._parser = build, parser
        self._lock = Lock()
        self._status: object = object()
        self._neighbors: Neighbors | None = None

    def recall(self, parse: Parse) -> Parse:
        """The parse, corrected by the nearest lessons as they stand now."""
        if self._source_status() != self._status:
            with self._lock:
                if (status := self._source_status()) != self._status:
                    self._neighbors, self._status = self._load(), status
        return self._neighbors.correct(parse) if self._neighbors else parse

    def lines(self) -> list[str]:
        """The file's lines. A copied agent has no file until it is taught, and then starts from what it holds."""
        if self.source.exists():
            return read_lines(self.source)
        is_copy = self.source.parent == self.compiled.parent or not self.source.with_name("schema.json").exists()
        return [HEADING, *(held.lesson.line() for held in self._held()[0] if is_copy)]

    def refresh(self) -> list[Studied]:
        """Every lesson, in the file's order. Only new ones are studied."""
        held, is_current = self._held()
        known = {each.lesson: each for each in held if is_current}
        studied = [known.get(lesson) or study(lesson, self._parser) for _, lesson in lessons_in(self.lines())]
        if studied != held or not is_current:
            data = {"format": FORMAT, "build": self._build, "lessons": [each.to_json() for each in studied]}
            with suppress(OSError):  # an agent in a read-only folder still answers
                replace_file(self.compiled, json.dumps(data, ensure_ascii=False))
        return studied

    def _held(self) -> tuple[list[Studied], bool]:
        """What the agent holds, and whether its own parser studied that."""
        try:
            data = json.loads(self.compiled.read_bytes())
            if data["format"] == FORMAT:
                return [Studied.from_json(each) for each in data["lessons"]], data["build"] == self._build
        except FileNotFoundError:
            return [], True
        except (ValueError, KeyError, TypeError):
            pass
        if self.source.exists():
            return [], False
        raise AskSchemaError(f"{self.compiled} is damaged, or of another release. Copy the agent again.")

    def _load(self) -> Neighbors | None:
        try:
            studied = self.refresh()
        except (AskSchemaError, OSError) as error:
            studied = self._held()[0]
            logging.getLogger(__name__).warning("%s Until then, the earlier lessons hold.", error)
        return Neighbors(studied, self._parser) if studied else None

    def _source_status(self) -> tuple[int, ...] | None:
        try:
            status = self.source.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino
