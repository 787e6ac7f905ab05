"""Word how to reach a site's own organisation."""

from collections.abc import Iterator

from askschema.answers.formats import cell_texts
from askschema.english import listed, sentence
from askschema.records import Cells
from askschema.schema import Field, Kind
from askschema.search.site_answers import SiteAnswer
from askschema.search.word_lists import labelled_lists

CONTACT_FIELDS = (
    Field("telephone", Kind.PHONE, "phone number", many=True),
    Field("email", Kind.EMAIL, "email address", many=True),
    Field("geo", Kind.PLACE, "address"),
    Field("openingHours", Kind.HOURS, "opening hours", many=True),
)


def contact_answers(name: str, cells: Cells, url: str | None) -> Iterator[SiteAnswer]:
    """An answer for each of CONTACT_FIELDS, even one that says that the site doesn't give it, and one for them all."""
    questions, given = labelled_lists("contact.txt"), []
    for field in CONTACT_FIELDS:
        values = listed(cell_texts(field, cells.get(field.name, ())))
        if not values:
            text = sentence(f"the site gives no {field.label} for {name}")
        elif field.kind is Kind.HOURS:
            text = sentence(f"{name} is open {values}")
        else:
            text = sentence(f"the {field.label} of {name} is {values}")
        given += [text] if values and field.kind is not Kind.HOURS else []
        if cells:
            yield SiteAnswer(tuple(questions[field.name]), text, url, is_quotation=False)
    if given:
        yield SiteAnswer(tuple(questions["any"]), " ".join(given), url, is_quotation=False)
