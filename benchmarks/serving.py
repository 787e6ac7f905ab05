"""HTTP answers a second, beside `Agent.ask` in a loop on the same questions; and the time of every other endpoint."""

import argparse
import asyncio
import json
import os
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import urlencode

from askschema import Agent
from askschema.cores import usable_cores
from pipeline.domain.locations import agent_folder
from pipeline.synthesis.examples import read_examples

ROUNDS = 3


@contextmanager
def serving(folder: str, *options: str, python: str = sys.executable) -> Iterator[int]:
    command = [python, "-m", "pipeline.cli", "serve", folder, "--port", "0", "--rate-limit", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline()
            if not (found := re.search(r"127\.0\.0\.1:(\d+)", line)):
                raise SystemExit(line)
            yield int(found[1])
        finally:
            process.terminate()


def get(path: str, **parameters: object) -> bytes:
    return f"GET {path}?{urlencode(parameters)} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode()


def mcp_call(question: str) -> bytes:
    call = {"name": "ask", "arguments": {"query": question}}
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})
    headers = "Content-Type: application/json\r\nAccept: application/json, text/event-stream"
    return f"POST /mcp HTTP/1.1\r\nHost: localhost\r\n{headers}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


def send(port: int, requests: Sequence[bytes], clients: int = 1) -> tuple[float, list[bytes]]:
    """Requests a second, and the replies' bodies. The client is bare, as it shares the server's cores."""
    waiting, bodies = iter(enumerate(requests)), [b""] * len(requests)

    async def client() -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        for at, request in waiting:
            writer.write(request)
            head = await reader.readuntil(b"\r\n\r\n")
            bodies[at] = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
            if not head.startswith(b"HTTP/1.1 200"):
                raise SystemExit(f"{request!r} failed: {bodies[at]!r}")
        writer.close()

    async def everyone() -> float:
        started = time.perf_counter()
        await asyncio.gather(*(client() for _ in range(clients)))
        return len(requests) / (time.perf_counter() - started)

    return asyncio.run(everyone()), bodies


def in_a_loop(agent: Agent, questions: Sequence[str]) -> float:
    started = time.perf_counter()
    for question in questions:
        agent.ask(question)
    return len(questions) / (time.perf_counter() - started)


def on_one_core(folder: str, asks: Sequence[bytes]) -> float:
    """The rate of a server that is held to one core, while the client has the others."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    with serving(folder) as port:
        os.sched_setaffinity(0, cores)
        return warm_rate(port, asks)


def warm_rate(port: int, asks: Sequence[bytes]) -> float:
    """Each of 50 clients keeps its connection. The first round is not counted, as workers may still be starting."""
    return statistics.median([send(port, asks, 50)[0] for _ in range(ROUNDS + 1)][1:])


def scaling(folder: str, asks: Sequence[bytes]) -> None:
    one = on_one_core(folder, asks)
    with serving(folder, "--workers", "0") as port:
        rate, cores = warm_rate(port, asks), usable_cores()
    print(f"| HTTP answers a second, {cores} workers | {rate:,.0f} | {one:,.0f} (one core) | {rate / one:.2f}x |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("domain", nargs="?", default="demo", help="a built domain")
    parser.add_argument("--outputs")
    parser.add_argument("--questions", type=int, default=600, help="for each round")
    given = parser.parse_args()
    folder = agent_folder(given.domain, given.outputs)
    agent = Agent.load(folder)
    questions = [example.question for example in read_examples(folder.parent / "synthesized.tsv")[: given.questions]]
    expected = [agent.ask(question) for question in questions]
    asks = [get("/api/ask", q=question) for question in questions]
    loads = {
        "HTTP answers a second, 50 clients": (asks, 50),
        "HTTP answers a second, 1 client": (asks, 1),
        "NLWeb answers a second, streamed, 50 clients": ([get("/ask", query=question) for question in questions], 50),
        "MCP answers a second, 50 clients": (list(map(mcp_call, questions)), 50),
    }
    with serving(str(folder)) as port:
        replies = map(json.loads, send(port, asks, 50)[1])
        if [(r["status"], r["program"]) for r in replies] != [(a.status, a.program) for a in expected]:
            raise SystemExit("The server's answers differ from the agent's.")
        rounds = [
            [in_a_loop(agent, questions), *(send(port, *load)[0] for load in loads.values())] for _ in range(ROUNDS)
        ]
        baseline, *rates = map(statistics.median, zip(*rounds, strict=True))
        print("| what | ours | baseline | ratio |\n| --- | --- | --- | --- |")
        for what, rate in zip(loads, rates, strict=True):
            print(f"| {what} | {rate:,.0f} | {baseline:,.0f} (`Agent.ask` in a loop) | {rate / baseline:.2f}x |")
        typed = [get("/api/suggest", q=question[: 2 + at % 24]) for at, question in enumerate(questions)]
        print(f"| GET /api/suggest | {1000 / send(port, typed)[0]:.2f} ms | | |")
        for path in ("/", "/embed", "/docs", "/openapi.json", "/api/sites", "/health"):
            print(f"| GET {path} | {1000 / send(port, [get(path)] * 100)[0]:.2f} ms | | |")
    if hasattr(os, "sched_setaffinity"):
        scaling(str(folder), asks)


if __name__ == "__main__":
    main()
