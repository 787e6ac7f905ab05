"""Walks a document's markup, and turns its nodes into mentions."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from schemaorg import limits
from schemaorg.markup import Markup
from schemaorg.nodes import Node, Unreadable, as_list, one_or_many
from schemaorg.normalise import values
from schemaorg.normalise.breadcrumbs import attach_breadcrumbs
from schemaorg.normalise.mentions import Mention, attach_reviews, refer, resolve_links
from schemaorg.normalise.offers import attach_offers
from schemaorg.normalise.properties import Property, Takes, describe_property
from schemaorg.normalise.terms import Context, Terms, Types
from schemaorg.normalise.text import absolute_url, url_key, without_byline
from schemaorg.normalise.variants import group_variants
from schemaorg.normalise.wrappers import roots_of, wrapped_values
from schemaorg.summary import Tally
from schemaorg.vocabulary import Vocabulary

_SUBJECTS_OF_PAGES = ("mainEntity", "about", "mainContentOfPage", "hasPart", "blogPost", "dataFeedElement")
_IN_ORDER = ("recipeIngredient", "recipeInstructions", "step")  # their values may repeat
_NO_CONTEXT = Context({})


class Normaliser:
    """Holds what is worked out once for a vocabulary."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.terms = Terms(vocabulary)
        # For some types, the properties met so far, by the way that they were written.
        self.properties_of: Callable[[tuple[str, ...]], dict[str, Property]] = lru_cache(1024)(lambda names: {})

    def describe(self, key: str, types: Types) -> Property:
        return describe_property(self.terms.property_name(key, types), types, self.terms.vocabulary)

    def mentions(self, markup: Markup, first_number: int, size: int, tally: Tally) -> list[Mention]:
        return _DocumentReader(self, markup, first_number, size, tally).run()


class _TooRepetitive(Exception):
    pass


