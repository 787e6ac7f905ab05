import pytest

from tests.schemaorg.reading import page, read_pages

ADA = {"@type": "Person", "name": "Ada"}
NAME = '<b property="name">Ada</b>'


def read(body, url=None):
    return read_pages(page(body=f"{body}<i>schema</i>", url=url))


@pytest.mark.parametrize(
    "body",
    [
        f'<p vocab="https://schema.org/" typeof="Person">{NAME}</p>',
        f'<p vocab="https://schema.org" typeof="Person">{NAME}</p>',
        f'<p typeof="Person"><a href="/ada" rel="nofollow">{NAME}</a></p>',
        '<p typeof="schema:Person"><a property="schema:name" href="/ada">Ada</a></p>',
        '<p typeof="http://schema.org/Person"><b property="http://schema.org/name" content="Ada">A.</b></p>',
        '<div prefix="S: http://schema.org/"><p typeof="s:Person"><b property="s:name">A<i>da</i></b></p></div>',
        f'<p vocab="http://xmlns.com/foaf/0.1/" typeof="Person">{NAME}</p><p typeof="Person">{NAME}</p>',
        f'<p typeof="Person"><link property="rdfa:copy" href="#n"><p resource="#n" typeof="rdfa:Pattern">{NAME}',
        f'<p typeof="Person"><meta property="og:title" content="Home">{NAME}</p>',
    ],
)
def test_ways_to_say_one_thing(body):
    assert read(body) == [ADA]


def test_a_resource_is_described_in_several_places():
    body = f"""<p resource="#ada" typeof="Person">{NAME}</p> <p resource="#ada"><i property="jobTitle">Cook</i></p>
        <p typeof="Book"><i property="name">Moths</i><link property="author" resource="#ada"></p>"""
    ada, book = read(body, "https://example.com/a")
    assert (ada["@id"], ada["jobTitle"], book["author"]["name"]) == ("https://example.com/a#ada", "Cook", "Ada")


def test_values_and_items_keep_the_order_of_the_page():
    steps = [f"Step {n % 7}" for n in range(12)]
    reviews = "".join(f'<p typeof="Review"><b property="reviewBody">{step}</b></p>' for step in steps)
    items = "".join(f'<li property="recipeInstructions">{step}</li>' for step in steps)
    body = "".join(
        f'<div typeof="Recipe"><b property="name">{name}</b><ol>{items}</ol><div rel="review">{reviews}</div></div>'
        for name in "CABED"
    )
    recipes = read(body)
    assert [recipe["name"] for recipe in recipes] == list("CABED")
    assert recipes[0]["recipeInstructions"] == [review["reviewBody"] for review in recipes[0]["review"]] == steps
