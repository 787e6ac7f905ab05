"""One comparison in words."""

import re
from enum import Enum, auto
from typing import NamedTuple

from askschema.answers.formats import constant, member_of
from askschema.answers.names import noun
from askschema.english import PARTICLES, is_plural, plural, singular, third_person, with_article
from askschema.schema import ANSWER, LIKE, WORDS, Field, Kind
from askschema.store.lifetimes import CLOSING
from askschema.store.words import STREET_WORDS, address_words
from askschema.thingtalk import ast
from askschema.thingtalk.checker import ORDERED
from askschema.thingtalk.trees import origin_of, words_of
from askschema.values.moments import show_day

DIET = "suitableForDiet"
# By operator, then negation.
AMOUNTS = {">=": ("at least ", "less than "), "<=": ("at most ", "more than "), "==": ("", "other than ")}
_COUNTS = {">=": ("at least ", "fewer than "), "<=": ("at most ", "more than "), "==": ("exactly ", "other than ")}
_TIMES = {">=": ("{at} or after ", "before "), "<=": ("{at} or before ", "after "), "==": ("{at} ", "not {at} ")}
_INSTANTS = {">=": ("from ", "before "), "<=": ("up to ", "after "), "==": ("", "not ")}
_OPEN = {">=": ("until", "before"), "<=": ("by", "after")}
_LEVELS = {">=": ("{} or dearer", "below {}"), "<=": ("{} or cheaper", "above {}")}
_DISTANCES = {">=": ("at least", "less than"), "<=": ("within", "more than"), "==": ("exactly", "not exactly")}


class Form(Enum):
    """How a clause attaches to its noun."""

    AFTER_SINGULAR = auto()  # a hotel with a pool
    AFTER_PLURAL = auto()  # hotels with a pool
    SINGULAR = auto()  # the hotel has a pool
    PLURAL = auto()  # the hotels have a pool

    @property
    def is_predicate(self) -> bool:
        return self in (Form.SINGULAR, Form.PLURAL)


class Clause(NamedTuple):
    """`verb head tail`. Clauses that differ only in their tails are said as one."""

    verb: str  # in its base form: "be", "have", "accept"; "be that" keeps its verb after a noun
    head: str
    tail: str = ""
    negated: bool = False

    def say(self, form: Form, relative: str = "that") -> str:
        rest = f"{self.head} {self.tail}".strip()
        if not form.is_predicate and self.verb == "be":
            return f"not {rest}" if self.negated else rest
        if not form.is_predicate and self.verb == "have":
            return f"{'without' if self.negated else 'with'} {rest}"
        one = form in (Form.SINGULAR, Form.AFTER_SINGULAR)
        if self.verb.partition(" ")[0] == "be":
            verb = "is" if one else "are"
            verb = f"{verb} not" if self.negated else verb
        elif self.negated:
            verb = f"{'does' if one else 'do'} not {self.verb}"
        else:
            verb = third_person(self.verb) if one else self.verb
        return f"{'' if form.is_predicate else relative} {verb} {rest}".strip()


def counted_noun(field: Field) -> str | None:
    """What a number counts, in the plural: "reviews" for a review count."""
    things = field.label.removeprefix("number of ").removesuffix(" count")
    return plural(things) if things != field.label and field.kind is Kind.NUMBER else None


def boolean_clause(field: Field, holds: bool) -> Clause:
    first, _, rest = field.label.partition(" ")
    if first in ("on", "in", "for"):  # "on sale"
        return Clause("be that", field.label, negated=not holds)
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


def price_adjective(level: object) -> str:
    return constant(level).replace("moderate", "moderately priced")


def adjective(field: Field, value: object) -> str | None:
    """The word for having a value, where one can stand before a noun."""
    if isinstance(value, ast.Member) and field.kind is Kind.PRICE_LEVEL:
        return price_adjective(value)
    if isinstance(value, ast.Member) and field.name == DIET:
        return member_of(field, value.name)
    words = words_of(value)
    if words and field.name.endswith("Cuisine") and re.fullmatch(r"[^\W\d]+([ -][^\W\d]+)?", words):
        return words.title() if words.islower() else words
    return None


def count_clause(things: str, operator: str, negated: bool, number: float, detail: str = "") -> Clause:
    if (operator, negated, number) in ((">=", True, 1), ("==", False, 0), ("<=", False, 0)):
        return Clause("have", f"no {plural(things)}{detail}")
    if (operator, negated, number) in (("==", True, 0), ("<=", True, 0)):
        operator, negated, number = ">=", False, 1
    amount = f"one {singular(things)}" if number == 1 else f"{constant(ast.Number(number))} {plural(things)}"
    return Clause("have", f"{_COUNTS[operator][negated]}{amount}{detail}")


def near_clause(field: Field, place: str, negated: bool) -> Clause:
    if is_own_address(field):
        return Clause("be", "near", place, negated)
    return Clause("have", f"{with_article(noun(field))} near", place, negated)


def is_own_address(field: Field) -> bool:
    return field.name == "geo" or field.name.startswith(("address.", "location"))


def distance_clause(distance: ast.Distance, operator: str, negated: bool, value: object) -> Clause:
    bound = _DISTANCES[operator][negated]
    return Clause(
        "be", f"{bound} {constant(value)} {'of' if bound == 'within' else 'from'} {constant(distance.origin)}"
    )


