"""The lessons in words, for their owner."""

from dataclasses import dataclass

from askschema.answers import describe
from askschema.sentence import split
from askschema.teaching.lesson_book import LessonBook
from askschema.thingtalk import read_program


@dataclass(frozen=True)
class ListedLesson:
    id: str
    question: str
    program: str
    meaning: str  # or what is wrong with it
    holds_for: str
    is_in_force: bool


def listed_lessons(book: LessonBook) -> list[ListedLesson]:
    """The oldest first."""
    lessons, listed = book.refresh(), []
    latest = {split(lesson.question).text: lesson for lesson in lessons if not lesson.problem}
    for lesson in lessons:
        if lesson.problem:
            listed.append(ListedLesson(*lesson.example, lesson.problem, "NOT IN FORCE", False))
            continue
        is_latest = latest[split(lesson.question).text] is lesson
        meaning = describe(read_program(lesson.program), book.schema)
        reach = lesson.reach if is_latest else "replaced by a later line"
        listed.append(ListedLesson(*lesson.example, meaning, reach, is_latest))
    return listed
