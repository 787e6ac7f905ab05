"""The files that synthesis leaves for training."""

from collections.abc import Iterable
from pathlib import Path

from askschema.parser.labels import Turn
from askschema.question_file import USUAL, Example, examples_in

COMMON_NAMES = "common_names.json"  # beside the examples, so that training needs no gazetteer
COMMON_WORDS = "common word"  # the one list there that holds no names


def with_turn(turn: Turn, program: str) -> str:
    """A follow-up's program stands behind its kind of turn, as in `narrows: PROGRAM`."""
    return program if turn is Turn.FRESH else f"{turn}: {program}"


def split_turn(text: str) -> tuple[Turn, str]:
    """The reverse of `with_turn`."""
    name, _, program = text.partition(": ")
    return (Turn(name), program) if name in tuple(Turn) else (Turn.FRESH, text)


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(USUAL.line(example) + "\n" for example in examples)


def read_examples(path: Path) -> list[Example]:
    return [example for _, example in examples_in(path.read_text("utf-8-sig").split("\n"))]
