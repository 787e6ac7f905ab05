"""The few phrases and questions that stand for the thousands of a build."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random

from annotations.phrases import Phrase
from askschema.question_file import Example
from askschema.schema import Schema

OWN = "own"  # as in pipeline.synthesis.template_file, which would take seconds to import
PHRASES_PER_ORIGIN = 4  # in one category
QUESTIONS_PER_FAMILY, OWN_QUESTIONS = 6, 20


@dataclass(frozen=True)
class PhraseLine:
    condition: str | None
    category: str
    by_origin: dict[str, list[str]]  # the best of each
    more: int


@dataclass(frozen=True)
class Wording:
    """How one table or property is said."""

    lines: tuple[PhraseLine, ...] = ()
    total: int = 0


@dataclass(frozen=True)
class Family:
    name: str
    total: int
    examples: tuple[Example, ...]

    @property
    def is_own(self) -> bool:
        return self.name == OWN


def of_schema(phrases: Iterable[Phrase], schema: Schema) -> list[Phrase]:
    """Without those for properties that the site lacks, which only teach the parser to decline."""
    subjects = {(table.name, field) for table in schema.tables for field in (None, *table.by_name)}
    return [phrase for phrase in phrases if phrase.subject[:2] in subjects]


def wordings(phrases: Iterable[Phrase]) -> dict[tuple[str, str | None], Wording]:
    """By table and field. A table's own phrases have no field."""
    groups: dict[tuple[str, str | None], dict[tuple[str | None, str], list[Phrase]]] = defaultdict(dict)
    for phrase in phrases:
        table, field, condition = phrase.subject
        groups[table, field].setdefault((condition, phrase.category), []).append(phrase)
    return {
        subject: Wording(tuple(_line(*key, group) for key, group in lines.items()), sum(map(len, lines.values())))
        for subject, lines in groups.items()
    }


def _line(condition: str | None, category: str, phrases: list[Phrase]) -> PhraseLine:
    texts: dict[str, list[str]] = defaultdict(list)
    for phrase in sorted(phrases, key=lambda phrase: -phrase.score):
        texts[phrase.origin].append(phrase.text)
    best = {origin: each[:PHRASES_PER_ORIGIN] for origin, each in texts.items()}
    return PhraseLine(condition, category.replace("_", " "), best, len(phrases) - sum(map(len, best.values())))


def origins(phrases: Iterable[Phrase]) -> dict[str, int]:
    return dict(Counter(phrase.origin for phrase in phrases).most_common())


def families(examples: Iterable[Example]) -> list[Family]:
    """The domain's own templates first, then the largest families."""
    groups: dict[str, list[Example]] = defaultdict(list)
    for example in examples:
        groups[example.id.rpartition("-")[0]].append(example)
    found = []
    for name, group in groups.items():
        distinct = list({example.question: example for example in group}.values())
        size = min(len(distinct), OWN_QUESTIONS if name == OWN else QUESTIONS_PER_FAMILY)
        found.append(Family(name, len(group), tuple(Random(0).sample(distinct, size))))
    return sorted(found, key=lambda family: (not family.is_own, -family.total))
