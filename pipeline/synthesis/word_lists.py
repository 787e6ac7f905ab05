"""The word lists and weights of synthesis, which are YAML files in data/."""

from functools import cache
from pathlib import Path
from typing import Any

import yaml

from askschema.schema import Table

DATA = Path(__file__).with_name("data")


@cache
def load(name: str) -> dict[str, Any]:
    return yaml.load((DATA / f"{name}.yaml").read_bytes(), yaml.CSafeLoader)


def for_table(by_class: dict[str, list[str]], table: Table) -> list[str]:
    """The entries for each of a table's classes."""
    classes = dict.fromkeys((table.name, *table.ancestors, "Thing"))
    return [text for name in classes for text in by_class.get(name, ())]
