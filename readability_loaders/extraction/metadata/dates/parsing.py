"""Reads dates, however spelt, as ISO 8601. A date that lacks its year, month or day is no date."""

import re
from collections.abc import Iterator
from datetime import UTC, date, datetime
from typing import NamedTuple

from readability_loaders.extraction.metadata.dates.months import CROATIAN_MONTHS, MONTHS
from readability_loaders.extraction.metadata.values import lazy_pattern

_YEARS = range(1800, 2100)
_PLACEHOLDER_DAYS = ("1970-01-01", "1969-12-31", "1900-01-01", "1899-12-30")
"""What a missing date looks like once a publishing system has formatted it."""
_SHORT_YEAR_PIVOT = 70
_ERA_STARTS = {"令和": 2018, "平成": 1988, "民國": 1911}
_LONGEST_DECLARED = 100

_DATE_HINT = lazy_pattern(r"[\d'’年](?:\d\d\d|[./]\d\d?[./]|年|(?<=\D)\d)")
_ASCII_DATE_HINT = lazy_pattern(r"[0-9'](?:[0-9]{3}|[./][0-9][0-9]?[./]|(?<=')[0-9])")
"""`_DATE_HINT` for ASCII text, where it is quicker."""
_FULL_WIDTH = str.maketrans("０１２３４５６７８９／．－", "0123456789/.-")
_YEAR, _DAY, _NAME = r"(?:1[89]|20)\d\d", r"[0-3]?\d", r"[^\W\d_]{3,12}"
_ORDINAL = r"(?:st|nd|rd|th|er|º|°|\.)?"
# Each alternative has three groups. `_ORDERS` gives their order of year, month and day.
_DATE = lazy_pattern(
    rf"(?<!\d)(?:({_YEAR}) ?[-/.年년] ?(\d\d?) ?[-/.月월] ?({_DAY})(?:日|일|(?!\d))"
    rf"|(?<!\d[./-])({_DAY})(?: ?[./] ?|-)({_DAY})(?:(?: ?[./] ?|-)(?=\d{{4}})|[./])({_YEAR}|\d\d)(?!\d|\.\d)"
    rf"|({_DAY}){_ORDINAL}[ /-]?(?:of |de |d['’])?({_NAME})\.?,?[ /-]?(?:del? )?({_YEAR}|['’]\d\d)(?!\d)"
    rf"|({_YEAR})(?:\. gada| m\.|\.)?[ -]({_NAME})\.?[ -]({_DAY})(?![\d:]|\w*,? \d{{4}}))"
    rf"|(?<![^\W\d_])({_NAME})\.?[ /-]?({_DAY}){_ORDINAL}(?: ?, ?|[ /-])"
    rf"(?:[\d:]{{8}} (?:[a-z]{{3,4}} )?)?({_YEAR}|['’]\d\d)(?!\d)"
    rf"|((?:{'|'.join(_ERA_STARTS)}) ?(?:\d{{1,3}}|元)) ?年 ?(\d\d?) ?月 ?({_DAY}) ?日",
    re.I,
)
_ISO_DAY = lazy_pattern(r"([0-9]{4})-([0-9]{2})-([0-9]{2})(?!\d)")
_ORDERS = ("ymd", "either", "dmy", "ymd", "mdy", "ymd")
_TIME = lazy_pattern(
    r"[T ](\d\d:\d\d(?::\d\d)?)(?:[.,]\d+)? ?(?:(Z|UTC|GMT)? ?([+-]\d\d):?(\d\d)?|(Z|UTC|GMT))?$", re.I
)


class DateSpan(NamedTuple):
    """A day and where it stands in a text."""

    day: str
    start: int
    end: int


def may_have_date(text: str) -> bool:
    """A quick test that most texts without a date fail."""
    return bool((_ASCII_DATE_HINT if text.isascii() else _DATE_HINT)().search(text))


def dates_in(text: str, language: str | None = None) -> Iterator[DateSpan]:
    if not may_have_date(text):
        return
    if "２" in text or "１" in text:
        text = text.translate(_FULL_WIDTH)
    position = 0
    while match := _DATE().search(text, position):
        day = _day_of(match, language or "")
        if day:
            yield DateSpan(day, *match.span())
        position = match.end() if day else match.start() + 1


def declared_date(raw: object, language: str | None = None) -> str:
    """A declared date in ISO 8601, with its time and offset if they are given in digits. "" if invalid."""
    if isinstance(raw, int):
        raw = str(raw) if 0 < raw < 10**13 else ""
    if not isinstance(raw, str):
        return ""
    text = " ".join(raw[: 4 * _LONGEST_DECLARED].split())[:_LONGEST_DECLARED]
    iso = _ISO_DAY().match(text)  # the usual spelling, which needs no search for all the others
    if iso and (day := iso_day(*map(int, iso.groups()))):
        return _with_time(day, text[iso.end() :])
    if text.isdecimal() and len(text) in (10, 13) and text.startswith("1"):
        return datetime.fromtimestamp(int(text[:10]), UTC).isoformat()
    if text[:8].isdecimal() and (len(text) in (8, 12, 14) or text[8:9] == "T"):
        return iso_day(int(text[:4]), int(text[4:6]), int(text[6:8]))
    found = next(dates_in(text, language), None)
    return _with_time(found.day, text[found.end :]) if found else ""


def iso_day(year: int, month: int, day: int) -> str:
    try:
        text = date(year, month, day).isoformat()
    except ValueError:
        return ""
    return text if year in _YEARS and text not in _PLACEHOLDER_DAYS else ""


def _with_time(day: str, rest: str) -> str:
    match = _TIME().match(rest)
    if not match:
        return day
    clock, _, hours, minutes, utc = match.groups()
    offset = f"{hours}:{minutes or '00'}" if hours else "+00:00" if utc else ""
    try:
        return datetime.fromisoformat(f"{day}T{clock}{offset}").isoformat()
    except ValueError:
        return day


def _day_of(match: re.Match[str], language: str) -> str:
    last = match.lastindex or 0
    order: str | None = _ORDERS[last // 3 - 1]
    parts = match.groups()[last - 3 : last]
    if order == "either":
        order = _numeric_order(int(parts[0]), int(parts[1]), "." in match[0], language)
    if order is None:
        return ""
    year, month, day = (parts[order.index(part)] for part in "ymd")
    months = CROATIAN_MONTHS if language.startswith("hr") else MONTHS
    return iso_day(_year(year), int(month) if month.isdecimal() else months.get(month.lower(), 0), int(day))


def _numeric_order(first: int, second: int, dotted: bool, language: str) -> str | None:
    """The order of day and month in 03/04/2020, by the page's language. None if that leaves it open."""
    if first > 12 or first == second:
        return "dmy"
    if second > 12 or language == "en-US":
        return "mdy"
    return "dmy" if dotted or language not in ("", "en", "en-CA") else None


def _year(text: str) -> int:
    if era := _ERA_STARTS.get(text[:2]):
        return era + int(text[2:].replace("元", "1"))
    year = int(text.lstrip("'’"))
    return year if year > 99 else year + (2000 if year < _SHORT_YEAR_PIVOT else 1900)
