"""How far to trust a parse, and why not."""

import math
from typing import NamedTuple

from askschema.parser.cues import nearest_word, plain_words, senses, unmet_cues
from askschema.parser.labels import Labels
from askschema.parser.parser import Parse
from askschema.reading.numbers import UNITS

SURE_ENOUGH = 0.7
ANSWERABLE = 0.5
# A parser that has seen only synthetic questions is too sure. docs/accuracy.md says how these were fitted.
CEILING, SHARPNESS = 0.97, 0.4
LEFT_OUT = 0.4  # the confidence that remains when words of the question are not in its program
TAUGHT = 0.99
NEGATIONS = frozenset(["not", "no", "never", "without", "except", "excluding", "neither", "nor", "non", "t"])
# Words that never carry a condition, whether or not training saw them.
HARMLESS = frozenset(
    (
        "anybody everybody everyone everything somebody someone something previously really simply "
        "a about across actually again all already also am an and another any anyone anything are as ask at "
        "available be been being both but by called can could current currently d did do does each else even ever "
        "every exactly find for from get give go going got had has have he her here hers him his how i if in "
        "information info into is it its just kind kindly know let like list ll look m may me might mine much must "
        "my name need now of official on one ones only or other our out over particular please possible quick "
        "quickly re really results s say search see she should show so some specific still such tell than thank "
        "thanks that the their them then there these they thing this those to too type u up us ve very want was we "
        "well were what whats when where whether which while who whom whose will wish with would yet you your"
    ).split()
)
OBJECTIONS = {
    "action": "I can look things up, but I can't book, buy, send or change anything.",
    "off topic": "That doesn't seem to be about this site.",
    "lacking": "This site doesn't say that.",
}


class Verdict(NamedTuple):
    confidence: float
    reason: str | None = None  # set where the confidence is too low to answer


def judge(parse: Parse, labels: Labels) -> Verdict:
    if parse.taught:
        return Verdict(TAUGHT)
    confidence = CEILING * math.exp(SHARPNESS * min(parse.readings[0].score, 0)) * parse.answerable
    if parse.answerable < ANSWERABLE:
        lacking = parse.objection.removeprefix("lacking ")
        return Verdict(confidence, OBJECTIONS.get(parse.objection, f"This site doesn't give any {lacking}."))
    if words := left_out(parse, labels):
        return Verdict(confidence * LEFT_OUT, f"I couldn't make sense of “{' '.join(words)}” here.")
    return Verdict(confidence, None if confidence >= SURE_ENOUGH else "I'm not sure what you mean.")


def left_out(parse: Parse, labels: Labels) -> list[str]:
    """The words that may carry a condition, and that the best program has nothing for."""
    frame, text = parse.readings[0].frame, parse.sentence.text
    unmet = unmet_cues(parse.sentence.words, frame, labels.cues)
    negates = any(sense.startswith(("operator", "fixed")) for sense in senses(frame))
    found = []
    for word in plain_words(parse.sentence.words, frame):
        if word[0].isdigit() or (word in UNITS and word not in ("one", "zero")):
            is_lost = f"out of {word}" not in text and f"/ {word}" not in text
        elif word in NEGATIONS:
            is_lost = not negates
        elif word in HARMLESS or not word.isalpha():
            is_lost = False
        else:
            is_lost = word in unmet or not _is_known(word, labels)
        if is_lost:
            found.append("not" if word == "t" else word)
    return found


def _is_known(word: str, labels: Labels) -> bool:
    """Whether training saw the word, an inflection of it, or a word that it is a misspelling of."""
    stems = (word.removesuffix(ending) + new for ending in ("", "s", "ed", "ing") for new in ("", "s", "e", "ed"))
    return any(stem in labels.cues for stem in stems) or nearest_word(word, labels.cues) is not None
