"""Answer from a row's own text where it has no property for the question."""

from collections.abc import Iterator

from askschema.answers.context import AnswerContext
from askschema.answers.names import noun
from askschema.answers.sentences import row_names
from askschema.english import sentence
from askschema.records import Link
from askschema.schema import Kind
from askschema.search.fields import Role, role_of
from askschema.search.quotations import Passage, best_passage, sentences
from askschema.store.index import StoredRow
from askschema.store.results import ResultRow

MAX_REVIEWS = 100
_FAQ, _REVIEW = "FAQ", "review"


def quotation(context: AnswerContext, row: ResultRow, question: str) -> str | None:
    """A sentence that quotes what answers the question, if anything does."""
    if not context.store.search_index:
        return None
    item, name = row.items[0], row_names([row])[0]
    index = context.store.search_index.tables[item.table.name]
    passage = best_passage(index, question, name, [*_own_passages(context, item), *_review_passages(context, item)])
    if passage is None:
        return None
    if passage.heading and passage.source != _REVIEW:
        return f"The page for {name} says, under “{passage.heading}”: “{passage.text}”"
    if passage.source == _REVIEW:
        return f"A review of {name} says: “{passage.text}”"
    return f"From the {passage.source} of {name}: “{passage.text}”"


def no_quotation(row: ResultRow) -> str:
    return sentence(f"nothing that the site says of {row_names([row])[0]} answers that")


def _own_passages(context: AnswerContext, item: StoredRow) -> Iterator[Passage]:
    assert context.store.search_index
    for field in item.table.fields:
        if field.kind is Kind.PROSE or role_of(field) is Role.STEP:
            for text in item.values(field.name):
                yield from sentences(str(text), noun(field))
    for answer in context.store.search_index.answers.of_page(item.url or ""):
        yield Passage(answer.text, _FAQ, answer.questions[0])


def _review_passages(context: AnswerContext, item: StoredRow) -> Iterator[Passage]:
    reviews = context.store.schema.by_name.get("Review")
    fields = [field for field in item.table.fields if field.kind is Kind.LINK and field.target == "Review"]
    links = [link for field in fields for link in item.values(field.name) if isinstance(link, Link)]
    keys = [link.key for link in links if link.key is not None][:MAX_REVIEWS]
    if not (reviews and keys):
        return
    for review in context.search.rows_by_key(reviews, keys):
        for field in reviews.fields:
            if field.kind is Kind.PROSE or field.name == "reviewBody":
                for text in review.values(field.name):
                    yield from sentences(str(text), _REVIEW)
