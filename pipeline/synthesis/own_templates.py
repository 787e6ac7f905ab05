"""Checking a domain's own templates, and finding the tables that each one is for."""

from annotations.patterns import expand
from annotations.phrasebook import Phrasebook
from askschema.errors import AskSchemaError, nearest_name
from askschema.parser.alignment import align
from askschema.parser.programs import Unfit
from askschema.schema import Schema, Table
from askschema.sentence import split
from askschema.thingtalk import check, read_program
from pipeline.synthesis.columns import COLUMN_TYPES, Column
from pipeline.synthesis.draft import Draft
from pipeline.synthesis.examples import DECLINE
from pipeline.synthesis.meanings import bind, compile_meaning, source
from pipeline.synthesis.table_columns import table_columns
from pipeline.synthesis.templates import COLLECTED, OWN, SLOT, VALUES, Template, Templates, read_slot, slots
from pipeline.synthesis.values import Drawn, specimen
from schemaorg.inference.profile import Profile, TableProfile


def check_own_templates(templates: Templates, schema: Schema | None) -> None:
    for template in templates:
        if template.family == OWN:
            _check_slots(template)
            if schema:
                _check_fit(template, schema)
            elif template.meaning and not SLOT.search(template.meaning.replace("{rows}", "")):
                _try_syntax(template)


def misfit(template: Template, schema: Schema, table: Table, column: Column | None) -> str | None:
    """Why a template's meaning is no program for this table and column, if it isn't."""
    if not template.meaning or template.meaning.startswith(DECLINE):
        return None
    drawn = specimen(column, schema.namespace)
    values = {"value": drawn, "value2": drawn, "few": Drawn("3", "3"), "ordinal": Drawn("2nd", "2")}
    draft = Draft(
        conditions=['id =~ "x"'],
        drawn=values | dict.fromkeys(("place", "town", "person", "thing", "element"), Drawn("x", '"x"')),
    )
    compile_meaning(bind(template, column, schema))(draft, 0)
    try:
        query = read_program(draft.whole or draft.program(source(schema, table.name)))
        check(query, schema)
        frame = align(split(f"3 2nd x {drawn.words} {' '.join(expand(template.wording)[:1])}"), query, schema)
    except AskSchemaError as error:
        return str(error)
    except Unfit:
        return "The parser can't learn a program of this shape. docs/templates.md lists the shapes that it can."
    return None if frame.table == table.name else f"It is about {frame.table}."


def _check_slots(template: Template) -> None:
    said = {(slot.column, name) for slot in slots(template.wording) for name in (slot.attribute, slot.part)}
    has_value = any(name in VALUES for _, name in said)
    for text in SLOT.findall(template.meaning):
        slot = read_slot(text)
        drawn = slot.column == "draw" or slot.attribute.endswith("2")
        wanted = (slot.column, slot.attribute.replace("match", "value"))
        if (drawn and wanted not in said) or (wanted[1] == "value" and not has_value and template.column != "flag"):
            raise template.line.error(f"The ThingTalk uses {{{text}}}, but the wording has no slot that says it.")
        if not slot.column and text not in (*COLLECTED, template.column):
            raise template.line.error(f"There is no slot {{{text}}}. {nearest_name(text, COLLECTED)}")


def _try_syntax(template: Template) -> None:
    if template.meaning.startswith(DECLINE):
        return
    draft = Draft()
    compile_meaning(template.meaning)(draft, 0)
    try:
        read_program(draft.whole or draft.program("@Table()"))
    except AskSchemaError as error:
        raise template.line.error(str(error)) from None


def _check_fit(template: Template, schema: Schema) -> None:
    profile = Profile({table.name: TableProfile(0, {}) for table in schema.tables})
    faults = []
    for table in schema.tables:
        columns: list[Column | None] = [None]
        if template.column:
            own = table_columns(schema, table, profile, Phrasebook([]))
            columns = [column for column in own if column.is_called(template.column)]
        faults += [misfit(template, schema, table, column) for column in columns]
    if not faults and template.column not in COLUMN_TYPES:
        names = [*COLUMN_TYPES, *(field.name for table in schema.tables for field in table.fields)]
        raise template.line.error(f"There is no property {template.column!r}. {nearest_name(template.column, names)}")
    if faults and all(faults):
        raise template.line.error(str(faults[0]))
