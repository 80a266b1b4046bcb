"""When the page was published and last changed."""

from collections.abc import Iterable, Iterator
from itertools import chain

from readability_loaders.metadata import datelines, vocabulary
from readability_loaders.metadata.datelines import Dateline
from readability_loaders.metadata.dates import declared_date, iso_day
from readability_loaders.metadata.jsonld import LinkedData
from readability_loaders.metadata.surroundings import Surroundings
from readability_loaders.metadata.tags import Tags, source_of
from readability_loaders.metadata.values import SEAM, Found, host_and_path, lazy

_URL_DAY = lazy(r"/((?:19|20)\d\d)[/-](\d\d?)[/-](\d\d?)(?![^/_.-])")

Dates = Iterator[Found[str]]


class Publication:
    def __init__(self, data: LinkedData, tags: Tags, around: Surroundings, url: str | None) -> None:
        self._data, self._tags, self._around, self._url = data, tags, around, url
        self.shown = datelines.near_headline(around)
        self._updates = [line for line in self.shown if line.label == "updated"]

    def published(self) -> Dates:
        shown = sorted(
            (line for line in self.shown if line.label != "updated"), key=lambda line: line.label == "none"
        )
        for declared in self._declared():
            if declared.value and shown and self._overrules(shown, declared.value):
                break
            yield declared
        yield from _found(shown)
        if match := _URL_DAY().search(host_and_path(self._url)[1]):
            yield Found(iso_day(*map(int, match.groups())), "url")
        yield from self._tagged(vocabulary.VAGUE_DATE_TAGS)
        # The only date that a page shows is the one that its readers know it by.
        yield from _found(self._updates, "updated")
        for line in datelines.further_away(self._around):
            if line.label == "updated":
                self._updates.append(line)
            else:
                yield from _found([line])
        yield from _found(self._updates, "updated")

    def modified(self) -> Dates:
        yield from self._linked("dateModified")
        yield from self._tagged(vocabulary.MODIFIED_TAGS)
        yield from self._microdata("datemodified")
        yield from _found(self._updates)

    def _declared(self) -> Dates:
        return chain(
            self._linked("datePublished"),
            self._tagged(vocabulary.PUBLISHED_TAGS),
            self._microdata("datepublished"),
            self._linked("dateCreated"),
            self._microdata("datecreated"),
        )

    def _overrules(self, shown: list[Dateline], declared: str) -> bool:
        """An earlier dateline is the truth: the declared date is in UTC, or that of a move or a rebuild."""
        first = shown[0]
        if first.date[:10] >= declared[:10] or any(line.date[:10] == declared[:10] for line in shown):
            return False
        return first.label == "published" or len(self._around.page.texts[first.block]) < 60

    def _linked(self, name: str) -> Dates:
        for value in self._data.values(name):
            yield Found(declared_date(value, self._around.language), "json_ld")

    def _tagged(self, names: tuple[str, ...]) -> Dates:
        for name in self._tags.among(names):
            yield Found(declared_date(self._tags.raw(name)[0], self._around.language), source_of(name))

    def _microdata(self, name: str) -> Dates:
        visible = self._around.visible
        for node in filter(self._around.is_own, visible.with_property(name)):
            element = visible.page.elements[node]
            text = visible.text(node).replace(SEAM, " ")
            for raw in (element.get("datetime"), element.get("content"), element.get("title"), text):
                yield Found(declared_date(raw, self._around.language), "microdata", visible.block_at(node))


def _found(lines: Iterable[Dateline], source: str = "byline") -> Dates:
    return (Found(line.date, source, line.block) for line in lines)
