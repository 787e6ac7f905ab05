"""Where things go in the report's two pictures. The template draws them as SVG."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, count

from schemaorg.inference.findings import ClassCount

MAX_CLASSES = 40  # of those with entities; tables, and the classes above any that is shown, come besides
BOX_HEIGHT, ROW_HEIGHT, COLUMN_GAP, LETTER_WIDTH = 32, 46, 36, 7.6


@dataclass(frozen=True)
class Box:
    item: ClassCount
    x: float
    y: float  # of its middle
    width: float


@dataclass(frozen=True)
class Hierarchy:
    boxes: tuple[Box, ...]
    edges: tuple[str, ...]  # SVG paths, from each parent
    width: float
    height: float
    left_out: int


def hierarchy(classes: Sequence[ClassCount]) -> Hierarchy:
    """Left to right. A class stands beside its deepest parent, and has an edge from every parent."""
    shown = _most_telling(classes)
    depths: dict[str, int] = {}
    children: dict[str | None, list[str]] = defaultdict(list)
    for item in shown:
        parent = max((name for name in item.parents if name in depths), key=depths.__getitem__, default=None)
        depths[item.name] = depths[parent] + 1 if parent else 0
        children[parent].append(item.name)

    rows: dict[str, float] = {}
    free_rows = count()

    def place(name: str) -> float:
        below = [place(child) for child in children[name]]
        rows[name] = (below[0] + below[-1]) / 2 if below else next(free_rows)
        return rows[name]

    for root in children[None]:
        place(root)
    widths = {item.name: round(26 + LETTER_WIDTH * len(f"{item.name} {item.entities or ''}".strip())) for item in shown}
    columns = [max(widths[name] for name in depths if depths[name] == depth) for depth in sorted({*depths.values()})]
    lefts = list(accumulate((width + COLUMN_GAP for width in columns), initial=1))
    boxes = {
        name: Box(item, lefts[depths[name]], (rows[name] + 0.5) * ROW_HEIGHT, columns[depths[name]])
        for item in shown
        for name in [item.name]
    }
    edges = (_edge(boxes[parent], box) for box in boxes.values() for parent in box.item.parents if parent in boxes)
    size = (lefts[-1] - COLUMN_GAP + 1, next(free_rows) * ROW_HEIGHT)
    return Hierarchy(tuple(boxes.values()), tuple(edges), *size, len(classes) - len(shown))


def _most_telling(classes: Sequence[ClassCount]) -> list[ClassCount]:
    largest = sorted(classes, key=lambda item: -item.entities)[:MAX_CLASSES]
    kept = {item.name for item in largest} | {item.name for item in classes if item.is_table}
    for item in reversed(classes):  # children before their parents
        if item.name in kept:
            kept.update(item.parents)
    return [item for item in classes if item.name in kept]


def _edge(parent: Box, child: Box) -> str:
    start = parent.x + parent.width
    bend = (start + child.x) / 2
    return f"M{start:g} {parent.y:g}C{bend:g} {parent.y:g} {bend:g} {child.y:g} {child.x:g} {child.y:g}"


@dataclass(frozen=True)
class Curve:
    """Coordinates are percentages from the top left."""

    points: str
    ticks: tuple[tuple[float, str], ...]  # each one's height and label
    steps: int
    first: float
    last: float


def training_curve(points: Sequence[Mapping[str, float]]) -> Curve | None:
    """Loss by step on a log scale, since nearly all of its fall comes early."""
    drawn = [point for point in points if 0 < point["loss"] < math.inf]
    if not drawn:
        return None
    logs, steps = [math.log10(point["loss"]) for point in drawn], int(drawn[-1]["step"])
    low = math.floor(min(logs))
    high = max(math.ceil(max(logs)), low + 1)

    def height(log: float) -> float:
        return round(100 * (high - log) / (high - low), 1)

    line = " ".join(f"{100 * p['step'] / steps:.1f},{height(log)}" for p, log in zip(drawn, logs, strict=True))
    ticks = tuple((height(power), f"{10.0**power:g}") for power in range(low, high + 1))
    return Curve(line, ticks, steps, drawn[0]["loss"], drawn[-1]["loss"])
