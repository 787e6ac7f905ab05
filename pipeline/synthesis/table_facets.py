"""A table's facets, and how often people filter by each and ask for it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations

from annotations.domain_phrases import fixed_condition
from annotations.phrasebook import Phrasebook
from annotations.phrases import FILTER_CATEGORIES, Category, Subject
from askschema import english
from askschema.schema import FIRST_SEEN, HISTORY_FIELDS, PRICE_LEVELS, Field, Kind, Schema, Table
from askschema.thingtalk import ast
from askschema.thingtalk.checker import AMOUNTS
from askschema.thingtalk.grouping import GROUP_SIZE
from askschema.thingtalk.scope import Scope
from pipeline.synthesis import word_lists
from pipeline.synthesis.facets import NO_DATA, Facet, FacetRole
from schemaorg.inference.profile import FieldProfile, Profile

ADDRESS_PARTS = 0.15  # the interest of a street or a city, beside the place that holds them
UNUSED = 0.2  # that of a member that no row has, or of the title of a review
SELDOM_COUNTED = 0.3  # that of the length of a list that the lexicon has no verb for
EITHER_SHARE = 0.7
LACKING_SHARE = 0.03


def table_facets(schema: Schema, table: Table, profile: Profile, book: Phrasebook) -> list[Facet]:
    data = profile.tables[table.name].fields
    real = [
        each for field in table.fields for each in _facets(schema, table, field, data.get(field.name, NO_DATA), book)
    ]
    real += _either_facets(real)
    if not table.dependent and not any(facet.is_called("dated") for facet in real):
        real.append(_first_seen(table))
    kinds = _kinds_of_row(real)
    real = [replace(facet, rivals=kinds) if facet.has(Kind.NAME) else facet for facet in real]
    lacking = [each for field in _lacking_fields(table, book) for each in _facets(schema, table, field, NO_DATA, book)]
    share = min(0.5, LACKING_SHARE * len(real) / max(len(lacking), 1))
    lacking = [
        replace(each, lacking=True, filtered=each.filtered * share, asked=each.asked * share) for each in lacking
    ]
    return [*real, *_backlinks(schema, table, book), *lacking, _group_size(table, book)]


def _facets(schema: Schema, table: Table, field: Field, data: FieldProfile, book: Phrasebook) -> Iterator[Facet]:
    """The field itself, its length, the distance to it, and its fixed conditions."""
    if field.name == "id" and field.kind != Kind.NAME:
        return
    interest, presence = word_lists.load("interest"), _presence(table, field, data)
    filtered, asked = (presence * interest[use].get(field.kind, 1) for use in ("filtered", "asked"))
    if (
        field.name.startswith("address.")
        and field.kind == Kind.TEXT
        and ("geo" in table.by_name or "street" in field.name)
    ):
        filtered, asked = filtered * ADDRESS_PARTS, asked * (ADDRESS_PARTS if "street" in field.name else 1)
    phrases = book.of(Subject(table.name, field.name))
    facet = Facet(table, field, field, ast.Property(field.name), phrases, data, filtered, asked)
    if field.kind == Kind.LINK and field.target and schema.by_name[field.target].dependent:
        facet = replace(facet, filtered=0.5 * filtered, asked=0.0, role=FacetRole.CHILD)
    yield facet
    if field.many and field.kind not in AMOUNTS and Category.COUNTS in phrases:
        yield _count(facet, presence)
    if facet.is_called("site"):
        distance = ast.Distance(ast.Property(field.name), ast.Here())
        yield Facet(table, field, _type_of(facet, distance), distance, {}, NO_DATA, presence / 2, 0, FacetRole.DISTANCE)
    yield from _flags(facet, presence, book)


def _presence(table: Table, field: Field, data: FieldProfile) -> float:
    """From 0 to 1: how much a field stands out in its table."""
    presence = min(0.4 + 0.6 * data.fill, 0.1 + 3 * data.fill)
    if field.name == "id" and table.dependent:
        return presence * UNUSED
    return presence


def _type_of(facet: Facet, operand: ast.Operand) -> Field:
    return Scope((replace(facet.table, fields=(facet.owner,)),)).field(operand)


def _count(facet: Facet, presence: float) -> Facet:
    phrases = {each: facet.phrases[each] for each in (Category.COUNTS, Category.COUNT_VERB) if each in facet.phrases}
    phrases[Category.BASE] = [
        replace(noun, text=f"number of {english.plural(noun.text)}", score=noun.score / 10)
        for noun in phrases[Category.COUNTS]
    ]
    is_usual = any(verb.origin != "derived" for verb in phrases.get(Category.COUNT_VERB, ()))
    interest = presence if is_usual or facet.role is FacetRole.CHILD else SELDOM_COUNTED * presence
    count = ast.Count(ast.Property(facet.owner.name))
    return replace(
        facet,
        field=_type_of(facet, count),
        operand=count,
        phrases=phrases,
        filtered=0.7 * interest,
        asked=0.15 * presence + 0.25 * interest,
        role=FacetRole.COUNT,
    )


def _flags(facet: Facet, presence: float, book: Phrasebook) -> Iterator[Facet]:
    subjects = [each for each in book.subjects if each[:2] == (facet.table.name, facet.owner.name) and each.condition]
    for subject in subjects:
        phrases = {category: found for category, found in book.of(subject).items() if category in FILTER_CATEGORIES}
        phrases[Category.BASE] = facet.phrases.get(Category.BASE, [])
        condition = fixed_condition(facet.owner, subject.condition or "")
        weight = 0.7 * presence / max(len(subjects) / 2, 1) ** 0.9
        match condition:
            case ast.Compare(right=ast.Boolean(False)):
                weight *= 0.4
            case ast.Compare(right=ast.Member(name)) if facet.data.values and name not in dict(facet.data.values):
                weight *= UNUSED
        yield replace(facet, phrases=phrases, filtered=weight, asked=0.0, role=FacetRole.FLAG, condition=condition)


def _member(facet: Facet) -> str | None:
    """The member of an enumeration that a flag requires."""
    match facet.condition:
        case ast.Compare("==", _, ast.Member(name)):
            return name
    return None


def _either_facets(facets: list[Facet]) -> Iterator[Facet]:
    """Two members of one enumeration, as in "hardcover or paperback". Price levels must be neighbours."""
    members = {facet: name for facet in facets if (name := _member(facet)) and Category.ADJECTIVE in facet.phrases}
    for first, second in combinations(members, 2):
        if first.owner != second.owner or not (first.condition and second.condition):
            continue
        levels = [PRICE_LEVELS.index(members[each]) for each in (first, second) if members[each] in PRICE_LEVELS]
        if len(levels) == 2 and abs(levels[0] - levels[1]) > 1:
            continue
        one, other = (max(each.phrases[Category.ADJECTIVE], key=lambda p: p.score) for each in (first, second))
        texts = (f"{one.text} or {other.text}", f"{other.text} or {one.text}")
        yield replace(
            first,
            phrases={Category.ADJECTIVE: [replace(one, text=text) for text in texts]},
            filtered=EITHER_SHARE * min(first.filtered, second.filtered) / len(members),
            condition=ast.Or((first.condition, second.condition)),
        )


def _kinds_of_row(facets: list[Facet]) -> frozenset[str]:
    """The values that several rows share, and that can stand before the table's noun."""
    adjectival = [each for each in facets if each.has(Kind.TEXT, Kind.PLACE) and each.says(Category.ADJECTIVE, "#")]
    values = (value for facet in adjectival for value, rows in facet.data.values if rows > 1)
    return frozenset(english.singular(str(value).lower()) for value in values)


