"""Schema2QA's paraphrase files, whose values are placeholders."""

import re
from dataclasses import replace

from askschema.english import WEEKDAYS
from askschema.errors import AskSchemaError
from askschema.parser.frame import Frame
from askschema.sentence import Sentence
from pipeline.evaluation.questions import as_typed, fill_placeholders

PLACEHOLDER = re.compile(r"\b(?:GENERIC_ENTITY_(\S+)|[A-Z_]{4,})_\d+\b")
ENTITY_NAMES = ("orrin vale", "tessa quill", "marlow finch", "ida crane", "piet lund")
# "More than 4" is strict here, and Schema2QA writes it `>=`.
STRICT = re.compile(r"\b(?:than|over|above|under|below|after|before|past|prior to|exceed\w*)(?: an?)?$")
INCLUSIVE = re.compile(r"\b(?:no|not|equal)\b|n't")


def with_stand_ins(question: str, program: str) -> tuple[str, str, list[str]]:
    """A question and its program with a value for each placeholder, and the words of those values."""
    wanted = {found[0]: found[1] for found in PLACEHOLDER.finditer(program)}
    said = {found[0] for found in PLACEHOLDER.finditer(question)}
    if lost := sorted(wanted.keys() - said):
        raise AskSchemaError(f"It lost a value: {', '.join(lost)}")
    if added := sorted(said - wanted.keys()):
        raise AskSchemaError(f"It adds a value: {', '.join(added)}")
    if re.search(r"\$location ?\. ?(?:home|work)", program):
        raise AskSchemaError("It speaks of the asker's home or work, which an agent doesn't know")
    if "=>" in program:
        raise AskSchemaError("Its program is a join, which the parser doesn't write")
    program = re.sub(r"^\[ ?\* ?,[^\]]*\] of ", "", program)  # every column and one more: answers show a sort's key
    values = {}
    for at, (name, entity_type) in enumerate(wanted.items()):
        words = ENTITY_NAMES[at % len(ENTITY_NAMES)]
        values[name] = (words, f'null^^{entity_type}("{words}")') if entity_type else fill_placeholders(name, name)
        if name.startswith("DATE") and re.search(rf"openingHours ?, ?{name}", program):
            day = WEEKDAYS[(len(question) + at) % len(WEEKDAYS)]
            values[name] = (day, f"new Date(enum {day})")
    question = PLACEHOLDER.sub(lambda found: values[found[0]][0].strip('"'), question)
    program = PLACEHOLDER.sub(lambda found: values[found[0]][1], program)
    return as_typed(question), program, [words.strip('"') for words, _ in values.values()]


def with_strict_bounds(frame: Frame, sentence: Sentence) -> Frame:
    mentions, done = [], 0
    for mention in frame.mentions:
        before, done = " ".join(sentence.words[max(done, mention.start - 6) : mention.start]), mention.end
        is_strict = STRICT.search(before) and not INCLUSIVE.search(before.replace("n ' t", "n't"))
        is_bound = mention.operator in (">=", "<=")
        mentions.append(mention._replace(operator=mention.operator[0]) if is_strict and is_bound else mention)
    return replace(frame, mentions=tuple(mentions))
