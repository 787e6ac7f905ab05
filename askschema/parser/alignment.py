"""From a question and its ThingTalk to the frame that the parser should fill. The inverse of programs.py."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from askschema.errors import AskSchemaError
from askschema.parser.frame import (
    EITHER,
    LIMIT,
    NTH,
    OPERATORS,
    ORIGIN,
    Fixed,
    FixedCondition,
    FixedNumber,
    Frame,
    Mention,
    Order,
    Role,
    Route,
    Slot,
    slot_field,
)
from askschema.parser.programs import Unfit, checked_program, read_mention
from askschema.schema import Schema
from askschema.sentence import Sentence, split
from askschema.thingtalk import ast
from askschema.thingtalk.trees import conjuncts, transform, words_of
from askschema.thingtalk.units import UNITS, convert
from askschema.values import LONGEST_VALUE, READ_KINDS, Period, compare


class Ambiguous(Unfit):
    """A value stands at several places in the question."""


def align(sentence: Sentence, query: ast.Query, schema: Schema, *, strict: bool = False) -> Frame:
    """A condition whose value is not in the question becomes a fixed one. Unfit if no frame holds the program.

    With `strict`, a value that the question says twice is Ambiguous.
    """
    return _Aligner(sentence, schema, strict).frame(query)


def frame_of(sentence: Sentence, query: ast.Query, schema: Schema) -> Frame | None:
    """The frame that gives this program for this question, if there is one."""
    try:
        frame = align(sentence, query, schema)
    except (Unfit, AskSchemaError):
        return None
    return frame if checked_program(frame, sentence, schema) else None


def _comparison(condition: ast.Condition) -> ast.Compare:
    """The comparison that a condition makes or negates. Of a period's two bounds, the first."""
    inner = conjuncts(condition.condition)[0] if isinstance(condition, ast.Not) else condition
    if not isinstance(inner, ast.Compare) or isinstance(inner.right, ast.Exists | ast.Array):
        raise Unfit
    return inner


def _in_base_units(node: object) -> ast.Measure | None:
    """So that 90 minutes is an hour and a half."""
    if isinstance(node, ast.Measure):
        base = UNITS[node.unit].base
        return ast.Measure(convert(node.amount, node.unit, base), base)
    if isinstance(node, ast.Sum) and (left := _in_base_units(node.left)) and (right := _in_base_units(node.right)):
        return ast.Measure(left.amount + right.amount, left.unit)
    return None


def _crossing(condition: ast.Condition) -> tuple[Route, Sequence[ast.Condition]] | None:
    """The link that a condition crosses, and what it asks of the rows there."""
    match condition:
        case ast.Exists(ast.Filter(ast.Source(), ast.And(parts))):
            for part in parts:
                if isinstance(part, ast.Compare) and isinstance(part.right, ast.Property):
                    return Route(part.right.name), [other for other in parts if other is not part]
        case ast.Compare(
            "in_array",
            ast.Property("id"),
            ast.Exists(ast.Project(ast.Filter(ast.Source(_, owner), inner), (ast.Property(link),))),
        ):
            return Route(link, owner), conjuncts(inner)
    return None


def _is_any(condition: ast.Condition) -> bool:
    """Whether it asks for at least one of a list, which is often unsaid: "award-winning"."""
    match condition:
        case ast.Compare(">=", ast.Count(), ast.Number(1)):
            return True
    return False


