"""A lesson as one parser sees it: the right frame, beside the frame that the network gave."""

from dataclasses import astuple, dataclass, fields, is_dataclass
from typing import Any, Self, cast

from askschema.agent import MAX_QUESTION
from askschema.errors import AskSchemaError
from askschema.parser.alignment import align
from askschema.parser.decoder import checked_program
from askschema.parser.doubts import ANSWERABLE
from askschema.parser.frame import Frame, Mention, routed_table, split_route
from askschema.parser.inputs import BEGINS, CONTINUES
from askschema.parser.parser import Parse, Parser
from askschema.parser.programs import Unfit
from askschema.schema import Schema
from askschema.sentence import Sentence, split
from askschema.teaching.lesson_file import Lesson
from askschema.thingtalk import ast, check, read_program


@dataclass(frozen=True)
class Studied:
    lesson: Lesson
    problem: str = ""  # why the lesson is not in force
    words: tuple[str, ...] = ()
    frame: Frame | None = None  # None if no frame holds the program: it is then for this very question only
    seen: Frame | None = None  # the network's own reading
    answerable: bool = True  # as the network saw it
    known: tuple[str, ...] = ()  # the slots whose values, as the network read them, are among the site's

    def to_json(self) -> tuple[Any, ...]:
        return astuple(self)

    @classmethod
    def from_json(cls, data: list[Any]) -> Self:
        lesson, problem, words, frame, seen, answerable, known = data
        return cls(Lesson(*lesson), problem, tuple(words), _frame(frame), _frame(seen), answerable, tuple(known))


def _frame(data: list[Any] | None) -> Frame | None:
    if data is None:
        return None
    table, mentions, fixed, projection, order, function = data
    return Frame(table, tuple(Mention(*each) for each in mentions), tuple(fixed), tuple(projection), order, function)


def checked_query(question: str, program: str, schema: Schema) -> ast.Query:
    """A lesson's program. Raises unless the lesson fits the schema."""
    if not program:
        raise AskSchemaError("There is no program. Give an id, a question and a program, between tabs.")
    if not any(map(str.isalnum, question)) or len(question) > MAX_QUESTION:
        raise AskSchemaError(f"The question must have a word in it, and at most {MAX_QUESTION} characters.")
    query = read_program(program)
    check(query, schema)
    return cast(ast.Query, _qualified(query, schema.namespace))


def _qualified(node: Any, namespace: str) -> Any:
    """With each table under its full name, as `@Restaurant()` is short for."""
    if isinstance(node, ast.Source):
        return ast.Source(namespace, node.table)
    if isinstance(node, tuple):
        return tuple(_qualified(part, namespace) for part in node)
    if is_dataclass(node):
        return node.__class__(*(_qualified(getattr(node, field.name), namespace) for field in fields(node)))  # type: ignore[call-overload]
    return node


def frame_of(sentence: Sentence, query: ast.Query, schema: Schema) -> Frame | None:
    """The frame that gives this program for this question, if there is one."""
    try:
        frame = align(sentence, query, schema)
        return frame if checked_program(frame, sentence, schema) else None
    except (Unfit, AskSchemaError, KeyError):
        return None


def marked_field(parser: Parser, table: str, slot: str) -> str | None:
    """A slot's field, if the network is shown which words are its values."""
    route, name = split_route(slot)
    field = f"{routed_table(parser.schema, table, route)}.{name}"
    return field if field in parser.labels.marks else None


def is_site_value(parse: Parse, parser: Parser, table: str, mention: Mention) -> bool:
    """Whether a mention's words are a whole value of its slot's field."""
    if not (field := marked_field(parser, table, mention.slot)):
        return False
    marks = parse.scores.marks[mention.start : mention.end, :, parser.labels.marks.index(field)]
    return bool(marks[0, BEGINS] and marks[1:, CONTINUES].all())


def study(lesson: Lesson, parser: Parser) -> Studied:
    try:
        query = checked_query(lesson.question, lesson.program, parser.schema)
    except AskSchemaError as error:
        return Studied(lesson, " ".join(str(error).split()))
    sentence, parse = split(lesson.question), parser.parse(lesson.question)
    seen = parse.readings[0].frame
    known = tuple(mention.slot for mention in seen.mentions if is_site_value(parse, parser, seen.table, mention))
    frame = seen if parse.readings[0].query == query else frame_of(sentence, query, parser.schema)
    return Studied(lesson, "", parse.sentence.words, frame, seen, parse.answerable >= ANSWERABLE, known)
