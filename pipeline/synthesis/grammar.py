"""Templates, compiled for one domain into functions that write a question and its program."""

from collections import defaultdict
from itertools import chain
from random import Random
from typing import NamedTuple

from annotations.heuristics.roles import is_person
from annotations.patterns import Choice, Pattern
from annotations.phrasebook import Phrasebook
from annotations.phrases import Category
from askschema.schema import Schema, Table
from pipeline.synthesis.columns import ASKED_TYPES, COLUMN_TYPES, Column
from pipeline.synthesis.draft import Draft, Retry
from pipeline.synthesis.leaves import Leaves
from pipeline.synthesis.meanings import bind, claim_kind, compile_meaning, drawn_as
from pipeline.synthesis.own_templates import misfit
from pipeline.synthesis.rules import Rule, Write, picker, wording_picker
from pipeline.synthesis.table_columns import table_columns
from pipeline.synthesis.templates import FOR_PEOPLE, MARKERS, OWN, UNUSUAL, VALUES, Slot, Template, Templates, read_slot
from schemaorg.inference.profile import Profile

DEFAULT_FILLING = {Category.ASK: "row", Category.REQUEST: "some", Category.TITLE: "proper"}
OWN_BOOST = 3
# How often a condition is followed by one that is easily taken for it, as a check-in time by a check-out time.
CONTRASTED = 0.3
RARE_CONSTRUCTION = 0.12  # of the weight of a property's likeliest one


class Scope(NamedTuple):
    table: Table
    linked: bool = False  # inside a link's slot, from where no further link is followed


