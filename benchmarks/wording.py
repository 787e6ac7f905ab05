"""Accuracy and time for each source of wording, from real builds scored on real questions."""

import argparse
import json
import shutil
import subprocess
import sys
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from typing import NamedTuple

import yaml

import domain_templates
from annotations.phrasebook import Phrasebook
from pipeline.tasks.stamps import stage_times
from pipeline.training.settings import DEFAULT_EXAMPLES

ASKSCHEMA = Path(sys.executable).with_name("askschema")
BUNDLED = Path(domain_templates.__file__).parent
# Each row's name for --rows, its title, its level of wording, and the steps of mining that are on.
ROWS = {
    "heuristic": ("heuristic", "heuristic", ()),
    "bert": ("+ BERT", "mined", ("bert",)),
    "gpt2": ("+ GPT-2", "mined", ("bert", "gpt2")),
    "paraphrase": ("+ paraphrase", "mined", ("bert", "gpt2", "paraphrase")),
    "unmined": ("full, without mining", "full", ()),
    "full": ("full", "full", ("bert", "gpt2")),
}


class Result(NamedTuple):
    accuracy: float
    phrases: int
    wording_seconds: float
    build_seconds: float


def run(*arguments: object) -> str:
    done = subprocess.run([ASKSCHEMA, *map(str, arguments)], capture_output=True, encoding="utf-8")
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def measure(row: str, domain: str, data: Path, scratch: Path, options: list[str]) -> Result:
    """One build. The models' answers are cached in a new folder, so that mining is timed in full."""
    _, level, steps = ROWS[row]
    folder, outputs = scratch / row / domain, scratch / row / "outputs"
    folder.mkdir(parents=True, exist_ok=True)
    if (BUNDLED / domain).is_dir():
        shutil.copytree(BUNDLED / domain, folder, dirs_exist_ok=True)
    file = folder / "domain.yaml"
    own = (yaml.safe_load(file.read_bytes()) if file.exists() else None) or {}
    mining = {step: step in steps for step in ("bert", "gpt2", "paraphrase")} | {
        "cache": str(outputs / "cache" / domain)
    }
    settings = {"sources": [str(data / "sites" / f"{domain}.jsonl.gz")], "wording": level, "mining": mining}
    file.write_text(json.dumps(own | settings), "utf-8")
    run("build", folder, "--outputs", outputs, *options)
    scores = run("evaluate", folder, data / "schema2qa" / f"{domain}.tsv", "--json", "--outputs", outputs)
    score, times = json.loads(scores)["exact_match"], stage_times(outputs / domain)
    phrases = sum(1 for _ in Phrasebook.read(outputs / domain / "annotations.txt"))
    return Result(100 * score["right"] / score["total"], phrases, times["Annotate"], sum(times.values()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds sites/ and schema2qa/")
    parser.add_argument("--domains", nargs="+", help="by default, each site that has questions")
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--examples", default=str(DEFAULT_EXAMPLES), help="how many questions each build trains on")
    parser.add_argument("--keep", type=Path, help="build in this folder, and reuse its finished stages")
    arguments = parser.parse_args()
    options = ["--examples", arguments.examples]
    data = arguments.data.resolve()
    sites = sorted(path.name.partition(".")[0] for path in (data / "sites").glob("*.jsonl.gz"))
    domains = arguments.domains or [site for site in sites if (data / "schema2qa" / f"{site}.tsv").exists()]
    if not domains:
        parser.error(f"{data} has no site with questions")
    columns = ["wording", *domains, "mean", "phrases", "wording, s", "whole build, s"]
    print(f"| {' | '.join(columns)} |\n|{' --- |' * len(columns)}", flush=True)
    with TemporaryDirectory(prefix="askschema-wording-") as scratch:
        for row in arguments.rows:
            results = [
                measure(row, name, data, (arguments.keep or Path(scratch)).resolve(), options) for name in domains
            ]
            accuracy, *costs = map(mean, zip(*results, strict=True))
            cells = [f"{value:.1f}%" for value in (*(result.accuracy for result in results), accuracy)]
            print(f"| {ROWS[row][0]} | {' | '.join(cells + [f'{cost:.0f}' for cost in costs])} |", flush=True)


if __name__ == "__main__":
    main()
