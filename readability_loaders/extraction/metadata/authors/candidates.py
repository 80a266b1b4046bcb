"""The possible authors of a page. All mentions of the same names make one candidate."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from readability_loaders.extraction.metadata import markup_names
from readability_loaders.extraction.metadata.authors import mentions, on_page
from readability_loaders.extraction.metadata.authors.mentions import MOST_AUTHORS, AuthorMention
from readability_loaders.extraction.metadata.authors.names import has_given_name, looks_like_person
from readability_loaders.extraction.metadata.declared.jsonld import LinkedData
from readability_loaders.extraction.metadata.declared.tags import MetaTags
from readability_loaders.extraction.metadata.headline_area import HeadlineArea
from readability_loaders.extraction.metadata.titles.declared import DeclaredTitles
from readability_loaders.extraction.metadata.values import letters_of

_MOST_CANDIDATES = 12
_STATING_SIGNS = frozenset(("json_ld", "organisation", "microdata", "label", "link"))


class AuthorCandidate(NamedTuple):
    """One list of names, and every mention of it."""

    keys: frozenset[str]
    """Each name as `letters_of` gives it, for comparing candidates."""
    is_site: bool
    """Whether the name is the site's own."""
    mentions: list[AuthorMention]

    @property
    def clearest(self) -> AuthorMention:
        """The first mention with a spaced name ("Ada Pell", not "adapell"), or else the first."""
        return next((each for each in self.mentions if " " in each.names[0]), self.mentions[0])

    @property
    def names(self) -> list[str]:
        return self.clearest.names

    @property
    def is_stated(self) -> bool:
        """Whether the page says outright that this is its author.

        The site's host name in `<meta name="author">` or a Twitter card is a template's default.
        """
        for mention in self.mentions:
            if mention.sign in _STATING_SIGNS:
                return True
            if mention.sign in ("meta", "twitter") and (
                not self.is_site
                or mention.source not in ("meta", "twitter")
                or looks_like_person(self.names[0])
            ):
                return True
        return False

    @property
    def is_conclusive(self) -> bool:
        """Whether weaker evidence need not be read: this is a person, and clearly marked as the author."""
        if self.is_site:
            return False
        if self.mentions[0].source == "citation":
            return True
        is_marked = self.is_stated or (self.mentions[0].sign == "class" and has_given_name(self.names[0]))
        return is_marked and looks_like_person(self.names[0])


def find_candidates(
    data: LinkedData, tags: MetaTags, area: HeadlineArea, titles: DeclaredTitles
) -> list[AuthorCandidate]:
    """Reads the clearest evidence first, and stops once the page has plainly named a person."""
    found: dict[frozenset[str], AuthorCandidate] = {}
    for group in _mentions_by_clarity(data, tags, area, titles):
        for mention in group:
            names, is_site = _without_site(mention.names[:MOST_AUTHORS], titles)
            keys = frozenset(names)
            candidate = found.setdefault(keys, AuthorCandidate(keys, is_site, []))
            candidate.mentions.append(mention._replace(names=list(names.values())))
        if any(each.is_conclusive for each in found.values()):
            break
    return list(found.values())[:_MOST_CANDIDATES]


def _mentions_by_clarity(
    data: LinkedData, tags: MetaTags, area: HeadlineArea, titles: DeclaredTitles
) -> Iterator[Iterable[AuthorMention]]:
    yield islice(mentions.in_tags(tags, markup_names.SCHOLARLY_AUTHOR_TAGS), 1)
    declared = list(mentions.in_json_ld(data))
    # Sites often declare only the first of several authors, whom the byline links one by one.
    may_be_first = any(area.shows_in_list(mention.names[-1]) for mention in declared)
    links = on_page.linked_near(area)
    yield chain(declared, on_page.labelled_near(area), links if may_be_first else ())
    yield chain(
        on_page.microdata(area),
        links,
        mentions.in_tags(tags, markup_names.AUTHOR_TAGS),
    )
    if area.is_shop:
        return
    yield chain(mentions.in_twitter_card(tags), on_page.marked_near(area))
    if area.is_thread:
        yield chain(on_page.marked_far(area), on_page.linked_far(area))
    elif area.is_article or area.is_dated:
        yield chain(
            on_page.bare_near(area),
            on_page.marked_far(area),
            on_page.labelled_far(area),
            on_page.linked_far(area),
            on_page.signatures(area),
            on_page.site_owner(area, titles.possible_site_names()),
        )
    elif area.headline and area.has_prose:  # perhaps a manual, where most names are not the author's
        yield chain(
            on_page.bare_near(area, most_lines=2),
            on_page.marked_far(area),
            on_page.labelled_far(area),
        )


def _without_site(names: list[str], titles: DeclaredTitles) -> tuple[dict[str, str], bool]:
    """The names keyed by their letters, without the site's; and whether only the site's was left."""
    others = [name for name in names if not titles.is_site(name)]
    if names[0] not in others and not any(" " in name for name in others):
        others = []  # "Gazette, Leith, Scotland"
    return {letters_of(name): name for name in others or names[:1]}, not others
