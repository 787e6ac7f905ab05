"""Kinds of question that no frame holds. Their words are all familiar, so the network reads them as a simpler kind."""

import re
from collections.abc import Iterator

from askschema.parser.bounds import GREATER, LESSER
from askschema.parser.cues import NEGATIONS, field_sense
from askschema.parser.frame import LIMIT, Frame, Mention, slot_field, split_route
from askschema.parser.parser import Parse, Parser
from askschema.schema import Kind
from askschema.values import READ_KINDS

GROUPING = "I can count and rank the site's entries, but I can't group them by a property."
COMPARING = "I can't compare entries with one another. Ask about each, or give a number."
EXCLUSIVE = "I can find entries that have this, but I can't tell whether it is all that they have."
SEVERAL = "That is more than one search. Ask for each on its own."
PLACING = "I can find what is in a place, or within or beyond a distance that you give."

# These are matched against a question's outline, in which # stands for each value.
_MOST = r"(?:most|fewest|least|(?:\w+est|most|least) (?:number|amount) of)"
_COMPARATIVE = f"{GREATER}|{LESSER}|better|worse|cheaper|closer|nearer|farther|newer|older|younger|heavier|taller"
_SUPERLATIVE = r"(?:(?:most|least) \w+|worst|best|\w{3,}est(?<!interest)(?<!request)(?<!suggest))"
# "which city has the most parks", and not "the address of the park which has the most benches"
RANKS_GROUPS = re.compile(
    r"(?:^|, |\b(?:in|at|me|us|know|out|see|wondering|so) )(?:(?:which|what)(?! is| are| do| was| of) \w+|who) "
    rf"(?:(?!with |that |is |are |at )\w+ ){{1,2}}(?:the )?{_MOST} "
    r"(?:\S+ ){0,2}?(?:\w+[^s\W]s|people|alumni|staff|children|(?:wo)?men)(?!\w)(?!.* and )"
)
COUNTS_VALUES = re.compile(r"\bhow many (?:(?:different|distinct|unique) |(?:\w+ ){1,2}(?:are there|exist)$)")
CHOOSES = re.compile(rf"\b(?:which|who|what|are|is)(?: \w+){{1,3}} (?<!\bor )(?:{_COMPARATIVE})\b(?!.* than ).*# or ")
AVERAGE = re.compile(r"\b(?:above|below|over|under|than)(?: the| -)? (?:average|mean|median)\b")
IS_FIRST = re.compile(rf"^(?:is|was) (?:the )?# the {_SUPERLATIVE}")
TWO_SORTS = re.compile(rf"\b{_SUPERLATIVE} (?:and(?: the)?|(?:\w+ )?(?:of|among) the #) {_SUPERLATIVE}\b")
TWO_COUNTS = re.compile(r"\bhow many .* and how many ")
FAR = re.compile(r"(?<!how )\bfar (?:away )?from (?:me|us|here|#)")
# These are matched against the words before a value.
THAN = re.compile(r"(?<!other )(?<!rather )\bthan(?: (?:at|in|that of|those of))?(?: the)?$")
ALIKE = re.compile(r"(?:(?<!look)(?<!sound)(?<!' )s|thing|where|one) like(?: the)?$")
EVERY = re.compile(r"\b(?:where|whose|in which) (?:all|every)\b")
ONLY = frozenset({"only", "exclusively", "solely"})


def beyond_frames(parse: Parse, parser: Parser) -> str | None:
    """Why the best reading can't be what was asked, if the question is of such a kind."""
    frame, words = parse.readings[0].frame, parse.sentence.words
    return next(_of_whole(frame, words, parser), None) or next(_of_values(frame, words, parser), None)


def _of_whole(frame: Frame, words: tuple[str, ...], parser: Parser) -> Iterator[str]:
    starts, valued = {mention.start for mention in frame.mentions}, frame.valued
    outline = " ".join("#" if at in starts else word for at, word in enumerate(words) if at not in valued - starts)
    by_count = not frame.sort_key or slot_field(parser.schema, frame.table, frame.sort_key).kind is Kind.NUMBER
    is_unfiltered = frame == Frame(frame.table, projection=frame.projection)
    is_named = any(mention.slot == "id" for mention in frame.mentions)
    is_bounded = any(mention.operator not in ("is", "not") for mention in frame.mentions)
    kinds = (
        (RANKS_GROUPS, frame.projection and by_count, GROUPING),
        (COUNTS_VALUES, frame.projection and is_unfiltered, GROUPING),
        (CHOOSES, not frame.order and not is_bounded, COMPARING),
        (AVERAGE, not is_bounded, COMPARING),
        (IS_FIRST, frame.order and is_named, COMPARING),
        (TWO_SORTS, frame.order, SEVERAL),
        (TWO_COUNTS, frame.function, SEVERAL),
        (FAR, not (frame.projection or is_bounded) and NEGATIONS.isdisjoint(words), PLACING),
    )
    return (reason for pattern, applies, reason in kinds if applies and pattern.search(outline))


def _of_values(frame: Frame, words: tuple[str, ...], parser: Parser) -> Iterator[str]:
    slots = [mention.slot for mention in frame.mentions]
    for at, (mention, gap) in enumerate(zip(frame.mentions, frame.gaps(words), strict=True)):
        field, before = slot_field(parser.schema, frame.table, mention.slot), " ".join(gap)
        if (field.kind not in READ_KINDS and THAN.search(before)) or (mention.slot == "id" and ALIKE.search(before)):
            yield COMPARING
        if mention.slot == LIMIT and words[mention.end : mention.end + 1] in (("%",), ("percent",)):
            yield COMPARING
        if field.kind is Kind.PLACE and gap[-1:] == ("between",):
            yield PLACING
        if EVERY.search(before) or _is_only_one(mention, gap, field.many, parser):
            yield EXCLUSIVE
        if "or" in gap and at > 1 and slots[at - 1] != slots[at] and slots[at - 2 : at] == slots[at : at + 2]:
            yield SEVERAL  # "red shirts or blue hats"


def _is_only_one(mention: Mention, gap: tuple[str, ...], is_list: bool, parser: Parser) -> bool:
    """As in "only serves tea", and not in "only show me tea rooms"."""
    is_named = any(field_sense(mention.slot) in parser.labels.cues.get(word, ()) for word in gap[-3:])
    return not ONLY.isdisjoint(gap[-3:]) and ((is_list and is_named) or bool(split_route(mention.slot)[0]))
