"""What the owner has taught, as training examples."""

from pathlib import Path

from askschema.schema import Schema
from pipeline.synthesis.examples import Example, read_examples


def taught_examples(folder: Path, schema: Schema) -> list[Example]:
    files = [folder / name for name in ("lessons.tsv", "paraphrases.tsv")]
    return [example for path in files if path.exists() for example in read_examples(path)]
