"""What the parts of one compilation share."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from askschema.store.layout import Column, Layout
from askschema.store.linking.match import Match, Point
from askschema.thingtalk import ast

_PARAMETER = re.compile(r"\$(p\d+)")


@dataclass
class Context:
    layout: Layout
    now: datetime
    link: Callable[[Column, str], Match]
    locate: Callable[[Column, ast.Location | ast.Here], Point]
    _parameters: dict[str, Any] = field(default_factory=dict)
    _aliases: int = 0

    def bind(self, value: object) -> str:
        """A placeholder for a value. Every constant of a program reaches SQL this way."""
        name = f"p{len(self._parameters)}"
        self._parameters[name] = value
        return f"${name}"

    def parameters(self, sql: str) -> dict[str, Any]:
        return {name: self._parameters[name] for name in _PARAMETER.findall(sql)}

    def alias(self) -> str:
        self._aliases += 1
        return f"a{self._aliases}"
