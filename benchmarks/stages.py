"""The time of each stage of a build, of a rerun and of each command; and how the data stages grow."""

import argparse
import gzip
import os
import subprocess
import sys
import time
from itertools import cycle
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import orjson

from pipeline.tasks.stamps import stage_times

BIN = Path(sys.executable).parent
DATA_STAGES = ("ExtractShard", "Ingest", "InferSchema", "Store")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    gigabytes: float  # the peak of the largest process


def cost_of(*command: object, stdin: bytes = b"") -> Cost:
    started = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        process.stdin.write(stdin)
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {command}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak / 1e9)


def row(what: str, ours: float, unit: str, baseline: float | None = None, of: str = "") -> None:
    beside = f"{baseline:.2f} {unit} ({of}) | {ours / baseline:.2f}x" if baseline else " | "
    print(f"| {what} | {ours:.2f} {unit} | {beside} |", flush=True)


def times_by_stage(folder: Path) -> dict[str, float]:
    times: dict[str, float] = {}
    for name, seconds in stage_times(folder).items():
        stage = name.partition("-")[0]  # shards are added up
        times[stage] = times.get(stage, 0) + seconds
    return times


def whole_build(dump: Path, outputs: Path, options: list[str]) -> None:
    name, where = dump.name.partition(".")[0], ("--outputs", outputs)
    build = (BIN / "askschema", "build", name, "--source", dump, *where, *options)
    first = cost_of(*build)
    times = times_by_stage(outputs / name)
    for stage, seconds in times.items():
        row(f"{name}: {stage}", seconds, "s")
    row(f"{name}: the whole build", first.seconds, "s", times["Train"], "its training")
    row(f"{name}: the build's peak memory", first.gigabytes, "GB")
    table = orjson.loads((outputs / name / "schema.json").read_bytes())["tables"][0]
    question = f"how many {table['plural']} are there"
    commands = {
        "a rerun with nothing changed": build,
        "`askschema ask`, from process start": (BIN / "askschema", "ask", name, question, *where),
        "`askschema parse`, one question": (BIN / "askschema", "parse", name, *where),
        "`askschema query`": (BIN / "askschema", "query", name, f"count(@{table['name']}());", *where),
        "`askschema evaluate`": (BIN / "askschema", "evaluate", name, *where),
    }
    for what, command in commands.items():
        row(f"{name}: {what}", median(cost_of(*command, stdin=question.encode()).seconds for _ in range(3)), "s")


def enlarge(dump: Path, destination: Path, count: int) -> None:
    """The dump over and over, each copy with its own addresses and names."""
    with gzip.open(dump) as file:
        lines = file.readlines()
    with destination.open("wb") as out:
        for number, line in zip(range(count), cycle(lines)):
            copy = number // len(lines)
            entity = orjson.loads(line.replace(b".example.com/", b".example.com/%d/" % copy))
            out.write(orjson.dumps(entity | {"name": f"{entity['name']} {copy}"}, option=orjson.OPT_APPEND_NEWLINE))


def growth(dump: Path, outputs: Path, count: int) -> None:
    """The stages after these take the same time whatever the number of entities."""
    costs, times = [], []
    for size in (count // 10, count):
        enlarge(dump, outputs / "large.jsonl", size)
        store = ("Store", "--domain", f"size{size}", "--source", outputs / "large.jsonl", "--outputs", outputs)
        costs.append(
            cost_of(BIN / "luigi", "--module", "pipeline", *store, "--local-scheduler", "--log-level", "ERROR")
        )
        times.append(times_by_stage(outputs / f"size{size}"))
    smaller = f"{count // 10:,} entities"
    for stage in DATA_STAGES:
        row(f"{count:,} entities: {stage}", times[1][stage], "s", times[0][stage], smaller)
    row(f"{count:,} entities: CPU time to the store", costs[1].cpu_seconds, "s", costs[0].cpu_seconds, smaller)
    row(f"{count:,} entities: peak memory", costs[1].gigabytes, "GB", costs[0].gigabytes, smaller)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to `askschema build`.")
    parser.add_argument("data", type=Path, help="holds sites/NAME.jsonl.gz")
    parser.add_argument("--site", default="restaurants")
    parser.add_argument("--entities", type=int, default=1_000_000, help="the large size; 0 skips the growth rows")
    parser.add_argument("--no-build", action="store_true", help="skip the whole build")
    arguments, options = parser.parse_known_args()
    dump = (arguments.data / "sites" / f"{arguments.site}.jsonl.gz").resolve()
    print("| what | ours | baseline | ratio |\n| --- | --- | --- | --- |", flush=True)
    with TemporaryDirectory(prefix="askschema-stages-") as outputs:
        if not arguments.no_build:
            whole_build(dump, Path(outputs), options)
        if arguments.entities:
            growth(dump, Path(outputs), arguments.entities)


if __name__ == "__main__":
    main()
