"""Let the site's data choose between likely readings."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from askschema.parser.decoder import Reading
from askschema.parser.frame import SEARCH, Mention
from askschema.parser.parser import Parse, Parser
from askschema.thingtalk import ast

CLOSE_CALL = 4.0  # in log probability


def chosen_by_data(parse: Parse, parser: Parser, finds: Callable[[ast.Query], bool]) -> Parse:
    """Where the best reading has a value that the site lacks and finds nothing, the next that has none and finds some.

    A reading whose values the site has stays, whatever it finds.
    """
    best, *others = parse.readings

    def is_known(reading: Reading, mention: Mention) -> bool:
        return parser.site_has(parse, reading.frame.table, mention, whole=True) is not False

    def has_doubtful_value(reading: Reading) -> bool:
        return any(each.slot == SEARCH or not is_known(reading, each) for each in reading.frame.mentions)

    rivals = [
        reading
        for reading in others
        if reading.score > best.score - CLOSE_CALL
        and reading.frame.mentions
        and all(is_known(reading, mention) for mention in reading.frame.mentions)
    ]
    if not rivals or not has_doubtful_value(best) or finds(best.query):
        return parse
    for rival in rivals:
        if finds(rival.query):
            chosen = rival._replace(score=float(np.logaddexp(rival.score, best.score)))
            return replace(parse, readings=[chosen, best, *(other for other in others if other is not rival)])
    return parse
