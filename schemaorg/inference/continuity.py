"""Keeping the last build's tables and fields as the data drifts, so that programs, lessons and the parser last."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Any

from askschema.schema import Field, Kind, Schema, Table
from schemaorg.inference.cells import READERS
from schemaorg.inference.classes import family
from schemaorg.inference.fields import Observed, ObservedTable, is_many
from schemaorg.inference.findings import Findings, Overrides
from schemaorg.inference.kinds import decide
from schemaorg.vocabulary import Vocabulary

RELEASE = version("askschema")
KEEPS_TYPE = 2 / 3  # a field keeps its type while this share of its values fit it
_WORDS = (Kind.TEXT, Kind.PROSE, Kind.ENTITY)


@dataclass(frozen=True)
class LastBuild:
    schema: Schema
    findings: Findings
    has_same_sources: bool


class Continuity:
    """What today's schema takes over from the last build.

    Tables always keep their names. With the same release and settings, fields keep their types and may become rare.
    With the same sources too, tables and fields stay when they have no values left.
    """

    def __init__(
        self, last: LastBuild | None, overrides: Overrides, classes: Iterable[str], vocabulary: Vocabulary
    ) -> None:
        self._vocabulary = vocabulary
        self.schema = last.schema if last else None
        self.settings: tuple[str, ...] = ()  # the `pin` and `drop` entries that the last build accepted
        self.lasting_tables: tuple[Table, ...] = ()
        self._keeps_fields = False
        if last:
            self.settings = last.findings.overrides.pin + last.findings.overrides.drop
            self._keeps_fields = (last.findings.release, last.findings.overrides) == (RELEASE, overrides)
            main = family(last.schema.tables[0].name, vocabulary)
            is_same_site = last.has_same_sources and any(family(name, vocabulary) == main for name in classes)
            if self._keeps_fields and is_same_site:
                self.lasting_tables = last.schema.tables

    def last_version(self, name: str, tables: tuple[str, ...]) -> Table | None:
        """What one of today's `tables` was: the table of its name, else one of its family that has no successor."""
        if self.schema is None:
            return None
        root = family(name, self._vocabulary)
        renamed = (t for t in self.schema.tables if t.name not in tables and family(t.name, self._vocabulary) == root)
        return self.schema.by_name.get(name) or next(renamed, None)

    def carry_fields(
        self, table: str, fields: list[Field], seen: ObservedTable, tables: tuple[str, ...]
    ) -> list[Field]:
        """Today's fields, with the last build's types where those still fit, and its fields that have become rare."""
        last = self.last_version(table, tables)
        if last is None or not self._keeps_fields:
            return fields
        by_name = {field.name: field for field in fields}
        for old in last.fields:
            if old.name == "id":
                by_name["id"] = by_name["id"] if seen.rows else old
            elif old.name in seen.properties:
                by_name[old.name] = self._typed(old, by_name.get(old.name), seen.properties[old.name], tables)
            elif self.lasting_tables and (old.kind is not Kind.LINK or old.target in tables):
                by_name[old.name] = old
        return sorted(by_name.values(), key=lambda field: (field.name != "id", field.name))

    def _typed(self, old: Field, new: Field | None, observed: Observed, tables: tuple[str, ...]) -> Field:
        """`new` is None where a first build would have left the field out."""
        if new and Kind.LINK in (old.kind, new.kind):
            return new
        if old.kind is Kind.LINK and old.target in tables:
            return replace(old, many=is_many(old, observed))
        new = new or decide(old.name, observed.sample, self._vocabulary)
        typed = new if new and not _still_fits(old, new, observed.sample, self._vocabulary) else old
        return replace(typed, many=is_many(typed, observed))


def _still_fits(old: Field, new: Field, values: list[Any], vocabulary: Vocabulary) -> bool:
    if old.kind in _WORDS:  # any value fits these, so ask whether the new type would lose some
        return new.kind in _WORDS or any(READERS[new.kind](value, new) is None for value in values)
    fitting = [value for value in values if READERS[old.kind](value, old) is not None]
    if len(fitting) < KEEPS_TYPE * len(values):
        return False
    again = decide(old.name, fitting, vocabulary)
    return again is not None and replace(again, label=old.label, many=old.many) == old
