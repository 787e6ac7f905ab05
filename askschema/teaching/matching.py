"""Which lesson holds for a question.

A lesson always holds for its own question. It also holds for one that has the same telling words and no others, apart
from other values in place of its own: values that the site has for that property, or that the parser takes as it took
the lesson's. There it gives way to a reading of the parser's that finds something, if its own finds nothing or has a
value that the site lacks; but not where it only adds a condition that the parser left out.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from askschema.parser.alignment import frame_of
from askschema.parser.confidence import judge
from askschema.parser.decoder import Reading
from askschema.parser.frame import Frame, Mention, slot_field
from askschema.parser.parser import Parse, Parser
from askschema.parser.programs import checked_program
from askschema.sentence import split
from askschema.teaching.lesson import Lesson, Term, checked_query, terms_of
from askschema.thingtalk import ast
from askschema.thingtalk.scope import scope_of
from askschema.thingtalk.trees import conditions_of
from askschema.values import READ_KINDS

MOST_TERMS = 30  # a longer question is no close rewording of anything
MOST_FILLINGS = 200  # that are tried, of one lesson's holes
Span = tuple[int, int]


class Matcher:
    def __init__(self, lessons: Sequence[Lesson], parser: Parser) -> None:
        self._parser, self._schema = parser, parser.schema
        self._by_question = {split(each.question).text: each for each in lessons if not each.problem}
        # The lesson with the most wording comes first, and then the latest.
        latest_first = reversed(self._by_question.values())
        ranked = sorted(latest_first, key=lambda lesson: -len(lesson.wording))
        self._ranked = [(frozenset(lesson.wording), lesson) for lesson in ranked if lesson.wording]
        self._reading = cache(self._own_reading)
        self._untaught = cache(lambda lesson: parser.parse(lesson.question).readings[0].frame)

    def apply(self, parse: Parse, finds: Callable[[ast.Query], bool]) -> Parse:
        """The parse as a lesson corrects it. `finds` tells whether a program has any result."""
        if lesson := self._by_question.get(parse.sentence.text):
            return _taught(parse, lesson, self._reading(lesson))
        terms = terms_of(parse.sentence.words, self._schema)
        stems = {term.stem for term in terms}
        for wording, lesson in self._ranked if len(terms) <= MOST_TERMS else ():
            if wording <= stems and (reading := self._carried_over(lesson, parse, terms)):
                return parse if self._gives_way(reading, parse, finds) else _taught(parse, lesson, reading)
        return parse

    def _gives_way(self, reading: Reading, parse: Parse, finds: Callable[[ast.Query], bool]) -> bool:
        def known(of: Reading) -> set[bool | None]:
            return {self._parser.site_has(parse, of.frame.table, mention) for mention in of.frame.mentions}

        own = parse.readings[0]
        if reading.query == own.query or set(conditions_of(own.query)) < set(conditions_of(reading.query)):
            return False
        is_worse = (known(own) == {True} and False in known(reading)) or not finds(reading.query)
        return is_worse and finds(own.query)

    def _own_reading(self, lesson: Lesson) -> Reading:
        query = checked_query(lesson.question, lesson.program, self._schema)
        frame = frame_of(split(lesson.question), query, self._schema)
        return Reading(0.0, frame or Frame(scope_of(query, self._schema).tables[0].name), query)

    def _carried_over(self, lesson: Lesson, parse: Parse, terms: list[Term]) -> Reading | None:
        """The lesson's reading with this question's values."""
        if not lesson.has_holes:
            if tuple(term.stem for term in terms) != lesson.wording:
                return None
            own = self._reading(lesson)
            return own._replace(frame=replace(own.frame, mentions=()))
        taught = self._reading(lesson).frame
        leads = _leads(terms_of(split(lesson.question).words, self._schema), [each[:2] for each in taught.mentions])
        for spans in islice(_fillings(terms, Counter(lesson.wording), len(taught.mentions)), MOST_FILLINGS):
            if len(spans) > 1 and _leads(terms, spans) != leads:  # "over 3 and under 5" is not "under 3 and over 5"
                continue
            mentions = [
                self._filled(lesson, hole, span, parse) for hole, span in zip(taught.mentions, spans, strict=True)
            ]
            frame = replace(taught, mentions=tuple(filter(None, mentions)))
            if all(mentions) and (query := checked_program(frame, parse.sentence, self._schema)):
                return Reading(0.0, frame, query)
        return None

    def _filled(self, lesson: Lesson, hole: Mention, span: Span, parse: Parse) -> Mention | None:
        """A text fills a hole if the parser takes it as it took the lesson's own value, or the site has it there.

        Where the parser is sure of its reading, it must be one of the site's values whole.
        """
        table, mention = self._reading(lesson).frame.table, hole._replace(start=span[0], end=span[1])
        if slot_field(self._schema, table, hole.slot).kind in READ_KINDS:
            return mention
        terms, is_sure = terms_of(parse.sentence.words, self._schema), not judge(parse, self._parser.labels).reason
        alike = {hole.slot} | {
            each.slot for each in self._untaught(lesson).mentions if each.start < hole.end and hole.start < each.end
        }
        for seen in parse.readings[0].frame.mentions:  # its extent may take in filler, as a title does
            inside = [term.at for term in terms if seen.start <= term.at < seen.end]
            if inside and (inside[0], inside[-1] + 1) == span and (seen.slot in alike or not is_sure):
                return hole._replace(start=seen.start, end=seen.end)
        return mention if self._parser.site_has(parse, table, mention, whole=is_sure) else None


def _taught(parse: Parse, lesson: Lesson, reading: Reading) -> Parse:
    others = [other for other in parse.readings if other.query != reading.query]
    return replace(parse, readings=[reading, *others], lesson=lesson.example)


def _fillings(terms: Sequence[Term], wording: Counter[str], holes: int) -> Iterator[list[Span]]:
    """Each way to take all the terms as a lesson's wording, in any order, and so many values."""
    spare = len(terms) - wording.total()
    if spare < holes or (spare and not holes):
        return
    if not terms:
        yield []
        return
    if wording[terms[0].stem]:
        yield from _fillings(terms[1:], wording - Counter([terms[0].stem]), holes)
    for size in range(1, spare + 1) if holes else ():
        if wording <= Counter(term.stem for term in terms[size:]):
            for rest in _fillings(terms[size:], wording, holes - 1):
                yield [(terms[0].at, terms[size - 1].at + 1), *rest]


def _leads(terms: list[Term], spans: Sequence[Span]) -> list[str]:
    """The telling word between each value and the one before it."""
    ends = [0, *(end for _, end in spans)]
    between = (
        [term.stem for term in terms if end <= term.at < start] for end, (start, _) in zip(ends, spans, strict=False)
    )
    return [stems[-1] if stems else "" for stems in between]
