"""All the phrases of one domain."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from annotations.phrase_file import read_entries, write_line
from annotations.phrases import Category, Phrase, Subject

HEADING = """\
// How this domain's tables and properties are said. Each line ends with the phrase's origin and score.
// Every build writes this file again. To keep a phrase, copy its line into your domain folder's phrases.txt;
// to ban it, copy it into banned.txt.
"""


class Phrasebook:
    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._phrases: dict[Subject, dict[Category, list[Phrase]]] = defaultdict(lambda: defaultdict(list))
        for phrase in phrases:
            self._phrases[phrase.subject][phrase.category].append(phrase)

    def __iter__(self) -> Iterator[Phrase]:
        for categories in self._phrases.values():
            for phrases in categories.values():
                yield from phrases

    @property
    def subjects(self) -> list[Subject]:
        return list(self._phrases)

    def of(self, subject: Subject) -> Mapping[Category, list[Phrase]]:
        return dict(self._phrases.get(subject, {}))

    def write(self, path: Path) -> None:
        sections = [
            "".join(f"{write_line(phrase)}\n" for phrases in self.of(subject).values() for phrase in phrases)
            for subject in sorted(self._phrases, key=str)
        ]
        path.write_text("\n".join([HEADING, *sections]), "utf-8")

    @classmethod
    def read(cls, path: Path) -> "Phrasebook":
        return cls(entry.phrase for entry in read_entries(path))
