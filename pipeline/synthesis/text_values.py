"""The words that people use for a text value: the site's own, whole or in part, and invented ones."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from random import Random

from annotations import dictionary
from annotations.function_words import FUNCTION_WORDS, content_words
from annotations.phrases import Category
from askschema import english
from askschema.schema import Kind
from askschema.sentence import TYPOGRAPHY
from pipeline.synthesis.columns import Column
from pipeline.synthesis.invented import CITY_NAMED_STATES, Inventor

LONGEST = 8  # words
ASIDES = re.compile(r"\s*[(\[].*|\s+-\s.*|,? (?:inc|corp|corporation|co|ltd|llc|plc)\.?$|[\"\\{}<>|#]")
# People ask for "olive oil", not for "2 tbsp of olive oil".
AMOUNT = re.compile(
    r"^[\d/.½¼¾⅓ -]+ ?(?:(?:cup|tbsp|tsp|t\w+spoon|g|kg|ml|oz|ounce|lb|pound|clove|can)s?\.? )?(?:of )?"
)
# Names that take "the": any that is stored with it, an institution's, and (second) a venue's.
INSTITUTION = r"the |(?:university|college|school|institute|academy|bank|museum|department) of "
DEFINITE = (
    re.compile(INSTITUTION, re.I),
    re.compile(rf"{INSTITUTION}|.*\b(?:hotel|inn|resort|grill|house|club)\b", re.I),
)
FEW_VALUES, EXAMPLE_SHARE = 30, 0.8  # beside so few of the site's own values, examples weigh this much of those
SINGULAR = 0.75  # a site files under "burgers" what people call a "burger" place
ENOUGH_VALUES = 300
MOST_BRANDS, BRAND_WEIGHT = 150, 4
LANGUAGES = "dutch polish korean hindi turkish russian hebrew finnish portuguese mandarin german czech".split()


def spoken(value: str) -> str:
    """A stored value as it stands in a question, or "" if it wouldn't."""
    words = ASIDES.sub("", value.lower().translate(TYPOGRAPHY)).strip(" .,!?:;").removeprefix("the ").split()
    return (
        " ".join(words) if len(words) <= LONGEST and re.search(r"\w", " ".join(content_words(" ".join(words)))) else ""
    )


def text_sampler(column: Column, nouns: list[str], inventor: Inventor, general: bool) -> Callable[[], str] | None:
    """A `general` name stands for a kind of row: "kettles"."""
    random, kind = inventor.random, column.field.kind
    if kind in (Kind.PHONE, Kind.EMAIL):
        return inventor.phone if kind == Kind.PHONE else inventor.email
    counted = [(str(value), count) for value, count in column.data.values]
    if examples := column.phrases.get(Category.EXAMPLE):
        spare = EXAMPLE_SHARE * sum(count for _, count in counted) * (len(counted) < FEW_VALUES)
        counted = [(phrase.text, max(round(spare / len(examples)), 1)) for phrase in examples] + counted
    for base in column.phrases.get(Category.BASE, ())[:1] if kind == Kind.TEXT else ():
        if column.says(Category.ADJECTIVE, f"# {base.text}") and not column.says(Category.ADJECTIVE, "#"):
            counted = [(text.lower().removesuffix(f" {base.text}"), count) for text, count in counted]  # "# edition"
    if column.is_open_list:
        counted = [(AMOUNT.sub("", text).partition(",")[0], count) for text, count in counted]
    if kind == Kind.PROSE:
        counted = [(word, 1) for text, _ in counted[:500] for word in re.findall(r"\b[a-z]{4,}\b", text)]
    own = _spoken_counts(counted, nouns, kind)
    if kind == Kind.REGION:  # "new york" is the city
        own = {words: count for words, count in own.items() if words not in CITY_NAMED_STATES}
    own = {words: count for words, count in own.items() if not _misleads(words, column)}
    is_shared = kind == Kind.TEXT or column.is_open_list  # people ask for the common kinds, not for a site's one-offs
    values, weights = list(own), list(accumulate(count ** (1 if is_shared else 0.6) for count in own.values()))
    articled = {spoken(text) for text, _ in counted if text.lower().startswith("the ") and kind != Kind.TEXT}
    invent, invented_share = _inventions(column, values, inventor)
    if column.lacking and not values and invent == inventor.everyday_thing:
        return None  # nothing says what its values are like
    if kind in (Kind.NAME, Kind.ENTITY, Kind.LINK) and len(values) < ENOUGH_VALUES and invented_share > 0.05:
        invented_share = 0.5
    # "kettles", "engineers", "with a pool"
    is_facility = kind == Kind.ENTITY and column.says(Category.PROPERTY, "a #")
    by_last_word = is_facility or (Category.IDENTITY in column.phrases and (general or kind != Kind.NAME))
    is_kind = column.is_called("kind") and Category.IDENTITY in column.phrases
    is_person = "Person" in _subject(column) and not column.says(Category.BASE, "artist")
    to_last_word = 0.9 if general else 0.15 if is_facility else 0.35
    shortened = to_last_word if by_last_word else 0.06 * is_person

    def sample() -> str:
        roll = random.random()
        value = random.choices(values, cum_weights=weights)[0] if values and roll > invented_share else invent()
        part = _shorten(value, is_person, random) if random.random() < shortened else value
        if is_kind and random.random() < SINGULAR:
            return english.singular(part)
        if part != value and not _misleads(part, column):
            return part
        return f"the {value}" if value in articled and random.random() < 0.85 else value

    return sample


