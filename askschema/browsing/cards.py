"""A row as a card: its picture, and the few facts that matter for its type and for the question."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from askschema.answers import AnswerColumn
from askschema.answers.facts import is_passage
from askschema.answers.formats import cell_texts
from askschema.answers.names import noun
from askschema.answers.variants import values_among
from askschema.browsing.marks import Marked, Marker
from askschema.browsing.properties import card_fields
from askschema.english import capitalized, figure, plural
from askschema.records import Place
from askschema.schema import Field, Kind
from askschema.search.fields import Role, role_of
from askschema.store.index import StoredRow
from askschema.store.lifetimes import START, STATUS
from askschema.thingtalk import ast
from askschema.thingtalk.scope import projection_of
from askschema.thingtalk.trees import walk
from askschema.values.stock import AVAILABILITY, IN_STOCK, OPTIONS, is_sold_out

_MOST_VALUES = 3  # of a list that was not asked for
_MOST_EXCERPTS = 2
_PICTURES = ("image", "photo", "thumbnailUrl", "thumbnail", "logo")  # the best first
_RATING_COUNTS = ("aggregateRating.reviewCount", "aggregateRating.ratingCount")
_EXCERPTED = (Role.INGREDIENT, Role.CATEGORY, Role.OPTION, Role.TEXT, Role.LABEL, Role.CREDIT, Role.CODE)
_SELF_EVIDENT = (Kind.MONEY, Kind.RATING, Kind.PRICE_LEVEL, Kind.PLACE)


@dataclass(frozen=True)
class Fact:
    label: str
    text: Marked
    style: str  # its Kind, or "good" or "warn" for a status, or "excerpt"
    is_labelled: bool = True  # whether the value means little without its label


@dataclass(frozen=True)
class Passage:
    """Prose or a list that was asked for, in full."""

    label: str
    items: Sequence[str]
    is_numbered: bool


@dataclass(frozen=True)
class Card:
    name: Marked
    url: str | None
    picture: str | None = None
    facts: Sequence[Fact] = ()
    passages: Sequence[Passage] = ()


class CardMaker:
    """For the rows of one answer."""

    def __init__(self, query: ast.Query, columns: Sequence[AnswerColumn], marker: Marker, *, pictures: bool) -> None:
        self._columns, self._marker, self._pictures = columns[1:], marker, pictures
        self._mentioned = {node.name for node in walk(query) if isinstance(node, ast.Property)}
        self._asked = {operand.name for operand in projection_of(query) if isinstance(operand, ast.Property)}

    def card(self, row: StoredRow, shown: Mapping[str, str]) -> Card:
        """`shown` is the row's entry in the answer's `display`."""
        fields = row.table.by_name
        passages = [fields[name] for name in fields if name in self._asked and is_passage(fields[name])]
        usual = [field for field in card_fields(row.table) if field not in passages]
        facts = [self._usual_fact(row, field, shown) for field in usual]
        facts += [self._fact(row, column, shown) for column in self._columns if fields.get(column.key) not in usual]
        known = [fact for fact in facts if fact]
        return Card(
            self._marker.mark(shown["name"]),
            row.url,
            picture_of(row) if self._pictures else None,
            [*known, *self._excerpts(row, shown["name"], known)],
            [_passage(row, field) for field in passages if row.values(field.name)],
        )

    def _usual_fact(self, row: StoredRow, field: Field, shown: Mapping[str, str]) -> Fact | None:
        cells, label = row.values(field.name), _label(field)
        texts = cell_texts(field, cells)
        if not texts or (field.name == STATUS and cells == ("EventScheduled",)):
            return None
        if field.name in (AVAILABILITY, STATUS):
            is_good = field.name == AVAILABILITY and any(cell in IN_STOCK for cell in cells)
            status = "Out of stock" if is_sold_out(cells) else capitalized(texts[0])
            return Fact(label, [status], "good" if is_good else "warn", is_labelled=False)
        if field.kind is Kind.RATING:
            return Fact(label, [_rating(row, field, texts[0])], field.kind, is_labelled=False)
        if field.kind is Kind.PROSE:
            return Fact(label, self._marker.mark(texts[0]), field.kind, is_labelled=False)
        if field.name in self._asked or (field.name in self._mentioned and field.kind is not Kind.PLACE):
            text = shown.get(field.name) or ", ".join(texts)
        elif isinstance(place := cells[0], Place):
            text = ", ".join(filter(None, (place.name or place.street, place.city))) or texts[0]
        else:
            text = shown.get(field.name, texts[0]) if field.kind is Kind.DATE else _first_few(texts)
        is_labelled = field.kind in (Kind.NUMBER, Kind.DATE) and field.name != START
        return Fact(label, self._marker.mark(text), field.kind, is_labelled)

    def _fact(self, row: StoredRow, column: AnswerColumn, shown: Mapping[str, str]) -> Fact | None:
        """A column of the answer, if the question is about it."""
        field, text = row.table.by_name.get(column.key), shown.get(column.key)
        if not text or (field and is_passage(field) and column.key in self._asked):
            return None
        if field is None or column.key in self._asked:  # a count, a distance, or the other row of a pair
            return Fact(column.label, self._marker.mark(text), column.kind)
        is_picked = column.key in OPTIONS and _is_picked(row, column.key)
        if column.key not in self._mentioned and not is_picked:
            return None
        if role_of(field) and field.kind is not Kind.BOOLEAN:
            texts = cell_texts(field, row.values(field.name))
            matching = [each for each in texts if self._marker.terms_in(each)]
            terms = self._marker.terms_in(" ".join(matching))
            is_in_name = bool(terms) and terms <= self._marker.terms_in(shown["name"])
            if is_in_name or (is_passage(field) and not matching):
                return None
            return Fact(column.label, self._marker.excerpt(_first_few(matching or texts)), "excerpt")
        return Fact(column.label, [text], column.kind, field.kind not in _SELF_EVIDENT)

    def _excerpts(self, row: StoredRow, name: str, facts: Sequence[Fact]) -> list[Fact]:
        """Where the row has the searched words that the card doesn't show yet."""
        seen = self._marker.terms_in(name).union(*(self._marker.terms_in("".join(fact.text)) for fact in facts))
        missing = [terms for terms in self._marker.searched if terms.isdisjoint(seen)]
        fields = (field for role in _EXCERPTED for field in row.table.fields if role_of(field) is role)
        found: list[Fact] = []
        for field in fields:
            if not missing or len(found) == _MOST_EXCERPTS:
                break
            for text in cell_texts(field, row.values(field.name)):
                present = self._marker.terms_in(text)
                if any(not terms.isdisjoint(present) for terms in missing):
                    missing = [terms for terms in missing if terms.isdisjoint(present)]
                    found.append(
                        Fact(_label(field), self._marker.excerpt(text), "excerpt", field.kind is not Kind.PROSE)
                    )
                    break
        return found


