"""Removing what the owner drops from the entities themselves, so that no later stage can leak it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from schemaorg.inference.classes import family
from schemaorg.inference.findings import Overrides
from schemaorg.inference.flatten import field_name, flatten
from schemaorg.nodes import NAME_PROPERTIES, Node, as_list, one_or_many
from schemaorg.vocabulary import Vocabulary

# Properties whose values go into a field of another name.
_FIELD_OF = {
    **dict.fromkeys(("latitude", "longitude"), "geo"),
    **dict.fromkeys(("openingHoursSpecification", "specialOpeningHoursSpecification"), "openinghours"),
    **dict.fromkeys(("lowPrice", "highPrice", "priceSpecification"), "price"),
    "@page": "url",
}
# What these hold counts as their owner's.
_PASSED_THROUGH = ("hasVariant", "isVariantOf", "workExample", "hasMenu", "hasMenuSection")
# Each of their values makes a field of its own, such as `additionalProperty.screenSize`.
_LABELLED = ("additionalProperty", "interactionStatistic", "baseSalary", "estimatedSalary")
# A pinned value would mean nothing without these.
_QUALIFIERS = ("priceCurrency", "currency", "bestRating", "worstRating", "unitText", "unitCode")


class _Rule(NamedTuple):
    setting: str  # as the owner wrote it
    path: tuple[str, ...]  # what is left of it, in lower case. Empty for all that lies below
    is_pin: bool = False


class Redacted:
    """Entities without the properties that `drop` names, wherever they are nested. It may be read many times."""

    def __init__(self, entities: Iterable[Node], overrides: Overrides, vocabulary: Vocabulary) -> None:
        self._entities, self._overrides, self._vocabulary = entities, overrides, vocabulary
        self._rules = [_Rule(setting, tuple(setting.lower().split("."))) for setting in overrides.drop]
        self._rules += [_Rule(setting, tuple(setting.lower().split(".")), True) for setting in overrides.pin]
        self._rules_by_type: dict[str, list[_Rule]] = {}
        self.removed = Counter[str]()  # values by setting, in the last reading

    def __iter__(self) -> Iterator[Node]:
        if not self._overrides.drop:
            return iter(self._entities)
        self.removed = Counter()
        return (self._node(entity, []) for entity in self._entities)

    def _node(self, node: Node, inherited: list[_Rule]) -> Node:
        rules = inherited + [rule for name in as_list(node.get("@type", "Thing")) for rule in self._rules_for(name)]
        kept = {}
        for key, value in node.items():
            if key in ("@type", "@id") or (key in _QUALIFIERS and not any(r.path == (key.lower(),) for r in rules)):
                kept[key] = value
                continue
            inner = _below(rules, _FIELD_OF.get(key) or field_name(key).lower())
            if key in NAME_PROPERTIES:  # a row's own name always stays
                inner = _below(inherited, key)
            elif key in _PASSED_THROUGH or key == "offers":  # an AggregateOffer holds further offers
                inner += [rule for rule in rules if rule.path and (key != "offers" or rule.path[0] != key)]
            if inner or type(value) in (dict, list):
                value = one_or_many([v for item in as_list(value) if (v := self._value(key, item, inner)) is not None])
            if value is not None:
                kept[key] = value
        return kept

    def _value(self, key: str, value: Any, rules: list[_Rule]) -> Any:
        """What is left of one value of a property, under the rules that reach it."""
        if key in _LABELLED and rules:
            rules = rules + [rule for label in self._labels(key, value) for rule in _below(rules, label)]
        if any(rule.is_pin and not rule.path for rule in rules):
            rules = []
        drops = [rule for rule in rules if not rule.is_pin and not rule.path]
        if type(value) is not dict and (key == "address" or key.endswith("Rating")):
            drops = [rule for rule in rules if not rule.is_pin]  # it has all its parts in one
        if drops and not (type(value) is dict and any(rule.is_pin for rule in rules)):
            self.removed.update({rule.setting for rule in drops})
            return None
        return self._node(value, rules) if type(value) is dict else value

    def _labels(self, key: str, value: Any) -> list[str]:
        names = flatten({"@type": "Thing", key: value}, "Thing", self._vocabulary)
        return [name.split(".")[1].lower() for name in names if "." in name]

    def _rules_for(self, name: str) -> list[_Rule]:
        """The rules that start at a node of this class: those that name no class, and those that name its own."""
        if name not in self._rules_by_type:
            is_media = self._vocabulary.is_a(name, "MediaObject")  # its URL is its value
            rules = [rule for rule in self._rules if not (is_media and rule.path == ("url",))]
            for rule in self._rules:
                if (len(rule.path) > 1 or rule.setting[:1].isupper()) and self._covers(rule.path[0], name):
                    rules.append(rule._replace(path=rule.path[1:]))
            self._rules_by_type[name] = rules
        return self._rules_by_type[name]

    def _covers(self, written: str, name: str) -> bool:
        """Whether a setting's class covers another. Unless the owner lists the tables, a family shares one."""
        vocabulary = self._vocabulary
        if written in (above.lower() for above in (name, *vocabulary.ancestors(name))):
            return True
        named = next((known for known in vocabulary.classes if known.lower() == written), None)
        return (
            named is not None and not self._overrides.tables and family(named, vocabulary) == family(name, vocabulary)
        )


def _below(rules: list[_Rule], name: str) -> list[_Rule]:
    """The rules as they apply inside the property of this name."""
    return [rule._replace(path=rule.path[1:]) for rule in rules if not rule.path or rule.path[0] == name]
