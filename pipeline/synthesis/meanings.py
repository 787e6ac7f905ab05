"""What a template adds to the program: a condition, a projection, a wrapper such as a sort, or a whole program.

A meaning is read once for each facet, into a tree with holes. Each question fills the holes with what its slots drew.
"""

import re
from dataclasses import dataclass, replace
from typing import Any

from askschema.errors import AskSchemaError
from askschema.question_file import DECLINE
from askschema.schema import PRICE_LEVELS, Schema
from askschema.thingtalk import ast, read_condition, read_program, show
from askschema.thingtalk.grouping import grouping_of
from askschema.thingtalk.scope import Node, with_full_names
from askschema.thingtalk.trees import all_of, any_of, beneath, transform
from askschema.values import compare
from pipeline.synthesis.draft import ROWS, Draft, Retry
from pipeline.synthesis.facets import Facet
from pipeline.synthesis.template_file import COLLECTED, SLOT, Template, read_slot
from pipeline.synthesis.values import Drawn

GOOD, BAD = 0.8, 0.4  # of the best rating
# A hole is written as ThingTalk that can stand in its place: "{name}" for a value, and `_hole == "name"` for a
# condition. A slice takes only whole numbers, so those holes are numbers that no template would write.
HOLE = ast.Property("_hole")
NUMBER_HOLES = {"few": 900_000_001, "ordinal": 900_000_002, "rank": 900_000_003}
NUMBER_NAMES = {number: name for name, number in NUMBER_HOLES.items()}
STRICT = {"<=": ">", ">=": "<"}  # what a negated bound says
COUNT_TYPES = ("count", "optional", "prized")  # in a meaning, these name the list and not its length


@dataclass(frozen=True)
class Meaning:
    """Exactly one of these is set."""

    condition: ast.Condition | None = None
    projection: tuple[ast.Operand, ...] = ()
    wrapper: ast.Query | None = None
    whole: ast.Query | None = None
    declined: str = ""

    def apply(self, draft: Draft, first: int) -> None:
        """`first` is the number of the draft's conditions that came before this template's own slots."""
        fill = _Filler(draft, first).fill
        if self.condition:
            condition = fill(self.condition)
            draft.conditions.append(condition)
        elif self.projection:
            draft.projection += fill(self.projection)
        elif self.wrapper:
            draft.wrappers.append(fill(self.wrapper))
        elif self.whole:
            draft.whole = fill(self.whole)
        else:
            draft.declined = self.declined


def read_meaning(template: Template, facet: Facet | None, schema: Schema | None) -> Meaning:
    if template.meaning.startswith(DECLINE):
        return Meaning(declined=template.meaning.removeprefix(DECLINE))
    text = SLOT.sub(lambda found: _slot_as_thingtalk(found, template, facet, schema), template.meaning)
    try:
        return Meaning(condition=_resolved(read_condition(text), schema))
    except AskSchemaError:
        if "@" not in text or text.startswith(("any(", "in_array(")):
            raise
    query = _resolved(read_program(text), schema)
    if isinstance(query, ast.Project) and query.query == ROWS and not grouping_of(query):
        return Meaning(projection=query.operands)
    base = beneath(query, ast.Monitor, ast.Aggregate, ast.Project, ast.Slice, ast.Sort, ast.Filter)
    return Meaning(wrapper=query) if base == ROWS else Meaning(whole=query)


def _resolved(tree: Node, schema: Schema | None) -> Node:
    return with_full_names(tree, schema) if schema else tree


def drawn_name(attribute: str) -> str:
    """Under what name a template's meaning finds the value that one of its slots drew."""
    if attribute in ("element", "scale"):
        return attribute
    return "value2" if attribute.endswith("2") else "value"


def drawn_as(draw: str) -> str:
    """The same for a `{draw.x}` slot. A landmark is a place that takes "the"."""
    return "place" if draw == "landmark" else draw


