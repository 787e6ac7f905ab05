"""Two invented sites, and a way to build their stores and search indexes."""

import json
from datetime import datetime

from askschema.answers import respond
from askschema.schema import Schema
from askschema.store import Store
from askschema.thingtalk import read_program
from pipeline.tasks.runner import run_stages
from pipeline.tasks.search import IndexSearch

NOW = datetime(2024, 3, 13, 12)
HOME = "https://gear.example/"


def recipe(name, category, *ingredients, minutes=30, **rest):
    return {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": name,
        "url": f"https://cook.example/{name.lower().replace(' ', '-')}",
        "recipeCategory": category,
        "recipeIngredient": list(ingredients),
        "totalTime": f"PT{minutes}M",
        "recipeInstructions": f"Prepare it all, and wait for {minutes} minutes.",
        **rest,
    }


RECIPES = [
    recipe("Leek Soup", "Soup", "3 leeks", "1 l chicken stock", "ground pepper", minutes=20, keywords="winter"),
    recipe("Roast Turkey Soup", "Soup", "turkey legs", "2 carrots", minutes=90, keywords="winter, leftovers"),
    recipe("Turkey Soup Dumplings", "Dinner", "minced turkey", "2 cups flour", minutes=60, keywords="steamed"),
    recipe("Turkey Soup", "Soup", "turkey breast", "1 cup sour cream", minutes=45, keywords="easy"),
    recipe("Lentil Stew", "Dinner", "red lentils", "coconut milk", minutes=25, keywords="vegan"),
    recipe("Bean Bake", "Dinner", "butter beans", "100 g goat cheese", keywords="vegan"),
    recipe("Prawn Linguine", "Dinner", "200 g prawns", "linguine", "a pinch of nutmeg", minutes=15),
    recipe("Aubergine Dip", "Snack", "2 aubergines", "tahini", minutes=10),
    recipe("Walnut Tart", "Dessert", "walnuts", "flour", "2 eggs"),
    recipe("Plum Crumble", "Dessert", "plums", "flour", "butter", recipeInstructions="Top with flaked almonds."),
    recipe("Marzipan Hearts", "Dessert", "marzipan", "sugar"),
    recipe("Oat Bites", "Dessert", "oats", "peanut butter", keywords="nut-free"),
    recipe("Lemon Sorbet", "Dessert", "lemons", "sugar", minutes=10),
    recipe("Berry Cake", "Dessert", "gluten-free flour", "berries", "2 eggs", keywords="gluten free, nut free"),
    recipe("Mystery Pudding", "Dessert"),
]


def product(name, aisle, price, description="", **rest):
    url = f"{HOME}{name.lower().replace(' ', '-')}"
    offer = {"@type": "Offer", "price": price, "priceCurrency": "USD"}
    entity = {"@type": "Product", "name": name, "url": url, "description": description, "offers": offer, **rest}
    crumbs = [("Home", HOME), (aisle, f"{HOME}aisle/{aisle}"), (name, url)]
    steps = [{"@type": "ListItem", "position": at, "name": n, "item": u} for at, (n, u) in enumerate(crumbs, 1)]
    return url, [entity, {"@type": "BreadcrumbList", "itemListElement": steps}]


def variant(color, size, price):
    offer = {"@type": "Offer", "price": price, "priceCurrency": "USD"}
    return {"@type": "Product", "color": color, "size": size, "sku": f"FL-{color}-{size}".upper(), "offers": offer}


def faq(*pairs):
    entries = [{"@type": "Question", "name": q, "acceptedAnswer": {"@type": "Answer", "text": a}} for q, a in pairs]
    return {"@type": "FAQPage", "mainEntity": entries}


def review(author, text):
    rating = {"@type": "Rating", "ratingValue": 4}
    return {"@type": "Review", "author": author, "reviewBody": text, "reviewRating": rating}


def fleece(name, *variants):
    url, (entity, crumbs) = product(name, "Clothing", 0, "A warm layer for cold evenings at camp.")
    del entity["offers"]
    return url, [entity | {"@type": "ProductGroup", "hasVariant": list(variants)}, crumbs]


