"""Invented rows of every kind of field, and programs over them."""

import random
from datetime import datetime

from hypothesis import strategies as st

from askschema.english import WEEKDAYS
from askschema.records import Link, Opening, Place, Price, Range, Record, Variant
from askschema.schema import PRICE_LEVELS, Field, Kind, Schema, Table
from askschema.thingtalk import ast
from askschema.thingtalk.trees import all_of, any_of, filtered
from askschema.values.intervals import seconds_of

NOW = datetime(2024, 3, 13, 22, 30)  # a Wednesday
HERE = (45.76, 4.84)
WORDS = ("amber", "birch", "cobalt", "dune", "fjord")
CITIES = {"Lyon": (45.75, 4.85), "Villeurbanne": (45.77, 4.88), "Grenoble": (45.17, 5.72)}
DATES = ("2023", "2024", "2024-02", "2024-03", "2024-02-29", "2024-03-11", "2024-03-13", "2024-03-15", "2024-03-18")
DATES += ("2024-03-13T09:00:00", "2024-03-13T23:00:00+02:00", "2023-12-31T23:59:59")
AMOUNTS = (0, 1, 2.5, 4, 5)
STOCK = ("InStock", "LimitedAvailability", "OutOfStock", "SoldOut", "PreOrder")
VARYING = ("offers.price", "offers.availability", "color", "wait")
SEASONS = ((None, None),) * 4 + (("2024-03-01", "2024-03-14"), ("2024-03-13", "2024-03-13"), ("2024-03-16", None))

SHOP = Table(
    "Shop",
    "shop",
    "shops",
    (
        Field("id", Kind.NAME, "name"),
        Field("tags", Kind.TEXT, "tag", many=True),
        Field("owner", Kind.ENTITY, "owner", target="Person"),
        Field("rating", Kind.RATING, "rating", scale=5),
        Field("sizes", Kind.NUMBER, "size", many=True),
        Field("wait", Kind.MEASURE, "wait", unit="s"),
        Field("fee", Kind.MONEY, "fee", unit="usd"),
        Field("rents", Kind.MONEY, "rent", many=True, unit="usd"),
        Field("offers.price", Kind.MONEY, "price", unit="usd"),
        Field("offers.availability", Kind.ENUM, "availability", many=True, members=STOCK),
        Field("color", Kind.TEXT, "color", many=True),
        Field("petsAllowed", Kind.BOOLEAN, "pets allowed"),
        Field("status", Kind.ENUM, "status", many=True, members=("Open", "OpenSoon", "Shut")),
        Field("priceRange", Kind.PRICE_LEVEL, "price range", members=PRICE_LEVELS),
        Field("foundingDate", Kind.DATE, "founding date"),
        Field("sales", Kind.DATE, "sale", many=True),
        Field("lastOrder", Kind.TIME, "last order"),
        Field("geo", Kind.PLACE, "address"),
        Field("branches", Kind.PLACE, "branch", many=True),
        Field("openingHours", Kind.HOURS, "opening hours", many=True),
        Field("review", Kind.LINK, "review", many=True, target="Review"),
        Field("parent", Kind.LINK, "parent", target="Shop"),
    ),
)
REVIEW = Table(
    "Review",
    "review",
    "reviews",
    (
        Field("id", Kind.CODE, "name"),
        Field("author", Kind.ENTITY, "author", target="Person"),
        Field("rating", Kind.RATING, "rating", scale=5),
    ),
    dependent=True,
)
SCHEMA = Schema("org.schema.Shop", (SHOP, REVIEW))
SHOPS, REVIEWS = (ast.Source(SCHEMA.namespace, table.name) for table in SCHEMA.tables)
_SIZES = {"Shop": 45, "Review": 30}


