"""Reading a text file that a person saved."""

from pathlib import Path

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
