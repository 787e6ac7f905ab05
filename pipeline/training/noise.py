"""The mess of real typing, added to clean examples: typos, lost words, other words, and values cut short or strange."""

import re
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from annotations.function_words import FUNCTION_WORDS
from askschema.parser.frame import SEARCH, Mention, slot_field
from askschema.parser.labels import Labels
from askschema.schema import Kind, Schema
from pipeline.training.tagging import Tagged

# How often each thing happens to a word outside the values.
DROPPED, MISTYPED, SLIPPED, STRAY, UNKNOWN, SWAPPED, REPLACED = 0.06, 0.012, 0.05, 0.006, 0.008, 0.2, 0.02
NO_APOSTROPHE = 0.15  # of the stretches between values
# And to a value.
SHORTENED, ARTICLE_SLIP, STRANGE_VALUE, WORDY_TITLE, MISTYPED_VALUE = 0.25, 0.06, 0.2, 0.2, 0.05
OPEN_KINDS = (Kind.NAME, Kind.ENTITY, Kind.LINK, Kind.TEXT, Kind.PLACE, Kind.PROSE)
DROPPABLE = frozenset("a an the me of for that which is are do does has have to it , 's - you i all".split())
STRAYS = "the a just also currently really actually any all possibly maybe still , - that is".split()
SLIPS = {"than": "then", "an": "a", "their": "there", "has": "have", "have": "has", "is": "are", "does": "do"}
TITLE_WORDS = "of the a and to in on my me you it i we is be will there no not all for with up out go just".split()
CONTRACTION = re.compile(r" ' (?=(?:m|t|d|ve|re|ll)\b)|(?<=what|that) '(?=s\b)")
KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"


def mistype(word: str, random: Random) -> str:
    """A word with a letter lost, swapped with the next, doubled, or hit beside its key."""
    if len(word) < 3 or not (word.isalpha() and word.isascii()):
        return word
    at = random.randrange(1, len(word) - 1)
    letter, following = word[at], word[at + 1]
    beside = KEYBOARD[(KEYBOARD.index(letter) + random.choice((-1, 1))) % len(KEYBOARD)].strip()
    middle = random.choice((following, following + letter, beside + following, letter * 2 + following))
    return word[:at] + middle + word[at + 2 :]


def is_closed(mention: Mention, table: str, schema: Schema, labels: Labels) -> bool:
    """Whether a value is known by being the site's own. In a catalog, a strange word in its place is a search."""
    kind = slot_field(schema, table, mention.slot).kind
    return table in labels.catalogs and mention.slot != SEARCH and kind in (Kind.TEXT, Kind.ENTITY)


class Noise:
    """`strange` are words that no example has outside its values, and `neighbors` those of them near each that does."""

    def __init__(
        self,
        schema: Schema,
        labels: Labels,
        strange: list[str],
        unused: list[str],
        neighbors: dict[str, list[str]],
        random: Random,
    ) -> None:
        self.schema, self.labels, self.strange, self.neighbors, self.random = schema, labels, strange, neighbors, random
        self.unused = unused

    def add(self, example: Tagged) -> Tagged:
        frame, done = example.frame, 0
        words: list[str] = []
        mentions = []
        for mention in frame.mentions if frame else ():
            assert frame
            words += self._plain(example.words[done : mention.start])
            value, done = list(example.words[mention.start : mention.end]), mention.end
            kind = slot_field(self.schema, frame.table, mention.slot).kind
            if kind in OPEN_KINDS and not is_closed(mention, frame.table, self.schema, self.labels):
                is_title = (
                    kind in (Kind.NAME, Kind.LINK) and "CreativeWork" in self.schema.by_name[frame.table].ancestors
                )
                value = self._value(value, is_title)
                if words and words[-1] not in ("the", "a", "an") and self._happens(ARTICLE_SLIP):
                    words.append("a" if kind is Kind.TEXT and self._happens(0.6) else "the")
            mentions.append(mention._replace(start=len(words), end=len(words) + len(value)))
            words += value
        words += self._plain(example.words[done:])
        return (
            Tagged(tuple(words), frame and replace(frame, mentions=tuple(mentions)), example.intent)
            if words
            else example
        )

    def _happens(self, chance: float) -> bool:
        return self.random.random() < chance

    def _plain(self, plain: Sequence[str]) -> list[str]:
        if self._happens(NO_APOSTROPHE):
            plain = CONTRACTION.sub("", " ".join(plain)).split()
        words = []
        for at, word in enumerate(plain):
            if self._happens(STRAY):
                words.append(self.random.choice(STRAYS))
            elif at and self._happens(UNKNOWN):  # not beside a value, where it could be a part of it
                words.append(self.random.choice(self.unused))
            if word not in DROPPABLE or not self._happens(DROPPED):
                words.append(self._reworded(word, is_inner=0 < at < len(plain) - 1))
        return words

    def _reworded(self, word: str, is_inner: bool) -> str:
        if word in self.neighbors and self._happens(SWAPPED):
            return self.random.choice(self.neighbors[word])
        if word in self.neighbors and is_inner and self._happens(REPLACED):
            return self.random.choice(self.unused)
        if self._happens(MISTYPED):
            return mistype(word, self.random)
        return SLIPS[word] if word in SLIPS and self._happens(SLIPPED) else word

    def _value(self, value: list[str], is_title: bool) -> list[str]:
        value = self._shortened(value) if self._happens(SHORTENED) else value
        at = self.random.randrange(len(value))
        if self._happens(STRANGE_VALUE):
            replaced = 1 if self._happens(0.7) else 0
            value[at : at + replaced] = [self.random.choice(self.strange)]
        elif is_title and self._happens(WORDY_TITLE):
            value.insert(self.random.randint(0, len(value)), self.random.choice(TITLE_WORDS))
        elif self._happens(MISTYPED_VALUE):
            value[at] = mistype(value[at], self.random)
        return value

    def _shortened(self, value: list[str]) -> list[str]:
        """People often say only the start of a name, or its end, if that isn't a plain word such as "hotel"."""
        size = self.random.randint(1, len(value))
        kept = value[:size] if self._happens(0.7) else value[-size:]
        dangles = any(not word.isalpha() or word in FUNCTION_WORDS for word in (kept[0], kept[-1]))
        return value if dangles or self.labels.known_words.issuperset(kept) else kept
