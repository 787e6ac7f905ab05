"""The words that people use for a text value: the site's own, whole or in part, and invented ones."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from random import Random

from annotations import english
from annotations.phrases import Category
from askschema.reading.words import TYPOGRAPHY
from askschema.schema import Kind
from pipeline.synthesis.columns import Column
from pipeline.synthesis.invented import CITY_NAMED_STATES, Inventor

LONGEST = 8  # words
ASIDES = re.compile(r"\s*[(\[].*|\s+-\s.*|,? (?:inc|corp|corporation|co|ltd|llc|plc)\.?$|[\"\\{}<>|#]")
# People ask for "olive oil", not for "2 tbsp of olive oil".
AMOUNT = re.compile(
    r"^[\d/.½¼¾⅓ -]+ ?(?:(?:cup|tbsp|tsp|t\w+spoon|g|kg|ml|oz|ounce|lb|pound|clove|can)s?\.? )?(?:of )?"
)
ENOUGH_VALUES = 300
MOST_BRANDS, BRAND_WEIGHT = 150, 4
LANGUAGES = "dutch polish korean hindi turkish russian hebrew finnish portuguese mandarin german czech".split()


def spoken(value: str) -> str:
    """A stored value as it stands in a question, or "" if it wouldn't."""
    words = ASIDES.sub("", value.lower().translate(TYPOGRAPHY)).strip(" .,!?:;").removeprefix("the ").split()
    return (
        " ".join(words)
        if len(words) <= LONGEST and re.search(r"\w", " ".join(english.content_words(" ".join(words))))
        else ""
    )


def text_sampler(column: Column, nouns: list[str], inventor: Inventor) -> Callable[[], str]:
    random, kind = inventor.random, column.field.kind
    if kind in (Kind.PHONE, Kind.EMAIL):
        return inventor.phone if kind == Kind.PHONE else inventor.email
    counted = [(str(value), count) for value, count in column.data.values]
    counted += [(phrase.text, 1) for phrase in column.phrases.get(Category.EXAMPLE, ())]
    if column.is_open_list:
        counted = [(AMOUNT.sub("", text).partition(",")[0], count) for text, count in counted]
    if kind == Kind.PROSE:
        counted = [(word, 1) for text, _ in counted[:500] for word in re.findall(r"\b[a-z]{4,}\b", text)]
    own = {words: count for value, count in counted if (words := _without_noun(spoken(value), nouns, kind))}
    if kind == Kind.REGION:  # "new york" is the city
        own = {words: count for words, count in own.items() if words not in CITY_NAMED_STATES}
    if kind == Kind.NAME and "geo" in column.table.by_name:
        own |= _brands(own, nouns)
    own = {words: count for words, count in own.items() if not _misleads(words, column)}
    values, weights = list(own), list(accumulate(count**0.6 for count in own.values()))
    invent, invented_share = _inventions(column, inventor)
    if kind in (Kind.NAME, Kind.ENTITY, Kind.LINK) and len(values) < ENOUGH_VALUES and invented_share > 0.1:
        invented_share = 0.5
    # "kettles", "engineers", "with a pool"
    is_facility = kind == Kind.ENTITY and column.says(Category.PROPERTY, "a #")
    by_last_word = is_facility or Category.IDENTITY in column.phrases
    shortened = 0.5 if by_last_word else 0.3 if kind in (Kind.NAME, Kind.ENTITY, Kind.TEXT) else 0.0

    def sample() -> str:
        roll = random.random()
        if roll < invented_share or not values:
            return invent()
        value = random.choices(values, cum_weights=weights)[0]
        part = _shorten(value, 0.1 if by_last_word else 0.7, random) if roll > 1 - shortened else value
        return value if _misleads(part, column) else part

    return sample


def _misleads(words: str, column: Column) -> bool:
    """Whether they are the property's own name, or a kind of row: "pizza" is not the name of Pizza Corner."""
    return words in column.rivals or words[:-1] in column.rivals or column.says(Category.BASE, words)


def _without_noun(value: str, nouns: list[str], kind: Kind) -> str:
    """In "the ritz hotel", the name is "ritz"."""
    return value.removesuffix(f" {nouns[0]}") if kind in (Kind.NAME, Kind.TEXT) and nouns else value


def _brands(names: dict[str, int], nouns: list[str]) -> dict[str, int]:
    """The first words that a chain's branches share, which is all that people say of them."""
    starts = Counter(" ".join(name.split()[:size]) for name in names for size in (1, 2) if name.count(" ") >= size)
    return {
        start: names.get(start, 0) + BRAND_WEIGHT * branches
        for start, branches in starts.most_common(MOST_BRANDS)
        if branches > 2 and start.split()[0] not in nouns and _stands_alone(start.split())
    }


def _stands_alone(words: list[str]) -> bool:
    dangling = any(word in english.FUNCTION_WORDS or not word[0].isalnum() for word in (words[0], words[-1]))
    return not dangling and len("".join(words)) > 3


def _shorten(value: str, from_start: float, random: Random) -> str:
    words = value.split()
    size = random.randint(1, max(len(words) - 1, 1))
    kept = words[:size] if random.random() < from_start else words[-size:]
    return " ".join(kept).strip(",:;") if _stands_alone(kept) else value


def _inventions(column: Column, inventor: Inventor) -> tuple[Callable[[], str], float]:
    """What makes up values for a column, and the share of values that it makes."""
    field, classes = column.field, (column.table.name, *column.table.ancestors)
    subject = classes if field.kind == Kind.NAME else (field.target,)
    if field.kind == Kind.PLACE:
        return inventor.place, 0.6
    if field.name.endswith("addressLocality"):
        makers = [inventor.town, inventor.town_in_area] * 4
        if "geo" not in column.table.by_name:  # the city then stands for the whole address
            makers += [inventor.state, inventor.state, inventor.country]
        return lambda: inventor.random.choice(makers)(), 0.6
    if field.kind in (Kind.REGION, Kind.COUNTRY):
        return inventor.state if field.kind == Kind.REGION else inventor.country, 0.3
    if field.kind == Kind.LANGUAGE:
        return lambda: inventor.random.choice(LANGUAGES), 0.2
    if field.kind == Kind.CODE:
        return lambda: str(inventor.random.randint(10_000, 99_999)), 0.0
    if "Person" in subject or (column.lacking and field.kind == Kind.ENTITY):
        return inventor.person, 0.25
    if "Organization" in subject or "Brand" in subject:
        return inventor.organization, 0.2
    if "Event" not in subject and field.kind == Kind.NAME and Category.IDENTITY in column.phrases:
        return inventor.thing, 0.15
    if "CreativeWork" in subject or "Event" in subject or field.kind == Kind.LINK:
        return inventor.title, 0.2
    return inventor.thing, 0.2 if field.kind == Kind.NAME else 0.02
