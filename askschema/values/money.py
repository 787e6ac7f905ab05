"""Amounts of money."""

import re
from typing import Any

from askschema.english import figure
from askschema.records import Price, Range
from askschema.schema import Field
from askschema.thingtalk.ast import Money
from askschema.values.numbers import BRIDGE, read_number
from askschema.values.ranges import with_ranges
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

TIME_PERIODS = ("hour", "day", "night", "week", "month", "year")
# A salary is a year's. Pay for another period is a field within it, so that the two are never compared.
PAY_FIELDS = {"hour": "hourlyPay", "day": "dailyPay", "week": "weeklyPay", "month": "monthlyPay"}
_PERIOD_NAMES = {"hr": "hour", "hourly": "hour", "daily": "day", "weekly": "week", "monthly": "month"}
_PAY_PERIOD = re.compile(
    rf"{BRIDGE}(?:(?:{_ANY_CURRENCY}) )?"
    r"(?:(?:an? |per |/ ?)(hour|hr|day|week|month|year|annum)|(hourly|daily|weekly|monthly|yearly|annually))\b"
)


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
    stated = _PAY_PERIOD.match(span.after)
    if stated and field.name.partition(".")[0].endswith("Salary"):
        period = stated[1] or stated[2]
        if PAY_FIELDS.get(_PERIOD_NAMES.get(period, period), "") != field.name.partition(".")[2]:
            return None  # "$20 an hour" is no bound on a year's pay
    return read_money(span.text, span.before, span.after, field.unit or "usd")


def with_currency(price: Any, usual: str | None) -> Any:
    """A price or a range, in the usual currency unless it names one."""
    if isinstance(price, Range):
        return Range(*(end and with_currency(end, usual) for end in price))
    return price if price.currency else price._replace(currency=usual)


def _show_amount(field: Field, price: Price) -> str:
    return show_money(price.amount, price.currency)


def _show(field: Field, price: Price) -> str:
    text = show_money(price.amount, price.currency)
    if price.per:
        text += f" per {price.per}"
    if price.former:
        text += f", down from {show_money(price.former, price.currency)}"
    return text


def _to_columns(price: Price) -> tuple[float | None, str]:
    """A price by weight or size is not what a visitor would pay, so it is never compared."""
    is_comparable = price.per is None or price.per in TIME_PERIODS
    return price.amount if is_comparable else None, price.currency or ""


_COLUMNS = {"value": "DOUBLE", "currency": "VARCHAR"}
MONEY = with_ranges(ValueType(_read, _show, _COLUMNS, _to_columns, lambda stored: Price(*stored)), _show_amount)
