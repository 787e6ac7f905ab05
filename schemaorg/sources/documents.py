"""Files as a stream of documents: pages, lines of dumps, and the statements of one page."""

import io
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any

from schemaorg import limits
from schemaorg.nodes import Unreadable
from schemaorg.sources.dumps import json_documents, nquads_documents
from schemaorg.sources.files import DAMAGE, Document, Format, cut_off, format_of, open_archive, open_file
from schemaorg.sources.saved_crawl import page_path, read_index


def read_documents(files: Iterable[Path]) -> Iterator[Document]:
    for path in files:
        yield from _READERS[format_of(path)](path)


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
    except DAMAGE as error:
        raise Unreadable("unreadable file") from error


def _saved_page(path: Path) -> Iterator[Document]:
    yield Document(Format.PAGE, str(path), partial(_read_page, path))


def _crawled_pages(index: Path) -> Iterator[Document]:
    for page in read_index(index.parent):
        read = partial(_read_page, page_path(index.parent, page))
        yield Document(Format.PAGE, page.url, read, page.url, page.content_type, page.link)


def _warc_records(path: Path) -> Iterator[Document]:
    from fastwarc.warc import ArchiveIterator, WarcRecord, WarcRecordType

    def read(record: WarcRecord) -> bytes:
        try:
            _check_size(record.content_length)
            # Decoding a copy keeps a damaged body from stopping the archive.
            copy = io.BytesIO()
            record.write(copy)
            decoded = next(ArchiveIterator(io.BytesIO(copy.getvalue()), auto_decode="all"))
            return _read_within_limit(decoded.reader)
        except DAMAGE as error:
            raise Unreadable("unreadable WARC record") from error

    with open_archive(path) as file:
        for record in ArchiveIterator(file, WarcRecordType.response | WarcRecordType.resource, auto_decode="none"):
            headers = record.http_headers if record.is_http else record.headers
            if record.is_http and headers.status_code != 200:
                continue
            content_type = headers.get("Content-Type") or "text/html"
            if "html" in content_type.lower():
                kind = Format.PAGE
            elif "ld+json" in content_type.lower():
                kind = Format.JSON
            else:
                continue
            url = (record.headers.get("WARC-Target-URI") or "").strip("<>") or None
            yield Document(kind, url or str(path), partial(read, record), url, content_type, headers.get("Link"))
        if not _ends_after_a_record(file):
            yield cut_off(str(path))


def _ends_after_a_record(file: IO[bytes]) -> bool:
    """A compressed WARC file that is cut off fails as it is read. A plain one only lacks its last blank line."""
    if not isinstance(file, io.BufferedReader):
        return True
    size = file.seek(0, io.SEEK_END)
    file.seek(max(0, size - 4))
    return file.read() in (b"\r\n\r\n", b"")


_READERS: dict[Format, Callable[[Path], Iterator[Document]]] = {
    Format.PAGE: _saved_page,
    Format.CRAWL: _crawled_pages,
    Format.JSON: json_documents,
    Format.JSON_LINES: json_documents,
    Format.NQUADS: nquads_documents,
    Format.WARC: _warc_records,
}
