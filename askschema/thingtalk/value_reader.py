"""Read ThingTalk's constants."""

import math
from datetime import date
from typing import NoReturn

from askschema.errors import nearest_name
from askschema.thingtalk import ast
from askschema.thingtalk.tokens import END, read_name, syntax_error, tokenize, unquote
from askschema.thingtalk.units import UNITS

MAX_TERMS = 8


class ValueReader:
    """A cursor over the tokens of one text."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.tokens = tokenize(text)
        self.at = 0

    def fail(self, expected: str) -> NoReturn:
        found = self.tokens[self.at]
        shown = "the end" if found == END else repr(found[:40])
        raise syntax_error(self.text, self.at, f"Expected {expected} but found {shown}")

    def accept(self, token: str) -> bool:
        if self.tokens[self.at] != token:
            return False
        self.at += 1
        return True

    def expect(self, token: str) -> None:
        if self.tokens[self.at] != token:
            self.fail("the end" if token == END else repr(token))
        self.at += 1

    def name(self, expected: str) -> str:
        token = self.tokens[self.at]
        if not token[:1].isidentifier() or not token.isascii() or token[-1] == "~":
            self.fail(expected)
        self.at += 1
        return read_name(token)

    def string(self) -> str:
        token = self.tokens[self.at]
        if len(token) < 2 or token[0] not in "\"'":
            self.fail("text between two quotes")
        self.at += 1
        return unquote(token)

    def integer(self) -> int:
        token = self.tokens[self.at]
        if not (token.isascii() and token.isdigit() and len(token) < 10):
            self.fail("a whole number of at most 9 digits")
        self.at += 1
        return int(token)

    def value(self) -> ast.Value:
        if self.accept("["):
            items: list[ast.Value] = []
            while not self.accept("]"):
                if items:
                    self.expect(",")
                items.append(self._sum())
            return ast.Array(tuple(items))
        return self._sum()

    def _sum(self) -> ast.Value:
        value = self._constant()
        terms = 1
        while (sign := self.tokens[self.at]) in ("+", "-"):
            terms += 1
            if terms > MAX_TERMS:
                self.fail(f"at most {MAX_TERMS} terms in a sum")
            self.at += 1
            term = self._quantity()
            if not isinstance(term, ast.Measure):
                self.fail("a unit, as in 30min,")
            value = ast.Sum(value, sign, term)
        return value

    def _constant(self) -> ast.Value:
        token = self.tokens[self.at]
        if token[:1] in ("'", '"'):
            return ast.Text(self.string())
        if self.accept("enum"):
            return ast.Member(self._member())
        if self.accept("new"):
            return self._constructed()
        if self.accept("null"):
            entity_type = self.tokens[self.at]
            if not entity_type.startswith("^^"):
                self.fail("an entity type such as ^^tt:country")
            self.at += 1
            self.expect("(")
            entity = ast.Entity(":".join(map(read_name, entity_type[2:].split(":"))), self.string())
            self.expect(")")
            return entity
        if token in ("$start_of", "$end_of"):
            self.at += 1
            self.expect("(")
            edge = ast.Edge(token[1:-3], self.name("a unit of time"))
            self.expect(")")
            return edge
        if word := _WORDS.get(token.replace(" ", "")):
            self.at += 1
            return word
        return self._quantity()

    def _member(self) -> str:
        bracketed = self.accept("(")
        member = self.name("a member's name")
        if bracketed:
            self.expect(")")
        return member

    def _quantity(self) -> ast.Number | ast.Measure | ast.Money:
        sign = -1 if self.accept("-") else 1
        token = self.tokens[self.at]
        if not (token.isascii() and token.lstrip(".")[:1].isdigit()) or math.isinf(float(token)):
            self.fail("a value")
        amount = sign * float(token)
        self.at += 1
        unit = self.tokens[self.at]
        if unit in UNITS:
            self.at += 1
            return ast.Measure(amount, unit)
        if unit[:1] == "$" and len(unit) == 4:
            self.at += 1
            return ast.Money(amount, unit[1:].lower())
        if unit.isidentifier() and unit not in ("filter", "join"):
            raise syntax_error(self.text, self.at, f"There is no unit {unit!r}", nearest_name(unit, UNITS))
        return ast.Number(amount)

    def _constructed(self) -> ast.Value:
        kind = self.tokens[self.at]
        if kind not in ("Location", "Time", "Date"):
            self.fail("Date, Time or Location")
        self.at += 1
        self.expect("(")
        value: ast.Value
        if kind == "Location":
            value = ast.Location(self.string())
        elif kind == "Time":
            hour = self.integer()
            self.expect(",")
            value = ast.Time(hour, self.integer())
            if self.accept(","):
                self.expect("0")
        else:
            value = self._date()
        self.expect(")")
        return value

    def _date(self) -> ast.Value:
        if self.accept("enum"):
            return ast.Weekday(self._member())
        if self.tokens[self.at] == ")":
            return ast.Now()
        if self.tokens[self.at][:1] in ("'", '"'):
            try:
                day = date.fromisoformat(unquote(self.tokens[self.at]).partition("T")[0])
            except ValueError:
                self.fail('a date such as "2019-03-14"')
            self.at += 1
            return ast.Date(day.year, day.month, day.day)
        parts: list[int | None] = []
        while not parts or (len(parts) < 3 and self.accept(",")):
            parts.append(None if self.tokens[self.at] in (",", ")") else self.integer())
        return ast.Date(*parts)


_WORDS: dict[str, ast.Value] = {
    "true": ast.Boolean(True),
    "false": ast.Boolean(False),
    "$now": ast.Now(),
    "$location.current_location": ast.Here(),
}
