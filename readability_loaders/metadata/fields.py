"""Gathers the fields. Each is the first good value from a list of evidence that is read best first."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from readability_loaders.metadata import markup_names
from readability_loaders.metadata.authors import find_authors
from readability_loaders.metadata.byline_blocks import byline_blocks
from readability_loaders.metadata.headline import choose_title, find_headline
from readability_loaders.metadata.jsonld import LinkedData
from readability_loaders.metadata.language import directions, languages
from readability_loaders.metadata.publication import Publication
from readability_loaders.metadata.surroundings import Surroundings
from readability_loaders.metadata.tags import Tags, source_of
from readability_loaders.metadata.titles import LONGEST_SITE_NAME, DeclaredTitles
from readability_loaders.metadata.values import Found, clean, host_and_path, web_url
from readability_loaders.metadata.visible import Visible
from readability_loaders.page.model import Page

_MOST_SITE_NAMES = 10


@dataclass(frozen=True)
class Metadata:
    """A field that the page gives no good evidence for is None or empty."""

    title: str | None
    authors: tuple[str, ...]
    site_name: str | None
    published: str | None
    modified: str | None
    excerpt: str | None
    """The declared description."""
    language: str | None
    direction: str | None
    canonical_url: str | None
    image: str | None
    base_url: str | None
    """What the page's relative links are resolved against."""
    sources: Mapping[str, str]
    """Where each field that has a value came from, by the field's name."""
    headline_blocks: tuple[int, ...]
    byline_blocks: tuple[int, ...]
    declared_types: frozenset[str]
    """The lower-cased JSON-LD and Open Graph types."""
    path: str
    """Of the page's canonical address, or else of the caller's."""
    bodies: tuple[tuple[int, str], ...]
    """The main text as JSON-LD has it, which may be HTML: the node of the script, and the text."""

    @property
    def title_blocks(self) -> tuple[int, ...]:
        """The headline, unless it is a slogan that was passed over for the title and so is still text."""
        return self.headline_blocks if self.sources.get("title") == "headline" else ()


class _Fields:
    """Picks values and notes their sources."""

    def __init__(self) -> None:
        self.sources: dict[str, str] = {}
        self.blocks: list[int | None] = []

    def pick(self, name: str, evidence: Iterable[Found[str] | None]) -> str | None:
        for found in evidence:
            if found and found.value:
                self.sources[name] = found.source
                self.blocks.append(found.block)
                return found.value
        return None


def read_metadata(page: Page, url: str | None) -> Metadata:
    fields, tags, visible = _Fields(), Tags(page), Visible(page)
    base_url = web_url(tags.base(), url) or url
    canonical_url = fields.pick("canonical_url", _canonical_urls(tags, base_url))
    address = canonical_url if host_and_path(canonical_url)[1] else url or canonical_url
    data = LinkedData(page, address)
    language = fields.pick("language", languages(visible, data, tags))
    sites = [
        site
        for site in islice(_site_names(data, tags), _MOST_SITE_NAMES)
        if 0 < len(site.value) <= LONGEST_SITE_NAME
    ]
    titles = DeclaredTitles(list(_declared_titles(data, tags)), [site.value for site in sites], address)
    headline = find_headline(visible, titles)
    around = Surroundings(visible, headline, language, data.is_product or _is_product(tags))
    authors: tuple[str, ...] = ()
    if found := find_authors(data, tags, around, titles):
        authors, fields.sources["authors"] = tuple(found.value), found.source
        fields.blocks.append(found.block)
    dates = Publication(data, tags, around, address)
    published = fields.pick("published", dates.published(bool(authors)))
    modified = fields.pick("modified", dates.modified())
    bylines = byline_blocks(around, authors, dates.shown, fields.blocks)
    return Metadata(
        title=fields.pick("title", [choose_title(headline, titles, bool(bylines), data.is_product)]),
        authors=authors,
        site_name=fields.pick("site_name", sites or [titles.site_name(headline.text if headline else "")]),
        published=published,
        modified=modified,
        excerpt=fields.pick("excerpt", _descriptions(data, tags)),
        language=language,
        direction=fields.pick("direction", directions(visible, around.anchor, language)),
        canonical_url=canonical_url,
        image=fields.pick("image", _images(data, tags, base_url or canonical_url)),
        base_url=base_url,
        sources=fields.sources,
        headline_blocks=tuple(headline.blocks) if headline else (),
        byline_blocks=() if _is_thread(data, address) else bylines,
        declared_types=frozenset([*data.kinds, *(kind.lower() for kind in tags.raw("og:type")[:1])]),
        path=host_and_path(address)[1],
        bodies=data.bodies(),
    )


def _is_thread(data: LinkedData, url: str | None) -> bool:
    """In a thread, who wrote a post and when is part of the text, for the first post as for the others."""
    return data.is_thread or bool(markup_names.THREAD_PATH().search(host_and_path(url)[1]))


def _is_product(tags: Tags) -> bool:
    return any("product" in kind.lower() for kind in tags.raw("og:type"))


def _canonical_urls(tags: Tags, base_url: str | None) -> Iterator[Found[str]]:
    yield Found(web_url(tags.link("canonical"), base_url), "link")
    for target in tags.raw("og:url")[:1]:
        yield Found(web_url(target, base_url), "open_graph")


def _site_names(data: LinkedData, tags: Tags) -> Iterator[Found[str]]:
    yield from tags.texts(markup_names.SITE_TAGS[0])
    yield from (Found(name, "json_ld") for name in data.site_names())
    yield from tags.texts(*markup_names.SITE_TAGS[1:])


def _declared_titles(data: LinkedData, tags: Tags) -> Iterator[Found[str]]:
    if title := next(data.titles(), None):
        yield Found(title, "json_ld")
    yield from tags.texts(*markup_names.TITLE_TAGS)
    if title := tags.title():
        yield Found(title, "title_tag")


def _descriptions(data: LinkedData, tags: Tags) -> Iterator[Found[str]]:
    yield from tags.texts(*markup_names.DESCRIPTION_TAGS)
    yield from (Found(clean(value), "json_ld") for value in data.values("description"))


def _images(data: LinkedData, tags: Tags, base_url: str | None) -> Iterator[Found[str]]:
    for name in markup_names.IMAGE_TAGS:
        for target in tags.raw(name)[:1]:
            yield Found(web_url(target, base_url), source_of(name))
    for image in data.values("image"):
        address = image.get("url") or image.get("contentUrl") if isinstance(image, dict) else image
        yield Found(web_url(address, base_url), "json_ld")
    yield Found(web_url(tags.link("image_src"), base_url), "link")
