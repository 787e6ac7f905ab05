"""Let the site's data choose between likely readings."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np

from askschema.parser.confidence import is_likely
from askschema.parser.decoder import Reading
from askschema.parser.frame import SEARCH, Mention
from askschema.parser.parser import Parse, Parser
from askschema.thingtalk import ast

CLOSE_CALL = 4.0  # in log probability
Outcome = Callable[[ast.Query], Hashable]  # what a program finds. It is false where that is nothing


def chosen_by_data(parse: Parse, parser: Parser, outcome: Outcome) -> Parse:
    """Where the network is in doubt, or has a value that the site lacks, what the readings find decides."""
    best = parse.readings[0]
    close = [reading for reading in parse.readings[1:] if reading.score > best.score - CLOSE_CALL]
    if not close:
        return parse
    known = [reading for reading in close if _covers(reading, best) and not _strange_values(reading, parse, parser)]
    is_doubtful = any(each.slot == SEARCH for each in best.frame.mentions) or _strange_values(best, parse, parser)
    # A reading whose values the site has stays, whatever it finds: a true "none" is an answer.
    if known and is_doubtful and not outcome(best.query):
        for rival in known:
            if outcome(rival.query):
                return _pooled(parse, rival, [best])
    if not is_likely(best.score) and outcome(best.query):
        return _pooled(parse, best, [reading for reading in close if outcome(reading.query) == outcome(best.query)])
    return parse


def _covers(rival: Reading, best: Reading) -> bool:
    """Whether the rival has a value in the place of each of the best reading's, so that it drops no condition."""
    return all(
        any(own.start < mention.end and mention.start < own.end for own in rival.frame.mentions)
        for mention in best.frame.mentions
    )


def _strange_values(reading: Reading, parse: Parse, parser: Parser) -> list[Mention]:
    table = reading.frame.table
    return [each for each in reading.frame.mentions if parser.site_has(parse, table, each, whole=True) is False]


def _pooled(parse: Parse, chosen: Reading, backing: list[Reading]) -> Parse:
    """The parse with one reading first, which has the probability of those that back it too."""
    score = float(np.logaddexp.reduce([reading.score for reading in (chosen, *backing)]))
    others = [reading for reading in parse.readings if reading is not chosen]
    return replace(parse, readings=[chosen._replace(score=score), *others])
