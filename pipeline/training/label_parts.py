"""What labels have in common: "price asc first" shares its property with asking for the price, and its direction
with "rating asc". The network gives each part weights of its own, and a label the sum of its parts'."""

from askschema.parser.frame import FixedCondition, Order, Slot
from askschema.parser.labels import SENTENCE_HEADS, Labels
from askschema.thingtalk import ast
from askschema.thingtalk.trees import walk


def _parts_of_tree(tree: object) -> list[object]:
    """Its properties, the functions of them, and its kinds of node."""
    nodes = list(walk(tree))
    properties = [node for node in nodes if isinstance(node, ast.Property | ast.Boolean)]
    return [
        *properties,
        *(type(node) for node in nodes if isinstance(node, ast.Count | ast.Distinct | ast.Total | ast.Unconstrained)),
    ]


def _parts(head: str, label: object) -> list[object]:
    own: list[object] = [(head, label)]
    match label:
        case Order(key, descending, first):
            sorting = [("descending", descending), ("first", first), ("key", key), ("sort", key, descending)]
            return [*own, head, *sorting, *_parts_of_tree(key)]
        case Slot(role, operand, route):
            return [*own, head, role, ("route", route), *_parts_of_tree(operand)]
        case FixedCondition(condition):
            return [*own, head, *_parts_of_tree(condition)]
    return [*own, head, *_parts_of_tree(label)] if head == "projections" else own


def sentence_label_parts(labels: Labels) -> list[list[object]]:
    return [_parts(head, label) for head in SENTENCE_HEADS for label in getattr(labels, head)]


def word_label_parts(labels: Labels) -> list[list[object]]:
    others: list[list[object]] = [[at] for at in range(len(labels.slots), labels.word_size)]
    return [*(_parts("slots", slot) for slot in labels.slots), *others]
