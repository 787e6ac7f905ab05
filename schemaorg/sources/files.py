"""Which files a source names, and what kind each is."""

import bz2
import glob
import gzip
import lzma
from collections.abc import Iterable
from enum import Enum, auto
from pathlib import Path
from typing import IO, cast

from askschema.errors import AskSchemaError

CRAWL_INDEX = "crawled-pages.jsonl"


class Format(Enum):
    PAGE = auto()
    JSON = auto()
    JSON_LINES = auto()
    WARC = auto()
    NQUADS = auto()
    CRAWL = auto()


_SUFFIXES = {
    **dict.fromkeys((".html", ".htm", ".xhtml"), Format.PAGE),
    **dict.fromkeys((".json", ".jsonld", ".json-ld"), Format.JSON),
    **dict.fromkeys((".jsonl", ".ndjson"), Format.JSON_LINES),
    **dict.fromkeys((".nq", ".nquads", ".nt"), Format.NQUADS),
    ".warc": Format.WARC,
}
_COMPRESSED = (".gz", ".bz2", ".xz")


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
        files = [file for match in matches for file in (_in_folder(match, ignore) if match.is_dir() else [match])]
        if not files:
            raise AskSchemaError(f"The folder {source} holds no pages or dumps. {_FORMATS}")
        for file in files:
            found.setdefault(file.resolve(), file)
    return list(found.values())


_FORMATS = "Give HTML pages, JSON-LD (.json, .jsonl), WARC or N-Quads files, plain or gzipped."


def _in_folder(folder: Path, ignore: Path | None) -> list[Path]:
    if (folder / CRAWL_INDEX).is_file():
        return [folder / CRAWL_INDEX]
    files = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith("."):
            continue
        if path.is_dir():
            files += [] if path.is_symlink() or path == ignore else _in_folder(path, ignore)
        elif path.is_file() and (_named_format(path) or _sniffed_format(path) not in (None, Format.JSON)):
            files.append(path)  # a mirrored page or a Web Data Commons part may have any name
    return files


def estimated_bytes(files: Iterable[Path]) -> int:
    """Roughly how much text the files hold. A line of a crawl's index stands for a page."""
    weights = {CRAWL_INDEX: 500} | dict.fromkeys(_COMPRESSED, 8)
    return sum(file.stat().st_size * weights.get(file.name, weights.get(file.suffix, 1)) for file in files)


def open_file(path: Path) -> IO[bytes]:
    """The file's bytes, decompressed if need be."""
    with path.open("rb") as file:
        magic = file.read(6)
    for start, opener in ((b"\x1f\x8b", gzip.open), (b"BZh", bz2.open), (b"\xfd7zXZ", lzma.open)):
        if magic.startswith(start):
            return cast(IO[bytes], opener(path, "rb"))
    return path.open("rb")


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
