"""The values that lessons name. The network is shown them as it is the site's own, in any wording."""

from collections.abc import Sequence

from askschema.parser.cues import HARMLESS
from askschema.parser.inputs import BEGINS, CONTINUES, OCCURS, SiteValues
from askschema.parser.parser import Parse, Parser
from askschema.teaching.study import Studied, marked_field


class TaughtValues:
    def __init__(self, lessons: Sequence[Studied], parser: Parser) -> None:
        self._parser = parser
        by_field: dict[str, list[str]] = {field: [] for field in parser.labels.marks}
        for words, frame in ((lesson.words, lesson.frame) for lesson in lessons if lesson.frame):
            for mention in frame.mentions:
                if field := marked_field(parser, frame.table, mention.slot):
                    by_field[field].append(" ".join(words[mention.start : mention.end]))
        self._values = SiteValues.of(by_field, HARMLESS)

    def marked(self, parse: Parse) -> Parse:
        """The question parsed again, if it has such a value and the site doesn't."""
        words = parse.sentence.words
        marks = self._values.marks(words)
        marks[:, OCCURS] &= marks[:, BEGINS] | marks[:, CONTINUES]  # one word of a value says too little
        if not (marks & ~parse.scores.marks).any():
            return parse
        return self._parser.decoded(parse.sentence, self._parser.network.score(words, marks | parse.scores.marks))
