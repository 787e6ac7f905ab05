"""Give a page's subject the categories of its breadcrumbs."""

from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlsplit

from schemaorg.nodes import Node, as_list, first, name_of, one_or_many
from schemaorg.normalise.mentions import Mention, referred
from schemaorg.normalise.text import fold, url_key

_OWN_PROPERTIES = {"Recipe": "recipeCategory", "Article": "articleSection"}  # other classes take `category`
_NEVER_FILED = frozenset({"Person", "WebSite", "MediaObject", "Comment", "ItemList"})
# These say where on the site a page is, and nothing of its subject.
_SIGNPOSTS = frozenset(
    map(fold, "home,homepage,start,index,all,shop,store,catalog,catalogue,categories,collections,blog".split(","))
) | frozenset(
    map(fold, "products,all products,shop all,recipes,all recipes,recipe index,articles,events,jobs".split(","))
)
_MAX_LENGTH = 60


class _Crumb(NamedTuple):
    name: str
    url: str | None


def attach_breadcrumbs(mentions: list[Mention], page: str | None) -> None:
    """`mentions` are all those of one document."""
    trails = [_crumbs(trail, mentions) for trail in _trails(mentions)]
    trails = [trail for trail in trails if trail]
    for subject in _subjects(mentions, trails, page) if trails else ():
        name = next((name for kind, name in _OWN_PROPERTIES.items() if kind in subject.types.lineage), "category")
        values = list(as_list(subject.node.get(name)))
        known = {fold(name_of(value) or "") for value in values}
        for category in (each for trail in trails for each in _categories(trail, subject, page)):
            if fold(category) not in known:
                known.add(fold(category))
                values.append(category)
        if values:
            subject.node[name] = one_or_many(values)


def _trails(mentions: list[Mention]) -> Iterator[Node]:
    for mention in mentions:
        if "BreadcrumbList" in mention.types.lineage:
            yield mention.node
        else:
            yield from (trail for trail in as_list(mention.node.get("breadcrumb")) if type(trail) is dict)


def _crumbs(trail: Node, mentions: list[Mention]) -> list[_Crumb]:
    steps = [_described(step, mentions) for step in as_list(trail.get("itemListElement")) if type(step) is dict]
    if all(type(step.get("position")) in (int, float) for step in steps):
        steps.sort(key=lambda step: step["position"])
    crumbs = []
    for step in steps:
        item = first(step.get("item"))
        target = _described(item, mentions) if type(item) is dict else {"url": item}
        url = first(target.get("url") or target.get("@id") or target.get("@link") or step.get("url"))
        if name := name_of(step) or name_of(target):
            crumbs.append(_Crumb(name, url if type(url) is str else None))
    return crumbs


def _described(node: Node, mentions: list[Mention]) -> Node:
    mention = referred(node, mentions)
    return mention.node if mention else node


def _is_at(url: object, page: str | None) -> bool:
    return type(url) is str and page is not None and url_key(url.partition("#")[0]) == url_key(page)


def _subjects(mentions: list[Mention], trails: list[list[_Crumb]], page: str | None) -> list[Mention]:
    """What the page is about, as its address or the last crumb shows; else the only thing on it."""
    things = [
        mention
        for mention in mentions
        if mention.top
        and not (mention.types.is_part or mention.types.is_page)
        and _NEVER_FILED.isdisjoint(mention.types.lineage)
    ]
    last_names = {fold(trail[-1].name) for trail in trails}
    shown = [
        thing
        for thing in things
        if _is_at(first(thing.node.get("url")), page) or fold(name_of(thing.node) or "") in last_names
    ]
    # Any page may describe the site's organisation, and a recipe may sit in an article.
    things = [thing for thing in things if "Organization" not in thing.types.lineage]
    things = [thing for thing in things if "Article" not in thing.types.lineage] or things
    return shown + things if len(things) == 1 and things[0] not in shown else shown


def _categories(trail: list[_Crumb], subject: Mention, page: str | None) -> Iterator[str]:
    """The crumbs between the home page and the page itself."""
    for at, (name, url) in enumerate(trail):
        is_home = at == 0 and url is not None and not urlsplit(url).path.strip("/")
        is_page = at == len(trail) - 1 and (url is None or _is_at(url, page))
        is_subject = fold(name) == fold(name_of(subject.node) or "")
        if not (is_home or is_page or is_subject or fold(name) in _SIGNPOSTS or len(name) > _MAX_LENGTH):
            yield name
