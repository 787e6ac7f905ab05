"""An invented town's shops, events, jobs and cafes, in the forms that real platforms write. Each list is a page."""

SITE = "https://harbour.example"


def offer(price, stock="InStock", **more):
    availability = f"https://schema.org/{stock}"
    return {"@type": "Offer", "price": price, "priceCurrency": "USD", "availability": availability} | more


def unit_price(price, **more):
    return {"@type": "UnitPriceSpecification", "price": price, "priceCurrency": "USD"} | more


def specified(*specifications, **more):
    return {"@type": "Offer", "availability": "InStock", "priceSpecification": list(specifications)} | more


def product(name, offers, **more):
    return {"@type": "Product", "name": name, "offers": offers} | more


def shopify(name, *variants):
    """The variants have their options only in their names."""
    handle = name.lower().replace(" ", "-")
    listed = [
        product(
            f"{name} - {options}", offer(price, stock, url=f"{SITE}/{handle}?variant={n}"), **{"@id": f"/{handle}#{n}"}
        )
        for n, (options, price, stock) in enumerate(variants)
    ]
    return {"@type": "ProductGroup", "name": name, "url": f"{SITE}/{handle}", "category": "Tops", "hasVariant": listed}


def coat(color, size, price, stock="InStock", **more):
    return (
        product(f"Gale Coat {color} {size}", offer(price, stock), color=color, size=size, sku=f"G-{color}-{size}")
        | more
    )


def scarf(color, price):
    """A page of its own, which only points to its group."""
    return product(f"Mist Scarf, {color}", offer(price), color=color, inProductGroupWithID="mist")


PRODUCTS = [
    [
        shopify(
            "Tern Tee",
            ("Navy / Small", 18, "InStock"),
            ("Navy / Large", 20, "InStock"),
            ("Navy / X-Large", 22, "OutOfStock"),
            ("Coral / Large", 12, "OutOfStock"),
        )
    ],
    [shopify("Gull Tee", ("Coral / S", 26, "InStock"), ("Navy / 2XL", 31, "InStock"))],
    [
        {"@type": "ProductGroup", "@id": "#gale", "name": "Gale Coat", "productGroupID": "gale", "category": "Coats"},
        coat("Green", "M", 90, "SoldOut", isVariantOf={"@id": "#gale"}),
        coat("Black", "M", 140, isVariantOf={"@id": "#gale"}),
    ],
    [coat("Black", "L", 150, isVariantOf={"@type": "ProductGroup", "name": "Gale Coat", "productGroupID": "gale"})],
    [scarf("Red", 30)],
    [scarf("Grey", 35)],
    [
        product("Reed Dress", offer(59, stock), size=size, sku=f"R{size}")
        for size, stock in (("8", "OutOfStock"), ("10", "InStock"))
    ],
    [
        product(
            "Dune Flask", [offer(price, name=name, sku=f"D{price}") for name, price in (("20 oz", 22), ("32 oz", 30))]
        )
    ],
    [
        product(
            "Skiff Lamp",
            specified(
                unit_price(40, validThrough="2028-12-31"), unit_price(55, priceType="https://schema.org/ListPrice")
            ),
        )
    ],
    [
        product(
            "Buoy Lamp", specified(unit_price(70), unit_price(50, validFrom="2027-02-01", validThrough="2027-02-14"))
        )
    ],
    [product("Cove Lamp", offer(33, priceValidUntil="2021-12-31"))],
    [
        product(
            "Reef Lamp",
            [
                offer(80),
                offer(8, validForMemberTier={"@id": f"{SITE}/#gold"}),
                offer(9, eligibleQuantity={"minValue": 50}),
            ],
        )
    ],
    [product("Mast Lamp", {"@type": "AggregateOffer", "lowPrice": "45", "highPrice": "65", "priceCurrency": "USD"})],
    [product("Keel Lamp", offer({"amount": "95.00", "currencyCode": "USD"}, "OutOfStock"))],
    [product("Pier Lamp", offer("0.00"))],
    [
        product(
            "Dock Coffee",
            offer(14, priceSpecification=unit_price(5.6, referenceQuantity={"value": 100, "unitCode": "GRM"})),
        )
    ],
    [product("Dock Cheese", specified(unit_price(24, referenceQuantity={"value": 1, "unitCode": "KGM"})))],
]

