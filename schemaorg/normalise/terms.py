"""Names of types, properties and enumeration members, however they are spelt."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NamedTuple

from askschema.english import WEEKDAYS
from schemaorg.nodes import Unreadable, as_list
from schemaorg.normalise.text import fold
from schemaorg.vocabulary import Vocabulary

_SCHEMA_ORG = re.compile(r"(?:(?:https?:)?/*(?:[\w-]+\.)?schema\.org[/#]*|schema:|sdo:)", re.IGNORECASE)
_MEANS_SCHEMA_ORG = re.compile(r"sc?hem[ae]", re.IGNORECASE)  # however a context is misspelt
_WEEK = tuple(day.capitalize() for day in WEEKDAYS)
# Superseded names that still have a meaning of their own on common types.
_NOT_RENAMED = {"area", "branch", "collection", "course", "language", "option", "requirements", "runtime", "surface"}
_PARTS = ("StructuredValue", "Rating", "Offer", "Review", "ImageObject", "Role", "ListItem", "ItemList", "Quantity")
_PAGES = ("WebPage", "WebSite", "WebPageElement", "Blog", "DataFeed")


class Types(NamedTuple):
    """A node's types, and what they imply for reading it."""

    names: tuple[str, ...]
    lineage: frozenset[str]  # with all their ancestors
    is_part: bool  # it belongs to the entity that refers to it
    is_page: bool


class Context(NamedTuple):
    """What a JSON-LD @context changes. Contexts in other documents are never fetched."""

    aliases: dict[str, str]  # terms and prefixes
    foreign: bool = False  # bare names belong to another vocabulary

    def within(self, declared: Any) -> "Context":
        if declared == "https://schema.org" and not self.foreign:
            return self
        aliases, defaults = dict(self.aliases), []
        for entry in as_list(declared):
            for term, meaning in entry.items() if type(entry) is dict else [("@vocab", entry)]:
                meaning = meaning.get("@id") if type(meaning) is dict else meaning
                if type(meaning) is str and meaning and term == "@vocab":
                    defaults.append(meaning)
                elif type(meaning) is str and not term.startswith("@"):
                    aliases[term] = meaning
        return Context(aliases, not any(map(_MEANS_SCHEMA_ORG.search, defaults)) if defaults else self.foreign)

    def expand(self, term: str) -> str:
        term = self.aliases.get(term, term)
        prefix, colon, rest = term.partition(":")
        return self.aliases[prefix] + rest if colon and prefix in self.aliases else term


def short_name(term: str) -> str:
    """A term without schema.org's namespace. Terms of other vocabularies are unchanged."""
    term = unicodedata.normalize("NFKC", term).strip()
    namespace = _SCHEMA_ORG.match(term)
    # Web Data Commons writes Microdata properties as schema.org/Type/property.
    return term[namespace.end() :].rstrip("/").rpartition("/")[2] if namespace else term


class Terms:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._classes = {name.lower(): name for name in vocabulary.classes}
        self._properties = {name.lower(): name for name in vocabulary.properties}
        self.types = lru_cache(maxsize=4096)(self._types)

    def _types(self, written: tuple[str, ...]) -> Types:
        """The most specific of the written types. Those of other vocabularies are left out."""
        names = []
        for term in written:
            for name in re.split(r"\s*,\s*|\s+(?=http)", term):
                name = short_name(name)
                name = self._classes.get(fold(name), name)
                if name in self.vocabulary.classes:
                    names.append(self.vocabulary.classes[name].superseded_by or name)
                elif name.isidentifier():
                    names.append(name)
        above = {ancestor for name in names for ancestor in self.vocabulary.ancestors(name)}
        lineage = frozenset(above.union(names))
        specific = tuple(name for name in dict.fromkeys(names) if name not in above)
        if len(specific) > 1:
            specific = tuple(name for name in specific if name != "Thing")
        is_page = not lineage.isdisjoint(_PAGES) and "RealEstateListing" not in lineage
        return Types(specific, lineage, not lineage.isdisjoint(_PARTS), is_page)

    def property_name(self, written: str, types: Types) -> str:
        name = short_name(written)
        known = self.vocabulary.properties
        if name not in known and ":" not in name and not name.endswith(("-input", "-output")):
            name = self._properties.get(fold(name), name)
        if name in _NOT_RENAMED and types.lineage.isdisjoint(known[name].domains):
            return "inLanguage" if name == "language" else name
        while name in known and (successor := known[name].superseded_by):
            name = successor
        return name


class Members:
    """The members of some enumerations, by the ways that sites write them."""

    def __init__(self, members: Iterable[str], loosely: bool) -> None:
        self._spellings = {fold(member): member for member in members}
        for member in list(self._spellings.values()) if loosely else ():
            short = re.sub(r"^Event|(?:Condition|Diet|Format|EventAttendanceMode)$", "", member)
            forms = (member[:2], member[:3], member[:4], member[:5], f"{member}s") if member in _WEEK else (short,)
            self._spellings |= {fold(form): member for form in forms if fold(form) not in self._spellings}

    def _member(self, text: str) -> str:
        member = self._spellings.get(fold(short_name(text).rpartition("#")[2]))
        if member is None:
            raise Unreadable("not a member of its enumeration")
        return member

    def read(self, text: str) -> list[str]:
        """One member, several with commas between them, or a range of weekdays."""
        found = []
        for part in text.split(","):
            ends = re.fullmatch(r"\s*([A-Za-z]+)(?: ?[-–] ?| to )([A-Za-z]+)\s*", part)
            if ends and self._spellings.get(fold(ends[1])) in _WEEK and self._spellings.get(fold(ends[2])) in _WEEK:
                start, end = (_WEEK.index(self._member(day)) for day in ends.groups())
                found += [_WEEK[(start + step) % 7] for step in range((end - start) % 7 + 1)]
            else:
                found.append(self._member(part))
        return found