def _slot_as_thingtalk(found: re.Match[str], template: Template, facet: Facet | None, schema: Schema | None) -> str:
    slot = read_slot(found[1])
    if slot.part in COLLECTED:
        return show(ROWS) if slot.part == "rows" else f'{HOLE.name} == "{slot.part}"'
    if slot.facet == "draw":
        return str(NUMBER_HOLES.get(slot.attribute) or f'"{{{drawn_as(slot.attribute)}}}"')
    assert facet and schema, "a meaning's other slots name the template's facet"
    name = show(ast.Property(facet.owner.name))
    match slot.attribute:
        case "":
            return name if template.facet in COUNT_TYPES else show(facet.operand)
        case "field":
            return name
        case "table":
            return show(ast.Source(schema.namespace, facet.other_table))
        case "rival":  # its value in the row that {draw.row} names
            other = ast.Filter(ast.Source(schema.namespace, facet.table.name), read_condition('id =~ "{row}"'))
            return show(ast.Exists(ast.Project(other, (facet.operand,))))
        case "each":
            return show(ast.Distinct(ast.Property(facet.owner.name)))
        case "free":
            return show(ast.Unconstrained(ast.Property(facet.owner.name)))
        case "member":
            return f"in_array(id, {name})" if facet.field.many else f"id == {name}"
        case "good" | "bad":
            return f"{(facet.field.scale or 5) * (GOOD if slot.attribute == 'good' else BAD):g}"
        case "match" | "match2":
            return f"({show(facet.condition)})" if facet.condition else f'{HOLE.name} == "{drawn_name(slot.attribute)}"'
    return f'"{{{drawn_name(slot.attribute)}}}"'


class _Filler:
    def __init__(self, draft: Draft, first: int) -> None:
        self.draft, self.first = draft, first

    def fill(self, tree: Any) -> Any:
        return transform(tree, self.filled)

    def filled(self, node: object) -> object | None:
        match node:
            case ast.Compare(_, left, ast.Text(name)) if left == HOLE:
                return self.condition(name)
            case ast.Not(ast.Compare(">=" | "<=" as operator, left, ast.Text(hole))) if drawn := self.drawn(hole):
                return self.bound(left, STRICT[operator], drawn)
            case ast.Compare(">=" | "<=" as operator, left, ast.Text(hole)) if drawn := self.drawn(hole):
                return self.bound(left, operator, drawn)
            case ast.Not(inner):
                return _negated(self.fill(inner))
            case ast.And(parts):
                return all_of(self.fill(parts))
            case ast.Or(parts):
                return any_of(self.fill(parts))
            case ast.Text(hole) if drawn := self.drawn(hole):
                return drawn.constant
            case ast.Location(hole) | ast.Entity(_, hole) if drawn := self.drawn(hole):
                return replace(node, name=drawn.name)
            case ast.Number(number):
                return ast.Number(self.number(number))
            case ast.Slice(rows, first, count):
                return ast.Slice(self.fill(rows), int(self.number(first)), int(self.number(count)))
        return None

    def drawn(self, hole: str) -> Drawn | None:
        return self.draft.drawn.get(hole[1:-1]) if hole.startswith("{") else None

    def number(self, number: float) -> float:
        return self.draft.drawn[NUMBER_NAMES[int(number)]].size if number in NUMBER_NAMES else number

    def bound(self, operand: ast.Operand, operator: str, drawn: Drawn) -> ast.Condition:
        assert drawn.field
        is_below_one = operator in ("<", "<=") and drawn.value in (ast.Number(1), ast.Member(PRICE_LEVELS[0]))
        if is_below_one or (operator == ">" and drawn.value == ast.Number(drawn.field.scale or -1)):
            raise Retry  # "under 1 star", "over 5 stars"
        return compare(self.fill(operand), drawn.field, operator, drawn.value)

    def condition(self, name: str) -> ast.Condition | None:
        """That a drawn value matches, or the conditions of the template's own slots, which then leave the draft."""
        if name not in COLLECTED:
            return self.draft.drawn[name].match
        own = self.draft.conditions[self.first :]
        del self.draft.conditions[self.first :]
        return all_of(own) if name == "where" else any_of(own)


def _negated(condition: ast.Condition) -> ast.Condition:
    """ "Not red or blue" is neither."""
    if isinstance(condition, ast.Or):
        return all_of([ast.Not(part) for part in condition.conditions])
    return ast.Not(condition)