def invent_records(seed: int) -> list[Record]:
    rng = random.Random(seed)

    def cell(field: Field):
        value = single(field)
        if field.kind not in (Kind.NUMBER, Kind.MEASURE, Kind.MONEY) or rng.random() < 0.75:
            return value
        if field.kind is Kind.MONEY:
            return Range(value, value._replace(amount=value.amount + 2))
        return rng.choice((Range(value, value * 2 + 1), Range(None, value), Range(value, None)))

    def single(field: Field):
        match field.kind:
            case Kind.NAME | Kind.TEXT | Kind.ENTITY:
                return " ".join(rng.sample(WORDS, rng.randint(1, 2))).title()
            case Kind.MONEY:
                return Price(
                    rng.choice(AMOUNTS), rng.choice(("usd",) if field.name in VARYING else ("usd", "usd", "eur", "cad"))
                )
            case Kind.PLACE:
                city, (latitude, longitude) = rng.choice(list(CITIES.items()))
                return Place(city=city, country="FR", latitude=latitude + rng.random() / 50, longitude=longitude)
            case Kind.HOURS:
                opens = rng.choice((0, 540, 1080))
                return Opening(rng.randrange(7), opens, opens + rng.choice((0, 180, 480, 1440)), *rng.choice(SEASONS))
            case Kind.LINK:
                return Link(rng.choice((None, *range(100, 100 + _SIZES[field.target]))), None)
        choices = {Kind.BOOLEAN: (True, False), Kind.DATE: DATES, Kind.TIME: ("09:00", "12:00", "21:30")}
        choices[Kind.MEASURE] = (30, 60, 90, 3600)
        return rng.choice(field.members or choices.get(field.kind, AMOUNTS))

    def cells(table: Table):
        present = (field for field in table.fields if field.kind is not Kind.CODE and rng.random() < 0.8)
        return {
            f.name: list(dict.fromkeys(cell(f) for _ in range(rng.randint(1, 4) if f.many else 1))) for f in present
        }

    def record(table: Table, key: int) -> Record:
        own, variants = cells(table), []
        if table is SHOP and rng.random() < 0.6:
            names = [*VARYING[:2], *rng.sample(VARYING[2:], rng.randrange(3))]
            second = seconds_of(NOW)
            for times in [(None, None), *rng.choices([(None, None)] * 4 + [(None, second), (second, None)], k=3)]:
                values = {name: [cell(SHOP.by_name[name])] if rng.random() < 0.9 else [] for name in names}
                variants.append(Variant(values, None, *times))
            for name in names:
                every = list(dict.fromkeys(value for variant in variants for value in variant.cells[name]))
                own[name] = every if SHOP.by_name[name].many else every[:1]
        own = {name: values for name, values in own.items() if values}
        return Record(table.name, key, own, f"https://shop.example/{table.name}/{key}", "{}", variants)

    return [record(table, key) for table in SCHEMA.tables for key in range(100, 100 + _SIZES[table.name])]


def _values(field: Field, rng: random.Random) -> ast.Value:
    amount, time = rng.choice(AMOUNTS), ast.Time(*rng.choice(((1, 0), (9, 0), (12, 0), (21, 30), (0, 0))))
    days = [ast.Weekday(rng.choice(WEEKDAYS)), ast.Date(2024, 3, 13), ast.Now()]
    edge = ast.Edge(rng.choice(("start", "end")), rng.choice(("day", "week", "mon", "year")))
    step = ast.Measure(1, rng.choice(("day", "mon", "year")))
    dates = [
        *days,
        edge,
        ast.Date(2024),
        ast.Date(2024, 2),
        ast.Sum(rng.choice((ast.Now(), edge)), rng.choice("+-"), step),
    ]
    places = [ast.Location(rng.choice(list(CITIES)).lower()), ast.Here()]
    return rng.choice(
        {
            Kind.NUMBER: [ast.Number(amount)],
            Kind.RATING: [ast.Number(amount)],
            Kind.MEASURE: [ast.Measure(1, "min"), ast.Sum(ast.Measure(1, "min"), "+", ast.Measure(30, "s"))],
            Kind.MONEY: [ast.Money(amount, "usd"), ast.Money(amount, "eur"), ast.Number(amount)],
            Kind.BOOLEAN: [ast.Boolean(True), ast.Boolean(False)],
            Kind.ENUM: list(map(ast.Member, field.members)),
            Kind.PRICE_LEVEL: list(map(ast.Member, field.members)),
            Kind.DATE: dates,
            Kind.TIME: [time],
            Kind.HOURS: [*days, time, time],
            Kind.PLACE: places,
        }.get(field.kind, [ast.Text(word) for word in (*WORDS, "zzz")])
    )


_BOUNDED = (Kind.NUMBER, Kind.RATING, Kind.MEASURE, Kind.MONEY, Kind.PRICE_LEVEL, Kind.DATE, Kind.TIME)


def _comparison(field: Field, name: str, rng: random.Random) -> ast.Compare:
    if rng.random() < 0.15:
        return ast.Compare("in_array", ast.Property(name), ast.Array((_values(field, rng), _values(field, rng))))
    if field.kind is Kind.HOURS and rng.random() < 0.3:
        return ast.Compare(
            rng.choice((">=", "<=")), ast.Property(name), ast.Time(*rng.choice(((1, 0), (9, 0), (21, 0))))
        )
    operator = rng.choice((">=", "<=", "==")) if field.kind in _BOUNDED else "contains" if field.many else "=="
    return ast.Compare(operator, ast.Property(name), _values(field, rng))


def _tree(leaf, rng: random.Random, depth: int) -> ast.Condition:
    roll = rng.random()
    if depth == 0 or roll < 0.3:
        return ast.Not(leaf()) if rng.random() < 0.3 else leaf()
    if roll < 0.4:
        return ast.Not(_tree(leaf, rng, depth - 1))
    return (all_of if roll < 0.75 else any_of)([_tree(leaf, rng, depth - 1) for _ in range(2)])


