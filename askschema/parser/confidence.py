"""How far to trust a parse, and why not."""

import math
from typing import NamedTuple

from askschema.parser.bounds import is_negated_bound
from askschema.parser.frame import Frame
from askschema.parser.labels import ANSWERABLE, Labels
from askschema.parser.parser import Parse
from askschema.sentence import Sentence
from askschema.thingtalk import ast
from askschema.values.numbers import UNITS

SURE_ENOUGH = 0.7
# A parser that has seen only synthetic questions is too sure. docs/accuracy.md says how these were fitted.
CEILING, SHARPNESS = 0.97, 0.4
LEFT_OUT = 0.4  # the confidence that remains when words of the question are not in its program
TAUGHT = 0.99
NEGATIONS = frozenset({"not", "no", "never", "without", "except", "excluding", "neither", "nor", "non", "t"})
OBJECTIONS = {
    "action": "I can look things up, but I can't book, buy, send or change anything.",
    "off topic": "That doesn't seem to be about this site.",
    "too complex": "I can't work that out in one search. Ask for each part on its own.",
    "lacking": "This site doesn't say that.",
}


class Verdict(NamedTuple):
    confidence: float
    reason: str | None = None  # set where the confidence is too low to answer
    declined: bool = False  # the network takes it for a question that the site can't answer


def judge(parse: Parse, labels: Labels) -> Verdict:
    if parse.lesson:
        return Verdict(TAUGHT)
    best, answerable = parse.readings[0], parse.intents[ANSWERABLE]
    confidence = CEILING * math.exp(SHARPNESS * min(best.score, 0)) * answerable
    if answerable < 0.5:
        objection = max((intent for intent in parse.intents if intent != ANSWERABLE), key=parse.intents.__getitem__)
        lacking = f"This site doesn't give any {objection.removeprefix('lacking ')}."
        return Verdict(confidence, OBJECTIONS.get(objection, lacking), declined=True)
    if words := left_out(parse.sentence, best.frame, labels):
        return Verdict(confidence * LEFT_OUT, f"I couldn't make sense of “{' '.join(words)}” here.")
    return Verdict(confidence, None if confidence >= SURE_ENOUGH else "I'm not sure what you mean.")


def left_out(sentence: Sentence, frame: Frame, labels: Labels) -> list[str]:
    """The numbers, negations and strange words that a frame has nothing for."""
    found = []
    for word in frame.outside_values(sentence.words):
        if word[0].isdigit() or (word in UNITS and word not in ("one", "zero")):
            is_lost = f"out of {word}" not in sentence.text and f"/ {word}" not in sentence.text
        elif word in NEGATIONS:
            is_lost = not _negates(sentence, frame)
        else:
            is_lost = word.isalpha() and word not in labels.known_words
        if is_lost:
            found.append("not" if word == "t" else word)
    return list(dict.fromkeys(found))


def _negates(sentence: Sentence, frame: Frame) -> bool:
    """Whether a frame has a negative condition, or a bound that takes in a negation: "no more than"."""
    for fixed in frame.fixed_conditions:
        match fixed.condition:
            case ast.Not() | ast.Compare("<=") | ast.Compare("==", _, ast.Boolean(False) | ast.Number(0)):
                return True
    return any(each.operator == "not" or is_negated_bound(sentence.before(each.start)) for each in frame.mentions)
