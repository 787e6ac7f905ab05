"""Default builds, scored on real questions and on our own: exact match, what is answered, and what is declined."""

import argparse
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from statistics import mean

from askschema import Agent
from benchmarks.invented_sites import SITES, write_site
from pipeline.evaluation import same_program
from pipeline.evaluation.questions import read_questions

QUESTIONS = Path(__file__).with_name("questions")
NEAR = (37.77, -122.42)
CONFIDENCE_BANDS = (0, 0.25, 0.5, 0.75, 0.9, 1.01)


def built(site: str, shared: Path, outputs: Path) -> Agent:
    """Stages that are up to date are not run again."""
    outputs.mkdir(parents=True, exist_ok=True)
    source = write_site(site, outputs / f"{site}.jsonl") if site in SITES else shared / "sites" / f"{site}.jsonl.gz"
    command = [Path(sys.executable).with_name("askschema"), "build", site, "--source", source, "--outputs", outputs]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return Agent.load(outputs / site / "agent")


def share(flags: list[bool]) -> str:
    return f"{100 * mean(flags):.1f}% of {len(flags)}" if flags else ""


def outcomes(agent: Agent, file: Path, show_misses: bool) -> list[tuple[bool, bool, float]]:
    """For each question: whether its program is right, whether it was answered, and the confidence."""
    found = []
    for _, question, gold in read_questions(file):
        program, answer = agent.parse(question), agent.ask(question, near=NEAR)
        found.append((same_program(program, gold), answer.status != "unsure", answer.confidence))
        if show_misses and not all(found[-1][:2]):
            print(f"{question}\n  gold {gold}\n  got  {program}\n  {answer.reason or ''}", file=sys.stderr)
    return found


def declined(agent: Agent, site: str) -> list[bool]:
    lines = (line.split("\t") for line in (QUESTIONS / "unanswerable.tsv").read_text("utf-8").splitlines()[1:])
    return [agent.ask(question, near=NEAR).status == "unsure" for where, question in lines if where in (site, "any")]


def print_row(name: str, results: list[tuple[bool, bool, float]], refusals: list[bool]) -> None:
    columns = ([right for right, *_ in results], [r[1] for r in results], [r[0] for r in results if r[1]], refusals)
    print(f"| {name} | {' | '.join(map(share, columns))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", nargs="?", type=Path, default=Path("../shared"), help="holds sites/ and schema2qa/")
    parser.add_argument("--outputs", type=Path, default=Path("outputs"))
    parser.add_argument(
        "--sites", nargs="+", default="restaurants people hotels music movies books products events".split()
    )
    parser.add_argument("--misses", action="store_true")
    given = parser.parse_args()
    print(
        "| site | exact match | answered | right, of those answered | unanswerable ones declined |\n"
        + "| --- " * 5
        + "|"
    )
    real, real_refusals = [], []
    for site in given.sites:
        agent, file = built(site, given.shared, given.outputs), given.shared / "schema2qa" / f"{site}.tsv"
        results = outcomes(agent, file if file.exists() else QUESTIONS / file.name, given.misses)
        refusals = declined(agent, site)
        print_row(site if file.exists() else f"{site} (model-written questions)", results, refusals)
        if file.exists():
            real += results
            real_refusals += refusals
    print_row("all real questions", real, real_refusals)
    print("\n| confidence | right, of the real questions |\n| --- | --- |")
    for low, high in pairwise(CONFIDENCE_BANDS):
        print(f"| {low} to {min(high, 1)} | {share([right for right, _, sure in real if low <= sure < high])} |")


if __name__ == "__main__":
    main()
