"""Read lists of synonyms."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from askschema.errors import AskSchemaError
from askschema.search.terms import Analyzer, Terms
from askschema.search.word_lists import entries, lines_of

SYNONYMS_FILE = "synonyms.txt"
MAX_SYNONYMS = 100  # in a line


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
