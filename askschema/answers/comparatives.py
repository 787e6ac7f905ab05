"""Words for being more, less or the same as another row."""

from askschema.answers.clauses import Clause, is_own_address
from askschema.english import with_article
from askschema.schema import Field, Kind
from askschema.thingtalk.checker import has_city
from askschema.thingtalk.units import UNITS


def _adjective(field: Field, higher: bool) -> str:
    if field.kind in (Kind.DATE, Kind.TIME):
        return "later" if higher else "earlier"
    if field.kind is Kind.MEASURE and UNITS[field.unit or "s"].base == "s":
        return "longer" if higher else "shorter"
    return "higher" if higher else "lower"


def comparative(field: Field, label: str, things: str | None, *, higher: bool) -> str:
    """As in "a lower price", or where the field is a number of `things`, "fewer reviews"."""
    if things:
        return f"{'more' if higher else 'fewer'} {things}"
    return with_article(f"{_adjective(field, higher)} {label}")


def reference_clause(field: Field, label: str, things: str | None, operator: str, negated: bool, other: str) -> Clause:
    """A comparison with the same property of the `other` row."""
    if operator == "==":
        if has_city(field) and is_own_address(field):
            return Clause("be", "in a different city from" if negated else "in the same city as", other)
        label = f"{label} city" if field.kind is Kind.PLACE else label
        if field.many:
            return Clause("have", f"{f'no {label}' if negated else with_article(label)} in common with", other)
        return Clause("have", f"a different {label} from" if negated else f"the same {label} as", other)
    opposite = operator == "<="  # whether a row that fails the bound is the higher one
    if negated:
        return Clause("have", f"{comparative(field, label, things, higher=opposite)} than", other)
    if things:
        return Clause("have", f"no {comparative(field, label, things, higher=opposite)} than", other)
    return Clause("have", f"{with_article(label)} no {_adjective(field, opposite)} than that of", other)
