"""Which of a question's words go to a property, and which are searched for in the whole row.

A word goes to a property where the question says so ("made of"), or where the site keeps such words there reliably.
"""

from collections.abc import Iterator
from dataclasses import replace

from annotations.function_words import content_words
from annotations.phrasebook import Phrasebook
from annotations.phrases import FILTER_CATEGORIES, Category, Phrase, Subject
from askschema import english
from askschema.schema import SEARCH_FIELDS, WORDS, Kind, Table
from askschema.thingtalk import ast
from pipeline.synthesis import word_lists
from pipeline.synthesis.facets import NO_DATA, Facet, FacetRole
from pipeline.synthesis.invented import PARTS, Inventor
from pipeline.synthesis.search_words import SearchWords
from pipeline.synthesis.text_values import site_texts

RELIABLE_FILL = 0.85
RELIABLE_ROWS = 3  # that share a value, on average
MOST_IN_NAMES = 0.15  # of a reliable property's uses, those whose value also stands in names
SAMPLED_VALUES, SAMPLED_CODES = 600, 10
# Beside a property's 1, how often people search in each way.
INTEREST = {("catalog", "thing"): 3.0, ("catalog", "detail"): 1.0, ("directory", "detail"): 0.9}


def is_catalog(facets: list[Facet]) -> bool:
    """Whether a table's rows are named by common nouns."""
    return any(facet.is_called("goods") for facet in facets)


def with_searches(
    table: Table, facets: list[Facet], book: Phrasebook, inventor: Inventor, own_words: frozenset[str]
) -> list[Facet]:
    """A table's facets, with those of searching. In a catalog, these take over from the unreliable properties."""
    if table.dependent:
        return facets
    kind = "catalog" if is_catalog(facets) else "directory"
    names = [str(value) for facet in facets if facet.is_called("name") for value, _ in facet.data.values]
    in_names = {english.singular(word) for name in names for word in name.lower().split()}
    loose = [facet for facet in facets if kind == "catalog" and _is_loose(facet, in_names)]
    kept = [_only_when_named(facet) if facet in loose else facet for facet in facets]
    if kind == "catalog":  # a strange word is one to search for
        kept = [replace(facet, is_closed=facet.says(Category.ADJECTIVE, "#")) for facet in kept]
    prose = [str(value) for facet in kept if facet.has(Kind.PROSE) for value, _ in facet.data.values[:SAMPLED_VALUES]]
    codes = [str(value) for facet in kept if facet.has(Kind.CODE) for value, _ in facet.data.values[:SAMPLED_CODES]]
    words = SearchWords(
        names if kind == "catalog" else (),
        [*_tags(loose), *codes],
        prose,
        _reserved(table, kept, book) | own_words,
        inventor,
    )
    stock, traits, deeds = (
        word_lists.for_table(word_lists.load("unstated")[name], table) for name in ("features", "traits", "deeds")
    )
    stock += PARTS["occasions"] if kind == "catalog" else []
    samplers = {"thing": words.things(), "detail": words.features(stock)}
    contents = [value for facet in kept if facet.is_open_list for value, _ in site_texts(facet)[:SAMPLED_VALUES]]
    said = {phrase.text for facet in kept if not facet.lacking for own in facet.phrases.values() for phrase in own}
    shared = {"avoided": words.unwanted(contents), "trait": words.traits(traits), "deed": words.listed(deeds)}
    searches = []
    for (owner, part), interest in INTEREST.items():
        if owner == kind:
            field = replace(SEARCH_FIELDS[WORDS], label=part)
            phrases = _unclaimed(Subject(kind, part), kept)
            facet = Facet(table, field, field, ast.Property(WORDS), phrases, NO_DATA, interest, 0.0)
            extreme = words.extremes(said, with_noun=part == "thing")
            searches.append(replace(facet, words=shared | {"value": samplers[part], "extreme": extreme}))
    return kept + searches


def _is_loose(facet: Facet, in_names: set[str]) -> bool:
    """Whether the site may have this property's values elsewhere, or not at all, in rows that they are true of."""
    if facet.role is FacetRole.FLAG:
        return facet.field.many and facet.data.fill < RELIABLE_FILL  # a diet that few recipes state
    if not facet.is_called("text") or facet.is_open_list:
        return False
    uses = sum(count for _, count in facet.data.values)
    if facet.lacking or facet.data.fill < RELIABLE_FILL or uses < RELIABLE_ROWS * facet.data.distinct:
        return True
    named = sum(count for value, count in facet.data.values if english.singular(str(value).lower()) in in_names)
    return named > MOST_IN_NAMES * uses


def _only_when_named(facet: Facet) -> Facet:
    """A facet without the phrases that have only its value to go by."""
    phrases = {}
    for category, own in facet.phrases.items():
        if category not in FILTER_CATEGORIES:
            phrases[category] = own
        elif facet.role is FacetRole.FIELD and not facet.lacking:
            phrases[category] = [each for each in own if content_words(each.text) or each.text == "by #"]
    return replace(facet, phrases={category: own for category, own in phrases.items() if own})


def _tags(loose: list[Facet]) -> Iterator[str]:
    for facet in loose:
        if facet.role is FacetRole.FLAG:
            yield from (phrase.text for phrase in facet.phrases.get(Category.ADJECTIVE, ()) for _ in range(5))
        else:
            yield from (phrase.text for phrase in facet.phrases.get(Category.EXAMPLE, ()))
            yield from (str(value) for value, count in facet.data.values[:SAMPLED_VALUES] for _ in range(min(count, 5)))


def _reserved(table: Table, facets: list[Facet], book: Phrasebook) -> frozenset[str]:
    """The words that say the table, a sort or a fixed condition, and the values that stand for their property alone."""
    phrases = list(book.of(Subject(table.name)).get(Category.NOUN, ()))
    values: list[str] = []
    for facet in (facet for facet in facets if not facet.lacking):
        categories = [Category.MOST, Category.LEAST, *([Category.ADJECTIVE] if facet.condition else [])]
        phrases += [phrase for category in categories for phrase in facet.phrases.get(category, ())]
        phrases += [] if facet.is_text else facet.phrases.get(Category.BASE, [])
        if facet.is_called("text") and facet.says(Category.ADJECTIVE, "#"):
            values += [str(value).lower() for value, _ in facet.data.values]
    texts = [*(phrase.text for phrase in phrases), *values, *word_lists.load("grammar")["opinions"]]
    return frozenset(text for text in texts if " " not in text)


def _unclaimed(subject: Subject, facets: list[Facet]) -> dict[Category, list[Phrase]]:
    """A search's phrases, but for those that a property has. A bare value before a noun may be either's."""
    claimed = {
        (category, phrase.text.removeprefix("a "))
        for facet in facets
        if facet.is_called("words") and not facet.lacking
        for category, own in facet.phrases.items()
        for phrase in own
        if category not in (Category.ADJECTIVE, Category.IDENTITY)
    }
    unclaimed = {
        category: [phrase for phrase in own if (category, phrase.text.removeprefix("a ")) not in claimed]
        for category, own in word_lists.phrases().of(subject).items()
    }
    return {category: own for category, own in unclaimed.items() if own}
