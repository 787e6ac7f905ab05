"""What a site says of itself, beside its rows: its FAQs, and its own organisation."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from urllib.parse import urlsplit

from askschema.answers.contact import CONTACT_FIELDS, contact_answers
from askschema.schema import Schema, Table
from askschema.search.site_answers import SiteAnswer
from schemaorg.inference.classes import Role, class_of, role, table_for
from schemaorg.inference.flatten import flatten
from schemaorg.inference.literals import nodes_in, text_of, title_of, web_address
from schemaorg.inference.records import cells_of
from schemaorg.nodes import Node, as_list, first
from schemaorg.vocabulary import Vocabulary

MAX_GENERAL = 2000  # questions about the whole site
_REPEATED = 3  # a question on this many pages is about none of their rows
_MAX_ORGANISATIONS = 1000
_HELP_PAGE = re.compile(r"faq|help|support|question|polic(?:y|ies)|customer-(?:service|care)", re.IGNORECASE)
_CONTACT = Table("LocalBusiness", "organisation", "organisations", CONTACT_FIELDS)


def site_answers(entities: Iterable[Node], schema: Schema, vocabulary: Vocabulary) -> list[SiteAnswer]:
    """`entities` is read twice if the site has an FAQ."""
    tables = tuple(schema.by_name)
    questions: list[Node] = []
    pages: dict[str, set[str]] = defaultdict(set)  # that list a question, by its @id
    organisations: list[Node] = []
    for entity in entities:
        name = class_of(entity, vocabulary) or "Thing"
        if table_for(name, tables, vocabulary):
            continue
        if "FAQPage" in as_list(entity.get("@type")):
            for question in nodes_in(entity.get("mainEntity")):
                pages[question.get("@id", "")].add(entity.get("@page", ""))
                questions.append({"@page": entity.get("@page")} | question)
        elif name == "Question":
            questions.append(entity)
        elif vocabulary.is_a(name, "Organization") and len(organisations) < _MAX_ORGANISATIONS:
            organisations.append(entity)
    questions = [question for question in questions if title_of(question) and _answer_of(question)]
    subjects = _subjects_by_page(entities, {question.get("@page") for question in questions}, vocabulary)
    repeated = {key for key, listing in pages.items() if key and len(listing) >= _REPEATED}
    faq = list(dict.fromkeys(_faq_answer(each, subjects, each.get("@id") in repeated) for each in questions))
    general = [answer for answer in faq if not answer.is_of_row][:MAX_GENERAL]
    return [*general, *_contact(organisations, vocabulary), *(answer for answer in faq if answer.is_of_row)]


def _answer_of(question: Node) -> str | None:
    answer = first(question.get("acceptedAnswer"))
    return text_of(answer.get("text")) if type(answer) is dict else text_of(answer)


def _subjects_by_page(
    entities: Iterable[Node], pages: set[str | None], vocabulary: Vocabulary
) -> dict[str, list[Node]]:
    """The products, recipes, articles and the like on some pages, the weightiest first."""
    found: dict[str, list[Node]] = defaultdict(list)
    for entity in entities if pages else ():
        if entity.get("@page") in pages and entity.get("@page") and _role(entity, vocabulary) >= Role.WRAPPER:
            found[entity["@page"]].append(entity)
    for subjects in found.values():
        top = max(_role(subject, vocabulary) for subject in subjects)
        subjects[:] = [subject for subject in subjects if _role(subject, vocabulary) == top]
    return found


def _role(entity: Node, vocabulary: Vocabulary) -> Role:
    name = class_of(entity, vocabulary)
    is_own = name is None or vocabulary.is_a(name, "Organization")
    return Role.ACCESSORY if is_own or name is None else role(name, vocabulary)


def _faq_answer(question: Node, subjects: dict[str, list[Node]], is_repeated: bool) -> SiteAnswer:
    """A question on the page of one product or recipe is about that, and any other is about the site."""
    page = web_address(question.get("@page"))
    beside, path = subjects.get(page or "", []), urlsplit(page or "").path.strip("/")
    is_of_row = len(beside) == 1 and bool(path) and not is_repeated and not _HELP_PAGE.search(path)
    url = web_address(beside[0].get("url")) or page if is_of_row else page or web_address(question.get("url"))
    return SiteAnswer((title_of(question) or "",), _answer_of(question) or "", url, is_of_row=is_of_row)


def _contact(organisations: list[Node], vocabulary: Vocabulary) -> Iterator[SiteAnswer]:
    """How to reach the site's own organisation. Where several could be it, nothing is said."""
    own = [each for each in organisations if _is_at_home(each)] or organisations
    names = {title_of(each) for each in own} - {None}
    if len({(name or "").casefold() for name in names}) != 1:
        return
    cells: dict[str, list] = {}
    for node in (*own, *(point for each in own for point in nodes_in(each.get("contactPoint")))):
        for name, values in cells_of(flatten(node, _CONTACT.name, vocabulary), _CONTACT).items():
            cells.setdefault(name, values)
    url = next(filter(None, (web_address(each.get("url") or each.get("@page")) for each in own)), None)
    yield from contact_answers(min(map(str, names)), cells, url)


def _is_at_home(organisation: Node) -> bool:
    """Whether an organisation's address is the home page of the site that describes it."""
    page = urlsplit(web_address(organisation.get("@page")) or "")
    own = urlsplit(web_address(organisation.get("url")) or web_address(organisation.get("@id")) or page.geturl())
    hosts = {(url.hostname or "").removeprefix("www.") for url in (page, own)}
    return len(hosts) == 1 and not own.path.strip("/")
