"""A domain folder's phrases.txt and banned.txt."""

from dataclasses import dataclass, replace
from pathlib import Path

from annotations.phrase_file import Entry, read_entries
from annotations.phrases import Category, Phrase, Subject
from askschema.errors import AskSchemaError, nearest_name
from askschema.schema import Field, Schema
from askschema.thingtalk import check, read_condition
from askschema.thingtalk.ast import Compare, Condition, Filter, Property, Source


@dataclass(frozen=True)
class DomainPhrases:
    added: list[Phrase]
    banned: frozenset[tuple[Subject, Category, str]]
    overridden: frozenset[tuple[Subject, Category]]  # lines marked `// only`

    def apply(self, phrases: list[Phrase]) -> list[Phrase]:
        return [phrase for phrase in phrases if (phrase.subject, phrase.category) not in self.overridden] + self.added


def check_phrases(folder: Path | None, schema: Schema | None) -> None:
    """Raise on the first mistake. With no schema yet, check the files' form alone."""
    read_domain_phrases(folder, schema)


def read_domain_phrases(folder: Path | None, schema: Schema | None) -> DomainPhrases:
    added, banned = (_read(folder and folder / name) for name in ("phrases.txt", "banned.txt"))
    if schema:
        added = [_resolve(entry, schema) for entry in added]
        # The artifact also lists properties that the site lacks, and those lines can be banned too.
        banned = [entry if entry.line.comment.startswith("lacking") else _resolve(entry, schema) for entry in banned]
    return DomainPhrases(
        [entry.phrase for entry in added],
        frozenset(entry.phrase.key for entry in banned),
        frozenset((entry.phrase.subject, entry.phrase.category) for entry in added if entry.line.comment == "only"),
    )


def fixed_condition(field: Field, condition: str) -> Condition:
    """A subject's condition, such as `== true`, on its field."""
    compared = read_condition(f"value {condition}")
    if not isinstance(compared, Compare):
        raise AskSchemaError(f"{condition!r} is more than one comparison. Use a template for that.")
    operator = compared.operator
    if field.many:
        operator = {"==": "contains", "=~": "contains~"}.get(operator, operator)
    return Compare(operator, Property(field.name), compared.right)


def check_condition(schema: Schema, table: str, field: Field, condition: str) -> None:
    check(Filter(Source(schema.namespace, table), fixed_condition(field, condition)), schema)


def _read(path: Path | None) -> list[Entry]:
    return list(read_entries(path, "domain")) if path and path.exists() else []


def _resolve(entry: Entry, schema: Schema) -> Entry:
    """The entry with its table and property spelt as the schema spells them."""
    subject = entry.phrase.subject
    try:
        table = schema.find(subject.table)
        table = table or schema.by_name[_spelling(subject.table, list(schema.by_name), "The site has no table")]
        field = subject.field and _spelling(subject.field, list(table.by_name), f"{table.name} has no property")
        if field and subject.condition:
            check_condition(schema, table.name, table.by_name[field], subject.condition)
    except AskSchemaError as error:
        raise entry.line.error(str(error)) from None
    return replace(entry, phrase=replace(entry.phrase, subject=Subject(table.name, field, subject.condition)))


def _spelling(name: str, valid: list[str], complaint: str) -> str:
    for candidate in valid:
        if candidate.lower() == name.lower():
            return candidate
    raise AskSchemaError(f"{complaint} {name!r}. {nearest_name(name, valid)}")
