"""From a question and its ThingTalk to the frame that the parser should fill. The inverse of programs.py."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from askschema.parser.frame import EITHER, ELEMENT, LIMIT, NTH, ORIGIN, UNSAID, Frame, Mention, slot_field
from askschema.parser.programs import Unfit, read_mention
from askschema.schema import Kind, Schema
from askschema.sentence import Sentence, split
from askschema.thingtalk import ast, show
from askschema.thingtalk.trees import conjuncts
from askschema.thingtalk.units import UNITS, convert
from askschema.values import LONGEST_VALUE, READ_KINDS, Period

NEGATED = {"is": "not", ">=": "<", "<=": ">"}


class Ambiguous(Unfit):
    """A value stands at several places in the question."""


def align(sentence: Sentence, query: ast.Query, schema: Schema, *, strict: bool = False) -> Frame:
    """A condition whose value is not in the question becomes a fixed one. Unfit if no frame holds the program."""
    return _Aligner(sentence, schema, strict).frame(query)


def _test(condition: ast.Condition) -> tuple[ast.Operand, str, ast.Value] | None:
    """A plain comparison's operand, operator and value."""
    inner = condition.condition if isinstance(condition, ast.Not) else condition
    if not isinstance(inner, ast.Compare) or isinstance(inner.right, ast.Property | ast.Exists | ast.Array):
        return None
    operator = inner.operator if inner.operator in (">=", "<=") else "is"
    return inner.left, operator if inner is condition else NEGATED[operator], inner.right


def _words(value: ast.Value) -> str | None:
    return (
        value.text
        if isinstance(value, ast.Text)
        else value.name
        if isinstance(value, ast.Entity | ast.Location)
        else None
    )


def _comparable(value: ast.Value | Period | None) -> object:
    if isinstance(value, ast.Measure):
        return convert(value.amount, value.unit, UNITS[value.unit].base)
    if isinstance(value, ast.Sum) and isinstance(left := _comparable(value.left), float):
        return left + convert(value.right.amount, value.right.unit, UNITS[value.right.unit].base)
    return value


