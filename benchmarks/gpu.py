"""Training, accuracy, mining and embedding on a GPU, then on the same machine's CPU.

It needs torch, transformers and ONNX Runtime, a folder from `benchmarks.gpu_bundle`, and no network. Each step has a
process of its own and is recorded as it ends, so one that fails costs no other. With no GPU, all run on the CPU.
"""

import argparse
import importlib.util
import json
import multiprocessing
import os
import shutil
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from askschema.cores import usable_cores
from askschema.question_file import DECLINE, Example
from askschema.schema import Schema
from pipeline.evaluation.matching import same_program
from pipeline.synthesis.examples import COMMON_NAMES, read_examples
from pipeline.training.settings import TrainingSettings
from pipeline.tuning import tune_process
from schemaorg.inference.profile import Profile

Figures = dict[str, Any]


@contextmanager
def timed(figures: Figures, name: str) -> Iterator[None]:
    """The work in it must bring its result back from the device."""
    started = time.perf_counter()
    yield
    figures[name] = round(time.perf_counter() - started, 1)


def training(bundle: Path, batch_size: int, most_examples: int | None) -> Figures:
    from annotations.devices import pick_device, uses_bfloat16
    from pipeline.training.loop import fit
    from pipeline.training.preparation import prepare

    examples, schema = read_examples(bundle / "synthesized.tsv")[:most_examples], Schema.read(bundle / "schema.json")
    site = schema, Profile.read(bundle / "profile.json"), json.loads((bundle / COMMON_NAMES).read_bytes())
    figures: Figures = {"examples": len(examples), "bfloat16": uses_bfloat16(pick_device())}
    with timed(figures, "preparing, s"):
        model, batcher, plan = prepare(examples, *site, TrainingSettings(str(bundle / "encoder"), 0, batch_size))
    with timed(figures, "training, s"):
        figures["loss"] = round(fit(model, batcher.batches(plan), len(plan), pick_device())[-1]["loss"], 3)
    questions = [each for each in read_examples(bundle / "questions.tsv") if not each.program.startswith(DECLINE)]
    right = sum(is_parsed_rightly(each, model, batcher) for each in questions)
    figures |= {"questions": len(questions), "exact match, %": round(100 * right / len(questions), 1)}
    if importlib.util.find_spec("onnx"):
        from pipeline.training.export import export

        with TemporaryDirectory() as folder, timed(figures, "exporting, s"):
            export(model, Path(folder, "model.onnx"))
    return figures


def is_parsed_rightly(example: Example, model: Any, batcher: Any) -> bool:
    """By the network and the decoder alone. An agent also mends spelling, and lets its data choose."""
    import torch

    from askschema.parser.decoder import NARROW, decode
    from askschema.parser.network import LogProbabilities
    from askschema.parser.pieces import marks_by_piece, pieces_of
    from askschema.sentence import split

    sentence = split(example.question)
    pieces = pieces_of(batcher.tokenizer.encode(sentence.words, is_pretokenized=True), len(sentence.words))
    marks = torch.from_numpy(marks_by_piece(batcher.values.marks(sentence.words), pieces))
    with torch.inference_mode():
        of_sentence, of_pieces = model(torch.tensor([pieces.ids]), marks[None])
    scores = LogProbabilities.of(of_sentence[0].numpy(), of_pieces[0].numpy()[pieces.first], batcher.labels)
    best = decode(sentence, scores, batcher.labels, batcher.schema, NARROW)[0]
    return same_program(best.query, example.program, loose_bounds=True)


def mining(bundle: Path) -> Figures:
    """A site's requests, put to models of the real shapes with random weights."""
    from transformers import AutoConfig, AutoModelForCausalLM, AutoModelForMaskedLM

    from annotations.mining.causal_model import CausalModel
    from annotations.mining.masked_model import MaskedModel

    calls = json.loads((bundle / "mining.json").read_bytes())
    figures: Figures = {"requests": sum(len(requests) for _, requests in calls)}
    with TemporaryDirectory() as scratch:
        for name, kind in (("masked_model", AutoModelForMaskedLM), ("causal_model", AutoModelForCausalLM)):
            folder = shutil.copytree(bundle / name, Path(scratch, name))
            kind.from_config(AutoConfig.from_pretrained(folder)).save_pretrained(folder)
        with timed(figures, "loading, s"):
            masked, causal = MaskedModel(f"{scratch}/masked_model"), CausalModel(f"{scratch}/causal_model")
        jobs = {"fill": masked.fill, "likeness": masked.likeness}
        jobs |= {"score": causal.log_probabilities, "bridge": causal.bridges}
        with timed(figures, "mining, s"):
            for job, requests in calls:
                jobs[job](requests)
    return figures


def embedding(bundle: Path) -> Figures:
    """A build embeds with ONNX Runtime on the CPU. The figure for torch shows what the device could save."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    from annotations.devices import pick_device
    from askschema.search.embedder import Embedder

    texts = sorted(json.loads((bundle / "texts.json").read_bytes()), key=len)
    figures: Figures = {"texts": len(texts)}
    with timed(figures, "as a build does, s"):
        Embedder(bundle / "embedder", usable_cores()).embed(texts)
    with timed(figures, "with torch, s"), torch.inference_mode():
        tokenizer = AutoTokenizer.from_pretrained(bundle / "encoder")
        model = AutoModel.from_pretrained(bundle / "encoder", dtype=torch.float32).to(pick_device())
        for start in range(0, len(texts), 512):
            batch = tokenizer(texts[start : start + 512], padding=True, truncation=True, return_tensors="pt")
            model(**batch.to(pick_device())).last_hidden_state.mean(1).cpu()
    return figures


def run_step(step: Callable[[], Figures], hides_gpu: bool) -> Figures:
    if hides_gpu:
        os.environ["CUDA_VISIBLE_DEVICES"] = ""
    tune_process()
    import torch

    from annotations.devices import pick_device

    device = torch.cuda.get_device_name() if pick_device().type == "cuda" else "CPU"
    return {"device": device, "threads": torch.get_num_threads(), "torch": str(torch.__version__)} | step()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("--record", type=Path, default=Path("gpu.jsonl"), help="each step adds a line to this file")
    parser.add_argument("--examples", type=int, help="train on only so many, for a quick rehearsal")
    parser.add_argument("--only", nargs="+", metavar="STEP", help="such as train-64")
    given = parser.parse_args()
    steps = {
        "train-64": partial(training, given.bundle, 64, given.examples),  # a GPU's batch
        "mine": partial(mining, given.bundle),
        "embed": partial(embedding, given.bundle),
        "train-32": partial(training, given.bundle, 32, given.examples),  # a CPU's
    }
    steps |= {"cpu-train": steps["train-32"], "cpu-mine": steps["mine"]}
    if unknown := set(given.only or ()) - set(steps):
        parser.error(f"There is no step {min(unknown)}. Choose from: {', '.join(steps)}.")
    failed = False
    for name in given.only or steps:
        try:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
                figures = pool.submit(run_step, steps[name], name.startswith("cpu")).result()
        except Exception:
            figures, failed = {"error": traceback.format_exc()}, True
        line = json.dumps({"step": name} | figures)
        with given.record.open("a", encoding="utf-8") as record:
            print(line, file=record)
        print(line, flush=True)
    sys.exit(failed)


if __name__ == "__main__":
    main()
