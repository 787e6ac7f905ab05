"""The parts of a query in words."""

from collections.abc import Mapping

from askschema.answers.clauses import (
    AMOUNTS,
    Clause,
    Form,
    count_clause,
    counted_noun,
    distance_clause,
    event_clause,
    field_clause,
    near_clause,
    price_adjective,
)
from askschema.answers.comparatives import reference_clause
from askschema.answers.formats import constant
from askschema.answers.joining import attached, in_noun_order, merged
from askschema.answers.names import noun
from askschema.english import article, listed, ordinal, plural, with_article
from askschema.schema import Field, Kind, Schema
from askschema.store.lifetimes import START, is_event
from askschema.store.linking.match import Fit, Match
from askschema.thingtalk import ast
from askschema.thingtalk.normal_form import Group, Test, members, normal_form
from askschema.thingtalk.references import reference_name
from askschema.thingtalk.scope import Scope, projection_of, scope_of
from askschema.thingtalk.trees import all_of, beneath, conditions_of, conjuncts, words_of
from askschema.thingtalk.units import UNITS

FUNCTIONS = {"sum": "total", "avg": "average"}


def extreme(field: Field, highest: bool) -> str:
    if field.kind in (Kind.DATE, Kind.TIME):
        return "latest" if highest else "earliest"
    if field.kind is Kind.MEASURE and (field.name == "distance" or UNITS[field.unit or "s"].base == "s"):
        return "longest" if highest else "shortest"
    return "highest" if highest else "lowest"


