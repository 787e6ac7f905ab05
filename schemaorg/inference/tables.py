"""Choosing the classes that are worth a table, and the properties that link them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from askschema.errors import AskSchemaError, nearest_name
from askschema.schema import Schema, Table
from schemaorg.inference.classes import Role, class_of, common_class, family, lineage, role, subjects
from schemaorg.inference.findings import Dropped, OverrideError
from schemaorg.inference.flatten import gathered, is_value_node, may_link
from schemaorg.inference.literals import detail, nodes_in, title_of
from schemaorg.inference.naming import table_name
from schemaorg.inference.rows import DESCRIBED, TablePlan
from schemaorg.nodes import Node
from schemaorg.vocabulary import Vocabulary

MAX_TABLES = 8
MAX_PAGES = 50_000  # watched, to see which classes share pages
LISTING_SIZE = 30  # a "page" with more entities is a listing or a dump, and says nothing about any of them
FEW = 3
ENOUGH = 20


@dataclass
class Census:
    vocabulary: Vocabulary
    classes: Counter[str] = field(default_factory=Counter)
    names: dict[str, set[object]] = field(default_factory=lambda: defaultdict(set))  # by class, up to ENOUGH
    details: Counter[str] = field(default_factory=Counter)
    pages: dict[str, list[str]] = field(default_factory=dict)
    nested: Counter[tuple[str, str, str]] = field(default_factory=Counter)  # class, property, nested class
    described: Counter[tuple[str, str, str]] = field(default_factory=Counter)
    nested_names: dict[str, set[object]] = field(default_factory=lambda: defaultdict(set))  # by class, up to FEW

    def add(self, name: str, entity: Node) -> None:
        self.classes[name] += 1
        self.details[name] += detail(entity)
        if len(self.names[name]) < ENOUGH:  # one publisher repeated on every page is one thing
            self.names[name].add((title_of(entity) or self.classes[name], str(entity.get("address"))))
        page = entity.get("@page")
        if page and (len(self.pages) < MAX_PAGES or page in self.pages):
            beside = self.pages.setdefault(page, [])
            if len(beside) <= LISTING_SIZE:
                beside.append(name)
        for key, value in gathered(entity).items():
            if type(value) in (dict, list) and may_link(key, self.vocabulary):
                for node in nodes_in(value):
                    inner = class_of(node, self.vocabulary) or ("Review" if key == "review" else None)
                    if inner and not is_value_node(inner, self.vocabulary):
                        self.nested[name, key, inner] += 1
                        self.described[name, key, inner] += detail(node) > 0
                        if len(self.nested_names[inner]) < FEW:
                            self.nested_names[inner].add(title_of(node))

    def distinct(self, classes: list[str]) -> int:
        return sum(self.classes[name] if len(self.names[name]) >= ENOUGH else len(self.names[name]) for name in classes)


def take_census(entities: Iterable[Node], vocabulary: Vocabulary) -> Census:
    census = Census(vocabulary)
    for name, entity in subjects(entities, vocabulary):
        census.add(name, entity)
    return census


def choose_tables(
    census: Census, wanted: tuple[str, ...], last: Schema | None = None, lasting: tuple[Table, ...] = ()
) -> tuple[TablePlan, list[Dropped]]:
    """Tables keep their names from the `last` schema. The `lasting` ones stay, however few rows they now have."""
    vocabulary, reasons = census.vocabulary, dict[str, str]()
    also_held: dict[str, str] = {}
    if wanted:
        tables = list(dict.fromkeys(_spelt(name, index, census, lasting) for index, name in enumerate(wanted)))
    else:
        tables = []
        for classes in _subjects(census, reasons, lasting):
            rows = _without_strays(classes, census, reasons)
            tables.append(table_name(rows, last, vocabulary))
            also_held |= {name: tables[-1] for name in rows if not vocabulary.is_a(name, tables[-1])}
        if not tables:
            found = ", ".join(name for name, _ in census.classes.most_common(8))
            cause = f"only describes the pages themselves ({found})" if found else "has no schema.org entities"
            raise AskSchemaError(f"The markup {cause}. Give sources that mark up things such as products or events.")
        tables += _nested_tables(census, TablePlan(tuple(tables), frozenset(), {}, also_held))
        tables = _with_lasting(tables, lasting, vocabulary)
    plan = TablePlan(tuple(tables), frozenset(), {}, also_held)
    holders = {name: plan.table_of(name, vocabulary) for name in census.classes}
    links: dict[tuple[str, str], str] = {}
    for (outer, key, inner), _ in census.nested.most_common():
        if (source := holders[outer]) and (target := plan.table_of(inner, vocabulary)):
            links.setdefault((source, key), target)
    default = "not in the domain's list of tables" if wanted else "part of the pages, not their subject"
    dropped = [
        Dropped(n, count, reasons.get(n, default)) for n, count in census.classes.most_common() if not holders[n]
    ]
    dependent = set(tables).difference(holders.values())
    dependent -= {table.name for table in lasting if not table.dependent}
    return replace(plan, dependent=frozenset(dependent), links=links), dropped


def _with_lasting(tables: list[str], lasting: tuple[Table, ...], vocabulary: Vocabulary) -> list[str]:
    """The lasting tables in their old order, under today's names, then the new ones."""
    kept = []
    for table in lasting:
        root = family(table.name, vocabulary)
        successors = [name for name in tables if family(name, vocabulary) == root]
        kept.append(successors[0] if successors and table.name not in tables else table.name)
    return list(dict.fromkeys(kept + tables))


