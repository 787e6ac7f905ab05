"""The price that a visitor pays, out of all the amounts that an offer may state."""

from typing import Any, NamedTuple

from askschema.records import Price, Range
from askschema.values.intervals import stored_interval
from askschema.values.money import TIME_PERIODS
from askschema.values.ranges import ends
from schemaorg.inference.literals import nodes_in, number_of, text_of
from schemaorg.nodes import Node, as_list, first
from schemaorg.normalise.quantities import unit_of

Amount = Price | Range
_CURRENCIES = ("priceCurrency", "currency", "salaryCurrency")
_RANGES = (("lowPrice", "highPrice"), ("minPrice", "maxPrice"), ("minValue", "maxValue"))
_FORMER_PRICES = frozenset({"ListPrice", "StrikethroughPrice", "RegularPrice"})
_SUGGESTED_PRICES = frozenset({"MSRP", "SRP", "MinimumAdvertisedPrice", "InvoicePrice"})
_CHARGES = ("DeliveryChargeSpecification", "PaymentChargeSpecification")
_PERIODS = {"hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month", "yearly": "year"}
_PERIODS |= {"annual": "year", "annually": "year", "annum": "year"}
_MEASURED_BY = ("mg", "g", "kg", "oz", "lb", "cm", "m", "ft", "yd", "ml", "l", "m2", "ft2")


class Quote(NamedTuple):
    """What an offer asks for a time, in seconds from the year 1."""

    price: Amount | None
    since: int | None = None
    until: int | None = None


def currency_of(node: Node) -> str | None:
    code = next((text_of(node[key]) for key in _CURRENCIES if key in node), None)
    return code.lower() if code and len(code) == 3 and code.isascii() and code.isalpha() else None


def amounts_of(value: Any, currency: str | None = None) -> list[Amount]:
    """The amounts or the range that a number, an offer, a specification or a MonetaryAmount itself states."""
    if type(value) is not dict:
        amount = number_of(value)
        return [] if amount is None or amount < 0 else [Price(amount, currency)]
    currency = currency_of(value) or currency
    stated = [
        each for key in ("price", "value") for item in as_list(value.get(key)) for each in amounts_of(item, currency)
    ]
    for low_key, high_key in _RANGES:
        if low_key in value or high_key in value:
            low, high = (number_of(value.get(key)) for key in (low_key, high_key))
            if low and high and low != high:
                return [Range(Price(min(low, high), currency), Price(max(low, high), currency))]
            if any(ends(each)[0].amount for each in stated):
                return stated
            return _part_of_range(low, high, currency, is_open=low_key != "lowPrice") or stated
    return stated


def _part_of_range(low: float | None, high: float | None, currency: str | None, *, is_open: bool) -> list[Amount]:
    """A range whose ends are equal, or of which one is missing or 0."""
    if low is not None and (low == high or (not high and not is_open)):
        return [Price(low, currency)]
    if low:
        return [Range(Price(low, currency), None)]
    if high:
        return [Range(Price(0, currency) if low == 0 and not is_open else None, Price(high, currency))]
    return []


def without_zero(amount: Amount | None) -> Amount | None:
    """An amount where 0 means that it isn't given."""
    if isinstance(amount, Range) and not ends(amount)[0].amount:
        return Range(None, amount.high)
    return amount if amount and ends(amount)[0].amount else None


def charged_by(node: Node) -> str | None:
    """The period or the measure that an amount is for: "hour", "kg"."""
    reference = first(node.get("referenceQuantity"))
    if type(reference) is dict and "valueReference" in reference:
        return None  # it states the size of the pack, beside the unit that shops compare prices in
    for part in (node, *nodes_in(node.get("value")), *nodes_in(reference)):
        for written in filter(None, (text_of(part.get("unitText")), text_of(part.get("unitCode")))):
            word = written.lower().removeprefix("per ").strip("/ ")
            unit = _PERIODS.get(word) or (unit_of(word) or word).lower()
            if unit in TIME_PERIODS or unit in _MEASURED_BY:
                count = number_of(part.get("value")) if part is reference else None
                return unit if count in (None, 1) else f"{count:g} {unit}"
    return None


def per(amount: Amount, unit: str | None) -> Amount:
    if isinstance(amount, Range):
        return Range(*(end._replace(per=unit) if isinstance(end, Price) else None for end in amount))
    return amount._replace(per=unit)


