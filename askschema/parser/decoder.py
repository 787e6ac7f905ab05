"""From the network's scores to the best programs that the schema allows."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush, nlargest
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np

from askschema.parser.frame import Frame
from askschema.parser.labels import Labels
from askschema.parser.network import LogProbabilities
from askschema.parser.programs import checked_program
from askschema.parser.spans import SpanFinder
from askschema.schema import Schema
from askschema.sentence import Sentence
from askschema.thingtalk import ast

Options = Sequence[tuple[float, Any]]  # with their log probabilities, best first


class Beam(NamedTuple):
    programs: int
    margin: float  # how far below the best, in log probability, a label may be


NARROW, WIDE = Beam(4, 5.0), Beam(300, 13.0)
SPARE_FRAMES = 24  # tried beyond those asked for, as some won't make a program


class Reading(NamedTuple):
    score: float  # log probability
    frame: Frame
    query: ast.Query


def decode(sentence: Sentence, scores: LogProbabilities, labels: Labels, schema: Schema, beam: Beam) -> list[Reading]:
    """At least one reading, best first. Frames that make the same program pool their probability."""
    spans = SpanFinder(sentence, scores, labels, beam.margin)
    tables = _one_of(scores.chosen["tables"], labels.tables, range(len(labels.tables)), beam)
    readings: dict[ast.Query, Reading] = {}
    best = -np.inf
    for table_score, table in tables:
        allowed = labels.allowed[table]
        factors = [
            spans.markings(schema, table, max(beam.programs // 4, 8)),
            _some_of(scores.chosen["fixed"], scores.unchosen["fixed"], labels.fixed, allowed["fixed"], beam),
            _some_of(
                scores.chosen["projections"],
                scores.unchosen["projections"],
                labels.projections,
                allowed["projections"],
                beam,
            ),
            _one_of(scores.chosen["orders"], labels.orders, allowed["orders"], beam),
            _one_of(scores.chosen["functions"], labels.functions, allowed["functions"], beam),
        ]
        found = 0
        for score, parts in islice(_best_first(factors), 2 * beam.programs + SPARE_FRAMES):
            score += table_score
            if found == beam.programs or score < best - 1.5 * beam.margin:
                break
            frame = Frame(table, *parts)
            if query := checked_program(frame, sentence, schema):
                found, best = found + 1, max(best, score)
                if same := readings.get(query):
                    readings[query] = same._replace(score=float(np.logaddexp(same.score, score)))
                else:
                    readings[query] = Reading(score, frame, query)
    if not readings:
        table = tables[0][1]
        return [Reading(-np.inf, Frame(table), ast.Source(schema.namespace, table))]
    return nlargest(beam.programs, readings.values(), key=itemgetter(0))


def _one_of(scores: list[float], labels: Sequence[Any], allowed: Sequence[int], beam: Beam) -> Options:
    """The likely labels of a head that takes one."""
    floor = max(scores[at] for at in allowed) - beam.margin
    return sorted(((scores[at], labels[at]) for at in allowed if scores[at] >= floor), key=itemgetter(0), reverse=True)


def _some_of(
    present: list[float], absent: list[float], labels: Sequence[Any], allowed: Sequence[int], beam: Beam
) -> Options:
    """The likely sets of labels of a head that takes any number."""
    subsets: list[tuple[float, tuple[Any, ...]]] = [(sum(absent), ())]
    for at in allowed:
        odds = present[at] - absent[at]
        if odds > -beam.margin:
            grown = [(score + odds, (*chosen, labels[at])) for score, chosen in subsets]
            subsets = nlargest(max(beam.programs // 8, 6), subsets + grown, key=itemgetter(0))
    return subsets


def _best_first(factors: Sequence[Options]) -> Iterator[tuple[float, list[Any]]]:
    """Every way to take one option of each factor, by falling score."""
    heap = [(-sum(options[0][0] for options in factors), (0,) * len(factors), 0)]
    while heap:
        cost, picks, last_changed = heappop(heap)
        yield -cost, [options[at][1] for options, at in zip(factors, picks, strict=True)]
        for factor in range(last_changed, len(factors)):
            options, at = factors[factor], picks[factor]
            if at + 1 < len(options):
                changed = (*picks[:factor], at + 1, *picks[factor + 1 :])
                heappush(heap, (cost + options[at][0] - options[at + 1][0], changed, factor))
