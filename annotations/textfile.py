"""The line-based text files that people edit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from w3lib.encoding import html_to_unicode

from askschema.errors import AskSchemaError

MAX_BYTES = 20_000_000
COMMENT = re.compile(r"(?:^|\s)//(.*)")
TYPOGRAPHY = str.maketrans("“”‘’", "\"\"''")


@dataclass(frozen=True)
class Line:
    path: Path
    number: int
    text: str
    comment: str = ""

    def error(self, message: str) -> AskSchemaError:
        return AskSchemaError(f"{self.path}, line {self.number}: {message}\n    {self.text}")


def read_text(path: Path) -> str:
    """A file in UTF-8, or in the encoding that its byte order mark names."""
    if path.stat().st_size > MAX_BYTES:
        raise AskSchemaError(f"{path} is over the limit of {MAX_BYTES:,} bytes. Is it the right file?")
    text = html_to_unicode("charset=utf-8", path.read_bytes())[1]
    if "\ufffd" in text or "\0" in text:
        raise AskSchemaError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return text


def read_lines(path: Path) -> Iterator[Line]:
    """The lines that hold more than a comment, with their spacing and quotes made regular."""
    for number, raw in enumerate(read_text(path).translate(TYPOGRAPHY).splitlines(), 1):
        text, *comment = COMMENT.split(raw, maxsplit=1)
        if text.strip():
            yield Line(path, number, " ".join(text.split()), "".join(comment).strip())
