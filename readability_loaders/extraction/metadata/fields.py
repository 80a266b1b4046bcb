"""Reads all of a page's metadata. Most fields take the first good value from a list of evidence."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from readability_loaders.extraction.metadata import markup_names
from readability_loaders.extraction.metadata.authors.choice import find_authors
from readability_loaders.extraction.metadata.byline_blocks import byline_blocks
from readability_loaders.extraction.metadata.dates.publication import DateEvidence
from readability_loaders.extraction.metadata.declared.facts import Fact, declared_facts
from readability_loaders.extraction.metadata.declared.items import StructuredData, breadcrumbs, top_items
from readability_loaders.extraction.metadata.declared.jsonld import LinkedData
from readability_loaders.extraction.metadata.declared.language import directions, languages
from readability_loaders.extraction.metadata.declared.microdata import Microdata
from readability_loaders.extraction.metadata.declared.next_page import next_urls
from readability_loaders.extraction.metadata.declared.products import own_products, product_fields
from readability_loaders.extraction.metadata.declared.tags import MetaTags, source_of
from readability_loaders.extraction.metadata.headline_area import HeadlineArea, PageKind
from readability_loaders.extraction.metadata.threads import heads_first_post, is_declared_thread, is_in_forum
from readability_loaders.extraction.metadata.titles.declared import (
    LONGEST_SITE_NAME,
    SEPARATOR,
    DeclaredTitles,
)
from readability_loaders.extraction.metadata.titles.headline import choose_title, find_headline
from readability_loaders.extraction.metadata.values import Found, clean, host_and_path, web_url
from readability_loaders.extraction.metadata.visible import VisiblePage
from readability_loaders.extraction.page.arrays import Page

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
    price: float | None
    currency: str | None
    sku: str | None
    brand: str | None
    availability: str | None
    breadcrumbs: str | None
    next_url: str | None
    structured_data: StructuredData
    declared_facts: tuple[Fact, ...]
    """What the page declares in schema.org about its own subject."""
    base_url: str | None
    """What the page's relative links are resolved against."""
    sources: Mapping[str, str]
    """Where each field that has a value came from, by the field's name."""
    headline_blocks: tuple[int, ...]
    byline_blocks: tuple[int, ...]
    declared_types: frozenset[str]
    """The lower-cased JSON-LD and Open Graph types."""
    path: str
    """The path of the page's canonical URL, or else of the caller's."""
    bodies: tuple[tuple[int, str], ...]
    """The main text as JSON-LD has it, which may be HTML: the node of the script, and the text."""

    @property
    def title_blocks(self) -> tuple[int, ...]:
        """The headline's blocks, if it is the title. A slogan that lost to a declared title stays text."""
        return self.headline_blocks if self.sources.get("title") == "headline" else ()


class _Fields:
    """Picks values and notes their sources."""

    def __init__(self) -> None:
        self.sources: dict[str, str] = {}

    def pick(self, name: str, evidence: Iterable[Found[str] | None]) -> str | None:
        for found in evidence:
            if found and found.value:
                self.sources[name] = found.source
                return found.value
        return None


class MetadataEvidence(NamedTuple):
    """The page's declarations and the area around its headline, which the fields are read from."""

    tags: MetaTags
    data: LinkedData
    titles: DeclaredTitles
    area: HeadlineArea
    sites: list[Found[str]]
    language: Found[str] | None
    canonical_url: Found[str] | None
    base_url: str | None
    address: str | None
    """The page's canonical address, or else the caller's."""


def gather_evidence(page: Page, url: str | None) -> MetadataEvidence:
    tags, visible = MetaTags(page), VisiblePage(page)
    base_url = web_url(tags.base(), url) or url
    canonical = _first(_canonical_urls(tags, base_url))
    canonical_url = canonical.value if canonical else None
    address = canonical_url if host_and_path(canonical_url)[1] else url or canonical_url
    data = LinkedData(page, address)
    language = _first(languages(visible, data, tags))
    sites = [
        site
        for site in islice(_site_names(data, tags), _MOST_SITE_NAMES)
        if 0 < len(site.value) <= LONGEST_SITE_NAME
    ]
    titles = DeclaredTitles(list(_declared_titles(data, tags)), [site.value for site in sites], address)
    headline, page_kind = find_headline(visible, titles), _page_kind(data, tags, visible, address)
    area = HeadlineArea(visible, headline, language.value if language else None, page_kind)
    return MetadataEvidence(tags, data, titles, area, sites, language, canonical, base_url, address)


