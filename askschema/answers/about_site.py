"""Answers about the site itself: from its FAQ, about its organisation, and about what can be asked."""

from collections.abc import Sequence

from askschema.answers.answer import Answer, AnswerColumn
from askschema.answers.names import noun
from askschema.english import counted, listed
from askschema.schema import Kind, Table
from askschema.search.index import SearchIndex
from askschema.search.request import content_words
from askschema.search.site_answers import Candidate
from askschema.store import Store

FLOOR = 0.4  # the least closeness of a site's answer to the question
SURE_FLOOR = 0.65  # the same, to be given in place of rows that match
_MARGIN = 0.1  # by which it must be closer than the first row's name
_ADDRESSING_WORDS = frozenset({"you", "your", "my"})
_NARROWING_KINDS = (Kind.MONEY, Kind.RATING, Kind.PLACE, Kind.HOURS, Kind.MEASURE, Kind.DATE, Kind.ENTITY, Kind.TEXT)
_LISTED = 5


def about_site(store: Store, question: str) -> Answer | None:
    """The site's own answer to a question that is known to be about the site, if it has one."""
    found = store.search_index.answers.nearest(question) if store.search_index else None
    return _answer(found) if found and found.closeness >= FLOOR else None


def or_about_site(store: Store, question: str, answer: Answer) -> Answer:
    """The site's own answer, where that fits the question better than the rows that were found; else `answer`."""
    index = store.search_index
    if not index or not index.answers.general or not _may_be_about_site(index, question, answer):
        return answer
    found = index.answers.nearest(question)
    if not found or found.closeness < (
        SURE_FLOOR if answer.total or (answer.alternatives and answer.program) else FLOOR
    ):
        return answer
    for row in (*answer.rows, *answer.related)[:1]:
        vectors = index.embedder.embed([question, str(row["name"])])
        if found.closeness < index.embedder.closeness(vectors[1:], vectors[0])[0] + _MARGIN:
            return answer
    return _answer(found)


def _may_be_about_site(index: SearchIndex, question: str, answer: Answer) -> bool:
    """A quick test, which spares most searches a pass of the model."""
    if not answer.total:
        return True
    analyzer, table = index.wording.analyzer, next(iter(index.tables.values()))
    terms = set(map(analyzer.term, content_words(table, question)))
    if not terms.isdisjoint(analyzer.terms(str(answer.rows[0]["name"]) if answer.rows else "")):
        return False
    return not terms.isdisjoint(index.answers.terms) or not _ADDRESSING_WORDS.isdisjoint(analyzer.words(question))


def _answer(found: Candidate) -> Answer:
    given, question = found.answer, found.answer.questions[0]
    text = f"The site says, under “{question}”: “{given.text}”" if given.is_quotation else given.text
    return Answer(
        "answered",
        text,
        understood=question,
        total=1,
        rows=({"name": question, "url": given.url},),
        columns=(AnswerColumn("name", "Question", Kind.NAME.value),),
        display=({"name": question},),
        markup=("",),
    )


def help_answer(store: Store, suggestions: Sequence[str] = ()) -> Answer:
    """What can be asked on this site."""
    tables = [table for table in store.schema.tables if not table.dependent]
    rows = listed([counted(store.size(table.name), table.label, table.plural) for table in tables])
    texts = [f"I can find, count, rank and describe this site's {rows}."]
    narrowing = listed(_narrowing(tables[0]), "or")
    if store.search_index:
        texts.append(
            f"Type any words{f', add conditions such as {narrowing},' if narrowing else ''} or say what to leave out."
        )
        if own := [f"“{answer.questions[0]}”" for answer in store.search_index.answers.general[:2]]:
            texts.append(f"I also answer questions about the site, such as {listed(own)}")
    elif narrowing:
        texts.append(f"Ask by {narrowing}.")
    return Answer("answered", " ".join(texts), understood="What can be asked.", suggestions=tuple(suggestions))


def _narrowing(table: Table) -> list[str]:
    """A property of each of the kinds that visitors most often narrow by."""
    first = (next((field for field in table.fields if field.kind is kind), None) for kind in _NARROWING_KINDS)
    return [noun(field) for field in first if field][:_LISTED]
