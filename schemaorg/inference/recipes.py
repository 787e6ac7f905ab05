"""What a recipe's markup leaves to the reader."""

from typing import Any

from schemaorg.inference.literals import number_of, text_of, title_of
from schemaorg.inference.quantities import Quantity
from schemaorg.nodes import Node
from schemaorg.normalise.quantities import unit_of

_KITCHEN_UNITS = {"G21": "cup", "G24": "tbsp", "G25": "tsp", "C62": "", "H87": "", "EA": ""}  # by UN/CEFACT code


def complete_times(flat: dict[str, list[Any]]) -> None:
    """A time of 0 is one that wasn't filled in. The parts give a total that is missing, or shorter than one of them."""
    performing = flat.pop("performTime", [])
    times = {name: _seconds(flat.get(name, [])) for name in ("prepTime", "cookTime", "totalTime")}
    if not times["cookTime"] and _seconds(performing):
        flat["cookTime"], times["cookTime"] = performing, _seconds(performing)
    for name, seconds in times.items():
        if not seconds:
            flat.pop(name, None)
    total = times.pop("totalTime")
    parts = [seconds for seconds in times.values() if seconds]
    if parts and (not total or total[1] < max(low for low, _ in parts)):
        low, high = map(sum, zip(*parts, strict=True))
        flat["totalTime"] = [low if low == high else Quantity(low, "s", f"{low:g} s", (low, high))]


def _seconds(values: list[Any]) -> tuple[float, float] | None:
    """The shortest and the longest that a time may be."""
    if values and type(values[0]) is Quantity:
        low, high = values[0].ends or (None, None)
        return low or values[0].amount, high or values[0].amount
    seconds = number_of(values)
    return (seconds, seconds) if seconds else None


def ingredient_text(ingredient: Node) -> str:
    """A PropertyValue as a line of a recipe: "2 cup flour"."""
    unit = text_of(ingredient.get("unitText") or ingredient.get("unitCode")) or ""
    unit = _KITCHEN_UNITS.get(unit, unit_of(unit) or unit)
    return " ".join(filter(None, (text_of(ingredient.get("value")), unit, title_of(ingredient))))
