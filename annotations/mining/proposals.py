"""GPT-2's part in wording: longer phrases than a blank can hold, and how natural each candidate is."""

import math
from collections.abc import Iterator, Sequence

from annotations.heuristics.guess import Guess
from annotations.heuristics.roles import holds_agents, is_person
from annotations.mining.models import Models
from annotations.mining.predicates import as_predicate, read_predicate
from annotations.mining.probes import beyond, mean
from annotations.mining.topics import Topic
from annotations.phrases import HOLE, Phrase
from annotations.phrases import Category as C
from askschema.english import fix_articles

FILLER = frozenset(
    {"also", "originally", "currently", "now", "already", "still", "first", "the", "its", "his", "their"}
)
VALUES = 2
# In nats. A phrase is forgiven some of the cost of each word, and is dropped this far below its property's best.
WORD_ALLOWANCE, TEMPERATURE, UNNATURAL = 1.5, 8.0, 10.0


def sentence(text: str) -> str:
    text = fix_articles(text)
    return f"{text[:1].upper()}{text[1:]}."


def longer_guesses(topic: Topic, models: Models) -> Iterator[Guess]:
    """What GPT-2 says between the row and its value, once it has been told the fact."""
    # After "the movie", a person is mostly a character. After "the movie was", they did something to it.
    opening = "was" if holds_agents(topic.field) and not is_person(topic.table) else ""
    gaps = [(f"{sentence(topic.statement(v))} {topic.row.capitalize()} {opening}".strip(), v) for v in topic.values[:3]]
    bridges = mean(models.bridges(gaps))
    said = [bridge for bridge in bridges if f" {bridge} " in topic.statement("")]
    for bridge, chance in beyond(bridges, said).items():
        words = [word for word in f"{opening} {bridge} #".split() if word not in FILLER]
        if wording := read_predicate(" ".join(words), topic.nouns, chance):
            yield wording


def as_sentence(topic: Topic, phrase: Phrase, value: str) -> str | None:
    """That a row has the value, said with this phrase."""
    if HOLE not in phrase.text:
        return None
    bare = phrase.text.startswith(HOLE) or "a #" in phrase.text
    text = phrase.text.replace(HOLE, value if bare else topic.article + value)
    if phrase.category == C.REVERSE_VERB:
        return sentence(f"{text} {topic.row}")
    predicate = as_predicate(phrase.category, text)
    return predicate and sentence(f"{topic.row} {predicate}")


def naturalness(topic: Topic, phrases: Sequence[Phrase], models: Models) -> list[float]:
    """A factor for each phrase's score: 1 for the most natural of its category, and 0 for one that nobody says."""
    values = topic.values[:VALUES]
    said = {at: [s for v in values if (s := as_sentence(topic, phrase, v))] for at, phrase in enumerate(phrases)}
    chances = iter(models.log_probabilities([text for texts in said.values() for text in texts]))
    fluency = {
        at: sum(next(chances) for _ in texts) / len(texts) + WORD_ALLOWANCE * phrases[at].text.count(" ")
        for at, texts in said.items()
        if texts
    }
    factors = [1.0] * len(phrases)
    for at, own in fluency.items():
        best = max(other for peer, other in fluency.items() if phrases[peer].category == phrases[at].category)
        unnatural = max(fluency.values()) - own > UNNATURAL and phrases[at].category != C.REVERSE_VERB
        factors[at] = 0 if unnatural else math.exp((own - best) / TEMPERATURE)
    return factors


def affinities(rivals: Sequence[Topic], phrases: Sequence[Phrase], models: Models) -> list[list[float]]:
    """How much each phrase leans to each rival, in nats: how well it leads to that one's values and statement."""
    columns = []
    for topic in rivals:
        values = topic.values[: VALUES + 1]
        texts = [f"{as_sentence(topic, p, v)} {sentence(topic.statement(v))}" for p in phrases for v in values]
        chances = iter(models.log_probabilities(texts))
        column = [sum(next(chances) for _ in values) / len(values) for _ in phrases]
        columns.append([chance - sum(column) / len(column) for chance in column])
    return [[chance - sum(row) / len(row) for chance in row] for row in zip(*columns, strict=True)]
