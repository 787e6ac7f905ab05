"""The files that synthesis leaves for training."""

from collections.abc import Iterable
from pathlib import Path

from askschema.question_file import USUAL, Example, examples_in

COMMON_NAMES = "common_names.json"  # beside the examples, so that training needs no gazetteer


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(USUAL.line(example) + "\n" for example in examples)


def read_examples(path: Path) -> list[Example]:
    return [example for _, example in examples_in(path.read_text("utf-8-sig").split("\n"))]
