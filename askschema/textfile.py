"""Text files that people edit."""

import re
import shutil
from pathlib import Path
from uuid import uuid4

from w3lib.encoding import html_to_unicode

from askschema.errors import AskSchemaError

MAX_BYTES = 20_000_000


def read_text(path: Path) -> str:
    """A file in UTF-8, or in the encoding that its byte order mark names."""
    if path.stat().st_size > MAX_BYTES:
        raise AskSchemaError(f"{path} is over the limit of {MAX_BYTES:,} bytes. Is it the right file?")
    text = html_to_unicode("charset=utf-8", path.read_bytes())[1]
    if "\ufffd" in text or "\0" in text:
        raise AskSchemaError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return text


def read_lines(path: Path) -> list[str]:
    return re.split(r"\r\n?|\n", read_text(path).rstrip("\r\n"))


def replace_file(path: Path, text: str, like: Path | None = None) -> None:
    """Write a file so that a reader sees the old content or the new, whole.

    It takes the permissions of `like`, or else keeps its own.
    """
    path = path.resolve()
    model = next((each for each in (like, path) if each and each.exists()), None)
    partial = path.with_name(f".{path.name}.{uuid4().hex}.partial")
    try:
        partial.touch(0o600 if model else 0o666)
        partial.write_text(text, "utf-8", newline="\n")
        if model:
            shutil.copymode(model, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
