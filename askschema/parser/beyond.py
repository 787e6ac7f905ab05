"""Kinds of question that no frame holds. Their words are all familiar, so the network reads them as a simpler kind."""

import re

from askschema.parser.bounds import GREATER, LESSER
from askschema.parser.cues import field_sense
from askschema.parser.frame import Frame, Mention, slot_field, split_route
from askschema.parser.parser import Parse, Parser
from askschema.reading import READ_KINDS
from askschema.schema import Kind

GROUPING = "I can count and rank the site's entries, but I can't group them by a property."
COMPARING = "I can't compare one entry with another. Ask about each, or give a number."
EXCLUSIVE = "I can find entries that have this, but I can't tell whether it is all that they have."
NESTED = "I can't follow an “or” between groups of conditions. Ask for each group on its own."

_MOST = r"(?:most|fewest|least|(?:\w+est|most|least) (?:number|amount) of)"
# "which city has the most parks", and not "the address of the park which has the most benches"
RANKS_GROUPS = re.compile(
    r"(?:^|, |\b(?:in|at|me|us|know|out|see|wondering|so) )(?:(?:which|what)(?! is| are| do| was| of) \w+|who) "
    rf"(?:(?!with |that |is |are |at )\w+ ){{1,2}}(?:the )?{_MOST} "
    r"(?:[\w-]+ ){0,2}?(?:\w+[^s\W]s|people|alumni|staff|children|(?:wo)?men)\b(?!.* and )"
)
COUNTS_GROUPS = re.compile(r"\bhow many (?:(?:different|distinct|unique) |(?:\w+ ){1,2}(?:are there|exist)$)")
THAN = re.compile(r"(?<!other )(?<!rather )\bthan(?: (?:at|in|that of|those of))?(?: the)?$")
_COMPARATIVE = f"{GREATER}|{LESSER}|better|worse|cheaper|closer|nearer|farther|newer|older|younger|heavier|taller"
CHOOSES = re.compile(rf"\b(?:which|who|what)(?: \w+){{1,3}} (?<!\bor )(?:{_COMPARATIVE})\b(?!.* than ).* or ")
EVERY = re.compile(r"\b(?:where|whose|in which) (?:all|every)\b")
ONLY = frozenset({"only", "exclusively", "solely"})


def beyond_frames(parse: Parse, parser: Parser) -> str | None:
    """Why the best reading can't be what was asked, if the question is of such a kind."""
    frame, text = parse.readings[0].frame, parse.sentence.text
    if frame.projection and (_ranks_groups(frame, text, parser) or _counts_values(frame, text)):
        return GROUPING
    slots = [mention.slot for mention in frame.mentions]
    if not frame.order and slots.count("id") > 1 and CHOOSES.search(text):
        return COMPARING
    for at, (mention, gap) in enumerate(zip(frame.mentions, frame.gaps(parse.sentence.words), strict=True)):
        field = slot_field(parser.schema, frame.table, mention.slot)
        if field.kind not in READ_KINDS and THAN.search(" ".join(gap)):
            return COMPARING
        if _is_exclusive(mention, gap, field.many, parser):
            return EXCLUSIVE
        if "or" in gap and at > 1 and slots[at - 1] != slots[at] and slots[at - 2 : at] == slots[at : at + 2]:
            return NESTED  # "red shirts or blue hats"
    return None


def _ranks_groups(frame: Frame, text: str, parser: Parser) -> bool:
    is_count = not frame.sort_key or slot_field(parser.schema, frame.table, frame.sort_key).kind is Kind.NUMBER
    return is_count and bool(RANKS_GROUPS.search(text))


def _counts_values(frame: Frame, text: str) -> bool:
    return frame == Frame(frame.table, projection=frame.projection) and bool(COUNTS_GROUPS.search(text))


def _is_exclusive(mention: Mention, gap: tuple[str, ...], is_list: bool, parser: Parser) -> bool:
    """As in "only serves tea", and "where all reviews are bad". "Only show me tea rooms" is not."""
    is_named = any(field_sense(mention.slot) in parser.labels.cues.get(word, ()) for word in gap[-3:])
    is_one_of_many = (is_list and is_named) or bool(split_route(mention.slot)[0])
    return (is_one_of_many and not ONLY.isdisjoint(gap[-3:])) or bool(EVERY.search(" ".join(gap)))
