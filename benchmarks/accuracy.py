"""Default builds, scored by their programs on Schema2QA's questions, and by their answers on our own.

DATA holds sites/SITE.jsonl.gz and schema2qa/SITE.tsv. docs/accuracy.md says where these come from.
"""

import argparse
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from askschema import Agent
from benchmarks.invented_sites import SITES, write_site
from pipeline.evaluation import same_program
from pipeline.evaluation.questions import read_questions

QUESTIONS = Path(__file__).with_name("questions")
NEAR = (37.77, -122.42)
CONFIDENCE_BANDS = (0, 0.5, 0.75, 0.9, 1.01)
ALL_SITES = ("restaurants", "people", "hotels", "music", "movies", "books", *SITES)


class Outcome(NamedTuple):
    is_right: bool  # the best reading, however doubtful
    is_answered: bool
    confidence: float


def build(name: str, source: Path, outputs: Path, *options: str) -> Agent:
    """Stages that are up to date are not run again."""
    command = [Path(sys.executable).with_name("askschema"), "build", name, "--source", source, "--outputs", outputs]
    subprocess.run([*command, *options], check=True, stdout=subprocess.DEVNULL)
    return Agent.load(outputs / name / "agent")


def built(site: str, data: Path, outputs: Path) -> Agent:
    outputs.mkdir(parents=True, exist_ok=True)
    source = write_site(site, outputs / f"{site}.jsonl") if site in SITES else data / "sites" / f"{site}.jsonl.gz"
    return build(site, source, outputs)


def same_answer(agent: Agent, program: str, gold: str) -> bool:
    """Whether two programs are the same, or find the same rows and figure. Finding nothing proves no likeness."""
    if same_program(program, gold):
        return True
    ours, right = (agent.query(each, near=NEAR, limit=1000) for each in (program, gold))
    is_asked = program.startswith("[") == gold.startswith("[")
    columns = set(right.rows[0]) if right.rows and gold.startswith("[") else {"name"}
    rows = [sorted(repr([row.get(key) for key in sorted(columns)]) for row in each.rows) for each in (ours, right)]
    return is_asked and right.total > 0 and ours.value == right.value and rows[0] == rows[1]


def outcomes(agent: Agent, file: Path, show_misses: bool = False) -> list[Outcome]:
    found = []
    for _, question, gold in read_questions(file):
        program, answer = agent.parse(question), agent.ask(question, near=NEAR)
        if file.parent == QUESTIONS:
            is_right = same_answer(agent, program, gold)
        else:
            is_right = same_program(program, gold, loose_bounds=True)
        found.append(Outcome(is_right, answer.status != "unsure", answer.confidence or 0))
        if show_misses and not (is_right and found[-1].is_answered):
            print(f"{question}\n  gold {gold}\n  got  {program}\n  {answer.reason or ''}", file=sys.stderr)
    return found


def declined(agent: Agent, site: str) -> list[bool]:
    lines = (line.split("\t") for line in (QUESTIONS / "unanswerable.tsv").read_text("utf-8").splitlines()[1:])
    return [agent.ask(question, near=NEAR).status == "unsure" for where, question in lines if where in (site, "any")]


def share(flags: list[bool]) -> str:
    return f"{100 * mean(flags):.1f}% of {len(flags)}" if flags else ""


def print_row(name: str, results: list[Outcome], unread: list[Outcome], refusals: list[bool]) -> None:
    columns = (
        [each.is_right for each in results],
        [each.is_right for each in unread],
        [each.is_answered for each in results],
        [each.is_right for each in results if each.is_answered],
        refusals,
    )
    print(f"| {name} | {' | '.join(map(share, columns))} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--outputs", type=Path, default=Path("outputs"))
    parser.add_argument("--sites", nargs="+", default=ALL_SITES)
    parser.add_argument("--misses", action="store_true")
    given = parser.parse_args()
    print("| site | right | every third | answered | right, of those | unanswerable ones declined |")
    print("| --- " * 6 + "|")
    real, unread, real_refusals = [], [], []
    for site in given.sites:
        agent, file = built(site, given.data, given.outputs), given.data / "schema2qa" / f"{site}.tsv"
        results = outcomes(agent, file if file.exists() else QUESTIONS / file.name, given.misses)
        refusals = declined(agent, site)
        print_row(site if file.exists() else f"{site} (model-written)", results, results[2::3], refusals)
        if file.exists():
            real += results
            unread += results[2::3]
            real_refusals += refusals
    print_row("all real questions", real, unread, real_refusals)
    print("\n| confidence | right, of the real questions |\n| --- | --- |")
    for low, high in pairwise(CONFIDENCE_BANDS):
        print(f"| {low} to {min(high, 1)} | {share([e.is_right for e in real if low <= e.confidence < high])} |")


if __name__ == "__main__":
    main()
