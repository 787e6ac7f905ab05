"""Writing a sheet of cards, and reading the wordings in a filled one, as CSV or xlsx."""

import csv
import gzip
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TypeVar
from zipfile import BadZipFile, ZipFile

from charset_normalizer import from_bytes

from askschema.errors import AskSchemaError
from askschema.question_file import as_text, as_written, examples_in
from askschema.textfile import MAX_BYTES
from pipeline.paraphrases.cards import Card

MAX_ROWS, MAX_COLUMNS, MAX_UNPACKED = 100_000, 50, 10 * MAX_BYTES
INSTRUCTIONS = (
    "For each card, write how you would ask for it, in your own words, once in each question column. "
    "Keep every value, add no condition, and leave the other columns as they are."
)
QUESTION_HEADING = re.compile(r"question ?\d*")
Cells = Sequence[str]
Item = TypeVar("Item", bound=Sequence[str])


class Paraphrase(NamedTuple):
    place: str  # "row 7"
    id: str
    question: str
    program: str
    is_published: bool = False  # in Schema2QA's format, and not from one of our sheets


def write_sheet(path: Path, cards: Sequence[Card], wordings: int) -> None:
    heading = ["id", "card", "values to keep", *(f"question {at + 1}" for at in range(wordings)), "program"]
    rows = [heading, *([card.id, card.text, "; ".join(card.values), *[""] * wordings, card.program] for card in cards)]
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise AskSchemaError(f"{path} must end in .xlsx or .csv.")
    content = _workbook(rows) if path.suffix.lower() == ".xlsx" else _csv(rows)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError:
        raise AskSchemaError(f"{path} exists, and may hold someone's work. Choose another name.") from None


def _csv(rows: Sequence[Cells]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(as_text, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel takes it for a legacy encoding


def _workbook(rows: Sequence[Cells]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book, wrapped, last = Workbook(), Alignment(wrap_text=True, vertical="top"), len(rows[0])
    sheet = book.active
    sheet.append([INSTRUCTIONS])
    for number, row in enumerate(rows, 2):
        sheet.row_dimensions[number].height = 16 * (row[1].count("\n") + 1) + 6
        for column, text in enumerate(row, 1):
            cell = sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub("", text) or None)
            cell.data_type, cell.number_format, cell.alignment = "s", "@", wrapped  # never a formula
    for column, heading in enumerate(sheet[2], 1):
        heading.font = Font(bold=True)
        dimension = sheet.column_dimensions[get_column_letter(column)]
        dimension.width, dimension.hidden = {1: 10, 3: 24}.get(column, 48), column == last
    sheet.freeze_panes = "A3"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def read_paraphrases(path: Path) -> list[Paraphrase]:
    """The wordings of a filled sheet, or of a file of ids, questions and programs. Either may be gzipped."""
    content = _content(path)
    if content.startswith(b"PK"):
        sheets = _workbook_rows(path, content)
    else:
        decoded = from_bytes(content, threshold=1, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
        text = str(decoded or "")
        sheets = [_text_rows(path, text, delimiter) for delimiter in ",;\t"]
        if not any(map(_heading_of, sheets)) and re.search(r"\t[^\t\n]*@", text):
            lines = _bounded(path, iter(re.split(r"\r\n?|\n", text)))
            return [Paraphrase(f"line {number}", *lesson, True) for number, lesson in examples_in(lines)]
    if not any(map(_heading_of, sheets)):
        raise AskSchemaError(
            f"{path} has no row of headings with “card”, “question 1” and “program”. "
            "Fill in a sheet from `askschema paraphrases export`, and save it as xlsx or CSV with all its columns."
        )
    return [wording for rows in sheets for wording in _wordings(rows)]


def _content(path: Path) -> bytes:
    if not path.is_file():
        raise AskSchemaError(f"The file {path} does not exist. Correct the path.")
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise AskSchemaError(f"{path} can't be unpacked ({error}). Get the file again.") from None
    if len(content) > MAX_BYTES:
        raise AskSchemaError(f"{path} is over the limit of {MAX_BYTES:,} bytes. Split it.")
    return content


def _bounded(path: Path, rows: Iterator[Item]) -> list[Item]:
    taken = list(islice(rows, MAX_ROWS))
    if any(map(any, islice(rows, MAX_ROWS))):
        raise AskSchemaError(f"{path} is over the limit of {MAX_ROWS:,} rows. Split it.")
    return taken


def _text_rows(path: Path, text: str, delimiter: str) -> list[Cells]:
    try:
        return _bounded(path, csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error:  # as another delimiter's quotes can cause
        return []


def _workbook_rows(path: Path, content: bytes) -> list[list[Cells]]:
    from openpyxl import load_workbook

    try:
        if sum(part.file_size for part in ZipFile(io.BytesIO(content)).infolist()) > MAX_UNPACKED:
            raise AskSchemaError(f"{path} unpacks to over the limit of {MAX_UNPACKED:,} bytes. Split it.")
        sheets: list[list[Cells]] = []
        for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True)
            sheets.append(_bounded(path, (["" if cell is None else str(cell) for cell in row] for row in rows)))
    except (BadZipFile, KeyError, OSError, ValueError, SyntaxError, zlib.error):
        raise AskSchemaError(f"{path} is not a whole xlsx workbook. Save it as xlsx or CSV.") from None
    return sheets


def _heading_of(rows: Sequence[Cells]) -> tuple[int, list[str]] | None:
    for number, row in enumerate(rows, 1):
        names = [" ".join(cell.replace("_", " ").lower().split()) for cell in row]
        if "card" in names and "program" in names and any(map(QUESTION_HEADING.fullmatch, names)):
            return number, names
    return None


def _wordings(rows: Sequence[Cells]) -> Iterator[Paraphrase]:
    start, names = _heading_of(rows) or (len(rows), [])
    for number, row in enumerate(rows[start:], start + 1):
        cells = list(zip(names, map(as_written, row), strict=False))
        named = dict(cells)
        for name, question in cells if not _heading_of([row]) else ():
            if question and QUESTION_HEADING.fullmatch(name):
                yield Paraphrase(f"row {number}, {name}", named.get("id") or "card", question, named.get("program", ""))