def _count(rng: random.Random) -> ast.Count:
    field = rng.choice([f for f in SHOP.fields if f.kind is not Kind.HOURS])
    inner = field.kind is not Kind.LINK and rng.random() < 0.5
    return ast.Count(
        ast.Property(field.name), _tree(lambda: _comparison(field, "value", rng), rng, 1) if inner else None
    )


def _distance(rng: random.Random) -> ast.Distance:
    return ast.Distance(ast.Property(rng.choice(("geo", "branches"))), ast.Here())


def _linked(table: Table, rng: random.Random) -> ast.Condition:
    name, review, parent, rating = map(ast.Property, ("id", "review", "parent", "rating"))
    shops, reviews = (ast.Filter(s, _condition(t, rng, 0, links=False)) for s, t in ((SHOPS, SHOP), (REVIEWS, REVIEW)))
    top = ast.Slice(ast.Sort(shops, rating, True), 1, 5)
    if table is REVIEW:
        return rng.choice(
            (
                ast.Compare("in_array", name, ast.Exists(ast.Project(rng.choice((shops, top)), (review,)))),
                ast.Exists(filtered(shops, ast.Compare("contains", review, name))),
                ast.Compare("==", ast.Property("author"), ast.Exists(ast.Project(shops, (ast.Property("owner"),)))),
            )
        )
    own = ast.Compare("in_array", name, review)
    return rng.choice(
        (
            ast.Exists(filtered(reviews, own)),
            ast.Exists(ast.Filter(REVIEWS, all_of([own, ast.Compare(">=", rating, rating)]))),
            ast.Exists(filtered(rng.choice((shops, top)), ast.Compare("==", name, parent))),
            ast.Compare("contains", review, ast.Exists(ast.Project(reviews, (name,)))),
            ast.Compare("==", parent, ast.Exists(ast.Project(shops, (name,)))),
            ast.Compare(rng.choice((">=", "==")), ast.Property("sizes"), rating),
        )
    )


def _condition(table: Table, rng: random.Random, depth: int, links: bool = True) -> ast.Condition:
    # Few fields at a time, so that tests of one field meet in a conjunction.
    fields = rng.sample([field for field in table.fields if field.kind not in (Kind.LINK, Kind.CODE)], 2)
    if table is SHOP and rng.random() < 0.3:
        fields = [SHOP.by_name[name] for name in rng.sample(VARYING, 3)]

    def leaf() -> ast.Condition:
        roll, bound = rng.random(), rng.choice((">=", "<="))
        if roll < 0.15 and links:
            return _linked(table, rng)
        if roll > 0.9 and table is SHOP:
            return ast.Compare(rng.choice((bound, "==")), _count(rng), ast.Number(rng.randrange(3)))
        if roll > 0.85 and table is SHOP:
            return ast.Compare(bound, _distance(rng), ast.Measure(rng.choice((1, 3, 50)), "km"))
        field = rng.choice(fields[:1] * 2 + fields)
        return _comparison(field, field.name, rng)

    return _tree(leaf, rng, depth)


def invent_program(seed: int) -> ast.Query:
    rng = random.Random(seed)
    table, query = rng.choice(((SHOP, SHOPS),) * 5 + ((REVIEW, REVIEWS),))
    query = ast.Filter(query, _condition(table, rng, rng.randrange(4)))
    operands = [ast.Property(field.name) for field in table.fields if field.kind in _BOUNDED]
    operands += [_count(rng), _distance(rng)] if table is SHOP else []
    if rng.random() < 0.05 and table is SHOP:
        return ast.Filter(
            ast.Join(query, REVIEWS), ast.Compare("contains", *map(ast.Property, ("first.review", "second.id")))
        )
    if rng.random() < 0.5:
        query = ast.Sort(query, rng.choice(operands), rng.random() < 0.5)
        if rng.random() < 0.5:
            query = ast.Slice(query, rng.randint(1, 3), rng.choice((1, 3, 20)))
            query = ast.Filter(query, _condition(table, rng, 0)) if rng.random() < 0.2 else query
    roll = rng.random()
    if roll < 0.15:
        amounts = [
            o for o in operands if getattr(o, "name", "") not in ("foundingDate", "sales", "lastOrder", "priceRange")
        ]
        return ast.Aggregate(query, rng.choice(("sum", "avg", "min", "max")), rng.choice(amounts))
    if roll < 0.2:
        return ast.Aggregate(query, "count")
    asked = rng.sample([*operands, *(ast.Property(field.name) for field in table.fields)], rng.randint(1, 2))
    return ast.Project(query, tuple(dict.fromkeys(asked))) if roll < 0.5 else query


programs = st.integers(0, 2**32).map(invent_program)
