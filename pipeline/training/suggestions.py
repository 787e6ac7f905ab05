"""The example questions that an agent offers, picked from those that were synthesized for it."""

import re
from collections import Counter

from pipeline.synthesis.examples import SUGGESTED, Example
from schemaorg.inference.profile import Profile

MOST = 30
COMMON_VALUES = 25
QUOTED = re.compile(r'"([^"]*)"')
FIELD = re.compile(r"(?<![\w.:\"^@$])(?!filter|of|null|enum|new|desc|asc)[a-z][\w.]*(?=[ ,\]])")


def suggestions(examples: list[Example], profile: Profile) -> list[str]:
    """About the site's commonest values, in its own spelling. Each differs from those before it as much as it can."""
    main, seen = next(iter(profile.tables.items()))
    spellings = {
        name: {str(value).lower(): str(value) for value, _ in field.values[: None if name == "id" else COMMON_VALUES]}
        for name, field in seen.fields.items()
    }
    candidates = {}
    for name, question, program in examples:
        if not name.startswith(SUGGESTED) or f".{main}()" not in program:
            continue
        tested = FIELD.findall(QUOTED.sub("", program.partition(" filter ")[2]))
        common = next((spellings[field] for field in tested if field in spellings), {})
        if all(value in common for value in QUOTED.findall(program)):
            for value in QUOTED.findall(program):
                question = question.replace(value, common[value])
            question = re.sub(r"\bi\b", "I", question)
            text = question[0].upper() + question[1:] + ("" if question.startswith("show") else "?")
            candidates[text] = [" ".join(question.split()[:2]), *FIELD.findall(QUOTED.sub("", program))]
    chosen: list[str] = []
    used: Counter[str] = Counter()
    while candidates and len(chosen) < MOST:
        chosen.append(min(candidates, key=lambda text: sum(used[trait] for trait in candidates[text])))
        used.update(candidates.pop(chosen[-1]))
    return chosen
