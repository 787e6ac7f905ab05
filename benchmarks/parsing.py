"""Answering, start-up, synthesis and training, each beside its baseline. It needs a built domain."""

import argparse
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median

import torch
from transformers import AutoModel, BartConfig, BartForConditionalGeneration

from annotations.devices import pick_device
from annotations.phrasebook import Phrasebook
from askschema import Agent
from pipeline.evaluation.questions import read_questions
from pipeline.synthesis.examples import read_examples
from pipeline.synthesis.invented import common_names
from pipeline.synthesis.synthesize import synthesize
from pipeline.training.loop import fit
from pipeline.training.preparation import prepare
from pipeline.training.settings import DEFAULT_EXAMPLES, TrainingSettings
from schemaorg.inference.profile import Profile

ENCODER = TrainingSettings().encoder
GENIE_EXAMPLES_PER_SECOND = 87  # Genie 0.8 on this kind of machine; not run here
TRAINED_EXAMPLES = 3200


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    started = clock()
    work()
    return clock() - started


def median_ms(work: Callable[[str], object], inputs: Iterable[str]) -> float:
    return 1000 * median(seconds(lambda given=given: work(given)) for given in inputs)


def row(what: str, ours: str, baseline: str, ratio: float) -> None:
    print(f"| {what} | {ours} | {baseline} | {ratio:.1f}x faster |", flush=True)


def answering(agent: Agent, questions: list[str]) -> None:
    bart, ids = BartForConditionalGeneration(BartConfig()).eval(), torch.randint(4, 1000, (1, 16))
    baseline = median_ms(lambda _: bart.generate(ids, min_new_tokens=36, max_new_tokens=36, num_beams=1), "abc")
    agent.ask(questions[0] + " please", near=(0, 0))
    works = {
        "A whole answer": lambda question: agent.ask(question, near=(37.77, -122.42)),
        "The parse alone": agent.parse,
    }
    for what, work in works.items():
        ours = median_ms(work, questions)
        row(f"{what}, median", f"{ours:.1f} ms", f"{baseline:.0f} ms (BART-large's shape)", baseline / ours)


def start_up(domain: str, outputs: Path, question: str) -> None:
    ask = [
        Path(sys.executable).with_name("askschema"),
        "ask",
        domain,
        question,
        "--near",
        "37.77,-122.42",
        "--outputs",
        outputs,
    ]
    load = f"import torch, transformers; transformers.AutoModel.from_pretrained({ENCODER!r}, local_files_only=True)"
    ours, baseline = (
        median(seconds(lambda c=command: subprocess.run(c, check=True, capture_output=True)) for _ in range(3))
        for command in (ask, [sys.executable, "-c", load])
    )
    row("`askschema ask`, from start", f"{ours:.2f} s", f"{baseline:.2f} s (loading the encoder)", baseline / ours)


def synthesis(agent: Agent, profile: Profile, folder: Path) -> None:
    book = Phrasebook.read(folder / "annotations.txt")
    rate = DEFAULT_EXAMPLES / seconds(
        lambda: list(synthesize(agent.schema, profile, book, None, DEFAULT_EXAMPLES, 1)), time.process_time
    )
    genie = GENIE_EXAMPLES_PER_SECOND
    row("Synthesis", f"{rate:,.0f} per CPU second", f"{genie} (Genie 0.8, not in this run)", rate / genie)


def training(agent: Agent, profile: Profile, folder: Path) -> None:
    examples, device = read_examples(folder / "synthesized.tsv")[:TRAINED_EXAMPLES], pick_device()
    model, batcher, plan = prepare(examples, agent.schema, profile, common_names(), TrainingSettings())
    used = sum(map(len, plan))
    bare = AutoModel.from_pretrained(ENCODER).to(device).eval()
    bare.embeddings.requires_grad_(False)

    def bare_passes() -> None:
        for group in plan:
            length = round(sum(len(pieces.ids) for _, pieces in group) / len(group))
            bare(torch.randint(1000, 2000, (len(group), length), device=device)).last_hidden_state.sum().backward()
            bare.zero_grad()

    ours, baseline = seconds(lambda: fit(model, batcher.batches(plan), len(plan), device)), seconds(bare_passes)
    rates = f"{used / ours:.0f} examples/s | {used / baseline:.0f} (the bare encoder's passes)"
    print(f"| Training on the {device.type.upper()} | {rates} | {ours / baseline:.2f}x the time |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="holds schema2qa/SITE.tsv")
    parser.add_argument("--site", default="restaurants")
    parser.add_argument("--outputs", type=Path, default=Path("outputs"))
    given = parser.parse_args()
    folder = given.outputs / given.site
    agent, profile = Agent.load(folder / "agent"), Profile.read(folder / "profile.json")
    questions = [example.question for example in read_questions(given.data / "schema2qa" / f"{given.site}.tsv")]
    print("| what | ours | baseline | ratio |\n| --- | --- | --- | --- |")
    answering(agent, list(dict.fromkeys(questions)))
    start_up(given.site, given.outputs, questions[0])
    synthesis(agent, profile, folder)
    training(agent, profile, folder)


if __name__ == "__main__":
    main()
