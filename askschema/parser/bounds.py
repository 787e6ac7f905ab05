"""Comparisons that the words beside a value spell out, such as "no less than" and "or later"."""

import re

from askschema.schema import Kind

GREATER = "more|greater|higher|larger|bigger|longer|later"
LESSER = "less|fewer|lower|smaller|shorter|earlier|sooner"
OPPOSITES = {">": "<=", "<": ">=", ">=": "<", "<=": ">"}
MIRRORED = str.maketrans("<>", "><")
BY_CALENDAR = re.compile(r"\b(?:since|after|before|prior to|later|earlier|sooner)(?: than)? #|# or (?:later|earlier)")
# "no more than", "doesn't cost over", "don't have a rating above"
MEASURING = "be|go|cost|last|take|run|weigh|pay|rated|priced|released|published"
NOT = r"\bnot|n't|\b(?:do|does|did|is|are|was|were|wo|ca)nt|\bnever"
NEGATION = re.compile(rf"(?:\bno|(?:{NOT})(?: (?:{MEASURING})| have(?: an? \w+(?: of)?)?)?) $")
EXACTLY, GOES_ON = re.compile(r"\b(?:exactly|precisely)$"), re.compile(r"^[-+]|\b(?:to|or|plus|up|above)\b")
NEARBY_NEGATION = re.compile(rf"(?:\bno|{NOT}) (?:\w+ ){{1,2}}$")
OR_EQUAL = re.compile(r"\b(?:same|equal|as \w+)(?: \w+){0,3} or (?:an? )?$")  # "the same price or lower than"


def _leading(above: str, below: str) -> dict[str, re.Pattern[str]]:
    """By operator, what may stand before a value. "At or above" is tried before "above"."""
    noun = rf"(?:(?<=er)(?: (?!{GREATER}|{LESSER}|\w+er th)[a-z-]+){{1,3}})?"  # "a higher star rating than"
    above, below = rf"(?:{above}|(?:{GREATER}){noun} th[ae]n)", rf"(?:{below}|(?:{LESSER}){noun} th[ae]n)"
    words = {
        ">=": rf"at ?least|minimum(?: of)?|since|(?:at|on|in|equal to) or {above}|{above} or equal to",
        "<=": rf"at most|max(?:imum)?(?: of)?|(?:at|on|in|equal to) or {below}|{below} or equal to",
        ">": above,
        "<": below,
    }
    return {
        operator: re.compile(rf"\b(?:{own})(?: (?:that|those) of)?(?: an?| the)?$") for operator, own in words.items()
    }


def _trailing(comparatives: str, words: str) -> re.Pattern[str]:
    """A unit or a counted noun may come first. What follows must not be another value."""
    ending = rf"(?:(?:or|and) (?:{comparatives})|{words})(?:$|,| (?:and|that|with|in|by)\b)"
    return re.compile(rf"or (?:{comparatives}) (?!th[ae]n)|(?:(?!and |or |with )[a-z]+ )?{ending}")


OF_MOMENTS, OF_AMOUNTS = (
    _leading("after|(?<!the )(?<!this )(?<!half )(?<!quarter )past", "before|prior to"),
    _leading("above|over|exceeding", "below|under"),
)
TRAILING = {
    ">=": _trailing(GREATER, "(?:or|and) (?:above|over|up|after)|onwards?|minimum"),
    "<=": _trailing(LESSER, "(?:or|and) (?:below|under|before)|max|maximum|tops"),
}


def stated_operator(before: str, value: str, after: str, kind: Kind) -> str | None:
    """From the text on each side of a value. None where it says nothing certain."""
    before = before[-60:]
    if value.endswith(" ago") and not BY_CALENDAR.search(f"{before} # {after}"):  # more days ago is an earlier day
        operator = stated_operator(before, "", after, Kind.MEASURE)
        return operator and operator.translate(MIRRORED)
    for operator, pattern in (OF_MOMENTS if kind in (Kind.DATE, Kind.TIME) else OF_AMOUNTS).items():
        if found := pattern.search(before):
            if OR_EQUAL.search(before[: found.start()]):
                return f"{operator[0]}="
            if NEGATION.search(before[: found.start()]):
                return OPPOSITES[operator]
            return None if NEARBY_NEGATION.search(before[: found.start()]) else operator
    trailing = next((operator for operator, pattern in TRAILING.items() if pattern.match(after)), None)
    return trailing or ("is" if EXACTLY.search(before) and not GOES_ON.search(after) else None)
