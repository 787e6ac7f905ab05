"""Schema inference: from a site's entities to its tables, their fields and a profile of their values."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from askschema.english import plural
from askschema.errors import nearest_name
from askschema.schema import Field, Schema, Table
from schemaorg.inference.classes import PLAIN_PRODUCTS, class_of, lineage
from schemaorg.inference.continuity import RELEASE, Continuity, LastBuild
from schemaorg.inference.fields import ObservedTable, choose_fields, is_named_by
from schemaorg.inference.findings import ClassCount, Dropped, Findings, OverrideError, Overrides
from schemaorg.inference.labels import field_labels, words
from schemaorg.inference.naming import DOMINANT, other_names
from schemaorg.inference.profile import Profile
from schemaorg.inference.profiling import profile_table
from schemaorg.inference.redaction import Redacted
from schemaorg.inference.rows import TablePlan, rows
from schemaorg.inference.tables import choose_tables, take_census
from schemaorg.nodes import Node
from schemaorg.vocabulary import Vocabulary


class Inference(NamedTuple):
    schema: Schema
    profile: Profile
    findings: Findings


def infer(
    entities: Iterable[Node], vocabulary: Vocabulary, overrides: Overrides | None = None, last: LastBuild | None = None
) -> Inference:
    """`entities` is read several times, so it is a list or a file, not an iterator."""
    if iter(entities) is entities:
        raise TypeError("entities must be readable more than once")
    overrides = overrides or Overrides()
    redacted = Redacted(entities, overrides, vocabulary)
    census = take_census(redacted, vocabulary)
    removed = redacted.removed
    past = Continuity(last, overrides, census.classes, vocabulary)
    plan, dropped_classes = choose_tables(census, overrides.tables, past.schema, past.lasting_tables)
    seen = {name: ObservedTable() for name in plan.tables}
    for row in rows(redacted, plan, vocabulary):
        seen[row.table].add(row.values)
        seen[row.table].classes[class_of(row.node, vocabulary) or row.table] += 1

    candidates = {name: _empty_table(name, seen[name], plan, past, vocabulary) for name in plan.tables}
    respelt = _with_table_names(overrides, Schema("", tuple(candidates.values())))
    _check_overrides(overrides, respelt, seen, accepted={*removed, *past.settings})
    dropped_properties = {}
    for name, table in candidates.items():
        fields, dropped = choose_fields(name, seen[name], plan, respelt, vocabulary)
        candidates[name] = _with_fields(table, past.carry_fields(name, fields, seen[name], plan.tables))
        carried = {f"{name}.{field.name}" for field in candidates[name].fields}
        dropped_properties[name] = [item for item in dropped if item.name not in carried]
    linked = {field.target for table in candidates.values() for field in table.fields}
    kept = [name for name in plan.tables if name not in plan.dependent or name in linked]
    if not kept:
        raise OverrideError("tables", 0, "These only occur inside other things. List the class that holds them too.")
    dropped_classes += [Dropped(name, seen[name].rows, "no table links to it") for name in seen if name not in kept]
    schema = Schema(f"org.schema.{kept[0]}", tuple(candidates[name] for name in kept))

    profiled = {table.name: profile_table(table, seen[table.name], vocabulary) for table in schema.tables}
    by_settings = [Dropped(setting, count, "dropped by the domain's settings") for setting, count in removed.items()]
    findings = Findings(
        _hierarchy(sum((seen[name].classes for name in kept), Counter()), kept, vocabulary),
        tuple(dropped_classes),
        (*by_settings, *(dropped for name in kept for dropped in dropped_properties[name])),
        tuple(dropped for name in kept for dropped in profiled[name][1]),
        overrides,
        RELEASE,
    )
    return Inference(schema, Profile({name: profiled[name][0] for name in kept}), findings)


def _with_table_names(overrides: Overrides, schema: Schema) -> Overrides:
    """The overrides, with each table's own name where they have another that it answers to."""

    def respelt(setting: str) -> str:
        written, dot, rest = setting.partition(".")
        table = schema.find(written) if written[:1].isupper() else None
        return f"{table.name}{dot}{rest}" if table else setting

    return replace(overrides, pin=tuple(map(respelt, overrides.pin)), drop=tuple(map(respelt, overrides.drop)))


def _check_overrides(
    written: Overrides, respelt: Overrides, seen: dict[str, ObservedTable], accepted: set[str]
) -> None:
    """Refuse a property that the data lacks, unless it is among the settings that are known to be right."""
    known = [(table, name) for table in seen for name in seen[table].properties]
    for setting in ("pin", "drop"):
        for index, pattern in enumerate(getattr(written, setting)):
            own_name = getattr(respelt, setting)[index]
            if pattern not in accepted and not any(is_named_by(own_name, table, name) for table, name in known):
                valid = [f"{table}.{name}" if pattern[:1].isupper() else name for table, name in known]
                raise OverrideError(
                    setting, index, f"The data has no property {pattern!r}. {nearest_name(pattern, valid)}"
                )


def _empty_table(name: str, seen: ObservedTable, plan: TablePlan, past: Continuity, vocabulary: Vocabulary) -> Table:
    """A table with its names, and no fields yet."""
    last = past.last_version(name, plan.tables)
    if last and not seen.rows:
        return replace(last, name=name, fields=(), also_holds=())
    usual = next((kind for kind, count in seen.classes.items() if count >= DOMINANT * seen.rows), name)
    label = words(usual if vocabulary.is_a(usual, name) and usual not in PLAIN_PRODUCTS else name)
    return Table(
        name,
        label,
        plural(label),
        fields=(),
        ancestors=vocabulary.ancestors(name) if name in vocabulary.classes else ("Thing",),
        dependent=name in plan.dependent,
        aliases=other_names(name, seen.classes, last, vocabulary),
        also_holds=tuple(sorted(kind for kind, table in plan.also_held.items() if table == name)),
    )


def _with_fields(table: Table, fields: list[Field]) -> Table:
    labels = field_labels({field.name: field.kind for field in fields}, (table.name, *table.ancestors[:1]))
    return replace(table, fields=tuple(replace(field, label=labels[field.name]) for field in fields))


def _hierarchy(counts: Counter[str], tables: list[str], vocabulary: Vocabulary) -> tuple[ClassCount, ...]:
    names = {above for name in (*counts, *tables, "Thing") for above in lineage(name, vocabulary)}

    def parents(name: str) -> tuple[str, ...]:
        return vocabulary.classes[name].parents if name in vocabulary.classes else ("Thing",)

    ordered = sorted(names, key=lambda name: (len(vocabulary.ancestors(name)), name != "Thing", name))
    return tuple(ClassCount(name, parents(name), counts[name], name in tables) for name in ordered)
