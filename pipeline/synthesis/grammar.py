"""Templates, compiled for one domain into functions that write a question and its program."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple, TypeVar

from annotations import english
from annotations.patterns import Choice, Pattern
from annotations.phrasebook import Phrasebook
from annotations.phrases import HOLE, Category, Subject
from askschema.schema import Schema, Table
from pipeline.synthesis.columns import COLUMN_TYPES, Column, table_columns
from pipeline.synthesis.draft import Draft, Retry
from pipeline.synthesis.forms import FORMS, IN_PLURAL, is_countable
from pipeline.synthesis.invented import Inventor
from pipeline.synthesis.meanings import bind, claim_kind, compile_meaning, drawn_name
from pipeline.synthesis.own_templates import misfit
from pipeline.synthesis.templates import MARKERS, OWN, VALUES, Slot, Template, Templates, read_slot
from pipeline.synthesis.values import Sampler, column_sampler, free_samplers
from schemaorg.inference.profile import Profile

T = TypeVar("T")
Write = Callable[[Draft], None]
DEFAULT_FILLING = {Category.ASK: "row", Category.REQUEST: "some", Category.TITLE: "proper"}
OWN_BOOST = 3


class Rule(NamedTuple):
    write: Write
    ease: float  # from 0 to 1: how much wording stands behind it


class Scope(NamedTuple):
    table: Table
    linked: bool = False  # inside a link's slot, from where no further link is followed


class Grammar:
    def __init__(self, templates: Templates, schema: Schema, profile: Profile, book: Phrasebook, random: Random) -> None:
        self.templates, self.schema, self.book, self.random = templates, schema, book, random
        self.columns = {table.name: table_columns(schema, table, profile, book) for table in schema.tables}
        self.inventor = Inventor(random)
        self.said = frozenset(word for phrase in book for word in english.content_words(phrase.text))
        self.draws = free_samplers(self.inventor, self.said)
        self._parts: dict[tuple[str, str, bool, Column | None], Rule | None] = {}
        self._samplers: dict[tuple[Column, str], Sampler | None] = {}
        self._phrases: dict[tuple[object, Category, str], tuple[list[list[list[str]]], list[float]]] = {}

    def picker(self, options: Sequence[T], weights: Sequence[float]) -> Callable[[], T]:
        bounds, roll = list(accumulate(weights)), self.random.random
        total, last = bounds[-1], len(bounds) - 1
        return lambda: options[bisect(bounds, roll() * total, 0, last)]

    def part(self, name: str, scope: Scope, bound: Column | None = None) -> Rule | None:
        """A part's templates as one rule, for any column or for a given one. None if none of them applies."""
        key = (name, scope.table.name, scope.linked, bound)
        if key not in self._parts:
            self._parts[key] = None  # a part that leads back to itself ends there
            self._parts[key] = self._compile_part(name, scope, bound)
        return self._parts[key]

    def _compile_part(self, name: str, scope: Scope, bound: Column | None) -> Rule | None:
        by_property = bound is not None or name in self.templates.per_property
        groups: dict[object, list[tuple[Write, float]]] = defaultdict(list)
        shares: dict[object, float] = {}
        for template in self.templates.by_part[name]:
            weight = template.weight * (OWN_BOOST if template.family == OWN else 1)
            for column in self.candidates(template, scope, bound):
                rule = self.template(template, scope, column, claims=not bound)
                interest = 1.0 if not column else column.asked if template.column == "column" else column.filtered
                if rule and (interest or bound or template.column not in COLUMN_TYPES):
                    group = column if by_property and column else template
                    groups[group].append((rule.write, weight * rule.ease * (1 if by_property else interest or 1)))
                    shares[group] = (interest or 1) if by_property and column else weight
        writes, weights, eases = [], [], []
        for group, options in groups.items():
            total = sum(weight for _, weight in options)
            ease = min(1.0, total if isinstance(group, Column) else total / shares[group])
            eases.append(ease)
            writes += [write for write, _ in options]
            weights += [shares[group] * ease**0.5 * weight / total for _, weight in options]
        if not writes:
            return None
        pick = self.picker(writes, weights)
        return Rule(lambda draft: pick()(draft), max(eases))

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
        claim = (scope.table.name, f"{column.owner.name} {column.role}", claim_kind(template.meaning)) if column else None

        def write(draft: Draft) -> None:
            if claims and claim and column:
                if claim in draft.claims:
                    raise Retry
                draft.claims.add(claim)
                draft.columns.append(column)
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
            pick = self.picker([rule.write for rule in rules], [rule.ease**0.5 for rule in rules])
            return Rule(lambda draft: pick()(draft), max(rule.ease for rule in rules))
        if piece.startswith("<"):
            forms = piece.strip("<>").split("|")
            return Rule(lambda draft: draft.pieces.append(forms[-draft.plural]), 1.0)
        return self.slot(read_slot(piece[1:-1]), scope, column)

    def slot(self, slot: Slot, scope: Scope, column: Column | None) -> Rule | None:
        if slot.part in MARKERS:
            return Rule(lambda draft: setattr(draft, "plural", slot.part == "plural"), 1.0)
        if not slot.column:
            return self.part(slot.part, scope)
        if slot.column == "draw":
            return self.value(slot.attribute, self.draws[slot.attribute])
        if slot.column == "table" or not column:
            return self.phrase(slot, scope, None)
        if slot.crosses:
            scope = Scope(self.schema.by_name[column.other_table], linked=True)
        if slot.attribute in VALUES:
            return self.column_value(slot.attribute, column, inflects=slot.form == "plural")
        return self.phrase(slot, scope, column) if slot.attribute else self.part(slot.part, scope, None if slot.crosses else column)

    def column_value(self, attribute: str, column: Column, inflects: bool = False) -> Rule | None:
        key = (column, attribute.removesuffix("2"))
        if key not in self._samplers:
            nouns = [phrase.text for phrase in self.book.of(Subject(column.table.name)).get(Category.NOUN, ())]
            self._samplers[key] = column_sampler(column, key[1], nouns, self.schema.namespace, self.inventor)
        sampler = self._samplers[key]
        return sampler and self.value(drawn_name(attribute), sampler, column, inflects)

    def value(self, name: str, sample: Sampler, column: Column | None = None, inflects: bool = False) -> Rule:
        is_words = bool(column and column.is_words)

        def write(draft: Draft) -> None:
            drawn = sample()
            for _ in range(8):  # the second value of a range is the larger one
                if name != "value2" or is_words or drawn.follows(draft.drawn["value"]):
                    break
                drawn = sample()
            else:
                raise Retry
            if drawn.words in draft.values and name != "scale":
                raise Retry
            draft.values.append(drawn.words)
            if inflects and draft.plural:
                drawn = drawn.respelt(english.plural(drawn.words))
            if is_words and draft.pieces and f" {draft.pieces[-1]}".endswith(" a ") and not is_countable(drawn.words):
                draft.pieces[-1] = draft.pieces[-1][:-2]
            draft.drawn[name], draft.last_size = drawn, drawn.size
            draft.pieces.append(drawn.words)

        return Rule(write, 1.0)

    def phrase(self, slot: Slot, scope: Scope, column: Column | None) -> Rule | None:
        category = Category(slot.attribute)
        options, weights = self.phrase_options(category, slot.form, scope.table, column)
        if not options:
            return None
        filling = None
        if len(options[0][0]) > 1:
            name = slot.part or DEFAULT_FILLING.get(category, "test")
            if name in VALUES and column:
                filling = self.column_value(name, column, inflects=category == Category.IDENTITY)
            else:
                filling = self.part(name, scope, None if category in DEFAULT_FILLING or slot.crosses else column)
            if not filling:
                return None
        fill, pick, is_counted = filling and filling.write, self.picker(options, weights), category == Category.COUNTS
        flag = column.condition if column and category != Category.BASE and slot.part != "value" else ""

        def write(draft: Draft) -> None:
            halves = pick()[draft.last_size != 1 if is_counted else draft.plural]
            draft.pieces.append(halves[0])
            if fill:
                fill(draft)
                draft.pieces.append(halves[1])
            elif flag:
                draft.conditions.append(flag)

        return Rule(write, min(1.0, sum(weights)) * (filling.ease if filling else 1))

    def phrase_options(
        self, category: Category, form: str, table: Table, column: Column | None
    ) -> tuple[list[list[list[str]]], list[float]]:
        """Each phrase in the singular and the plural, cut at its #, and the phrases' weights."""
        key = (column or table.name, category, form)
        if key not in self._phrases:
            phrases = (column.phrases if column else self.book.of(Subject(table.name))).get(category, ())
            in_plural = FORMS["plural"] if category == Category.COUNTS else IN_PLURAL.get(category, str)
            options, weights = self._phrases[key] = [], []
            for phrase in phrases:
                texts = [FORMS[form](phrase.text)] * 2 if form else [phrase.text, in_plural(phrase.text)]
                if texts[0] and texts[1] and phrase.score > 0:
                    options.append([texts[0].split(HOLE), texts[1].split(HOLE)])
                    weights.append(phrase.score ** (2 if category == Category.NOUN else 1))
        return self._phrases[key]
