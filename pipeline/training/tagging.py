"""Examples as frames, and the labels that they call for."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from askschema.errors import AskSchemaError
from askschema.parser.alignment import align
from askschema.parser.frame import SEARCH, Frame
from askschema.parser.labels import SPELLINGS, Labels, Turn
from askschema.parser.programs import Unfit
from askschema.question_file import DECLINE, Example
from askschema.schema import Schema
from askschema.sentence import split
from askschema.thingtalk import read_program
from pipeline.synthesis.examples import split_turn

FEWEST_USES = 4  # a label that fewer examples have can't be learnt
MOST_WORDS = 60
CATALOG_SHARE = 0.2  # of a table's examples, that search for words


class Tagged(NamedTuple):
    words: tuple[str, ...]
    frame: Frame | None  # None for a question to decline
    intent: str = Turn.FRESH


def tag(example: Example, schema: Schema) -> Tagged | None:
    """None if no frame holds the program, or if it is unclear which words say its values."""
    sentence = split(example.question)
    if not 0 < len(sentence.words) <= MOST_WORDS:
        return None
    if example.program.startswith(DECLINE):
        return Tagged(sentence.words, None, example.program.removeprefix(DECLINE))
    turn, program = split_turn(example.program)
    try:
        return Tagged(sentence.words, align(sentence, read_program(program), schema, strict=True), turn)
    except (Unfit, AskSchemaError, KeyError):
        return None


def learnable(examples: list[Tagged]) -> list[Tagged]:
    """Without those that have a rare fixed part. A rare reason to decline becomes its general kind."""
    uses = Counter(fixed for example in examples if example.frame for fixed in example.frame.fixed)
    reasons = Counter(example.intent for example in examples)
    kept = []
    for example in examples:
        if not example.frame:
            is_rare = reasons[example.intent] < FEWEST_USES and example.intent.startswith("lacking")
            kept.append(example._replace(intent="lacking") if is_rare else example)
        elif all(uses[fixed] >= FEWEST_USES for fixed in example.frame.fixed):
            kept.append(example)
    return kept


def _labels_of(frame: Frame) -> dict[str, Iterable[Any]]:
    return {
        "orders": [None, frame.order],
        "functions": [None, frame.function],
        "projections": frame.projection,
        "fixed": frame.fixed,
        "slots": [None, *(mention.slot for mention in frame.mentions)],
    }


def _catalogs(examples: list[Tagged]) -> list[str]:
    frames = [example.frame for example in examples if example.frame]
    asked = Counter(frame.table for frame in frames)
    searched = Counter(frame.table for frame in frames if any(each.slot == SEARCH for each in frame.mentions))
    return sorted(table for table in asked if searched[table] > CATALOG_SHARE * asked[table])


def collect_labels(examples: list[Tagged], marks: list[str]) -> Labels:
    by_table: dict[str, dict[str, set[Any]]] = defaultdict(lambda: defaultdict(set))
    vocabulary: set[str] = set()
    for words, frame, _ in examples:
        if frame:
            vocabulary.update(frame.outside_values(words))
            for head, labels in _labels_of(frame).items():
                by_table[frame.table][head].update(labels)
    if not by_table:
        raise AskSchemaError("There are no examples to train on. Synthesize more: see --examples.")
    heads = {
        head: sorted(set().union(*(own[head] for own in by_table.values())), key=spelling.write)
        for head, spelling in SPELLINGS.items()
    }
    allowed = {
        table: {head: [at for at, label in enumerate(labels) if label in own[head]] for head, labels in heads.items()}
        for table, own in by_table.items()
    }
    intents = sorted({str(Turn.FRESH), *(example.intent for example in examples)})
    return Labels(
        intents,
        sorted(by_table),
        **heads,
        allowed=allowed,
        marks=marks,
        catalogs=_catalogs(examples),
        vocabulary=sorted(vocabulary),
    )
