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
from pipeline.synthesis import word_lists
from pipeline.synthesis.facets import Facet
from pipeline.synthesis.invented import PARTS, Inventor

LONGEST = 8  # words
ASIDES = re.compile(r"\s*[(\[].*|\s+-\s.*|,? (?:inc|corp|corporation|co|ltd|llc|plc)\.?$|[\"\\{}<>|#]")
WORDS = word_lists.load("grammar")
AMOUNT = re.compile(rf"^[\d/.½¼¾⅓ -]+ ?(?:(?:{'|'.join(WORDS['amounts'])})s?\.? )?(?:of )?")
# Names that take "the": any that is stored with it, an institution's, and where rows are places a venue's.
DEFINITE = re.compile(rf"the |(?:{'|'.join(WORDS['institutions'])}) of ", re.IGNORECASE)
DEFINITE_PLACE = re.compile(rf"{DEFINITE.pattern}|.*\b(?:{'|'.join(WORDS['venues'])})\b", re.IGNORECASE)
FEW_VALUES, EXAMPLE_SHARE = 30, 0.8  # beside so few of the site's own values, examples weigh this much of those
SINGULAR = 0.75  # a site files under "burgers" what people call a "burger" place
ENOUGH_VALUES = 300
FLATTENING = 0.6  # the power of a value's count by which it is drawn
MOST_BRANDS, BRAND_WEIGHT = 150, 4


def spoken(value: str) -> str:
    """A stored value as it stands in a question, or "" if it wouldn't."""
    words = ASIDES.sub("", value.lower().translate(TYPOGRAPHY)).strip(" .,!?:;").removeprefix("the ").split()
    return (
        " ".join(words) if len(words) <= LONGEST and re.search(r"\w", " ".join(content_words(" ".join(words)))) else ""
    )


def text_sampler(facet: Facet, nouns: list[str], inventor: Inventor, general: bool) -> Callable[[], str] | None:
    """None if nothing says what the values are like. A `general` name stands for a kind of row: "kettles"."""
    random, kind = inventor.random, facet.field.kind
    if kind in (Kind.PHONE, Kind.EMAIL):
        return inventor.phone if kind == Kind.PHONE else inventor.email
    counted = site_texts(facet)
    own = {words: count for words, count in _spoken_counts(counted, nouns, kind).items() if not _misleads(words, facet)}
    invention = _inventions(facet, list(own), inventor)
    if facet.lacking and not own and not invention:
        return None
    invent, invented_share = invention or (inventor.maker("thing"), 0.0)
    if kind in (Kind.NAME, Kind.ENTITY, Kind.LINK) and len(own) < ENOUGH_VALUES and invented_share:
        invented_share = 0.5
    if facet.is_closed:
        invented_share = 0.0
    # People ask for a site's common kinds of thing, but for its rare names as well.
    whole = _mixed(own, invent, invented_share, random, 1 if kind == Kind.TEXT or facet.is_open_list else FLATTENING)
    articled = {spoken(text) for text, _ in counted if text.lower().startswith("the ") and kind != Kind.TEXT}
    is_kind = facet.is_called("kind") and Category.IDENTITY in facet.phrases
    is_person = "Person" in _subject(facet) and not facet.says(Category.BASE, "artist")
    shortened = _shortened_share(facet, general, is_person)

    def sample() -> str:
        value = whole()
        part = _shorten(value, is_person, random) if random.random() < shortened else value
        if is_kind and random.random() < SINGULAR:
            return english.singular(part)
        if part != value and not _misleads(part, facet):
            return part
        return f"the {value}" if value in articled and random.random() < 0.85 else value

    return sample


def site_texts(facet: Facet) -> list[tuple[str, int]]:
    """The part of each stored value that a question would say, and the phrasebook's examples, with their counts."""
    kind, counted = facet.field.kind, [(str(value), count) for value, count in facet.data.values]
    if (examples := facet.phrases.get(Category.EXAMPLE)) and not (facet.is_closed and counted):
        spare = EXAMPLE_SHARE * sum(count for _, count in counted) if len(counted) < FEW_VALUES else 0
        counted = [(phrase.text, max(round(spare / len(examples)), 1)) for phrase in examples] + counted
    if kind == Kind.TEXT and Category.BASE in facet.phrases:
        noun = facet.phrases[Category.BASE][0].text
        if facet.says(Category.ADJECTIVE, f"# {noun}") and not facet.says(Category.ADJECTIVE, "#"):  # "# edition"
            counted = [(text.lower().removesuffix(f" {noun}"), count) for text, count in counted]
    if facet.is_open_list:
        return [(AMOUNT.sub("", text).partition(",")[0], count) for text, count in counted]
    if kind == Kind.PROSE:
        return [(word, 1) for text, _ in counted[:500] for word in re.findall(r"\b[a-z]{4,}\b", text)]
    if kind == Kind.REGION:
        return [(text, count) for text, count in counted if text.lower() not in PARTS["city_named_states"]]
    return counted


