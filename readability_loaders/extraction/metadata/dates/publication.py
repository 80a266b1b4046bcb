"""When the page was published and last changed."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from readability_loaders.extraction.metadata import markup_names
from readability_loaders.extraction.metadata.dates import datelines
from readability_loaders.extraction.metadata.dates.datelines import Dateline
from readability_loaders.extraction.metadata.dates.parsing import declared_date, iso_day
from readability_loaders.extraction.metadata.declared.jsonld import LinkedData
from readability_loaders.extraction.metadata.declared.tags import MetaTags, source_of
from readability_loaders.extraction.metadata.headline_area import HeadlineArea
from readability_loaders.extraction.metadata.values import ELEMENT_BREAK, Found, host_and_path, lazy_pattern

_URL_DAY = lazy_pattern(r"/((?:19|20)\d\d)[/-](\d\d?)(?:/(?=\d\d?(?:/|$))|-)(\d\d?)(?![^/_.-])")
_EMBEDDED_DAY = lazy_pattern(r"ublish(?:ed(?:_at|At|Date|_date)?|Date|_date)\\?\": ?\\?\"(\d{4}-\d\d-\d\d)")
_LONGEST_DATELINE = 60
_HALF_DAY = timedelta(hours=12)

Dates = Iterator[Found[str]]


class DateEvidence:
    """Lists the evidence for each of the two dates, best first."""

    def __init__(self, data: LinkedData, tags: MetaTags, area: HeadlineArea, url: str | None) -> None:
        self._data, self._tags, self._area, self._url = data, tags, area, url
        self.shown = datelines.near_headline(area)
        self._updates = [line for line in self.shown if line.label == "updated"]

    def published(self, has_author: bool) -> Dates:
        shown = [line for label in ("published", "none") for line in self.shown if line.label == label]
        in_url = self._day_in_url()
        for declared in self._declared():
            if declared.value and (
                self._overrules(shown, declared.value) or _is_local_day(in_url, declared.value)
            ):
                break
            yield declared
        yield from _found(shown)
        yield Found(in_url, "url")
        yield from _found(datelines.opening_date(self._area))
        yield from self._tagged(markup_names.VAGUE_DATE_TAGS)
        if not self._updates and not self._area.is_shop:
            far = datelines.further_away(self._area, has_author)
            self._updates += (line for line in far if line.label == "updated")
            yield from _found(line for line in far if line.label != "updated")
        yield from self._embedded()
        # As a last resort, an "Updated" date stands in for the publication date.
        yield from _found(self._updates, "updated")

    def modified(self) -> Dates:
        yield from self._linked("dateModified")
        yield from self._tagged(markup_names.MODIFIED_TAGS)
        yield from self._microdata("datemodified")
        yield from _found(self._updates)

    def _declared(self) -> Dates:
        yield from self._linked("datePublished")
        yield from self._tagged(markup_names.PUBLISHED_TAGS)
        yield from self._microdata("datepublished")
        yield from self._tagged(self._tags.matching(markup_names.PUBLISHED_TAG()))
        yield from self._linked("dateCreated")
        yield from self._microdata("datecreated")

    def _overrules(self, shown: list[Dateline], declared: str) -> bool:
        """Whether an earlier visible date wins. Declared ones are often in UTC, or reset by a migration."""
        days = [line.date[:10] for line in shown]
        if not days or days[0] >= declared[:10] or declared[:10] in days:
            return False
        return shown[0].label == "published" or len(self._area.page.texts[shown[0].block]) < _LONGEST_DATELINE

    def _day_in_url(self) -> str:
        match = _URL_DAY().search(host_and_path(self._url)[1])
        return iso_day(*map(int, match.groups())) if match else ""

    def _embedded(self) -> Dates:
        """The publication date in the page's scripts. If there are several, they belong to other pages."""
        page = self._area.page
        if self._area.is_shop:  # its data has the day that a product went on sale
            return
        scripts = [page.raw_texts[node] for node in page.tagged("script").tolist()]
        telling = (script.decode() for script in scripts if b"ublish" in script)
        days = {day for script in telling for day in _EMBEDDED_DAY().findall(script)}
        if len(days) == 1:
            yield Found(declared_date(days.pop()), "script")

    def _linked(self, name: str) -> Dates:
        for value in self._data.values(name):
            yield Found(declared_date(value, self._area.language), "json_ld")

    def _tagged(self, names: tuple[str, ...]) -> Dates:
        for name in self._tags.among(names):
            yield Found(declared_date(self._tags.raw(name)[0], self._area.language), source_of(name))

    def _microdata(self, name: str) -> Dates:
        visible = self._area.visible
        for node in filter(self._area.is_about_article, visible.with_property(name)):
            get = visible.page.attributes[node].get
            text = visible.text(node).replace(ELEMENT_BREAK, " ")
            for raw in (get("datetime"), get("content"), get("title"), text):
                yield Found(declared_date(raw, self._area.language), "microdata", visible.block_at(node))


def _is_local_day(day: str, declared: str) -> bool:
    """Whether a time in UTC falls on this other day in some time zone."""
    if not day or day == declared[:10] or not declared.endswith("+00:00"):
        return False
    moment = datetime.fromisoformat(declared)
    return day in ((moment + shift).date().isoformat() for shift in (_HALF_DAY, -_HALF_DAY))


def _found(lines: Iterable[Dateline], source: str = "byline") -> Dates:
    return (Found(line.date, source, line.block) for line in lines)
