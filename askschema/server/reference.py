"""The OpenAPI document as rows for the docs page. FastAPI's own page would load its scripts from elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]
_BOUNDS = {"minimum": "from {:,.0f}", "maximum": "up to {:,.0f}", "maxLength": "up to {:,} characters"}


@dataclass(frozen=True)
class Member:
    name: str
    type: str
    required: bool
    description: str


@dataclass(frozen=True)
class Endpoint:
    path: str
    methods: tuple[str, ...]
    summary: str
    description: str
    parameters: tuple[Member, ...]
    reply: tuple[Member, ...]


def endpoints(document: Json) -> list[Endpoint]:
    """One for each path, since GET and POST take the same parameters."""
    found = []
    for path, operations in document["paths"].items():
        first = next(iter(operations.values()))
        in_url = (_member(each["name"], each["schema"], each["required"]) for each in first.get("parameters", ()))
        parameters = sorted((*in_url, *_members(first.get("requestBody"), document)), key=lambda m: not m.required)
        about = " ".join(operation.get("description", "") for operation in operations.values())
        reply = _members(first["responses"].get("200"), document)
        found.append(Endpoint(path, tuple(map(str.upper, operations)), first["summary"], about, (*parameters,), reply))
    return found


def _members(message: Json | None, document: Json) -> tuple[Member, ...]:
    if not message or "application/json" not in message["content"]:
        return ()
    return tuple(_fields(_type(message["content"]["application/json"]["schema"]), "", document))


def _fields(model: str, prefix: str, document: Json) -> Iterator[Member]:
    """A model's fields, each followed by those of the objects in it: `columns[].key`."""
    models = document["components"]["schemas"]
    for name, schema in models[model]["properties"].items():
        member = _member(prefix + name, schema, name in models[model]["required"])
        yield member
        if (inner := member.type.removesuffix("[]")) in models:
            yield from _fields(inner, f"{member.name}{member.type.removeprefix(inner)}.", document)


def _member(name: str, schema: Json, required: bool) -> Member:
    facts = schema.get("anyOf", [{}])[0] | schema
    bounds = [text.format(facts[key]) for key, text in _BOUNDS.items() if key in facts]
    bounds += [f"by default {str(facts['default']).lower()}"] if facts.get("default") is not None else []
    limits = f"{', '.join(bounds).capitalize()}." if bounds else ""
    return Member(name, _type(schema), required, f"{schema.get('description', '')} {limits}".strip())


def _type(schema: Json) -> str:
    if "$ref" in schema:
        return str(schema["$ref"]).rpartition("/")[2]
    if options := schema.get("enum") or [_type(each) for each in schema.get("anyOf", ())]:
        return " | ".join(option for option in options if option != "null")
    return f"{_type(schema['items'])}[]" if "items" in schema else str(schema.get("type", "any"))
