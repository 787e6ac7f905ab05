"""A shop and a what's-on guide of 40 records each. Every name, price and date in them is invented."""

import json
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

GOODS = {
    "Kitchen": ("Kettle", "Toaster", "Frying Pan", "Blender", "Teapot"),
    "Outdoor": ("Tent", "Backpack", "Lantern", "Sleeping Bag", "Hammock"),
    "Lighting": ("Desk Lamp", "Floor Lamp", "Night Light", "Wall Sconce", "Pendant Lamp"),
    "Furniture": ("Armchair", "Bookshelf", "Stool", "Coffee Table", "Bench"),
}
LINES = ("Heron", "Juniper", "Marlow", "Tundra", "Solstice", "Pebble", "Cobalt", "Fenwick")
BRANDS = ("Norvik", "Aldergrove", "Brightmoor", "Kestrel Works", "Ostra")
HAPPENINGS = {
    "MusicEvent": ("Brass at Dusk", "Harbour Strings", "Late Jazz Session", "Winter Choir", "Folk Night"),
    "TheaterEvent": ("The Lodger Returns", "A Quiet Storm", "Paper Crowns", "Two Lighthouses", "The Salt Road"),
    "ComedyEvent": ("Late Laughs", "Open Mic", "Improv Cup", "Punchline Club", "Sketch Hour"),
    "EducationEvent": ("Lino Printing", "Spoon Carving", "Sourdough Basics", "Night Photography", "Bike Repair"),
}
VENUES = (
    ("Quarry Hall", "Leeds"),
    ("Old Corn Exchange", "Bristol"),
    ("Tide Theatre", "Bristol"),
    ("Mill Loft", "York"),
)
PERFORMERS = ("Mara Olind", "The Reed Cutters", "Ivo Brandvold", "Sunil Avery", "Glass Orchard", "Lena Marsk")
ORGANIZERS = ("Northgate Arts", "Lantern Trust", "City Makers")


def product(number: int, random: Random) -> dict[str, object]:
    category, noun = [(category, noun) for category, nouns in GOODS.items() for noun in nouns][number % 20]
    offer = {
        "@type": "Offer",
        "price": random.randint(8, 300) - random.choice((0, 0.01)),
        "priceCurrency": "USD",
        "availability": "https://schema.org/" + random.choice(("InStock", "InStock", "OutOfStock", "PreOrder")),
        "itemCondition": "https://schema.org/" + random.choice(("NewCondition", "NewCondition", "UsedCondition")),
    }
    return {
        "@type": "Product",
        "name": f"{LINES[number % 8]} {noun}",
        "description": f"An invented {noun.lower()} that is {random.choice(('waterproof', 'foldable', 'handmade'))}.",
        "sku": f"HX-{1000 + number}",
        "brand": {"@type": "Brand", "name": random.choice(BRANDS)},
        "category": category,
        "color": random.choice(("Black", "White", "Red", "Green", "Blue")),
        "material": random.choice(("Steel", "Oak", "Canvas", "Glass")),
        "weight": {"@type": "QuantitativeValue", "value": random.randint(2, 120) / 10, "unitCode": "KGM"},
        "additionalProperty": {"@type": "PropertyValue", "name": "Warranty", "value": f"{random.randint(1, 5)} years"},
        "offers": offer,
        "aggregateRating": {
            "@type": "AggregateRating",
            "ratingValue": random.randint(28, 50) / 10,
            "reviewCount": random.randint(1, 400),
        },
    }


def event(number: int, random: Random) -> dict[str, object]:
    kind, name = [(kind, name) for kind, names in HAPPENINGS.items() for name in names][number % 20]
    start = datetime(2027, 1, 2, random.choice((11, 14, 19, 20))) + timedelta(days=4 * number)
    venue, city = random.choice(VENUES)
    mode = random.choice(("Offline", "Offline", "Offline", "Online"))
    return {
        "@type": kind,
        "name": name + " II" * (number >= 20),
        "description": "An invented event.",
        "startDate": start.isoformat(),
        "endDate": (start + timedelta(hours=2)).isoformat(),
        "eventStatus": "https://schema.org/" + random.choice(("EventScheduled",) * 6 + ("EventCancelled",)),
        "eventAttendanceMode": f"https://schema.org/{mode}EventAttendanceMode",
        "location": {
            "@type": "Place",
            "name": venue,
            "address": {"@type": "PostalAddress", "addressLocality": city, "addressCountry": "GB"},
        },
        "performer": [{"@type": "Person", "name": name} for name in random.sample(PERFORMERS, random.randint(1, 2))],
        "organizer": {"@type": "Organization", "name": random.choice(ORGANIZERS)},
        "offers": {
            "@type": "Offer",
            "price": random.choice((0, 8, 12, 15, 22, 30, 45)),
            "priceCurrency": "GBP",
            "availability": "https://schema.org/" + random.choice(("InStock", "InStock", "SoldOut")),
        },
    }


SITES = {"products": product, "events": event}


def write_site(name: str, path: Path) -> Path:
    random = Random(0)
    common = [{"@context": "https://schema.org", "url": f"https://{name}.example.com/{number}"} for number in range(40)]
    path.write_text("".join(json.dumps(own | SITES[name](at, random)) + "\n" for at, own in enumerate(common)), "utf-8")
    return path
