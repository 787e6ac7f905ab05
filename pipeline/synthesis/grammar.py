"""Templates, compiled for one domain into functions that write a question and its program."""

from random import Random
from typing import NamedTuple

from annotations.heuristics.roles import is_person
from annotations.patterns import Choice, Pattern
from annotations.phrasebook import Phrasebook
from annotations.phrases import FILTER_CATEGORIES, Category
from askschema.parser.labels import Turn
from askschema.schema import Schema, Table
from pipeline.synthesis.draft import Draft, Use
from pipeline.synthesis.facets import Facet
from pipeline.synthesis.invented import Inventor
from pipeline.synthesis.meanings import Meaning, drawn_as, read_meaning
from pipeline.synthesis.own_templates import misfit
from pipeline.synthesis.rules import Rule, Write, picker, wording_picker
from pipeline.synthesis.search_facets import is_catalog, with_searches
from pipeline.synthesis.slot_types import slot_types
from pipeline.synthesis.table_facets import table_facets
from pipeline.synthesis.template_file import (
    MARKERS,
    OWN,
    QUOTED,
    TABLE_KINDS,
    TURNS,
    UNUSUAL,
    VALUES,
    Template,
    Templates,
    TemplateSlot,
    read_slot,
    slots,
)
from pipeline.synthesis.terminals import Terminals
from schemaorg.inference.profile import Profile

DEFAULT_FILLING = {Category.ASK: "row", Category.REQUEST: "some", Category.TITLE: "proper"}
# The types of slot that are asked for, not filtered by.
ASKED_TYPES = ("column", "who", "what", "scalar", "several", "shown", "numbered", "size", "grouped")
LINK_TYPES = ("link", "child", "parent", "holder")
OWN_BOOST = 3
# How often a condition is followed by one that is easily taken for it, as a check-in time by a check-out time.
CONTRASTED = 0.3
RARE_CONSTRUCTION = 0.12  # of the weight of a property's likeliest one


class Scope(NamedTuple):
    table: Table
    linked: bool = False  # inside a link's slot, from where no further link is followed


class Group(NamedTuple):
    share: float  # of its part, if it has wording enough
    options: list[tuple[Write, float]]


def _interest(template: Template, facet: Facet | None) -> float:
    if facet is None:
        return 1.0
    return facet.asked if template.facet in ASKED_TYPES else facet.filtered


def _purpose(template: Template, meaning: Meaning | None) -> str:
    """What a template does with its facet."""
    if meaning is None or any(slot.attribute in FILTER_CATEGORIES for slot in slots(template.wording)):
        return "filter"
    if meaning.projection:
        return "project"
    return "sort" if meaning.wrapper else "filter"


