"""Adding lessons to the owner's file, and removing them."""

from collections.abc import Callable, Collection, Iterable
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from askschema.errors import AskSchemaError
from askschema.sentence import split
from askschema.teaching.lesson_file import Lesson, lessons_in, replace_file
from askschema.textfile import MAX_BYTES
from askschema.thingtalk import print_program

if TYPE_CHECKING:
    from askschema.agent import Agent

LOCK_SECONDS = 120


def teach(agent_folder: Path, question: str, program: str) -> None:
    """Teach one lesson, in place of any other for this question. Running agents use it from their next question."""
    from askschema.agent import Agent

    agent = Agent.load(agent_folder)
    try:
        add_lessons(agent, [checked_lesson(agent, Lesson("", question, program))])
    finally:
        agent.close()


def checked_lesson(agent: "Agent", lesson: Lesson) -> Lesson:
    """A lesson as the file will hold it. Raises unless it fits the agent's schema."""
    from askschema.teaching.study import checked_query

    question, program = (
        " ".join("".join(sign if sign.isprintable() and sign != "\ufffd" else " " for sign in text).split())
        for text in (lesson.question, lesson.program)
    )
    return Lesson(lesson.id, question, print_program(checked_query(question, program, agent.schema)))


def add_lessons(agent: "Agent", lessons: Iterable[Lesson]) -> list[Lesson]:
    """Add checked lessons, and return them with their ids. Of two for one question, the later stands."""
    new = {split(lesson.question).text: lesson for lesson in lessons}

    def change(lines: list[str]) -> list[str]:
        old = dict(lessons_in(lines))
        replaced = {number: lesson for number, lesson in old.items() if split(lesson.question).text in new}
        earlier_ids = {split(lesson.question).text: lesson.id for lesson in replaced.values()}
        taken = {lesson.id for number, lesson in old.items() if number not in replaced}
        numbered = (int(lesson.id) for lesson in old.values() if lesson.id.isdecimal() and len(lesson.id) < 10)
        fresh = map(str, count(max(numbered, default=0) + 1))
        for text, lesson in new.items():
            wanted = lesson.id or earlier_ids.get(text, "")
            while not wanted or wanted in taken or wanted.startswith("line-"):
                wanted = next(fresh)
            taken.add(wanted)
            new[text] = lesson._replace(id=wanted)
        return _without(lines, replaced) + [lesson.line() for lesson in new.values()]

    _edit(agent, change)
    return list(new.values())


def remove_lessons(agent: "Agent", names: Collection[str]) -> list[Lesson]:
    """Remove the lessons that have these ids or questions. If one is not found, none is removed."""
    removed: dict[int, Lesson] = {}

    def change(lines: list[str]) -> list[str]:
        lessons = [(number, lesson, split(lesson.question).text) for number, lesson in lessons_in(lines)]
        for name in names:
            text = split(name).text
            found = {number: lesson for number, lesson, said in lessons if name == lesson.id or text == said}
            if not found:
                raise AskSchemaError(f"No lesson has the id or question {name!r}. `teach --list` shows them all.")
            removed.update(found)
        return _without(lines, removed)

    _edit(agent, change)
    return list(removed.values())


def _without(lines: list[str], numbers: Collection[int]) -> list[str]:
    return [line for number, line in enumerate(lines, 1) if number not in numbers]


def _edit(agent: "Agent", change: Callable[[list[str]], list[str]]) -> None:
    """Comments and lines that can't be read are written back as they were."""
    from filelock import FileLock

    path = agent.memory.source
    try:
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=LOCK_SECONDS):
            text = "".join(f"{line}\n" for line in change(agent.memory.lines()))
            if len(text.encode()) > MAX_BYTES:
                raise AskSchemaError(f"{path} would pass its limit of {MAX_BYTES:,} bytes. Remove some lessons.")
            replace_file(path, text)
            agent.memory.refresh()
    except OSError as error:
        raise AskSchemaError(f"{path} can't be changed: {error}") from None
