"""The types that a template's slot may name. data/slot_types.txt defines each by facts about a facet."""

import shlex
from collections.abc import Iterable
from functools import cache

from annotations.textfile import read_lines
from pipeline.synthesis.word_lists import DATA

Requirement = list[str]  # alternatives, each perhaps behind a !


@cache
def _definitions() -> list[tuple[str, list[Requirement]]]:
    definitions = []
    for line in read_lines(DATA / "slot_types.txt"):
        name, _, requirements = line.text.partition(" = ")
        definitions.append((name, [requirement.split("|") for requirement in shlex.split(requirements)]))
    return definitions


@cache
def slot_types() -> frozenset[str]:
    return frozenset(name for name, _ in _definitions())


def types_of(facts: Iterable[str]) -> frozenset[str]:
    """The types of a facet of which these facts hold."""
    known = set(facts)

    def holds(alternative: str) -> bool:
        return alternative[1:] not in known if alternative.startswith("!") else alternative in known

    for name, requirements in _definitions():
        if all(any(map(holds, requirement)) for requirement in requirements):
            known.add(name)
    return slot_types().intersection(known)
