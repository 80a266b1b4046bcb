"""When the page was published and last changed."""

from collections.abc import Iterable, Iterator

from readability_loaders.metadata import vocabulary
from readability_loaders.metadata.dates import dates_in, declared_date, iso_day
from readability_loaders.metadata.jsonld import LinkedData
from readability_loaders.metadata.surroundings import LONGEST_BYLINE, Surroundings
from readability_loaders.metadata.tags import Tags, source_of
from readability_loaders.metadata.values import Found, host_and_path, lazy

_URL_DAY = lazy(r"/((?:19|20)\d\d)[/-](\d\d?)[/-](\d\d?)(?![^/_.-])")
_MOST_TIMES = 40


def published(data: LinkedData, tags: Tags, around: Surroundings, url: str | None) -> Iterator[Found[str]]:
    yield from _linked(data, "datePublished", around)
    yield from _tagged(tags, vocabulary.PUBLISHED_TAGS, around)
    yield from _microdata(around, "datepublished")
    yield from _linked(data, "dateCreated", around)
    yield from _microdata(around, "datecreated")
    page = around.page
    times = [node for node in page.tagged("time").tolist() if node >= around.start][:_MOST_TIMES]
    yield from _marked(around, filter(around.is_near, times))
    for block in around.lines:
        for date in dates_in(page.texts[block], around.language):
            if around.is_own_block(block):
                yield Found(date.day, "byline", block)
    if match := _URL_DAY().search(host_and_path(url)[1]):
        yield Found(iso_day(*map(int, match.groups())), "url")
    yield from _tagged(tags, vocabulary.VAGUE_DATE_TAGS, around)
    marked = around.visible.named(vocabulary.DATE_NAMES, around.start, len(page.ends))
    yield from _marked(around, sorted({*times, *marked}))


def modified(data: LinkedData, tags: Tags, around: Surroundings) -> Iterator[Found[str]]:
    yield from _linked(data, "dateModified", around)
    yield from _tagged(tags, vocabulary.MODIFIED_TAGS, around)
    yield from _microdata(around, "datemodified")


def _linked(data: LinkedData, name: str, around: Surroundings) -> Iterator[Found[str]]:
    return (Found(declared_date(value, around.language), "json_ld") for value in data.values(name))


def _tagged(tags: Tags, names: tuple[str, ...], around: Surroundings) -> Iterator[Found[str]]:
    for name in names:
        if values := tags.raw(name):
            yield Found(declared_date(values[0], around.language), source_of(name))


def _microdata(around: Surroundings, name: str) -> Iterator[Found[str]]:
    for node in around.own(around.visible.with_property(name)):
        yield Found(_date_of(around, node), "microdata", around.visible.block_at(node))


def _marked(around: Surroundings, nodes: Iterable[int]) -> Iterator[Found[str]]:
    for node in nodes:
        if (date := _date_of(around, node)) and around.is_own(node):
            yield Found(date, "byline", around.visible.block_at(node))


def _date_of(around: Surroundings, node: int) -> str:
    element = around.page.elements[node]
    for name in ("datetime", "content", "title"):
        if date := declared_date(element.get(name), around.language):
            return date
    text = around.visible.text(node, " ")
    return (
        next((date.day for date in dates_in(text, around.language)), "")
        if len(text) <= LONGEST_BYLINE
        else ""
    )