class Grammar:
    def __init__(
        self, templates: Templates, schema: Schema, profile: Profile, book: Phrasebook, random: Random
    ) -> None:
        self.templates, self.schema, self.book, self.random = templates, schema, book, random
        inventor = Inventor(random)
        own = templates.own_words
        self.facets = {
            table.name: with_searches(table, table_facets(schema, table, profile, book), book, inventor, own)
            for table in schema.tables
        }
        self.terminals = Terminals(book, schema, inventor)
        self._parts: dict[tuple[str, str, bool, Facet | None], Rule | None] = {}

    def part(self, name: str, scope: Scope, bound: Facet | None = None) -> Rule | None:
        """A part's templates as one rule, for any facet or for a given one. None if none of them applies."""
        key = (name, scope.table.name, scope.linked, bound)
        if key not in self._parts:
            self._parts[key] = None  # a part that leads back to itself ends there
            self._parts[key] = self._compile_part(name, scope, bound)
        return self._parts[key]

    def _options(
        self, name: str, scope: Scope, bound: Facet | None, by_property: bool
    ) -> dict[Facet | Template, Group]:
        """The ways to write a part, by the property that they are about, or else by their template."""
        groups: dict[Facet | Template, Group] = {}
        for template in self.templates.by_part[name]:
            weight = template.weight * (OWN_BOOST if template.family == OWN else 1)
            for facet in self.candidates(template, scope, bound):
                interest = _interest(template, facet)
                if not interest and not bound and template.facet in slot_types():
                    continue
                if rule := self.template(template, scope, facet, claims=not bound):
                    interest = interest or 1
                    if by_property and facet:
                        groups.setdefault(facet, Group(interest, [])).options.append((rule.write, weight * rule.ease))
                    else:
                        option = (rule.write, weight * rule.ease * interest)
                        groups.setdefault(template, Group(weight, [])).options.append(option)
        return groups

    def _compile_part(self, name: str, scope: Scope, bound: Facet | None) -> Rule | None:
        by_property = bound is not None or name in self.templates.per_property
        weighted, eases = {}, []
        for group, (share, options) in self._options(name, scope, bound, by_property).items():
            total = sum(weight for _, weight in options)
            if isinstance(group, Facet):
                # A property that has good wording elsewhere needn't be forced into this part.
                ease = min(1.0, total)
                share *= ease ** (0.5 + group.worded / 2)
            else:
                ease = min(1.0, total / share)
                share *= ease**0.5
            eases.append(ease)
            weighted[group] = [(write, share * weight / total) for write, weight in options]
        if not weighted:
            return None
        pick = wording_picker(list(weighted.values()), RARE_CONSTRUCTION * by_property, self.random)
        by_facet = {group: own for group, own in weighted.items() if isinstance(group, Facet) and not bound}
        rivals = {
            facet: wording_picker(alike, RARE_CONSTRUCTION, self.random)
            for facet in self.facets[scope.table.name]
            if (alike := [own for other, own in by_facet.items() if facet.is_like(other)])
        }

        def write(draft: Draft) -> None:
            is_contrasted = rivals and draft.uses and draft.conditions and self.random.random() < CONTRASTED
            choose = rivals.get(draft.uses[-1].facet, pick) if is_contrasted else pick
            choose(draft)(draft)

        return Rule(write, max(eases))

    def candidates(self, template: Template, scope: Scope, bound: Facet | None = None) -> list[Facet | None]:
        if not template.facet:
            return [] if bound else [None]
        if scope.linked and template.facet in LINK_TYPES:
            return []
        facets = [bound] if bound else self.facets[scope.table.name]
        return [facet for facet in facets if facet.is_called(template.facet)]

    def template(self, template: Template, scope: Scope, facet: Facet | None, claims: bool = True) -> Rule | None:
        wording = self.sequence(template.wording, scope, facet)
        if not wording or (template.family == OWN and misfit(template, self.schema, scope.table, facet)):
            return None
        say = wording.write
        meaning = read_meaning(template, facet, self.schema) if template.meaning else None
        use = Use(facet, _purpose(template, meaning)) if facet and claims else None

        def write(draft: Draft) -> None:
            if use:
                draft.claim(use)
            draft.templates.append(template)
            if meaning is None:
                say(draft)
                return
            outer, draft.drawn, first = draft.drawn, {}, len(draft.conditions)
            say(draft)
            meaning.apply(draft, first)
            draft.drawn = outer

        return Rule(write, wording.ease)

    def sequence(self, pattern: Pattern, scope: Scope, facet: Facet | None) -> Rule | None:
        steps: list[str | Write] = []
        ease = 1.0
        for piece in pattern:
            if isinstance(piece, str) and not piece.startswith(("{", "<")):
                steps.append(piece.lower())
                continue
            rule = self.piece(piece, scope, facet)
            if not rule:
                return None
            steps.append(rule.write)
            ease *= rule.ease

        def write(draft: Draft) -> None:
            for step in steps:
                if isinstance(step, str):
                    draft.pieces.append(step)
                else:
                    step(draft)

        return Rule(steps[0] if len(steps) == 1 and not isinstance(steps[0], str) else write, ease)

    def piece(self, piece: str | Choice, scope: Scope, facet: Facet | None) -> Rule | None:
        if isinstance(piece, Choice):
            rules = [rule for option in piece.options if (rule := self.sequence(option, scope, facet))]
            if not rules:
                return None
            pick = picker([rule.write for rule in rules], [rule.ease**0.5 for rule in rules], self.random)
            return Rule(lambda draft: pick()(draft), max(rule.ease for rule in rules))
        if piece.startswith("<"):
            forms = piece.strip("<>").split("|")
            return Rule(lambda draft: draft.pieces.append(forms[-1 if draft.plural else 0]), 1.0)
        return self.slot(read_slot(piece[1:-1]), scope, facet)

    def marker(self, name: str, table: Table) -> Rule | None:
        """A slot with no words. None if it keeps its template from this table."""
        if name in TABLE_KINDS:
            people = "personal" if is_person(table) else "impersonal"
            naming = "catalog" if is_catalog(self.facets[table.name]) else "directory"
            return Rule(lambda draft: None) if name in (people, naming) else None
        if name in TURNS:
            return Rule(lambda draft: setattr(draft, "turn", Turn(name)))
        if name == QUOTED:
            return Rule(lambda draft: setattr(draft, "is_quoted", True))
        if name == UNUSUAL:
            return Rule(Draft.turn_unusual)
        return Rule(lambda draft: setattr(draft, "plural", name == "plural"))

    def draw(self, name: str, table: Table) -> Rule | None:
        if name == "row":
            names = (facet for facet in self.facets[table.name] if facet.is_called("name"))
            sampler = next((self.terminals.sampler("value", facet) for facet in names), None)
        else:
            sampler = self.terminals.draws.get(name)
        return sampler and self.terminals.value(drawn_as(name), sampler)

    def slot(self, slot: TemplateSlot, scope: Scope, facet: Facet | None) -> Rule | None:
        if slot.part in MARKERS:
            return self.marker(slot.part, scope.table)
        if not slot.facet:
            return self.part(slot.part, scope)
        if slot.facet == "draw":
            return self.draw(slot.attribute, scope.table)
        if slot.facet == "table" or not facet:
            return self.phrase(slot, scope, None)
        if slot.crosses:
            scope = Scope(self.schema.by_name[facet.other_table], linked=True)
        if slot.attribute in VALUES:
            return self.terminals.facet_value(slot.attribute, facet, plural=slot.form == "plural")
        return (
            self.phrase(slot, scope, facet)
            if slot.attribute
            else self.part(slot.part, scope, None if slot.crosses else facet)
        )

    def phrase(self, slot: TemplateSlot, scope: Scope, facet: Facet | None) -> Rule | None:
        category = Category(slot.attribute)
        options = self.terminals.phrase_options(category, slot.form, scope.table, facet)
        if not options[0]:
            return None
        filling = None
        if len(options[0][0][0]) > 1:  # the phrases have a #
            name = slot.part or DEFAULT_FILLING.get(category, "test")
            if name in VALUES and facet:
                filling = self.terminals.facet_value(
                    name, facet, plural=None if category == Category.IDENTITY else False
                )
            else:
                filling = self.part(name, scope, None if category in DEFAULT_FILLING or slot.crosses else facet)
            if not filling:
                return None
            if category == Category.PREPOSITION and facet and facet.is_called("quantity"):
                return self.terminals.comparison(options, filling)
        flag = facet.condition if facet and category != Category.BASE and slot.part != "value" else None
        return self.terminals.phrase(options, filling, category == Category.COUNTS, flag)
