"""The questions that one property or template yields."""

from collections.abc import Callable
from itertools import islice

from askschema.errors import AskSchemaError, nearest_name
from askschema.question_file import Example
from pipeline.synthesis.draft import Draft
from pipeline.synthesis.grammar import Grammar
from pipeline.synthesis.synthesize import sample
from schemaorg.inference.profile import Profile

MOST_DRAFTS = 40_000


def preview(grammar: Grammar, profile: Profile, count: int, field: str | None, template: str | None) -> list[Example]:
    """`template` is a family's name, or words from a template's line."""
    tests = [_uses_field(grammar, field)] if field else []
    tests += [_uses_template(grammar, template)] if template else []
    found: dict[str, Example] = {}
    for example, draft in islice(sample(grammar, profile), MOST_DRAFTS):
        if all(test(draft) for test in tests):
            found[example.question] = example
            if len(found) == count:
                break
    return list(found.values())


def _uses_field(grammar: Grammar, name: str) -> Callable[[Draft], bool]:
    facets = {
        spelling: {other for other in own if other.owner is facet.owner}
        for table, own in reversed(grammar.facets.items())
        for facet in own
        if not facet.lacking and facet.table.name == table
        for spelling in (facet.owner.name, f"{table}.{facet.owner.name}")
    }
    if name not in facets:
        raise AskSchemaError(f"There is no property {name!r}. {nearest_name(name, facets)}")
    return lambda draft: not facets[name].isdisjoint(draft.facets)


def _uses_template(grammar: Grammar, words: str) -> Callable[[Draft], bool]:
    chosen = {template for template in grammar.templates if template.family == words}
    chosen = chosen or {template for template in grammar.templates if words.lower() in template.line.text.lower()}
    if not chosen:
        families = {template.family for template in grammar.templates}
        raise AskSchemaError(
            f"No template holds {words!r}, and no family has that name. {nearest_name(words, families)}"
        )
    return lambda draft: not chosen.isdisjoint(draft.templates)
