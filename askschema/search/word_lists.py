"""Read the lists of words in data/, and an owner's synonyms."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from askschema.errors import AskSchemaError
from askschema.search.terms import Analyzer, Terms
from askschema.textfile import read_text

DATA = Path(__file__).with_name("data")
SYNONYMS_FILE = "synonyms.txt"
MAX_SYNONYMS = 100  # in a line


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


def labelled_lists(name: str) -> dict[str, list[str]]:
    """The lists of a file in data/ whose lines are `label: entry, entry`."""
    parts = (line.partition(":") for _, line in lines_of(DATA / name))
    return {label: entries(rest) for label, _, rest in parts}


def read_synonyms(paths: Iterable[Path], analyzer: Analyzer) -> dict[Terms, list[Terms]]:
    """Each phrase with the others that it finds."""
    finds: dict[Terms, list[Terms]] = defaultdict(list)
    for path in paths:
        for number, line in lines_of(path):
            left, arrow, right = line.partition("=>")
            if not arrow:
                left = right = line.replace("=", ",")
            asked, found = (list(filter(None, map(analyzer.terms, entries(side)))) for side in (left, right))
            if not (asked and found) or (not arrow and len(found) < 2) or "=>" in right:
                raise AskSchemaError(
                    f"{path}, line {number}: {line!r} gives no synonyms. Write `sofa, couch`, or `hat => beanie, cap`."
                )
            if len({*asked, *found}) > MAX_SYNONYMS:
                raise AskSchemaError(f"{path}, line {number}: there are over {MAX_SYNONYMS} synonyms. Split the line.")
            for phrase in asked:
                finds[phrase] += [other for other in found if other != phrase and other not in finds[phrase]]
    return dict(finds)
