"""Dumps in text: JSON, JSON Lines and N-Quads."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from typing import NamedTuple

from w3lib.encoding import read_bom

from askschema.errors import AskSchemaError
from schemaorg import limits
from schemaorg.nodes import Unreadable
from schemaorg.sources.files import Document, Format, cut_off, format_of, open_archive

_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?')
_STATEMENT_END = re.compile(r">\s*\.\s*$")


class _Line(NamedTuple):
    number: int
    text: str  # bytes that aren't UTF-8 pass through it, for `_bytes` to restore


def _lines(path: Path) -> Iterator[_Line]:
    """Those that are not blank."""
    with open_archive(path) as file:
        encoding, mark = read_bom(file.read(4))
        file.seek(len(mark or b""))
        text = io.TextIOWrapper(file, encoding or "utf-8", "surrogateescape")
        number = 0
        while line := text.readline(limits.MAX_JSON_BYTES + 1):
            number += 1
            if len(line) > limits.MAX_JSON_BYTES:
                raise _too_large(path)
            if not line.isspace():
                yield _Line(number, line)


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _too_large(path: Path) -> AskSchemaError:
    size = limits.MAX_JSON_BYTES // limits.MEGABYTE
    return AskSchemaError(f"{path} holds a document of over {size} MB. Save it as JSON Lines, one record a line.")


def json_documents(path: Path) -> Iterator[Document]:
    """One record a line or one document, whichever the file holds: both get saved under either suffix."""
    lines, line = _lines(path), None
    for line in lines:
        if line.text.lstrip().startswith(("{", "[")):
            break
        yield _record(path, line)  # a title or a comment, which is counted as left out
    else:
        if line is None:  # as a failed export leaves it
            yield cut_off(str(path))
        return
    head = [line, *islice(lines, 2)]
    if not _has_a_record_a_line(path, [line.text.strip() for line in head]):
        yield Document(Format.JSON, str(path), _joined(path, chain(head, lines)), is_whole_file=True)
        return
    for line in chain(head, lines):
        if line.text.endswith("\n") or _open_brackets(line.text) <= 0:
            yield _record(path, line)
        else:
            yield cut_off(f"{path}:{line.number}")


def _has_a_record_a_line(path: Path, head: list[str]) -> bool:
    first, *others = head
    if _open_brackets(first) <= 0:
        return True
    if others and all(line.startswith("{") and line.endswith("}") and _open_brackets(line) == 0 for line in others):
        return not first.startswith("[")  # its first record is broken
    opens_a_document = first.startswith("[") or first.endswith(("{", "[", ","))
    return format_of(path) is Format.JSON_LINES and not opens_a_document


def _open_brackets(text: str) -> int:
    """How many more brackets some JSON opens than it closes."""
    marks = _STRING.sub("", text)
    return marks.count("{") + marks.count("[") - marks.count("}") - marks.count("]")


def _record(path: Path, line: _Line) -> Document:
    return Document(Format.JSON, f"{path}:{line.number}", partial(_bytes, line.text))


def _joined(path: Path, lines: Iterable[_Line]) -> Callable[[], bytes]:
    whole = io.BytesIO()
    for line in lines:
        whole.write(_bytes(line.text))
        if whole.tell() > limits.MAX_JSON_BYTES:
            raise _too_large(path)
    return whole.getvalue


def nquads_documents(path: Path) -> Iterator[Document]:
    """The statements of each page."""
    page: str | None = None
    last = _Line(0, "\n")

    def page_of(line: _Line) -> str | None:
        nonlocal page, last
        page, last = _graph_of(line.text) or page, line  # a broken line doesn't cut its page in two
        return page

    for url, lines in groupby(_lines(path), page_of):
        yield Document(Format.NQUADS, url or str(path), partial(_read_statements, lines), url)
    if not last.text.rstrip(" \t").endswith(("\n", ".")):
        yield cut_off(f"{path}:{last.number}")


def _graph_of(statement: str) -> str | None:
    """The fourth term of a quad, which Web Data Commons sets to the page's URL."""
    end = _STATEMENT_END.search(statement, max(0, len(statement) - 16))
    start = statement.rfind("<")
    before = statement[:start]
    if end is None or len(before.split(None, 2)) < 3 or before.endswith("^^"):  # ^^ leads a literal's type
        return None
    return statement[start + 1 : end.start()]


def _read_statements(lines: Iterator[_Line]) -> bytes:
    statements = [line.text for line in islice(lines, limits.MAX_PAGE_STATEMENTS + 1)]
    if len(statements) > limits.MAX_PAGE_STATEMENTS:
        raise Unreadable(f"more than {limits.MAX_PAGE_STATEMENTS:,} statements")
    return _bytes("".join(statements))
