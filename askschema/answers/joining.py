"""Join clauses into a phrase that reads well."""

import re
from itertools import groupby, pairwise

from askschema.answers.clauses import Clause
from askschema.english import listed, plural

_PERIOD = re.compile(
    r"from the start of (?P<first>\w+) (?P<unit>\w+)\|(?:up to|before) the (?P<edge>\w+) of (?P<last>\w+) (?P=unit)"
)
_ENCLOSING = {("start", "last", "this"), ("start", "this", "next"), *(("end", w, w) for w in ("last", "this", "next"))}
_TIMES_OF_DAY = ("at ", "before ", "after ", "until ", "by ", "in the ")
_FIRST_HEADS = ("named", "by", "in", "near")
_NOUN_ORDER = {"be": 0, "match": 1, "have": 2}


def in_noun_order(clauses: list[Clause]) -> list[Clause]:
    """After a noun, a name or a place comes first, then the words that were searched for, and other verbs last."""
    return sorted(clauses, key=lambda c: (*(c.head != head for head in _FIRST_HEADS), _NOUN_ORDER.get(c.verb, 3)))


def attached(phrases: list[str], relative: str) -> str:
    """Phrases that follow one noun. A run of them shares its "with" or "that"."""

    def shared(phrase: str) -> str:
        lead = phrase.partition(" ")[0]
        return lead if lead in ("with", relative) and " or " not in phrase else phrase

    runs = []
    for lead, run in groupby(phrases, shared):
        first, *others = run
        runs.append(listed([first, *(phrase.removeprefix(f"{lead} ") for phrase in others)]))
    text = runs[0]
    for before, phrase in pairwise(runs):
        text += (" " if before.startswith(_FIRST_HEADS) and " or " not in before else ", ") + phrase
    return text


def _as_period(tails: list[str]) -> list[str]:
    """Two bounds that enclose a period, as its name: "this week"."""
    found = _PERIOD.fullmatch("|".join(tails))
    if found and (found["edge"], found["first"], found["last"]) in _ENCLOSING:
        return [f"{found['first']} {found['unit']}"]
    return tails


def merged(clauses: list[Clause], joiner: str) -> list[Clause]:
    """Neighbours with one head as one clause: "with the cuisine A or B", "open on Sunday at noon"."""
    result = []
    for (verb, head, negated, _), same in groupby(clauses, lambda c: (c.verb, c.head, c.negated, bool(c.tail))):
        tails = list(dict.fromkeys(clause.tail for clause in same))
        tails = _as_period(tails) if joiner == "AND" else tails
        if negated and joiner == "OR":
            result += [Clause(verb, head, tail, negated) for tail in tails]
            continue
        times = [tail for tail in tails if head == "open" and tail.startswith(_TIMES_OF_DAY) and joiner == "AND"]
        word = "or" if negated or joiner == "OR" else "and"
        days = [tail for tail in tails if tail not in times]
        if (verb, head, word) == ("be", "in", "and"):  # the parts of one address
            days = [", ".join(days)]
        elif head.startswith(("the ", "in the ")) and word == "and" and len(tails) > 1:
            lead, _, thing = head.partition("the ")
            head = f"{lead}the {plural(thing)}"
        both = " or " if negated else " "
        result.append(Clause(verb, head, both.join(listed(each, word) for each in (days, times) if each), negated))
    return result
