"""The direction of a sorted list. With both ends in sight ("from cheapest to dearest"), the network mixes it up."""

import re
from dataclasses import replace

from askschema.parser.decoder import Reading, checked_program
from askschema.parser.labels import Labels
from askschema.parser.network import Network
from askschema.schema import Schema
from askschema.sentence import Sentence, split

LOW, HIGH = r"(?:low(?:est)?|least|small(?:est)?|fewest)", r"(?:high(?:est)?|most|large(?:st)?|biggest)"
STATED = {
    "asc": re.compile(rf"\b(?:{LOW}[ -](?:to[ -]{HIGH}|first)|ascending|increasing)(?: order)?$"),
    "desc": re.compile(rf"\b(?:{HIGH}[ -](?:to[ -]{LOW}|first)|descending|decreasing)(?: order)?$"),
}
SUPERLATIVE = r"(?:(?:most|least) \w+|\w+(?:est|rst)(?: \w+)?)"
BOTH_ENDS = re.compile(rf"\bfrom (?:the )?({SUPERLATIVE}) to (?:the )?{SUPERLATIVE}$")


def redirected(best: Reading, sentence: Sentence, network: Network, labels: Labels, schema: Schema) -> Reading | None:
    """A sorted reading in the direction that the question spells out, if it does."""
    table, key = best.frame.table, best.frame.sort_key
    if not key:
        return None
    if direction := next((name for name, pattern in STATED.items() if pattern.search(sentence.text)), None):
        order = f"{key} {direction}"
    elif ends := BOTH_ENDS.search(sentence.text):  # sort as for the first end alone
        scores = network.score(split(f"the {ends[1]} {schema.by_name[table].label}").words).sentence
        likeliest = max(labels.allowed[table]["orders"], key=scores[labels.sentence_parts["orders"]].__getitem__)
        order = labels.orders[likeliest].removesuffix(" first") or best.frame.order
    else:
        return None
    frame = replace(best.frame, order=order)
    query = checked_program(frame, sentence, schema)
    return Reading(best.score, frame, query) if query else None
