"""The parser: a question's words and marks, one pass of the network, then decoding."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from askschema.errors import AskSchemaError, reading_agent_file
from askschema.parser.decoder import NARROW, Beam, Reading, decode
from askschema.parser.frame import Mention, Role, routed_table
from askschema.parser.labels import Labels, Turn
from askschema.parser.network import Floats, LogProbabilities, Network
from askschema.parser.site_values import BEGINS, CONTINUES, OCCURS, Marks, SiteValues
from askschema.question_file import Example
from askschema.schema import Schema
from askschema.sentence import MAX_QUESTION, Sentence, split
from askschema.thingtalk import ast

SHORTEST_TYPO = 6  # letters
LONG_WORD = 9  # letters, from which a word may have two slips


@dataclass(frozen=True)
class Parse:
    sentence: Sentence
    marks: Marks
    intents: dict[str, float]  # the probability of each
    readings: list[Reading]  # at least one, best first
    lesson: Example | None = None  # the one that decided the best reading

    @property
    def turn(self) -> Turn:
        """How the question stands to the one before it."""
        return Turn.FRESH if self.lesson else max(Turn, key=lambda turn: self.intents.get(turn, 0.0))


class Parser:
    def __init__(self, folder: Path, schema: Schema) -> None:
        self.schema, self.network = schema, Network(folder)
        with reading_agent_file(folder / "labels.json") as path:
            self.labels = Labels.read(path)
        with reading_agent_file(folder / "values.json") as path:
            self.values = SiteValues.read(path)

    def parse(self, question: str, beam: Beam = NARROW, adjust: Callable[[Floats], Floats] = np.asarray) -> Parse:
        """`adjust` is applied to each of the network's log probabilities."""
        if not question.strip():
            raise AskSchemaError("The question is empty. Ask something about the site.")
        if len(question) > MAX_QUESTION:
            raise AskSchemaError(f"The question is over the limit of {MAX_QUESTION} characters. Shorten it.")
        sentence = split(question.encode(errors="replace").decode())
        sentence = replace(sentence, words=tuple(map(self._respelt, sentence.words)))  # values keep their own spelling
        marks = self.values.marks(sentence.words)
        scores = LogProbabilities.of(*self.network.run(sentence.words, marks), self.labels, adjust)
        intents = dict(zip(self.labels.intents, np.exp(scores.chosen["intents"]).tolist(), strict=True))
        return Parse(sentence, marks, intents, decode(sentence, scores, self.labels, self.schema, beam))

    def site_has(self, parse: Parse, table: str, mention: Mention, whole: bool = False) -> bool | None:
        """Whether the site has a mention's first and last words in values of its property, or with `whole` all of it.

        None if the property's values are not marked.
        """
        operand, owner = mention.slot.operand, routed_table(self.schema, table, mention.slot.route)
        name = operand.name if isinstance(operand, ast.Property) else ""
        field = f"{owner.name}.{'id' if mention.slot.role is Role.OTHER_ROW else name}"
        if field not in self.labels.marks:
            return None
        marks = parse.marks[mention.start : mention.end, :, self.labels.marks.index(field)]
        if whole:
            return bool(marks[0, BEGINS] and marks[1:, CONTINUES].all())
        return bool(marks[0, OCCURS] and marks[-1, OCCURS])

    def _respelt(self, word: str) -> str:
        """The known word that this one is a slip for, or else itself. A real word is no slip."""
        if len(word) < SHORTEST_TYPO or not word.isalpha() or word in self.labels.known_words:
            return word
        if self.network.has_word(word) or self.values.has_word(word):
            return word
        slips = 2 if len(word) >= LONG_WORD else 1
        near = extractOne(word, self.labels.vocabulary, scorer=OSA.distance, score_cutoff=slips)
        return near[0] if near and near[0][0] == word[0] else word
