"""The owner's file of lessons: an id, a question and a program on each line, between tabs."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from askschema.textfile import read_text

HEADING = "id\tquestion\tprogram"
FORMULA_SIGNS = ("=", "+", "-", "@")
QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')


class Lesson(NamedTuple):
    id: str
    question: str
    program: str  # empty if the line lacks one

    def line(self) -> str:
        cells = (as_text(self.id), as_text(self.question), self.program)
        return "\t".join('"' + cell.replace('"', '""') + '"' if cell.startswith('"') else cell for cell in cells)


def as_text(cell: str) -> str:
    """A cell that a spreadsheet won't take for a formula."""
    return f"'{cell}" if cell.lstrip("'").startswith(FORMULA_SIGNS) else cell


def as_written(cell: str) -> str:
    """The reverse of `as_text`, with regular spacing."""
    cell = " ".join(cell.split())
    return cell.removeprefix("'") if cell.lstrip("'").startswith(FORMULA_SIGNS) else cell


def read_lines(path: Path) -> list[str]:
    return re.split(r"\r\n?|\n", read_text(path).rstrip("\r\n"))


def lessons_in(lines: Iterable[str]) -> Iterator[tuple[int, Lesson]]:
    """Each lesson with its line's number, from 1. Comments and headings are passed over; a broken line is not."""
    begun = False
    for number, line in enumerate(lines, 1):
        cells = [_cell(cell) for cell in line.split("\t")]
        filled = [cell for cell in cells if cell]
        is_heading = [cell.lower() for cell in filled[1:3]] == HEADING.split()[1:]
        begun = begun or is_heading or "@" in line
        if not begun or is_heading or not filled or filled[0].startswith(("#", "//")):
            continue
        if len(filled) >= 3:
            cells = filled
        elif len(filled) == 1 or (len(cells) == 2 and "@" in cells[1] and not cells[0].isdecimal()):
            cells = ["", *filled]  # it has no id
        yield number, Lesson(cells[0] or f"line-{number}", *[*cells, ""][1:3])


def _cell(text: str) -> str:
    quoted = QUOTED_CELL.fullmatch(text.strip())  # as a spreadsheet saves a cell that holds quotes
    return as_written(quoted[1].replace('""', '"') if quoted else text)


def replace_file(path: Path, text: str) -> None:
    """A reader sees the old content or the new, whole."""
    path = path.resolve()
    partial = path.with_name(f".{path.name}.{uuid4().hex}.partial")
    try:
        partial.write_text(text, "utf-8", newline="\n")
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
