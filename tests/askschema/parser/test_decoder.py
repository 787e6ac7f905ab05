"""The decoder alone, given scores in place of a network's."""

import numpy as np
import pytest

from askschema.parser.decoder import NARROW, decode
from askschema.parser.frame import OPERATORS
from askschema.parser.labels import SPELLINGS, Labels
from askschema.parser.network import LogProbabilities
from askschema.schema import PRICE_LEVELS, Field, Kind, Schema, Table
from askschema.sentence import split
from pipeline.evaluation import same_program

FIELDS = (
    Field("id", Kind.NAME, "name"),
    Field("color", Kind.TEXT, "colour"),
    Field("price", Kind.MONEY, "price", unit="usd"),
    Field("level", Kind.PRICE_LEVEL, "level", members=PRICE_LEVELS),
    Field("review", Kind.LINK, "review", many=True, target="Review"),
)
REVIEW = Table("Review", "review", "reviews", (Field("id", Kind.CODE, "id"), Field("author", Kind.TEXT, "author")))
SCHEMA = Schema("shop", (Table("Hat", "hat", "hats", FIELDS), REVIEW))
WRITTEN = {
    "orders": ["", "price asc first", "price desc"],
    "functions": ["", "avg", "count"],
    "projections": ["color", "price"],
    "fixed": ["@either", "@limit=5", "level == enum cheap", "review>count(author) >= 1"],
    "slots": ["", "<Hat.review>id", "@element:color", "@limit", "color", "price", "review>author"],
}
HEADS = {head: list(map(SPELLINGS[head].read, texts)) for head, texts in WRITTEN.items()}
ALLOWED = {head: list(range(len(texts))) for head, texts in WRITTEN.items()} | {"slots": [0, 3, 4, 5, 6]}
LABELS = Labels([""], ["Hat"], **HEADS, allowed={"Hat": ALLOWED}, marks=[], catalogs=[], vocabulary=[])
SURE = 12


def readings(question, tags=None, **heads):
    """`tags` gives some words a slot and an operator. `heads` gives some labels a logit."""
    sentence = split(question)
    of_sentence = np.zeros(LABELS.sentence_size, np.float32)
    for head in ("orders", "functions", "projections", "fixed"):
        logits = dict.fromkeys(WRITTEN[head], -SURE) | {"": 0} | heads.get(head, {})
        of_sentence[LABELS.sentence_parts[head]] = [logits[text] for text in WRITTEN[head]]
    of_words = np.zeros((len(sentence.words), LABELS.word_size), np.float32)
    for at, word in enumerate(sentence.words):
        slot, operator = (tags or {}).get(word, ("", "is"))
        of_words[at, WRITTEN["slots"].index(slot)] = SURE
        of_words[at, len(WRITTEN["slots"]) + OPERATORS.index(operator)] = SURE
        of_words[at, -1] = SURE if sentence.words[at - 1] == "or" else -SURE
    return decode(sentence, LogProbabilities.of(of_sentence, of_words, LABELS), LABELS, SCHEMA, NARROW)


@pytest.mark.parametrize("head", WRITTEN)
def test_a_label_is_written_as_it_was_read(head):
    assert list(map(SPELLINGS[head].write, HEADS[head])) == WRITTEN[head]


@pytest.mark.parametrize(
    ("question", "tags", "condition"),
    [
        ("red hats", {"red": ("color", "is")}, 'color =~ "red"'),
        ("hats but not red", {"red": ("color", "not")}, '!(color =~ "red")'),
        ("red or tan hats", {"red": ("color", "is"), "tan": ("color", "is")}, 'color =~ "red" || color =~ "tan"'),
        ("red and tan hats", {"red": ("color", "is"), "tan": ("color", "is")}, 'color =~ "red" || color =~ "tan"'),
        ("hats past 40", {"40": ("price", ">")}, "!(price <= 40$usd)"),
        ("hats for no less than 40", {"40": ("price", "<")}, "price >= 40$usd"),
        (
            "hats that ada rated",
            {"ada": ("review>author", "is")},
            'any(@Review() filter in_array(id, review) && author =~ "ada")',
        ),
    ],
)
def test_tagged_words_become_conditions(question, tags, condition):
    assert same_program(readings(question, tags)[0].query, f"@Hat() filter {condition}")


def test_the_sentence_heads_wrap_the_rows():
    heads = {
        "orders": {"price asc first": SURE},
        "projections": {"color": SURE},
        "fixed": {"level == enum cheap": SURE},
    }
    best = readings("colours of the 3 lowest", {"3": ("@limit", "is")}, **heads)[0]
    assert same_program(best.query, "[color] of sort(price asc of @Hat() filter level == enum cheap)[1 : 3]")


def test_the_best_frame_that_type_checks_wins():
    found = readings("average of hats", functions={"avg": SURE}, projections={"color": 1, "price": -1})
    assert same_program(found[0].query, "avg(price of @Hat())")
    assert found[0].score == pytest.approx(2 * np.log(1 / (1 + np.e)), abs=0.01)


def test_close_calls_are_all_given_best_first():
    first, second, *_ = readings("hats", functions={"count": 1})
    assert same_program(first.query, "count(@Hat())") and same_program(second.query, "@Hat()")
    assert first.score - second.score == pytest.approx(1, abs=0.01)


def test_words_that_cannot_be_read_as_their_slot_are_no_value():
    best = readings("hats for nothing much", {"much": ("price", "is")})[0]
    assert same_program(best.query, "@Hat()") and best.score < -SURE + 1
