"""One literal value, read as its property's type."""

import re
from typing import Any

from schemaorg.nodes import Node, Unreadable, first
from schemaorg.normalise import numbers, quantities
from schemaorg.normalise.properties import COOKING_TIMES, PRICES, Property, Takes
from schemaorg.normalise.terms import short_name
from schemaorg.normalise.text import absolute_url, clean_text, is_drawing, is_placeholder, without_byline

AUTHORS = ("author", "creator")
_MINOR_UNITS = ("centAmount", "cents", "amountInCents")


def read_literal(value: Any, prop: Property, base: str | None) -> Any:
    """A value, a list of them, or None for a blank."""
    if type(value) is not str:
        if value is None or prop.takes is Takes.ANYTHING:
            return value
        if type(value) is bool:
            if prop.takes is not Takes.TYPED and not value:
                return None  # PHP's way to say that there is none
            if prop.takes is not Takes.TYPED:
                raise Unreadable("placeholder")
        value = str(value if type(value) is bool else numbers.tidy(value))
        if prop.read is None and prop.takes is not Takes.TEXT:
            raise Unreadable("a number in place of a name or URL")
    if prop.takes is Takes.URL and value.startswith("https://") and "&" not in value and " " not in value:
        return value.rstrip()
    if prop.name == "image" and is_drawing(value):
        return value
    text = clean_text(value)
    if not text:
        return None
    if is_placeholder(text) and (prop.name != "name" or not text.isalpha() or text.islower()):
        raise Unreadable("placeholder")
    if prop.name in AUTHORS:
        return without_byline(text)
    if prop.takes is Takes.URL:
        return _url(text, prop, base)
    if prop.allows_url and prop.takes is Takes.TEXT and text.startswith("/") and " " not in text:
        return absolute_url(text, base)
    return prop.read(text) if prop.read else text


def _url(text: str, prop: Property, base: str | None) -> str:
    is_words = " " in text and not re.search(r"^(?:https?:)?/|\.\w{3,4}$", text)
    if prop.classes and "ImageObject" not in prop.classes and (is_words or not re.search("[/#]", text)):
        return text  # the name of a node
    url = None if is_words else absolute_url(text, base)
    if url is None:
        raise Unreadable("not a web address")
    return url.replace(" ", "%20")


def literal_of(raw: Node, prop: Property) -> Any:
    """The value that a site wrapped in an object."""
    if "@href" in raw:
        address, text = raw["@href"], raw.get("@value")
        wants_address = prop.takes in (Takes.URL, Takes.MEMBER) or prop.name in ("email", "hasMenu", "additionalType")
        is_media = any(kind.endswith("Object") for kind in prop.classes)
        is_value = str(address).startswith("tel:") or "schema.org" in str(address)
        return address if wants_address or is_media or is_value or not text else text
    if "@value" in raw:
        return raw["@value"]
    fields = {short_name(key): first(value) for key, value in raw.items()}
    fields = {key: value.get("@value", value) if type(value) is dict else value for key, value in fields.items()}
    if prop.name in PRICES and (amount := _amount_in(fields)) is not None:
        return amount
    if prop.name in COOKING_TIMES and "minValue" in fields and fields.get("maxValue") not in (None, fields["minValue"]):
        period = quantities.unit_of(str(fields.get("unitText") or fields.get("unitCode"))) or ""
        return f"{fields['minValue']} to {fields['maxValue']} {period}"
    if fields.get("minValue") == fields.get("maxValue") is not None:
        fields.setdefault("value", fields["minValue"])
    if type(fields.get("value")) in (str, int, float) and (unit := fields.get("unitText") or fields.get("unitCode")):
        return f"{fields['value']} {quantities.unit_of(str(unit)) or unit}"
    keys = ("url", "contentUrl", "@id") if prop.takes is Takes.URL else ("name", "value", "text", "@id", "url")
    for key in (prop.name, *(("@id", *keys) if prop.takes is Takes.MEMBER else keys)):
        if fields.get(key) not in (None, "") and not str(fields[key]).startswith("_:"):
            return fields[key]
    if any(value not in (None, "") for key, value in fields.items() if not key.startswith("@")):
        raise Unreadable("an object in place of a value")
    return None


def _amount_in(money: Node) -> Any:
    """The amount in a shop platform's own object for a price, such as {"amount": "19.90", "currencyCode": "EUR"}."""
    for key in _MINOR_UNITS:
        if type(money.get(key)) is int:
            digits = money.get("fractionDigits")
            return money[key] / 10 ** (digits if digits in (0, 1, 2, 3) else 2)
    return next((money[key] for key in ("amount", "value", "current", "raw") if money.get(key) is not None), None)


def preferred_language(values: list[Any]) -> list[Any]:
    """Of the translations of a value, the English ones, or else those in the first language."""
    languages = [str(value.get("@language") or "")[:2].lower() if type(value) is dict else "" for value in values]
    chosen = "en" if "en" in languages else next(filter(None, languages), "")
    return [value for value, language in zip(values, languages, strict=True) if language in ("", chosen)]


def complete(node: Node, name: str, written: Any) -> None:
    """Keep what the text of a price, rating or unit code also said, unless the node states it."""
    text = first(written)
    if name in PRICES and type(text) is dict:
        code = (
            text.get("currencyCode") or text.get("currency_code") or text.get("currency") or text.get("priceCurrency")
        )
        if type(code) is str and len(code) == 3:
            node.setdefault("priceCurrency", code.upper())
    text = text.get("@value") if type(text) is dict else text
    if type(text) is not str or numbers.PLAIN_NUMBER.fullmatch(text):
        return
    if name in PRICES and (currency := numbers.currency_in(clean_text(text))):
        node.setdefault("priceCurrency", currency)
    elif name == "unitCode":
        node.setdefault("unitText", quantities.unit_of(text) or clean_text(text))
    elif name == "ratingValue" and (scale := re.search(r"(?:/|of|von|sur) ?(\d{1,3})\b|%$", clean_text(text))):
        node.setdefault("bestRating", int(scale[1] or 100))


TELLING_PROPERTIES = frozenset((*PRICES, "ratingValue", "unitCode"))
