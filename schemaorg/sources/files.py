"""Which files a source names, and what kind each is."""

import bz2
import glob
import gzip
import lzma
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import Path
from typing import IO, NamedTuple, cast

from askschema.errors import AskSchemaError
from schemaorg.nodes import Unreadable

CRAWL_INDEX = "crawled-pages.jsonl"
CUT_OFF = "a file that is cut off or damaged"  # a reason for leaving out a document
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, UnicodeError)


class Format(Enum):
    PAGE = auto()
    JSON = auto()
    JSON_LINES = auto()
    WARC = auto()
    NQUADS = auto()
    CRAWL = auto()


class Document(NamedTuple):
    """`read` must be called before the next document is taken. A shard skips others' documents without reading."""

    format: Format  # PAGE, JSON or NQUADS
    origin: str  # where a person can find it: a URL, or a file and line
    read: Callable[[], bytes]
    url: str | None = None
    content_type: str | None = None
    link_header: str | None = None
    is_whole_file: bool = False  # a dump that is one JSON document


def cut_off(origin: str) -> Document:
    """Stands for all that a file has lost at its end."""

    def read() -> bytes:
        raise Unreadable(CUT_OFF)

    return Document(Format.JSON, origin, read)


_SUFFIXES = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), Format.PAGE),
    **dict.fromkeys((".json", ".jsonld", ".json-ld"), Format.JSON),
    **dict.fromkeys((".jsonl", ".ndjson"), Format.JSON_LINES),
    **dict.fromkeys((".nq", ".nquads", ".nt"), Format.NQUADS),
    ".warc": Format.WARC,
}
_COMPRESSED = (".gz", ".bz2", ".xz")
_FORMATS = "Give HTML pages, JSON-LD (.json, .jsonl), WARC or N-Quads files, plain or gzipped."


def find_files(sources: Iterable[str | Path], ignore: Path | None = None) -> list[Path]:
    """The files that paths, folders and globs name, once each and in order. The folder `ignore` is passed over."""
    found: dict[Path, Path] = {}
    for source in sources:
        if "://" in str(source):
            raise AskSchemaError(f"{source} is a URL, not a file. Crawl it with `askschema build NAME --source URL`.")
        path = Path(source).expanduser()
        matches = [path] if path.exists() else sorted(map(Path, glob.glob(str(path), recursive=True)))  # noqa: PTH207
        if not matches:
            raise AskSchemaError(f"The source {source} does not exist. Check its path.")
        files = []
        for match in matches:
            files += _in_folder(match, ignore) if match.is_dir() else [match]
        if not files:
            raise AskSchemaError(f"The folder {source} holds no pages or dumps. {_FORMATS}")
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


def _in_folder(folder: Path, ignore: Path | None) -> list[Path]:
    if (folder / CRAWL_INDEX).is_file():
        return [folder / CRAWL_INDEX]
    files = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if path.is_dir():
            if not path.is_symlink() and path != ignore:
                files += _in_folder(path, ignore)
        elif path.is_file() and (_named_format(path) or _sniffed_format(path) not in (None, Format.JSON)):
            files.append(path)  # a mirrored page or a Web Data Commons part may have any name
    return files


def estimated_bytes(files: Iterable[Path]) -> int:
    """Roughly how much text the files hold. A line of a crawl's index stands for a page."""
    total = 0
    for file in files:
        if file.name == CRAWL_INDEX:
            total += 500 * file.stat().st_size
        elif file.suffix in _COMPRESSED:
            total += 8 * file.stat().st_size
        else:
            total += file.stat().st_size
    return total


def open_file(path: Path) -> IO[bytes]:
    """The file's bytes, decompressed if need be."""
    with path.open("rb") as file:
        magic = file.read(6)
    for start, opener in ((b"\x1f\x8b", gzip.open), (b"BZh", bz2.open), (b"\xfd7zXZ", lzma.open)):
        if magic.startswith(start):
            return cast(IO[bytes], opener(path, "rb"))
    return path.open("rb")


@contextmanager
def open_archive(path: Path) -> Iterator[IO[bytes]]:
    """A file of many documents. If it is damaged, nobody can tell how much is lost, so reading stops."""
    try:
        with open_file(path) as file:
            yield file
    except DAMAGE as error:
        raise AskSchemaError(f"{path} can't be read: {error}. Check that it is whole and readable.") from error


def format_of(path: Path) -> Format:
    found = _named_format(path) or _sniffed_format(path)
    if found is None:
        raise AskSchemaError(f"{path} is empty, or is not a kind of file that can be read. {_FORMATS}")
    return found


def _named_format(path: Path) -> Format | None:
    if path.name == CRAWL_INDEX:
        return Format.CRAWL
    name = Path(path.stem) if path.suffix.lower() in _COMPRESSED else path
    return _SUFFIXES.get(name.suffix.lower())


def _sniffed_format(path: Path) -> Format | None:
    try:
        with open_file(path) as file:
            head = file.read(1024).replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
    except (OSError, EOFError):
        return None
    if head.startswith(b"warc/"):
        return Format.WARC
    if head.startswith((b"_:", b"<http")):
        return Format.NQUADS
    if head.startswith((b"{", b"[")):
        return Format.JSON
    is_page = head.startswith(b"<") and any(tag in head for tag in (b"html", b"<script", b"<div"))
    return Format.PAGE if is_page else None
