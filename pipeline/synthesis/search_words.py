"""The words that people search a site for: parts of its rows' names, their tags, and words from their prose."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable, Sequence

from annotations.function_words import FUNCTION_WORDS
from askschema import english
from askschema.sentence import TYPOGRAPHY
from pipeline.synthesis.invented import PARTS, Inventor
from pipeline.synthesis.rules import picker

CLAUSE_END = re.compile(r"\s[-|/]\s|[,:(\[|]")
UNSAYABLE = re.compile(r"[\"\\{}<>#@®™*!?]")
LONGEST = 7  # words
LONGEST_TAG = 3
COMMONEST_DETAILS = 1500


class SearchWords:
    """`reserved` are words that mean something else on this site: a property's phrase, or a value that it keeps."""

    def __init__(
        self,
        names: Iterable[str],
        tags: Iterable[str],
        prose: Iterable[str],
        reserved: frozenset[str],
        inventor: Inventor,
    ) -> None:
        self.inventor, self.random, self.reserved = inventor, inventor.random, reserved
        self.names = [words for name in names if (words := _words(CLAUSE_END.split(name, maxsplit=1)[0]))]
        self.tags = [words for tag in tags if 0 < len(words := _words(tag)) <= LONGEST_TAG]
        uses = Counter(word for text in prose for word in set(re.findall(r"\b[a-z]{4,}\b", text.lower())))
        self.details = [word for word, _ in uses.most_common(COMMONEST_DETAILS) if self._is_free(word)]

    def things(self) -> Callable[[], str]:
        """What rows are: "kettles", "steel kettle", "norvik kettle 2 l"."""
        return self._sampler(
            (30, self._head),
            (14, self._stretch),
            (6, self._name),
            (10, self._tag),
            (8, lambda: self._tag() + self._head(most=2)),
            (12, lambda: self._quality() + self._head(most=2)),
            (5, lambda: self._head(most=2) + self._stretch()[:2]),
            (4, lambda: self._specification() + self._head(most=2)),
            (3, lambda: self._head() + self._specification()),
            (4, lambda: self.inventor.maker("product")().split()),
            (2, lambda: self.inventor.maker("title")().split()),
            (2, self._code),
        )

    def features(self, stock: Sequence[str]) -> Callable[[], str]:
        """What rows have, or are good for. `stock` holds some that any such site might be asked for."""
        return self._sampler(
            (10, self._detail),
            (2, lambda: self._detail() + self._detail()),
            (4, self._tag),
            (4, self._quality),
            (4, lambda: self.random.choice(stock).removeprefix("a ").split()),
        )

    def unwanted(self, contents: Sequence[str]) -> Callable[[], str]:
        """What people leave out. `contents` are the items of the rows' own lists, such as ingredients."""
        items = [words[-2:] for item in contents if (words := _words(item))]
        return self._sampler(
            (6 if items else 0, lambda: self.random.choice(items)[-self.random.choice((1, 1, 2)) :]),
            (3, lambda: self._head(most=1)),
            (2, self._detail),
            (1, self._tag),
        )

    def traits(self, stock: Sequence[str]) -> Callable[[], str]:
        """What rows may be, though no property says so."""
        listed = self.listed(stock)
        return self._sampler((3, lambda: listed().split()), (2, self._quality))

    def listed(self, stock: Sequence[str]) -> Callable[[], str]:
        """One of some phrases, as it stands. One with a word that means something else on this site is passed over."""
        free = [each for each in stock if self.reserved.isdisjoint(each.split())]
        return lambda: self.random.choice(free or stock)

    def extremes(self, said: Container[str], *, with_noun: bool) -> Callable[[], str]:
        """Superlatives that none of the site's properties measures, and so can only be searched for: "softest rug"."""
        words = [each for each in PARTS["extremes"] if each not in said and self.reserved.isdisjoint(each.split())]
        noun = self._sampler((1, lambda: self._head(most=1))) if with_noun else str
        return lambda: f"{self.random.choice(words)} {noun()}".strip()

    def _sampler(self, *shapes: tuple[int, Callable[[], list[str]]]) -> Callable[[], str]:
        pick = picker([shape for _, shape in shapes], [weight for weight, _ in shapes], self.random)

        def sample() -> str:
            while not (words := self._trimmed(pick()())):
                pass
            return " ".join(words)

        return sample

    def _is_free(self, word: str) -> bool:
        return word not in FUNCTION_WORDS and word not in self.reserved and english.singular(word) not in self.reserved

    def _trimmed(self, words: list[str]) -> list[str]:
        """A search starts and ends with words of its own."""
        own = [at for at, word in enumerate(words[:LONGEST]) if self._is_free(word) and word[0].isalnum()]
        kept = words[own[0] : own[-1] + 1] if own else []
        return kept if any(word[0].isalpha() for word in kept) else []

    def _name(self) -> list[str]:
        return self.random.choice(self.names) if self.names else self.inventor.maker("product")().split()

    def _head(self, most: int = 3) -> list[str]:
        """The noun that a name is built on, before any "with" or "for", perhaps with the words that lead up to it."""
        words = self._name()
        end = next((at for at, word in enumerate(words) if at and word in english.PREPOSITIONS), len(words))
        head = words[:end][-self.random.choice((1, 1, 2, 2, 3)[: 2 * most]) :]
        return english.plural(" ".join(head)).split() if self.random.random() < 0.25 else head

    def _stretch(self) -> list[str]:
        words = self._name()
        start = self.random.randrange(len(words))
        return words[start : start + self.random.randint(1, 4)]

    def _tag(self) -> list[str]:
        return self.random.choice(self.tags) if self.tags else self._quality()

    def _detail(self) -> list[str]:
        return [self.random.choice(self.details)] if self.details else self._head(most=1)

    def _quality(self) -> list[str]:
        return self.random.choice(PARTS["qualities"]).split() if self.random.random() < 0.6 else self._detail()

    def _specification(self) -> list[str]:
        shape = self.random.choice(PARTS["specifications"])
        return re.sub("N", lambda _: str(self.random.choice((2, 3, 4, 5, 8, 12, 16, 32, 50, 1.5))), shape).split()

    def _code(self) -> list[str]:
        letters, number = self.inventor.letters, self.random.randint(10, 9999)
        return [
            self.random.choice(
                (f"{letters()}-{number}", f"{letters()[0]}{number}", f"{letters()}-{number}-{letters()}")
            )
        ]


def _words(text: str) -> list[str]:
    return UNSAYABLE.sub("", text.lower().translate(TYPOGRAPHY)).strip(" .").split()
