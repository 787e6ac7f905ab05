"""What the parts of one compilation share."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

from askschema.errors import AskSchemaError
from askschema.schema import Table
from askschema.search.finder import Finder
from askschema.store.layout import Column, Contents, Layout, variants_table
from askschema.store.linking.match import Match, Point
from askschema.thingtalk import ast
from askschema.values.intervals import seconds_of

_PARAMETER = re.compile(r"\$(p\d+)")


@dataclass
class Context:
    layout: Layout
    contents: Contents
    now: datetime
    link: Callable[[Column, str], Match]
    locate: Callable[[Column, ast.Location | ast.Here], Point]
    try_link: Callable[[Table, str, str], Match]  # by field and words. The answer says nothing of it
    _finder: Finder | None
    varied: set[str] = field(default_factory=set)  # the aliases whose variants a query has used
    _parameters: dict[str, Any] = field(default_factory=dict)
    _aliases: int = 0

    @property
    def has_finder(self) -> bool:
        return self._finder is not None

    def finder(self) -> Finder:
        if self._finder is None:
            raise AskSchemaError("This agent has no search index, so it can't search by words. Build it again.")
        return self._finder

    def bind(self, value: object) -> str:
        """A placeholder for a value. Every constant of a program reaches SQL this way."""
        name = f"p{len(self._parameters)}"
        self._parameters[name] = value
        return f"${name}"

    def variants_of(self, alias: str) -> str:
        """The alias of a table's variants, which its SELECT will now join."""
        self.varied.add(alias)
        return variants_table(alias)

    def holder(self, alias: str, table: Table, name: str) -> str:
        """The alias that has a field's columns."""
        return self.variants_of(alias) if name in self.contents.varying.get(table.name, ()) else alias

    @cached_property
    def second(self) -> str:
        """A placeholder for the time of asking."""
        return self.bind(seconds_of(self.now))

    def parameters(self, sql: str) -> dict[str, Any]:
        return {name: self._parameters[name] for name in _PARAMETER.findall(sql)}

    def alias(self) -> str:
        self._aliases += 1
        return f"a{self._aliases}"