HALL = {"@type": "Place", "name": "Wharf Hall", "address": "2 Pike St, Seattle, WA 98101"}


def event(name, start=None, end=None, **more):
    return {"@type": "Event", "name": name, "startDate": start, "endDate": end, "location": HALL} | more


def schedule(**rule):
    return {"@type": "Schedule", "startDate": "2026-11-01", "endDate": "2027-04-30", "startTime": "19:30"} | rule


EVENTS = [
    [event("Boat Show", "2026-12-20", "2027-01-08")],
    [event("Dawn Swim", "2027-01-04T07:00:00-08:00", "2027-01-04T08:00:00-08:00")],
    [event("Harbour Rave", "2027-01-08T22:00:00-08:00", "2027-01-09T02:00:00-08:00")],
    [
        event(
            "Sea Shanties",
            "2027-01-05T03:30:00Z",
            offers=[offer(10, name="Early", validThrough="2026-12-01"), offer(25, name="Door")],
        )
    ],
    [
        event(
            "Knot Class",
            eventSchedule=schedule(repeatFrequency="P1W", byDay="https://schema.org/Thursday", exceptDate="2027-01-07"),
        )
    ],
    [
        event(
            "Book Club", eventSchedule=schedule(repeatFrequency="P1M", byDay="Saturday", byMonthWeek=2), offers=offer(0)
        )
    ],
    [event("Kite Day", "2027-01-09T11:00", eventStatus="https://schema.org/EventPostponed")],
    [event("Crab Feast", "2026-08-15T17:00")],
    [event("Crab Feast Planning", "2027-05-01T17:00")],
    [event("Tide Talk", "2027-02-02T18:00:00Z", location={"@type": "VirtualLocation", "url": f"{SITE}/live"})],
]


def job(title, through="2027-03-01T00:00", **pay):
    salary = {
        "@type": "MonetaryAmount",
        "currency": "USD",
        "value": {"@type": "QuantitativeValue", "unitText": "YEAR"} | pay,
    }
    return {
        "@type": "JobPosting",
        "title": title,
        "validThrough": through,
        "baseSalary": salary,
        "datePosted": "2026-11-02",
    }


JOBS = [
    [job("Pilot", minValue="80,000", maxValue="120,000")],
    [job("Deckhand", minValue=21, maxValue=26, unitText="HOUR")],
    [job("Rigger", minValue=60000)],
    [job("Clerk", value=0)],
    [job("Diver", "2026-12-15", value=130000)],
]


def hours(days, opens, closes, **dates):
    return {"@type": "OpeningHoursSpecification", "dayOfWeek": days, "opens": opens, "closes": closes} | dates


def cafe(name, **more):
    return {"@type": "Restaurant", "name": name} | more


WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
CAFES = [
    [cafe("Early Bird", openingHours=["Mo-Fr 06:00-14:00", "Sa 08:00-12:00"])],
    [cafe("Night Owl", openingHours="Thu - Sat 8pm - 2am")],
    [cafe("Ten Bells", openingHours="11am-10pm daily, closed Tuesdays")],
    [
        cafe(
            "Ice Hut",
            openingHoursSpecification=[
                hours(WEEK, "10:00", "16:00"),
                hours(WEEK, "10:00", "23:00", validFrom="2027-06-01", validThrough="2027-08-31"),
            ],
        )
    ],
    [
        cafe(
            "Lock Inn",
            openingHours="Mo-Su 12:00-23:00",
            specialOpeningHoursSpecification={
                "opens": "12:00",
                "closes": "15:00",
                "validFrom": "2027-01-04",
                "validThrough": "2027-01-04",
            },
        )
    ],
    [cafe("Fog Bar", openingHours="Mo-Su 10:00-22:00 in summer")],
]

PAGES = [*PRODUCTS, *EVENTS, *JOBS, *CAFES]