REVIEWS = [review("Ines", "Quick to pitch. The zips snag in sand."), review("Tom", "Roomy enough for our dog too.")]
DOME = "A roomy shelter for two people. Trail weight is 2.1 kg. The poles are aluminium."
SHOP = dict(
    [
        product("Fell Dome Tent", "Shelters", 180, DOME, review=REVIEWS, sku="TN-2041"),
        product("Moor Tunnel Tent", "Shelters", 320, "A long shelter that stands up to gales.", sku="TN-3077"),
        product("Scout Ridge Tent Olive", "Shelters", 95, "A simple shelter that comes with eight steel pegs."),
        product("Steel Tent Pegs", "Tents", 8, "Ten pegs that hold in hard ground, and never bend."),
        product("Folding Stool", "Furniture", 20, "A light seat that fits in the porch of any tent."),
        product("Camp Kettle 1.5 L", "Cooking", 30, "It has a non-stick lining and a folding handle."),
        product("Camp Kettle 5 L", "Cooking", 45, "It is big enough to boil water for a whole troop."),
        product("Trail Watch X2", "Gadgets", 150, "It counts your steps, and is not waterproof."),
        product("Trail Watch X2+", "Gadgets", 210, "It counts your steps, and is fully waterproof."),
        product("Ranger Belt", "Clothing", 35, "A wide belt with a brass buckle for work.", material="Leather"),
        product("Scout Belt", "Clothing", 15, "A slim belt with a steel buckle for play.", material="Faux leather"),
        product("Guide Belt", "Clothing", 25, "A soft belt with a horn buckle for town.", material="Suede"),
        fleece("Tarn Fleece", variant("Teal", "S", 40), variant("Rust", "M", 60)),
        fleece("Crag Fleece", variant("Teal", "M", 70), variant("Rust", "S", 45)),
    ]
)
SHOP[f"{HOME}moor-tunnel-tent"].append(faq(("Can one person put it up?", "Yes, in about ten minutes.")))
SHOP[f"{HOME}help"] = [
    faq(
        ("Can I cancel an order?", "Orders can be cancelled until they leave our warehouse."),
        ("Do you repair torn fabric?", "Our workshop mends any tent for a flat $25."),
    )
]
SHOP[HOME] = [
    {
        "@type": "Store",
        "name": "Fellside Gear",
        "url": HOME,
        "telephone": "+1 303-555-0188",
        "address": {"@type": "PostalAddress", "streetAddress": "9 Quarry Rd", "addressLocality": "Denver"},
        "openingHours": "Mo-Fr 09:00-17:00",
    }
]


def write_pages(folder, pages):
    folder.mkdir(parents=True, exist_ok=True)
    for at, (url, entities) in enumerate(pages.items()):
        markup = json.dumps({"@context": "https://schema.org", "@graph": entities})
        head = f'<link rel="canonical" href="{url}"><script type="application/ld+json">{markup}</script>'
        (folder / f"{at}.html").write_text(f"<html><head>{head}</head></html>", "utf-8")


def build(folder, entities, **files):
    """The open store of a domain in `folder`. `entities` are a list, or lists by page. `files` go beside them."""
    domain = folder / "site"
    domain.mkdir(exist_ok=True)
    if isinstance(entities, dict):
        write_pages(domain / "data", entities)
    else:
        (domain / "data").mkdir(exist_ok=True)
        (domain / "data" / "rows.jsonl").write_text("\n".join(map(json.dumps, entities)), "utf-8")
    (domain / "domain.yaml").write_text("sources: data", "utf-8")
    for name, text in files.items():
        (domain / f"{name}.txt").write_text(text, "utf-8")
    IndexSearch.clear_instance_cache()
    run_stages([IndexSearch(domain=str(domain), outputs=str(folder / "outputs"))])
    built = folder / "outputs" / "site"
    return Store(built / "store", Schema.read(built / "schema.json"), search_index=built / "search")


def program(store, text):
    """A program in which T is the main table. A bare condition filters it."""
    whole = text if "T filter" in text else f"T filter {text}"
    return read_program(whole.replace("T filter", f"@{store.schema.tables[0].name}() filter"))


def ask(store, text, **options):
    return respond(store, program(store, text), now=NOW, **options)


def names(rows):
    return [row["name"] for row in rows]
