"""A schema as a ThingTalk class, with the hierarchy above its tables: the text of schema.tt."""

from collections.abc import Iterator

from askschema.schema import Field, Kind, Schema
from askschema.thingtalk.tokens import quote, spell_name
from schemaorg.inference.findings import ClassCount

_TYPES = {
    Kind.LANGUAGE: "Entity(tt:iso_lang_code)",
    Kind.REGION: "Entity(tt:us_state)",
    Kind.COUNTRY: "Entity(tt:country)",
    Kind.URL: "Entity(tt:url)",
    Kind.IMAGE: "Entity(tt:picture)",
    Kind.PHONE: "Entity(tt:phone_number)",
    Kind.EMAIL: "Entity(tt:email_address)",
    Kind.NUMBER: "Number",
    Kind.RATING: "Number",
    Kind.BOOLEAN: "Boolean",
    Kind.DATE: "Date",
    Kind.TIME: "Time",
    Kind.MONEY: "Currency",
    Kind.PLACE: "Location",
    Kind.HOURS: "RecurrentTimeSpecification",
}


def thingtalk_class(schema: Schema, hierarchy: tuple[ClassCount, ...]) -> str:
    targets = {field.target for table in schema.tables for field in table.fields if field.target}
    lines = [f"class @{spell_name(schema.namespace)} {{"]
    lines += [f"  entity {spell_name(name)};" for name in sorted(targets | schema.by_name.keys())]
    for item in hierarchy:
        extends = f" extends {', '.join(map(spell_name, item.parents))}" if item.parents else ""
        head = f"  list query {spell_name(item.name)}{extends}"
        if table := schema.by_name.get(item.name):
            fields = {field.name: field for field in table.fields}
            arguments = ",\n".join(f"    out {text}" for text in _arguments(fields, table.name, schema, "    "))
            lines += ["", f"{head}(\n{arguments}\n  ) #_[canonical={quote(table.label)}];"]
        else:
            lines += ["", f"{head}();"]
    return "\n".join([*lines, "}", ""])


def _arguments(fields: dict[str, Field], table: str, schema: Schema, indent: str) -> Iterator[str]:
    """Dotted fields become compound types."""
    for head in dict.fromkeys(name.partition(".")[0] for name in fields):
        inner = {name.partition(".")[2]: field for name, field in fields.items() if name.startswith(f"{head}.")}
        if not inner:
            yield f"{spell_name(head)}: {_type(fields[head], table, schema)} #_[canonical={quote(fields[head].label)}]"
            continue
        own = {"value": fields[head]} if head in fields else {}  # a salary, beside its period
        parts = ",\n".join(f"{indent}  {text}" for text in _arguments(own | inner, table, schema, f"{indent}  "))
        yield f"{spell_name(head)}: {{\n{parts}\n{indent}}}"


def _type(field: Field, table: str, schema: Schema) -> str:
    if field.name == "id" or field.target:
        text = f"Entity({spell_name(schema.namespace)}:{spell_name(field.target or table)})"
    elif field.members:
        text = f"Enum({', '.join(map(spell_name, field.members))})"
    else:
        text = f"Measure({field.unit})" if field.kind is Kind.MEASURE else _TYPES.get(field.kind, "String")
    return f"Array({text})" if field.many else text
