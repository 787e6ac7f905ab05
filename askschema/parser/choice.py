"""Let the site's data choose between likely readings."""

import math
from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np

from askschema.parser.confidence import is_likely
from askschema.parser.decoder import Reading
from askschema.parser.frame import SEARCH
from askschema.parser.parser import Parse, Parser
from askschema.thingtalk import ast

# All in log probability. People mostly ask for what a site has, so finding nothing counts against a reading. It counts
# little where the site has each of the reading's values: a true "none" is an answer.
CLOSE_CALL, NONE_FOUND, STRANGE_VALUE = 4.0, -1.0, -4.0
Finds = Callable[[ast.Query], bool]
Outcome = Callable[[ast.Query], Hashable]  # what a program finds, which takes longer to learn. False if it is nothing


def chosen_by_data(parse: Parse, parser: Parser, finds: Finds, outcome: Outcome) -> Parse:
    """Where the network is in doubt, or has a value that the site lacks, weigh its readings by what they find."""
    best = parse.readings[0]
    close = [reading for reading in parse.readings if reading.score > best.score - CLOSE_CALL]
    if not close:  # the decoder found no reading
        return parse
    is_strange = _has_strange_value(best, parse, parser)
    if is_likely(best.score) and (not is_strange or finds(best.query)):
        return parse

    def evidence(reading: Reading) -> float:
        if finds(reading.query):
            return 0.0
        return STRANGE_VALUE if _has_strange_value(reading, parse, parser) else NONE_FOUND

    scores = []
    for reading in close:  # one that drops a condition earns nothing for the rows that it finds so
        gain = evidence(reading) if _covers(reading, best) else min(evidence(reading), evidence(best))
        scores.append(reading.score + gain)
    together = _pooled([reading.score for reading in close])
    shift = together - _pooled(scores)
    if best.frame.mentions and not is_strange:  # beside the site's own values, what was not decoded finds nothing
        undecoded = math.log(max(1 - math.exp(together), 1e-6))
        shift = max(shift, -_pooled([*scores, undecoded + NONE_FOUND]))
    weighed = [reading._replace(score=score + shift) for reading, score in zip(close, scores, strict=True)]
    first, *others = sorted(weighed, key=lambda reading: reading.score, reverse=True)
    rivals = [reading for reading in others if finds(reading.query)]
    if rivals and not is_likely(first.score) and outcome(first.query):
        alike = [reading.score for reading in rivals if outcome(reading.query) == outcome(first.query)]
        first = first._replace(score=_pooled([first.score, *alike]))
    return replace(parse, readings=[first, *others, *parse.readings[len(close) :]])


def _pooled(scores: list[float]) -> float:
    return float(np.logaddexp.reduce(scores))


def _covers(rival: Reading, best: Reading) -> bool:
    """Whether the rival has a value in the place of each of the best reading's, and as many fixed conditions."""
    return len(rival.frame.fixed) >= len(best.frame.fixed) and all(
        any(own.start < mention.end and mention.start < own.end for own in rival.frame.mentions)
        for mention in best.frame.mentions
    )


def _has_strange_value(reading: Reading, parse: Parse, parser: Parser) -> bool:
    """Whether it has words to search for, or a value that the site has in no row."""
    return any(
        mention.slot == SEARCH or parser.site_has(parse, reading.frame.table, mention, whole=True) is False
        for mention in reading.frame.mentions
    )
