"""What a template adds to the program: a condition, a projection, or a wrapper such as a sort."""

import re
from collections.abc import Callable

from annotations.phrases import FILTER_CATEGORIES
from askschema.schema import Schema
from askschema.thingtalk import ast, show
from pipeline.synthesis.columns import Column
from pipeline.synthesis.draft import Draft
from pipeline.synthesis.examples import DECLINE
from pipeline.synthesis.templates import SLOT, Template, read_slot, slots

# Takes the draft, and how many of its conditions came before this template's own slots.
Meaning = Callable[[Draft, int], None]
PROJECTION = re.compile(r"\[(.+)\] of \{rows\}")
GOOD, BAD = 0.8, 0.4  # of the best rating


def drawn_name(attribute: str) -> str:
    """Under what name a template's meaning finds the value that one of its slots drew."""
    return attribute if attribute in ("element", "scale") else "value2" if attribute.endswith("2") else "value"


def drawn_as(draw: str) -> str:
    """The same for a `{draw.x}` slot. A landmark is a place that takes "the"."""
    return "place" if draw == "landmark" else draw


def claim_kind(template: Template) -> str:
    """A question may filter by a property, sort by it and ask for it, but do each only once."""
    if "{rows}" not in template.meaning or any(slot.attribute in FILTER_CATEGORIES for slot in slots(template.wording)):
        return "filter"
    return "project" if PROJECTION.fullmatch(template.meaning) else "sort"


def source(schema: Schema, table: str) -> str:
    return show(ast.Source(schema.namespace, table))


def is_whole_program(meaning: str) -> bool:
    return bool(re.search(r"@[\w.]+\(\)", meaning)) and "any(" not in meaning.split("@")[0] and "{rows}" not in meaning


def bind(template: Template, column: Column | None, schema: Schema) -> str:
    """A meaning with its column filled in. What remains is drawn or collected for each question."""

    def fill(found: re.Match[str]) -> str:
        slot = read_slot(found[1])
        if slot.column == "draw":
            return f"{{{drawn_as(slot.attribute)}.value}}"
        if not column or template.column not in (slot.column, found[1]):
            return found[0]
        if slot.attribute.startswith("match"):
            return column.condition or f"{{value{slot.attribute.removeprefix('match')}.match}}"
        if slot.attribute == "table":
            return source(schema, column.other_table)
        if slot.attribute == "member":
            return f"in_array(id, {column.operand})" if column.field.many else f"id == {column.operand}"
        if slot.attribute == "field":
            return column.owner_code
        if slot.attribute in ("good", "bad"):
            return f"{(column.field.scale or 5) * (GOOD if slot.attribute == 'good' else BAD):g}"
        if slot.attribute:
            return f"{{{drawn_name(slot.attribute)}.value}}"
        return column.owner_code if template.column in ("count", "optional", "prized") else column.operand

    return SLOT.sub(fill, template.meaning)


def compile_meaning(text: str) -> Meaning:
    """From a meaning as `bind` leaves it."""
    projection = PROJECTION.fullmatch(text)
    pieces = SLOT.split(projection[1] if projection else text.replace("{rows}", "\0"))
    holes = [(at, pieces[at].partition(".")) for at in range(1, len(pieces), 2)]
    wraps, whole = "{rows}" in text, text.startswith(DECLINE) or is_whole_program(text)

    def apply(draft: Draft, first: int) -> None:
        filled = pieces.copy()
        for at, (name, _, part) in holes:
            if part:
                filled[at] = getattr(draft.drawn[name], part)
            else:
                own = draft.conditions[first:]
                del draft.conditions[first:]
                filled[at] = " && ".join(own) if name == "where" else f"({' || '.join(own)})"
        code = "".join(filled)
        if whole:
            draft.whole = code
        elif projection:
            draft.projection.append(code)
        elif wraps:
            before, after = code.split("\0")
            draft.wrappers.append((before, after))
        else:
            draft.conditions.append(code)

    return apply