def field_clause(field: Field, operator: str, negated: bool, value: object) -> Clause:
    if isinstance(value, ast.Boolean):
        return boolean_clause(field, value.value != negated)
    if field.kind is Kind.HOURS:
        if operator in _OPEN:
            return Clause("be", "open", f"{_OPEN[operator][negated]} {constant(value)}")
        return Clause("be", "open", "now" if isinstance(value, ast.Now) else _when("==", False, value), negated)
    if isinstance(value, ast.Member) and field.kind is Kind.ENUM:
        return _member_clause(field, negated, value)
    if isinstance(value, ast.Number) and field.kind is Kind.MONEY and field.unit:
        value = ast.Money(value.value, field.unit)
    if field.kind not in ORDERED:
        return _words_clause(field, negated, value)
    if field.kind is Kind.PRICE_LEVEL:
        if operator == "==":
            return Clause("be that", "", price_adjective(value), negated)
        return Clause("be", "priced", _LEVELS[operator][negated].format(constant(value)))
    if field.kind in (Kind.DATE, Kind.TIME):
        if field.name == CLOSING and isinstance(value, ast.Now) and operator != "==":
            return Clause("be that", "closed" if (operator == "<=") != negated else "still open")
        first, _, rest = field.label.partition(" ")
        if first in ("start", "end") and rest in ("date", "time"):
            return Clause(first, "", _when(operator, negated, value))
        if first == "date" and rest.endswith("ed"):
            return Clause("be", rest, _when(operator, negated, value))
        return Clause("have", with_article(noun(field)), _when(operator, negated, value))
    if (things := counted_noun(field)) and isinstance(value, ast.Number):
        return count_clause(things, operator, negated, value.value)
    amount = AMOUNTS[operator][negated] + constant(value)
    if field.name == "totalTime":
        return Clause("take", "", amount)
    if field.name.startswith("nutrition.") and field.name.endswith("Content"):
        return Clause("have", "", f"{amount} of {noun(field)}")
    if field.name == "nutrition.calories":
        return Clause("have", "", amount)
    return Clause("have", f"{with_article(noun(field))} of", amount)


def event_clause(field: Field, operator: str, negated: bool, value: object) -> Clause:
    """A test of an event's start, which the store takes to be about all the time that it is on."""
    if isinstance(value, ast.Now):
        if operator == "==":
            return Clause("be that", "under way", negated=negated)
        if negated and operator == "<=":
            return Clause("be that", "still to come")
        return Clause("be that", "over", negated=operator == ">=" and not negated)
    is_time = isinstance(value.start if isinstance(value, ast.Period) else value, ast.Time)
    if operator == "==" and not is_time:
        return Clause("take", "place", _when(operator, False, value), negated)
    if operator == ">=" and not negated and not is_time:
        return Clause("take", "place", _when(operator, negated, value))
    return field_clause(field, operator, negated, value)


def _member_clause(field: Field, negated: bool, value: ast.Member) -> Clause:
    words = member_of(field, value.name)
    if field.name == DIET or field.label.endswith(("availability", "condition", "status", "attendance mode")):
        return Clause("be that", "", words, negated)
    return Clause("have", f"the {noun(field)}", words, negated)


def _when(operator: str, negated: bool, value: object) -> str:
    words, start = constant(value), origin_of(value)
    if isinstance(value, ast.Period):
        return f"not {words}" if negated else words
    if isinstance(start, ast.Now | ast.Edge):
        if operator == "==":
            words = "today" if words == "now" else show_day(value)
        is_past = isinstance(start, ast.Now) and isinstance(value, ast.Sum) and value.sign == "-"
        return _INSTANTS[operator][negated].replace("from", "since" if is_past else "from") + words
    at = "on"
    if isinstance(start, ast.Time):
        at = "at"
    elif isinstance(start, ast.Date) and not start.day:
        at = "in"
    return _TIMES[operator][negated].format(at=at) + words


def _preposition(place: str) -> str:
    words = address_words(place)
    if set(STREET_WORDS).isdisjoint(words[1:]):
        return "in"
    return "at" if words[0].isdigit() else "on"


def _words_clause(field: Field, negated: bool, value: object) -> Clause:
    words = constant(value)
    if isinstance(value, ast.Here):
        return near_clause(field, "you", negated)
    if field.kind in (Kind.PLACE, Kind.REGION, Kind.COUNTRY) or field.name.endswith("addressLocality"):
        place = constant(ast.Location(words.strip("“”")))
        if is_own_address(field):
            return Clause("be", _preposition(place), place, negated)
        return Clause("have", f"{with_article(noun(field))} {_preposition(place)}", place, negated)
    if field.name == WORDS:
        return Clause("mention" if negated else "match", "", words, negated)
    if field.name == LIKE:
        return Clause("be", "like", words, negated)
    if field.name == ANSWER:
        return Clause("have", "an answer to", words, negated)
    if field.name in ("color", "size"):
        return Clause("come", "in", f"size {words}" if field.name == "size" else words, negated)
    if field.name == "keywords":
        return Clause("be", "tagged", words, negated)
    if field.label == "category":
        return Clause("be", "in the category", words, negated)
    if field.kind is Kind.NAME:
        return Clause("be", "named", words, negated)
    if field.kind is Kind.PROSE:
        return Clause("have", f"{with_article(noun(field))} that mentions", words, negated)
    if field.kind is Kind.LANGUAGE:
        language = words.strip("“”").title()
        return Clause("know", "", language, negated) if "knows" in field.name else Clause("be", "in", language, negated)
    if field.name == "author" or re.match("by[A-Z]", field.name):
        return Clause("be", "by", words, negated)
    if re.match("in[A-Z]", field.name) and field.kind in (Kind.LINK, Kind.ENTITY):
        return Clause("be", f"in the {field.label}", words, negated)
    first, _, rest = field.label.partition(" ")
    if field.label.rpartition(" ")[2] in PARTICLES and rest:
        verb = is_plural(first)
        return Clause(singular(first), rest, words, negated) if verb else Clause("be that", field.label, words, negated)
    return Clause("have", f"the {noun(field)}", words, negated)
