"""Read ThingTalk queries by recursive descent, in the normal, the tokenized and the older statement syntax."""

from collections.abc import Callable
from typing import TypeVar

from askschema.thingtalk import ast
from askschema.thingtalk.tokens import END, read_name, syntax_error
from askschema.thingtalk.trees import all_of, any_of, filtered
from askschema.thingtalk.value_reader import ValueReader

MAX_DEPTH = 32
AGGREGATES = ("count", "sum", "avg", "min", "max")
EACH = "_each."
INFIX = ("==", ">=", "<=", "=~")
PREFIX = ("contains", "contains~", "in_array", "in_array~")
_VALUE_WORDS = ("true", "false", "enum", "new", "null")
_OPPOSITES = {">": "<=", "<": ">=", "!=": "=="}

Node = TypeVar("Node")


def read_program(text: str) -> ast.Query:
    """A whole program. Its final semicolon may be left out."""
    return _read(text, _Reader.program)


def read_condition(text: str) -> ast.Condition:
    return _read(text, _Reader.condition)


def read_operand(text: str) -> ast.Operand:
    return _read(text, _Reader.operand)


def read_value(text: str) -> ast.Value:
    return _read(text, _Reader.value)


def _read(text: str, rule: Callable[["_Reader"], Node]) -> Node:
    reader = _Reader(text.removeprefix("\ufeff"))
    node = rule(reader)
    reader.expect(END)
    return node


class _Reader(ValueReader):
    depth = 0

    def _descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise syntax_error(self.text, self.at, f"The program nests more than {MAX_DEPTH} deep", "Simplify it.")

    def program(self) -> ast.Query:
        if self.accept("now"):
            self.expect("=>")
        query: ast.Query
        if self.accept("monitor"):
            self.expect("(")
            query = ast.Monitor(self.query())
            self.expect(")")
        else:
            query = self.query()
        if self.accept("=>"):
            self.expect("notify")
        self.accept(";")
        return query

    def query(self) -> ast.Query:
        query = self._projection()
        if self.accept("join"):
            query = ast.Join(query, self._projection())
        return query

    def _projection(self) -> ast.Query:
        depth = self.depth
        self._descend()
        query: ast.Query
        if self.accept("["):
            operands = [self.operand()]
            while self.accept(","):
                operands.append(self.operand())
            self.expect("]")
            self.expect("of")
            query = ast.Project(self._projection(), tuple(operands))
        else:
            query = self._refined(self._table())
        self.depth = depth
        return query

    def _refined(self, query: ast.Query) -> ast.Query:
        while True:
            if self.accept("filter") or self.accept(","):
                query = filtered(query, self.condition())
            elif self.accept("["):
                self._descend()
                query = ast.Slice(query, self.integer(), self.integer() if self.accept(":") else 1)
                self.expect("]")
            else:
                return query

    def _table(self) -> ast.Query:
        token = self.tokens[self.at]
        if not (token[:1] == "@" or token in ("(", "sort") or token in AGGREGATES) or token == "@":
            self.fail("a table such as @Restaurant()")
        self.at += 1
        query: ast.Query
        if token == "(":
            query = self.query()
        else:
            self.expect("(")
            if token == "sort":
                query = self._sort()
            elif token in AGGREGATES:
                query = self._aggregate(token)
            else:
                namespace, _, table = read_name(token[1:]).rpartition(".")
                query = ast.Source(namespace, table)
        self.expect(")")
        return query

    def _sort(self) -> ast.Sort:
        key = self.operand()
        descending = self.accept("desc")
        if not descending and not self.accept("asc"):
            self.fail("'asc' or 'desc'")
        self.expect("of")
        return ast.Sort(self.query(), key, descending)

    def _aggregate(self, function: str) -> ast.Aggregate:
        if function == "count":
            return ast.Aggregate(self.query(), function)
        operand = self.operand()
        self.expect("of")
        query = self.query()
        # The reference's way to aggregate a computed value: avg(count of [count(review)] of T).
        if isinstance(query, ast.Project) and operand == ast.Property(type(query.operands[0]).__name__.lower()):
            return ast.Aggregate(query.query, function, query.operands[0])
        return ast.Aggregate(query, function, operand)

    def condition(self) -> ast.Condition:
        choices = []
        while True:
            parts = [self._atom()]
            while self.accept("&&"):
                parts.append(self._atom())
            choices.append(all_of(parts))
            if not self.accept("||"):
                return any_of(choices)

    def _atom(self) -> ast.Condition:
        self._descend()
        token = self.tokens[self.at]
        condition: ast.Condition
        if self.accept("!"):
            condition = ast.Not(self._atom())
        elif self.accept("("):
            condition = self.condition()
            self.expect(")")
        elif token == "any":
            condition = self._exists()
        elif self.accept("true"):
            self.expect("(")
            condition = ast.Unconstrained(ast.Property(self.name("a property")))
            self.expect(")")
        elif token in PREFIX and self.tokens[self.at + 1] == "(":
            self.at += 2
            left = self.operand()
            self.expect(",")
            condition = ast.Compare(token, left, self._right())
            self.expect(")")
        else:
            left = self.operand()
            condition = ast.Compare(self._infix(), left, self._right())
        self.depth -= 1
        return condition

    def _infix(self) -> str:
        operator = self.tokens[self.at]
        if operator in _OPPOSITES:
            remedy = f"Write !(x {_OPPOSITES[operator]} y)."
            raise syntax_error(self.text, self.at, f"ThingTalk has no {operator}", remedy)
        if operator not in INFIX:
            self.fail("==, >=, <= or =~")
        self.at += 1
        return operator

    def _right(self) -> ast.Value | ast.Property | ast.Exists:
        token = self.tokens[self.at]
        if token == "any":
            return self._exists()
        if token[:1].isidentifier() and token not in _VALUE_WORDS:
            return ast.Property(self.name("a value"))
        return self.value()

    def _exists(self) -> ast.Exists:
        self.at += 1
        self.expect("(")
        query = self.query()
        self.expect(")")
        return ast.Exists(query)

    def operand(self) -> ast.Operand:
        name = self.name("a property")
        if name.startswith(EACH):
            return ast.Distinct(ast.Property(name.removeprefix(EACH)))
        if name not in (*AGGREGATES, "distance") or not self.accept("("):
            return ast.Property(name)
        inner = ast.Property(self.name("a property"))
        operand: ast.Operand
        if name == "count":
            operand = ast.Count(inner, self.condition() if self.accept("filter") else None)
        elif name in AGGREGATES:
            operand = ast.Total(name, inner)
        else:
            self.expect(",")
            start, origin = self.at, self.value()
            if not isinstance(origin, ast.Location | ast.Here):
                self.at = start
                self.fail("a location")
            operand = ast.Distance(inner, origin)
        self.expect(")")
        return operand
