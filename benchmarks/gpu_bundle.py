"""Gather what `benchmarks.gpu` needs into one folder, on a machine that has the whole installation."""

import argparse
import json
import shutil
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
from transformers import AutoModel, AutoTokenizer

from annotations.annotate import annotate
from annotations.mining.models import Models
from annotations.pretrained import model_folder
from annotations.settings import Level, MiningSettings
from askschema import Agent
from askschema.schema import Schema
from pipeline.evaluation.questions import read_questions
from pipeline.synthesis.examples import COMMON_NAMES, write_examples
from pipeline.training.__main__ import FILES
from pipeline.training.settings import TrainingSettings
from schemaorg.inference.profile import Profile

MOST_TEXTS = 10_000


def mining_requests(built: Path) -> list[tuple[str, Sequence[Any]]]:
    """What mining asks of its models, call by call, where the lexicon covers nothing."""
    calls, cached = [], Models._cached

    def noting(models: Models, setting: str, job: str, requests: Sequence[Any], run: Any) -> list[Any]:
        calls.append((job, requests))
        return cached(models, setting, job, requests, run)

    with patch.object(Models, "_cached", noting):
        annotate(
            Schema.read(built / "schema.json"), Profile.read(built / "profile.json"), Level.MINED, MiningSettings()
        )
    return [(job, requests) for job, requests in calls if requests]


def copy_models(bundle: Path) -> None:
    """The encoder in half precision. Mining is only timed, so its models go without their 1 GB of weights."""
    encoder = model_folder(TrainingSettings.encoder, "models.encoder")
    AutoModel.from_pretrained(encoder, dtype=torch.float16).save_pretrained(bundle / "encoder")
    AutoTokenizer.from_pretrained(encoder).save_pretrained(bundle / "encoder")
    for setting in ("masked_model", "causal_model"):
        folder = model_folder(getattr(MiningSettings, setting), f"mining.{setting}")
        AutoTokenizer.from_pretrained(folder).save_pretrained(bundle / setting)
        shutil.copy(folder / "config.json", bundle / setting)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("built", type=Path, help="a built domain's folder, such as outputs/restaurants")
    parser.add_argument("questions", type=Path, help="real questions with their programs, in Schema2QA's format")
    parser.add_argument("bundle", type=Path, help="the folder to write")
    given = parser.parse_args()
    shutil.copytree(given.built / "embedder", given.bundle / "embedder", dirs_exist_ok=True)
    for name in (*FILES, COMMON_NAMES):
        shutil.copy(given.built / name, given.bundle)
    write_examples(given.bundle / "questions.tsv", read_questions(given.questions))
    agent = Agent.load(given.built / "agent")
    names = (row.values("id") for row in islice(agent.store.rows(agent.schema.tables[0].name), MOST_TEXTS))
    (given.bundle / "texts.json").write_text(json.dumps([own[0] for own in names if own]), "utf-8")
    (given.bundle / "mining.json").write_text(json.dumps(mining_requests(given.built)), "utf-8")
    copy_models(given.bundle)
    print(f"Copy {given.bundle} and this clone to the other machine. Run `python -m benchmarks.gpu {given.bundle}`.")


if __name__ == "__main__":
    main()
