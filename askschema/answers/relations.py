"""Conditions about other rows, in words: "with a review by Ada", "cheaper than the Pine Tent"."""

from collections.abc import Mapping
from typing import Protocol

from askschema.answers.clauses import AMOUNTS, Clause
from askschema.answers.comparatives import reference_clause
from askschema.answers.formats import constant
from askschema.answers.names import noun
from askschema.answers.rankings import is_sliced
from askschema.english import article, with_article
from askschema.schema import Field, Kind, Schema
from askschema.thingtalk import ast
from askschema.thingtalk.references import reference_name
from askschema.thingtalk.scope import Scope, projection_of, scope_of
from askschema.thingtalk.trees import all_of, beneath, conditions_of, conjuncts


class Words(Protocol):
    """What these clauses need of a Describer, for the queries inside them."""

    schema: Schema
    references: Mapping[ast.Exists, str]

    def rows(self, query: ast.Query, *, one: bool = False, outer: Scope | None = None) -> str: ...

    def operand(self, operand: ast.Operand, scope: Scope) -> str: ...

    def things_counted(self, operand: ast.Operand, scope: Scope) -> str | None: ...


def exists_clause(words: Words, query: ast.Query, scope: Scope, negated: bool) -> Clause:
    """`any(...)`, said as having such a row where it follows a link."""
    inner = scope_of(query, words.schema, scope)
    for part in conjuncts(query.condition) if isinstance(query, ast.Filter) else ():
        if isinstance(part, ast.Compare) and isinstance(part.right, ast.Property) and scope.find(part.right.name):
            referent = inner.referent(part.left)
            if referent and referent == scope.referent(part.right) and isinstance(query, ast.Filter):
                rest = [other for other in conjuncts(query.condition) if other is not part]
                rows = ast.Filter(query.query, all_of(rest)) if rest else query.query
                return _linked(words, scope.field(part.right), inner.field(part.left), rows, scope, negated)
    return Clause("be", f"for which there {'are no' if negated else 'are'} {words.rows(query, outer=scope)}")


def pair_clause(words: Words, test: ast.Compare, scope: Scope, negated: bool) -> Clause:
    """A comparison with another property, or with the values of other rows."""
    label, referent = words.operand(test.left, scope), scope.referent(test.left)
    if other := _reference(words, test):
        things = words.things_counted(test.left, scope)
        return reference_clause(scope.field(test.left), label, things, test.operator, negated, other)
    if isinstance(test.right, ast.Exists):
        rows = test.right.query
        inner, column = scope_of(rows, words.schema, scope), projection_of(rows)[0]
        if referent and referent == inner.referent(column):
            return _linked(words, scope.field(test.left), inner.field(column), rows, scope, negated)
        other = f"the {words.operand(column, inner)} of {words.rows(rows, outer=scope)}"
    else:
        assert isinstance(test.right, ast.Property)
        owner = scope.owner_of_right(test.right.name)
        if owner is scope and referent and referent == scope.referent(test.right):
            return Clause("be that", "linked", negated=negated)
        whose = "the" if owner is scope else f"the {owner.tables[0].label}'s"
        other = f"{whose} {words.operand(test.right, owner)}"
    relation = AMOUNTS[test.operator][negated] or "equal to "
    return Clause("have", with_article(label), relation + other)


def _linked(words: Words, own: Field, other: Field, rows: ast.Query, scope: Scope, negated: bool) -> Clause:
    """Being linked to some rows, through a field of either side."""
    one = words.rows(rows, one=True, outer=scope)
    one = one if is_sliced(rows) else f"{article(one)} {one}"
    target = scope_of(rows, words.schema).tables[0]
    if own.kind is Kind.LINK and own.name[:2] == "in" and own.name[2:3].isupper():
        return Clause("be", "in", one, negated)
    if own.kind is Kind.LINK:
        had = one if own.label in target.label else f"{with_article(noun(own))} that is {one}"
        return Clause("have", had, negated=negated)
    if other.label in scope.tables[0].label:
        return Clause("be", "of", one, negated) if scope.tables[0].dependent else Clause("have", one, "", negated)
    return Clause("be that", f"the {noun(other)} of", one, negated)


def _reference(words: Words, test: ast.Compare) -> str | None:
    """The named row that a test compares with, if there is one."""
    if not isinstance(test.right, ast.Exists):
        return None
    if test.right in words.references:
        return words.references[test.right]
    name, rows = reference_name(test), beneath(test.right.query, ast.Project)
    if name is None:
        return None
    return constant(ast.Text(name)) if len(conditions_of(rows)) == 1 else f"the {words.rows(rows, one=True)}"
