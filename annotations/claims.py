"""Which property gets a phrase that several could be said by."""

from collections.abc import Iterable

from annotations.function_words import content_words
from annotations.phrases import FILTER_CATEGORIES, Category, Phrase, Subject
from askschema.schema import Kind, Schema

AUTHORITY = {"domain": 3, "lexicon": 2, "type": 1, "name": 1}
# Values of these kinds look alike, so only the phrase can tell their properties apart.
LOOKALIKES = {Kind.ENTITY: Kind.TEXT, Kind.LINK: Kind.TEXT, Kind.PROSE: Kind.TEXT, Kind.RATING: Kind.NUMBER}
SHAREABLE = frozenset({Category.COUNT_VERB, Category.EXAMPLE, Category.LACKING})


def strength(phrase: Phrase) -> tuple[int, float]:
    return AUTHORITY.get(phrase.origin, 0), phrase.score


def settle_claims(phrases: Iterable[Phrase], schema: Schema) -> list[Phrase]:
    """Each phrase once, for the subject with the best claim: by origin, then by score."""
    winners: dict[object, Phrase] = {}
    for phrase in phrases:
        claim = _claim(phrase, schema)
        if claim not in winners or strength(phrase) > strength(winners[claim]):
            winners[claim] = phrase
    return list(winners.values())


def _claim(phrase: Phrase, schema: Schema) -> object:
    subject: Subject = phrase.subject
    if subject.field is None or phrase.category in SHAREABLE:
        return phrase.key
    if phrase.category not in FILTER_CATEGORIES or subject.condition:
        return subject.table, phrase.category, phrase.text
    field = schema.by_name[subject.table].by_name[subject.field]
    kind = LOOKALIKES.get(field.kind, field.kind)
    if kind == Kind.TEXT and not content_words(phrase.text):
        return phrase.key  # "from #": the value decides
    return subject.table, phrase.category, phrase.text, kind, field.unit
