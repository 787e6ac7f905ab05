"""Adding lessons to the owner's file, and removing them."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from filelock import FileLock

from askschema.errors import AskSchemaError
from askschema.question_file import Example, examples_in, layout_of
from askschema.schema import Schema
from askschema.sentence import split
from askschema.teaching.lesson import Lesson, checked_query
from askschema.teaching.lesson_book import LessonBook
from askschema.textfile import MAX_BYTES, replace_file
from askschema.thingtalk import print_program

LOCK_SECONDS = 120
DEPLOYED_PREFIX = "here-"  # of the ids on a deployed copy, which mustn't meet those that a later copy brings


def teach(agent_folder: Path, question: str, program: str) -> str | None:
    """Teach one lesson, which running agents use from their next question.

    It takes the place of any other for this question, whose program is returned.
    """
    book = LessonBook(Path(agent_folder))
    lesson = checked_lesson(Example("", question, program), book.schema)
    text = split(lesson.question).text
    earlier = [each.program for each in book.refresh() if split(each.question).text == text and not each.problem]
    add_lessons(book, [lesson])
    return earlier[-1] if earlier else None


def checked_lesson(lesson: Example, schema: Schema) -> Example:
    """A lesson as the file will hold it. Raises unless it fits the agent's schema."""
    question, program = _printable(lesson.question), _printable(lesson.program)
    return Example(lesson.id, question, print_program(checked_query(question, program, schema)))


def _printable(text: str) -> str:
    return " ".join("".join(sign if sign.isprintable() and sign != "\ufffd" else " " for sign in text).split())


def add_lessons(book: LessonBook, lessons: Iterable[Example]) -> list[Example]:
    """Add checked lessons, and return them with their ids. Of two for one question, the later stands."""
    new = {split(lesson.question).text: lesson for lesson in lessons}
    with _locked(book):
        lines = book.lines()
        old = dict(examples_in(lines))
        replaced = {number: lesson for number, lesson in old.items() if split(lesson.question).text in new}
        earlier_ids = {split(lesson.question).text: lesson.id for lesson in replaced.values()}
        taken = {lesson.id for number, lesson in old.items() if number not in replaced}
        fresh = _fresh_ids(old.values(), DEPLOYED_PREFIX if book.is_deployed else "")
        for text, lesson in new.items():
            wanted = lesson.id or earlier_ids.get(text, "")
            while not wanted or wanted in taken or wanted.startswith("line-"):
                wanted = next(fresh)
            taken.add(wanted)
            new[text] = lesson._replace(id=wanted)
        _write(book, _without(lines, replaced) + list(map(layout_of(lines).line, new.values())))
        book.refresh()
    return list(new.values())


def _fresh_ids(lessons: Iterable[Example], prefix: str) -> Iterator[str]:
    numbers = (lesson.id.removeprefix(prefix) for lesson in lessons)
    last = max((int(number) for number in numbers if number.isdecimal() and len(number) < 10), default=0)
    return (f"{prefix}{number}" for number in count(last + 1))


def remove_lessons(book: LessonBook, names: Collection[str]) -> list[Lesson]:
    """Remove the lessons that have these ids or questions. If one is not found, none is removed."""
    with _locked(book):
        lessons = {lesson: split(lesson.question).text for lesson in book.refresh()}
        removed = []
        for name in names:
            question = split(name).text
            found = [lesson for lesson, text in lessons.items() if name == lesson.id or text == question]
            if not found:
                raise AskSchemaError(f"No lesson has the id or question {name!r}. `teach --list` shows them all.")
            removed += found
        lines, gone = book.lines(), {lesson.example for lesson in removed}
        book.refresh(removed)
        _write(book, _without(lines, {number for number, example in examples_in(lines) if example in gone}))
        book.refresh()
    return list(dict.fromkeys(removed))


def _without(lines: list[str], numbers: Collection[int]) -> list[str]:
    """Comments and lines that can't be read stay as they were."""
    return [line for number, line in enumerate(lines, 1) if number not in numbers]


def _write(book: LessonBook, lines: list[str]) -> None:
    text = "".join(f"{line}\n" for line in lines)
    if len(text.encode()) > MAX_BYTES:
        raise AskSchemaError(f"{book.source} would pass its limit of {MAX_BYTES:,} bytes. Remove some lessons.")
    replace_file(book.source, text)


@contextmanager
def _locked(book: LessonBook) -> Iterator[None]:
    try:
        with FileLock(book.source.with_name(f".{book.source.name}.lock"), timeout=LOCK_SECONDS):
            yield
    except OSError as error:
        raise AskSchemaError(f"{book.source} can't be changed: {error}") from None
