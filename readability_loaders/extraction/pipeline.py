"""The pipeline, from HTML to an `Article`."""

from typing import Unpack

import numpy as np

from readability_loaders.article import Article
from readability_loaders.charsets import check_encoding
from readability_loaders.extraction.judge import Judgement, Overrides, judge
from readability_loaders.extraction.metadata import Metadata, read_metadata
from readability_loaders.extraction.page import flatten
from readability_loaders.extraction.parse import Html, parse
from readability_loaders.extraction.render import build_views
from readability_loaders.options import ExtractKeywords, Options, options_of

_LONGEST_EXCERPT = 300


def extract(
    html: Html, url: str | None = None, *, encoding: str | None = None, **options: Unpack[ExtractKeywords]
) -> Article:
    """The main content and metadata of a page, with a verdict and a reason for each of its blocks.

    `html` is a str, bytes, an lxml element or tree, or a BeautifulSoup object or tag, and is never changed.
    `url` resolves relative links. `encoding` is the charset of bytes that declare none or the wrong one.
    The other arguments are the fields of `Options`, or `options=Options(...)`.
    """
    check_encoding(encoding)
    return extract_with(html, url, options_of(options), encoding)


def is_readerable(
    html: Html, url: str | None = None, *, encoding: str | None = None, **options: Unpack[ExtractKeywords]
) -> bool:
    """Whether `extract` would find content. It takes the same steps, and renders nothing."""
    check_encoding(encoding)
    _, judgement = read_and_judge(html, url, options_of(options), encoding)
    return judgement.no_article is None


def extract_with(html: Html, url: str | None, options: Options, charset: str | None = None) -> Article:
    """`charset` is what the transport declared for bytes."""
    metadata, judgement = read_and_judge(html, url, options, charset)
    sources = dict(metadata.sources)
    excerpt = metadata.excerpt
    if not excerpt and (excerpt := _opening(judgement)):
        sources["excerpt"] = "first paragraph"
    return Article(
        has_content=judgement.no_article is None,
        reason=judgement.no_article,
        confidence=judgement.confidence,
        url=url,
        title=metadata.title,
        authors=metadata.authors,
        site_name=metadata.site_name,
        published=metadata.published,
        modified=metadata.modified,
        excerpt=excerpt,
        language=metadata.language,
        direction=metadata.direction,
        canonical_url=metadata.canonical_url,
        image=metadata.image,
        price=metadata.price,
        currency=metadata.currency,
        sku=metadata.sku,
        brand=metadata.brand,
        availability=metadata.availability,
        breadcrumbs=metadata.breadcrumbs,
        next_url=metadata.next_url,
        metadata_sources=sources,
        _structured_data=metadata.structured_data.items,
        _declared_facts=metadata.declared_facts,
        _views=build_views(
            judgement.page,
            judgement.marks,
            links=options.links,
            images=options.images,
            base_url=metadata.base_url,
        ),
        _explain=_explain_in_notebook,
    )


def _explain_in_notebook(article: Article) -> str:
    """The one import against the layers' direction. It waits until an Article is displayed."""
    from readability_loaders.explain import notebook_html

    return notebook_html(article)


def read_and_judge(
    html: Html, url: str | None, options: Options, charset: str | None
) -> tuple[Metadata, Judgement]:
    overrides = Overrides.of(options)
    page = flatten(
        parse(html, charset=charset, max_bytes=options.max_bytes, max_elements=options.max_elements),
        set_apart=overrides.drop,
        shown=[*overrides.content, *overrides.keep],
    )
    metadata = read_metadata(page, url)
    return metadata, judge(page, metadata, options, overrides)


def _opening(judgement: Judgement) -> str | None:
    page, marks = judgement.page, judgement.marks
    for block in map(int, np.flatnonzero(marks.kept & ~marks.flagged)):
        if page.kinds[block] == "paragraph":
            text = page.texts[block].replace("\n", " ")
            return text if len(text) <= _LONGEST_EXCERPT else text[:_LONGEST_EXCERPT].rsplit(" ", 1)[0] + "…"
    return None
