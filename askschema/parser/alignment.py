"""From a question and its ThingTalk to the frame that the parser should fill. The inverse of programs.py."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from askschema.errors import AskSchemaError
from askschema.parser.frame import (
    LIMIT,
    NTH,
    OPERATORS,
    ORIGIN,
    Fixed,
    FixedCondition,
    FixedNumber,
    Frame,
    Mention,
    Mode,
    Order,
    Role,
    Route,
    Slot,
    slot_field,
)
from askschema.parser.programs import COMPARISONS, Unfit, checked_program, read_mention
from askschema.schema import ANSWER, Schema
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
    if not isinstance(inner, ast.Compare) or isinstance(inner.right, ast.Array):
        raise Unfit
    return inner


def _other_row(comparison: ast.Compare) -> str:
    """The name of the row that a comparison with a subquery is with."""
    match comparison.right:
        case ast.Exists(ast.Project(ast.Filter(_, ast.Compare(_, ast.Property("id"), ast.Text(name))), (operand,))):
            if operand == comparison.left:
                return name
    raise Unfit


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


def _is_often_unsaid(condition: ast.Condition) -> bool:
    """Whether it has words of its own, as "award-winning" stands for at least one, and "cheap" for the first level."""
    match condition:
        case ast.Compare(">=", ast.Count(), ast.Number(1)) | ast.Compare(_, _, ast.Member()):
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
        if isinstance(query, ast.Monitor):
            self.fixed.append(Mode.MONITOR)
            query = query.query
        if isinstance(query, ast.Aggregate):
            function, operands, query = query.function, (query.operand,) if query.operand else (), query.query
        elif isinstance(query, ast.Project):
            operands, query = tuple(each for each in query.operands if each != ast.Property("id")), query.query
        if isinstance(query, ast.Slice):
            window, query = query, query.query
        while not isinstance(query, ast.Source):
            if isinstance(query, ast.Filter):
                conditions += conjuncts(query.condition)
            elif isinstance(query, ast.Sort) and not sort:
                sort = query
            elif isinstance(query, ast.Project) and isinstance(query.operands[0], ast.Distinct) and not operands:
                operands = query.operands
            else:
                raise Unfit
            query = query.query
        self.table = query.table
        self.add_conditions(None, conditions)
        projection = tuple(map(self.operand, operands))
        order = Order(self.operand(sort.key), sort.descending, first=bool(window)) if sort else None
        if window:
            self.add_window(window, is_sorted=bool(sort))
        for route, group in self.quantities:
            self.add_quantities(route, group)
        if len(self.origins) > 1 and any(mention.slot == ORIGIN for mention in self.mentions):
            raise Unfit  # a frame measures every distance from the place that is named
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
            elif isinstance(condition, ast.Unconstrained):
                self.fixed.append(FixedCondition(condition, route))
            elif isinstance(condition, ast.Compare) and condition.left == ast.Property(ANSWER):
                self.fixed.append(Mode.QUOTE)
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
            self.fixed.append(Mode.EITHER)
        else:
            raise Unfit

    def add_text(self, route: Route | None, condition: ast.Condition) -> bool:
        comparison, is_negated = _comparison(condition), isinstance(condition, ast.Not)
        if isinstance(comparison.right, ast.Exists):
            operators = [name for name, form in COMPARISONS.items() if form == (comparison.operator, is_negated)]
            slot = Slot(Role.OTHER_ROW, comparison.left)
            if route or not operators or not self.add_words(slot, _other_row(comparison), operators[0]):
                raise Unfit
            return True
        words = words_of(comparison.right)
        if words and condition not in (comparison, ast.Not(comparison)):
            raise Unfit
        slot = Slot(Role.CONDITION, comparison.left, route)
        return bool(words and self.add_words(slot, words, "not" if is_negated else "is"))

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
        """Those that are often unsaid have the last claim to a number."""
        framed = [self.framed(condition) for condition in sorted(conditions, key=_is_often_unsaid)]
        left = {transform(condition, _in_base_units): condition for condition in framed}
        while left:
            first = next(iter(left))
            for covered in self.add_quantity(route, first, set(left)):
                del left[covered]
            if first in left:
                self.fixed.append(FixedCondition(left.pop(first), route))

    def framed(self, condition: ast.Condition) -> ast.Condition:
        """A condition with its operand as a frame holds it."""
        written = _comparison(condition).left
        operand = self.operand(written)
        return (
            condition if operand == written else transform(condition, lambda node: operand if node == written else None)
        )

    def add_quantity(
        self, route: Route | None, wanted: ast.Condition, allowed: set[ast.Condition]
    ) -> set[ast.Condition]:
        """Mark the span that says a condition. Returns all that it says, as a period says two bounds."""
        operand = _comparison(wanted).left
        slot = Slot(Role.CONDITION, operand, route)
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
