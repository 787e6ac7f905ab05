"""Ranking and time over HTTP, beside BM25 and a real Meilisearch.

python -m benchmarks.search FOLDER [--meilisearch PROGRAM]

FOLDER holds site.jsonl.gz, with one entity a line, and cases.jsonl. A case has a `question`, the `relevant` rows as
gains by URL, and perhaps `price_below`. The baselines read no bounds, so they get the bare words and a filter.
"""

import argparse
import gzip
import json
import math
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import bm25s
import httpx
import numpy as np
import onnxruntime
import Stemmer

from askschema import Agent
from benchmarks.serving import get, send, serving

Json = dict[str, Any]
ROUNDS = 3
NAME_WEIGHT = 3


def ndcg(urls: Sequence[str], gains: dict[str, float]) -> float:
    def dcg(ranked: Sequence[float]) -> float:
        return sum(gain / math.log2(rank + 2) for rank, gain in enumerate(ranked[:10]))

    return dcg([gains.get(url, 0) for url in urls]) / dcg(sorted(gains.values(), reverse=True))


def score(cases: list[Json], results: list[list[str]], prices: dict[str, float]) -> float:
    """Mean nDCG@10, in %. A result that breaks its bound scores 0."""
    scores = [
        ndcg(urls, case["relevant"]) * all(prices[url] < case.get("price_below", math.inf) for url in urls)
        for case, urls in zip(cases, results, strict=True)
    ]
    return 100 * statistics.mean(scores)


def bare_words(case: Json, cases: list[Json]) -> str:
    """A case's words without its bound: the longest question without a bound that its own contains."""
    plain = (other["question"] for other in cases if "price_below" not in other)
    return max((words for words in plain if words in case["question"]), key=len, default=case["question"])


def bm25_results(rows: list[Json], cases: list[Json]) -> list[list[str]]:
    def tokens(texts: list[str]) -> Any:
        return bm25s.tokenize(texts, stemmer=Stemmer.Stemmer("english"), return_ids=False, show_progress=False)

    index, prices = bm25s.BM25(), np.array([row["price"] for row in rows])
    index.index(tokens([f"{row['name']} " * NAME_WEIGHT + row["description"] for row in rows]), show_progress=False)
    results = []
    for case, words in zip(cases, tokens([case["words"] for case in cases]), strict=True):
        scores = index.get_scores(words or [""]) * (prices < case.get("price_below", math.inf))
        results.append([rows[at]["url"] for at in np.argsort(-scores, kind="stable")[:10] if scores[at]])
    return results


@contextmanager
def meilisearch(program: str, rows: list[Json]) -> Iterator[int]:
    """The port of a server on loopback that has indexed the rows, with default settings and a filter on the price."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [program, "--no-analytics", "--http-addr", f"127.0.0.1:{port}", "--log-level", "OFF"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=httpx.HTTPTransport(retries=6)) as client,
    ):
        try:
            settings = {"searchableAttributes": ["name", "description"], "filterableAttributes": ["price"]}
            client.patch("/indexes/site/settings", json=settings).raise_for_status()
            documents = [row | {"id": at} for at, row in enumerate(rows)]
            task = client.post("/indexes/site/documents", json=documents).json()["taskUid"]
            while (status := client.get(f"/tasks/{task}").json()["status"]) in ("enqueued", "processing"):
                time.sleep(0.2)
            if status != "succeeded":
                raise SystemExit(f"Meilisearch's indexing {status}.")
            yield port
        finally:
            process.terminate()


def meilisearch_request(case: Json) -> bytes:
    bound = {"filter": f"price < {case['price_below']}"} if "price_below" in case else {}
    return get("/indexes/site/search", q=case["words"], limit=10, **bound)


def milliseconds(run: Callable[[], object], count: int) -> float:
    started = time.perf_counter()
    run()
    return 1000 * (time.perf_counter() - started) / count


def answer_and_floor(agent: Agent, questions: list[str]) -> tuple[float, float]:
    """The median milliseconds of a whole answer, and of the encoders' passes within one."""
    run, passes = onnxruntime.InferenceSession.run, []

    def timed(*arguments: Any) -> Any:
        started = time.perf_counter()
        result = run(*arguments)
        passes.append(1000 * (time.perf_counter() - started))
        return result

    wholes, floors = [], []
    with patch.object(onnxruntime.InferenceSession, "run", timed):
        for question in questions * ROUNDS:
            passes.clear()
            wholes.append(milliseconds(lambda question=question: agent.ask(question), 1))
            floors.append(sum(passes))
    return statistics.median(wholes), statistics.median(floors)


def read_set(folder: Path) -> tuple[list[Json], list[Json]]:
    with gzip.open(folder / "site.jsonl.gz") as lines:
        rows = [
            {key: entity.get(key, "") for key in ("url", "name", "description")}
            | {"price": entity.get("offers", {}).get("price", 0)}
            for entity in map(json.loads, lines)
        ]
    cases = [json.loads(line) for line in (folder / "cases.jsonl").read_text("utf-8").splitlines()]
    return rows, [case | {"words": bare_words(case, cases)} for case in cases]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--outputs", type=Path, default=Path("outputs"))
    parser.add_argument("--meilisearch", default="meilisearch", help="its program; conda-forge has it")
    given = parser.parse_args()
    if not (program := shutil.which(given.meilisearch)):
        raise SystemExit(f"There is no program {given.meilisearch!r}. Install Meilisearch, or give --meilisearch.")
    name, (rows, cases) = given.folder.resolve().name, read_set(given.folder)
    build = ["build", name, "--source", str(given.folder / "site.jsonl.gz"), "--outputs", str(given.outputs)]
    subprocess.run([sys.executable, "-m", "pipeline.cli", *build], check=True, stdout=subprocess.DEVNULL)
    agent, prices = given.outputs / name / "agent", {row["url"]: row["price"] for row in rows}
    ours, theirs = [get("/api/ask", q=case["question"]) for case in cases], list(map(meilisearch_request, cases))
    with serving(str(agent)) as port, meilisearch(str(Path(program).resolve()), rows) as their_port:
        answers = [json.loads(body) for body in send(port, ours)[1]]
        hits = [[hit["url"] for hit in json.loads(body)["hits"]] for body in send(their_port, theirs)[1]]
        rounds = [(1000 / send(port, ours)[0], 1000 / send(their_port, theirs)[0]) for _ in range(ROUNDS)]
    shown = [[row["url"] for row in answer["rows"] + answer["related"]] for answer in answers]
    our_score, (our_time, their_time) = score(cases, shown, prices), map(statistics.median, zip(*rounds, strict=True))
    whole, floor = answer_and_floor(Agent.load(agent), [case["question"] for case in cases])
    print("| what | ours | baseline | against it |\n| --- | --- | --- | --- |")
    for peer, results in (("BM25", bm25_results(rows, cases)), ("Meilisearch", hits)):
        baseline = score(cases, results, prices)
        print(f"| nDCG@10 on {name} | {our_score:.1f} | {baseline:.1f}: {peer} | {our_score - baseline:+.1f} |")
    print(f"| Over HTTP, mean | {our_time:.1f} ms | {their_time:.1f} ms: Meilisearch | {our_time / their_time:.1f}x |")
    print(f"| A whole answer, median | {whole:.1f} ms | {floor:.1f} ms: its encoders' passes | {whole / floor:.1f}x |")


if __name__ == "__main__":
    main()
