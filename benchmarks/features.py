"""Each feature's time through Python, the command line and HTTP, on a tiny invented site and on a large one.

Every question is asked once through each, with values drawn by `--seed`. The two sites share one parser.
"""

import argparse
import json
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from statistics import median

from askschema import Agent
from benchmarks.large_site import values_to_ask, write_site
from benchmarks.serving import get, send, serving

ASKSCHEMA = (sys.executable, "-m", "pipeline.cli")
TINY = 40  # products
ROUNDS = 15
# A feature's question. One with a slash is a conversation, whose last turn is timed.
QUESTIONS = {
    "Words": "{quality} {noun}",
    "Words with a bound": "{quality} {noun} under ${price}",
    "A misspelt word": "{misspelt}",
    "Near misses": "{noun} for a rainy picnic",
    "The cheapest of a thing": "cheapest {color} {noun}",
    "Leaving out": "{noun} without {material}",
    "Like a row": "something like the {name}",
    "A quotation": "how do I clean the {name}?",
    "The FAQ": "can I send my {noun} back?",
    "A variant in stock": "do you have the {name} in {size}?",
    "Groups": "which brand has the most products under ${price}?",
    "Groups' averages": "average price of {color} products by material",
    "Comparing with a row": "products cheaper than the {name}",
    "Side by side": "compare the {name} and the {other}",
    "A follow-up": "{material} {noun}/only under ${price}",
    "What is new": "what's new under ${price}?",
    "Events": "events this weekend under ${price}",
    "Opening hours": "stores in {city} open after {hour} pm",
    "Unsure": "who invented the {noun} and why?",
}
LISTING = '@Product() filter _words =~ "{noun}" && offers.price <= {price}$usd;'
OVER_HTTP: dict[str, tuple[str, dict[str, str]]] = {
    "The page's answer": ("/api/ask", {"q": "{color} {noun} under ${price}", "view": "true"}),
    "Refinements": ("/api/refine", {"program": LISTING}),
    "Completions": ("/api/suggest", {"q": "{typed}"}),
    "A feed": ("/feed", {"program": LISTING}),
    "NLWeb": ("/ask", {"query": "{material} {noun} under ${price}"}),
}


def built_agent(outputs: Path, products: int) -> Path:
    """The dump keeps its path, so that the second size needs no training."""
    kept = outputs / f"features-{products}"
    if not kept.exists():
        outputs.mkdir(parents=True, exist_ok=True)
        write_site(outputs / "features.jsonl", products)
        build = ("build", "features", "--source", outputs / "features.jsonl", "--outputs", outputs)
        subprocess.run([*ASKSCHEMA, *build], check=True, stdout=subprocess.DEVNULL)
        shutil.copytree(outputs / "features" / "agent", kept)
    return kept


def milliseconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    started = time.perf_counter()
    work(*arguments, **options)
    return 1000 * (time.perf_counter() - started)


@contextmanager
def piped(folder: Path) -> Iterator[Callable[[str], object]]:
    """A function that puts a line to a running `askschema ask`."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*ASKSCHEMA, "ask", folder, "--json"], text=True, **pipes) as process:

        def say(line: str) -> object:
            print(line, file=process.stdin, flush=True)
            return line and json.loads(process.stdout.readline())

        yield say


def time_question(turns: Sequence[str], agent: Agent, say: Callable[[str], object], port: int) -> tuple[float, ...]:
    *earlier, question = turns
    previous = agent.ask(earlier[0]).program if earlier else ""
    for line in ("", *earlier):
        say(line)
    return (
        milliseconds(agent.ask, question, previous=previous),
        milliseconds(say, question),
        1000 / send(port, [get("/api/ask", q=question, previous=previous)])[0],
    )


def measure(folder: Path, products: int, seed: int) -> dict[str, str]:
    """Each feature's median milliseconds, as a table's cell."""
    random, cells = Random(seed), {}
    with closing(Agent.load(folder)) as agent, piped(folder) as say, serving(str(folder)) as port:
        for feature, template in QUESTIONS.items():
            asked = [template.format(**values_to_ask(products, random)).split("/") for _ in range(ROUNDS)]
            times = zip(*(time_question(turns, agent, say, port) for turns in asked), strict=True)
            cells[feature] = " / ".join(f"{median(each):.0f}" for each in times)
        for feature, (path, parameters) in OVER_HTTP.items():
            drawn = [values_to_ask(products, random) for _ in range(ROUNDS)]
            requests = [
                get(path, **{key: text.format(**values) for key, text in parameters.items()}) for values in drawn
            ]
            cells[feature] = f"{median(1000 / send(port, [request])[0] for request in requests):.0f} over HTTP"
    command = [*ASKSCHEMA, "ask", folder, "kettle under $90"]
    starts = [milliseconds(subprocess.run, command, check=True, capture_output=True) for _ in range(3)]
    return cells | {"`askschema ask`, from process start": f"{median(starts):.0f}"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--products", type=int, default=100_000, help="of the large site")
    parser.add_argument("--outputs", type=Path, default=Path("outputs"), help="keeps the agents, as features-N")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    sizes = (TINY, given.products)
    folders = [built_agent(given.outputs.resolve(), size) for size in sizes]
    tiny, large = (measure(folder, size, given.seed) for folder, size in zip(folders, sizes, strict=True))
    print(f"| Python / command line / HTTP, ms | {TINY} products | {given.products:,} |\n| --- | --- | --- |")
    for feature in tiny:
        print(f"| {feature} | {tiny[feature]} | {large[feature]} |")


if __name__ == "__main__":
    main()
