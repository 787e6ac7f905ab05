"""Fill the patterns in from a site's data, and keep the questions that its agent answers as they are meant."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice, product
from pathlib import Path
from typing import NamedTuple

from askschema.agent import SURE_OF_EXAMPLE, Agent
from askschema.answers import Answer
from askschema.answers.formats import cell_text, constant
from askschema.answers.names import noun
from askschema.answers.table import name_of
from askschema.browsing.properties import find_field
from askschema.browsing.refinements import round_bound
from askschema.english import capitalized, singular
from askschema.folding import fold
from askschema.followups import Parts
from askschema.records import Cell, Place, Price
from askschema.schema import Field, Table
from askschema.search.word_lists import lines_of
from askschema.store.index import StoredRow
from askschema.thingtalk import ast, read_program
from askschema.thingtalk.trees import walk, words_of
from askschema.values.ranges import ends
from pipeline.suggestions.subjects import FEWEST_ROWS, subjects_of
from schemaorg.inference.profile import Profile, TableProfile

ROUNDS = 2  # through the kinds
_LEAST_FILL = 0.5
_SUBJECTS_TRIED = 4  # for each pattern
_SAMPLE = 100  # rows
_PLAIN_NAME = re.compile(r"[A-Z][\w'’ .&-]{3,30}")


class Pattern(NamedTuple):
    kind: str
    property: str
    question: str


class Subject(NamedTuple):
    words: str  # in the plural
    rows: Sequence[StoredRow]


def read_patterns() -> list[Pattern]:
    patterns, kind = [], ""
    for _, line in lines_of(Path(__file__).with_name("patterns.txt")):
        if line.startswith("["):
            kind = line.strip("[]")
        else:
            patterns.append(Pattern(kind, *line.split(": ", 1)))
    return patterns


def suggestions(agent: Agent, profile: Profile) -> list[str]:
    """One of each kind for the main table, one for each other table, and then another round."""
    patterns = read_patterns()
    kinds = list(dict.fromkeys(pattern.kind for pattern in patterns))
    main, *others = (
        _Writer(agent, table, profile.tables[table.name], patterns)
        for table in agent.schema.tables
        if table is agent.schema.tables[0] or not table.dependent
    )
    first, *later = ([main.write(kind) for kind in kinds] for _ in range(ROUNDS))
    of_others = [next(filter(None, map(writer.write, kinds[1:])), None) for writer in others]
    questions = [*first[:4], *of_others, *first[4:], *(question for each in later for question in each)]
    return list(dict.fromkeys(filter(None, questions)))


class _Writer:
    """Writes questions about one table. Each takes the pattern and the subject that have been used least."""

    def __init__(self, agent: Agent, table: Table, profile: TableProfile, patterns: Sequence[Pattern]) -> None:
        self._agent, self._table, self._profile, self._patterns = agent, table, profile, patterns
        self._subjects = list(self._understood(subjects_of(table, profile)))
        self._all = Subject(table.plural, list(islice(agent.store.rows(table.name), _SAMPLE)))
        self._uses = Counter[object]()

    def write(self, kind: str) -> str | None:
        patterns = [each for each in self._patterns if each.kind == kind and self._is_filled(each.property)]
        patterns.sort(key=lambda each: ("{label}" in each.question, self._uses[each], self._uses[each.property]))
        subjects = sorted(self._subjects, key=lambda subject: self._uses[subject.words])[:_SUBJECTS_TRIED]
        for pattern, subject in (*product(patterns, subjects), *product(patterns, [self._all])):
            if question := self._question(pattern, subject):
                self._uses.update([pattern, pattern.property, subject.words])
                return question
        return None

    def _is_filled(self, name: str) -> bool:
        field = find_field(name, self._table)
        return name == "*" or (field is not None and self._profile.fields[field.name].fill >= _LEAST_FILL)

    def _understood(self, phrases: Sequence[str]) -> Iterator[Subject]:
        for words in phrases:
            answer = self._agent.ask(words, limit=_SAMPLE)
            is_of_table = len(answer.stored) >= FEWEST_ROWS and answer.stored[0].table == self._table
            if is_of_table and answer.total < self._profile.rows:
                yield Subject(words, answer.stored)

    def _question(self, pattern: Pattern, subject: Subject) -> str | None:
        field = find_field(pattern.property, self._table)
        rows = self._all.rows if "{plural}" in pattern.question else subject.rows
        slots = {"things": subject.words, "thing": singular(subject.words), "plural": self._table.plural}
        slots |= _slots_of(field, rows) if field else {}
        used = re.findall(r"{(\w+)}", pattern.question)
        if not slots.keys() >= set(used) or (pattern.kind == "search" and subject is self._all):
            return None
        question = capitalized(pattern.question.format(**slots))
        answer = self._agent.ask(question, limit=1)
        said = " ".join(slots[name] for name in used if name in ("things", "thing", "name", "value"))
        words = set(fold(said).split()) - {*fold(self._table.plural).split(), "job"}
        return question if _is_as_meant(answer, pattern.kind, field, words) else None


def _slots_of(field: Field, rows: Sequence[StoredRow]) -> dict[str, str]:
    slots = {"label": noun(field)}
    rows = [row for row in rows if row.values(field.name)]
    named = (row for row in sorted(rows, key=_renown, reverse=True) if _PLAIN_NAME.fullmatch(name_of(row)))
    if row := next(named, None):
        slots["name"] = name_of(row)
    cells = [cell for row in rows for cell in row.values(field.name)]
    texts = Counter(cell.city if isinstance(cell, Place) else cell_text(field, cell) for cell in cells)
    if value := next((text for text, count in texts.most_common() if text and count > 1), None):
        slots["value"] = value.lower() if field.name == "color" else value
    lows = (ends(cell)[0] for cell in cells)
    amounts = [low for low in lows if isinstance(low, Price | float)]
    amounts.sort(key=lambda low: low.amount if isinstance(low, Price) else low)
    if amounts and (bound := round_bound(field, amounts[len(amounts) // 3])):
        slots["bound"] = constant(bound)
    return slots


def _renown(row: StoredRow) -> Cell:
    counts = (name for name in row.table.by_name if name.endswith(("reviewCount", "ratingCount")))
    return next((cell for name in counts for cell in row.values(name)), 0)


def _is_as_meant(answer: Answer, kind: str, field: Field | None, words: set[str]) -> bool:
    """Whether the program has the property, the words and the form that the question has, and finds enough."""
    if answer.status != "answered" or not answer.program or answer.confidence < SURE_OF_EXAMPLE:
        return False
    query = read_program(answer.program)
    nodes, parts = walk(query), Parts.of(query)
    properties = {node.name for node in nodes if isinstance(node, ast.Property)}
    if not words <= set(fold(" ".join(filter(None, map(words_of, nodes)))).split()):
        return False
    if kind == "row":
        return answer.total == 1 and isinstance(parts.asked, ast.Project) and bool(field and field.name in properties)
    is_in_words = kind == "condition" and len(parts.conditions) > 0  # a colour or a nut may be among the words
    if field and field.name not in properties and not is_in_words:
        return False
    if kind == "ranking":
        return parts.slice is not None and answer.total == parts.slice.count
    return answer.total > 1 and not parts.slice and (parts.asked is not None) == (kind == "count")
