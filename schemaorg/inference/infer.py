"""Schema inference: from a site's entities to its tables, their fields and a profile of their values."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from askschema.english import plural
from askschema.errors import nearest_name
from askschema.schema import Field, Schema, Table
from schemaorg.inference.classes import class_of, lineage
from schemaorg.inference.fields import ObservedTable, choose_fields, is_named_by
from schemaorg.inference.findings import ClassCount, Dropped, Findings, OverrideError, Overrides
from schemaorg.inference.labels import field_labels, words
from schemaorg.inference.profile import Profile
from schemaorg.inference.profiling import profile_table
from schemaorg.inference.rows import TablePlan, rows
from schemaorg.inference.tables import choose_tables, take_census
from schemaorg.nodes import Node
from schemaorg.vocabulary import Vocabulary

DOMINANT = 0.9  # a table is called after the class of this share of its rows


class Inference(NamedTuple):
    schema: Schema
    profile: Profile
    findings: Findings


def infer(entities: Iterable[Node], vocabulary: Vocabulary, overrides: Overrides | None = None) -> Inference:
    """`entities` is read several times, so it is a list or a file, not an iterator."""
    if iter(entities) is entities:
        raise TypeError("entities must be readable more than once")
    overrides = overrides or Overrides()
    plan, dropped_classes = choose_tables(take_census(entities, vocabulary), overrides.tables)
    seen = {name: ObservedTable() for name in plan.tables}
    for row in rows(entities, plan, vocabulary):
        seen[row.table].add(row.values)
        seen[row.table].classes[class_of(row.node, vocabulary) or row.table] += 1
    _check_overrides(overrides, seen)

    chosen = {name: choose_fields(name, seen[name], plan, overrides, vocabulary) for name in plan.tables}
    linked = {field.target for fields, _ in chosen.values() for field in fields}
    kept = [name for name in plan.tables if name not in plan.dependent or name in linked]
    if not kept:
        raise OverrideError("tables", 0, "These only occur inside other things. List the class that holds them too.")
    dropped_classes += [Dropped(name, seen[name].rows, "no table links to it") for name in chosen if name not in kept]
    tables = tuple(_table(name, chosen[name][0], seen[name], plan, vocabulary) for name in kept)
    schema = Schema(f"org.schema.{tables[0].name}", tables)

    profiled = {table.name: profile_table(table, seen[table.name], vocabulary) for table in tables}
    findings = Findings(
        _hierarchy(sum((seen[name].classes for name in kept), Counter()), kept, vocabulary),
        tuple(dropped_classes),
        tuple(dropped for name in kept for dropped in chosen[name][1]),
        tuple(dropped for name in kept for dropped in profiled[name][1]),
    )
    return Inference(schema, Profile({name: profiled[name][0] for name in kept}), findings)


def _check_overrides(overrides: Overrides, seen: dict[str, ObservedTable]) -> None:
    known = [(table, name) for table in seen for name in seen[table].properties]
    for setting, patterns in (("pin", overrides.pin), ("drop", overrides.drop)):
        for index, pattern in enumerate(patterns):
            if not any(is_named_by(pattern, table, name) for table, name in known):
                valid = [f"{table}.{name}" if pattern[:1].isupper() else name for table, name in known]
                raise OverrideError(
                    setting, index, f"The data has no property {pattern!r}. {nearest_name(pattern, valid)}"
                )


def _table(name: str, fields: list[Field], seen: ObservedTable, plan: TablePlan, vocabulary: Vocabulary) -> Table:
    usual = next((kind for kind, count in seen.classes.items() if count >= DOMINANT * seen.rows), name)
    label = words(usual if vocabulary.is_a(usual, name) else name)
    ancestors = vocabulary.ancestors(name) if name in vocabulary.classes else ("Thing",)
    labels = field_labels({field.name: field.kind for field in fields}, (name, *ancestors[:1]))
    labelled = tuple(replace(field, label=labels[field.name]) for field in fields)
    return Table(name, label, plural(label), labelled, ancestors, name in plan.dependent)


def _hierarchy(counts: Counter[str], tables: list[str], vocabulary: Vocabulary) -> tuple[ClassCount, ...]:
    names = {above for name in (*counts, *tables, "Thing") for above in lineage(name, vocabulary)}

    def parents(name: str) -> tuple[str, ...]:
        return vocabulary.classes[name].parents if name in vocabulary.classes else ("Thing",)

    ordered = sorted(names, key=lambda name: (len(vocabulary.ancestors(name)), name != "Thing", name))
    return tuple(ClassCount(name, parents(name), counts[name], name in tables) for name in ordered)
