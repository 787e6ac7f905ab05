"""The frames that are one change away from a frame, and how well any frame fits a question's words."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from math import log1p

from askschema.parser.frame import OPERATORS, Frame, Mention, slot_field
from askschema.parser.parser import Parse, Parser
from askschema.parser.programs import read_mention
from askschema.parser.spans import SpanScores, log_sigmoid, log_softmax
from askschema.schema import Kind
from askschema.values import READ_KINDS

LONGEST_NEW_VALUE = 4  # words
TRUSTED = 2.5  # the network is believed up to this cost, and less and less beyond


def softened(log_probability: float) -> float:
    """The network has been wrong about this question, so what it rules out is only unlikely."""
    return -TRUSTED * log1p(-min(log_probability, 0.0) / TRUSTED)


class Editor:
    def __init__(self, parse: Parse, parser: Parser) -> None:
        self._sentence, self._schema, self._labels = parse.sentence, parser.schema, parser.labels
        self._spans = SpanScores(parse.sentence, parse.scores.words, parser.labels)
        self._outside = [softened(score) for score in self._spans.slots[:, 0].tolist()]
        self._mention_gain, self._readable = cache(self._gain), cache(self._is_readable)
        self._gains: dict[str, dict[str, float]] = {}
        for head, part in parser.labels.sentence_parts.items():
            scores = parse.scores.sentence[part]
            if head in ("fixed", "projections"):
                pairs = zip(log_sigmoid(scores).tolist(), log_sigmoid(-scores).tolist(), strict=True)
                gains = [softened(present) - softened(absent) for present, absent in pairs]
            else:
                gains = list(map(softened, log_softmax(scores).tolist()))
            self._gains[head] = dict(zip(getattr(parser.labels, head), gains, strict=True))

    def fit(self, frame: Frame) -> float:
        """Like a log probability, but for a constant."""
        gains = self._gains
        score = gains["tables"][frame.table] + gains["orders"][frame.order] + gains["functions"][frame.function]
        score += sum(gains["fixed"][label] for label in frame.fixed)
        score += sum(gains["projections"][label] for label in frame.projection)
        return score + sum(map(self._mention_gain, frame.mentions))

    def _gain(self, mention: Mention) -> float:
        spans, (start, end, slot, operator, alternative) = self._spans, mention
        score = softened(float(spans.slots[start:end, self._labels.slots.index(slot)].sum()))
        score += softened(spans.begins[start] + sum(spans.continues[start + 1 : end]))
        score += softened(float(spans.operators[start, OPERATORS.index(operator)]))
        score += softened((spans.joined if alternative else spans.apart)[start])
        return score - sum(self._outside[start:end]) / (end - start) ** 0.5

    def _allowed(self, table: str, head: str) -> list[str]:
        return [getattr(self._labels, head)[at] for at in self._labels.allowed[table][head]]

    def edits(self, frame: Frame) -> Iterator[Frame]:
        yield from (replace(frame, order=order) for order in self._allowed(frame.table, "orders"))
        for function in self._allowed(frame.table, "functions"):
            yield replace(frame, function=function, projection=() if function == "count" else frame.projection)
        for head, name in (("fixed", "fixed"), ("projections", "projection")):
            own = getattr(frame, name)
            for label in self._allowed(frame.table, head):
                for labels in ({*own} ^ {label}, *({*own, label} - {old} for old in own)):
                    yield replace(frame, **{name: tuple(sorted(labels))})  # type: ignore[arg-type]
        for mentions in self._markings(frame):
            yield replace(frame, mentions=tuple(sorted(mentions)))
        yield from self._moved(frame)

    def _markings(self, frame: Frame) -> Iterator[list[Mention]]:
        """A value dropped, added, split off another, or given another slot, operator or extent."""
        size, slots = len(self._sentence.words), [slot for slot in self._allowed(frame.table, "slots") if slot]
        for old in frame.mentions:
            others = [mention for mention in frame.mentions if mention != old]
            yield others
            if any(mention.slot == old.slot for mention in others):  # both ends of a range move together
                for slot in slots:
                    yield [each._replace(slot=slot) if each.slot == old.slot else each for each in frame.mentions]
            yield [*others, old._replace(alternative=not old.alternative)]
            yield from (
                [*others, old._replace(operator=operator)] for operator in self._operators(frame.table, old.slot)
            )
            changed = [old._replace(slot=slot) for slot in slots]
            changed += [old._replace(start=start) for start in range(max(old.start - 3, 0), old.end)]
            changed += [old._replace(end=end) for end in range(old.start + 1, min(old.end + 3, size) + 1)]
            yield from (with_mention(others, new) for new in changed if self._readable(frame.table, *new[:3]))
        for start in range(size):
            for end in range(start + 1, min(start + LONGEST_NEW_VALUE, size) + 1):
                for slot in (slot for slot in slots if self._readable(frame.table, start, end, slot)):
                    yield with_mention(list(frame.mentions), Mention(start, end, slot))

    def _operators(self, table: str, slot: str) -> tuple[str, ...]:
        kind = slot_field(self._schema, table, slot).kind
        return OPERATORS[: 1 if slot[0] == "@" else None if kind in READ_KINDS and kind is not Kind.HOURS else 2]

    def _is_readable(self, table: str, start: int, end: int, slot: str) -> bool:
        return read_mention(self._sentence, start, end, slot, slot_field(self._schema, table, slot)) is not None

    def _moved(self, frame: Frame) -> Iterator[Frame]:
        """The frame about each other table: each value takes the likeliest slot there."""
        for table in self._labels.tables:
            slots, mentions = [slot for slot in self._allowed(table, "slots") if slot], []
            for old in frame.mentions:
                fitting = [old._replace(slot=slot) for slot in slots if self._readable(table, old.start, old.end, slot)]
                mentions += [max(fitting, key=self._mention_gain)] if fitting else []
            fixed = tuple(label for label in frame.fixed if label in self._allowed(table, "fixed"))
            projection = tuple(label for label in frame.projection if label in self._allowed(table, "projections"))
            order = frame.order if frame.order in self._allowed(table, "orders") else ""
            function = frame.function if frame.function in self._allowed(table, "functions") else ""
            yield Frame(table, tuple(mentions), fixed, projection, order, function)


def with_mention(mentions: list[Mention], new: Mention) -> list[Mention]:
    """A new mention takes its words from the others, which keep what is left of theirs."""
    rest = (
        old._replace(end=min(old.end, new.start))
        if old.start < new.start
        else old._replace(start=max(old.start, new.end))
        for old in mentions
    )
    return [new, *(mention for mention in rest if mention.start < mention.end)]
