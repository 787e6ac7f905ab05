"""Short, plain training questions about the site's own values, which an agent can offer as examples."""

import re
from collections import Counter

from pipeline.synthesis.examples import DECLINE, Example
from schemaorg.inference.profile import Profile

MOST = 40
PLAIN_OPENING = re.compile(r"(show me|find|what is the|which|who|how many|are there any|when|where is) [a-z]")
QUOTED = re.compile(r'"([^"]*)"')
FIELD = re.compile(r"(?<![\w.:\"^@$])[a-z][\w.]*(?=[ ,\]])")


def suggestions(examples: list[Example], profile: Profile) -> list[str]:
    """Those in the commonest words come first, and no two have the same shape."""
    spelling = {
        str(value).lower(): str(value)
        for table in profile.tables.values()
        for field in table.fields.values()
        for value, _ in field.values[:500]
    }
    uses = Counter(word for example in examples for word in example.question.split())
    ranked = []
    for _, question, program in examples:
        values = QUOTED.findall(program)
        plain = PLAIN_OPENING.match(question) and 4 <= question.count(" ") <= 8 and "," not in question
        specific = ("filter" in program or "sort" in program) and not re.search(r"\$location|\|\||any\(", program)
        if plain and specific and not program.startswith(DECLINE) and all(value in spelling for value in values):
            rest = question
            for value in values:
                rest, question = rest.replace(value, ""), question.replace(value, spelling[value])
            mark = "" if question.startswith(("show", "find")) else "?"
            shape = frozenset(FIELD.findall(QUOTED.sub("", program)))
            ranked.append((-min(uses[word] for word in rest.split()), question[0].upper() + question[1:] + mark, shape))
    chosen: dict[frozenset[str], str] = {}
    for _, question, shape in sorted(ranked, key=lambda found: found[:2]):
        chosen.setdefault(shape, question)
    return list(chosen.values())[:MOST]
