"""Compile queries and their conditions."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from askschema.schema import HISTORY_FIELDS, LIKE, Kind
from askschema.search.fields import Role, role_of
from askschema.store.lifetimes import START, is_event
from askschema.store.linking.match import NEARBY, Fit, Match
from askschema.store.relevance import Ranker
from askschema.store.sql import comparisons
from askschema.store.sql.context import Context
from askschema.store.sql.history import history_values
from askschema.store.sql.hours import is_open
from askschema.store.sql.order import usual_order
from askschema.store.sql.searches import among, asked_texts, implied_exclusion, is_search, of_one_variant, searched
from askschema.store.sql.select import Select, SortKey
from askschema.store.sql.values import SqlScope, Values, column_values, highest
from askschema.thingtalk import ast
from askschema.thingtalk.checker import BOUNDS, ORDERED, has_city
from askschema.thingtalk.normal_form import Group, Test, members, normal_form
from askschema.thingtalk.scope import projection_of, scope_of
from askschema.thingtalk.trees import beneath, words_of
from askschema.values.stock import AVAILABILITY, SOLD_OUT

_RANKED_KINDS = (Kind.NAME, Kind.ENTITY, Kind.LINK, Kind.TEXT)

Default = Callable[[Select], str]


def _asks_for_sold_out(part: Test | Group) -> bool:
    match part:
        case Test(ast.Compare(_, ast.Property(name), ast.Member(member)), negated) if name == AVAILABILITY:
            return member == "InStock" if negated else member in SOLD_OUT
    return False


class Compiler:
    def __init__(self, context: Context, ranker: Ranker) -> None:
        self._ranker = ranker
        self.context = context
        self._layout = context.layout

    def rows(self, query: ast.Query, outer: SqlScope | None = None, defaults: Sequence[Default] = ()) -> Select:
        """`defaults` are conditions that hold before the query's own."""
        outer_scope = outer.scope if outer else None
        if isinstance(query, ast.Source):
            scope = scope_of(query, self._layout.schema, outer_scope)
            frame = SqlScope(scope, (self.context.alias(),), outer)
            rows = Select(self.context, frame, [self._layout.tables[scope.tables[0].name]])
            rows.where += [default(rows) for default in defaults]
            return rows
        if isinstance(query, ast.Join):
            left, right = self.rows(query.left), self.rows(query.right)
            scope = scope_of(query, self._layout.schema, outer_scope)
            frame = SqlScope(scope, left.frame.aliases + right.frame.aliases, outer)
            return Select(
                self.context, frame, left.sources + right.sources, left.where + right.where, left.sorts + right.sorts
            )
        rows = self.rows(query.query, None if isinstance(query, ast.Slice) else outer, defaults)
        if isinstance(query, ast.Filter):
            self.restrict(rows, members(normal_form(query.condition), "AND"))
        elif isinstance(query, ast.Sort):
            rows.sorts.insert(0, self._sort_key(rows, query))
        elif isinstance(query, ast.Slice):
            rows.usual = usual_order(rows, query)
            if ranked := self._ranker.rank(rows, query.query, query.first - 1 + query.count):
                rows.keep_in_order(ranked.best.tolist())
            taken = f"({rows.identity}) IN ({rows.page(rows.identity, query.first - 1, query.count)})"
            rows.where = [*rows.where, taken] if rows.has_variants else [taken]
            rows.frame = SqlScope(replace(rows.frame.scope, outer=outer_scope), rows.frame.aliases, outer)
        return rows

    def restrict(self, rows: Select, parts: Sequence[Test | Group]) -> None:
        for part in parts:
            self._note_searches(rows, part)
        parts = [part for part in parts if not is_search(part) and not self._joins(rows, part)]
        of_every_variant = [part for part in parts if _asks_for_sold_out(part)]
        rows.where += self._all(rows.frame, [part for part in parts if part not in of_every_variant], (), rows)
        for passes in self._all(rows.frame, of_every_variant, ()):
            if rows.has_variants:  # a product is not sold out while a variant that would do is left
                failing = rows.select(rows.identity, f"NOT coalesce({passes}, false)")
                rows.where.append(f"({rows.identity}) NOT IN ({failing})")
            rows.where.append(passes)

    def _note_searches(self, rows: Select, part: Test | Group) -> None:
        """Note what a filter's part gives to rank by. If the search index decides it, add its condition."""
        rows.wanted += asked_texts(part)
        rows.names += asked_texts(part, "id")
        rows.like = next(iter(asked_texts(part, LIKE)), rows.like)
        if not is_search(part):
            return
        alias, table = rows.frame.aliases[0], rows.frame.scope.tables[0]
        found = searched(self.context, table.name, part)
        rows.where.append(among(self.context, alias, found.rows))
        rows.searched[rows.where[-1]] = found
        if isinstance(part, Test):
            rows.where += [
                sql for text in asked_texts(part) for sql in of_one_variant(self.context, alias, table, text)
            ]

    def values(self, frame: SqlScope, operand: ast.Operand) -> Values:
        if isinstance(operand, ast.Property):
            if frame.element and operand.name == "value":
                return frame.element
            return self._field_values(frame, operand, of_variant=True)
        inner = self._field_values(frame, operand.property, of_variant=False)
        if isinstance(operand, ast.Distance):
            assert inner.column
            return comparisons.distances(self.context, inner, self.context.locate(inner.column, operand.origin))
        assert isinstance(operand, ast.Count)
        if operand.condition is None:
            # Everything is made of something, so a row without ingredients is one that doesn't list them.
            is_unknown = role_of(frame.scope.field(operand.property)) is Role.INGREDIENT
            return Values({"value": f"nullif({inner.size}, 0)" if is_unknown else inner.size})
        position = self.context.alias()
        inside = replace(frame, scope=frame.scope.inside(operand), element=inner.at(position))
        passes = self._any(inside, normal_form(operand.condition), ())
        return Values({"value": f"len(list_filter(range(1, {inner.size} + 1), lambda {position}: {passes}))"})

    def _field_values(self, frame: SqlScope, operand: ast.Property, *, of_variant: bool) -> Values:
        side, field = frame.scope.locate(operand.name)
        alias, table, contents = frame.aliases[side], frame.scope.tables[side], self.context.contents
        if field.name in HISTORY_FIELDS:
            return history_values(self.context, alias, field.name)
        alias = self.context.holder(alias, table, field.name) if of_variant else alias
        column = self._layout.columns[table.name][field.name]
        values = column_values(alias, column, column.name in contents.with_rare_parts)
        if field.name == START and table.name in contents.last_lapse and is_event(table) and not values.items:
            lifetime = {
                "ends": f"{alias}.ends",
                "lapses": f"{frame.aliases[side]}.lapses",
            }  # a series lapses as a whole
            return replace(values, parts={**values.parts, **lifetime})
        return values

    def shown(self, rows: Select, operand: ast.Operand) -> Values:
        """An operand's values: of a list, those that passed the filter."""
        return rows.passing.get(operand) or self.values(rows.frame, operand)

    def _sort_key(self, rows: Select, sort: ast.Sort) -> SortKey:
        values, sorted_field = self.shown(rows, sort.key), rows.frame.scope.field(sort.key)
        values = values if "value" in values.parts else values.by_words()
        value = highest(values.parts) if sort.descending else values.parts["value"]
        if sorted_field.kind is not Kind.MONEY:
            return SortKey(values.extreme("max" if sort.descending else "min", value), sort.descending)
        # Each currency is sorted apart, the usual one first.
        currency, usual = values.parts["currency"], self.context.bind(sorted_field.unit or "")
        amount = f"-{value}" if sort.descending else value
        key = f"{{'other': {currency} <> {usual}, 'currency': {currency}, 'amount': {amount}}}"
        return SortKey(values.extreme("min", f"(CASE WHEN {value} IS NOT NULL THEN {key} END)"))

    def _any(self, frame: SqlScope, node: Test | Group, around: Sequence[Test]) -> str:
        choices = (" AND ".join(self._all(frame, members(n, "AND"), around)) for n in members(node, "OR"))
        return f"({' OR '.join(choices)})"

    def _all(
        self, frame: SqlScope, parts: Sequence[Test | Group], around: Sequence[Test], top: Select | None = None
    ) -> list[str]:
        """A conjunction. `around` holds the tests of those that enclose it; `top` learns what a filter implies."""
        around = [*around, *(part for part in parts if isinstance(part, Test))]
        bounds: dict[ast.Operand, list[Test]] = defaultdict(list)
        sql = []
        for part in parts:
            if exclusion := implied_exclusion(self.context, frame, part):
                listed, test = exclusion
                sql += [f"{self.values(frame, listed).size} > 0", *self._all(frame, [test], ())]
            elif is_search(part):
                found = searched(self.context, frame.scope.tables[0].name, part)
                sql.append(among(self.context, frame.aliases[0], found.rows))
            elif isinstance(part, Group):
                sql.append(self._any(frame, part, around))
            elif isinstance(part.condition, ast.Exists):
                exists = self._exists(frame, part.condition.query)
                sql.append(f"NOT {exists}" if part.negated else exists)
            elif isinstance(part.condition.right, ast.Property | ast.Exists):
                sql.append(self._pair(frame, part.condition, part.negated))
            elif (kind := frame.scope.field(part.condition.left).kind) is Kind.HOURS:
                sql.append(is_open(self.context, self.values(frame, part.condition.left), part, around))
            elif kind in ORDERED or kind is Kind.BOOLEAN:
                bounds[part.condition.left].append(part)
            else:
                sql.append(self._words(frame, part.condition, part.negated, top))
        return sql + [each for operand, tests in bounds.items() for each in self._bounded(frame, operand, tests, top)]

    def _bounded(self, frame: SqlScope, operand: ast.Operand, tests: Sequence[Test], top: Select | None) -> list[str]:
        """One value must pass all the bounds. Each "equals" may be met by another, and "is not" holds for all."""
        values, typed = self.values(frame, operand), frame.scope.field(operand)
        bounds, equals, sql = [], [], []
        for test, negated in tests:
            assert isinstance(test, ast.Compare) and not isinstance(test.right, ast.Property | ast.Exists)
            predicate = comparisons.compare_constant(self.context, test, negated, typed, values.parts)
            if test.operator in BOUNDS:
                if "floor" in values.parts and (test.operator == "<=") != negated:
                    limit = self.context.bind(comparisons.amount_of(test.right, typed))
                    predicate = f"{values.parts['floor']} <= {limit} AND {predicate}"
                    if top:
                        top.nearest.append(SortKey(values.extreme("min", values.parts["value"])))
                bounds.append(predicate)
            elif not negated:
                equals.append(predicate)
            else:
                sql.append(values.some(predicate))
                if values.items:
                    equal = comparisons.compare_constant(self.context, test, False, typed, values.parts)
                    sql.append(values.none(equal))
        sql += [values.some(" AND ".join(bounds + each)) for each in ([[e] for e in equals] or [[]]) if bounds + each]
        if top and values.items and (bounds or equals):
            top.passing[operand] = values.where(" AND ".join([*bounds, f"({' OR '.join(equals) or 'true'})"]))
        return sql

    def _words(self, frame: SqlScope, test: ast.Compare, negated: bool, top: Select | None) -> str:
        values, value = self.values(frame, test.left), test.right
        assert values.column
        if isinstance(value, ast.Member):
            match = Match(Fit.WORDS, comparisons.member_choices(value))
        elif isinstance(value, ast.Here):
            match = Match(Fit.AROUND, point=self.context.locate(values.column, value))
        else:
            match = self.context.link(values.column, words_of(value) or "")
        if match.point:
            away = comparisons.distances(self.context, values, match.point)
            near = f"{away.parts['floor']} <= {NEARBY} AND {away.parts['value']} <= {NEARBY}"
            if negated:
                return f"{away.extreme('min', away.parts['value'])} > {NEARBY}"
            if top:
                top.nearest.append(SortKey(away.extreme("min", away.parts["value"])))
            return away.some(near)
        if match.is_whole:
            sql = comparisons.has_whole(self.context, values, match.choices)
        else:
            sql = comparisons.has_words(self.context, values, match.part, match.choices)
        if negated:
            return f"({values.size} > 0 AND {values.texts[match.part]} IS NOT NULL AND NOT {sql})"
        is_ranked = values.column.field.kind in _RANKED_KINDS and match.part == "text" and not match.is_whole
        if top and is_ranked and any(len(choice) == 1 for choice in match.choices):
            top.exact.append(SortKey(comparisons.has_whole(self.context, values, match.choices), descending=True))
        return sql

    def _keys(self, frame: SqlScope, operand: ast.Operand) -> Values:
        """The keys of the rows that a link or an `id` stands for."""
        values = self.values(frame, operand)
        if "key" in values.parts:
            return replace(values, parts={"value": values.parts["key"]})
        assert isinstance(operand, ast.Property)
        return Values({"value": f"{frame.aliases[frame.scope.locate(operand.name)[0]]}.key"})

    def _sides(
        self, frame: SqlScope, left: ast.Operand, other: SqlScope, right: ast.Operand
    ) -> tuple[Values, Values, bool]:
        """Two operands as comparable values, and whether they are rows of one table."""
        referent = frame.scope.referent(left)
        if referent and referent == other.scope.referent(right):
            return self._keys(frame, left), self._keys(other, right), True
        a, b = (
            v if "value" in v.parts else v.by_words() for v in (self.values(frame, left), self.values(other, right))
        )
        return a, b, False

    def _pair(self, frame: SqlScope, test: ast.Compare, negated: bool) -> str:
        """A comparison with another property, or with a column of another query."""
        if isinstance(test.right, ast.Exists):
            return self._with_column(frame, test, test.right.query, negated)
        assert isinstance(test.right, ast.Property)
        right, unequal = test.right, negated and test.operator == "=="
        other = frame.outer if frame.outer and frame.scope.owner_of_right(right.name) is not frame.scope else frame
        if has_city(frame.scope.field(test.left)) and has_city(other.scope.field(right)):
            return comparisons.same_city(self.values(frame, test.left), self.values(other, right), negated)
        a, b, _ = self._sides(frame, test.left, other, right)
        sql = a.some(b.some(comparisons.compare(test.operator, negated and not unequal, a.parts, b.parts)))
        return f"({a.size} > 0 AND {b.size} > 0 AND NOT coalesce({sql}, false))" if unequal else sql

    def _with_column(self, frame: SqlScope, test: ast.Compare, query: ast.Query, negated: bool) -> str:
        """A comparison with any value of a query's column. Negated, it must fail for all of them."""
        inner, right = self.rows(query, frame), projection_of(query)[0]
        fields = frame.scope.field(test.left), inner.frame.scope.field(right)

        def with_any(condition: str) -> str:
            return f"EXISTS ({inner.select('1', condition)})"

        if all(map(has_city, fields)):
            here, there = self.values(frame, test.left), self.values(inner.frame, right)
            same, differs = (with_any(comparisons.same_city(here, there, each)) for each in (False, True))
            return f"({differs} AND NOT {same})" if negated else same
        a, b, linked = self._sides(frame, test.left, inner.frame, right)
        if not linked:
            holds = with_any(a.some(b.some(comparisons.compare(test.operator, False, a.parts, b.parts))))
        elif all(field.kind is Kind.LINK for field in fields):  # a link that leads to no row is known by its name
            names, others = self.values(frame, test.left).by_words(), self.values(inner.frame, right).by_words()
            same_name = names.some(others.some(f"{names.parts['value']} = {others.parts['value']}"))
            by_name = with_any(f"{b.some(b.parts['value'] + ' IS NULL')} AND {same_name}")
            holds = f"({self._among(frame, test.left, inner, b)} OR {by_name})"
        else:
            holds = self._among(frame, test.left, inner, b)
        if not negated:
            return holds
        if fields[0].kind not in ORDERED:
            return f"({a.size} > 0 AND NOT coalesce({holds}, false))"
        return (
            f"({with_any(a.some(b.some(comparisons.compare(test.operator, True, a.parts, b.parts))))} AND NOT {holds})"
        )

    def _link_test(
        self, frame: SqlScope, part: Test | Group, other: SqlScope
    ) -> tuple[ast.Operand, ast.Property] | None:
        """The two sides of a test that says that a row of this frame is linked to one of the other."""
        if not (isinstance(part, Test) and not part.negated and isinstance(part.condition, ast.Compare)):
            return None
        left, right = part.condition.left, part.condition.right
        if not (isinstance(right, ast.Property) and frame.scope.owner_of_right(right.name) is other.scope):
            return None
        referent = frame.scope.referent(left)
        return (left, right) if referent and referent == other.scope.referent(right) else None

    def _exists(self, frame: SqlScope, query: ast.Query) -> str:
        """`any(...)`. One that follows a link becomes a semi-join, instead of a search for each row."""
        query = beneath(query, ast.Project, ast.Sort)
        if not isinstance(query, ast.Filter):
            return f"EXISTS ({self.rows(query, frame).select('1')})"
        inner, parts = self.rows(query.query, frame), members(normal_form(query.condition), "AND")
        for part in parts:
            if sides := self._link_test(inner.frame, part, frame):
                self.restrict(inner, [each for each in parts if each is not part])
                return f"coalesce({self._among(frame, sides[1], inner, self._keys(inner.frame, sides[0]))}, false)"
        self.restrict(inner, parts)
        return f"EXISTS ({inner.select('1')})"

    def _among(self, frame: SqlScope, operand: ast.Operand, inner: Select, inner_keys: Values) -> str:
        """Whether an operand has a key that the inner rows have."""
        keys, wanted = self._keys(frame, operand), inner.select(inner_keys.unnested(inner_keys.parts["value"]))
        if not (keys.items and keys.column and isinstance(operand, ast.Property)):
            return f"{keys.parts['value']} IN ({wanted})"
        alias, table = frame.aliases[frame.scope.locate(operand.name)[0]], self._layout.tables[keys.column.table.name]
        links = f"SELECT n, unnest({keys.column.name}_items).key AS linked FROM {table}"
        return f"{alias}.n IN (SELECT n FROM ({links}) WHERE linked IN ({wanted}))"

    def _joins(self, rows: Select, part: Test | Group) -> bool:
        """Turn a test of a list of links between two joined tables into an equality, which needs no cross product."""
        frame = rows.frame
        sides = self._link_test(frame, part, frame) if len(frame.aliases) == 2 else None
        for links, single in (sides, sides[::-1]) if sides else ():
            many, one = self._keys(frame, links), self._keys(frame, single)
            assert isinstance(links, ast.Property)
            side = frame.scope.locate(links.name)[0]
            if many.items and many.column and not one.items and rows.sources[side].isalnum():
                keys = f"list_distinct(list_transform({many.column.name}_items, lambda link: link.key))"
                rows.sources[side] = f"(SELECT *, unnest({keys}) AS linked FROM {rows.sources[side]})"
                rows.joins.append(f"{frame.aliases[side]}.linked = {one.parts['value']}")
                return True
        return False
