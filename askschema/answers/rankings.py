"""Sorts and slices in words: "cheapest first", "the second heaviest tent"."""

from collections.abc import Callable
from typing import NamedTuple

from askschema.answers.formats import constant
from askschema.english import ordinal
from askschema.schema import Field, Kind
from askschema.thingtalk import ast
from askschema.thingtalk.scope import Scope
from askschema.thingtalk.trees import beneath
from askschema.thingtalk.units import UNITS

# By what is sorted: the adjectives for the lowest and for the highest.
_ADJECTIVES = {
    "rating": ("lowest-rated", "highest-rated"),
    "price": ("cheapest", "most expensive"),
    "price range": ("cheapest", "most expensive"),
    "weight": ("lightest", "heaviest"),
    "start date": ("earliest", "latest"),
    "duration": ("shortest", "longest"),
    "total time": ("quickest", "slowest"),
    "publication date": ("oldest", "newest"),
    "posting date": ("oldest", "newest"),
    "date added": ("oldest", "newest"),
    "date changed": ("least recently changed", "most recently changed"),
    "date of last change": ("least recently changed", "most recently changed"),
}


class Superlative(NamedTuple):
    """Being first in a sort: an adjective where there is one, else a phrase for after the noun."""

    adjective: str = ""
    phrase: str = ""

    @property
    def order(self) -> str:
        return f"{self.adjective or self.phrase.removeprefix('with the ')} first"


def extreme(field: Field, highest: bool) -> str:
    if field.kind in (Kind.DATE, Kind.TIME):
        return "latest" if highest else "earliest"
    if field.kind is Kind.MEASURE and (field.name == "distance" or UNITS[field.unit or "s"].base == "s"):
        return "longest" if highest else "shortest"
    return "highest" if highest else "lowest"


def superlative(sort: ast.Sort, field: Field, label: str, things_counted: str | None) -> Superlative:
    """`field` and `label` are those of the sort's key."""
    key, highest = sort.key, sort.descending
    if isinstance(key, ast.Distance):
        adjective = "farthest" if highest else "nearest"
        if isinstance(key.origin, ast.Here):
            return Superlative(adjective)
        return Superlative(phrase=f"{adjective} {'from' if highest else 'to'} {constant(key.origin)}")
    if things_counted:
        return Superlative(phrase=f"with the {'most' if highest else 'fewest'} {things_counted}")
    if label in _ADJECTIVES:
        return Superlative(_ADJECTIVES[label][highest])
    if field.kind in (Kind.NAME, Kind.TEXT, Kind.ENTITY, Kind.LINK, Kind.CODE):
        return Superlative(phrase=f"with the alphabetically {'last' if highest else 'first'} {label}")
    return Superlative(phrase=f"with the {extreme(field, highest)} {label}")


def is_sliced(query: ast.Query) -> bool:
    return isinstance(beneath(query, ast.Project), ast.Slice)


def slice_phrase(window: ast.Slice, first: Superlative, scope: Scope, words_for: Callable[..., str]) -> str:
    """`first` is for the sort under the slice, if there is one. `words_for` gives the noun phrase of some rows."""
    inner, one = beneath(window.query, ast.Project), window.count == 1
    inner = inner.query if isinstance(inner, ast.Sort) else inner
    adjective, phrase = first
    rank = ordinal(window.first) if window.first > 1 else ""
    if rank and not one:
        rank += f" to {ordinal(window.first + window.count - 1)}"
    size = "" if one or rank else str(window.count)
    if (adjective or not phrase) and not is_sliced(inner):
        words = ("the", "" if adjective or rank else "first", size, rank, adjective, words_for(inner, one=one))
        return " ".join(filter(None, words))
    if rank and phrase:
        phrase = phrase.replace("with the ", f"with the {rank} ") if "with the " in phrase else f"{rank} {phrase}"
    if len(scope.tables) == 2:
        things = "pair" if one else "pairs"
    else:
        things = scope.tables[0].label if one else scope.tables[0].plural
    before = "" if phrase else f"{rank} {adjective}".strip() or "first"
    among = "" if isinstance(inner, ast.Source) else f"among {words_for(inner)}"
    return " ".join(filter(None, ("the", size, before, things, phrase, among)))
