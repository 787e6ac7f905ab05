"""How far a negation reaches. The network lets it leak into the next condition, and drops it partway through a list."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from askschema.parser.cues import NEGATIONS, field_sense, known_form
from askschema.parser.frame import Frame, Mention
from askschema.parser.labels import Labels

Words = Sequence[str]
EXCLUDING = NEGATIONS | frozenset("apart aside avoid besides but closed instead lack other outside rather".split())
JOINING = frozenset({"and", "or", ","})
ABSENT = re.compile(r"== (?:false|0)$")
LAST_ITEM = re.compile(r"(?:, )?n?or(?: (?:at|by|for|from|in|on|to|with))?(?: (?:an?|any|the))?")


def with_negations_scoped(frame: Frame, words: Words, labels: Labels) -> Frame:
    """A value is negated by a word of its own, or as an item of a negated list: "not red, green or blue"."""
    if all(mention.operator != "not" for mention in frame.mentions):
        return frame
    mentions = list(frame.mentions)
    gaps = [words[last.end : each.start] for last, each in pairwise([Mention(0, 0, ""), *mentions])]
    for at, (mention, gap) in enumerate(zip(frame.mentions, gaps, strict=True)):
        negations = [place for place, word in enumerate(gap) if _negates(word, labels)]
        follows_negated = at > 0 and mentions[at - 1].operator == "not"
        if follows_negated and mention.operator in ("is", "not") and _is_listed(mentions, gaps, at):
            mentions[at] = mention._replace(operator="not", alternative=False)
        elif mention.operator != "not":
            continue
        elif follows_negated and not negations:
            mentions[at] = mention._replace(operator="is" if JOINING.isdisjoint(gap) else "not", alternative=False)
        elif len(negations) == 1 and _is_spent(gap[negations[0] + 1 :], mention, frame, labels):
            mentions[at] = mention._replace(operator="is")
    return replace(frame, mentions=tuple(mentions))


def _negates(word: str, labels: Labels) -> bool:
    implied = labels.cues.get(word, ())
    return word in EXCLUDING or known_form(word, EXCLUDING) in EXCLUDING or "operator not" in implied


def _is_listed(mentions: list[Mention], gaps: list[Words], at: int) -> bool:
    """Whether a value continues a list of values for one slot, which ends with "or"."""
    for mention, gap in zip(mentions[at:], map(" ".join, gaps[at:]), strict=True):
        if mention.slot != mentions[at - 1].slot:
            break
        if gap != ",":
            return bool(LAST_ITEM.fullmatch(gap))
    return False


def _is_spent(following: Words, mention: Mention, frame: Frame, labels: Labels) -> bool:
    """Whether the words after a negation name another property, which the frame says is absent: "no awards"."""
    absent = {field_sense(label) for label in frame.fixed if ABSENT.search(label)} - {field_sense(mention.slot)}
    return JOINING.isdisjoint(following) and any(absent.intersection(labels.cues.get(word, ())) for word in following)
