"""Correcting a parse by the lessons that are nearest to its question."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from askschema.parser.decoder import Reading, checked_program
from askschema.parser.doubts import ANSWERABLE, left_out
from askschema.parser.frame import Frame
from askschema.parser.parser import Parse, Parser
from askschema.sentence import split
from askschema.teaching.amendments import Amendments
from askschema.teaching.habits import Habits
from askschema.teaching.matching import Question
from askschema.teaching.patterns import Pattern, Terms
from askschema.teaching.rescoring import Rescorer
from askschema.teaching.study import Studied, checked_query
from askschema.teaching.values import TaughtValues

RUNNER_UP = -4.0  # added to the log probability of the network's own readings, once a lesson has decided


class Neighbors:
    """An index of lessons. Each key is filed under its rarest term, so a question meets few that it lacks."""

    def __init__(self, studied: Sequence[Studied], parser: Parser) -> None:
        self._parser, self._terms = parser, Terms(parser.labels)
        self._exact: dict[str, tuple[int, Studied]] = {
            split(each.lesson.question).text: (at, each) for at, each in enumerate(studied) if not each.problem
        }
        self._lines: dict[Pattern, list[int]] = defaultdict(list)
        for at, each in self._exact.values():
            if each.frame:
                self._lines[self._terms.pattern(each)].append(at)
        in_force = [each for _, each in sorted(self._exact.values())]
        self._amendments, self._rescorer = Amendments(in_force, parser, self._terms), Rescorer(in_force, parser)
        self._habits, self._values = Habits(in_force, parser), TaughtValues(in_force, parser)
        uses = Counter(term for pattern in self._lines for term in pattern.key)
        self._index: dict[str, dict[frozenset[str], list[Pattern]]] = defaultdict(lambda: defaultdict(list))
        for pattern in self._lines:
            rarest = min(pattern.key, key=lambda term: (uses[term], term), default="")
            self._index[rarest][pattern.key].append(pattern)

    def correct(self, parse: Parse) -> Parse:
        if same := self._same(parse):
            return _taught(same, parse)
        near, own = self._nearest(parse), parse.readings[0].query
        if near and near.query != own:
            return _taught(near, parse)
        if not near and (amended := self._amended(parse)):
            return amended
        # A near lesson that only agrees with the network can't shield it from all the others.
        marked = self._values.marked(parse)
        swayed = self._habits.followed(marked) or (marked if near else self._rescorer.rescored(marked))
        if swayed.readings[0].query != own:
            return swayed
        return _taught(near, parse) if near else parse

    def _amended(self, parse: Parse) -> Parse | None:
        """No lesson is near, but one may have met the same fault in the same words."""
        found = self._amendments.apply(parse)
        if not found or not (query := checked_program(found[0], parse.sentence, self._parser.schema)):
            return None
        amended = replace(parse, readings=_led_by(Reading(parse.readings[0].score, found[0], query), parse))
        lost = set(left_out(amended, self._parser.labels))  # if the lesson explains them all, the doubt is gone
        return replace(amended, taught=bool(lost) and lost <= found[1].words and parse.answerable >= ANSWERABLE)

    def _same(self, parse: Parse) -> Reading | None:
        if not (found := self._exact.get(parse.sentence.text)):
            return None
        lesson, schema = found[1], self._parser.schema
        query = checked_query(lesson.lesson.question, lesson.lesson.program, schema)
        return Reading(0.0, lesson.frame or Frame(parse.readings[0].frame.table), query)

    def _nearest(self, parse: Parse) -> Reading | None:
        """The closest lessons decide: by their majority, then by the latest."""
        question = Question(parse, self._parser, self._terms)
        votes: dict[tuple[int, Frame], list[int]] = defaultdict(list)
        for term in ("", *question.terms):
            for key, patterns in self._index.get(term, {}).items():
                for distance, pattern, frame in question.fits(key, patterns) if key <= question.terms else ():
                    votes[distance, frame] += self._lines[pattern]
        own = parse.readings[0]
        for _, frame in sorted(votes, key=lambda vote: (vote[0], -len(votes[vote]), -max(votes[vote]))):
            if (
                query := own.query
                if frame == own.frame
                else checked_program(frame, parse.sentence, self._parser.schema)
            ):
                return Reading(0.0, frame, query)
        return None


def _taught(best: Reading, parse: Parse) -> Parse:
    return replace(parse, readings=_led_by(best, parse), answerable=1.0, taught=True)


def _led_by(best: Reading, parse: Parse) -> list[Reading]:
    return [best, *(each._replace(score=each.score + RUNNER_UP) for each in parse.readings if each.query != best.query)]
