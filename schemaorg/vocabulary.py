"""The schema.org vocabulary: classes, properties and enumerations."""

import hashlib
import html
import importlib.util
import json
import os
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from askschema.errors import AskSchemaError

DIGEST_VERSION = 1
_NAMESPACE = re.compile(r"https?://schema\.org/(\w+)$")


class SchemaClass(NamedTuple):
    name: str
    parents: tuple[str, ...]
    description: str
    superseded_by: str | None


class SchemaProperty(NamedTuple):
    name: str
    domains: tuple[str, ...]
    ranges: tuple[str, ...]
    description: str
    superseded_by: str | None


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Everything is keyed by its short name. Data types such as Text are classes too."""

    classes: dict[str, SchemaClass]
    properties: dict[str, SchemaProperty]
    enumerations: dict[str, tuple[str, ...]]  # each class that has members, with those of its subclasses

    def ancestors(self, name: str) -> tuple[str, ...]:
        """The classes above `name`, nearest first, through every parent. An unknown name has none."""
        return self._ancestors.get(name, ())

    def is_a(self, name: str, ancestor: str) -> bool:
        return name == ancestor or ancestor in self.ancestors(name)

    @cached_property
    def _ancestors(self) -> dict[str, tuple[str, ...]]:
        return {name: _walk_up(name, self.classes) for name in self.classes}


def _walk_up(name: str, classes: dict[str, SchemaClass]) -> tuple[str, ...]:
    found = [name]
    for current in found:
        found += [parent for parent in classes[current].parents if parent not in found]
    return tuple(sorted(found[1:], key=lambda ancestor: ancestor == "Thing"))


def default_release() -> Path:
    """The release that the rocrate package ships, found without importing it."""
    spec = importlib.util.find_spec("rocrate")
    if spec is None or spec.origin is None:
        raise AskSchemaError("The schema.org vocabulary is missing. Install it with `pip install rocrate`.")
    return Path(spec.origin).parent / "data" / "schema.jsonld"


def load_vocabulary(path: Path | None = None) -> Vocabulary:
    """Load a schema.org release (JSON-LD, Turtle or N-Triples). Its digest is cached, so later loads are quick."""
    path = Path(path or default_release()).resolve()
    if not path.is_file():
        raise AskSchemaError(f"The vocabulary file {path} does not exist. Name a schema.org release file.")
    status = path.stat()
    return _load(path, f"{DIGEST_VERSION} {path} {status.st_size} {status.st_mtime_ns}")


@cache
def _load(path: Path, stamp: str) -> Vocabulary:
    cached = user_cache_path("askschema") / f"vocabulary-{hashlib.sha256(stamp.encode()).hexdigest()[:16]}.json"
    try:
        digest = json.loads(cached.read_bytes())
    except (OSError, ValueError):
        digest = _digest(path)
        with suppress(OSError):  # a read-only cache only costs time
            cached.parent.mkdir(parents=True, exist_ok=True)
            partial = cached.with_suffix(f".{os.getpid()}")
            partial.write_text(json.dumps(digest), "utf-8")
            partial.replace(cached)
    return Vocabulary(
        {n: SchemaClass(n, tuple(parents), text, new) for n, parents, text, new in digest["classes"]},
        {n: SchemaProperty(n, tuple(d), tuple(r), text, new) for n, d, r, text, new in digest["properties"]},
        {name: tuple(members) for name, members in digest["enumerations"].items()},
    )


def _statements(path: Path) -> dict[str, dict[str, list[str]]]:
    """What the release says of each schema.org term: term, then predicate, then values."""
    import rdflib

    def offline(node: dict[str, Any]) -> dict[str, Any]:
        if "@import" in node or not isinstance(node.get("@context", {}), dict):
            raise ValueError("it refers to a context in another file")  # rdflib would fetch it
        return node

    graph = rdflib.Graph()
    try:
        if path.suffix.lower() in (".ttl", ".nt"):
            graph.parse(data=path.read_text("utf-8-sig"), format="turtle")
        else:
            graph.parse(data=json.dumps(json.loads(path.read_bytes(), object_hook=offline)), format="json-ld")
    except Exception as error:  # rdflib's parsers share no error class
        raise AskSchemaError(f"{path} is not a readable vocabulary: {error}. Name a schema.org release.") from error
    terms: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for subject, predicate, value in graph:
        if term := _NAMESPACE.match(str(subject)):
            other = _NAMESPACE.match(str(value))
            terms[term[1]][re.split("[#/]", str(predicate))[-1]].append(other[1] if other else str(value))
    return dict(sorted(terms.items()))


def _digest(path: Path) -> dict[str, Any]:
    terms = _statements(path)
    names = {name for name, said in terms.items() if any(kind.endswith("#Class") for kind in said["type"])}
    if "Thing" not in names:
        raise AskSchemaError(f"{path} does not define schema.org's classes. Name a schema.org release file.")

    def known(values: list[str]) -> tuple[str, ...]:
        return tuple(sorted(names.intersection(values)))

    classes, properties = {}, []
    for name, said in terms.items():
        text, successor = _plain(min(said["comment"], default="")), min(said["supersededBy"], default=None)
        if name in names:
            classes[name] = SchemaClass(name, known(said["subClassOf"]), text, successor)
        elif any(kind.endswith("#Property") for kind in said["type"]):
            domains, ranges = known(said["domainIncludes"]), known(said["rangeIncludes"])
            properties.append(SchemaProperty(name, domains, ranges, text, successor))
    members: dict[str, set[str]] = defaultdict(set)
    for name, said in terms.items():
        for kind in known(said["type"]):
            for owner in (kind, *_walk_up(kind, classes)):
                if "Enumeration" in _walk_up(owner, classes):
                    members[owner].add(name)
    enumerations = {name: sorted(found) for name, found in sorted(members.items())}
    return {"classes": list(classes.values()), "properties": properties, "enumerations": enumerations}


def _plain(comment: str) -> str:
    """A comment without its wiki links, Markdown links and tags."""
    comment = re.sub(r"\[\[(.+?)]]|\[([^]]+)]\([^)]+\)", lambda link: link[1] or link[2], comment)
    return " ".join(html.unescape(re.sub(r"</?[a-zA-Z][^>]*>|\\n", " ", comment)).split())