def _spelt(wanted: str, index: int, census: Census, lasting: tuple[Table, ...]) -> str:
    seen = {*census.classes, *(inner for _, _, inner in census.nested), *(table.name for table in lasting)}
    valid = {above.lower(): above for name in seen for above in lineage(name, census.vocabulary)}
    if wanted.lower() not in valid:
        raise OverrideError("tables", index, f"The data has no {wanted!r}. {nearest_name(wanted, seen)}")
    return valid[wanted.lower()]


def _subjects(census: Census, reasons: dict[str, str], lasting: tuple[Table, ...]) -> list[list[str]]:
    """The classes of each table of top-level entities, largest first. `reasons` gets why other classes have none."""
    vocabulary = census.vocabulary
    families: dict[str, list[str]] = defaultdict(list)
    for name, _ in census.classes.most_common():
        if role(name, vocabulary) > Role.FURNITURE:
            families[family(name, vocabulary)].append(name)
    sizes = {root: census.distinct(classes) for root, classes in families.items()}

    def drop(roots: Iterable[str], reason: str) -> None:
        for root in set(roots).difference(family(table.name, vocabulary) for table in lasting):
            reasons.update(dict.fromkeys(families.pop(root), reason))

    def is_thin(root: str) -> bool:
        rows = sum(census.classes[name] for name in families[root])
        details = sum(census.details[name] for name in families[root])
        return role(root, vocabulary) is Role.ACCESSORY and details < DESCRIBED * rows

    if census.classes["FAQPage"] and not census.classes["QAPage"]:
        questions = [root for root, classes in families.items() if "Question" in classes]
        if any(role(root, vocabulary) >= Role.WRAPPER for root in families):
            drop(questions, "an FAQ, which is searched beside the tables")
    drop(_companions(census, {root: sizes[root] for root in families}), "shares its pages with their real subject")
    if any(not is_thin(root) and sizes[root] >= min(FEW, *sizes.values()) for root in families):
        best = max(sizes[root] for root in families if not is_thin(root))
        drop((root for root in families if is_thin(root) and sizes[root] < 10 * best), "little more than names")
    # Reviews are about something else, which comes first.
    order = sorted(families, key=lambda root: (root == "Review", -sizes[root], -role(root, vocabulary), root))
    largest = sizes[order[0]] if order else 0
    least = min(ENOUGH, max(FEW, largest // 50)) if largest >= 2 * FEW else 1
    drop((root for root in order[1:] if sizes[root] < least), "too few to ask about")
    drop([root for root in order if root in families][MAX_TABLES:], f"not among the {MAX_TABLES} largest tables")
    return [families[root] for root in order if root in families]


def _companions(census: Census, sizes: dict[str, int]) -> list[str]:
    """The families that mostly appear beside a weightier one, as an author box or an article round a recipe does."""
    vocabulary = census.vocabulary
    seen, beside = Counter[str](), Counter[str]()
    for classes in census.pages.values():
        roots = [root for name in classes if (root := family(name, vocabulary)) in sizes]
        for root in roots if len(classes) <= LISTING_SIZE else ():
            hosts = (other for other in roots if role(other, vocabulary) > role(root, vocabulary) and other != "Review")
            seen[root] += 1
            beside[root] += any(sizes[host] >= min(FEW, sizes[root]) for host in hosts)
    return [root for root in seen if 2 * beside[root] > seen[root]]


def _without_strays(classes: list[str], census: Census, reasons: dict[str, str]) -> Counter[str]:
    """A family's entities by class, but for a stray one: the site's own LocalBusiness among restaurants."""
    is_large = census.distinct(classes) >= ENOUGH
    above = census.vocabulary.ancestors(classes[0])
    strays = [name for name in classes if is_large and name in above and census.distinct([name]) == 1]
    reasons.update(dict.fromkeys(strays, "too few to ask about"))
    return Counter({name: census.distinct([name]) for name in classes if name not in strays})


def _nested_tables(census: Census, plan: TablePlan) -> list[str]:
    """The tables of things that are described in full inside other rows, as reviews are."""
    vocabulary = census.vocabulary
    families: dict[str, Counter[str]] = defaultdict(Counter)
    mentions = Counter[str]()
    for (outer, key, inner), count in census.nested.items():
        is_varied = len(census.nested_names[inner]) >= FEW or vocabulary.is_a(inner, "Review")
        is_candidate = is_varied and (role(inner, vocabulary) is Role.SUBJECT or key == "itemReviewed")
        if is_candidate and plan.table_of(outer, vocabulary) and not plan.table_of(inner, vocabulary):
            families[family(inner, vocabulary)][inner] += census.described[outer, key, inner]
            mentions[family(inner, vocabulary)] += count
    kept = [root for root, seen in families.items() if seen.total() >= max(2, mentions[root] / 2)]
    kept.sort(key=lambda root: (-families[root].total(), root))
    return sorted(common_class(list(families[root]), vocabulary) for root in kept[: MAX_TABLES // 2])
