"""What part each schema.org class plays on a site, and which classes share a table."""

from collections.abc import Iterable, Iterator
from enum import IntEnum
from functools import cache

from schemaorg.inference.literals import detail, nodes_in
from schemaorg.nodes import Node, as_list
from schemaorg.vocabulary import Vocabulary

ABSTRACT = frozenset({"Thing", "CreativeWork", "Intangible", "MedicalEntity"})
# These have too little in common with their siblings to share a table with them.
OWN_FAMILIES = frozenset(
    {"LocalBusiness", "LodgingBusiness", "Accommodation", "Recipe", "MusicAlbum", "RealEstateListing"}
)

PAGE_PARTS = frozenset({"WebSite", "WebPage", "WebPageElement", "BreadcrumbList", "Action", "EntryPoint"})
FURNITURE = PAGE_PARTS | {"ItemList", "ListItem", "ImageObject", "StructuredValue", "Rating", "Menu", "MenuSection"}
FURNITURE |= {"HowToStep", "HowToSection", "Enumeration", "Language", "SpeakableSpecification", "Role"}
ACCESSORIES = frozenset({"Person", "Organization", "Place", "Brand", "MediaObject", "Comment", "Offer", "DefinedTerm"})
WRAPPERS = frozenset({"Article", "Blog", "HowTo", *ABSTRACT})
PLAIN_PRODUCTS = ("ProductGroup", "ProductModel", "IndividualProduct", "SomeProducts")  # all "products" to a shopper
_CONTAINERS = frozenset({"Blog", "Menu", "MenuSection"})
_CONTENTS = ("blogPost", "hasMenuSection", "hasMenuItem")


class Role(IntEnum):
    FURNITURE = 0  # never a table
    ACCESSORY = 1  # often only there to describe something else: an author, a publisher, a video
    WRAPPER = 2  # an article, which may only be the text round a recipe
    SUBJECT = 3


@cache
def lineage(name: str, vocabulary: Vocabulary) -> tuple[str, ...]:
    """A class and those above it, nearest first."""
    return (name, *vocabulary.ancestors(name))


@cache
def family(name: str, vocabulary: Vocabulary) -> str:
    """The widest class whose kinds can share a table: Event for MusicEvent."""
    for ancestor in lineage(name, vocabulary):
        parents = vocabulary.classes[ancestor].parents if ancestor in vocabulary.classes else ()
        if ancestor in OWN_FAMILIES or not ABSTRACT.isdisjoint(parents):
            return ancestor
    return name


@cache
def role(name: str, vocabulary: Vocabulary) -> Role:
    if name == "RealEstateListing":  # schema.org makes it a kind of page
        return Role.SUBJECT
    if not (name.isascii() and name.isalnum()) or not FURNITURE.isdisjoint(lineage(name, vocabulary)):
        return Role.FURNITURE
    root = family(name, vocabulary)
    if root in ACCESSORIES:
        return Role.ACCESSORY
    return Role.WRAPPER if root in WRAPPERS else Role.SUBJECT


def class_of(node: Node, vocabulary: Vocabulary) -> str | None:
    """The most telling of a node's types: Book for a Product that is also a Book. Thing tells nothing."""
    types = node.get("@type")
    name = types if type(types) is str or types is None else _most_telling(tuple(types), vocabulary)
    return None if name == "Thing" else name


@cache
def _most_telling(types: tuple[str, ...], vocabulary: Vocabulary) -> str | None:
    def merit(name: str) -> tuple[bool, Role, bool, bool]:
        is_refined = any(name in vocabulary.ancestors(other) for other in types)
        return name in vocabulary.classes, role(name, vocabulary), not is_refined, name != "Product"

    return max(types, key=merit, default=None)


def common_class(names: list[str], vocabulary: Vocabulary) -> str:
    """The nearest class that all these of one family are kinds of."""
    root = family(names[0], vocabulary)
    within = (name for name in lineage(names[0], vocabulary) if vocabulary.is_a(name, root))
    return next(name for name in within if all(vocabulary.is_a(other, name) for other in names))


@cache
def table_for(name: str, tables: tuple[str, ...], vocabulary: Vocabulary) -> str | None:
    """The table of a class, or of the nearest class above it."""
    if name in tables:
        return name
    above = (ancestor for ancestor in vocabulary.ancestors(name) if ancestor in tables and ancestor not in ABSTRACT)
    return next(above, None)


def subjects(entities: Iterable[Node], vocabulary: Vocabulary) -> Iterator[tuple[str, Node]]:
    """Each entity with its class, followed by whatever it merely contains: a blog's posts, a menu's dishes."""
    for entity in entities:
        if name := class_of(entity, vocabulary):
            yield name, entity
        if name in _CONTAINERS:
            held = (node for key in _CONTENTS for node in nodes_in(entity.get(key)) if detail(node))
            yield from subjects(({"@page": entity.get("@page")} | node for node in held), vocabulary)


def subtypes(node: Node, table: str, vocabulary: Vocabulary) -> list[str]:
    """A row's types that say more than its table does: its subclasses, and the siblings that it also holds."""
    types = (name for name in as_list(node.get("@type")) if name not in PLAIN_PRODUCTS)
    root, said = family(table, vocabulary), lineage(table, vocabulary)
    return [name for name in types if name not in said and vocabulary.is_a(name, root)]
