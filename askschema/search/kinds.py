"""Kinds of things that visitors leave out, such as nuts, and the diets that avoid them."""

import configparser
import re
from collections import defaultdict
from collections.abc import Iterable, Set
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path

from askschema.errors import AskSchemaError, nearest_name
from askschema.folding import ABSENT
from askschema.search.terms import Analyzer, Phrases, Terms
from askschema.search.word_lists import entries
from askschema.textfile import read_text

KINDS_FILE = "kinds.txt"
_KEYS = ("also called", "kinds", "found in", "not", "includes", "avoids")
_CLAUSES = re.compile(r"[,;:()\[\]\n!?]|\.\s|\b(?:with|and then|plus)\b|(?<!-) or ", re.IGNORECASE)

Sections = dict[str, dict[str, list[str]]]


@dataclass(frozen=True)
class ThingKind:
    """What a question needs to know of a kind or a diet."""

    name: str
    covers: tuple[str, ...]  # a kind itself and those that it includes; for a diet, all that it avoids
    examples: tuple[str, ...]
    is_diet: bool


@dataclass
class Contents:
    """What some text says of kinds, by their names."""

    sure: set[str] = field(default_factory=set)  # it names one of the kind: "pecan"
    possible: set[str] = field(default_factory=set)  # those, and where it names what may hold some: "pesto"
    denied: set[str] = field(default_factory=set)  # "nut-free", or a diet that avoids the kind
    diets: set[str] = field(default_factory=set)

    def add(self, other: "Contents", but: Set[str] = frozenset()) -> None:
        self.sure |= other.sure - but
        self.possible |= other.possible - but
        self.denied |= other.denied
        self.diets |= other.diets


class Kinds:
    """The kinds of one or more files. A section of a later file adds to that of an earlier one."""

    def __init__(self, paths: Iterable[Path], analyzer: Analyzer) -> None:
        self._analyzer = analyzer
        self._sections = _read_sections(paths)
        self.all = [self._kind(name) for name in self._sections]
        self.by_phrase = {phrase: kind for kind in self.all for phrase in self._names(kind.name)}
        self._meanings = Phrases(self._phrase_meanings())

    def read(self, text: str, into: Contents) -> None:
        """Add what a text says. A denial covers the rest of its clause: "gluten-free pasta", "vegan butter"."""
        for clause in _CLAUSES.split(text):
            denied: set[str] = set()
            for _, _, meaning in self._meanings.find(self._analyzer.terms(clause)):
                denied |= meaning.denied
                into.add(meaning, but=denied)

    def are_in(self, terms: Terms) -> bool:
        return any(self._meanings.find(terms))

    def _kind(self, name: str) -> ThingKind:
        avoids = self._sections[name]["avoids"]
        covers = list(avoids or [name])
        for each in covers:
            covers += [other for other in self._sections[each]["includes"] if other not in covers]
        examples = avoids[:4] or self._sections[name]["kinds"][:3] or covers[1:4]
        return ThingKind(name, tuple(covers), tuple(examples), bool(avoids))

    def _phrases(self, texts: Iterable[str]) -> list[Terms]:
        return [terms for terms in map(self._analyzer.terms, texts) if terms]

    def _names(self, name: str) -> list[Terms]:
        return self._phrases([name, *self._sections[name]["also called"]])

    def _phrase_meanings(self) -> dict[Terms, Contents]:
        own: dict[Terms, Contents] = defaultdict(Contents)
        exceptions: dict[Terms, set[str]] = defaultdict(set)
        for kind in self.all:
            section = self._sections[kind.name]
            if kind.is_diet:
                met = {other.name for other in self.all if other.is_diet and set(other.covers) <= set(kind.covers)}
                for phrase in self._names(kind.name):
                    own[phrase].add(Contents(denied=set(kind.covers), diets=met))
                continue
            # Only the kind's first name denies it: lactose-free milk is still dairy.
            for *before, last in self._phrases([kind.name]):
                own[*before, ABSENT + last].denied.update(kind.covers)
            for phrase in self._names(kind.name) + self._phrases(section["kinds"]):
                own[phrase].add(Contents({kind.name}, {kind.name}))
            for phrase in self._phrases(section["found in"]):
                own[phrase].possible.add(kind.name)
            for phrase in self._phrases(section["not"]):
                exceptions[phrase].add(kind.name)
        # A phrase also means what its parts do: goat cheese is no goat, but it is cheese.
        meanings = {phrase: Contents() for phrase in (*own, *exceptions)}
        for phrase, meaning in meanings.items():
            for start, end in combinations(range(len(phrase) + 1), 2):
                if phrase[start:end] in own:
                    meaning.add(own[phrase[start:end]], but=exceptions[phrase])
        return meanings


def _read_sections(paths: Iterable[Path]) -> Sections:
    sections: Sections = {}
    for path in paths:
        parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=["#"], default_section="")
        try:
            parser.read_file(read_text(path).splitlines(), str(path))
        except configparser.Error as error:
            problem = " ".join(str(error).split())
            raise AskSchemaError(f"{problem}. Write a kind as `[nuts]`, and under it `kinds = pecan`.") from None
        for title in parser.sections():
            section = sections.setdefault(title.strip().lower(), {key: [] for key in _KEYS})
            for key, value in parser[title].items():
                if key not in _KEYS:
                    raise AskSchemaError(f"{path}: [{title}] can't have {key!r}. {nearest_name(key, _KEYS)}")
                section[key] += entries(value.lower())
        for name, section in sections.items():
            for other in (*section["includes"], *section["avoids"]):
                if other not in sections:
                    raise AskSchemaError(f"{path}: [{name}] names no kind {other!r}. {nearest_name(other, sections)}")
    return sections
