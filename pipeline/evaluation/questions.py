"""Files of questions with their right programs, in Schema2QA's format: id, question and program, between tabs."""

import re
from pathlib import Path

from askschema.errors import AskSchemaError
from askschema.question_file import DECLINE, Example, examples_in
from askschema.textfile import read_lines

# Schema2QA hides some values behind numbered placeholders. Each becomes words, and the same value in ThingTalk.
_PLACEHOLDER = re.compile(r"\b(TIME|DATE|PHONE_NUMBER|EMAIL_ADDRESS|QUOTED_STRING|NUMBER|LOCATION)_(\d)\b")
_STRINGS = ("garden court", "blue harbor", "old mill", "north star", "red fern")
_CITIES = ("springfield", "lyon", "osaka", "denver", "leeds")
_SPACE_BEFORE = re.compile(r" (?=[?.,!](?: |$)|'(?:s|m|d|re|ll|ve)?(?: |$)|-[a-z])")


def read_questions(path: Path) -> list[Example]:
    """Each question is as a person would type it."""
    if not path.is_file():
        raise AskSchemaError(f"The file of questions {path} does not exist. Correct the path.")
    questions = []
    for number, example in examples_in(read_lines(path)):
        if not example.question or not ("@" in example.program or example.program.startswith(DECLINE)):
            raise AskSchemaError(f"{path}, line {number}: expected an id, a question and a program, between tabs.")
        questions.append(untokenized(example))
    if not questions:
        raise AskSchemaError(f"{path} has no questions. Give each a line: id, question and program, between tabs.")
    return questions


def untokenized(example: Example) -> Example:
    """An example in Schema2QA's style as a person would type it. Any other stays as it is."""
    question, program = fill_placeholders(example.question, example.program)
    return Example(example.id, as_typed(question), program)


def fill_placeholders(question: str, program: str) -> tuple[str, str]:
    return (
        _PLACEHOLDER.sub(lambda found: _value(found[1], int(found[2]))[0], question),
        _PLACEHOLDER.sub(lambda found: _value(found[1], int(found[2]))[1], program),
    )


def _value(kind: str, index: int) -> tuple[str, str]:
    if kind == "TIME":
        return f"{9 - index % 9}:30 pm", f"new Time({21 - index % 9}, 30)"
    if kind == "DATE":
        return f"march {4 + index}, 2019", f"new Date(2019, 3, {4 + index})"
    if kind == "NUMBER":
        return str(13 + index), str(13 + index)
    if kind == "LOCATION":
        return _CITIES[index % 5], f'new Location("{_CITIES[index % 5]}")'
    if kind == "QUOTED_STRING":
        return f'"{_STRINGS[index % 5]}"', f'"{_STRINGS[index % 5]}"'
    text = f"+1650555{142 + index:04}" if kind == "PHONE_NUMBER" else f"sam{index or ''}@example.com"
    return text, f'"{text}"'


def as_typed(tokenized: str) -> str:
    """Undo the spaces that tokenizing put round punctuation: "joe 's open at 9 : 30 ?"."""
    text = re.sub(r"(?<=\d) ([/:]) (?=\d)", r"\1", _SPACE_BEFORE.sub("", tokenized))
    return re.sub(r"(?<=\d0) s\b", "s", text)
