"""How far to trust a parse, and why not."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from askschema.parser.beyond import beyond_frames
from askschema.parser.bounds import is_negated_bound
from askschema.parser.cues import HARMLESS, NEGATIONS, known_form, plain_pairs, plain_words, unmet_cues
from askschema.parser.frame import Frame, Mention
from askschema.parser.labels import Labels
from askschema.parser.parser import Parse, Parser
from askschema.values.numbers import UNITS

SURE_ENOUGH = 0.7
ANSWERABLE = 0.5
# A parser that has seen only synthetic questions is too sure. docs/accuracy.md says how these were fitted.
CEILING, SHARPNESS = 0.97, 0.4
LEFT_OUT = 0.4  # the confidence that remains when words of the question are not in its program
TAUGHT = 0.99
NEGATIVE = re.compile(r"!\(|== (?:false|0)\b|<= ")
REQUESTS = frozenset(
    "anything browse everybody everyone everything find give have list see show something what".split()
)
OBJECTIONS = {
    "action": "I can look things up, but I can't book, buy, send or change anything.",
    "off topic": "That doesn't seem to be about this site.",
    "lacking": "This site doesn't say that.",
}


class Verdict(NamedTuple):
    confidence: float
    reason: str | None = None  # set where the confidence is too low to answer


def judge(parse: Parse, parser: Parser) -> Verdict:
    if parse.taught:
        return Verdict(TAUGHT)
    confidence = CEILING * math.exp(SHARPNESS * min(parse.readings[0].score, 0)) * parse.answerable
    if parse.answerable < ANSWERABLE:
        lacking = parse.objection.removeprefix("lacking ")
        return Verdict(confidence, OBJECTIONS.get(parse.objection, f"This site doesn't give any {lacking}."))
    if _asks_for_nothing(parse):
        return Verdict(confidence * LEFT_OUT, OBJECTIONS["off topic"])
    if reason := beyond_frames(parse, parser):
        return Verdict(confidence * LEFT_OUT, reason)
    if words := left_out(parse, parser.labels):
        return Verdict(confidence * LEFT_OUT, f"I couldn't make sense of “{' '.join(words)}” here.")
    return Verdict(confidence, None if confidence >= SURE_ENOUGH else "I'm not sure what you mean.")


def _asks_for_nothing(parse: Parse) -> bool:
    """Small talk has no condition, and so reads as a request for every row."""
    frame, words = parse.readings[0].frame, set(filter(str.isalpha, parse.sentence.words))
    return frame == Frame(frame.table) and words <= HARMLESS - REQUESTS


def left_out(parse: Parse, labels: Labels) -> list[str]:
    """The words that may carry a condition, and that the best program has nothing for."""
    frame, text = parse.readings[0].frame, parse.sentence.text
    unmet = unmet_cues(parse.sentence.words, frame, labels)
    negates = _has_every_negation(parse, frame, labels)
    found = [word for pair in unmet if " " in pair for word in pair.split()]
    for word in plain_words(parse.sentence.words, frame):
        if word[0].isdigit() or (word in UNITS and word not in ("one", "zero")):
            is_lost = f"out of {word}" not in text and f"/ {word}" not in text
        elif word in NEGATIONS:
            is_lost = not negates
        elif word in HARMLESS or not word.isalpha():
            is_lost = False
        else:
            is_lost = word in unmet or not (word in parse.misspelt or known_form(word, labels.cues))
        if is_lost:
            found.append("not" if word == "t" else word)
    return list(dict.fromkeys(found))


def _has_every_negation(parse: Parse, frame: Frame, labels: Labels) -> bool:
    """Each negation needs a negative condition, unless it is part of a bound or an idiom: "no more than", "not far"."""
    words = parse.sentence.words
    pairs = [pair for pair in plain_pairs(words, frame) if pair.split()[0] in NEGATIONS]
    idioms = sum(_is_idiom(labels.pairs.get(pair, ())) for pair in pairs)
    negatives = sum(_is_negative(parse.sentence.before(mention.start), mention) for mention in frame.mentions)
    negatives += sum(bool(NEGATIVE.search(label)) for label in frame.fixed)
    return sum(word in NEGATIONS for word in plain_words(words, frame)) <= idioms + negatives


def _is_negative(before: str, mention: Mention) -> bool:
    return mention.operator == "not" or (mention.operator in ("<=", ">=") and is_negated_bound(before))


def _is_idiom(senses: Sequence[str]) -> bool:
    return any(sense.startswith("field") for sense in senses) and "operator not" not in senses
