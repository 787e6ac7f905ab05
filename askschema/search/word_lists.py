"""Read lists of words: those in data/, and an owner's."""

import re
from collections.abc import Iterator
from pathlib import Path

from askschema.textfile import read_text

DATA = Path(__file__).with_name("data")


def lines_of(path: Path) -> Iterator[tuple[int, str]]:
    """A file's numbered lines, without comments and empty ones."""
    for number, line in enumerate(read_text(path).splitlines(), 1):
        if content := re.sub(r"(?:^|\s)#.*", "", line).strip():
            yield number, content


def entries(text: str) -> list[str]:
    """The entries of a list, which commas, semicolons, tabs or line ends set apart."""
    found = (entry.strip(' "') for entry in re.split(r"[,;\t\n]", text))
    return [entry for entry in found if entry]


def bundled(name: str) -> list[str]:
    """All the entries of a list in data/."""
    return [entry for _, line in lines_of(DATA / name) for entry in entries(line)]


def labelled_lists(name: str | Path) -> dict[str, list[str]]:
    """The lists of a file, by default in data/, whose lines are `label: entry, entry`."""
    parts = (line.partition(":") for _, line in lines_of(DATA / name))
    return {label: entries(rest) for label, _, rest in parts}
