"""Reads a declared price, and finds a known price in text, in the notations of any country."""

import re

from readability_loaders.extraction.metadata.values import lazy_pattern

_HIGHEST_PRICE = 1e12
_LONGEST_PRICE = 40
_ONE_NUMBER = lazy_pattern(r"(?:[^\d-]*[^\d.,-]|[A-Za-z]{2,3}\.)?([0-9](?:[0-9.,'’ ]*[0-9])?)(?![kKmM]\b)\D*")
_UNGROUPED = lazy_pattern(r"(\d+)(?:[.,](\d+))?")
_GROUPED = lazy_pattern(r"([1-9]\d{0,2}(?:,\d\d)*([.,'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_AMBIGUOUS = lazy_pattern(r"[1-9]\d{0,2}[.,]\d{3}")
"""Matches prices such as "1.299", which is 1299 in Germany and about 1.3 in the US."""
_NUMBER_IN_TEXT = lazy_pattern(
    r"(?<!\d)([0-9]{1,3}(?:(?:,[0-9]{2})*[.,'’ ][0-9]{3}(?!\d)){1,4}|[0-9]{1,12}(?!\d))"
    r"(?:( ?[.,^] ?| ?[€$£] ?| )([0-9]{1,2})(?!\d))?"
)
_CURRENCY = lazy_pattern(
    r"[$¢-¥₠-₿฿﷼円元원￥]|[.,:][-–—]|(?<![A-Za-z])(?:[A-Z]{3}|(?i:kr|zł|kč|ft|lei|rs|rp|rm|tl|fr|euros?|руб|грн|лв|р))(?![A-Za-z])"
)
_CURRENCY_REACH = 5
"""How many characters from its number a currency may stand."""


def parse_price(value: object) -> float | None:
    """The price, if the value is one number in a clear notation. None for 0, which means "unknown"."""
    if isinstance(value, str):
        value = _number(" ".join(value.split())) if len(value) <= _LONGEST_PRICE else None
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if 0 < value < _HIGHEST_PRICE else None


def prices_in(text: str) -> set[float]:
    """Every amount that the text may mean as a price: a number with cents, or one beside a currency."""
    prices = set()
    for match in _NUMBER_IN_TEXT().finditer(text):
        whole, separator, cents = match.groups()
        whole = re.sub(r"\D", "", whole)
        nearby = text[max(match.start() - _CURRENCY_REACH, 0) : match.end() + _CURRENCY_REACH]
        has_currency = _CURRENCY().search(nearby)
        if cents and (has_currency or (len(cents) == 2 and separator != " ")):
            prices.add(float(f"{whole}.{cents}"))
        if has_currency and separator in (None, " "):
            prices.add(float(whole))
    return prices


def _number(text: str) -> float | None:
    found = _ONE_NUMBER().fullmatch(text)
    digits = (
        found[1].replace(" .", ".").replace(". ", ".").replace(" ,", ",").replace(", ", ",") if found else ""
    )
    if _AMBIGUOUS().fullmatch(digits):
        return None
    if plain := _UNGROUPED().fullmatch(digits):
        return float(f"{plain[1]}.{plain[2] or 0}")
    if grouped := _GROUPED().fullmatch(digits):
        return float(re.sub(r"\D", "", grouped[1]) + f".{grouped[3] or 0}")
    return None
