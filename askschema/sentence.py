"""Splitting a question into words."""

import re
import unicodedata
from dataclasses import dataclass

MAX_QUESTION = 500  # characters
EMAIL = r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
PHONE = r"\+\d[\d ()-]{7,18}\d|\(?\b\d{3}[) .-]{1,2}\d{3}[ .-]\d{4}\b"
CODE = r"\b(?=[a-z-]*\d)[a-z][a-z\d]*(?:-[a-z\d]+){2,}"  # ab-100-xl
WORD = re.compile(rf"(?P<email>{EMAIL})|(?P<phone>{PHONE})|{CODE}|\d+(?:[.,:/]\d+)*|(?<![\w])\.\d+|'s\b|[^\W\d_]+|\S")
STAND_INS = {"email": "@", "phone": "#"}
TYPOGRAPHY = str.maketrans("“”‘’`–—", "\"\"'''--")
CLOSING_MARKS = re.compile(r"[\s?!]+$|\s*\.+$")


@dataclass(frozen=True)
class Sentence:
    text: str  # lower case, with no closing mark
    words: tuple[str, ...]  # an address or a phone number is one stand-in word
    offsets: tuple[tuple[int, int], ...]

    def span(self, start: int, end: int) -> str:
        return self.text[self.offsets[start][0] : self.offsets[end - 1][1]]

    def name(self, start: int, end: int) -> str:
        """A span with the signs that cling to it, as in .net, c++ and c#."""
        first, last = self.offsets[start][0], self.offsets[end - 1][1]
        dot = "." if self.text[:first].rpartition(" ")[2] == "." else ""
        rest = self.text[last:]
        return dot + self.text[first:last] + rest[: len(rest) - len(rest.lstrip("+#"))]

    def before(self, start: int) -> str:
        return self.text[: self.offsets[start][0]].rstrip()

    def after(self, end: int) -> str:
        return self.text[self.offsets[end - 1][1] :].lstrip()


def split(question: str, whole: bool = False) -> Sentence:
    """With `whole`, the text keeps its closing mark."""
    text = " ".join(unicodedata.normalize("NFC", question).translate(TYPOGRAPHY).lower().split())
    text = text if whole else CLOSING_MARKS.sub("", text, count=1)
    found = list(WORD.finditer(text))
    words = tuple(STAND_INS[word.lastgroup] if word.lastgroup else word[0] for word in found)
    return Sentence(text, words, tuple(word.span() for word in found))
