"""One comparison in words."""

from enum import Enum, auto
from typing import NamedTuple

from askschema.answers.english import PARTICLES, is_plural, noun, plural, singular, with_article
from askschema.answers.formats import constant
from askschema.schema import Field, Kind
from askschema.thingtalk import ast
from askschema.thingtalk.checker import ORDERED

# By operator, then negation.
AMOUNTS = {">=": ("at least ", "less than "), "<=": ("at most ", "more than "), "==": ("", "other than ")}
_COUNTS = {">=": ("at least ", "fewer than "), "<=": ("at most ", "more than "), "==": ("exactly ", "other than ")}
_TIMES = {">=": ("{at} or after ", "before "), "<=": ("{at} or before ", "after "), "==": ("{at} ", "not {at} ")}
_INSTANTS = {">=": ("from ", "before "), "<=": ("up to ", "after "), "==": ("", "not ")}
_LEVELS = {">=": ("{} or dearer", "below {}"), "<=": ("{} or cheaper", "above {}")}
_DISTANCES = {">=": ("at least", "less than"), "<=": ("within", "more than"), "==": ("exactly", "not exactly")}


class Form(Enum):
    """How a clause attaches: "hotels with a pool", "a hotel with a pool", or "the hotel has a pool"."""

    AFTER_PLURAL = auto()
    AFTER_SINGULAR = auto()
    PREDICATE = auto()


class Clause(NamedTuple):
    """`verb head tail`. Clauses that differ only in their tails are said as one."""

    verb: str  # in its base form: "be", "have", "accept"; "be that" keeps its verb after a noun
    head: str
    tail: str = ""
    negated: bool = False

    def say(self, form: Form) -> str:
        rest = f"{self.head} {self.tail}".strip()
        if form is not Form.PREDICATE and self.verb == "be":
            return f"not {rest}" if self.negated else rest
        if form is not Form.PREDICATE and self.verb == "have":
            return f"{'without' if self.negated else 'with'} {rest}"
        one = form is not Form.AFTER_PLURAL
        if self.verb.partition(" ")[0] == "be":
            verb = ("is" if one else "are") + " not" * self.negated
        elif self.negated:
            verb = f"{'does' if one else 'do'} not {self.verb}"
        else:
            verb = self.verb if not one else "has" if self.verb == "have" else plural(self.verb)
        return f"{'' if form is Form.PREDICATE else 'that '}{verb} {rest}".strip()


def boolean_clause(field: Field, holds: bool) -> Clause:
    first, _, rest = field.label.partition(" ")
    if rest.endswith("ed") and rest.isalpha() and first not in ("is", "has"):  # "pets allowed"
        if rest in ("allowed", "required", "accepted", "included", "offered"):
            verb = rest[:-1] if rest in ("required", "included") else rest[:-2]
            return Clause(verb, first, negated=not holds)
        return Clause("be that", field.label, negated=not holds)
    if rest and is_plural(first) and first not in ("is", "has"):  # "accepts reservations"
        return Clause(singular(first), rest, negated=not holds)
    described = field.name.rpartition(".")[2].startswith("is") or first.endswith(("ed", "ble", "free", "ly"))
    if described or rest.endswith(("free", "ble", "friendly", "proof")) or first in ("vegan", "organic", "waterproof"):
        return Clause("be that", field.label.removeprefix("is "), negated=not holds)
    return Clause("have", field.label.removeprefix("has "), negated=not holds)


def count_clause(things: str, operator: str, negated: bool, number: float, detail: str = "") -> Clause:
    if (operator, negated, number) in ((">=", True, 1), ("==", False, 0), ("<=", False, 0)):
        return Clause("have", f"no {plural(things)}{detail}")
    amount = f"one {singular(things)}" if number == 1 else f"{constant(ast.Number(number))} {plural(things)}"
    return Clause("have", f"{_COUNTS[operator][negated]}{amount}{detail}")


def distance_clause(distance: ast.Distance, operator: str, negated: bool, value: object) -> Clause:
    bound = _DISTANCES[operator][negated]
    return Clause(
        "be", f"{bound} {constant(value)} {'of' if bound == 'within' else 'from'} {constant(distance.origin)}"
    )


def field_clause(field: Field, operator: str, negated: bool, value: object) -> Clause:
    if isinstance(value, ast.Boolean):
        return boolean_clause(field, value.value != negated)
    if field.kind is Kind.HOURS:
        return Clause(
            "be", "open", _when("==", False, value).replace("today", "now", isinstance(value, ast.Now)), negated
        )
    if field.kind not in ORDERED:
        return _words_clause(field, negated, value)
    if field.kind is Kind.PRICE_LEVEL:
        if operator == "==":
            return Clause("be", "priced as", constant(value), negated)
        return Clause("be", "priced", _LEVELS[operator][negated].format(constant(value)))
    if field.kind in (Kind.DATE, Kind.TIME):
        first, _, rest = field.label.partition(" ")
        if first == "date" and rest.endswith("ed"):
            return Clause("be", rest, _when(operator, negated, value))
        return Clause("have", with_article(noun(field)), _when(operator, negated, value))
    things = field.label.removeprefix("number of ").removesuffix(" count")
    if things != field.label and isinstance(value, ast.Number):
        return count_clause(things, operator, negated, value.value)
    return Clause("have", f"{with_article(noun(field))} of", AMOUNTS[operator][negated] + constant(value))


def _when(operator: str, negated: bool, value: object) -> str:
    words, start = constant(value), value
    while isinstance(start, ast.Sum):
        start = start.left
    if isinstance(start, ast.Now | ast.Edge):
        if operator == "==":
            for edge in ("the start of ", "the end of "):
                words = words.removeprefix(edge) if words.endswith(("day", "tomorrow")) else words
            words = "today" if words == "now" else f"on {words}" if words.startswith("the ") else words
        return _INSTANTS[operator][negated] + words
    at = "at" if isinstance(start, ast.Time) else "in" if isinstance(start, ast.Date) and not start.day else "on"
    return _TIMES[operator][negated].format(at=at) + words


def _words_clause(field: Field, negated: bool, value: object) -> Clause:
    words = constant(value)
    if isinstance(value, ast.Here):
        return Clause("be", "near", "you", negated)
    if field.kind in (Kind.PLACE, Kind.REGION, Kind.COUNTRY) or field.name.endswith("addressLocality"):
        place = constant(ast.Location(words.strip("“”")))
        if field.name == "geo" or field.name.startswith(("address.", "location")):
            return Clause("be", "in", place, negated)
        return Clause("have", f"{with_article(noun(field))} in", place, negated)
    if field.kind is Kind.NAME:
        return Clause("be", "named", words, negated)
    if field.kind is Kind.PROSE:
        return Clause("have", f"{with_article(noun(field))} that mentions", words, negated)
    first, _, rest = field.label.partition(" ")
    if field.label.rpartition(" ")[2] in PARTICLES and rest:
        verb = is_plural(first)
        return Clause(singular(first), rest, words, negated) if verb else Clause("be that", field.label, words, negated)
    return Clause("have", f"the {noun(field)}", words, negated)
