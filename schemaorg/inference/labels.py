"""Words for classes and properties, derived from their names by rule."""

import re
from functools import lru_cache

from askschema.english import PARTICLES
from askschema.schema import Kind

_WORD = re.compile(r"\d+[A-Z](?=[A-Z])|[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+")
_LEADING = frozenset({"has", "in", "by", "is", "serves", "knows", "aggregate"})
_TRAILING = frozenset({"value", "content", "feature", "specification", "text"})
_VAGUE = frozenset({"body", "count", "section", "name", "type", "term", "id"})  # these need the word before them
_COMPOUND = re.compile(r"\b(check|pick|drop|log)(in|out|up|off)\b")


@lru_cache(maxsize=4096)
def words(name: str) -> str:
    """ "tv series" for TVSeries."""
    return " ".join(_WORD.findall(name)).lower() or name.lower()


def field_labels(kinds: dict[str, Kind], classes: tuple[str, ...]) -> dict[str, str]:
    """A short label for each field of a table, or its whole name in words where two would share one."""
    own_words = {word for name in classes for word in words(name).split()}
    short = {name: _label(name, kind, own_words) for name, kind in kinds.items()}
    labels = {}
    for name, label in short.items():
        rivals = [other for other in short if short[other] == label]
        keeps_it = name == min(rivals, key=lambda other: (other != "id", other.count("."), "aggregate" not in other))
        labels[name] = label if keeps_it else " ".join(dict.fromkeys(words(name).split()))
    return labels


def _label(name: str, kind: Kind, own_words: set[str]) -> str:
    if name == "id":
        return "name"
    if name == "geo":
        return "address"
    outer, _, last = name.rpartition(".")
    if outer == "additionalProperty":
        return words(last)
    if outer and last in ("ratingValue", "value", "text", "name"):
        outer, last = "", outer
    if outer and last == "unitText":
        return f"{words(outer).split()[-1]} period"
    parts = words(last).split()
    if parts[0] == "num":
        parts[:1] = ["number"] if parts[1:2] == ["of"] else ["number", "of"]
    is_prefix = parts[0] in own_words or parts[0] in words(outer).split()[:1]
    is_prefix = is_prefix and len(parts) > 1 and parts[1] not in _VAGUE and kind is not Kind.BOOLEAN
    if len(parts) > 1 and parts[-1] not in PARTICLES and (parts[0] in _LEADING or is_prefix):
        parts = parts[1:]
    if len(parts) > 1 and parts[-1] in _TRAILING:
        parts = parts[:-1]
    return _COMPOUND.sub(r"\1-\2", " ".join(parts))
