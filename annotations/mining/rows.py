"""BERT's words for a table's rows, and for what people do with one."""

from collections.abc import Iterator, Sequence

from annotations.heuristics.guess import Guess
from annotations.heuristics.roles import is_person, is_place
from annotations.heuristics.words import agent_verb
from annotations.mining.predicates import is_adjective, is_verb
from annotations.mining.probes import Fillers, Inquiry, beyond, nouns_in, votes
from annotations.phrases import Category as C
from askschema.schema import Table

NOUN_PROBES = (
    "i like this {noun}. it is a good _.",
    "this {noun} is great. it is the best _ that i know.",
    "{name} is a {noun}. the _ is well known.",
    "{name} is a {noun}. it is a popular _.",
    "which _ do you recommend? the {noun} {name}.",
)
LEAST_USE = 0.12


def row_inquiry(table: Table, nouns: Sequence[str], names: Sequence[str]) -> Inquiry[list[Guess]]:
    if is_person(table):
        return []  # every other word for a person adds a condition
    noun, names = nouns[0], names or ["this"]
    replies = yield [[text.format(noun=noun, name=name) for name in names] for text in NOUN_PROBES]
    shares = [nouns_in(beyond(fillers, nouns)) for fillers in replies]
    found = [Guess(C.NOUN, word, score) for word, score in votes(shares).items() if _names_a_thing(word)]
    if is_place(table):
        (uses,) = yield [[f"i am looking for a {noun}. i need a place to _.", f"this {noun} is a good place to _."]]
        return found + list(_visits(uses))
    direct, linked = yield [
        [f"i am looking for a good {noun} to _.", f"can you recommend a {noun} for me to _?"],
        [f"i want to _ to a good {noun}."],
    ]
    return found + list(_uses(direct, "")) + list(_uses(linked, " to"))


def _names_a_thing(word: str) -> bool:
    """Not a quality, nor whoever uses the thing."""
    return not is_adjective(word) and not agent_verb(word)


def _verbs(fillers: Fillers) -> list[tuple[str, float]]:
    return [(word, chance) for word, chance in fillers.items() if chance > LEAST_USE and is_verb(word, "VB")][:2]


def _visits(fillers: Fillers) -> Iterator[Guess]:
    for verb, chance in _verbs(fillers):
        yield Guess(C.NOUN, f"place to {verb}", chance / 2)
        yield Guess(C.INDEFINITE, f"somewhere to {verb}", chance)
        yield from (Guess(C.REQUEST, f"{opening} {verb} at #", chance) for opening in ("i want to", "where can i"))


def _uses(fillers: Fillers, preposition: str) -> Iterator[Guess]:
    for verb, chance in _verbs(fillers):
        if not preposition or (chance > 0.5 and verb not in ("go", "get", "come")):
            yield Guess(C.INDEFINITE, f"something to {verb}{preposition}", chance)
            yield Guess(C.REQUEST, f"i want to {verb}{preposition} #", chance)