def is_for_anyone(node: Node) -> bool:
    """Whether an offer or a specification is open to any visitor who buys one, outright."""
    quantity = first(node.get("eligibleQuantity"))
    least = number_of(quantity.get("minValue")) if type(quantity) is dict else None
    customers = [str(text_of(each)) for each in as_list(node.get("eligibleCustomerType"))]
    is_for_trade = bool(customers) and all(each.endswith(("Business", "Reseller", "Institution")) for each in customers)
    return "validForMemberTier" not in node and not is_for_trade and (least or 1) <= 1


def _is_whole_price(specification: Node) -> bool:
    component = text_of(specification.get("priceComponentType"))
    if component == "Subscription":
        return True
    is_instalment = "billingDuration" in specification or "billingIncrement" in specification
    return not component and not is_instalment and specification.get("@type") not in _CHARGES


def _price_type(specification: Node) -> str:
    return (text_of(specification.get("priceType")) or "").rpartition("/")[2]


def _dates(node: Node) -> tuple[int | None, int | None]:
    first_day, last_day = node.get("validFrom"), node.get("priceValidUntil") or node.get("validThrough")
    since = stored_interval(str(first(first_day))) if first_day else None
    until = stored_interval(str(first(last_day))) if last_day else None
    return since.seconds[0] if since else None, until.seconds[1] if until else None


def _low(amount: Amount | None) -> float:
    return ends(amount)[0].amount if amount else 0


def quotes_of(offer: Node, currency: str | None = None) -> list[Quote]:
    """An offer's price over time. There is always one quote, if only without a price."""
    if "priceSpecification" not in offer:
        return [Quote(amount, *_dates(offer)) for amount in amounts_of(offer, currency)] or [
            Quote(None, *_dates(offer))
        ]
    specifications = nodes_in(offer["priceSpecification"])
    currency = currency_of(offer) or currency or next(filter(None, map(currency_of, specifications)), None)
    payable, former, barred = [], [], []
    for each in specifications:
        amounts = [per(amount, charged_by(each)) for amount in amounts_of(each, currency)]
        if not is_for_anyone(each) or not _is_whole_price(each):
            barred += amounts
        elif _price_type(each) in _FORMER_PRICES:
            former += amounts
        elif _price_type(each) not in _SUGGESTED_PRICES:
            payable += [Quote(amount, *_dates(each)) for amount in amounts]
    quotes = _chosen(amounts_of(offer, currency), payable, barred)
    has_sale_price = any(_price_type(each) == "SalePrice" for each in specifications)
    if former and (not quotes or (has_sale_price and all(quote.since or quote.until for quote in quotes))):
        quotes.append(Quote(former[0]))  # the list price holds when no sale does
    since, until = _dates(offer)
    timeline = _timeline(quotes, max(map(_low, former), default=0))
    return [Quote(each.price, each.since or since, each.until or until) for each in timeline] or [Quote(None)]


def _chosen(own: list[Amount], payable: list[Quote], barred: list[Amount]) -> list[Quote]:
    """An offer's own price and those of its specifications. A price by weight only counts for want of another."""
    specified = {_low(quote.price) for quote in payable}
    repeats_barred = bool(payable) and bool(own) and _low(own[0]) in map(_low, barred)
    quotes = [Quote(each) for each in own if _low(each) not in specified and not repeats_barred]
    whole = [quote for quote in payable if ends(quote.price)[0].per in (None, *TIME_PERIODS)]
    if quotes:  # the offer's own price is the standing one, and only a dated one replaces it
        return quotes + [quote for quote in whole if quote.since or quote.until]
    if not whole and own and not repeats_barred:
        return [Quote(each) for each in own]
    return whole or payable


def _timeline(quotes: list[Quote], struck_through: float) -> list[Quote]:
    """Dated prices, with the standing ones before and after them. A price below the usual one is a sale."""
    dated = [quote for quote in quotes if quote.since or quote.until]
    standing = [quote for quote in quotes if quote not in dated]
    usual = max(struck_through, min((_low(quote.price) for quote in standing), default=0))
    timeline = [_reduced_from(quote, usual) for quote in dated]
    for quote in (_reduced_from(quote, struck_through) for quote in standing):
        if not dated:
            timeline.append(quote)
            continue
        if all(each.since for each in dated):
            timeline.append(quote._replace(until=min(each.since or 0 for each in dated)))
        if all(each.until for each in dated):
            timeline.append(quote._replace(since=max(each.until or 0 for each in dated)))
    return timeline


def _reduced_from(quote: Quote, usual: float) -> Quote:
    if isinstance(quote.price, Price) and 0 < quote.price.amount < usual:
        return quote._replace(price=quote.price._replace(former=usual))
    return quote
