"""Checking programs against a schema."""

import pytest

from askschema.answers import describe
from askschema.errors import AskSchemaError
from askschema.thingtalk import ast, check, match, read_program, show
from tests.askschema.store.cafes import SCHEMA


@pytest.mark.parametrize(
    ("field", "spelling"),
    [
        ("id", 'id =~ "x"'),
        ("servesCuisine", 'contains~(servesCuisine, "x")'),
        ("founder", 'founder == null^^org.schema.Cafe:Person("x")'),
        ("review", 'contains(review, null^^org.schema.Cafe:Review("x"))'),
        ("knowsLanguage", 'contains(knowsLanguage, null^^tt:iso_lang_code("x"))'),
        ("address.addressRegion", 'address.addressRegion == null^^tt:us_state("x")'),
        ("address.addressCountry", 'address.addressCountry == null^^tt:country("x")'),
        ("geo", 'geo == new Location("x")'),
        ("telephone", 'telephone == "x"'),
    ],
)
def test_match_is_canonical_and_checks(field, spelling):
    condition = match(SCHEMA.tables[0].by_name[field], "x", SCHEMA.namespace)
    assert show(condition) == spelling
    check(ast.Filter(ast.Source("any.namespace", "cafe"), condition), SCHEMA)


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("@Caffe()", "Did you mean 'Cafe'"),
        ("[telefone] of @Cafe()", "Did you mean 'telephone'"),
        ("@Cafe() filter priceRange == enum cheep", "Did you mean 'cheap'"),
        ("@Cafe() filter contains(openingHours, new Date(enum sundy))", "Did you mean 'sunday'"),
        ("[second.autor] of (@Cafe() join @Review())", "Did you mean 'second.author'"),
        ('@Cafe() filter rating == "good"', "takes a number"),
        ('@Cafe() filter rating =~ "4"', "is not text"),
        ('@Cafe() filter id >= "a"', "has no order"),
        ("@Cafe() filter wait <= 5km", "takes a unit like s"),
        ("@Cafe() filter foundingDate == new Date(2019, 2, 29)", "not in the calendar"),
        ("@Cafe() filter contains(openingHours, new Time(25, 0))", "not a time of day"),
        ("@Cafe() filter distance(id, $location.current_location) <= 1km", "is not a place"),
        ("@Cafe() filter rating == [1, 2]", "in_array takes a list"),
        ("@Cafe() filter rating >= wait", "can't be compared"),
        ("@Cafe() filter in_array(id, any(@Review()))", "must project one property"),
        ("@Cafe() filter count(review filter any(@Review())) >= 1", "inside a count"),
        ("[_words] of @Cafe()", "can only be tested"),
        ('@Cafe() filter _words == "tea"', "can only be tested"),
        ('@Cafe() filter !(_like =~ "blue door")', "in the outermost filter"),
        ("[avg(rating)] of @Cafe()", "is about groups of rows"),
        ("@Cafe() filter any([_each.founder] of @Cafe())", "is about groups of rows"),
        ("[_each.founder, rating] of @Cafe()", "is no summary of a group"),
        ("[_each.founder, avg(id)] of @Cafe()", "is not a quantity"),
        ("([_each.founder] of @Cafe()) filter rating >= 4", "is no summary of a group"),
        ("avg(rating of [_each.founder] of @Cafe())", "can only be counted"),
        ("@Cafe() filter true(ratin)", "Did you mean 'rating'"),
        ("@Cafe() filter !(true(rating))", "joins with &&"),
        ("[_each.review] of @Cafe()", "has no values to list"),
        ("@Cafe()[0]", "takes no row"),
        ("sort(geo asc of @Cafe())", "has no order"),
        ("avg(id of @Cafe())", "is not a quantity"),
        ("count(@Cafe())[1]", "must be the whole program"),
        ("(@Cafe() join @Review()) join @Group()", "more than two tables"),
    ],
)
def test_mistakes_are_named(program, message):
    with pytest.raises(AskSchemaError, match=message):
        check(read_program(program), SCHEMA)


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ('_words =~ "tea" || _words =~ "cake"', "Cafes that match “tea” or “cake”."),
        ('_words =~ "tea" && !(_words =~ "milk")', "Cafes that match “tea” and do not mention “milk”."),
        ('any(@Review() filter in_array(id, review) && _words =~ "tea")', "Cafes with a review that matches “tea”."),
        ('_like =~ "blue door"', "Cafes like “blue door”."),
    ],
)
def test_words_apply_to_every_table(condition, said):
    query = read_program(f"@Cafe() filter {condition};")
    check(query, SCHEMA)
    assert show(query) == f"@Cafe() filter {condition}"
    assert describe(query, SCHEMA) == said
