"""The parts of a query in words."""

from collections.abc import Mapping

from askschema.answers.clauses import (
    Clause,
    Form,
    adjective,
    count_clause,
    counted_noun,
    distance_clause,
    event_clause,
    field_clause,
    near_clause,
)
from askschema.answers.formats import constant
from askschema.answers.joining import attached, in_noun_order, merged
from askschema.answers.names import noun
from askschema.answers.rankings import Superlative, extreme, is_sliced, slice_phrase, superlative
from askschema.answers.relations import exists_clause, pair_clause
from askschema.english import listed, plural, with_article
from askschema.schema import Kind, Schema
from askschema.store.lifetimes import START, is_event
from askschema.store.linking.match import Fit, Match
from askschema.thingtalk import ast
from askschema.thingtalk.normal_form import Group, Test, members, normal_form
from askschema.thingtalk.scope import Scope, scope_of
from askschema.thingtalk.trees import all_of, beneath, conjuncts, words_of

FUNCTIONS = {"sum": "total", "avg": "average"}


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
        self.references = references or {}
        self.schema = schema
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
        return f"“{field.label}” status" if field.kind is Kind.BOOLEAN else noun(field)

    def aggregate(self, query: ast.Aggregate) -> str:
        if query.operand is None:
            return f"the number of {self.rows(query.query)}"
        scope = scope_of(query, self.schema)
        function = FUNCTIONS.get(query.function) or extreme(scope.field(query.operand), query.function == "max")
        return f"the {function} {self.operand(query.operand, scope)} of {self.rows(query.query)}"

    def rows(self, query: ast.Query, *, one: bool = False, outer: Scope | None = None) -> str:
        """A noun phrase. It starts with "the" if the query takes a slice, and is singular if `one` is set."""
        scope = scope_of(query, self.schema, outer)
        match query:
            case ast.Source():
                return scope.tables[0].label if one else scope.tables[0].plural
            case ast.Join(left, right):
                return f"{'pair' if one else 'pairs'} of {self.rows(left)} and {self.rows(right)}"
            case ast.Filter(inner, condition):
                form = Form.AFTER_SINGULAR if one else Form.AFTER_PLURAL
                if is_sliced(inner):
                    return f"{'one' if one else 'those'} of {self.rows(inner)} {self.condition(condition, scope, form)}"
                return self._with_adjectives(query, scope, self.rows(inner, one=one, outer=outer), form)
            case ast.Sort(inner):
                return f"{self.rows(inner, one=one, outer=outer)}, {self.superlative(query, scope).order}"
            case ast.Slice(inner):
                sort = beneath(inner, ast.Project)
                first = self.superlative(sort, scope) if isinstance(sort, ast.Sort) else Superlative()
                return slice_phrase(query, first, scope, self.rows)
        return self.rows(query.query, one=one, outer=outer)

    def superlative(self, sort: ast.Sort, scope: Scope) -> Superlative:
        label, things = self.operand(sort.key, scope), self.things_counted(sort.key, scope)
        return superlative(sort, scope.field(sort.key), label, things)

    def adjective(self, condition: ast.Condition, scope: Scope) -> str | None:
        """A condition as a word before the noun, if it has one: "cheap", "vegan", "Thai"."""
        test = normal_form(condition)
        if len(scope.tables) > 1 or not isinstance(test, Test) or test.negated:
            return None
        if not (isinstance(test.condition, ast.Compare) and test.condition.operator == "=="):
            return None
        match = self.match(test.condition, scope)
        if match and match.fit is Fit.NOTHING:  # the reader must be told which property lacks it
            return None
        return adjective(scope.field(test.condition.left), _found(match) or test.condition.right)

    def _with_adjectives(self, query: ast.Filter, scope: Scope, noun_phrase: str, form: Form) -> str:
        """Each property gives one adjective at most. Its other conditions follow the noun."""
        before: dict[ast.Operand, str] = {}
        after = []
        for part in conjuncts(query.condition):
            word = self.adjective(part, scope)
            if word and isinstance(part, ast.Compare) and part.left not in before:
                before[part.left] = word
            else:
                after.append(part)
        in_order = sorted(before, key=lambda operand: scope.field(operand).kind is Kind.TEXT)
        words = [*(before[operand] for operand in in_order), noun_phrase]
        return " ".join([*words, self.condition(all_of(after), scope, form)] if after else words)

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
            return exists_clause(self, condition.query, scope, negated)
        left, right = condition.left, condition.right
        if isinstance(right, ast.Property | ast.Exists):
            return pair_clause(self, condition, scope, negated)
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
