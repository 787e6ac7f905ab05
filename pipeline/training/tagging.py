"""Examples as frames, and the labels that they call for."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from askschema.errors import AskSchemaError
from askschema.parser.alignment import align
from askschema.parser.cues import learn_cues
from askschema.parser.frame import Frame
from askschema.parser.labels import ANSWERABLE, NO_SLOT, Labels
from askschema.parser.programs import Unfit
from askschema.schema import Schema
from askschema.sentence import split
from askschema.thingtalk import read_program
from pipeline.synthesis.examples import DECLINE, Example

FEWEST_USES = 4  # a label that fewer examples have can't be learnt
MOST_WORDS = 60


class Tagged(NamedTuple):
    words: tuple[str, ...]
    frame: Frame | None  # None for a question to decline
    intent: str = ANSWERABLE


def tag(example: Example, schema: Schema) -> Tagged | None:
    """None if no frame holds the program, or if it is unclear which words say its values."""
    sentence = split(example.question)
    if not 0 < len(sentence.words) <= MOST_WORDS:
        return None
    if example.program.startswith(DECLINE):
        return Tagged(sentence.words, None, example.program.removeprefix(DECLINE))
    try:
        return Tagged(sentence.words, align(sentence, read_program(example.program), schema, strict=True))
    except (Unfit, AskSchemaError, KeyError):
        return None


def frame_labels(frame: Frame) -> dict[str, Iterable[str]]:
    slots = [NO_SLOT, *(mention.slot for mention in frame.mentions)]
    chosen = {"orders": ["", frame.order], "functions": ["", frame.function]}
    return chosen | {"projections": frame.projection, "fixed": frame.fixed, "slots": slots}


def learnable(examples: list[Tagged]) -> list[Tagged]:
    uses = Counter(label for example in examples if example.frame for label in example.frame.fixed)
    reasons = Counter(example.intent for example in examples)
    return [
        example._replace(intent=example.intent.split()[0])
        if not example.frame and reasons[example.intent] < FEWEST_USES
        else example
        for example in examples
        if not example.frame or all(uses[label] >= FEWEST_USES for label in example.frame.fixed)
    ]


def collect_labels(examples: list[Tagged], marks: list[str], suggestions: list[str]) -> Labels:
    seen: dict[str, dict[str, set[str]]] = {}
    for _, frame, _ in examples:
        if frame:
            for head, labels in frame_labels(frame).items():
                seen.setdefault(frame.table, {}).setdefault(head, set()).update(labels)
    if not seen:
        raise AskSchemaError("There are no examples to train on. Synthesize more: see --examples.")
    heads = {head: sorted(set().union(*(own[head] for own in seen.values()))) for head in next(iter(seen.values()))}
    allowed = {
        table: {head: [at for at, label in enumerate(labels) if label in own[head]] for head, labels in heads.items()}
        for table, own in seen.items()
    }
    intents = sorted({ANSWERABLE, *(example.intent for example in examples)})
    cues, filler, pairs = learn_cues([(words, frame) for words, frame, _ in examples if frame])
    return Labels(
        intents,
        sorted(seen),
        **heads,
        allowed=allowed,
        marks=marks,
        cues=cues,
        filler=filler,
        suggestions=suggestions,
        pairs=pairs,
    )