def brand_sampler(column: Column, nouns: list[str], inventor: Inventor) -> Callable[[], str]:
    """Names that can stand for several rows: "the nearest ...", "... hotels in town"."""
    names = _spoken_counts([(str(value), count) for value, count in column.data.values], nouns, Kind.NAME)
    short = {name: count for name, count in names.items() if name.count(" ") <= 2 * (count > 1 or "'s" in name)}
    own = {name: count for name, count in (short | _brands(names, nouns)).items() if not _misleads(name, column)}
    return _mixed(own, inventor.brand, 0.15 if len(own) > ENOUGH_VALUES else 0.5, inventor.random)


def definite_sampler(column: Column, nouns: list[str], inventor: Inventor) -> Callable[[], str] | None:
    """The values that are said with "the"."""
    if column.field.kind == Kind.PLACE:
        return inventor.landmark
    if column.is_called("goods"):
        return text_sampler(column, nouns, inventor, general=False)
    is_venue = column.is_called("chain")
    fitting = [(str(value), count) for value, count in column.data.values if DEFINITE[is_venue].match(str(value))]
    own = _spoken_counts(fitting, nouns, column.field.kind)
    invent = inventor.band if column.says(Category.BASE, "artist") else inventor.definite_name
    if "Person" in _subject(column) and invent != inventor.band:
        return None
    return _mixed(own, invent, 0.2 if len(own) > ENOUGH_VALUES / 10 else 0.6, inventor.random)


def _spoken_counts(counted: list[tuple[str, int]], nouns: list[str], kind: Kind) -> dict[str, int]:
    return {words: count for value, count in counted if (words := _without_noun(spoken(value), nouns, kind))}


def _mixed(own: dict[str, int], invent: Callable[[], str], invented: float, random: Random) -> Callable[[], str]:
    values, weights = list(own), list(accumulate(count**0.6 for count in own.values()))
    return lambda: invent() if not own or random.random() < invented else random.choices(values, cum_weights=weights)[0]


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
    dangling = any(word in FUNCTION_WORDS or not word[0].isalnum() for word in (words[0], words[-1]))
    return not dangling and len("".join(words)) > 3 and (len(words) > 1 or not dictionary.is_common_word(words[0]))


def _shorten(value: str, is_person: bool, random: Random) -> str:
    """A person's first or last name, or the noun that ends a compound."""
    words = value.split()
    if is_person:
        return random.choice((words[0], words[-1])) if len(words) == 2 and min(map(len, words)) > 2 else value
    is_compound = all(word.isalpha() and word not in FUNCTION_WORDS for word in words)
    return " ".join(words[-random.choice((1, 1, 2)) :]) if is_compound and dictionary.is_noun(value) else value


def _subject(column: Column) -> tuple[str | None, ...]:
    """The classes of what its values name."""
    return (column.table.name, *column.table.ancestors) if column.field.kind == Kind.NAME else (column.field.target,)


def _inventions(column: Column, values: list[str], inventor: Inventor) -> tuple[Callable[[], str], float]:
    """What makes up values for a column, and the share of values that it makes."""
    field, subject = column.field, _subject(column)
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
    if column.lacking and field.kind == Kind.ENTITY and Category.EXAMPLE not in column.phrases:
        return inventor.person if field.name.endswith(("or", "er", "By", "spouse")) else inventor.organization, 1.0
    if "Person" in subject:
        return inventor.person, 0.2
    if "Organization" in subject or "Brand" in subject:
        return inventor.namesakes(values, inventor.venue if column.is_called("chain") else inventor.organization), 0.15
    if "Event" not in subject and field.kind == Kind.NAME and Category.IDENTITY in column.phrases:
        return inventor.recombined(values, inventor.product if "Product" in subject else None), 0.15
    if "CreativeWork" in subject or "Event" in subject or field.kind == Kind.LINK:
        return inventor.title, 0.15
    if field.kind == Kind.NAME:
        return inventor.namesakes(values, inventor.venue), 0.15
    return inventor.everyday_thing, 0.0
