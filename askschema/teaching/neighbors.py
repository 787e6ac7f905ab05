"""Correcting a parse by the lessons that are nearest to its question."""

from collections.abc import Sequence
from dataclasses import replace

from askschema.parser.decoder import Reading
from askschema.parser.parser import Parse, Parser
from askschema.reading.words import split
from askschema.teaching.study import Studied
from askschema.thingtalk import read_program


class Neighbors:
    def __init__(self, studied: Sequence[Studied], parser: Parser) -> None:
        self._exact = {split(each.lesson.question).text: each for each in studied if not each.problem}

    def correct(self, parse: Parse) -> Parse:
        if not (same := self._exact.get(parse.sentence.text)):
            return parse
        best = Reading(0.0, same.frame or parse.readings[0].frame, read_program(same.lesson.program))
        return replace(parse, readings=[best], answerable=1.0, taught=True)
