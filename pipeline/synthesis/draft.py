"""One question in the making."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from askschema.english import fix_articles
from askschema.parser.labels import Turn
from askschema.thingtalk import ast
from askschema.thingtalk.trees import all_of, transform
from pipeline.synthesis.facets import Facet
from pipeline.synthesis.template_file import Template
from pipeline.synthesis.values import Drawn

# An article before another determiner, and a space before a closing mark.
SPARE = re.compile(r"\b(?:a|the) (?=(?:both|either|neither|a|an|the) )| (?=[,.?]( |$)|'s\b|'( |$))")
ROWS = ast.Source("", "_rows")  # in a wrapper, the rows that it goes round


class Retry(Exception):
    """The draft has become a question that nobody would ask."""


class Use(NamedTuple):
    """A question may filter by a facet, sort by it and ask for it, but do each only once."""

    facet: Facet
    purpose: str  # "filter", "sort" or "project"


@dataclass(slots=True)
class Draft:
    pieces: list[str] = field(default_factory=list)
    conditions: list[ast.Condition] = field(default_factory=list)
    wrappers: list[ast.Query] = field(default_factory=list)  # sorts, slices and aggregates of ROWS, innermost first
    projection: list[ast.Operand] = field(default_factory=list)
    whole: ast.Query | None = None  # a program that a template gave in full
    declined: str = ""  # the reason, if the question has no answer
    turn: Turn = Turn.FRESH
    is_quoted: bool = False  # no property answers it
    uses: list[Use] = field(default_factory=list)
    templates: list[Template] = field(default_factory=list)
    drawn: dict[str, Drawn] = field(default_factory=dict)  # by the template at work
    values: list[str] = field(default_factory=list)  # the words of all that were drawn
    last_size: float = 0.0  # of the last number, with which a counted noun agrees
    plural: bool = True
    is_unusual: bool = False  # it has a rare phrase or construction already

    @property
    def facets(self) -> list[Facet]:
        return [use.facet for use in self.uses]

    def claim(self, use: Use) -> None:
        """Flags of one property count as one facet."""
        facet = use.facet
        for other, purpose in self.uses:
            if other.owner is facet.owner and other.role is facet.role and purpose == use.purpose:
                raise Retry
        self.uses.append(use)
        if facet.lacking:
            self.turn_unusual()

    def turn_unusual(self) -> None:
        if self.is_unusual:
            raise Retry
        self.is_unusual = True

    def question(self) -> str:
        text = fix_articles(SPARE.sub("", " ".join("".join(self.pieces).split())))
        return text.replace("'s's", "'s").replace("s's ", "s' ")

    def program(self, source: ast.Source) -> ast.Query:
        if self.whole:
            return self.whole
        query: ast.Query = ast.Filter(source, all_of(self.conditions)) if self.conditions else source
        is_standing = any(isinstance(wrapper, ast.Monitor) for wrapper in self.wrappers)
        for wrapper in self.wrappers:
            query = query if isinstance(wrapper, ast.Monitor) else _wrapped(query, wrapper)
        if self.projection and isinstance(query, ast.Project):  # a summary of each group
            query = ast.Project(query.query, (*query.operands, *self.projection))
        elif self.projection:
            query = ast.Project(query, tuple(self.projection))
        return ast.Monitor(query) if is_standing else query


def _wrapped(rows: ast.Query, wrapper: ast.Query) -> ast.Query:
    return transform(wrapper, lambda node: rows if node == ROWS else None)