def picture_of(row: StoredRow) -> str | None:
    """The address of a row's picture, as its own markup gives it."""
    names = (name for name in _PICTURES if name in row.table.by_name)
    addresses = (str(cell) for name in names for cell in row.values(name))
    return next((each for each in addresses if each.startswith(("https://", "http://", "data:image/"))), None)


def _is_picked(row: StoredRow, option: str) -> bool:
    """Whether the query has left one of a row's several colours or sizes."""
    return len(values_among(row.matched, option)) == 1 < len(values_among(row.variants, option))


def _label(field: Field) -> str:
    return capitalized(noun(field).strip("“”"))


def _first_few(texts: Sequence[str]) -> str:
    return ", ".join(texts[:_MOST_VALUES]) + (", …" if len(texts) > _MOST_VALUES else "")


def _rating(row: StoredRow, field: Field, text: str) -> str:
    """As in "4.5 (120)". A scale other than five stars is spelt out."""
    counts = [cell for name in _RATING_COUNTS if name in row.table.by_name for cell in row.values(name)]
    count = counts[0] if counts and field.name.startswith("aggregateRating.") else None
    return text.removesuffix(" out of 5") + (f" ({figure(count)})" if isinstance(count, float) and count else "")


def _passage(row: StoredRow, field: Field) -> Passage:
    texts = cell_texts(field, row.values(field.name))
    label = _label(field)
    return Passage(plural(label) if len(texts) > 1 else label, texts, role_of(field) is Role.STEP)
