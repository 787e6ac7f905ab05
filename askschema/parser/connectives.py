"""How far "not" and "or" reach. The network lets them leak into the next condition, and drops them within a list."""

import re
from dataclasses import replace

from askschema.parser.bounds import is_comparison
from askschema.parser.cues import NEGATIONS, field_sense, known_form
from askschema.parser.frame import EITHER, Frame, Mention
from askschema.parser.labels import Labels

Words = tuple[str, ...]
EXCLUDING = NEGATIONS | frozenset("apart aside avoid besides but closed instead lack other outside rather".split())
JOINING = frozenset({"and", "or", "nor", ",", "/", "&"})
ABSENT = re.compile(r"== (?:false|0)$")
LAST_ITEM = re.compile(r"(?:, )?n?or(?: (?:at|by|for|from|in|on|to|with))?(?: (?:an?|any|the))?")
OTHER_BOUND = re.compile(r"(?:(?!at |on |in )\w+ )?(?:, )?or (.+)")  # after a value: "stars or more than"


def as_connected(frame: Frame, words: Words, labels: Labels) -> Frame:
    """The frame, with each value negated, or an alternative, only as the words before it bear out."""
    mentions, gaps = list(frame.mentions), frame.gaps(words)
    for at, (mention, gap) in enumerate(zip(frame.mentions, gaps, strict=True)):
        follows_negated = at > 0 and mentions[at - 1].operator == "not"
        is_listed = at > 0 and mention.operator in ("is", "not") and _is_listed(mentions, gaps, at)
        if is_listed and follows_negated:  # "not red, green or blue"
            mentions[at] = mention._replace(operator="not", alternative=False)
        elif mention.operator == "not":
            mentions[at] = _if_negated(mention, gap, follows_negated, frame, labels)
        elif at > 0 and EITHER not in frame.fixed and (is_listed or _is_other_bound(gap)):
            mentions[at] = mention._replace(alternative=True)
    return replace(frame, mentions=tuple(mentions))


def _is_listed(mentions: list[Mention], gaps: list[Words], at: int) -> bool:
    """Whether a value continues a list of values for one slot, which ends with "or"."""
    for mention, gap in zip(mentions[at:], map(" ".join, gaps[at:]), strict=True):
        if mention.slot != mentions[at - 1].slot:
            break
        if gap != ",":
            return bool(LAST_ITEM.fullmatch(gap))
    return False


def _is_other_bound(gap: Words) -> bool:
    found = OTHER_BOUND.fullmatch(" ".join(gap))
    return bool(found and is_comparison(found[1]))


def _if_negated(mention: Mention, gap: Words, follows_negated: bool, frame: Frame, labels: Labels) -> Mention:
    """A value that the network negates needs a negation of its own, or to be joined to a value that has one."""
    negations = [place for place, word in enumerate(gap) if _negates(word, labels)]
    if follows_negated and not negations:
        return mention._replace(operator="is" if JOINING.isdisjoint(gap) else "not", alternative=False)
    is_spent = len(negations) == 1 and _names_absent(gap[negations[0] + 1 :], mention, frame, labels)
    return mention._replace(operator="is") if is_spent else mention


def _negates(word: str, labels: Labels) -> bool:
    implied = labels.cues.get(word, ())
    return word in EXCLUDING or known_form(word, EXCLUDING) in EXCLUDING or "operator not" in implied


def _names_absent(following: Words, mention: Mention, frame: Frame, labels: Labels) -> bool:
    """Whether the words after a negation name another property, which the frame says is absent: "no awards"."""
    absent = {field_sense(label) for label in frame.fixed if ABSENT.search(label)} - {field_sense(mention.slot)}
    return JOINING.isdisjoint(following) and any(absent.intersection(labels.cues.get(word, ())) for word in following)
