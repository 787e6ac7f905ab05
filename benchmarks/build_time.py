"""A default build beside an earlier release's, with and without bfloat16, in one run.

Each is a first build: the models are downloaded already, but nothing that askschema derives from them is cached. The
release is taken from git, and needs its own dependencies: install them here, or give --python.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from huggingface_hub.constants import HF_HUB_CACHE
from platformdirs import user_cache_path

from annotations.devices import NO_BFLOAT16
from annotations.heuristics.spacy_model import MODEL, VERSION
from benchmarks.stages import Cost, cost_of

ROOT = Path(__file__).parents[1]


class Result(NamedTuple):
    cost: Cost
    training_seconds: float
    exact_match: float


def check_out(revision: str, folder: Path) -> Path:
    folder.mkdir()
    archive = subprocess.run(["git", "-C", ROOT, "archive", revision], check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def build(python: str, code: Path, dump: Path, questions: Path, variables: dict[str, str]) -> Result:
    with TemporaryDirectory(prefix="askschema-build-") as scratch:
        spacy_model = f"{MODEL}-{VERSION}"
        shutil.copytree(user_cache_path("askschema") / spacy_model, Path(scratch, "askschema", spacy_model))
        places = {"PYTHONPATH": str(code), "XDG_CACHE_HOME": scratch, "HF_HUB_CACHE": HF_HUB_CACHE}
        command = ("env", *(f"{name}={value}" for name, value in (places | variables).items()))
        command += (python, "-P", "-m", "pipeline.cli")
        cost = cost_of(*command, "build", "site", "--source", dump, "--outputs", scratch)
        scored = subprocess.check_output([*command, "evaluate", "site", questions, "--json", "--outputs", scratch])
        score = json.loads(scored)["exact_match"]
        return Result(
            cost,
            json.loads(Path(scratch, "site", "parser", "training.json").read_bytes())["seconds"],
            100 * score["right"] / score["total"],
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dump", type=Path, help="a site's entities")
    parser.add_argument("questions", type=Path, help="real questions with their programs, in Schema2QA's format")
    parser.add_argument("release", help="a tag or a commit; 5070dae is 0.3.0")
    parser.add_argument("--python", default=sys.executable, help="one that can run the release")
    given = parser.parse_args()
    subprocess.run([sys.executable, "-m", "pipeline.cli", "fetch"], check=True, stdout=subprocess.DEVNULL)
    site = given.dump.resolve(), given.questions.resolve()
    with TemporaryDirectory(prefix="askschema-release-") as scratch:
        builds = {
            given.release: (given.python, check_out(given.release, Path(scratch, "code")), *site, {}),
            "This checkout": (sys.executable, ROOT, *site, {}),
            "The same without bfloat16": (sys.executable, ROOT, *site, {NO_BFLOAT16: "1"}),
        }
        results = {name: build(*arguments) for name, arguments in builds.items()}
    release = results[given.release].cost
    print(f"Threads: {os.environ.get('OMP_NUM_THREADS', 'all')}")
    print("| Build | CPU seconds | Seconds | Of those, training | Exact match |\n| --- | --- | --- | --- | --- |")
    for name, (cost, training, exact_match) in results.items():
        cpu = f"{cost.cpu_seconds:.0f} ({cost.cpu_seconds / release.cpu_seconds:.2f}x)"
        wall = f"{cost.seconds:.0f} ({cost.seconds / release.seconds:.2f}x)"
        print(f"| {name} | {cpu} | {wall} | {training:.0f} | {exact_match:.1f}% |")


if __name__ == "__main__":
    main()
