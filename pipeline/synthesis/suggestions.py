"""The example questions that an agent offers."""

from collections import Counter
from itertools import islice
from random import Random

from annotations.phrasebook import Phrasebook
from askschema.schema import Schema
from pipeline.synthesis.draft import Draft
from pipeline.synthesis.grammar import Grammar
from pipeline.synthesis.synthesize import sample
from pipeline.synthesis.template_file import load_templates
from schemaorg.inference.profile import Profile

MOST, DRAFTS = 30, 400
COMMON_VALUES = 25
PLAIN_SCORE = 0.3


def suggestions(schema: Schema, profile: Profile, book: Phrasebook, seed: int) -> list[str]:
    """About the site's commonest values, in its own spelling. Each differs from those before it as much as it can."""
    grammar = Grammar(load_templates(), schema, profile, _best_phrases(book), Random(seed))
    traits: dict[str, list[object]] = {}
    for example, draft in islice(sample(grammar, profile, {"suggestion": 1}, schema.tables[:1]), DRAFTS):
        if text := _as_written(example.question, draft):
            traits[text] = [draft.templates[0], *(facet.owner for facet in draft.facets)]
    chosen: list[str] = []
    used: Counter[object] = Counter()
    while traits and len(chosen) < MOST:
        chosen.append(min(traits, key=lambda text: sum(used[trait] for trait in traits[text])))
        used.update(traits.pop(chosen[-1]))
    return chosen


def _best_phrases(book: Phrasebook) -> Phrasebook:
    groups = (phrases for subject in book.subjects for phrases in book.of(subject).values())
    best = (max(phrases, key=lambda phrase: phrase.score) for phrases in groups)
    return Phrasebook(phrase for phrase in best if phrase.origin != "lacking" and phrase.score >= PLAIN_SCORE)


def _as_written(question: str, draft: Draft) -> str | None:
    """The question with capitals and a closing mark. None if it has a text that is not one of the site's commonest."""
    for facet in (facet for facet in draft.facets if facet.is_text and draft.values):
        common = facet.data.values[: None if facet.is_called("name") else COMMON_VALUES]
        spellings = {str(value).lower(): str(value) for value, _ in common}
        if draft.values[0] in spellings:
            question = question.replace(draft.values[0], spellings[draft.values[0]])
            break
    else:
        if any(value[0].isalpha() for value in draft.values):
            return None
    question = " ".join("I" if word == "i" else word for word in question.split())
    return question[0].upper() + question[1:] + ("" if question.startswith("show") else "?")
