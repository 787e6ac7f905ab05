"""A chain of shops of any size: products with variants, events, branches and an FAQ. All of it is invented."""

import json
from collections.abc import Iterator
from datetime import datetime, timedelta
from itertools import product as combinations
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.invented_sites import GOODS, HAPPENINGS

Json = dict[str, Any]

NOUNS = [(category, noun) for category, nouns in GOODS.items() for noun in nouns]
MADE_UP = ["".join(parts).title() for parts in combinations("bdfgklmnprstv", "aeiou", "lmnrt", "aeiou", "nrsx")]
BRANDS = [f"{word}field" for word in MADE_UP[::43]]
QUALITIES = "waterproof foldable handmade lightweight quiet cordless stackable insulated adjustable recycled".split()
COLORS, SIZES = ("Black", "White", "Red", "Green", "Blue"), ("S", "M", "L", "XL")
MATERIALS = ("Steel", "Oak", "Canvas", "Glass", "Leather", "Wool")
CITIES = ("Austin", "Seattle", "Denver", "Boston", "Chicago")
FAQ = {
    "Can I send something back?": "Within 30 days, for a full refund.",
    "How long does delivery take?": "Two to four working days.",
    "Which cards do you accept?": "All the usual ones.",
}


def product_name(number: int) -> str:
    return f"{MADE_UP[number * 37 % len(MADE_UP)]} {NOUNS[(number + number // len(MADE_UP)) % len(NOUNS)][1]}"


def _offer(random: Random) -> Json:
    stock = random.choice(("InStock", "InStock", "OutOfStock"))
    return {"@type": "Offer", "price": random.randint(800, 30_000) / 100, "priceCurrency": "USD", "availability": stock}


def _product(number: int, random: Random) -> Json:
    name, (one, other) = product_name(number), random.sample(QUALITIES, 2)
    row: Json = {
        "@type": "Product",
        "name": name,
        "description": f"It is {one} and {other}. Wipe it with a damp cloth. It comes boxed, with a spare part.",
        "sku": f"HX-{100_000 + number}",
        "brand": {"@type": "Brand", "name": random.choice(BRANDS)},
        "category": next(category for category, noun in NOUNS if name.endswith(noun)),
        "material": random.choice(MATERIALS),
        "aggregateRating": {"ratingValue": random.randint(28, 50) / 10, "reviewCount": random.randint(1, 400)},
    }
    if number % 5:
        return row | {"color": random.choice(COLORS), "offers": _offer(random)}
    options = [{"color": random.choice(COLORS), "size": size, "offers": _offer(random)} for size in SIZES]
    return row | {"@type": "ProductGroup", "hasVariant": [{"@type": "Product", **option} for option in options]}


def _event(number: int, random: Random) -> Json:
    start = datetime.now().replace(hour=random.choice((11, 19)), minute=0, second=0, microsecond=0)
    start += timedelta(days=random.randint(-10, 60))
    return {
        "@type": "Event",
        "name": f"{random.choice(MADE_UP)} {random.choice(HAPPENINGS['EducationEvent'])}",
        "startDate": start.isoformat(),
        "endDate": (start + timedelta(hours=2)).isoformat(),
        "offers": _offer(random),
    }


def _branch(number: int, random: Random) -> Json:
    address = {"streetAddress": f"{number + 1} Mill Road", "addressLocality": random.choice(CITIES)}
    return {
        "@type": "Store",
        "name": f"{random.choice(MADE_UP)} Corner",
        "address": {"@type": "PostalAddress", "addressCountry": "US", **address},
        "openingHours": [f"Mo-Fr 0{random.randint(6, 9)}:00-{random.randint(17, 22)}:00", "Sa 10:00-16:00"],
    }


def _entities(products: int) -> Iterator[Json]:
    random, others = Random(0), max(20, products // 10)
    for make, count in ((_product, products), (_event, others), (_branch, others)):
        yield from (make(number, random) for number in range(count))
    questions = [{"@type": "Question", "name": asked, "acceptedAnswer": {"text": said}} for asked, said in FAQ.items()]
    yield {"@type": "FAQPage", "mainEntity": questions}


def write_site(path: Path, products: int) -> None:
    """With a tenth as many events, and as many branches as events."""
    with path.open("w", encoding="utf-8") as file:
        for number, entity in enumerate(_entities(products)):
            common = {"@context": "https://schema.org", "url": f"https://chain.example/{number}"}
            print(json.dumps(common | entity), file=file)


def values_to_ask(products: int, random: Random) -> dict[str, object]:
    """For the blanks of a question."""
    name, other = (product_name(5 * random.randrange(products // 5)) for _ in range(2))  # these have variants
    noun = random.choice(NOUNS)[1].lower()
    lists = {"quality": QUALITIES, "color": COLORS, "size": SIZES, "material": MATERIALS, "city": CITIES}
    return {key: random.choice(values).lower() for key, values in lists.items()} | {
        "name": name,
        "other": other,
        "noun": noun,
        "misspelt": noun[:2] + noun[3:],
        "typed": name[: random.randint(2, 8)],
        "price": random.randint(40, 250),
        "hour": random.randint(6, 9),
    }
