"""Train from the files of an outputs folder, with no other stage: for a machine with a GPU and no network."""

import argparse
import json
import sys
from pathlib import Path

from askschema.errors import AskSchemaError
from askschema.schema import Schema
from pipeline.synthesis.examples import COMMON_NAMES, read_examples
from pipeline.training.settings import TrainingSettings
from pipeline.tuning import tune_process
from schemaorg.inference.profile import Profile

FILES = ("synthesized.tsv", "schema.json", "profile.json")


def names_for(folder: Path) -> dict[str, list[str]]:
    if (folder / COMMON_NAMES).exists():
        return json.loads((folder / COMMON_NAMES).read_bytes())
    from pipeline.synthesis.invented import common_names  # needs the whole installation

    return common_names()


def main() -> None:
    cli = argparse.ArgumentParser(prog="python -m pipeline.training", description=__doc__)
    cli.add_argument("folder", type=Path, help=f"holds {', '.join(FILES)} and {COMMON_NAMES}")
    cli.add_argument("destination", type=Path, help="the parser's folder, to write")
    cli.add_argument("--encoder", default=TrainingSettings.encoder, help="a model's name or folder")
    cli.add_argument("--seed", type=int, default=TrainingSettings.seed)
    given = cli.parse_args()
    if missing := [name for name in FILES if not (given.folder / name).is_file()]:
        cli.error(f"{given.folder} lacks {', '.join(missing)}. Give a built domain's folder, such as outputs/DOMAIN.")
    tune_process()
    from pipeline.training.train import train

    examples, schema, profile = (given.folder / name for name in FILES)
    try:
        site = Schema.read(schema), Profile.read(profile), names_for(given.folder)
        train(read_examples(examples), *site, given.destination, TrainingSettings(given.encoder, given.seed))
    except (AskSchemaError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