def _shortened_share(facet: Facet, general: bool, is_person: bool) -> float:
    """How often a value is said by its last word alone: "kettles", "engineers", "with a pool"."""
    is_common_noun = Category.IDENTITY in facet.phrases
    if general and is_common_noun:
        return 0.9
    if facet.field.kind == Kind.ENTITY and facet.says(Category.PROPERTY, "a #"):
        return 0.15
    if is_common_noun and facet.field.kind != Kind.NAME:
        return 0.35
    return 0.06 if is_person else 0.0


def brand_sampler(facet: Facet, nouns: list[str], inventor: Inventor) -> Callable[[], str]:
    """Names that can stand for several rows: "the nearest ...", "... hotels in town"."""
    names = _spoken_counts([(str(value), count) for value, count in facet.data.values], nouns, Kind.NAME)
    short = {name: count for name, count in names.items() if name.count(" ") <= 2 * (count > 1 or "'s" in name)}
    own = {name: count for name, count in (short | _brands(names, nouns)).items() if not _misleads(name, facet)}
    return _mixed(own, inventor.maker("brand"), 0.15 if len(own) > ENOUGH_VALUES else 0.5, inventor.random)


def definite_sampler(facet: Facet, nouns: list[str], inventor: Inventor) -> Callable[[], str] | None:
    """The values that are said with "the"."""
    if facet.field.kind == Kind.PLACE:
        return inventor.landmark
    if facet.is_called("goods"):
        return text_sampler(facet, nouns, inventor, general=False)
    is_band = facet.says(Category.BASE, "artist")
    if "Person" in _subject(facet) and not is_band:
        return None
    pattern = DEFINITE_PLACE if facet.is_called("chain") else DEFINITE
    fitting = [(str(value), count) for value, count in facet.data.values if pattern.match(str(value))]
    own = _spoken_counts(fitting, nouns, facet.field.kind)
    invent = inventor.maker("band" if is_band else "definite")
    return _mixed(own, invent, 0.2 if len(own) > ENOUGH_VALUES / 10 else 0.6, inventor.random)


def _spoken_counts(counted: list[tuple[str, int]], nouns: list[str], kind: Kind) -> dict[str, int]:
    return {words: count for value, count in counted if (words := _without_noun(spoken(value), nouns, kind))}


def _mixed(
    own: dict[str, int], invent: Callable[[], str], invented: float, random: Random, power: float = FLATTENING
) -> Callable[[], str]:
    """The site's own values by their counts, and a share of invented ones."""
    values, weights = list(own), list(accumulate(count**power for count in own.values()))
    return lambda: invent() if not own or random.random() < invented else random.choices(values, cum_weights=weights)[0]


def _misleads(words: str, facet: Facet) -> bool:
    """Whether they are the property's own name, or a kind of row: "pizza" is not the name of Pizza Corner."""
    return words in facet.rivals or words[:-1] in facet.rivals or facet.says(Category.BASE, words)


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


def _subject(facet: Facet) -> tuple[str | None, ...]:
    """The classes of what its values name."""
    return (facet.table.name, *facet.table.ancestors) if facet.field.kind == Kind.NAME else (facet.field.target,)


def _inventions(facet: Facet, values: list[str], inventor: Inventor) -> tuple[Callable[[], str], float] | None:
    """What makes up values for a facet, and the share of values that it makes."""
    field, subject = facet.field, _subject(facet)
    if field.kind == Kind.PLACE:
        return inventor.place, 0.6
    if field.name.endswith("addressLocality"):
        makers = [inventor.town, inventor.town_in_area] * 4
        if "geo" not in facet.table.by_name:  # the city then stands for the whole address
            makers += [inventor.state, inventor.state, inventor.country]
        return lambda: inventor.random.choice(makers)(), 0.6
    if field.kind in (Kind.REGION, Kind.COUNTRY):
        return inventor.state if field.kind == Kind.REGION else inventor.country, 0.3
    if field.kind == Kind.LANGUAGE:
        return inventor.language, 0.2
    if field.kind == Kind.CODE:
        return lambda: str(inventor.random.randint(10_000, 99_999)), 0.0
    if facet.lacking and field.kind == Kind.ENTITY and Category.EXAMPLE not in facet.phrases:
        return inventor.person if field.name.endswith(("or", "er", "By", "spouse")) else inventor.maker(
            "organization"
        ), 1.0
    if "Person" in subject:
        return inventor.person, 0.2
    if "Organization" in subject or "Brand" in subject:
        return inventor.namesakes(
            values, inventor.maker("venue") if facet.is_called("chain") else inventor.maker("organization")
        ), 0.15
    if "Event" not in subject and field.kind == Kind.NAME and Category.IDENTITY in facet.phrases:
        return inventor.recombined(values, inventor.maker("product") if "Product" in subject else None), 0.15
    if "CreativeWork" in subject or "Event" in subject or field.kind == Kind.LINK:
        return inventor.maker("title"), 0.15
    if field.kind == Kind.NAME:
        return inventor.namesakes(values, inventor.maker("venue")), 0.15
    return None
