"""Wording with alternatives: `(serves|offers) # [food]`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product

from askschema.errors import AskSchemaError

MAX_EXPANSIONS = 2000
MAX_DEPTH = 20
PIECE = re.compile(r"\{[^{}]*\}|<[^<>]*>|[()\[\]|{}]|[^()\[\]|{}<]+|<")
CLOSING = {"(": ")", "[": "]"}


@dataclass(frozen=True)
class Choice:
    options: tuple["Pattern", ...]


Pattern = tuple[str | Choice, ...]  # `{slots}` and `<singular|plural>` are strings of their own


def read_alternatives(text: str) -> tuple[Pattern, ...]:
    """The patterns that `|` separates at the top level."""
    return _read_group(iter(PIECE.findall(text)), None, 0)


def _read_group(pieces: Iterator[str], closing: str | None, depth: int) -> tuple[Pattern, ...]:
    if depth > MAX_DEPTH:
        raise AskSchemaError(f"Brackets are nested over {MAX_DEPTH} deep. Split the line.")
    options: list[list[str | Choice]] = [[]]
    for piece in pieces:
        if piece == closing:
            break
        if piece in CLOSING:
            inner = _read_group(pieces, CLOSING[piece], depth + 1)
            options[-1].append(Choice((*inner, ()) if piece == "[" else inner))
        elif piece == "|":
            options.append([])
        elif piece in (")", "]", "{", "}"):
            raise AskSchemaError(f"This {piece!r} has no partner. Add it, or remove this one.")
        else:
            options[-1].append(piece)
    else:
        if closing:
            raise AskSchemaError(f"A bracket is left open. Add the missing {closing!r}.")
    return tuple(map(tuple, options))


def expand(pattern: Pattern) -> list[str]:
    """Every wording that a pattern allows."""
    return list(dict.fromkeys(" ".join(text.split()) for text in _spell(pattern)))


def _spell(pattern: Pattern) -> list[str]:
    columns = [
        [piece] if isinstance(piece, str) else [text for option in piece.options for text in _spell(option)]
        for piece in pattern
    ]
    texts = ["".join(row) for row in islice(product(*columns), MAX_EXPANSIONS + 1)]
    if len(texts) > MAX_EXPANSIONS:
        raise AskSchemaError(f"One phrase spells out to over {MAX_EXPANSIONS} wordings. Split it.")
    return texts