class _Aligner:
    def __init__(self, sentence: Sentence, schema: Schema, strict: bool) -> None:
        self.sentence, self.schema, self.strict = sentence, schema, strict
        self.table = ""
        self.taken: set[int] = set()  # the words that are in a mention
        self.mentions: list[Mention] = []
        self.fixed: list[Fixed] = []
        self.origins: set[ast.Value] = set()
        # Quantities are looked for after texts, which may hold digits.
        self.quantities: list[tuple[Route | None, list[ast.Condition]]] = []

    def frame(self, query: ast.Query) -> Frame:
        function, sort, window = None, None, None
        operands: tuple[ast.Operand, ...] = ()
        conditions: list[ast.Condition] = []
        if isinstance(query, ast.Aggregate):
            function, operands, query = query.function, (query.operand,) if query.operand else (), query.query
        elif isinstance(query, ast.Project):
            operands, query = tuple(each for each in query.operands if each != ast.Property("id")), query.query
        if isinstance(query, ast.Slice):
            window, query = query, query.query
        while isinstance(query, ast.Filter) or (isinstance(query, ast.Sort) and not sort):
            if isinstance(query, ast.Filter):
                conditions += conjuncts(query.condition)
            else:
                sort = query
            query = query.query
        if not isinstance(query, ast.Source):
            raise Unfit
        self.table = query.table
        self.add_conditions(None, conditions)
        projection = tuple(map(self.operand, operands))
        order = Order(self.operand(sort.key), sort.descending, first=bool(window)) if sort else None
        for route, group in self.quantities:
            self.add_quantities(route, group)
        if len(self.origins) > 1 and any(mention.slot == ORIGIN for mention in self.mentions):
            raise Unfit  # a frame measures every distance from the place that is named
        if window:
            self.add_window(window, is_sorted=bool(sort))
        mentions = tuple(sorted(self.mentions, key=lambda mention: mention.start))
        return Frame(self.table, mentions, tuple(self.fixed), projection, order, function)

    def add_window(self, window: ast.Slice, is_sorted: bool) -> None:
        numbers = {slot: number for slot, number in ((NTH, window.first), (LIMIT, window.count)) if number != 1}
        if not numbers and not is_sorted:
            numbers = {NTH: 1}
        for slot, number in numbers.items():
            spans = [
                Mention(start, end, slot) for start, end, read in self.readings(slot) if read == ast.Number(number)
            ]
            if not self.take(spans):
                self.fixed.append(FixedNumber(slot, number))

    def operand(self, operand: ast.Operand) -> ast.Operand:
        """An operand as a frame holds it. A place or a word inside it gets a mention of its own."""
        if isinstance(operand, ast.Distance):
            self.origins.add(operand.origin)
            is_marked = any(mention.slot == ORIGIN for mention in self.mentions)
            if isinstance(operand.origin, ast.Location) and (is_marked or self.add_words(ORIGIN, operand.origin.name)):
                return replace(operand, origin=ast.Here())
        if isinstance(operand, ast.Count) and operand.condition:
            words = words_of(operand.condition.right) if isinstance(operand.condition, ast.Compare) else None
            if not words or not self.add_words(Slot(Role.ELEMENT, operand.property), words):
                raise Unfit
            return replace(operand, condition=None)
        return operand

    def add_conditions(self, route: Route | None, conditions: Sequence[ast.Condition]) -> None:
        others: list[ast.Condition] = []
        for condition in conditions:
            if not route and (crossing := _crossing(condition)):
                self.add_conditions(*crossing)
            elif isinstance(condition, ast.Or):
                self.add_alternatives(route, condition, is_whole=len(conditions) == 1 and not route)
            elif not self.add_text(route, condition):
                others.append(condition)
        self.quantities.append((route, others))

    def add_alternatives(self, route: Route | None, choice: ast.Or, is_whole: bool) -> None:
        """`is_whole` says that the program has no other condition."""
        mentions_before, fixed_before = len(self.mentions), len(self.fixed)
        for part in choice.conditions:
            if isinstance(part, ast.And) or not self.add_text(route, part):
                self.add_quantities(route, conjuncts(part))
        said = sorted(self.mentions[mentions_before:], key=lambda mention: mention.start)
        unsaid = self.fixed[fixed_before:]
        if len(said) + len(unsaid) != len(choice.conditions):
            raise Unfit
        if not unsaid:
            self.mentions[mentions_before:] = [said[0], *(mention._replace(alternative=True) for mention in said[1:])]
        elif not said and len({_comparison(part).left for part in choice.conditions}) == 1:
            # Members of an enumeration exclude each other, so the frame needn't say that they are alternatives.
            if not all(isinstance(_comparison(part).right, ast.Member) for part in choice.conditions):
                self.fixed[fixed_before:] = [FixedCondition(choice, route)]
        elif is_whole:
            self.fixed.append(EITHER)
        else:
            raise Unfit

    def add_text(self, route: Route | None, condition: ast.Condition) -> bool:
        comparison = _comparison(condition)
        words = words_of(comparison.right)
        if isinstance(condition, ast.Not) and condition.condition is not comparison and words:
            raise Unfit
        operator = "not" if isinstance(condition, ast.Not) else "is"
        return bool(words and self.add_words(Slot(Role.CONDITION, comparison.left, route), words, operator))

    def add_words(self, slot: Slot, text: str, operator: str = "is") -> bool:
        wanted, words = split(text, whole=True).words, self.sentence.words
        if not wanted:
            return False
        spans = [(at, at + len(wanted)) for at in range(len(words)) if words[at : at + len(wanted)] == wanted]
        closing = split(text).words  # "Elm St." loses its full stop at the end of a question
        if closing and closing != wanted and words[-len(closing) :] == closing:
            spans.append((len(words) - len(closing), len(words)))
        return self.take([Mention(start, end, slot, operator) for start, end in spans])

    def take(self, candidates: list[Mention]) -> bool:
        """Add the longest candidate whose words are still free."""
        free = [mention for mention in candidates if self.taken.isdisjoint(range(mention.start, mention.end))]
        if not free:
            return False
        chosen = max(free, key=lambda mention: mention.end - mention.start)
        if self.strict and any(other.end <= chosen.start or other.start >= chosen.end for other in free):
            raise Ambiguous
        self.taken.update(range(chosen.start, chosen.end))
        self.mentions.append(chosen)
        return True

    def readings(self, slot: Slot) -> Iterator[tuple[int, int, ast.Value | Period]]:
        """Each free span that reads as a quantity for the slot."""
        field, words = slot_field(self.schema, self.table, slot), self.sentence.words
        if field.kind not in READ_KINDS:
            return
        for start in range(len(words)):
            for end in range(start + 1, min(start + LONGEST_VALUE, len(words)) + 1):
                if end - 1 in self.taken or words[start] in ("-", ","):
                    break
                if (value := read_mention(self.sentence, start, end, slot, field)) is not None:
                    yield start, end, value

    def add_quantities(self, route: Route | None, conditions: Sequence[ast.Condition]) -> None:
        """Any other condition has the first claim to a 1 that might say "at least one"."""
        left = {transform(each, _in_base_units): each for each in sorted(conditions, key=_is_any)}
        while left:
            first = next(iter(left))
            operand = _comparison(left[first]).left
            for covered in self.add_quantity(route, operand, first, set(left)):
                del left[covered]
            if first in left:
                self.fixed.append(FixedCondition(left.pop(first), route))

    def add_quantity(
        self, route: Route | None, operand: ast.Operand, wanted: ast.Condition, allowed: set[ast.Condition]
    ) -> set[ast.Condition]:
        """Mark the span that says a condition. Returns all that it says, as a period says two bounds."""
        if isinstance(_comparison(wanted).right, ast.Boolean | ast.Member | ast.Here | ast.Property):
            return set()
        slot = Slot(Role.CONDITION, self.operand(operand), route)
        field = slot_field(self.schema, self.table, slot)
        found: dict[Mention, set[ast.Condition]] = {}
        for start, end, read in self.readings(slot):
            # A lesson may give a year as its first day.
            for value in (read, read.start) if isinstance(read, Period) else (read,):
                for operator in OPERATORS:
                    said = set(conjuncts(transform(compare(operand, field, operator, value), _in_base_units)))
                    if wanted in said and said <= allowed:
                        found.setdefault(Mention(start, end, slot, operator), said)
        most = max(map(len, found.values()), default=0)
        if self.take([mention for mention, said in found.items() if len(said) == most]):
            return found[self.mentions[-1]]
        return set()
