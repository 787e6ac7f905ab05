"""The parts of a frame as labels.json writes them.

| Part | Text |
| A slot | `servesCuisine`, `count(award)`, `@limit`, `@element:award`, `@row:duration` |
| Across a link | `review>author` to the rows that `review` links to; `<Restaurant.review>id` to those that link here |
| Something fixed | `priceRange == enum cheap`, `@limit=5`, `@either` |
| An order | `duration desc`, `duration asc first` |

No slot, no order and no function are the empty text.
"""

from askschema.parser.frame import Fixed, FixedCondition, FixedNumber, Mode, Order, Role, Route, Slot
from askschema.thingtalk import read_condition, read_operand, show


def _write_route(route: Route | None) -> str:
    if route is None:
        return ""
    return f"<{route.owner}.{route.link}>" if route.owner else f"{route.link}>"


def _read_route(text: str) -> tuple[Route | None, str]:
    """A label's route, and the rest of it."""
    prefix, mark, rest = text.partition(">")
    if not mark or " " in prefix:  # the > of a comparison
        return None, text
    if prefix.startswith("<"):
        owner, _, link = prefix[1:].partition(".")
        return Route(link, owner), rest
    return Route(prefix), rest


def write_slot(slot: Slot | None) -> str:
    if slot is None:
        return ""
    if slot.operand is None:
        return f"@{slot.role}"
    text = _write_route(slot.route) + show(slot.operand)
    return text if slot.role is Role.CONDITION else f"@{slot.role}:{text}"


def read_slot(text: str) -> Slot | None:
    if not text:
        return None
    role = Role.CONDITION
    if text.startswith("@"):
        name, _, text = text[1:].partition(":")
        role = Role(name)
    route, operand = _read_route(text)
    return Slot(role, read_operand(operand) if operand else None, route)


def write_fixed(fixed: Fixed) -> str:
    match fixed:
        case Mode():
            return f"@{fixed}"
        case FixedNumber(slot, number):
            return f"@{slot.role}={number}"
        case FixedCondition(condition, route):
            return _write_route(route) + show(condition)


def read_fixed(text: str) -> Fixed:
    if text.startswith("@"):
        name, _, number = text[1:].partition("=")
        return FixedNumber(Slot(Role(name)), int(number)) if number else Mode(name)
    route, condition = _read_route(text)
    return FixedCondition(read_condition(condition), route)


def write_order(order: Order | None) -> str:
    if order is None:
        return ""
    direction = "desc" if order.descending else "asc"
    return f"{show(order.key)} {direction}" + (" first" if order.first else "")


def read_order(text: str) -> Order | None:
    if not text:
        return None
    key, _, direction = text.removesuffix(" first").rpartition(" ")
    return Order(read_operand(key), direction == "desc", text.endswith(" first"))
