"""A lesson, checked against an agent's schema, and the words that it hangs on."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from askschema.errors import AskSchemaError
from askschema.folding import stem
from askschema.parser.alignment import frame_of
from askschema.parser.frame import Frame
from askschema.question_file import Example
from askschema.schema import Schema
from askschema.sentence import MAX_QUESTION, split
from askschema.thingtalk import ast, check, read_program
from askschema.thingtalk.scope import with_full_names

FILLER = frozenset(Path(__file__).with_name("filler.txt").read_text("utf-8").split()) | frozenset(",.;:?!\"'-")


class Term(NamedTuple):
    """A telling word of a question."""

    at: int
    stem: str


@dataclass(frozen=True)
class Lesson:
    id: str
    question: str
    program: str
    problem: str = ""  # why it is not in force
    wording: tuple[str, ...] = ()  # the stems that another question must have. With none, it is for its own alone
    has_holes: bool = False  # its values may be other ones
    file: str | None = None  # on a deployed copy, the digest of the path of the file that it was taught in

    @property
    def example(self) -> Example:
        return Example(self.id, self.question, self.program)

    @property
    def reach(self) -> str:
        """What it holds for, in words."""
        return "this wording, with any values" if self.has_holes else "this question"


def checked_query(question: str, program: str, schema: Schema) -> ast.Query:
    """A lesson's program, with each table under its full name. Raises unless the lesson fits the schema."""
    if not program:
        raise AskSchemaError("There is no program. Give an id, a question and a program, between tabs.")
    if not any(map(str.isalnum, question)) or len(question) > MAX_QUESTION:
        raise AskSchemaError(f"The question must have a word in it, and at most {MAX_QUESTION} characters.")
    query = read_program(program)
    check(query, schema)
    return with_full_names(query, schema)


def terms_of(words: Sequence[str], schema: Schema) -> list[Term]:
    """A question's words, but for filler and the main table's own noun."""
    nouns = {*schema.tables[0].label.split(), *schema.tables[0].plural.split()}
    return [Term(at, stem(word)) for at, word in enumerate(words) if word not in FILLER and word not in nouns]


def terms_outside(frame: Frame, terms: list[Term]) -> list[Term]:
    return [term for term in terms if not any(each.start <= term.at < each.end for each in frame.mentions)]


def compile_lesson(example: Example, schema: Schema) -> Lesson:
    try:
        query = checked_query(example.question, example.program, schema)
    except AskSchemaError as error:
        return Lesson(*example, problem=" ".join(str(error).split()))
    sentence = split(example.question)
    frame, terms = frame_of(sentence, query, schema), terms_of(sentence.words, schema)
    if frame and frame.mentions and (outside := terms_outside(frame, terms)):
        return Lesson(*example, wording=tuple(term.stem for term in outside), has_holes=True)
    return Lesson(*example, wording=tuple(term.stem for term in terms))
