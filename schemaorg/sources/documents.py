"""Files as a stream of documents: pages, lines of dumps, and the statements of one page."""

import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from typing import IO, Any, NamedTuple

import orjson
from w3lib.encoding import read_bom

from askschema.errors import AskSchemaError
from schemaorg import limits
from schemaorg.nodes import Unreadable
from schemaorg.sources.files import Format, format_of, open_file

_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, UnicodeError)
_GRAPH = re.compile(r">\s*\.\s*$")


class Document(NamedTuple):
    """`read` must be called before the next document is taken. A shard skips others' documents without reading."""

    format: Format  # PAGE, JSON or NQUADS
    origin: str  # where a person can find it: a URL, or a file and line
    read: Callable[[], bytes]
    url: str | None = None
    content_type: str | None = None


def read_documents(files: Iterable[Path]) -> Iterator[Document]:
    for path in files:
        yield from _READERS[format_of(path)](path)


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    """A file of many documents. If it is damaged, nobody can tell how much is lost, so reading stops."""
    try:
        with open_file(path) as file:
            yield file
    except _DAMAGE as error:
        raise AskSchemaError(f"{path} can't be read: {error}. Check that it is whole and readable.") from error


def _check_size(size: int) -> None:
    if size > limits.MAX_PAGE_BYTES:
        raise Unreadable(f"larger than {limits.MAX_PAGE_BYTES // limits.MEGABYTE} MB")


def _read_within_limit(file: Any) -> bytes:
    body = b""
    while chunk := file.read(limits.MEGABYTE):  # asking for the limit at once would allocate it for every page
        body += chunk
        _check_size(len(body))
    return body


def _read_page(path: Path) -> bytes:
    try:
        with open_file(path) as file:
            return _read_within_limit(file)
    except _DAMAGE as error:
        raise Unreadable("unreadable file") from error


def _page(path: Path) -> Iterator[Document]:
    yield Document(Format.PAGE, str(path), partial(_read_page, path))


def _crawl(index: Path) -> Iterator[Document]:
    with _opened(index) as lines:
        for page in map(orjson.loads, lines):
            read = partial(_read_page, index.parent / "pages" / Path(page["file"]).name)
            yield Document(Format.PAGE, page["url"], read, page["url"], page["content_type"])


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """Numbered lines that are not blank. Bytes that aren't UTF-8 pass through, for `_bytes` to restore."""
    with _opened(path) as file:
        encoding, mark = read_bom(file.read(4))
        file.seek(len(mark or b""))
        text = io.TextIOWrapper(file, encoding or "utf-8", "surrogateescape")
        for number, line in enumerate(iter(partial(text.readline, limits.MAX_JSON_BYTES + 1), ""), 1):
            if len(line) > limits.MAX_JSON_BYTES:
                raise _too_large(path)
            if not line.isspace():
                yield number, line


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "surrogateescape")


def _too_large(path: Path) -> AskSchemaError:
    size = limits.MAX_JSON_BYTES // limits.MEGABYTE
    return AskSchemaError(f"{path} holds a document of over {size} MB. Save it as JSON Lines, one record a line.")


def _json(path: Path) -> Iterator[Document]:
    """One record a line or one document, whichever the file holds: both get saved under either suffix."""
    lines = _lines(path)
    head = []
    for number, line in lines:
        if line.lstrip().startswith(("{", "[")):
            head.append((number, line))
            break
        yield Document(Format.JSON, f"{path}:{number}", partial(_bytes, line))  # a title or a comment
    start = head[0][1].strip().rstrip(",") if head else ""
    is_record = start.endswith(("}", "]")) and start.count("{") == start.count("}")
    opens_document = start.startswith("[") or start.endswith(("{", "["))
    if is_record or (format_of(path) is Format.JSON_LINES and not opens_document):
        for number, line in chain(head, lines):
            yield Document(Format.JSON, f"{path}:{number}", partial(_bytes, line))
    elif head:
        whole = io.BytesIO()
        for _, line in chain(head, lines):
            whole.write(_bytes(line))
            if whole.tell() > limits.MAX_JSON_BYTES:
                raise _too_large(path)
        yield Document(Format.JSON, str(path), whole.getvalue)


def _graph_of(numbered: tuple[int, str]) -> str | None:
    """The fourth term of a quad, which Web Data Commons sets to the page's URL."""
    line = numbered[1]
    start, end = line.rfind("<"), _GRAPH.search(line, max(0, len(line) - 16))
    has_four_terms = end and len(line[:start].split(None, 2)) == 3 and not line[:start].endswith("^^")
    return line[start + 1 : end.start()] if end and has_four_terms else None


def _read_statements(lines: Iterator[tuple[int, str]]) -> bytes:
    statements = [line for _, line in islice(lines, limits.MAX_PAGE_STATEMENTS + 1)]
    if len(statements) > limits.MAX_PAGE_STATEMENTS:
        raise Unreadable(f"more than {limits.MAX_PAGE_STATEMENTS:,} statements")
    return _bytes("".join(statements))


def _nquads(path: Path) -> Iterator[Document]:
    current: str | None = None

    def page_of(line: tuple[int, str]) -> str | None:
        nonlocal current
        current = _graph_of(line) or current  # a broken line doesn't cut its page in two
        return current

    for url, lines in groupby(_lines(path), page_of):
        yield Document(Format.NQUADS, url or str(path), partial(_read_statements, lines), url)


def _warc(path: Path) -> Iterator[Document]:
    from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

    def read(record: WarcRecord) -> bytes:
        try:
            _check_size(record.content_length)
            # Decoding a copy keeps a damaged body from stopping the archive.
            copy = io.BytesIO()
            record.write(copy)
            decoded = next(ArchiveIterator(io.BytesIO(copy.getvalue()), auto_decode="all"))
            return _read_within_limit(decoded.reader)
        except _DAMAGE as error:
            raise Unreadable("unreadable WARC record") from error

    with _opened(path) as file:
        for record in ArchiveIterator(file, WarcRecordType.response | WarcRecordType.resource, auto_decode="none"):
            headers = record.http_headers if record.is_http else record.headers
            content_type = headers.get("Content-Type") or "text/html"
            kind = Format.PAGE if "html" in content_type.lower() else Format.JSON if "ld+json" in content_type else None
            if kind and (not record.is_http or headers.status_code == 200):
                url = (record.headers.get("WARC-Target-URI") or "").strip("<>") or None
                yield Document(kind, url or str(path), partial(read, record), url, content_type)


_READERS: dict[Format, Callable[[Path], Iterator[Document]]] = {
    Format.PAGE: _page,
    Format.CRAWL: _crawl,
    Format.JSON: _json,
    Format.JSON_LINES: _json,
    Format.NQUADS: _nquads,
    Format.WARC: _warc,
}
