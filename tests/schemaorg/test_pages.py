import pytest

from schemaorg import limits
from tests.schemaorg.reading import page, read_files, read_pages

MUG = {"@type": "Product", "name": "Mug"}


@pytest.mark.parametrize(
    ("block", "name"),
    [
        ('/*<![CDATA[*/{"@type": "Product", "name": "Mug"}/*]]>*/', "Mug"),
        ('//<![CDATA[ {"@type": "Product", "name": "Mug"} //]]>', "Mug"),
        ('{"@type": "Product", // the kind\n "name": "a // b"};', "a // b"),
        ('{"@type": "Product"\n "name": "Mug",, "sku": ,}}', "Mug"),
        ("{'@type': 'Product', name: 'Jo\\'s \"Mug\"', sku: undefined}", 'Jo\'s "Mug"'),
        ('{"@type": "Product", "name": "The "Big" Mug, 10" tall"}', 'The "Big" Mug, 10" tall'),
        ('{"@type": "Product", "name": "Say "hi", then go", "sku": ""}', 'Say "hi", then go'),
        ('{"@type": "Product", "name": "Jo\\\'s \\x26 Al\\-s"}', "Jo's & Al-s"),
        ('{"@type": "Product", "name": "Mug\\ud83d"}', "Mug"),
        ("{&#34;@type&#34;: &#34;Product&#34;, &#34;name&#34;: &#34;A &amp;quot;Mug&amp;quot;&#34;}", 'A "Mug"'),
        ('{"@context": {"s": "http://schema.org/", "n": "s:name"}, "@type": "s:Product", "n": "Mug"}', "Mug"),
        ('{"@context": "https://schema.org", "type": "Product", "schema:name": "Mug"}', "Mug"),
        ('[[{"@graph": {"@type": ["http://example.com/Cup", "Product"], "http://schema.org/name": "Mug"}}]]', "Mug"),
    ],
)
def test_a_block_with_one_reading_is_repaired(block, name):
    assert read_pages(page(block)) == [{"@type": "Product", "name": name}]


@pytest.mark.parametrize(
    "block",
    [
        '{"@type": "Product", "name": "Cut", "offers": {"price": 12',
        '{"@type": "Product", "name": document.title}',
        '{"@type": "Product", "name": {{ title }} }',
        "[" * 100_000,
    ],
    ids=range(4),
)
def test_any_other_costs_only_itself(block):
    entities, summary = read_files({"a.html": page(block, MUG)})
    assert (entities, summary.reasons) == ([MUG], {"invalid JSON": 1})


def test_comments_and_other_vocabularies_are_not_read():
    other = {"@context": "https://www.w3.org/ns/activitystreams", "type": "Person", "name": "Ivo"}
    crumb = '<p itemscope itemtype="http://data-vocabulary.org/Breadcrumb"><b itemprop="title">Home</b></p>'
    assert read_pages(page(other, MUG, body=f"<!-- {page({'@type': 'Product', 'name': 'Old'})} -->{crumb}")) == [MUG]


def test_microdata_as_themes_write_it():
    body = """<main itemScope itemType="https://schema.org/WebPage">
    <table><tr itemprop="mainEntity" itemscope itemtype="https://schema.org/Recipe"><td>
      <a itemprop="name url" href="/soup">S<b>oup</b></a> <a itemprop="author" href="/ada">Ada Renn</a>
      <img itemprop="image" src="data:," data-src="soup.jpg">
      <link itemprop="suitableForDiet" href="//schema.org/VeganDiet">
      <div itemprop="description"><p>Hot.</p><p>Thin &lt; thick.</p><script>ad()</script></div>
      <span itemprop="cookTime">1 hr <b>5</b> mins</span>
      <div itemprop="nutrition" itemscope><data itemprop="calories" value="90">ninety</data></div>
    </td></tr></table></main>"""
    recipe = next(e for e in read_pages(page(body=body, url="https://example.com/soup")) if e["@type"] == "Recipe")
    del recipe["@id"]
    assert recipe == {
        "@type": "Recipe",
        "name": "Soup",
        "url": "https://example.com/soup",
        "author": "Ada Renn",
        "image": "https://example.com/soup.jpg",
        "suitableForDiet": "VeganDiet",
        "description": "Hot. Thin < thick.",
        "cookTime": 3900,
        "nutrition": {"@type": "NutritionInformation", "calories": 90},
        "@page": "https://example.com/soup",
    }


def test_items_that_pull_each_other_in():
    item = '<p id="{0}" itemprop="knows" itemscope itemtype="https://schema.org/Person" itemref="{1}">'
    item += '<b itemprop="name">{0}</b></p>'
    (person,) = read_pages(page(body=item.format("Ada", "Bo") + item.format("Bo", "Ada")))
    assert (person["name"], person["knows"]["name"]) == ("Ada", "Bo")


def test_rdfa_with_prefixes_and_resources():
    body = """<div prefix="s: http://schema.org/"><p typeof="s:Book" resource="#b"><i property="s:name">Moths</i>
      <link property="s:author" resource="#a"></p>
      <p typeof="s:Person" resource="#a"><i property="s:name">Ada</i></p></div>"""
    assert read_pages(page(body=body))[0]["author"]["name"] == "Ada"


def test_limits_cost_only_what_passes_them(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PAGE_BYTES", limits.MEGABYTE)
    deep = {"@type": "Person", "name": "Ada"}
    for _ in range(200):
        deep = {"@type": "Person", "name": "Bo", "knows": deep}
    parts = [{"@type": "Offer", "@id": f"#{n}", "addOn": [{"@id": f"#{n + 1}"}] * 9} for n in range(15)]
    entities, summary = read_files(
        {
            "large.html": page(MUG, body=" " * limits.MEGABYTE),
            "deep.html": page(deep, body='<div itemscope itemtype="https://schema.org/Thing">' + "<div>" * 30_000),
            "repeats.html": page({"@graph": parts}),
            "good.html": page(MUG),
        }
    )
    assert [entity["name"] for entity in entities] == ["Bo", "Mug"]
    assert summary.reasons.keys() == {
        "larger than 1 MB",
        "nested over 40 deep",
        "elements nested over 5,000 deep",
        "references repeat too much",
    }


def test_a_long_last_value_is_read_to_its_end():
    text = '<div itemprop="text">' + "<div>word</div>" * 2000 + "</div>"
    menu = "<div>Menu</div>" * 500
    (article,) = read_pages(page(body=f'{menu}<div itemscope itemtype="https://schema.org/Article">{text}</div>{menu}'))
    assert article["text"].split() == ["word"] * 2000


@pytest.mark.parametrize(
    ("scope", "attribute"),
    [('itemscope itemtype="https://schema.org/{}"', "itemprop"), ('typeof="schema:{}"', "property")],
)
def test_a_carousel_without_scopes_stays_out_of_the_product(scope, attribute):
    def offer(price):
        return f'<p {attribute}="offers" {scope.format("Offer")}><b {attribute}="price">{price}</b></p>'

    tiles = "".join(
        f'<li><img {attribute}="image" src="/{name}.jpg"><a href="/{name}" {attribute}="name">{name}</a>{offer(3)}</li>'
        for name in ("Jug", "Bowl")
    )
    maker = f'<a href="/kiln"><span {attribute}="name">Kiln &amp; Co</span></a>'
    body = f"""<div {scope.format("Product")}><ul>{tiles}</ul><h1 {attribute}="name">Mug</h1>
        <div>{maker}{offer(9)}</div></div>"""
    assert read_pages(page(body=body)) == [MUG | {"offers": {"@type": "Offer", "price": 9}}]