class _Aligner:
    def __init__(self, sentence: Sentence, schema: Schema, strict: bool) -> None:
        self.sentence, self.schema, self.strict = sentence, schema, strict
        self.table = ""
        self.taken: set[int] = set()
        self.mentions: list[Mention] = []
        self.fixed: list[str] = []
        self.origins: set[ast.Value] = set()
        self.quantities: list[tuple[str, list[ast.Condition]]] = []

    def frame(self, query: ast.Query) -> Frame:
        function, order, window = "", None, None
        operands: tuple[ast.Operand, ...] = ()
        conditions: list[ast.Condition] = []
        if isinstance(query, ast.Aggregate):
            function, operands, query = query.function, (query.operand,) if query.operand else (), query.query
        elif isinstance(query, ast.Project):
            operands, query = tuple(o for o in query.operands if o != ast.Property("id")), query.query
        if isinstance(query, ast.Slice):
            window, query = query, query.query
        while isinstance(query, ast.Filter) or (isinstance(query, ast.Sort) and not order):
            if isinstance(query, ast.Filter):
                conditions += conjuncts(query.condition)
            else:
                order = query
            query = query.query
        if not isinstance(query, ast.Source):
            raise Unfit
        self.table = query.table
        self.add_all("", conditions)
        projection = tuple(sorted(map(self.operand, operands)))
        ordering = f"{self.operand(order.key)} {'desc' if order.descending else 'asc'}" if order else ""
        while self.quantities:  # after the words, which may hold digits
            self.add_quantities(*self.quantities.pop(0))
        if len(self.origins) > 1 and any(mention.slot == ORIGIN for mention in self.mentions):
            raise Unfit  # a frame measures every distance from the place that is named
        if window:
            for slot, number in ((NTH, window.first), (LIMIT, window.count)):
                if number != 1 and not self.add_read(slot, "is", ast.Number(number)):
                    self.fixed.append(f"{slot}{UNSAID}{number}")
            ordering += " first" * bool(order)
        return Frame(
            self.table, tuple(sorted(self.mentions)), tuple(sorted(self.fixed)), projection, ordering, function
        )

    def operand(self, operand: ast.Operand) -> str:
        """An operand's label. A place or a word inside it gets a mention of its own."""
        self.origins.update([operand.origin] if isinstance(operand, ast.Distance) else [])
        if isinstance(operand, ast.Distance) and isinstance(operand.origin, ast.Location):
            known = any(mention.slot == ORIGIN for mention in self.mentions)
            if known or self.add_words(ORIGIN, "is", operand.origin.name):
                operand = replace(operand, origin=ast.Here())
        elif isinstance(operand, ast.Count) and operand.condition:
            test = _test(operand.condition)
            words = test and test[1] == "is" and _words(test[2])
            if not words or not self.add_words(ELEMENT + operand.property.name, "is", words):
                raise Unfit
            operand = replace(operand, condition=None)
        return show(operand)

    def add_all(self, route: str, conditions: Sequence[ast.Condition]) -> None:
        others: list[ast.Condition] = []
        for condition in conditions:
            if not route and (link := self.link(condition)):
                self.add_all(*link)
            elif isinstance(condition, ast.Or):
                self.add_alternatives(route, condition, whole=len(conditions) == 1 and not route)
            elif not self.add_text(route, condition):
                others.append(condition)
        self.quantities.append((route, others))

    def link(self, condition: ast.Condition) -> tuple[str, Sequence[ast.Condition]] | None:
        match condition:
            case ast.Exists(ast.Filter(ast.Source(), inner)):
                parts = conjuncts(inner)
                for part in parts:
                    if isinstance(part, ast.Compare) and isinstance(part.right, ast.Property) and len(parts) > 1:
                        return f"{part.right.name}>", [other for other in parts if other is not part]
            case ast.Compare(
                "in_array", _, ast.Exists(ast.Project(ast.Filter(ast.Source(_, table), inner), (ast.Property(link),)))
            ):
                return f"<{table}.{link}>", conjuncts(inner)
        return None

    def add_alternatives(self, route: str, condition: ast.Or, whole: bool) -> None:
        mentions, fixed = len(self.mentions), len(self.fixed)
        for part in condition.conditions:
            if not self.add_text(route, part):
                self.add_quantities(route, conjuncts(part))
        spans = sorted(self.mentions[mentions:])
        tests = [_test(part) for part in condition.conditions]
        if len(spans) == len(tests) and len(self.fixed) == fixed:
            self.mentions[mentions:] = [spans[0], *(mention._replace(alternative=True) for mention in spans[1:])]
        elif not spans and len({test and test[0] for test in tests}) == 1:
            if not all(test and isinstance(test[2], ast.Member) for test in tests):  # members exclude each other anyway
                self.fixed[fixed:] = [route + show(condition)]
        elif whole and len(spans) + len(self.fixed) - fixed == len(tests):
            self.fixed.append(EITHER)
        else:
            raise Unfit

    def add_text(self, route: str, condition: ast.Condition) -> bool:
        test = _test(condition)
        words = test and _words(test[2])
        return bool(test and words and self.add_words(route + self.operand(test[0]), test[1], words))

    def add_words(self, slot: str, operator: str, text: str) -> bool:
        wanted, words = split(text + " ?").words, self.sentence.words
        starts = [
            at for at, word in enumerate(words) if (word,) == wanted[:1] and words[at : at + len(wanted)] == wanted
        ]
        return self.take([Mention(at, at + len(wanted), slot, operator) for at in starts])

    def take(self, candidates: list[Mention]) -> bool:
        free = [mention for mention in candidates if self.taken.isdisjoint(range(mention.start, mention.end))]
        if not free:
            return False
        chosen = max(free, key=lambda mention: mention.end - mention.start)
        if self.strict and any(other.end <= chosen.start or other.start >= chosen.end for other in free):
            raise Ambiguous
        self.taken.update(range(chosen.start, chosen.end))
        self.mentions.append(chosen)
        return True

    def readings(self, slot: str) -> Iterator[tuple[int, int, ast.Value | Period]]:
        field = slot_field(self.schema, self.table, slot)
        words = self.sentence.words
        for start in range(len(words) if field.kind in READ_KINDS else 0):
            for end in range(start + 1, min(start + LONGEST_VALUE, len(words)) + 1):
                if end - 1 in self.taken or words[start] in ("-", ","):
                    break
                if (value := read_mention(self.sentence, start, end, slot, field)) is not None:
                    yield start, end, value

    def add_read(self, slot: str, operator: str, value: ast.Value) -> bool:
        wanted = _comparable(value)
        return self.take(
            [Mention(s, e, slot, operator) for s, e, read in self.readings(slot) if _comparable(read) == wanted]
        )

    def add_quantities(self, route: str, conditions: Sequence[ast.Condition]) -> None:
        # "At least one" is often unsaid ("award-winning"), so another condition has the first claim to a 1.
        tests = {each: _test(each) for each in sorted(conditions, key=lambda each: show(each).endswith(") >= 1"))}
        while tests:
            condition = next(iter(tests))
            test = tests.pop(condition)
            if not test:
                raise Unfit
            if not isinstance(test[2], ast.Boolean | ast.Member | ast.Here | ast.Now):
                slot = route + self.operand(test[0])
                is_date = slot_field(self.schema, self.table, slot).kind == Kind.DATE
                if (is_date and self.add_period(slot, test, tests)) or self.add_read(slot, test[1], test[2]):
                    continue
            elif isinstance(test[2], ast.Now) and self.add_period(route + self.operand(test[0]), test, tests):
                continue
            self.fixed.append(route + show(condition))

    def add_period(
        self,
        slot: str,
        test: tuple[ast.Operand, str, ast.Value],
        others: dict[ast.Condition, tuple[ast.Operand, str, ast.Value] | None],
    ) -> bool:
        """Match a bound to a period in the question. The period's other bound is taken out of `others`."""
        operand, operator, value = test
        periods = [(start, end, read) for start, end, read in self.readings(slot) if isinstance(read, Period)]
        for start, end, period in sorted(periods, key=lambda found: found[0] - found[1]):
            bounds = {(operand, ">=", period.start), (operand, "<", period.end), (operand, "<=", period.end)}
            partner = next((c for c, other in others.items() if other in bounds and other[2] != value), None)
            if test in bounds and (partner or not period.end):
                others.pop(partner, None)  # type: ignore[arg-type]
                return self.take([Mention(start, end, slot)])
        for start, end, period in sorted(periods, key=lambda found: found[0] - found[1]):
            if value == period.start:
                return self.take([Mention(start, end, slot, operator)])
            if value == period.end and operator in (">=", "<"):
                return self.take([Mention(start, end, slot, ">" if operator == ">=" else "<=")])
        return False
