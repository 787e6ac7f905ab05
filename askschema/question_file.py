"""Files of questions with their ThingTalk: lessons, paraphrases, synthesized questions, and those to evaluate on.

A line has an id, a question and a program, between tabs. A row of headings may give them another order, and commas or
semicolons between them.
"""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

DECLINE = "unsure:"  # starts the program of a question that has no answer, and the reason follows
FORMULA_SIGNS = ("=", "+", "-", "@")
COMMENT = re.compile(r"//|#(?!N/A$|[A-Z/0]+[!?]$)")  # but not a spreadsheet's error, such as #REF!
QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')
OTHER_HEADINGS = {"sentence": "question", "utterance": "question", "thingtalk": "program"}


class Example(NamedTuple):
    id: str
    question: str
    program: str  # empty if its line lacks one


class Layout(NamedTuple):
    """How a file's lines are divided."""

    separator: str = "\t"
    columns: tuple[str, ...] = Example._fields

    @property
    def heading(self) -> str:
        return self.separator.join(self.columns)

    def cells(self, line: str) -> list[str]:
        if self.separator != "\t":
            return [as_written(cell) for cell in next(csv.reader([line], delimiter=self.separator))]
        return [as_written(_unquoted(cell)) for cell in line.split("\t")]

    def line(self, example: Example) -> str:
        by_column = {"id": as_text(example.id), "question": as_text(example.question), "program": example.program}
        return self.separator.join(self._quoted(by_column.get(column, "")) for column in self.columns)

    def _quoted(self, cell: str) -> str:
        if cell.startswith('"') or self.separator in cell:
            return '"' + cell.replace('"', '""') + '"'
        return cell


USUAL = Layout()


def as_text(cell: str) -> str:
    """A cell that a spreadsheet won't take for a formula."""
    return f"'{cell}" if cell.lstrip("'").startswith(FORMULA_SIGNS) else cell


def as_written(cell: str) -> str:
    """The reverse of `as_text`, with regular spacing."""
    cell = " ".join(cell.split())
    return cell.removeprefix("'") if cell.lstrip("'").startswith(FORMULA_SIGNS) else cell


def _unquoted(cell: str) -> str:
    """A spreadsheet puts a cell in quotes if it holds any."""
    quoted = QUOTED_CELL.fullmatch(cell.strip())
    return quoted[1].replace('""', '"') if quoted else cell


def _as_heading(line: str) -> Layout | None:
    if "@" in line or len(line) > csv.field_size_limit():
        return None
    for separator in "\t,;":
        names = [cell.lower() for cell in Layout(separator).cells(line)]
        columns = tuple(OTHER_HEADINGS.get(name, name) for name in names)
        if "question" in columns and "program" in columns:
            return Layout(separator, columns)
    return None


def layout_of(lines: Iterable[str]) -> Layout:
    """The layout that holds at the end of a file."""
    return [USUAL, *filter(None, map(_as_heading, lines))][-1]


def examples_in(lines: Iterable[str]) -> Iterator[tuple[int, Example]]:
    """Each example with its line's number, from 1. Titles, comments and headings are skipped; a broken line isn't."""
    layout, begun = USUAL, False
    for number, line in enumerate(lines, 1):
        if heading := _as_heading(line):
            layout, begun = heading, True
            continue
        begun = begun or "@" in line or DECLINE in line or '\t"' in line  # a cell that goes on in the next line
        cells = layout.cells(line[: csv.field_size_limit()])
        filled = [cell for cell in cells if cell]
        if not begun or not filled or COMMENT.match(filled[0]):
            continue
        by_column = dict(zip(layout.columns, _usual_cells(cells, filled) if layout == USUAL else cells, strict=False))
        name, question, program = (by_column.get(column, "") for column in Example._fields)
        yield number, Example(name or f"line-{number}", question, program)


def _usual_cells(cells: list[str], filled: list[str]) -> list[str]:
    """A line typed by hand may have spare tabs, or no id."""
    if len(filled) >= 3:
        return filled
    has_no_id = len(filled) == 1 or (len(cells) == 2 and "@" in cells[1] and not cells[0].isdecimal())
    return ["", *filled] if has_no_id else cells
