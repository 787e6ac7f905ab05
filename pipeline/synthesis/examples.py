"""Files of questions with their ThingTalk: one example a line, as id, question and program between tabs."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from askschema.errors import AskSchemaError

COMMON_NAMES = "common_names.json"  # beside the examples, so that training needs no gazetteer
DECLINE = "unsure:"  # starts the program of a question that has no answer, and the reason follows
SUGGESTED = "suggested"  # the family of the questions that an agent offers


class Example(NamedTuple):
    id: str
    question: str
    program: str


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines("\t".join(example) + "\n" for example in examples)


def read_examples(path: Path) -> list[Example]:
    examples = []
    for number, line in enumerate(path.read_text("utf-8-sig").split("\n"), 1):
        columns = line.split("\t")
        if len(columns) >= 3:
            examples.append(Example(*map(str.strip, columns[:3])))
        elif line.strip():
            raise AskSchemaError(f"{path}, line {number}: expected an id, a question and a program, between tabs.")
    return examples
