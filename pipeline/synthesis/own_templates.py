"""Checking a domain's own templates, and finding the tables that each one is for."""

from pathlib import Path

from annotations.patterns import expand
from annotations.phrasebook import Phrasebook
from askschema.errors import AskSchemaError, nearest_name
from askschema.parser.alignment import align
from askschema.parser.programs import Unfit
from askschema.question_file import DECLINE
from askschema.schema import Schema, Table
from askschema.sentence import split
from askschema.thingtalk import ast, check
from pipeline.synthesis.draft import Draft, Retry
from pipeline.synthesis.facets import Facet
from pipeline.synthesis.meanings import read_meaning
from pipeline.synthesis.slot_types import slot_types
from pipeline.synthesis.table_facets import table_facets
from pipeline.synthesis.template_file import (
    COLLECTED,
    DRAWS,
    OWN,
    SLOT,
    VALUES,
    Template,
    load_templates,
    read_slot,
    slots,
)
from pipeline.synthesis.values import Drawn, drawn_text, specimen
from schemaorg.inference.profile import Profile, TableProfile


def check_templates(folder: Path | None, schema: Schema | None) -> None:
    """Raise on the first mistake in a domain's templates. With no schema yet, check their form alone."""
    if not folder or not (folder / "templates.txt").exists():
        return
    for template in load_templates(folder):
        if template.family == OWN:
            _check_slots(template)
            if schema:
                _check_fit(template, schema)
            elif template.meaning and not template.facet:
                _try_syntax(template)


def misfit(template: Template, schema: Schema, table: Table, facet: Facet | None) -> str | None:
    """Why a template's meaning is no program for this table and facet, if it isn't."""
    if not template.meaning or template.meaning.startswith(DECLINE):
        return None
    drawn = specimen(facet, schema.namespace)
    values = dict.fromkeys((*DRAWS, "element"), drawn_text("x")) | {"value": drawn, "value2": drawn}
    values |= {"few": Drawn("3", ast.Number(3)), "ordinal": Drawn("2nd", ast.Number(2))}
    values["rank"] = values["ordinal"]
    draft = Draft(conditions=[ast.Compare("=~", ast.Property("id"), ast.Text("x"))], drawn=values)
    try:
        read_meaning(template, facet, schema).apply(draft, 0)
        query = draft.program(ast.Source(schema.namespace, table.name))
        check(query, schema)
        frame = align(split(f"3 2nd x {drawn.words} {' '.join(expand(template.wording)[:1])}"), query, schema)
    except AskSchemaError as error:
        return str(error)
    except Retry:
        return None
    except Unfit:
        return "The parser can't learn a program of this shape. docs/templates.md lists the shapes that it can."
    return None if frame.table == table.name else f"It is about {frame.table}."


def _check_slots(template: Template) -> None:
    said = {(slot.facet, name) for slot in slots(template.wording) for name in (slot.attribute, slot.part)}
    has_value = any(name in VALUES for _, name in said)
    for text in SLOT.findall(template.meaning):
        slot = read_slot(text)
        drawn = slot.facet == "draw" or slot.attribute.endswith("2")
        wanted = (slot.facet, slot.attribute.replace("match", "value"))
        if (drawn and wanted not in said) or (wanted[1] == "value" and not has_value and template.facet != "flag"):
            raise template.line.error(f"The ThingTalk uses {{{text}}}, but the wording has no slot that says it.")
        if not slot.facet and text not in (*COLLECTED, template.facet):
            raise template.line.error(f"There is no slot {{{text}}}. {nearest_name(text, COLLECTED)}")


def _try_syntax(template: Template) -> None:
    try:
        read_meaning(template, None, None)
    except AskSchemaError as error:
        raise template.line.error(str(error)) from None


def _check_fit(template: Template, schema: Schema) -> None:
    profile = Profile({table.name: TableProfile(0, {}) for table in schema.tables})
    faults = []
    for table in schema.tables:
        facets: list[Facet | None] = [None]
        if template.facet:
            own = table_facets(schema, table, profile, Phrasebook([]))
            facets = [facet for facet in own if facet.is_called(template.facet)]
        faults += [misfit(template, schema, table, facet) for facet in facets]
    if not faults and template.facet not in slot_types():
        names = [*slot_types(), *(field.name for table in schema.tables for field in table.fields)]
        raise template.line.error(f"There is no property {template.facet!r}. {nearest_name(template.facet, names)}")
    if faults and all(faults):
        raise template.line.error(str(faults[0]))