def _first_seen(table: Table) -> Facet:
    """When a build first found a row, which says what is new on a site that gives no dates."""
    field, phrases = HISTORY_FIELDS[FIRST_SEEN], word_lists.phrases().of(Subject("history", "added"))
    return Facet(table, field, field, ast.Property(field.name), phrases, NO_DATA, UNUSED / 2, 0.0)


def _group_size(table: Table, book: Phrasebook) -> Facet:
    nouns = book.of(Subject(table.name)).get(Category.NOUN, [])
    phrases = {Category.COUNTS: [replace(noun, score=noun.score**2) for noun in nouns]}
    field = Scope((table,)).field(GROUP_SIZE)
    return Facet(table, table.by_name["id"], field, GROUP_SIZE, phrases, NO_DATA, 0.0, 1.0, FacetRole.SIZE)


def _backlinks(schema: Schema, table: Table, book: Phrasebook) -> Iterator[Facet]:
    """The links that point at a table, with their verbs. A table may link to itself."""
    for other in schema.tables:
        for field in other.fields:
            if field.kind == Kind.LINK and field.target == table.name:
                verbs = {Category.VERB: book.of(Subject(other.name, field.name)).get(Category.VERB, [])}
                role = FacetRole.PARENT if table.dependent and other is not table else FacetRole.HOLDER
                interest = 2.5 if role is FacetRole.PARENT else 1.0 if other is table else 0.15
                yield Facet(other, field, field, ast.Property(field.name), verbs, NO_DATA, interest, 0.0, role)


def _lacking_fields(table: Table, book: Phrasebook) -> Iterator[Field]:
    for subject in book.subjects:
        phrases = book.of(subject)
        if subject.table == table.name and subject.field and Category.LACKING in phrases and Category.BASE in phrases:
            kind = Kind(phrases[Category.LACKING][0].text)
            unit = {Kind.MEASURE: "s", Kind.MONEY: "usd"}.get(kind)
            yield Field(subject.field, kind, phrases[Category.BASE][0].text, unit=unit, scale=5)
