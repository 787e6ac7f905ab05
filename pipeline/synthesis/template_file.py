"""Template files: wording with typed slots, and the ThingTalk that it means. docs/templates.md has the format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from annotations.patterns import Choice, Pattern, read_alternatives
from annotations.phrases import Category
from annotations.textfile import Line, read_lines
from askschema.errors import AskSchemaError, nearest_name
from askschema.parser.labels import Turn
from pipeline.synthesis.forms import FORMS
from pipeline.synthesis.quantity_values import SAYERS
from pipeline.synthesis.slot_types import slot_types

OWN = "own"  # the family of a domain's templates, and the part of those that stand under no header
SENTENCE_OPENING = re.compile(
    r"[^a-z]*(?:wh|how|is|are|do|does|did|has|have|can|could|i|show|find|tell|give|get|list)(?:\b|(?<=wh))", re.I
)
HEADER = re.compile(r"\[ ?(\w+)( per property)? ?\]")
TEMPLATE = re.compile(r"(?:\*(\d*\.?\d+) )?(.*?)(?: ?=> ?(.+))?")
SLOT = re.compile(r"\{([^{}]*)\}")
ROOTS = ("utterance", "followup", "decline")
UNUSUAL = "unusual"  # marks a template as its question's one rare wording
TABLE_KINDS = ("personal", "impersonal", "catalog", "directory")  # mark a template as fit for such tables alone
TURNS = tuple(turn for turn in Turn if turn)  # mark a question as a follow-up
QUOTED = "quoted"  # marks a question that no property answers, but a sentence of the row may
MARKERS = ("singular", "plural", UNUSUAL, QUOTED, *TABLE_KINDS, *TURNS)
DRAWS = tuple(
    "few ordinal rank row place landmark town country person thing aspect amount feature noise foreign".split()
)
VALUES = (
    *SAYERS,
    *"value value2 clock2 day2 year2 street landmark chained definite brief general".split(),
    *"avoided extreme trait deed element scale fits".split(),
)
MEANINGS = ("match", "match2", "table", "good", "bad", "field", "member", "rival", "each", "free")
COLLECTED = ("rows", "where", "either")


@dataclass(frozen=True)
class TemplateSlot:
    """`{part}`, `{draw.few}`, `{table.noun}`, or `{facet.attribute.form:part}`. `{link>part}` crosses a link."""

    facet: str  # a type of facet, a property's name, "table", "draw", or "" for a bare part
    attribute: str = ""
    form: str = ""
    part: str = ""
    crosses: bool = False


@dataclass(frozen=True, eq=False)
class Template:
    part: str
    weight: float
    wording: Pattern
    meaning: str
    facet: str  # what its slots range over, if anything
    family: str
    line: Line


@dataclass(frozen=True)
class Templates:
    by_part: dict[str, list[Template]]
    per_property: frozenset[str]  # parts that pick a property first, and then a template for it

    def __iter__(self) -> Iterator[Template]:
        return (template for templates in self.by_part.values() for template in templates)

    @property
    def own_words(self) -> frozenset[str]:
        """The words that a domain's own templates give a meaning to."""
        wordings = (template.line.text.partition("=>")[0] for template in self if template.family == OWN)
        return frozenset(re.findall(r"[a-z]+", re.sub(r"{.*?}", "", " ".join(wordings).lower())))


@cache
def read_slot(text: str) -> TemplateSlot:
    head, mark, part = text.strip().partition(">" if ">" in text else ":")
    names = head.split(".")
    form = names.pop() if len(names) > 2 and names[-1] in FORMS else ""
    known = names[-1] in (*Category, *VALUES, *MEANINGS) or names[0] in (*slot_types(), "table", "draw")
    attribute = names.pop() if len(names) > 1 and known else ""
    if not (attribute or mark):
        return TemplateSlot("", part=head)
    return TemplateSlot(".".join(names), attribute, form, part, mark == ">")


def slots(pattern: Pattern) -> Iterator[TemplateSlot]:
    for piece in pattern:
        if isinstance(piece, Choice):
            for option in piece.options:
                yield from slots(option)
        elif piece.startswith("{"):
            yield read_slot(piece[1:-1])


def load_templates(folder: Path | None = None) -> Templates:
    """The built-in templates, and those of a domain's folder."""
    files = [(path, path.stem) for path in sorted(Path(__file__).with_name("templates").glob("*.txt"))]
    if folder and (folder / "templates.txt").exists():
        files.append((folder / "templates.txt", OWN))
    by_part: dict[str, list[Template]] = {OWN: []}
    per_property = set()
    for path, family in files:
        part = OWN
        for line in read_lines(path):
            if header := HEADER.fullmatch(line.text):
                part = header[1].lower()
                per_property.update([part] if header[2] else [])
            else:
                by_part.setdefault(part, []).append(_read_template(line, part, family))
    by_part[f"{OWN}_thing"] = [template for template in by_part[OWN] if _names_rows(template)]
    templates = Templates(by_part, frozenset(per_property))
    _check_names(templates)
    return templates


def _names_rows(template: Template) -> bool:
    """Whether it is a noun phrase, which can also follow "show me"."""
    return not SENTENCE_OPENING.match(template.line.text)


def _read_template(line: Line, part: str, family: str) -> Template:
    found = TEMPLATE.fullmatch(line.text)
    assert found
    try:
        options = read_alternatives(found[2])
    except AskSchemaError as error:
        raise line.error(str(error)) from None
    wording: Pattern = options[0] if len(options) == 1 else (Choice(options),)
    meaning = (found[3] or "").removesuffix(";").strip()
    named = {slot.facet for slot in slots(wording)} | {read_slot(text).facet or text for text in SLOT.findall(meaning)}
    facets = named - {"", "table", "draw", *COLLECTED}
    if len(facets) > 1:
        raise line.error(f"A template names one property, and this names {sorted(facets)}. Use a part for the other.")
    if not wording or (part == OWN and not meaning):
        raise line.error("Expected `wording => ThingTalk`.")
    return Template(part, float(found[1] or 1), wording, meaning, next(iter(facets), ""), family, line)


def _check_names(templates: Templates) -> None:
    parts = [*templates.by_part, *MARKERS, *VALUES]
    used = {slot.part for template in templates for slot in slots(template.wording)} | {*ROOTS}
    for template in templates:
        if template.part not in used:
            raise template.line.error(
                f"No template uses the part [{template.part}]. {nearest_name(template.part, used - {''})}"
            )
        for slot in slots(template.wording):
            attributes = DRAWS if slot.facet == "draw" else (*Category, *VALUES)
            if slot.part and slot.part not in parts:
                raise template.line.error(f"There is no part {slot.part!r}. {nearest_name(slot.part, parts)}")
            if slot.attribute and slot.attribute not in attributes:
                advice = nearest_name(slot.attribute, attributes)
                raise template.line.error(f"A slot can't ask for {slot.attribute!r}. {advice}")
