"""What the owner has taught, as training examples: lessons, and imported paraphrases."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from askschema.errors import AskSchemaError
from askschema.parser.alignment import frame_of
from askschema.question_file import Example, examples_in
from askschema.schema import Schema
from askschema.sentence import split
from askschema.teaching.lesson import checked_query
from askschema.teaching.lesson_book import LESSONS
from askschema.textfile import read_lines
from askschema.thingtalk import ast
from pipeline.paraphrases.intake import PARAPHRASES
from pipeline.paraphrases.site_values import ValueSwapper
from pipeline.training.tagging import FEWEST_USES
from schemaorg.inference.profile import Profile

MOST_COPIES = 32  # of one lesson
ROOM = 6000  # examples that all the lessons share, unless that leaves each too few to be learnt
VERBATIM_EVERY = 4  # the other copies have other values


def taught_examples(folder: Path, schema: Schema) -> list[Example]:
    """`folder` is the domain's outputs."""
    examples = [example for example, _ in _fitting(folder / PARAPHRASES, schema)]
    latest = {split(example.question).text: (example, query) for example, query in _fitting(folder / LESSONS, schema)}
    if latest:
        swapper, random = ValueSwapper(schema, Profile.read(folder / "profile.json")), Random(0)
        copies = max(FEWEST_USES, min(MOST_COPIES, ROOM // len(latest)))
        for example, query in latest.values():
            if frame := frame_of(split(example.question), query, schema):
                others = (at % VERBATIM_EVERY and swapper.swapped(example, frame, random) for at in range(copies))
                examples += [other or example for other in others]
    return examples


def _fitting(path: Path, schema: Schema) -> Iterator[tuple[Example, ast.Query]]:
    unfit = []
    for number, lesson in examples_in(read_lines(path) if path.exists() else ()):
        try:
            yield lesson, checked_query(lesson.question, lesson.program, schema)
        except AskSchemaError as error:
            unfit.append(f"Line {number}: {error}")
    if unfit:
        print(f"Training leaves out {len(unfit):,} of {path}, which are kept there. {unfit[0]}", file=sys.stderr)