class Describer:
    """With the `matches` of a search that has run, it names what was found instead of the words that found it.

    `references` are the words for each named row that the query compares with.
    """

    def __init__(
        self,
        schema: Schema,
        matches: Mapping[tuple[str, str, str], Match] | None = None,
        references: Mapping[ast.Exists, str] | None = None,
    ) -> None:
        self._references = references or {}
        self._schema = schema
        self._matches = {} if matches is None else matches

    def match(self, test: ast.Compare, scope: Scope) -> Match | None:
        words = words_of(test.right)
        if words is None or not isinstance(test.left, ast.Property):
            return None
        side, field = scope.locate(test.left.name)
        return self._matches.get((scope.tables[side].name, field.name, words))

    def things_counted(self, operand: ast.Operand, scope: Scope) -> str | None:
        """What an operand is the number of, in the plural."""
        if isinstance(operand, ast.Count):
            return plural(noun(scope.field(operand.property))) + self._counted(operand, scope)
        return counted_noun(scope.field(operand))

    def operand(self, operand: ast.Operand, scope: Scope) -> str:
        if isinstance(operand, ast.Distance):
            return f"distance from {constant(operand.origin)}"
        if isinstance(operand, ast.Count):
            return f"number of {self.things_counted(operand, scope)}"
        assert isinstance(operand, ast.Property)
        side, field = scope.locate(operand.name)
        if len(scope.tables) == 2:
            return f"{scope.tables[side].label}'s {noun(field)}"
        return boolean_noun(field) if field.kind is Kind.BOOLEAN else noun(field)

    def aggregate(self, query: ast.Aggregate) -> str:
        if query.operand is None:
            return f"the number of {self.rows(query.query)}"
        scope = scope_of(query, self._schema)
        function = FUNCTIONS.get(query.function) or extreme(scope.field(query.operand), query.function == "max")
        return f"the {function} {self.operand(query.operand, scope)} of {self.rows(query.query)}"

    def rows(self, query: ast.Query, *, one: bool = False, outer: Scope | None = None) -> str:
        """A noun phrase. It starts with "the" if the query takes a slice, and is singular if `one` is set."""
        scope = scope_of(query, self._schema, outer)
        match query:
            case ast.Source():
                return scope.tables[0].label if one else scope.tables[0].plural
            case ast.Join(left, right):
                return f"{'pair' if one else 'pairs'} of {self.rows(left)} and {self.rows(right)}"
            case ast.Filter(inner, condition):
                form = Form.AFTER_SINGULAR if one else Form.AFTER_PLURAL
                if is_sliced(inner):
                    return f"{'one' if one else 'those'} of {self.rows(inner)} {self.condition(condition, scope, form)}"
                parts = list(conjuncts(condition))
                level = next((part for part in parts if _is_price_level(part, scope)), None)
                before = [price_adjective(level.right)] if isinstance(level, ast.Compare) else []
                rest = [part for part in parts if part is not level]
                after = [self.condition(all_of(rest), scope, form)] if rest else []
                return " ".join((*before, self.rows(inner, one=one, outer=outer), *after))
            case ast.Sort(inner, key, descending):
                return f"{self.rows(inner, one=one, outer=outer)}, {self._order(key, scope, descending)}"
            case ast.Slice():
                return self._slice(query, scope)
        return self.rows(query.query, one=one, outer=outer)

    def _order(self, key: ast.Operand, scope: Scope, descending: bool) -> str:
        adjective, phrase = self._superlative(key, scope, descending)
        return f"{adjective or phrase.removeprefix('with the ')} first"

    def _superlative(self, key: ast.Operand, scope: Scope, highest: bool) -> tuple[str, str]:
        """Being first in a sort: an adjective where there is one, else a phrase for after the noun."""
        field = scope.field(key)
        if isinstance(key, ast.Distance):
            adjective = "farthest" if highest else "nearest"
            if isinstance(key.origin, ast.Here):
                return adjective, ""
            return "", f"{adjective} {'from' if highest else 'to'} {constant(key.origin)}"
        if things := self.things_counted(key, scope):
            return "", f"with the {'most' if highest else 'fewest'} {things}"
        things = self.operand(key, scope)
        adjectives = {
            "rating": ("lowest-rated", "highest-rated"),
            "price": ("cheapest", "most expensive"),
            "price range": ("cheapest", "most expensive"),
            "weight": ("lightest", "heaviest"),
            "start date": ("earliest", "latest"),
            "duration": ("shortest", "longest"),
            "publication date": ("oldest", "newest"),
        }
        if things in adjectives:
            return adjectives[things][highest], ""
        if field.kind in (Kind.NAME, Kind.TEXT, Kind.ENTITY, Kind.LINK, Kind.CODE):
            return "", f"with the alphabetically {'last' if highest else 'first'} {things}"
        return "", f"with the {extreme(field, highest)} {things}"

    def _slice(self, window: ast.Slice, scope: Scope) -> str:
        inner, one = beneath(window.query, ast.Project), window.count == 1
        adjective = phrase = ""
        if isinstance(inner, ast.Sort):
            adjective, phrase = self._superlative(inner.key, scope, inner.descending)
            inner = inner.query
        rank = ordinal(window.first) if window.first > 1 else ""
        if rank and not one:
            rank += f" to {ordinal(window.first + window.count - 1)}"
        size = "" if one or rank else str(window.count)
        bare = isinstance(inner, ast.Source)
        if (adjective or not phrase) and not is_sliced(inner):
            first = "" if adjective or rank else "first"
            words = ("the", first, size, rank, adjective, self.rows(inner, one=one))
            return " ".join(filter(None, words))
        if rank and phrase:
            phrase = phrase.replace("with the ", f"with the {rank} ") if "with the " in phrase else f"{rank} {phrase}"
        if len(scope.tables) == 2:
            things = "pair" if one else "pairs"
        else:
            things = scope.tables[0].label if one else scope.tables[0].plural
        before = "" if phrase else f"{rank} {adjective}".strip() or "first"
        among = "" if bare else f"among {self.rows(inner)}"
        return " ".join(filter(None, ("the", size, before, things, phrase, among)))

    def condition(self, condition: ast.Condition, scope: Scope, form: Form) -> str:
        return self._group(normal_form(condition), scope, form)

    def _group(self, node: Test | Group, scope: Scope, form: Form) -> str:
        joiner = node.joiner if isinstance(node, Group) else "AND"
        parts = members(node, joiner)
        clauses = [self._clause(part, scope) for part in parts if isinstance(part, Test)]
        clauses = clauses if form.is_predicate else in_noun_order(clauses)
        relative = "who" if scope.tables[0].name == "Person" else "that"
        phrases = [clause.say(form, relative) for clause in merged(clauses, joiner)]
        for group in (part for part in parts if isinstance(part, Group)):
            words = self._group(group, scope, form)
            phrases.append(f"({words})" if joiner == "OR" or any(isinstance(p, Group) for p in group.parts) else words)
        if joiner == "OR" or form.is_predicate:
            return listed(phrases, joiner.lower())
        return attached(phrases, relative)

    def _counted(self, count: ast.Count, scope: Scope) -> str:
        if count.condition is None:
            return ""
        words = self.condition(count.condition, scope.inside(count), Form.AFTER_PLURAL)
        return " " + words.replace(f"with the {noun(scope.field(count.property))} ", "matching ")

    def _clause(self, test: Test, scope: Scope) -> Clause:
        condition, negated = test
        if isinstance(condition, ast.Exists):
            return self._exists(condition.query, scope, negated)
        left, right = condition.left, condition.right
        if isinstance(right, ast.Property | ast.Exists):
            return self._pair(condition, scope, negated)
        if isinstance(left, ast.Distance):
            return distance_clause(left, condition.operator, negated, right)
        if isinstance(left, ast.Count) and isinstance(right, ast.Number):
            things = noun(scope.field(left.property))
            return count_clause(things, condition.operator, negated, right.value, self._counted(left, scope))
        field, match = scope.field(left), self.match(condition, scope)
        if match and match.point:
            return near_clause(field, match.point.name, negated)
        say = event_clause if field.name == START and is_event(scope.tables[0]) else field_clause
        clause = say(field, condition.operator, negated, _found(match) or right)
        if len(scope.tables) == 2 and isinstance(left, ast.Property):
            table = scope.tables[scope.locate(left.name)[0]]
            return Clause("have", f"{with_article(table.label)} {clause.say(Form.AFTER_SINGULAR)}")
        return clause

    def _exists(self, query: ast.Query, scope: Scope, negated: bool) -> Clause:
        """`any(...)`, said as having such a row where it follows a link."""
        inner = scope_of(query, self._schema, scope)
        for part in conjuncts(query.condition) if isinstance(query, ast.Filter) else ():
            if isinstance(part, ast.Compare) and isinstance(part.right, ast.Property) and scope.find(part.right.name):
                referent = inner.referent(part.left)
                if referent and referent == scope.referent(part.right) and isinstance(query, ast.Filter):
                    rest = [other for other in conjuncts(query.condition) if other is not part]
                    rows = ast.Filter(query.query, all_of(rest)) if rest else query.query
                    return self._linked(scope.field(part.right), inner.field(part.left), rows, scope, negated)
        return Clause("be", f"for which there {'are no' if negated else 'are'} {self.rows(query, outer=scope)}")

    def _linked(self, own: Field, other: Field, rows: ast.Query, scope: Scope, negated: bool) -> Clause:
        """Being linked to some rows, through a field of either side."""
        one = self.rows(rows, one=True, outer=scope)
        one = one if is_sliced(rows) else f"{article(one)} {one}"
        target = scope_of(rows, self._schema).tables[0]
        if own.kind is Kind.LINK and own.name[:2] == "in" and own.name[2:3].isupper():
            return Clause("be", "in", one, negated)
        if own.kind is Kind.LINK:
            return Clause(
                "have",
                one if own.label in target.label else f"{with_article(noun(own))} that is {one}",
                negated=negated,
            )
        if other.label in scope.tables[0].label:
            return Clause("be", "of", one, negated) if scope.tables[0].dependent else Clause("have", one, "", negated)
        return Clause("be that", f"the {noun(other)} of", one, negated)

    def _reference(self, test: ast.Compare) -> str | None:
        """The named row that a test compares with, if there is one."""
        if not isinstance(test.right, ast.Exists):
            return None
        if test.right in self._references:
            return self._references[test.right]
        name, rows = reference_name(test), beneath(test.right.query, ast.Project)
        if name is None:
            return None
        return constant(ast.Text(name)) if len(conditions_of(rows)) == 1 else f"the {self.rows(rows, one=True)}"

    def _pair(self, test: ast.Compare, scope: Scope, negated: bool) -> Clause:
        if other := self._reference(test):
            label, things = self.operand(test.left, scope), self.things_counted(test.left, scope)
            return reference_clause(scope.field(test.left), label, things, test.operator, negated, other)
        if isinstance(test.right, ast.Exists):
            inner, column = scope_of(test.right.query, self._schema, scope), projection_of(test.right.query)[0]
            referent = scope.referent(test.left)
            if referent and referent == inner.referent(column):
                return self._linked(scope.field(test.left), inner.field(column), test.right.query, scope, negated)
            other = f"the {self.operand(column, inner)} of {self.rows(test.right.query, outer=scope)}"
        else:
            assert isinstance(test.right, ast.Property)
            owner = scope.owner_of_right(test.right.name)
            if owner is scope and scope.referent(test.left) and scope.referent(test.left) == scope.referent(test.right):
                return Clause("be that", "linked", negated=negated)
            whose = "the" if owner is scope else f"the {owner.tables[0].label}'s"
            other = f"{whose} {self.operand(test.right, owner)}"
        relation = AMOUNTS[test.operator][negated] or "equal to "
        return Clause("have", with_article(self.operand(test.left, scope)), relation + other)


def _found(match: Match | None) -> ast.Text | None:
    """The stored value that stands for all that some words matched, if one does."""
    if match is None or not match.found:
        return None
    if match.is_whole and len(match.found) == 1:
        return ast.Text(match.found[0])
    exact = (value for value in match.found if match.is_exactly(value))
    only = match.found[0] if len(match.found) == 1 and match.fit is not Fit.WORDS else None
    name = next(exact, only)
    return ast.Text(name) if name else None


def _is_price_level(condition: ast.Condition, scope: Scope) -> bool:
    equal = (
        isinstance(condition, ast.Compare) and condition.operator == "==" and isinstance(condition.right, ast.Member)
    )
    return (
        equal
        and isinstance(condition, ast.Compare)
        and len(scope.tables) == 1
        and scope.field(condition.left).kind is Kind.PRICE_LEVEL
    )


def is_sliced(query: ast.Query) -> bool:
    return isinstance(beneath(query, ast.Project), ast.Slice)


def boolean_noun(field: Field) -> str:
    return f"“{field.label}” status"
