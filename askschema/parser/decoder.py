"""From the network's scores to the best programs that the schema allows."""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush, nlargest
from itertools import islice
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from askschema.errors import AskSchemaError
from askschema.parser.connectives import as_connected
from askschema.parser.frame import Frame
from askschema.parser.labels import Labels
from askschema.parser.network import Scores
from askschema.parser.programs import Unfit, build_program
from askschema.parser.spans import SpanScores, log_sigmoid, log_softmax
from askschema.schema import Schema
from askschema.sentence import Sentence
from askschema.thingtalk import ast, check

Options = Sequence[tuple[float, Any]]  # with their log probabilities, best first


class Breadth(NamedTuple):
    programs: int
    margin: float  # how far below the best, in log probability, a label may be


NARROW, WIDE = Breadth(4, 5.0), Breadth(300, 13.0)
SPARE_FRAMES = 24  # tried beyond those asked for, as some won't make a program


class Reading(NamedTuple):
    score: float  # log probability
    frame: Frame
    query: ast.Query


def decode(sentence: Sentence, scores: Scores, labels: Labels, schema: Schema, breadth: Breadth) -> list[Reading]:
    """At least one reading, best first. Frames that make the same program pool their probability."""
    spans = SpanScores(sentence, scores.words, labels)
    heads = {head: scores.sentence[part] for head, part in labels.sentence_parts.items()}
    tables = _one_of(heads["tables"], labels.tables, range(len(labels.tables)), breadth)
    readings: dict[ast.Query, Reading] = {}
    best = -np.inf
    for table_score, table in tables:
        allowed = labels.allowed[table]
        factors = [
            spans.markings(schema, table, max(breadth.programs // 4, 8), breadth.margin),
            _some_of(heads["fixed"], labels.fixed, allowed["fixed"], breadth),
            _some_of(heads["projections"], labels.projections, allowed["projections"], breadth),
            _one_of(heads["orders"], labels.orders, allowed["orders"], breadth),
            _one_of(heads["functions"], labels.functions, allowed["functions"], breadth),
        ]
        found = 0
        for score, parts in islice(_best_first(factors), 2 * breadth.programs + SPARE_FRAMES):
            if found == breadth.programs or table_score + score < best - 1.5 * breadth.margin:
                break
            frame = as_connected(Frame(table, *parts), sentence.words, labels)
            if query := checked_program(frame, sentence, schema):
                found, best = found + 1, max(best, table_score + score)
                same = readings.get(query)
                pooled = same and same._replace(score=float(np.logaddexp(same.score, table_score + score)))
                readings[query] = pooled or Reading(table_score + score, frame, query)
    whole_table = Reading(-np.inf, Frame(tables[0][1]), ast.Source(schema.namespace, tables[0][1]))
    return nlargest(breadth.programs, readings.values(), key=itemgetter(0)) or [whole_table]


def checked_program(frame: Frame, sentence: Sentence, schema: Schema) -> ast.Query | None:
    try:
        query = build_program(frame, sentence, schema)
        check(query, schema)
    except (Unfit, AskSchemaError):
        return None
    return query


def _one_of(scores: NDArray[np.float32], names: list[str], allowed: Sequence[int], breadth: Breadth) -> Options:
    likelihoods = log_softmax(scores).tolist()
    options = sorted(((likelihoods[at], names[at]) for at in allowed), reverse=True)
    return [option for option in options if option[0] >= options[0][0] - breadth.margin]


def _some_of(scores: NDArray[np.float32], names: list[str], allowed: Sequence[int], breadth: Breadth) -> Options:
    odds = scores.tolist()
    subsets: list[tuple[float, tuple[str, ...]]] = [(float(log_sigmoid(-scores).sum()), ())]
    for at in allowed:
        if odds[at] > -breadth.margin:
            grown = [(score + odds[at], (*chosen, names[at])) for score, chosen in subsets]
            subsets = nlargest(max(breadth.programs // 8, 6), subsets + grown, key=itemgetter(0))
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
