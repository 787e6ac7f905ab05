"""How far to trust a parse, and why not."""

import math
from typing import NamedTuple

from askschema.parser.frame import SEARCH, Frame, Mode
from askschema.parser.labels import Labels, Turn
from askschema.parser.parser import Parse
from askschema.sentence import Sentence
from askschema.thingtalk import ast
from askschema.values.numbers import UNITS

SURE_ENOUGH = 0.7
# A parser that has seen only synthetic questions is too sure. docs/accuracy.md says how these were fitted.
CEILING, SHARPNESS = 0.97, 0.4
LEFT_OUT = 0.4  # the confidence that remains when a number or a negation is not in the program
TAUGHT = 0.99
NEGATIONS = frozenset("not no never without except excluding neither nor non t dont doesnt isnt arent".split())
AFTER_REPLY = frozenset({",", ".", "i", "thanks", "thank"})  # what shows that a "no" before it only replies
HELP, ABOUT_SITE = "help", "site"
OBJECTIONS = {
    "action": "I can look things up, but I can't book, buy, send or change anything.",
    "off topic": "That doesn't seem to be about this site.",
    "too complex": "I can't work that out in one search. Ask for each part on its own.",
    "lacking": "This site doesn't say that.",
    ABOUT_SITE: "This site doesn't say that.",
}


class Verdict(NamedTuple):
    confidence: float
    reason: str | None = None  # set where the confidence is too low to answer
    objection: str | None = None  # the intent, if the network takes it for no question about the site's rows


def _of_reading(score: float) -> float:
    return CEILING * math.exp(SHARPNESS * min(score, 0))


def is_likely(score: float) -> bool:
    """Whether a reading with this log probability is well clear of doubt."""
    return _of_reading(score) > SURE_ENOUGH + 0.1


def judge(parse: Parse, labels: Labels, has_previous: bool = False) -> Verdict:
    if parse.lesson:
        return Verdict(TAUGHT)
    best = parse.readings[0]
    objections = {intent: chance for intent, chance in parse.intents.items() if intent not in tuple(Turn)}
    answerable = 1 - sum(objections.values())
    confidence = _of_reading(best.score) * answerable
    if answerable < 0.5:
        objection = max(objections, key=objections.__getitem__)
        lacking = f"This site doesn't give any {objection.removeprefix('lacking ')}."
        return Verdict(confidence, OBJECTIONS.get(objection, lacking), objection)
    is_follow_up = has_previous and parse.turn in (Turn.CHANGES, Turn.NARROWS)
    if words := left_out(parse.sentence, best.frame, labels, is_follow_up):
        return Verdict(confidence * LEFT_OUT, f"I couldn't make sense of “{' '.join(words)}” here.")
    return Verdict(confidence, None if confidence >= SURE_ENOUGH else "I'm not sure what you mean.")


def left_out(sentence: Sentence, frame: Frame, labels: Labels, is_follow_up: bool = False) -> list[str]:
    """The numbers and negations that a frame has nothing for. Whether another word matters is the network's to judge.

    A parser that can't search for words can't judge a strange one, so that is left out too. In a follow-up,
    a negation may be only a reply: "no, how about Thai".
    """
    if Mode.QUOTE in frame.fixed:
        return []
    found = []
    is_reply = sentence.words[:1] == ("no",) and not AFTER_REPLY.isdisjoint(sentence.words[1:2])
    for word in frame.outside_values(sentence.words)[1 if is_reply else 0 :]:
        if word[0].isdigit() or (word in UNITS and word not in ("one", "zero")):
            is_lost = f"out of {word}" not in sentence.text and f"/ {word}" not in sentence.text
        elif word in NEGATIONS:
            is_lost = not _negates(frame) and not is_follow_up
        else:
            is_lost = word.isalpha() and word not in labels.known_words and SEARCH not in labels.slots
        if is_lost:
            found.append("not" if word == "t" else word)
    return list(dict.fromkeys(found))


def _negates(frame: Frame) -> bool:
    """Whether a frame has a negative condition, or a bound that takes in a negation: "no more than"."""
    for fixed in frame.fixed_conditions:
        match fixed.condition:
            case ast.Not() | ast.Unconstrained() | ast.Compare("<=" | "==", _, ast.Boolean(False) | ast.Number()):
                return True
    return any(mention.operator in ("not", ">=", "<=") for mention in frame.mentions)
