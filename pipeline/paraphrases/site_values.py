"""The same question about other values, drawn from the site's own."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from random import Random

from askschema.english import MONTHS
from askschema.parser.frame import ORIGIN, Frame, Mention, Role, Slot, routed_table, slot_field
from askschema.parser.programs import checked_program
from askschema.question_file import Example
from askschema.schema import Kind, Schema
from askschema.sentence import Sentence, split
from askschema.thingtalk import ast, print_program
from askschema.values import READ_KINDS
from pipeline.synthesis.text_values import spoken
from schemaorg.inference.profile import Profile

COMMONEST = 1000
CLOCK = re.compile(r"\d\d?(?::\d\d)? ?[ap]m")
DAY = re.compile(r"[a-z]+ \d\d?, \d{4}")


class ValueSwapper:
    def __init__(self, schema: Schema, profile: Profile) -> None:
        self._schema, self._profile = schema, profile
        self._pool = cache(self._values_of)

    def swapped(
        self, example: Example, frame: Frame, random: Random, chosen: Callable[[str], object] = bool
    ) -> Example | None:
        """The example with new words for each `chosen` value. None if they make no program."""
        old = split(example.question)
        text, done, places = "", 0, []
        for mention in frame.mentions:
            words = old.span(mention.start, mention.end)
            text += old.text[done : old.offsets[mention.start][0]]
            new = self._other(old, mention, frame.table, random) if chosen(words) else words
            places.append((len(text), len(text) + len(new)))
            text, done = text + new, old.offsets[mention.end - 1][1]
        sentence = split(text + old.text[done:])
        mentions = []
        for mention, (start, end) in zip(frame.mentions, places, strict=True):
            inside = [at for at, (first, last) in enumerate(sentence.offsets) if start <= first and last <= end]
            if not inside:
                return None
            mentions.append(mention._replace(start=inside[0], end=inside[-1] + 1))
        query = checked_program(replace(frame, mentions=tuple(mentions)), sentence, self._schema)
        return Example(example.id, sentence.text, print_program(query)) if query else None

    def _other(self, sentence: Sentence, mention: Mention, table: str, random: Random) -> str:
        words, kind = sentence.span(mention.start, mention.end), slot_field(self._schema, table, mention.slot).kind
        pool = self._pool(table, mention.slot)
        if kind not in READ_KINDS:
            return random.choice(pool) if pool else words
        if CLOCK.fullmatch(words):
            return f"{random.randint(1, 11)}{random.choice(('', ':30'))} {random.choice(('am', 'pm'))}"
        if DAY.fullmatch(words):
            return f"{random.choice(MONTHS)} {random.randint(1, 28)}, {random.randint(1990, 2024)}"
        if kind in (Kind.DATE, Kind.TIME, Kind.HOURS) or mention.slot.role is not Role.CONDITION:
            return words
        # A stored measure is in a unit that the question may not use.
        number = random.choice(pool) if pool and kind is not Kind.MEASURE else str(random.randint(2, 9))
        return re.sub(r"\d+(?:[.,]\d+)*", number, words, count=1)

    def _values_of(self, table: str, slot: Slot) -> list[str]:
        owner = routed_table(self._schema, table, slot.route)
        name = slot.operand.name if isinstance(slot.operand, ast.Property) else ""
        if slot == ORIGIN:
            name = next((field.name for field in owner.fields if field.kind is Kind.PLACE), "")
        field = self._profile.tables[owner.name].fields.get(name)
        values = [value for value, _ in field.values[:COMMONEST]] if field else []
        if name in owner.by_name and owner.by_name[name].kind is Kind.PROSE:
            values = [word for value in values for word in re.findall(r"\b[a-z]{5,}\b", str(value))]
        said = (spoken(value) if isinstance(value, str) else f"{round(value, 1):.12g}" for value in values)
        return [words for words in said if words and '"' not in words]
