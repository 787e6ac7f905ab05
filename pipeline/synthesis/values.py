"""Values for a template's slots: the words, and the ThingTalk that the parser's own readers make of them."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count
from random import Random
from typing import NamedTuple

from annotations.function_words import content_words
from annotations.phrases import Category
from askschema import english
from askschema.schema import Kind, Table
from askschema.thingtalk import ast, match, read_operand, show
from askschema.thingtalk.units import UNITS
from askschema.values import READ_KINDS, Period, compare, read_quantity
from askschema.values.numbers import ORDINALS, SMALL
from pipeline.synthesis import quantity_values as say
from pipeline.synthesis.columns import Column
from pipeline.synthesis.invented import Inventor
from pipeline.synthesis.text_values import brand_sampler, definite_sampler, spoken, text_sampler
from pipeline.synthesis.unstated import AMOUNTS, ASPECTS, FEATURES, FOREIGN, fitting

POOL = 200
WITH_UNIT = re.compile(r"([\d.,]+) [a-z]+")
PLACEHOLDER = "WORDS"


class Drawn(NamedTuple):
    words: str
    value: str  # ThingTalk
    match: str = ""  # the condition that the column has this value
    size: float = 0.0
    unit: str = ""

    def follows(self, other: "Drawn") -> bool:
        is_alike = self.unit == other.unit and (self.words in SMALL) == (other.words in SMALL)
        return self.size > other.size > 0 and is_alike

    def respelt(self, words: str) -> "Drawn":
        value = f'"{words.removeprefix("the ")}"'
        return Drawn(words, value, self.match.replace(self.value, value))


Sampler = Callable[[], Drawn]


def column_sampler(
    column: Column, attribute: str, nouns: list[str], namespace: str, inventor: Inventor
) -> Sampler | None:
    if attribute == "element":
        return _element_sampler(column, inventor.random)
    if attribute == "scale":
        return lambda: Drawn(f"{column.field.scale or 5:g}", "")
    if attribute in ("street", "landmark"):
        return _words_sampler(column, namespace, inventor.street if attribute == "street" else inventor.landmark)
    if attribute in ("chained", "definite"):
        sample = (brand_sampler if attribute == "chained" else definite_sampler)(column, nouns, inventor)
        return sample and _words_sampler(column, namespace, sample)
    if column.field.kind not in READ_KINDS:
        sample = text_sampler(column, nouns, inventor, attribute == "general")
        return sample and _words_sampler(column, namespace, _brief(sample) if attribute == "brief" else sample)
    random = inventor.random
    sayer = say.SAYERS.get(attribute, say.say_bound if column.field.kind == Kind.DATE else say.say_quantity)
    pool = [drawn for _ in range(POOL) if (drawn := _read(column, sayer(column, random)))]
    if attribute == "lower":  # its unit is said once, after the range's upper end
        pool = [drawn._replace(words=found[1]) for drawn in pool if (found := WITH_UNIT.fullmatch(drawn.words))]
    return (lambda: pool[int(random.random() * len(pool))]) if pool else None


def _brief(sample: Callable[[], str]) -> Callable[[], str]:
    """Names that are short enough to take a possessive."""
    return lambda: min(sample(), sample(), sample(), key=lambda words: max(words.count(" "), 1))


def _element_sampler(column: Column, random: Random) -> Sampler | None:
    """A word from the values of a list of texts."""
    texts = [spoken(str(value)).split() for value, _ in column.data.values[:200] if column.owner.kind == Kind.TEXT]
    counted = {phrase.text for phrase in column.phrases[Category.COUNTS]}
    words = [
        word
        for text in texts
        if len(text) > 1
        for word in (text[0], text[-1])
        if word.isalpha() and word not in counted
    ]
    return (lambda: Drawn(word := random.choice(words), f'"{word}"')) if words else None


def specimen(column: Column | None, namespace: str) -> Drawn:
    """Some value of a column's type."""
    if column is None or column.field.kind not in READ_KINDS:
        return _words_sampler(column, namespace, lambda: "x")() if column else Drawn("x", '"x"')
    sayer = say.say_day if column.field.kind == Kind.DATE else say.say_quantity
    return next(drawn for seed in count() if (drawn := _read(column, sayer(column, Random(seed)))))


def _words_sampler(column: Column, namespace: str, sample: Callable[[], str]) -> Sampler:
    before, after = show(match(column.field, PLACEHOLDER, namespace)).split(PLACEHOLDER)

    def draw() -> Drawn:
        words = sample()
        name = words.removeprefix("the ")
        return Drawn(words, f'"{name}"', before + name + after)

    return draw


def _read(column: Column, words: str) -> Drawn | None:
    value = read_quantity(column.field, words.removeprefix("the "))
    if value is None:
        return None
    condition = show(compare(read_operand(column.operand), column.field, "is", value))
    first = value.start if isinstance(value, Period) else value
    return Drawn(
        words, show(first), condition, _size(first), getattr(first, "unit", None) or getattr(first, "currency", "")
    )


def _size(value: ast.Value) -> float:
    """Orders the two ends of a range."""
    match value:
        case ast.Number(size) | ast.Money(size):
            return size
        case ast.Date(int(year), month, day):
            return year * 400 + (month or 0) * 32 + (day or 0)
        case ast.Measure(amount, unit):
            return amount * UNITS[unit].factor
        case ast.Time(hour, minute):
            return hour * 60 + minute
    return 0.0


def free_samplers(inventor: Inventor, said: frozenset[str], main: Table, has_open_list: bool) -> dict[str, Sampler]:
    """The `{draw.x}` slots. `said` holds every word of the domain's phrases."""
    random: Random = inventor.random
    aspects = [aspect for aspect in fitting(ASPECTS, main) if said.isdisjoint(aspect.split())]
    features = (
        [] if has_open_list else [text for text in fitting(FEATURES, main) if said.isdisjoint(content_words(text))]
    )

    def few() -> Drawn:
        number = random.choice((2, 3, 3, 3, 4, 5, 5, 5, 6, 7, 8, 10, 10, 12, 15, 20))
        return Drawn(say.say_number(number, random), str(number))

    def ordinal() -> Drawn:
        number = random.choice((2, 2, 2, 3, 3, 4, 5, 7))
        short = f"{number}{ORDINALS[number - 1][-2:]}"
        return Drawn(short if random.random() < 0.3 else ORDINALS[number - 1], str(number))

    def quoted(sample: Callable[[], str]) -> Sampler:
        return lambda: Drawn(words := sample(), f'"{words}"')

    foreign = [things for things in FOREIGN if said.isdisjoint(english.singular(things).split())]
    makers = {
        "place": inventor.place,
        "town": inventor.town,
        "person": inventor.person,
        "thing": inventor.everyday_thing,
    }
    makers |= {"country": inventor.country, "noise": inventor.noise, "landmark": inventor.landmark}
    amounts = [amount for amount in fitting(AMOUNTS, main) if said.isdisjoint(amount.split())]
    lists = {"aspect": aspects + amounts, "amount": amounts, "feature": features, "foreign": foreign}
    makers |= {name: partial(random.choice, texts) for name, texts in lists.items() if texts}
    return {"few": few, "ordinal": ordinal} | {name: quoted(make) for name, make in makers.items()}
