"""Values for a template's slots: the words, and the ThingTalk that the parser's own readers make of them."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from random import Random

from annotations.function_words import content_words
from annotations.phrases import Category
from askschema import english
from askschema.schema import PRICE_LEVELS, Field, Kind, Table
from askschema.thingtalk import ast, match
from askschema.thingtalk.units import UNITS
from askschema.values import READ_KINDS, Period, compare, read_quantity
from askschema.values.numbers import ORDINALS, SMALL
from pipeline.synthesis import quantity_values as say
from pipeline.synthesis import word_lists
from pipeline.synthesis.facets import Facet
from pipeline.synthesis.invented import Inventor
from pipeline.synthesis.text_values import brand_sampler, definite_sampler, spoken, text_sampler

POOL = 200
WITH_UNIT = re.compile(r"([\d.,]+) [a-z]+")


@dataclass(frozen=True, slots=True)
class Drawn:
    """A value that a slot drew."""

    words: str
    value: ast.Value | Period
    field: Field | None = None
    match: ast.Condition | None = None  # the condition that the facet has this value

    @property
    def name(self) -> str:
        """The words as a program holds them."""
        return self.words.removeprefix("the ")

    @property
    def constant(self) -> ast.Value:
        return self.value.start if isinstance(self.value, Period) else self.value

    @property
    def size(self) -> float:
        """Orders the two ends of a range. It is 0 for what has no order."""
        match self.constant:
            case ast.Number(size) | ast.Money(size):
                return size
            case ast.Date(int(year), month, day):
                return year * 400 + (month or 0) * 32 + (day or 0)
            case ast.Measure(amount, unit):
                return amount * UNITS[unit].factor
            case ast.Member(name):
                return PRICE_LEVELS.index(name) + 1
            case ast.Time(hour, minute):
                return hour * 60 + minute
        return 0.0

    def follows(self, other: "Drawn") -> bool:
        """Whether it can end a range that the other begins."""
        units = {getattr(each.value, "unit", None) or getattr(each.value, "currency", None) for each in (self, other)}
        return self.size > other.size > 0 and len(units) == 1 and (self.words in SMALL) == (other.words in SMALL)


Sampler = Callable[[], Drawn]


def drawn_text(words: str, field: Field | None = None, namespace: str = "") -> Drawn:
    name = words.removeprefix("the ")
    return Drawn(words, ast.Text(name), field, match(field, name, namespace) if field else None)


def facet_sampler(facet: Facet, attribute: str, nouns: list[str], namespace: str, inventor: Inventor) -> Sampler | None:
    """What draws a facet's values for a slot such as `{date.year}`. `nouns` are the table's."""
    if attribute == "element":
        return _element_sampler(facet, inventor.random)
    if attribute == "scale":
        scale = facet.field.scale or 5
        return lambda: Drawn(f"{scale:g}", ast.Number(scale))
    if facet.field.kind in READ_KINDS:
        return _quantity_sampler(facet, attribute, inventor.random)
    words = _words_sampler(facet, attribute, nouns, inventor)
    return words and (lambda: drawn_text(words(), facet.field, namespace))


def _words_sampler(facet: Facet, attribute: str, nouns: list[str], inventor: Inventor) -> Callable[[], str] | None:
    if facet.words:
        return facet.words.get(attribute, facet.words["value"])
    match attribute:
        case "street":
            return inventor.street
        case "landmark":
            return inventor.landmark
        case "chained":
            return brand_sampler(facet, nouns, inventor)
        case "definite":
            return definite_sampler(facet, nouns, inventor)
    sample = text_sampler(facet, nouns, inventor, general=attribute == "general")
    if sample and attribute == "brief":  # short enough to take a possessive
        return lambda: min(sample(), sample(), sample(), key=lambda words: max(words.count(" "), 1))
    return sample


def _quantity_sampler(facet: Facet, attribute: str, random: Random) -> Sampler | None:
    sayer = say.SAYERS.get(attribute, say.say_bound if facet.field.kind == Kind.DATE else say.say_quantity)
    pool = [drawn for _ in range(POOL) if (drawn := _read(facet, sayer(facet, random)))]
    if attribute == "lower":  # its unit is said once, after the range's upper end
        pool = [replace(drawn, words=found[1]) for drawn in pool if (found := WITH_UNIT.fullmatch(drawn.words))]
    return partial(random.choice, pool) if pool else None


def _element_sampler(facet: Facet, random: Random) -> Sampler | None:
    """The first or last word of one of the texts in a list."""
    if facet.owner.kind != Kind.TEXT:
        return None
    texts = [spoken(str(value)).split() for value, _ in facet.data.values[:POOL]]
    ends = [word for text in texts if len(text) > 1 for word in (text[0], text[-1])]
    words = [word for word in ends if word.isalpha() and not facet.says(Category.COUNTS, word)]
    return (lambda: drawn_text(random.choice(words))) if words else None


def specimen(facet: Facet | None, namespace: str) -> Drawn:
    """Some value of a facet's type."""
    if facet is None or facet.field.kind not in READ_KINDS:
        return drawn_text("x", facet.field if facet else None, namespace)
    sayer = say.say_day if facet.field.kind == Kind.DATE else say.say_quantity
    return next(drawn for seed in count() if (drawn := _read(facet, sayer(facet, Random(seed)))))


def _read(facet: Facet, words: str) -> Drawn | None:
    value = read_quantity(facet.field, words.removeprefix("the "))
    if value is None:
        return None
    return Drawn(words, value, facet.field, compare(facet.operand, facet.field, "is", value))


def free_samplers(inventor: Inventor, said: frozenset[str], main: Table) -> dict[str, Sampler]:
    """The `{draw.x}` slots. `said` holds every word of the domain's phrases."""
    random, numbers = inventor.random, word_lists.load("quantities")

    def few() -> Drawn:
        number = random.choice(numbers["few"])
        return Drawn(say.say_number(number, random), ast.Number(number))

    def ordinal(ranks: list[int]) -> Drawn:
        number = random.choice(ranks)
        word = ORDINALS[number - 1]
        return Drawn(f"{number}{word[-2:]}" if random.random() < 0.3 else word, ast.Number(number))

    def of_text(sample: Callable[[], str]) -> Sampler:
        return lambda: drawn_text(sample())

    makers: dict[str, Callable[[], str]] = {
        "place": inventor.place,
        "town": inventor.town,
        "country": inventor.country,
        "landmark": inventor.landmark,
        "person": inventor.person,
        "thing": inventor.maker("thing"),
        "noise": inventor.noise,
    }
    unstated = _unstated(said, main)
    makers |= {name: partial(random.choice, texts) for name, texts in unstated.items() if texts}
    counts: dict[str, Sampler] = {
        "few": few,
        "ordinal": partial(ordinal, numbers["ranks"]),
        "rank": partial(ordinal, numbers["picks"]),
    }
    return counts | {name: of_text(make) for name, make in makers.items()}


def _unstated(said: frozenset[str], main: Table) -> dict[str, list[str]]:
    """What this site doesn't speak of, for the questions that its agent must decline."""
    lists = word_lists.load("unstated")

    def unsaid(name: str) -> list[str]:
        return [text for text in word_lists.for_table(lists[name], main) if said.isdisjoint(content_words(text))]

    return {
        "aspect": unsaid("aspects") + unsaid("amounts"),
        "amount": unsaid("amounts"),
        "feature": unsaid("features"),
        "foreign": [things for things in lists["foreign"] if said.isdisjoint(english.singular(things).split())],
    }
