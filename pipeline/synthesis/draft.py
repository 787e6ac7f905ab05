"""One question in the making."""

import re
from dataclasses import dataclass, field

from askschema.english import fix_articles
from pipeline.synthesis.columns import Column
from pipeline.synthesis.templates import Template
from pipeline.synthesis.values import Drawn

REPAIRS = re.compile(r"\b(?:a|the) (?=(?:both|either|neither|a|an|the) )| (?=[,.?]( |$)|'s\b|'( |$))")


class Retry(Exception):
    """The draft has become a question that nobody would ask."""


@dataclass(slots=True)
class Draft:
    pieces: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    wrappers: list[tuple[str, str]] = field(
        default_factory=list
    )  # what goes before and after the rows, innermost first
    projection: list[str] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    claims: set[tuple[str, str, str]] = field(default_factory=set)
    templates: list[Template] = field(default_factory=list)
    drawn: dict[str, Drawn] = field(default_factory=dict)  # by the template at work
    values: list[str] = field(default_factory=list)
    last_size: float = 0.0
    plural: bool = True
    is_unusual: bool = False  # it has a rare phrase or construction already
    whole: str = ""  # a program, or a reason to decline, that a template gave in full

    def turn_unusual(self) -> None:
        if self.is_unusual:
            raise Retry
        self.is_unusual = True

    def question(self) -> str:
        return fix_articles(REPAIRS.sub("", " ".join("".join(self.pieces).split()))).replace("s's ", "s' ")

    def program(self, source: str) -> str:
        text = f"{source} filter {' && '.join(self.conditions)}" if self.conditions else source
        for before, after in self.wrappers:
            text = before + text + after
        return f"[{', '.join(self.projection)}] of {text};" if self.projection else f"{text};"
