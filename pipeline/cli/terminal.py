"""Standard input and output. A site's text is shown as text, and never reaches the terminal as a command."""

import io
import re
import sys
from collections.abc import Iterator, Sequence
from typing import cast

# Control characters, which start escape sequences, and those that reorder the text round them.
_UNSAFE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\u202a-\u202e\u2066-\u2069]")


def one_line(text: object) -> str:
    return " ".join(_UNSAFE.sub("", str(text)).split())


def complain(error: Exception) -> None:
    print("Error:", _UNSAFE.sub("", str(error)), file=sys.stderr)


def input_lines() -> Iterator[str]:
    """Each line of standard input as it arrives, in UTF-8 or the encoding that a byte order mark names."""
    from w3lib.encoding import read_bom

    stream = cast(io.BufferedReader, sys.stdin.buffer)
    encoding, mark = read_bom(stream.peek(4)[:4])
    stream.read(len(mark or b""))
    for line in io.TextIOWrapper(stream, encoding or "utf-8", errors="replace"):
        yield line.strip()


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]], links: Sequence[str | None] = ()) -> None:
    """A ruled table in a terminal, whose first cells link to `links`. Elsewhere, lines with tabs."""
    if not sys.stdout.isatty():
        for row in (headings, *rows):
            print("\t".join(map(one_line, row)))
        return
    from rich import box
    from rich.console import Console
    from rich.style import Style
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for heading in headings:
        table.add_column(Text(one_line(heading)), overflow="fold")
    for row, link in zip(rows, links or [None] * len(rows), strict=True):
        cells = [Text(one_line(cell)) for cell in row]
        if link and re.fullmatch(r"https?://[!-~]+", link):
            cells[0].stylize(Style(link=link))
        table.add_row(*cells)
    Console().print(table)
