"""The folder that a crawl leaves: an index, with a line for each page, and the pages, gzipped."""

import gzip
import hashlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import orjson

from askschema.errors import AskSchemaError
from schemaorg.sources.files import CRAWL_INDEX

PAGES_FOLDER = "pages"


class Page(NamedTuple):
    """A line of the index."""

    url: str
    file: str  # in PAGES_FOLDER, named after its content
    content_type: str | None
    etag: str | None
    modified: str | None
    link: str | None = None  # the Link header, or a sitemap's hreflang links in that form
    robots: str | None = None  # the X-Robots-Tag headers, one a line
    unreadable_since: float | None = None  # Unix time, where this is the last copy of a page that fails


def read_index(folder: Path) -> Iterator[Page]:
    try:
        with (folder / CRAWL_INDEX).open("rb") as lines:
            for line in lines:
                yield Page(**orjson.loads(line))
    except (OSError, ValueError, TypeError) as error:
        raise AskSchemaError(
            f"{folder / CRAWL_INDEX} can't be read: {error}. Delete {folder}, and crawl the site again."
        ) from error


def write_index(folder: Path, pages: Iterable[Page]) -> None:
    with (folder / CRAWL_INDEX).open("wb") as index:
        index.writelines(orjson.dumps(page._asdict(), option=orjson.OPT_APPEND_NEWLINE) for page in pages)


def page_path(folder: Path, page: Page) -> Path:
    return folder / PAGES_FOLDER / Path(page.file).name


def file_name(body: bytes) -> str:
    return f"{hashlib.sha256(body).hexdigest()[:32]}.html.gz"


def write_page(folder: Path, page: Page, body: bytes) -> None:
    partial = folder / "page.partial"
    partial.write_bytes(gzip.compress(body, compresslevel=3, mtime=0))
    partial.replace(page_path(folder, page))
