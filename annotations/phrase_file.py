"""The text format of phrases, shared by the lexicon, domain folders and the annotations artifact."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from annotations.patterns import expand, read_alternatives
from annotations.phrases import Category, Phrase, Subject
from annotations.textfile import Line, read_lines
from askschema.errors import AskSchemaError, nearest_name
from askschema.schema import Kind

HEADER = re.compile(r"\[ ?(.+?)(?: as (\w+))? ?\]")
SUBJECT = re.compile(r"(?P<tables>[\w|]+)?(?:\.(?P<field>[\w.]+))? ?(?P<condition>(?:==|>=|<=|=~).+)?")
ENTRY = re.compile(r"(?:(.*?) )??((?:reverse|passive|count)[ _]\w+|\w+) ?:(.*)", re.IGNORECASE)
SOURCE = re.compile(r"(\w+) ([01]\.\d+)")
# Alternatives are written commonest first.
RANK_DECAY = 0.7


@dataclass(frozen=True)
class Entry:
    phrase: Phrase
    line: Line
    kind: Kind | None  # the value type that its header expects


def write_line(phrase: Phrase) -> str:
    return f"{phrase.subject} {phrase.category}: {phrase.text}  // {phrase.origin} {phrase.score:.3f}"


def read_entries(path: Path, origin: str | None = None) -> Iterator[Entry]:
    """A file's phrases, spelt out. With no `origin`, each line's comment gives its origin and score."""
    header: list[Subject] = []
    kind = None
    for line in read_lines(path):
        try:
            if found := HEADER.fullmatch(line.text):
                header, kind = _read_subjects(found[1], []), Kind(found[2]) if found[2] else None
            else:
                yield from (Entry(phrase, line, kind) for phrase in _read_phrases(line, header, origin))
        except (AskSchemaError, ValueError) as error:
            raise line.error(str(error)) from None


def _read_subjects(text: str, header: list[Subject]) -> list[Subject]:
    found = SUBJECT.fullmatch(text)
    if not found or not (found["tables"] or header):
        raise AskSchemaError("Say what the phrase is for: `Table.property category: phrase`, or under a [header].")
    condition = found["condition"] and f"{found['condition'][:2]} {found['condition'][2:].strip()}"
    if found["tables"]:
        return [Subject(table, found["field"], condition) for table in found["tables"].split("|")]
    return [subject._replace(condition=condition or subject.condition) for subject in header]


def _read_phrases(line: Line, header: list[Subject], origin: str | None) -> Iterator[Phrase]:
    found = ENTRY.fullmatch(line.text)
    if not found:
        raise AskSchemaError("Expected `category: phrase`, such as `verb: serves #`, or a [Table.property] header.")
    name = found[2].lower().replace(" ", "_")
    if name not in set(Category):
        raise AskSchemaError(f"There is no category {found[2]!r}. {nearest_name(name, Category)}")
    source = None if origin else SOURCE.fullmatch(line.comment)
    origin, score = (source[1], float(source[2])) if source else (origin or "domain", 1.0)
    subjects = _read_subjects(found[1] or "", header)
    for rank, pattern in enumerate(read_alternatives(found[3].lower())):
        texts = expand(pattern)
        share = score / (1 + RANK_DECAY * rank) / len(texts) ** 0.85
        for subject in subjects:
            for text in texts:
                phrase = Phrase(subject, Category(name), text, origin, share)
                if fault := phrase.fault():
                    raise AskSchemaError(fault)
                yield phrase