class _DocumentReader:
    def __init__(self, normaliser: Normaliser, markup: Markup, first_number: int, size: int, tally: Tally) -> None:
        self.normaliser, self.markup, self.first_number, self.tally = normaliser, markup, first_number, tally
        self.budget = 10_000 + size  # shared nodes are copied, so references could multiply a page without end
        self.mentions: list[Mention] = []
        self.links: list[Node] = []
        self.parts: dict[str, Node] = {}  # the roots that belong inside whatever refers to them, by @id
        self.used_parts: set[str] = set()
        self.open: set[int | str] = set()  # the nodes being read, against cycles
        self.block = 0

    def run(self) -> list[Mention]:
        roots = [
            (block, raw, context, self._types(raw, context), self._identifier(raw))
            for block, value in enumerate(self.markup.blocks)
            for raw, context in roots_of(value, _NO_CONTEXT, self.tally)
        ]
        for _, raw, _, types, identifier in roots:
            if identifier and (types.is_part or identifier in self.parts):
                self.parts[identifier] = raw | self.parts.get(identifier, {})
        if self.parts:  # entities first, then the parts that hold others
            roots.sort(key=lambda root: (root[4] in self.parts, root[3].lineage.isdisjoint(("Review", "ItemList"))))
        try:
            for self.block, raw, context, types, identifier in roots:
                if identifier not in self.used_parts and (types.names or identifier):
                    self._node(raw, context, None, bool(types.names), 0)
                elif not types.names and not identifier and len(raw) > 1:
                    self.tally.drop("no schema.org type")
        except _TooRepetitive:
            raise Unreadable("references repeat too much") from None
        resolve_links(self.links, self.mentions)
        attach_offers(self.mentions, self.normaliser.terms)
        group_variants(self.mentions)
        attach_breadcrumbs(self.mentions, self.markup.url)
        return attach_reviews(self.mentions)

    def _types(self, raw: Node, context: Context) -> Types:
        written = raw.get("@type") or raw.get("type") or raw.get("@Type")
        if type(written) is str and context is _NO_CONTEXT:
            return self.normaliser.terms.types((written,))
        names = (context.expand(name) for name in as_list(written) if type(name) is str)
        return self.normaliser.terms.types(tuple(name for name in names if not context.foreign or ":" in name))

    def _identifier(self, raw: Node) -> str | None:
        """The node's @id, absolute where it can be. One that only means something here starts with `_:`."""
        written = raw.get("@id") or raw.get("id")
        if type(written) is not str or (written := written.strip()) in ("", "#"):
            return None
        if "@id" not in raw and not written.startswith(("http", "#", "_:", "urn:")):
            return None  # a database's id, not JSON-LD's alias
        if written.startswith("_:") or (written[0] == "#" and self.markup.is_page and not self.markup.base):
            return f"_:{self.first_number}{written}"
        return absolute_url(written, self.markup.base) or written

    def _node(self, raw: Node, context: Context, prop: Property | None, top: bool, depth: int) -> Any:
        """The node, a reference to it, or the values that it wraps."""
        if "@context" in raw:
            context = context.within(raw["@context"])
        identifier = self._identifier(raw)
        guard: int | str = id(raw)
        if identifier in self.parts and (prop is None or prop.name != "mainEntityOfPage"):
            self.used_parts.add(identifier)
            raw, guard = self.parts[identifier] | raw, identifier
        if guard in self.open:
            return None
        self.open.add(guard)
        try:
            return self._open_node(raw, identifier, context, prop, top, depth)
        finally:
            self.open.discard(guard)

    def _open_node(
        self, raw: Node, identifier: str | None, context: Context, prop: Property | None, top: bool, depth: int
    ) -> Any:
        types = self._types(raw, context)
        if prop is not None:
            if not prop.classes and "ItemList" not in types.names and "Role" not in types.lineage:
                return self._value(values.literal_of(raw, prop), context, prop, False, depth + 1)
            if (wrapped := wrapped_values(raw, types, prop, top)) is not None:
                return self._value(wrapped, context, prop, top, depth + 1)
        if not types.names:
            top = False
            types = self.normaliser.terms.types(prop.classes if prop and len(prop.classes) == 1 else ("Thing",))
        node = self._properties(raw, context, types, top, depth)
        if not node:
            return self._link(identifier, prop, context) if identifier and prop else None
        is_author = "Person" in types.names or (prop is not None and prop.name in values.AUTHORS)
        if is_author and type(node.get("name")) is str:
            node["name"] = without_byline(node["name"])
        head: Node = {"@type": types.names[0] if len(types.names) == 1 else list(types.names)}
        if identifier and not identifier.startswith("_:"):
            head["@id"] = identifier
        node = head | node
        top = top and (prop is None or not types.is_part or "Review" in types.lineage or "Offer" in types.lineage)
        if not top and not identifier:
            return node
        number = self.first_number + len(self.mentions)
        if prop and not identifier:
            identifier = f"_:{number}"  # its parent will link to it
        self.mentions.append(Mention(number, node, types, top, self.block, identifier and url_key(identifier)))
        if types.is_part and not top:
            return node  # its mention only serves links from other documents
        return refer({"@own": True}, self.mentions[-1]) if prop else None

    def _properties(self, raw: Node, context: Context, types: Types, top: bool, depth: int) -> Node:
        node: Node = {}
        known = self.normaliser.properties_of(types.names)
        lists_subjects = top and "ItemList" in types.lineage and "BreadcrumbList" not in types.lineage
        self.budget -= len(raw)
        if self.budget < 0:
            raise _TooRepetitive
        told = []
        for key, written in raw.items():
            if context.aliases:
                key = context.expand(key)
            prop = known.get(key)
            if prop is None:
                if key.startswith("@") or key == "type" or (key == "id" and "@id" not in raw and self._identifier(raw)):
                    continue
                prop = self.normaliser.describe(key, types)
                if prop.name[:1] in ("", "@"):
                    continue
                if len(known) < 1000 and key != "id":
                    known[key] = prop
            name = prop.name
            is_subject = top and (
                name == "mainEntity"
                or (types.is_page and name in _SUBJECTS_OF_PAGES)
                or (lists_subjects and name == "itemListElement")
            )
            value = self._value(written, context, prop, is_subject, depth + 1)
            if value is not None:
                node[name] = _distinct(as_list(node[name]) + as_list(value)) if name in node else value
                if name in values.TELLING_PROPERTIES:
                    told.append((name, written))
        for name, written in told:
            values.complete(node, name, written)
        return node

    def _value(self, written: Any, context: Context, prop: Property, top: bool, depth: int) -> Any:
        try:
            kind = type(written)
            if kind is not dict and kind is not list:
                if kind is str and prop.takes is Takes.NODE and written.startswith(("http", "#", "_:", "/")):
                    return self._text_link(written, context, prop, top, depth)
                value = values.read_literal(written, prop, self.markup.base)
                return _distinct(value) if type(value) is list else value
            if depth > limits.MAX_NODE_DEPTH:
                raise Unreadable(f"nested over {limits.MAX_NODE_DEPTH} deep")
            if kind is list:
                return self._list(written, context, prop, top, depth)
            if "@value" in written:
                return self._value(values.literal_of(written, prop), context, prop, top, depth + 1)
            if "@list" in written or "@set" in written:
                return self._value(written.get("@list") or written.get("@set"), context, prop, top, depth + 1)
            return self._node(written, context, prop, top, depth)
        except Unreadable as reason:
            self.tally.drop(str(reason), prop.name, written)
            return None

    def _list(self, written: list[Any], context: Context, prop: Property, top: bool, depth: int) -> Any:
        self.budget -= len(written)
        if len(written) > 1 and type(written[0]) is dict and "@language" in written[0]:
            written = values.preferred_language(written)
        found = []
        for item in written:
            value = self._value(item, context, prop, top, depth + (type(item) is list))
            if type(value) is list:
                found += value
            elif value is not None:
                found.append(value)
        return one_or_many(found) if prop.name in _IN_ORDER else _distinct(found)

    def _text_link(self, text: str, context: Context, prop: Property, top: bool, depth: int) -> Any:
        """Text that may be a node's @id, and otherwise stays as it is."""
        identifier = self._identifier({"@id": text})
        if identifier in self.parts:
            return self._node({"@id": text}, context, prop, top, depth)
        fallback = values.read_literal(text, prop, None)
        if identifier is None or " " in text:
            return fallback
        self.links.append({"@link": url_key(identifier), "@or": fallback})
        return self.links[-1]

    def _link(self, identifier: str, prop: Property, context: Context) -> Any:
        is_url = identifier.startswith("http")
        if is_url and (prop.name == "mainEntityOfPage" or prop.takes is Takes.MEMBER):
            return self._value(identifier, context, prop, False, 0)
        link = {"@link": url_key(identifier)}
        is_page_address = is_url and (prop.allows_url or prop.name == "item") and "#" not in identifier
        if is_page_address or prop.name == "validForMemberTier":  # whichever tier it is, the price is for members
            link["@or"] = identifier
        self.links.append(link)
        return link


def _distinct(found: list[Any]) -> Any:
    """Without repeated literals. Equal nodes may be different things, such as two reviews."""
    if len(found) < 2:
        return found[0] if found else None
    return one_or_many(list({id(value) if type(value) is dict else value: value for value in found}.values()))
