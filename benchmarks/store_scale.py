"""The store at 1,000,000 invented entities, beside the same at a tenth of that.

python -m benchmarks.store_scale [--entities N]
"""

import argparse
import json
import multiprocessing
import random
import resource
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

from askschema.answers import respond
from askschema.records import Cell, Link, Opening, Place, Record
from askschema.schema import PRICE_LEVELS, Field, Kind, Schema, Table
from askschema.store import Store, write_store
from askschema.thingtalk import read_program

WORDS = ["".join(parts) for parts in product("bdfgklmnprstv", "aeiou", "lmnrt", "aeiou", ("", "n", "r", "la", "mo"))]
CUISINES = WORDS[::97]
CITIES = [("Austin", "TX", 30.27, -97.74), ("Seattle", "WA", 47.61, -122.33), ("Denver", "CO", 39.74, -104.98)]
CITIES += [(word.title(), "OH", 25 + i % 23, -120 + i % 47) for i, word in enumerate(WORDS[3::41])]
REVIEWS = 3  # for each restaurant

RESTAURANT = (
    Field("id", Kind.NAME, "name"),
    Field("description", Kind.PROSE, "description"),
    Field("servesCuisine", Kind.TEXT, "cuisine", many=True),
    Field("geo", Kind.PLACE, "address"),
    Field("telephone", Kind.PHONE, "telephone"),
    Field("priceRange", Kind.PRICE_LEVEL, "price range", members=PRICE_LEVELS),
    Field("rating", Kind.RATING, "rating", scale=5),
    Field("openingHours", Kind.HOURS, "opening hours", many=True),
    Field("acceptsReservations", Kind.BOOLEAN, "accepts reservations"),
    Field("review", Kind.LINK, "review", many=True, target="Review"),
)
REVIEW = (
    Field("id", Kind.CODE, "name"),
    Field("author", Kind.ENTITY, "author", target="Person"),
    Field("rating", Kind.RATING, "rating", scale=5),
    Field("datePublished", Kind.DATE, "date published"),
)
SCHEMA = Schema(
    "org.schema.Restaurant",
    (Table("Restaurant", "restaurant", "restaurants", RESTAURANT), Table("Review", "review", "reviews", REVIEW)),
)
PROGRAMS = (
    'T filter servesCuisine =~ "{cuisine}"',
    'T filter servesCuisine =~ "{cuisine}" && geo == new Location("{city}") && rating >= 4',
    '[telephone] of T filter id =~ "{word}"',
    '[geo] of T filter id =~ "{word}x {cuisine}"',
    'T filter geo == new Location("{word} street in {city}")',
    'sort(rating desc of T filter geo == new Location("{city}"))[1]',
    "T filter priceRange == enum cheap && geo == $location.current_location",
    "sort(distance(geo, $location.current_location) asc of T)[1 : 3]",
    'T filter contains(openingHours, new Time(21, 30)) && servesCuisine =~ "{cuisine}"',
    "count(T filter acceptsReservations == true && !(rating <= 4))",
    'avg(rating of T filter servesCuisine =~ "{cuisine}")',
    'T filter any(@Review() filter in_array(id, review) && author =~ "{word}")',
    '@Review() filter in_array(id, any([review] of T filter id =~ "{word}"))',
)


def invent(restaurants: int, reviewed: int) -> Iterator[Record]:
    """The restaurants, of which the first `reviewed` have reviews."""
    rng = random.Random(0)

    def words(count: int) -> str:
        return " ".join(rng.choices(WORDS, k=count)).title()

    for key in range(restaurants):
        city, state, latitude, longitude = rng.choice(CITIES)
        point = latitude + rng.gauss(0, 0.05), longitude + rng.gauss(0, 0.05)
        reviews = range(key * REVIEWS, (key + 1) * REVIEWS) if key < reviewed else ()
        cells: dict[str, list[Cell]] = {
            "id": [words(2)],
            "description": [words(12)],
            "servesCuisine": list(rng.sample(CUISINES, 2)),
            "geo": [Place(None, f"{key % 999} {words(1)} St", city, state, f"{key % 9000 + 10000}", "US", *point)],
            "telephone": [f"+1{2000000000 + key}"],
            "priceRange": [rng.choice(PRICE_LEVELS)],
            "rating": [rng.randint(10, 50) / 10],
            "openingHours": [Opening(day, 660, rng.choice((900, 1320, 1500))) for day in range(rng.randint(5, 7))],
            "acceptsReservations": [rng.random() < 0.5],
            "review": [Link(review, None) for review in reviews],
        }
        url = f"https://eat.example/{key}"
        yield Record("Restaurant", key, cells, url, json.dumps(cells))
        for review in reviews:
            cells = {"author": [words(2)], "rating": [rng.randint(1, 5)], "datePublished": [f"20{key % 15 + 10}-03-14"]}
            yield Record("Review", review, cells, url, json.dumps(cells))


def build(path: Path, entities: int) -> tuple[float, float]:
    """CPU seconds without those of inventing the data, and peak memory in GB."""
    inventing = 0.0

    def timed(records: Iterator[Record]) -> Iterator[Record]:
        nonlocal inventing
        started = time.perf_counter()
        for record in records:
            inventing += time.perf_counter() - started
            yield record
            started = time.perf_counter()

    started = time.process_time()
    write_store(path, SCHEMA, timed(invent(entities, entities // 10)))
    return time.process_time() - started - inventing, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def ask(path: Path, rounds: int = 7) -> tuple[float, float, float]:
    """Milliseconds to open the store, and the median and the slowest tenth of answers, each with new values."""
    rng, started = random.Random(1), time.perf_counter()
    store = Store(path, SCHEMA)
    opening, times = time.perf_counter() - started, []
    for template in PROGRAMS * rounds:
        values = {"cuisine": rng.choice(CUISINES), "city": rng.choice(CITIES)[0], "word": rng.choice(WORDS)}
        query = read_program(template.format(**values).replace("T ", "@Restaurant() ").replace("T)", "@Restaurant())"))
        started = time.perf_counter()
        respond(store, query, near=CITIES[0][2:])
        times.append(time.perf_counter() - started)
    return opening * 1e3, statistics.median(times) * 1e3, statistics.quantiles(times, n=10)[-1] * 1e3


def in_new_process(function: Callable[..., tuple[float, ...]], *arguments: object) -> tuple[float, ...]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def print_against_tenth(title: str, rows: Sequence[str], figures: Sequence[Sequence[float]]) -> None:
    """`figures` are those at the full size, then those at a tenth of it."""
    for what, ours, baseline in zip(rows, *figures, strict=True):
        print(f"| {title}: {what} | {ours:.2f} | {baseline:.2f} | {ours / baseline:.1f}x |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entities", type=int, default=1_000_000, help="restaurants; a tenth have three reviews")
    large = parser.parse_args().entities
    figures = []
    for entities in (large, large // 10):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "store")
            figures.append((*in_new_process(build, path, entities), *in_new_process(ask, path)))
    rows = (
        "build, CPU s",
        "build, peak GB",
        "import DuckDB and open, ms",
        "median answer, ms",
        "slowest tenth from, ms",
    )
    print_against_tenth(f"Store of {large:,} entities against {large // 10:,}", rows, figures)


if __name__ == "__main__":
    main()