def read_metadata(page: Page, url: str | None) -> Metadata:
    tags, data, titles, area, sites, declared_language, canonical, base_url, address = gather_evidence(
        page, url
    )
    fields, visible, headline = _Fields(), area.visible, area.headline
    canonical_url = fields.pick("canonical_url", [canonical])
    language = fields.pick("language", [declared_language])
    authors: tuple[str, ...] = ()
    if chosen := find_authors(data, tags, area, titles):
        authors, fields.sources["authors"] = tuple(chosen.names), chosen.source
    dates = DateEvidence(data, tags, area, address)
    published = fields.pick("published", dates.published(bool(authors)))
    modified = fields.pick("modified", dates.modified())
    bylines = byline_blocks(area, authors if chosen and chosen.is_sure else (), dates.shown)
    is_thread = bool(bylines) and (
        area.is_thread or is_in_forum(visible, bylines[0]) or heads_first_post(area, bylines)
    )
    is_article = bool(bylines) or "byline" in fields.sources.values() or (data.is_post and area.is_dated)
    microdata = Microdata(page)
    items = top_items(data, microdata)
    products = own_products(items, data, _page_titles(tags, titles, area), address)
    product = product_fields(products, data, tags, url or address)
    price = fields.pick("price", [product.get("price")])
    return Metadata(
        title=fields.pick("title", [choose_title(headline, titles, is_article, data.is_product)]),
        authors=authors,
        site_name=fields.pick("site_name", sites or [titles.site_name(headline.text if headline else "")]),
        published=published,
        modified=modified,
        excerpt=fields.pick("excerpt", _descriptions(data, tags)),
        language=language,
        direction=fields.pick("direction", directions(visible, area.anchor, language)),
        canonical_url=canonical_url,
        image=fields.pick("image", _images(data, tags, base_url or canonical_url)),
        price=float(price) if price else None,
        currency=fields.pick("currency", [product.get("currency")]),
        sku=fields.pick("sku", [product.get("sku")]),
        brand=fields.pick("brand", [product.get("brand")]),
        availability=fields.pick("availability", [product.get("availability")]),
        breadcrumbs=fields.pick("breadcrumbs", breadcrumbs(items, data)),
        next_url=fields.pick("next_url", next_urls(page, base_url or address, url, canonical_url)),
        structured_data=StructuredData(data.scripts, microdata),
        declared_facts=declared_facts(items, products, product, data),
        base_url=base_url,
        sources=fields.sources,
        headline_blocks=tuple(headline.blocks) if headline else (),
        byline_blocks=() if is_thread else bylines,
        declared_types=frozenset([*data.kinds, *(kind.lower() for kind in tags.raw("og:type")[:1])]),
        path=host_and_path(address)[1],
        bodies=data.bodies(),
    )


def _first(evidence: Iterable[Found[str] | None]) -> Found[str] | None:
    for found in evidence:
        if found and found.value:
            return found
    return None


def _page_kind(data: LinkedData, tags: MetaTags, visible: VisiblePage, url: str | None) -> PageKind:
    kinds = " ".join(tags.raw("og:type")).lower()
    if data.is_product or "product" in kinds:
        return "shop"
    if is_declared_thread(data, visible, url):
        return "thread"
    is_article = (
        data.is_post or "article" in kinds or markup_names.ARTICLE_PATH().search(host_and_path(url)[1])
    )
    return "article" if is_article else "other"


def _canonical_urls(tags: MetaTags, base_url: str | None) -> Iterator[Found[str]]:
    yield Found(web_url(tags.link("canonical"), base_url), "link")
    for target in tags.raw("og:url")[:1]:
        yield Found(web_url(target, base_url), "open_graph")


def _site_names(data: LinkedData, tags: MetaTags) -> Iterator[Found[str]]:
    yield from tags.texts(markup_names.SITE_TAGS[0])
    yield from (Found(name, "json_ld") for name in data.site_names())
    yield from tags.texts(*markup_names.SITE_TAGS[1:])


def _declared_titles(data: LinkedData, tags: MetaTags) -> Iterator[Found[str]]:
    if title := next(data.titles(), None):
        yield Found(title, "json_ld")
    yield from tags.texts(*markup_names.TITLE_TAGS)
    if title := tags.title():
        yield Found(title, "title_tag")


def _page_titles(tags: MetaTags, titles: DeclaredTitles, area: HeadlineArea) -> Iterator[str]:
    """The page's names apart from its JSON-LD, whose title on a listing is that of the first product."""
    if area.headline and area.visible.page.outline.tags[area.headline.node] == "h1":
        yield area.headline.text
    for title in (tags.title(), *(found.value for found in tags.texts("og:title"))):
        parts = SEPARATOR().split(title)
        yield from (titles.without_site(parts), parts[0])


def _descriptions(data: LinkedData, tags: MetaTags) -> Iterator[Found[str]]:
    yield from tags.texts(*markup_names.DESCRIPTION_TAGS)
    yield from (Found(clean(value), "json_ld") for value in data.values("description"))


def _images(data: LinkedData, tags: MetaTags, base_url: str | None) -> Iterator[Found[str]]:
    for name in markup_names.IMAGE_TAGS:
        for target in tags.raw(name)[:1]:
            yield Found(web_url(target, base_url), source_of(name))
    for image in data.values("image"):
        address = image.get("url") or image.get("contentUrl") if isinstance(image, dict) else image
        yield Found(web_url(address, base_url), "json_ld")
    yield Found(web_url(tags.link("image_src"), base_url), "link")
