"""Search at 1,000,000 invented products, beside the same at a tenth of that.

python -m benchmarks.search_scale [--rows N]
"""

import argparse
import random
import resource
import statistics
import tempfile
import time
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

from tokenizers import Tokenizer

from askschema.answers import respond
from askschema.records import Price, Record
from askschema.schema import Field, Kind, Schema, Table
from askschema.search.embedder import TOKENIZER_FILE
from askschema.search.writer import write_search_index
from askschema.store import Store, write_store
from askschema.thingtalk import read_program
from benchmarks.store_scale import in_new_process, print_against_tenth
from pipeline.domain.settings import Models
from pipeline.embedding import export_embedder

FIELDS = (
    Field("id", Kind.NAME, "name"),
    Field("category", Kind.TEXT, "category"),
    Field("description", Kind.PROSE, "description"),
    Field("sku", Kind.CODE, "sku"),
    Field("offers.price", Kind.MONEY, "price", unit="usd"),
)
SCHEMA = Schema("org.schema.Product", (Table("Product", "product", "products", FIELDS),))
CATEGORIES = 300
SEARCHES = 100


def vocabulary(embedder: Path) -> list[str]:
    """English words, the commonest first."""
    pieces = Tokenizer.from_file(str(embedder / TOKENIZER_FILE)).get_vocab()
    return [word for word in sorted(pieces, key=pieces.__getitem__) if word.isalpha() and len(word) > 4][300:]


def invent(words: list[str], count: int) -> Iterator[Record]:
    """Products whose words follow Zipf's law. A name ends with its category."""
    rng, weights = random.Random(0), list(accumulate(1 / rank for rank in range(10, len(words) + 10)))
    for key in range(count):
        category, *own = rng.choice(words[:CATEGORIES]), *rng.choices(words, cum_weights=weights, k=23)
        cells = {
            "id": [" ".join([*own[:3], category]).title()],
            "category": [category],
            "description": [" ".join(own[3:])],
            "sku": [f"SKU{key:08}"],
            "offers.price": [Price(rng.randint(100, 20_000) / 100, "usd")],
        }
        yield Record("Product", key, cells, f"https://shop.example/{key}", "{}")


def build_store(folder: Path, count: int) -> tuple[float, ...]:
    write_store(folder / "store", SCHEMA, invent(vocabulary(folder / "embedder"), count))
    return ()


def build_index(folder: Path, name: str, earlier: Path | None) -> tuple[float, float]:
    """CPU seconds, and peak memory in GB."""
    started = time.process_time()
    with Store(folder / "store", SCHEMA) as store:
        write_search_index(
            folder / name,
            SCHEMA,
            lambda table: (row.cells for row in store.rows(table.name)),
            folder / "embedder",
            earlier=earlier,
        )
    return time.process_time() - started, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def ask(folder: Path) -> tuple[float, float]:
    """The median and the slowest tenth, in milliseconds, of searches for the last one to three words of a name."""
    rng, times = random.Random(1), []
    with Store(folder / "store", SCHEMA, search_index=folder / "search") as store:
        for record in invent(vocabulary(folder / "embedder"), SEARCHES):
            words = " ".join(str(record.cells["id"][0]).split()[-rng.randint(1, 3) :])
            query = read_program(
                f'@Product() filter _words =~ "{words}" && offers.price <= {rng.randint(20, 150)}$usd;'
            )
            started = time.perf_counter()
            respond(store, query)
            times.append(time.perf_counter() - started)
    return statistics.median(times) * 1e3, statistics.quantiles(times, n=10)[-1] * 1e3


def measure(folder: Path, count: int) -> tuple[float, ...]:
    export_embedder(Models().embedding, folder / "embedder")
    in_new_process(build_store, folder, count)
    built = in_new_process(build_index, folder, "search", None)
    refreshed = in_new_process(build_index, folder, "refreshed", folder / "search")
    return *built, refreshed[0], *in_new_process(ask, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    large, figures = parser.parse_args().rows, []
    for count in (large, large // 10):
        with tempfile.TemporaryDirectory() as folder:
            figures.append(measure(Path(folder), count))
    rows = (
        "index, CPU s",
        "index, peak GB",
        "refresh, CPU s",
        "median search with a bound, ms",
        "slowest tenth from, ms",
    )
    print_against_tenth(f"Search of {large:,} rows against {large // 10:,}", rows, figures)


if __name__ == "__main__":
    main()
