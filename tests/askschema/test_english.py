import pytest

from askschema import english


@pytest.mark.parametrize(
    ("one", "several"),
    [
        ("child", "children"),
        ("company", "companies"),
        ("movie", "movies"),
        ("tv series", "tv series"),
        ("business", "businesses"),
        ("event status", "event statuses"),
        ("menu", "menus"),
        ("place to eat", "places to eat"),
        ("language spoken", "languages spoken"),
        ("top speed", "top speeds"),
        ("check in time", "check in times"),
    ],
)
def test_a_noun_phrase_goes_to_its_plural_and_back(one, several):
    assert (english.plural(one), english.singular(several)) == (several, one)
    assert (english.plural(several), english.singular(one)) == (several, one)
    assert english.is_plural(several) == (one != several)


def test_an_article_goes_by_sound():
    assert (
        english.fix_articles("a oak finish for a university in a hour") == "an oak finish for a university in an hour"
    )
    nouns = ("ISBN", "user", "euro price", "umbrella", "awards")
    assert [english.with_article(noun) for noun in nouns] == [
        "an ISBN",
        "a user",
        "a euro price",
        "an umbrella",
        "awards",
    ]
