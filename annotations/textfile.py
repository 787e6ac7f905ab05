"""The line-based text files that people edit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from askschema.errors import AskSchemaError
from askschema.sentence import TYPOGRAPHY
from askschema.textfile import read_text

COMMENT = re.compile(r"(?:^|\s)//(.*)")


@dataclass(frozen=True)
class Line:
    path: Path
    number: int
    text: str
    comment: str = ""

    def error(self, message: str) -> AskSchemaError:
        return AskSchemaError(f"{self.path}, line {self.number}: {message}\n    {self.text}")


def read_lines(path: Path) -> Iterator[Line]:
    """The lines that hold more than a comment, with their spacing and quotes made regular."""
    for number, raw in enumerate(read_text(path).translate(TYPOGRAPHY).splitlines(), 1):
        text, *comment = COMMENT.split(raw, maxsplit=1)
        if text.strip():
            yield Line(path, number, " ".join(text.split()), "".join(comment).strip())
