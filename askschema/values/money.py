"""Amounts of money."""

import re

from askschema.english import figure
from askschema.records import Price
from askschema.schema import Field
from askschema.thingtalk.ast import Money
from askschema.values.numbers import BRIDGE, read_number
from askschema.values.value_type import Span, ValueType

CURRENCY_NAMES = {
    "usd": ("dollar", "dollars", "$", "bucks", "buck"),
    "eur": ("euro", "euros", "€"),
    "gbp": ("pound", "pounds", "£", "quid"),
    "jpy": ("yen", "yen", "¥"),
    "inr": ("rupee", "rupees", "₹"),
    "chf": ("franc", "francs"),
}
DOLLARS = frozenset({"usd", "cad", "aud", "nzd", "sgd", "hkd", "mxn"})
CURRENCIES = {name: code for code, names in CURRENCY_NAMES.items() for name in (code, *names)} | {c: c for c in DOLLARS}
_SIGNS = {"usd": "$", "eur": "€", "gbp": "£", "inr": "₹", "jpy": "¥"}
_ANY_CURRENCY = "|".join(map(re.escape, sorted(CURRENCIES, key=len, reverse=True)))
WRITTEN = re.compile(rf"(?:({_ANY_CURRENCY}) ?)?(.+?)(?:[ -]?({_ANY_CURRENCY}|cents?))?")
FOLLOWING_CURRENCY = re.compile(rf"{BRIDGE}({_ANY_CURRENCY})(?![a-z])")
PRECEDING_CURRENCY = re.compile(r"([$€£¥₹]) ?[\d.,]+k? ?(?:and|to|-)$")


def read_money(text: str, before: str, after: str, usual: str) -> Money | None:
    """A bare number is in the site's usual currency, and "dollars" are the site's own dollars."""
    found = WRITTEN.fullmatch(text)
    amount = read_number(found[2]) if found else None
    if not found or amount is None:
        return None
    nearby = FOLLOWING_CURRENCY.match(after) or PRECEDING_CURRENCY.search(before)
    name = found[3] or found[1] or (nearby[1] if nearby else usual)
    if name.startswith("cent"):
        return Money(amount / 100, usual)
    currency = CURRENCIES.get(name, name)
    return Money(amount, usual if currency == "usd" and name != "usd" and usual in DOLLARS else currency)


def show_money(amount: float, currency: str | None) -> str:
    number = f"{amount:,.2f}".removesuffix(".00") if abs(amount) >= 0.1 or not amount else figure(amount)
    return _SIGNS[currency] + number if currency in _SIGNS else f"{number} {(currency or '').upper()}".strip()


def _read(field: Field, span: Span) -> Money | None:
    return read_money(span.text, span.before, span.after, field.unit or "usd")


def _show(field: Field, price: Price) -> str:
    return show_money(price.amount, price.currency)


def _to_columns(price: Price) -> tuple[float, str]:
    return price.amount, price.currency or ""


MONEY = ValueType(_read, _show, {"value": "DOUBLE", "currency": "VARCHAR"}, _to_columns, lambda stored: Price(*stored))