class Grammar:
    def __init__(
        self, templates: Templates, schema: Schema, profile: Profile, book: Phrasebook, random: Random
    ) -> None:
        self.templates, self.schema, self.book, self.random = templates, schema, book, random
        self.columns = {table.name: table_columns(schema, table, profile, book) for table in schema.tables}
        self.leaves = Leaves(book, schema, chain(*self.columns.values()), random)
        self._parts: dict[tuple[str, str, bool, Column | None], Rule | None] = {}

    def part(self, name: str, scope: Scope, bound: Column | None = None) -> Rule | None:
        """A part's templates as one rule, for any column or for a given one. None if none of them applies."""
        key = (name, scope.table.name, scope.linked, bound)
        if key not in self._parts:
            self._parts[key] = None  # a part that leads back to itself ends there
            self._parts[key] = self._compile_part(name, scope, bound)
        return self._parts[key]

    def _compile_part(self, name: str, scope: Scope, bound: Column | None) -> Rule | None:
        by_property = bound is not None or name in self.templates.per_property
        groups: dict[Column | Template, list[tuple[Write, float]]] = defaultdict(list)
        shares: dict[Column | Template, float] = {}
        for template in self.templates.by_part[name]:
            weight = template.weight * (OWN_BOOST if template.family == OWN else 1)
            for column in self.candidates(template, scope, bound):
                rule = self.template(template, scope, column, claims=not bound)
                interest = 1.0 if not column else column.asked if template.column in ASKED_TYPES else column.filtered
                if rule and (interest or bound or template.column not in COLUMN_TYPES):
                    group = column if by_property and column else template
                    groups[group].append((rule.write, weight * rule.ease * (1 if by_property else interest or 1)))
                    shares[group] = (interest or 1) if by_property and column else weight
        weighted, eases = {}, []
        for group, options in groups.items():
            total = sum(weight for _, weight in options)
            ease = min(1.0, total if isinstance(group, Column) else total / shares[group])
            eases.append(ease)
            # A property that has good wording elsewhere needn't be forced into this part.
            share = shares[group] * ease ** (0.5 + group.worded / 2 if isinstance(group, Column) else 0.5)
            weighted[group] = [(write, share * weight / total) for write, weight in options]
        if not weighted:
            return None
        pick = wording_picker(list(weighted.values()), RARE_CONSTRUCTION * by_property, self.random)
        by_column = {group: own for group, own in weighted.items() if isinstance(group, Column) and not bound}
        rivals = {
            column: wording_picker(alike, RARE_CONSTRUCTION, self.random)
            for column in self.columns[scope.table.name]
            if (alike := [own for other, own in by_column.items() if column.is_like(other)])
        }

        def write(draft: Draft) -> None:
            is_contrasted = rivals and draft.columns and draft.conditions and self.random.random() < CONTRASTED
            (rivals.get(draft.columns[-1], pick) if is_contrasted else pick)(draft)(draft)

        return Rule(write, max(eases))

    def candidates(self, template: Template, scope: Scope, bound: Column | None = None) -> list[Column | None]:
        if not template.column:
            return [] if bound else [None]
        if scope.linked and template.column in ("link", "child", "parent", "holder"):
            return []
        columns = [bound] if bound else self.columns[scope.table.name]
        return [column for column in columns if column.is_called(template.column)]

    def template(self, template: Template, scope: Scope, column: Column | None, claims: bool = True) -> Rule | None:
        wording = self.sequence(template.wording, scope, column)
        if not wording or (template.family == OWN and misfit(template, self.schema, scope.table, column)):
            return None
        say = wording.write
        mean = compile_meaning(bind(template, column, self.schema)) if template.meaning else None
        claim = (scope.table.name, f"{column.owner.name} {column.role}", claim_kind(template)) if column else None

        def write(draft: Draft) -> None:
            if claims and claim and column:
                if claim in draft.claims:
                    raise Retry
                draft.claims.add(claim)
                draft.columns.append(column)
                if column.lacking:
                    draft.turn_unusual()
            draft.templates.append(template)
            if not mean:
                return say(draft)
            outer, draft.drawn, first = draft.drawn, {}, len(draft.conditions)
            say(draft)
            mean(draft, first)
            draft.drawn = outer
            return None

        return Rule(write, wording.ease)

    def sequence(self, pattern: Pattern, scope: Scope, column: Column | None) -> Rule | None:
        steps: list[str | Write] = []
        ease = 1.0
        for piece in pattern:
            if isinstance(piece, str) and not piece.startswith(("{", "<")):
                steps.append(piece.lower())
                continue
            rule = self.piece(piece, scope, column)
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

    def piece(self, piece: str | Choice, scope: Scope, column: Column | None) -> Rule | None:
        if isinstance(piece, Choice):
            rules = [rule for option in piece.options if (rule := self.sequence(option, scope, column))]
            if not rules:
                return None
            pick = picker([rule.write for rule in rules], [rule.ease**0.5 for rule in rules], self.random)
            return Rule(lambda draft: pick()(draft), max(rule.ease for rule in rules))
        if piece.startswith("<"):
            forms = piece.strip("<>").split("|")
            return Rule(lambda draft: draft.pieces.append(forms[-draft.plural]), 1.0)
        return self.slot(read_slot(piece[1:-1]), scope, column)

    def slot(self, slot: Slot, scope: Scope, column: Column | None) -> Rule | None:
        if slot.part == UNUSUAL:
            return Rule(Draft.turn_unusual, 1.0)
        if slot.part in FOR_PEOPLE:
            return Rule(lambda draft: None) if is_person(scope.table) == FOR_PEOPLE[slot.part] else None
        if slot.part in MARKERS:
            return Rule(lambda draft: setattr(draft, "plural", slot.part == "plural"), 1.0)
        if not slot.column:
            return self.part(slot.part, scope)
        if slot.column == "draw":
            sampler = self.leaves.draws.get(slot.attribute)
            return sampler and self.leaves.value(drawn_as(slot.attribute), sampler)
        if slot.column == "table" or not column:
            return self.phrase(slot, scope, None)
        if slot.crosses:
            scope = Scope(self.schema.by_name[column.other_table], linked=True)
        if slot.attribute in VALUES:
            return self.leaves.column_value(slot.attribute, column, plural=slot.form == "plural")
        return (
            self.phrase(slot, scope, column)
            if slot.attribute
            else self.part(slot.part, scope, None if slot.crosses else column)
        )

    def phrase(self, slot: Slot, scope: Scope, column: Column | None) -> Rule | None:
        category = Category(slot.attribute)
        options = self.leaves.phrase_options(category, slot.form, scope.table, column)
        if not options[0]:
            return None
        filling = None
        if len(options[0][0][0]) > 1:  # the phrases have a #
            name = slot.part or DEFAULT_FILLING.get(category, "test")
            if name in VALUES and column:
                filling = self.leaves.column_value(
                    name, column, plural=None if category == Category.IDENTITY else False
                )
            else:
                filling = self.part(name, scope, None if category in DEFAULT_FILLING or slot.crosses else column)
            if not filling:
                return None
            if category == Category.PREPOSITION and column and column.is_called("quantity"):
                return self.leaves.comparison(options, filling)
        flag = column.condition if column and category != Category.BASE and slot.part != "value" else ""
        return self.leaves.phrase(options, filling, category == Category.COUNTS, flag)
