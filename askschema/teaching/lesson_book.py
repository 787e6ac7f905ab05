"""The lessons of one agent, kept in step with the owner's file.

In a domain's outputs, lessons.tsv is the whole truth. The agent's lessons.json holds the same lessons, compiled, so
that it starts quickly and keeps them when it is deployed. A deployed copy adds those of its own file to those that it
came with.
"""

import hashlib
import json
import logging
from collections.abc import Callable, Collection
from copy import copy
from dataclasses import asdict, replace
from pathlib import Path
from threading import Lock
from typing import Self

from askschema.errors import AskSchemaError
from askschema.manifest import read_manifest, read_schema
from askschema.migrations import upgraded_lessons
from askschema.parser.parser import Parse, Parser
from askschema.question_file import USUAL, Example, examples_in
from askschema.teaching.lesson import Lesson, compile_lesson
from askschema.teaching.matching import Matcher
from askschema.textfile import read_lines, replace_file
from askschema.thingtalk import ast

FORMAT = 2
LESSONS, COMPILED = "lessons.tsv", "lessons.json"


def lessons_path(agent_folder: Path) -> Path:
    """Beside `agent/`, which a build replaces; inside a copy that has another name."""
    folder = agent_folder.resolve()
    return (folder.parent if folder.name == "agent" else folder) / LESSONS


class LessonBook:
    """Safe to share between threads."""

    def __init__(self, agent_folder: Path, source: Path | None = None) -> None:
        self.compiled, self.source = agent_folder.resolve() / COMPILED, source or lessons_path(agent_folder)
        in_outputs = self.source.parent != self.compiled.parent and self.source.with_name("schema.json").exists()
        self.is_deployed = not in_outputs
        self._file = hashlib.sha256(bytes(self.source)).hexdigest()[:16] if self.is_deployed else None
        self._build, self.schema = read_manifest(agent_folder).get("build"), read_schema(agent_folder)
        self._lock = Lock()
        self._seen: object = object()
        self._matcher: Matcher | None = None

    def apply(self, parse: Parse, parser: Parser, finds: Callable[[ast.Query], bool]) -> Parse:
        """The parse, corrected by the lessons as they stand now. `finds` tells whether a program has any result."""
        if self._source_status() != self._seen:
            with self._lock:
                if (status := self._source_status()) != self._seen:
                    self._matcher, self._seen = self._load(parser), status
        return self._matcher.apply(parse, finds) if self._matcher else parse

    def trying(self, lesson: Example, parser: Parser) -> Self:
        """A copy that also applies one more lesson, which is not saved."""
        book = copy(self)
        book._seen = self._source_status()
        book._matcher = Matcher([*self.refresh(), compile_lesson(lesson, self.schema)], parser)
        return book

    def lines(self) -> list[str]:
        return read_lines(self.source) if self.source.exists() else [USUAL.heading]

    def refresh(self, removed: Collection[Lesson] = ()) -> list[Lesson]:
        """Every lesson, oldest first. A deployed copy forgets those that it came with only when they are `removed`."""
        held, is_current = self._held()
        known = {lesson.example: lesson for lesson in held} if is_current else {}
        own = dict.fromkeys((example for _, example in examples_in(self.lines())), self._file)
        shipped = {each.example: each.file for each in held if self._came_with(each) and each not in removed}
        files = {example: file for example, file in shipped.items() if example not in own} | own
        lessons = [
            replace(known.get(example) or compile_lesson(example, self.schema), file=file)
            for example, file in files.items()
        ]
        if lessons != held or not is_current:
            data = {"format": FORMAT, "build": self._build, "lessons": list(map(asdict, lessons))}
            try:
                replace_file(self.compiled, json.dumps(data, ensure_ascii=False), like=self.source)
            except OSError:  # an agent in a read-only folder still answers
                if removed:
                    raise
        return lessons

    def _came_with(self, lesson: Lesson) -> bool:
        return self.is_deployed and lesson.file != self._file

    def _held(self) -> tuple[list[Lesson], bool]:
        """What the agent holds, and whether it was compiled for this build."""
        try:
            data = upgraded_lessons(json.loads(self.compiled.read_bytes()))
            if data["format"] == FORMAT:
                lessons = [Lesson(**each | {"wording": tuple(each["wording"])}) for each in data["lessons"]]
                return lessons, data["build"] == self._build
        except FileNotFoundError:
            return [], True
        except (ValueError, KeyError, TypeError, PermissionError):
            pass
        if self.source.exists():
            return [], False
        raise AskSchemaError(f"{self.compiled} can't be read, or is of a later release. Copy the agent again.")

    def _load(self, parser: Parser) -> Matcher | None:
        try:
            lessons = self.refresh()
        except (AskSchemaError, OSError) as error:
            lessons = [compile_lesson(lesson.example, self.schema) for lesson in self._held()[0]]
            logging.getLogger(__name__).warning("%s Until then, the earlier lessons hold.", error)
        return Matcher(lessons, parser) if lessons else None

    def _source_status(self) -> tuple[int, ...] | None:
        try:
            status = self.source.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size, status.st_ino
