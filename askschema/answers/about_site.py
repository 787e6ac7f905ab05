"""Answers about the site itself: from its FAQ, about its organisation, and about what can be asked."""

from collections.abc import Sequence

from askschema.answers.answer import Answer, AnswerColumn
from askschema.answers.names import noun
from askschema.english import counted, listed
from askschema.folding import ABSENT
from askschema.schema import Kind, Table
from askschema.search.index import SearchIndex
from askschema.search.site_answers import Candidate
from askschema.search.words import content_words
from askschema.store import Store

FLOOR = 0.45  # the least fit of a site's answer to the question
SURE_FLOOR = 0.7  # the same, to be given in place of rows that match
_MARGIN = 0.1  # by which it must be closer than the first row's name
_ADDRESSING_WORDS = frozenset({"you", "your", "my"})
_NARROWING_KINDS = (Kind.MONEY, Kind.RATING, Kind.PLACE, Kind.HOURS, Kind.MEASURE, Kind.DATE, Kind.ENTITY, Kind.TEXT)
_LISTED = 5


def about_site(store: Store, question: str) -> Answer | None:
    """The site's own answer to a question that is known to be about the site, if it has one."""
    index = store.search_index
    if not index or not index.answers.general:
        return None
    found = index.answers.nearest(index.embedder.embed([question])[0], _terms(index, question))
    return _answer(found) if found[0].fit >= FLOOR else None


def or_about_site(store: Store, question: str, answer: Answer) -> Answer:
    """The site's own answer, where that fits the question better than the rows that were found; else `answer`."""
    index = store.search_index
    if not index or not index.answers.general:
        return answer
    analyzer, terms = index.wording.analyzer, _terms(index, question)
    is_addressed = not _ADDRESSING_WORDS.isdisjoint(analyzer.words(question))
    first_name = next((str(row["name"]) for row in (*answer.rows, *answer.related)), "")
    # Most searches are told from questions about the site without a pass of the model.
    if answer.total and not terms.isdisjoint(analyzer.terms(first_name)):
        return answer
    if answer.total and terms.isdisjoint(index.answers.terms) and not is_addressed:
        return answer
    vectors = index.embedder.embed([question, first_name])
    found = index.answers.nearest(vectors[0], terms)
    best = found[0]
    is_sure_of_rows = answer.total or (answer.status != "unsure" and answer.alternatives)
    is_other_search = not is_addressed and not best.answer.is_quotation and best.share < 1  # "phone case"
    floor = SURE_FLOOR if is_sure_of_rows or is_other_search else FLOOR
    if first_name:
        floor = max(floor, float(index.embedder.closeness(vectors[1:], vectors[0])[0]) + _MARGIN)
    return _answer(found) if best.fit >= floor else answer


def _terms(index: SearchIndex, question: str) -> set[str]:
    words = content_words(next(iter(index.tables.values())), question)
    return {index.wording.analyzer.term(word).removeprefix(ABSENT) for word in words}


def _answer(found: Sequence[Candidate]) -> Answer:
    """The first answer, with the other entries of an FAQ that fit as near misses."""
    given, question = found[0].answer, found[0].answer.questions[0]
    others = [each.answer for each in found[1:] if each.fit >= FLOOR and each.answer.is_quotation]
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
        related=tuple({"name": other.questions[0], "url": other.url} for other in others),
        related_display=tuple({"name": other.questions[0]} for other in others),
        related_markup=("",) * len(others),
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
    fields = [field for field in table.fields if not field.name.startswith("date")]  # of the page, as a rule
    first = (next((field for field in fields if field.kind is kind), None) for kind in _NARROWING_KINDS)
    return [noun(field) for field in first if field][:_LISTED]
