"""Checking people's wordings against their programs, and keeping the sound ones for training."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from filelock import FileLock

from askschema.errors import AskSchemaError
from askschema.parser.alignment import Ambiguous, align
from askschema.parser.frame import Fixed, Frame
from askschema.parser.programs import Unfit
from askschema.question_file import USUAL, Example, examples_in, layout_of
from askschema.schema import Schema
from askschema.sentence import Sentence, split
from askschema.teaching.lesson import checked_query
from askschema.textfile import read_lines, replace_file
from askschema.thingtalk import ast
from askschema.thingtalk.trees import walk, words_of
from pipeline.paraphrases.cards import card_of, unsaid_values
from pipeline.paraphrases.published import with_stand_ins, with_strict_bounds
from pipeline.paraphrases.sheets import Paraphrase
from pipeline.paraphrases.site_values import ValueSwapper
from pipeline.training.tagging import MOST_WORDS
from schemaorg.inference.profile import Profile

PARAPHRASES = "paraphrases.tsv"


@dataclass
class Intake:
    kept: list[Example] = field(default_factory=list)
    rejected: list[tuple[Paraphrase, str]] = field(default_factory=list)  # each with the reason
    words: list[str] = field(default_factory=list)  # of the kept wordings, outside their values
    echoed: int = 0  # how many of those stand on their own card

    def variety(self, known: Collection[str]) -> dict[str, str]:
        """`known` are the words that the parser was trained on."""
        vocabulary, size = set(self.words), max(len(self.words), 1)
        return {
            "Vocabulary": f"{len(vocabulary):,} words",
            "Type-token ratio": f"{len(vocabulary) / size:.3f}",
            "Overlap with the cards": f"{self.echoed / size:.1%}",
            "Words new to the parser": f"{sum(word not in known for word in vocabulary):,}",
        }


def take_in(wordings: Iterable[Paraphrase], schema: Schema, profile: Profile, idioms: Collection[Fixed]) -> Intake:
    """`idioms` are the fixed conditions that the parser has words for, as "good" stands for a rating."""
    intake, swapper, seen = Intake(), ValueSwapper(schema, profile), set()
    for wording in wordings:
        question, program, said = wording.question, wording.program, split(wording.question).text
        stand_ins: list[str] = []
        try:
            if said in seen:
                raise AskSchemaError("It repeats an earlier wording")
            if wording.is_published:
                question, program, stand_ins = with_stand_ins(question, program)
            sentence = split(question)
            frame = _frame(
                sentence, checked_query(question, program, schema), schema, idioms if wording.is_published else ()
            )
            frame = with_strict_bounds(frame, sentence) if wording.is_published else frame
            example = Example(wording.id, question, program)
            card = split(card_of(example, frame, schema).text)
            if card.text == said:
                raise AskSchemaError("It copies the card")
            is_stand_in = re.compile("|".join(map(re.escape, stand_ins)) or "(?!)").search
            if not (filled := swapper.swapped(example, frame, Random(said), is_stand_in)):
                raise AskSchemaError("The parser has no frame that holds its program")
        except AskSchemaError as error:
            intake.rejected.append((wording, " ".join(str(error).split())))
            continue
        words = [word for word in frame.outside_values(sentence.words) if word.isalpha()]
        seen.add(said)
        intake.kept.append(filled)
        intake.words += words
        intake.echoed += sum(word in card.words for word in words)
    return intake


def _frame(sentence: Sentence, query: ast.Query, schema: Schema, idioms: Collection[Fixed]) -> Frame:
    if len(sentence.words) > MOST_WORDS:
        raise AskSchemaError(f"It is over the limit of {MOST_WORDS} words")
    try:
        frame = align(sentence, query, schema, strict=True)
    except Ambiguous:
        raise AskSchemaError("It says a value twice, so it is unclear which words are meant") from None
    except (Unfit, KeyError):
        lost = [words for node in walk(query) if (words := words_of(node)) and words.lower() not in sentence.text]
        lost += [str(node.count) for node in walk(query) if isinstance(node, ast.Slice) and node.count > 1]
        reason = f"It lost a value: {', '.join(lost)}" if lost else "The parser has no frame that holds its program"
        raise AskSchemaError(reason) from None
    if lost := [value for label in frame.fixed if label not in idioms for value in unsaid_values(label)]:
        raise AskSchemaError(f"It lost a value: {', '.join(lost)}")
    spare = " ".join(frame.outside_values(sentence.words))
    if added := re.search(r"(?<!out of )(?<!/ )(?<![\d.])(?![01]\b)\d[\d.,:]*", spare):
        raise AskSchemaError(f"It adds a value: {added[0]}")
    return frame


def keep(folder: Path, examples: Iterable[Example]) -> int:
    """Add examples to the domain's paraphrases, and return how many were not there yet."""
    path = folder / PARAPHRASES
    with FileLock(folder / f".{PARAPHRASES}.lock"):
        lines = read_lines(path) if path.exists() else [USUAL.heading]
        held = {lesson.question for _, lesson in examples_in(lines)}
        layout = layout_of(lines)
        new = {example.question: layout.line(example) for example in examples if example.question not in held}
        if new:
            replace_file(path, "".join(f"{line}\n" for line in (*lines, *new.values())))
    return len(new)
