import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askschema.parser.bounds import stated_operator
from askschema.schema import Field, Kind
from askschema.sentence import split
from askschema.thingtalk import ast, read_condition, show
from askschema.values import READ_KINDS, compare, read_quantity
from askschema.values.numbers import read_number

FIELDS = {
    "number": Field("x", Kind.NUMBER, "x"),
    "of ten": Field("x", Kind.RATING, "x", scale=10),
    "duration": Field("x", Kind.MEASURE, "x", unit="s"),
    "weight": Field("x", Kind.MEASURE, "x", unit="kg"),
    "cad": Field("x", Kind.MONEY, "x", unit="cad"),
    "salary": Field("baseSalary", Kind.MONEY, "x"),
    "hourly pay": Field("baseSalary.hourlyPay", Kind.MONEY, "x"),
    "time": Field("x", Kind.TIME, "x"),
    "date": Field("x", Kind.DATE, "x"),
    "hours": Field("x", Kind.HOURS, "x"),
}


@pytest.mark.parametrize(
    ("field", "words", "operator", "condition"),
    [
        ("number", "[1,200]", ">", "!(x <= 1200)"),
        ("number", "[two hundred and fifty]", "is", "x == 250"),
        ("number", "[10k]", "<=", "x <= 10000"),
        ("number", "[two three]", "is", None),
        ("of ten", "[4] out of 5", ">=", "x >= 8"),
        ("of ten", "[3 and a half] stars", "is", "x == 3.5"),
        ("of ten", "under [5] euros", "<", None),
        ("duration", "[an hour and a half]", "<", "!(x >= 1.5h)"),
        ("duration", "[1 hour 20 min]", "is", "x == 80min"),
        ("duration", "between [2] and 3 hours", ">=", "x >= 2h"),
        ("duration", "under [20]", "<", None),
        ("weight", "[3 pounds]", "is", "x == 3lb"),
        ("cad", "[$20]", "<", "!(x >= 20$cad)"),
        ("cad", "[3 pounds]", "is", "x == 3$gbp"),
        ("cad", "€10 to [20]", "<=", "x <= 20$eur"),
        ("time", "[12:15 am]", "is", "x == new Time(0, 15)"),
        ("time", "between [11] and 2 pm", ">=", "x >= new Time(11, 0)"),
        ("time", "until [10]", "is", "x == new Time(22, 0)"),
        ("time", "[25:00]", "is", None),
        ("hours", "[sundays]", "is", "contains(x, new Date(enum sunday))"),
        ("hours", "[7 am]", "<", "!(x >= new Time(7, 0))"),
        ("hours", "[tonight]", "is", "x >= $start_of(day) + 18h && !(x >= $start_of(day) + 24h)"),
        ("hours", "[2019]", "is", None),
        ("date", "[right now]", "is", "x == $now"),
        ("date", "[friday, january 8]", "is", "x == new Date(, 1, 8)"),
        ("date", "[7:30 pm]", ">", "!(x <= new Time(19, 30))"),
        ("date", "[7]", "is", None),
        ("salary", "[$20] an hour", ">=", None),
        ("hourly pay", "[$20] an hour", ">=", "x >= 20$usd"),
        ("hourly pay", "[50k] a year", ">=", None),
        ("date", "[2019]", "is", "x >= new Date(2019) && !(x >= new Date(2019) + 1year)"),
        ("date", "[2019]", ">", "!(x <= new Date(2019))"),
        ("date", "[80s]", ">", "x >= new Date(1980) + 10year"),
        ("date", "[the 14th of march]", "is", None),
        ("date", "[14th of march, 2019]", "is", "x == new Date(2019, 3, 14)"),
        ("date", "[14/3/2019]", "is", "x == new Date(2019, 3, 14)"),
        ("date", "[3/4/2019]", "is", None),
        ("date", "[february 30]", "is", None),
        ("date", "[past 2 weeks]", "is", "x >= $now - 2week"),
        ("date", "[next month]", "<", "!(x >= $start_of(mon) + 1mon)"),
    ],
)
def test_a_value_is_read_by_its_type(field, words, operator, condition):
    before, text, after = (part.strip() for part in words.replace("]", "[").split("["))
    value = read_quantity(FIELDS[field], text, before, after)
    assert (value and compare(ast.Property("x"), FIELDS[field], operator, value)) == (
        condition and read_condition(condition)
    )


@pytest.mark.parametrize(
    ("field", "words", "operator"),
    [
        ("number", "with no less than [5] rooms", ">="),
        ("number", "that doesn't have more than [5] rooms", "<="),
        ("number", "that don't have a score above [5]", "<="),
        ("number", "with a smaller room count than [5]", "<"),
        ("number", "longer ones with less than [5] rooms", "<"),
        ("number", "at or above [5]", ">="),
        ("number", "[5] rooms max", "<="),
        ("number", "[5] or more rooms", ">="),
        ("number", "[5] stars or more than 20 reviews", None),
        ("number", "[5] stars and under twenty dollars", None),
        ("number", "exactly [5] rooms", "is"),
        ("number", "exactly [5] to 7 rooms", None),
        ("number", "no pets over [5] stars", None),
        ("number", "i am after the [5] star one", None),
        ("cad", "more affordable than [$20]", None),
        ("cad", "equal or greater than [$20]", ">="),
        ("cad", "the same price or lower than that of [the oak desk]", "<="),
        ("date", "prior to [2019]", "<"),
        ("date", "in [2019] or later", ">="),
        ("date", "over the [last year]", None),
        ("date", "less than [3 days ago]", ">"),
        ("date", "at least [a year ago]", "<="),
        ("date", "since [a year ago]", ">="),
        ("time", "past [6 pm]", ">"),
    ],
)
def test_a_comparison_is_read_where_the_words_leave_no_doubt(field, words, operator):
    before, value, after = (part.strip() for part in words.replace("]", "[").split("["))
    assert stated_operator(before, value, after, FIELDS[field].kind) == operator


@settings(derandomize=True, max_examples=200)
@given(st.integers(0, 10**9))
def test_digits_read_back_with_or_without_commas(number):
    assert read_number(str(number)) == read_number(f"{number:,}") == number


PIECES = "1 0 12 99 2019 2.5 , . - / : $ a half and hour pm march last days of k th s ½ ² ٣".split()


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=5), st.sampled_from(["", " "]))
def test_whatever_is_read_is_valid_thingtalk(pieces, gap):
    for field in FIELDS.values():
        assert field.kind in READ_KINDS
        if (value := read_quantity(field, gap.join(pieces))) is not None:
            condition = compare(ast.Property("x"), field, "is", value)
            assert read_condition(show(condition)) == condition


def test_spans_keep_the_askers_own_spelling():
    sentence = split("  Is  JOE’S-Café at joe@example.org?! ")
    assert sentence.words == ("is", "joe", "'s", "-", "café", "at", "@")
    assert (sentence.span(1, 5), sentence.span(6, 7)) == ("joe's-café", "joe@example.org")
