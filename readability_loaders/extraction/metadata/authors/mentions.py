"""A mention is a place that names a possible author. This reads those in JSON-LD and `<meta>` tags."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from readability_loaders.extraction.metadata import markup_names
from readability_loaders.extraction.metadata.authors.names import (
    catalogued_names,
    declared_names,
    is_organisation_name,
)
from readability_loaders.extraction.metadata.declared.jsonld import LinkedData, is_organisation
from readability_loaders.extraction.metadata.declared.tags import MetaTags, source_of
from readability_loaders.extraction.metadata.values import clean

MOST_AUTHORS = 50
_LONGEST_LIST = 2000

AuthorSign = Literal[
    "json_ld",
    "organisation",
    "microdata",
    "meta",
    "twitter",
    "label",
    "link",
    "class",
    "bare",
    "far_label",
    "far_link",
    "far_class",
    "signature",
    "biography",
    "site_owner",
]
"""What suggests that a name is the author's: a declaration, a label such as "By", a link to an author's
page, a class name, or nothing but its place ("bare"). The `far_` signs stand well below the headline."""


class AuthorMention(NamedTuple):
    names: list[str]
    sign: AuthorSign
    source: str = "byline"
    """The label that `metadata_sources` gives if this mention is chosen."""
    block: int | None = None


def in_json_ld(data: LinkedData) -> Iterator[AuthorMention]:
    """The people, and the organisations, of the first entity that names any."""
    organisations: list[str] = []
    for authors in data.authors():
        people = (author for author in authors if not is_organisation(author))
        organisations = organisations or [data.text(author) for author in authors if is_organisation(author)]
        if names := [name for author in people for name in declared_names(data.text(author))]:
            yield AuthorMention(names, "json_ld", "json_ld")
            break
    if names := list(filter(is_organisation_name, organisations)):
        yield AuthorMention(names, "organisation", "json_ld")


def in_tags(tags: MetaTags, tag_names: tuple[str, ...]) -> Iterator[AuthorMention]:
    for tag in tags.among(tag_names):
        source = source_of(tag)
        read = catalogued_names if source in ("citation", "dublin_core") else declared_names
        entries = (clean(entry, _LONGEST_LIST) for entry in tags.raw(tag)[:MOST_AUTHORS])
        if names := [name for entry in entries for name in read(entry)]:
            yield AuthorMention(names, "meta", source)


def in_twitter_card(tags: MetaTags) -> Iterator[AuthorMention]:
    """The author in a Twitter card's two custom fields, one of which blogs label "Written by"."""
    for label, value in markup_names.CARD_FIELDS:
        if any(markup_names.CARD_AUTHOR().search(text) for text in tags.raw(label)[:1]):
            for text, source, _ in tags.texts(value):
                if names := declared_names(text):
                    yield AuthorMention(names, "twitter", source)
