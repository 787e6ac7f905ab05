"""Train from the files of an outputs folder, with no other stage: for a machine with a GPU and no network."""

import argparse
from pathlib import Path

from askschema.schema import Schema
from pipeline.synthesis.examples import read_examples
from pipeline.training.settings import TrainingSettings
from pipeline.training.train import train
from schemaorg.inference.profile import Profile

cli = argparse.ArgumentParser(prog="python -m pipeline.training", description=__doc__)
cli.add_argument("folder", type=Path, help="holds synthesized.tsv, schema.json and profile.json")
cli.add_argument("destination", type=Path, help="the parser's folder, to write")
cli.add_argument("--encoder", default=TrainingSettings.encoder, help="a model's name or folder")
cli.add_argument("--seed", type=int, default=TrainingSettings.seed)
given = cli.parse_args()
schema, profile = Schema.read(given.folder / "schema.json"), Profile.read(given.folder / "profile.json")
examples = read_examples(given.folder / "synthesized.tsv")
train(examples, schema, profile, given.destination, TrainingSettings(given.encoder, given.seed))
