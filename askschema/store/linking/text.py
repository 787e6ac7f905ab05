"""Link words to a field's values. Each looser reading is tried only when the stricter ones match nothing."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, product

from askschema.folding import fold, plain_words, stem, stemmed
from askschema.records import Link
from askschema.schema import Kind
from askschema.store.encoding import WHOLE_VALUES
from askschema.store.index import Choices, Index, Term
from askschema.store.layout import Column
from askschema.store.linking.match import MAX_WORDS, Fit, Match
from askschema.store.linking.spelling import near_spellings
from askschema.store.words import SMALL_WORDS, initials, squeeze
from askschema.values.sizes import letter_size, letter_sizes

MAX_FOUND = 4
_MAX_READINGS = 24
_MAX_CANDIDATES = 200

_GENERIC_NOUNS = "food cuisine place style inc co corp corporation company ltd llc"
_TABLE_NOUNS = {"movie": "film", "recording": "song track", "posting": "job", "application": "app", "book": "novel"}
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_PAIRS = (
    *((word, str(number)) for number, word in enumerate(_NUMBERS, 1)),
    *(("st", "saint"), ("st", "street"), ("mt", "mount"), ("dr", "doctor"), ("mr", "mister"), ("jr", "junior")),
    *(("sr", "senior"), ("univ", "university"), ("tech", "technology"), ("bbq", "barbecue"), ("theater", "theatre")),
    *(("center", "centre"), ("color", "colour"), ("gray", "grey"), ("ii", "2"), ("iii", "3"), ("iv", "4")),
    *(("vol", "volume"), ("pt", "part"), ("bros", "brothers"), ("intl", "international"), ("vs", "versus")),
)
_OTHER_FORMS = {word: [b if a == word else a for a, b in _PAIRS if word in (a, b)] for pair in _PAIRS for word in pair}


class TextLinker:
    def __init__(self, index: Index, column: Column) -> None:
        self._index = index
        self._column = column
        self._kind = column.field.kind

    def link(self, text: str) -> Match:
        if self._column.field.name.rpartition(".")[2] == "size" and (size := letter_size(text)):
            return self._sizes(size)
        if self._kind in WHOLE_VALUES:
            word = WHOLE_VALUES[self._kind](text)
            if word and not self._column.searched:
                return Match(Fit.WORDS, ((word,),))
            readings: Iterator[tuple[Fit, Choices]] = iter([(Fit.WORDS, [[word]] if word else [])])
        elif self._kind is Kind.LANGUAGE:
            readings = self._languages(text)
        else:
            readings = self._readings(plain_words(text, marked=self._index.about["marked words"]))
        for fit, choices in readings:
            if terms := self._search(choices, MAX_FOUND):
                held = tuple(tuple(choice) for choice in self._held(choices))
                return Match(fit, held, found=tuple(map(self._shown, terms)))
        return Match(Fit.NOTHING)

    def _sizes(self, size: str) -> Match:
        """The values that are a clothing size under any of its names, alone or as one of two: "S/M"."""
        written = {term.words: self._shown(term) for term in self._index.commonest(self._column, _MAX_CANDIDATES)}
        found = {words: shown for words, shown in written.items() if size in letter_sizes(shown)}
        if not found:
            return Match(Fit.NOTHING)
        choices = tuple((words,) for words in found)
        return Match(Fit.WORDS, choices, found=tuple(found.values())[:MAX_FOUND], is_whole=True)

    def _search(self, choices: Choices, limit: int) -> list[Term]:
        return self._index.search(self._column, "text", choices, limit)

    def _held(self, choices: Choices) -> Choices:
        """The choices that match something, so that the query looks for no others."""
        if len(choices) == 1:
            return choices
        if not self._search(choices[1:], 1):
            return choices[:1]
        return [choice for choice in choices if self._search([choice], 1)]

    def _shown(self, term: Term) -> str:
        cell = self._index.cell(self._column, term)
        return str(cell.name if isinstance(cell, Link) else cell)

    def _languages(self, text: str) -> Iterator[tuple[Fit, Choices]]:
        language = self._index.gazetteer.language(re.sub(r"(?i)\s+language$", "", text))
        if word := squeeze(language.name if language else text):
            yield Fit.WORDS, [[word]]
            if not language:
                yield Fit.SPELLING, [[other] for other in self._spellings(word)]

    def _readings(self, words: list[str]) -> Iterator[tuple[Fit, Choices]]:
        if not 0 < len(words) <= MAX_WORDS:
            return
        yield Fit.WORDS, _phrases([words] if self._kind is Kind.PROSE else [words, *_respaced(words)])
        yield Fit.WORDS, _phrases(_reworded(words))
        core = self._without_nouns(words)
        if core != words:
            yield Fit.WORDS, _phrases([core, *_respaced(core), *_reworded(core)])
        main = [word for word in core if word not in SMALL_WORDS]
        if len(main) > 1:
            yield Fit.SCATTERED, [[stem(word) for word in main]]
        if self._kind is Kind.PROSE:
            return
        named = self._column.table.name if self._kind is Kind.NAME else self._column.field.target
        if named != "Person":  # "Bob" is not Brian O. Bell
            yield Fit.OTHER_NAME, self._acronyms(core) or (self._acronyms(words) if core != words else [])
        corrected = self._corrected(core)
        yield Fit.SPELLING, [[" ".join(stems)] for stems in corrected]
        if len(main) > 1:
            yield Fit.SPELLING, [[word for word in stems if word not in SMALL_WORDS] for stems in corrected]
        yield Fit.OTHER_NAME, self._clipped([stem(word) for word in core])

    def _without_nouns(self, words: list[str]) -> list[str]:
        """The words without a noun that only says what they name, as in "the Blue Door restaurant" or "Thai food"."""
        field, table = self._column.field, self._column.table
        labels = fold(f"{table.label} {field.label}").split()
        nouns = {*labels, *_GENERIC_NOUNS.split(), *" ".join(_TABLE_NOUNS.get(word, "") for word in labels).split()}
        nouns -= SMALL_WORDS
        core = list(words)
        while len(core) > 1 and stem(core[-1]) in nouns:
            core.pop()
        if len(core) > 1 and self._kind is Kind.NAME and stem(core[0]) in nouns:
            core.pop(0)
        return core

    def _acronyms(self, words: list[str]) -> Choices:
        """What an acronym stands for, alone or among other words, or the acronym of words that are spelt out."""
        if len(words) == 1:
            # Among many names, any short word is the initials of something.
            wordlike = len(words[0]) < 3 or len(re.findall("[aeiouy]", words[0])) > 1
            if self._kind is Kind.NAME and wordlike:
                return []
            return [[term.words] for term in self._index.search(self._column, "text", [words], 1, initials=True)]
        for acronym in initials(words)[:1]:
            shown = map(self._shown, self._search([[stem(acronym)]], MAX_FOUND))
            if len(acronym) > 2 and any(acronym.upper() in value.replace(".", "").split() for value in shown):
                return [[stem(acronym)]]
        small = f"(?: (?:{'|'.join(SMALL_WORDS)}))*"
        stems = [stem(word) for word in words if word not in SMALL_WORDS]
        for short in (word for word in stems if 2 <= len(word) <= 4 and word.isalpha() and len(set(stems)) > 1):
            spelt = small.join(rf" {letter}\w+" for letter in short)
            pattern = small.join(spelt if word == short else f" {word}" for word in stems) + " "
            for term in self._search([[word for word in stems if word != short]], _MAX_CANDIDATES):
                if f" {short[0]}" in f" {term.words}" and (found := re.search(pattern, f" {term.words} ")):
                    return [[found[0].strip()]]
        return []

    def _clipped(self, stems: list[str]) -> Choices:
        """What clipped words stand for: "penn state", "sci fi". In a name only one is clipped, and not the last."""
        if len(stems) < 2 or len(stems[0]) < 3 or not all(len(word) > 1 and word.isalpha() for word in stems):
            return []
        pattern = "".join(rf" ({word}\w*)" for word in stems)
        for term in self._index.search_starts(self._column, stems, _MAX_CANDIDATES):
            if found := re.search(pattern, f" {term.words}"):
                longer = [whole != word for whole, word in zip(found.groups(), stems, strict=True)]
                if (self._kind is Kind.TEXT and all(longer)) or (sum(longer) == 1 and not longer[-1]):
                    return [[found[0].strip()]]
        return []

    def _spellings(self, word: str) -> list[str]:
        return near_spellings(word, self._index.words_from(self._column, "text", word[0]))

    def _corrected(self, words: list[str]) -> list[tuple[str, ...]]:
        """The words with those that no value has respelt; if each is in some value, with any one of them respelt."""
        stems = [stem(word) for word in words]
        known = [word in SMALL_WORDS or self._index.has_word(self._column, "text", word) for word in stems]
        if known.count(False) > 2:
            return []
        if not all(known):
            options = ([word] if fine else self._spellings(word) for word, fine in zip(stems, known, strict=True))
            return list(islice(product(*options), _MAX_READINGS))
        swaps = (
            (*stems[:i], other, *stems[i + 1 :]) for i, word in enumerate(stems) for other in self._spellings(word)
        )
        return list(islice(swaps, _MAX_READINGS)) if 1 < len(stems) <= 4 else []


def _phrases(readings: Sequence[Sequence[str]]) -> Choices:
    return [[phrase] for phrase in dict.fromkeys(map(stemmed, readings))][:_MAX_READINGS]


def _respaced(words: list[str]) -> list[list[str]]:
    """The same letters with a space less or more: "wi fi" and "wifi"."""
    readings = [[*words[:i], words[i] + words[i + 1], *words[i + 2 :]] for i in range(len(words) - 1)]
    readings = [each for i, each in enumerate(readings) if not (words[i][-1].isdigit() and words[i + 1][0].isdigit())]
    if len(words) > 2:
        readings.append(re.sub(r"(?<=\b[a-z]) (?=[a-z]\b)", "", " ".join(words)).split())
    for i, word in enumerate(words):
        cuts = (cut for cut in range(2, len(word) - 1) if not word[cut - 1 : cut + 1].isdigit())
        readings += [[*words[:i], word[:cut], word[cut:], *words[i + 1 :]] for cut in cuts]
    return readings


def _reworded(words: list[str]) -> list[list[str]]:
    """The words with one in another form: abbreviated or not, or a possessive that lacks its apostrophe."""
    readings = []
    for i, word in enumerate(words):
        possessive = [word[:-1]] if word.endswith("s") and (len(words) > 1 or len(word) > 3) and len(word) > 2 else []
        readings += [[*words[:i], other, *words[i + 1 :]] for other in (*_OTHER_FORMS.get(word, ()), *possessive)]
    return readings
