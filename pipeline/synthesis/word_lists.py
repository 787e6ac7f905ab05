"""The word lists and weights of synthesis, which are YAML files in data/."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from annotations.phrase_file import read_entries
from annotations.phrasebook import Phrasebook
from askschema.schema import Table

DATA = Path(__file__).with_name("data")


@cache
def load(name: str) -> dict[str, Any]:
    return yaml.load((DATA / f"{name}.yaml").read_bytes(), yaml.CSafeLoader)


@cache
def phrases() -> Phrasebook:
    """The phrases for what every table has besides its properties."""
    return Phrasebook(entry.phrase for entry in read_entries(DATA / "phrases.txt", "type"))


def for_table(by_class: dict[str, list[str]], table: Table) -> list[str]:
    """The entries for each of a table's classes."""
    classes = dict.fromkeys((table.name, *table.ancestors, "Thing"))
    return [text for name in classes for text in by_class.get(name, ())]
