"""ThingTalk's units of measure."""

from typing import NamedTuple


class Unit(NamedTuple):
    """An amount in this unit is `amount * factor + offset` in `base`. Only temperatures have an offset."""

    base: str
    factor: float
    offset: float = 0.0


_DAY = 86400
_LENGTHS = {"m": 1, "km": 1000, "mm": 0.001, "cm": 0.01, "mi": 1609.344, "in": 0.0254, "ft": 0.3048}
_GALLON, _UK_GALLON = 0.003785411784, 0.00454609
_FACTORS: dict[str, dict[str, float]] = {
    "s": {"ms": 0.001, "s": 1, "min": 60, "h": 3600, "day": _DAY, "week": 7 * _DAY}
    | {"mon": 30 * _DAY, "year": 365 * _DAY},
    "m": _LENGTHS,
    "m2": {f"{name}2": factor**2 for name, factor in _LENGTHS.items()},
    "m3": {f"{name}3": factor**3 for name, factor in _LENGTHS.items()}
    | {"l": 1e-3, "hl": 0.1, "cl": 1e-5, "ml": 1e-6}
    | {"gal": _GALLON, "qt": _GALLON / 4, "pint": _GALLON / 8}
    | {"galuk": _UK_GALLON, "qtuk": _UK_GALLON / 4, "pintuk": _UK_GALLON / 8}
    | {"cup": _GALLON / 16, "floz": _GALLON / 128, "tbsp": _GALLON / 256, "tsp": _GALLON / 768},
    "mps": {"mps": 1, "kmph": 1 / 3.6, "mph": 0.44704},
    "kg": {"kg": 1, "g": 1e-3, "mg": 1e-6, "lb": 0.45359237, "oz": 0.45359237 / 16},
    "Pa": {"Pa": 1, "bar": 1e5, "psi": 6894.7573, "mmHg": 133.32239, "inHg": 3386.3886, "atm": 101325},
    "kcal": {"kcal": 1, "kJ": 1 / 4.184},
    "byte": {"byte": 1}
    | {f"{prefix}B": 1000**power for power, prefix in enumerate("KMGT", 1)}
    | {f"{prefix}iB": 1024**power for power, prefix in enumerate("KMGT", 1)},
    "W": {"W": 1, "kW": 1000},
    **{name: {name: 1} for name in ("C", "lm", "lx", "dB", "dBm")},
}

UNITS: dict[str, Unit] = {
    name: Unit(base, float(factor)) for base, factors in _FACTORS.items() for name, factor in factors.items()
} | {"F": Unit("C", 1 / 1.8, -32 / 1.8), "K": Unit("C", 1.0, -273.15)}


def convert(amount: float, unit: str, target: str) -> float:
    """An amount in another unit of the same base, rounded so that 12 inches equal one foot."""
    source, goal = UNITS[unit], UNITS[target]
    return float(f"{(amount * source.factor + source.offset - goal.offset) / goal.factor:.12g}")
