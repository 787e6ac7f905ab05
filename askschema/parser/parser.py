"""The parser: one pass of the network, then decoding."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from askschema.parser.cues import plain_words, unmet_cues
from askschema.parser.decoder import NARROW, Breadth, Reading, decode
from askschema.parser.directions import redirected
from askschema.parser.frame import Frame
from askschema.parser.labels import Labels
from askschema.parser.network import Network, Scores
from askschema.parser.spans import log_softmax
from askschema.schema import Kind, Schema
from askschema.sentence import Sentence, split

SHORTEST_TYPO = 6  # letters
UNMET_CUE, STRAY_WORD = 2.5, 1.5  # in log probability
VAGUE = (Kind.PLACE, Kind.DATE, Kind.HOURS)  # one may give these roughly, and ask for them exactly


@dataclass(frozen=True)
class Parse:
    sentence: Sentence
    readings: list[Reading]  # at least one, best first
    answerable: float  # the probability that the site can answer it at all
    objection: str  # the likeliest reason why not: "action", "off topic", "lacking", "lacking parking"
    scores: Scores
    misspelt: frozenset[str]  # its short words that are in no vocabulary, and a letter away from a known one
    taught: bool = False  # a lesson decided the best reading

    @property
    def is_one_value(self) -> bool:
        """Whether the whole question was read as a single value, as any unknown string would be."""
        return any(
            mention.end - mention.start == len(self.sentence.words) for mention in self.readings[0].frame.mentions
        )


class Parser:
    def __init__(self, folder: Path, schema: Schema) -> None:
        self.schema = schema
        self.labels = Labels.read(folder / "labels.json")
        self.network = Network(folder)

    def parse(self, question: str, breadth: Breadth = NARROW) -> Parse:
        sentence = split(question)
        sentence = replace(sentence, words=tuple(map(self._respelt, sentence.words)))  # values keep their own spelling
        return self.decoded(sentence, self.network.score(sentence.words), breadth)

    def decoded(self, sentence: Sentence, scores: Scores, breadth: Breadth = NARROW) -> Parse:
        intents = np.exp(log_softmax(scores.sentence[self.labels.sentence_parts["intents"]]))
        objection = self.labels.intents[1 + int(intents[1:].argmax())] if len(intents) > 1 else ""
        readings = decode(sentence, scores, self.labels, self.schema, breadth)
        readings.sort(key=lambda reading: self.cost(sentence, reading.frame) - reading.score)
        if ordered := redirected(readings[0], sentence, self.network, self.labels, self.schema):
            readings = [ordered]
        return Parse(
            sentence, readings, float(intents[0]), objection, scores, frozenset(filter(self._meant, sentence.words))
        )

    def cost(self, sentence: Sentence, frame: Frame) -> float:
        """What a reading pays for leaving out cues or strange words, and for settling a field twice."""
        words, cues = sentence.words, self.labels.cues
        strays = sum(word.isalpha() and word not in cues for word in plain_words(words, frame))
        said = [mention.slot for mention in frame.mentions]
        fixed = (label.partition(" == ") for label in frame.fixed)
        begged = sum(name in (said if value.startswith("$location") else frame.projection) for name, _, value in fixed)
        fields = self.schema.by_name[frame.table].by_name
        settled = fields.keys() & {mention.slot for mention in frame.mentions if mention.operator == "is"}
        begged += sum(fields[name].kind not in VAGUE for name in settled.intersection(frame.projection))
        return UNMET_CUE * (len(unmet_cues(words, frame, self.labels)) + begged) + STRAY_WORD * strays

    def _respelt(self, word: str) -> str:
        return (len(word) >= SHORTEST_TYPO and self._meant(word)) or word

    def _meant(self, word: str) -> str | None:
        """The known word that this one is a slip for. A real word is none: "head" doesn't stand for "held"."""
        if word in self.labels.cues or not word.isalpha() or self.network.knows(word):
            return None
        near = extractOne(word, list(self.labels.cues), scorer=OSA.distance, score_cutoff=1 + (len(word) > 8))
        return near[0] if near and near[0][0] == word[0] else None
