"""The titles that a page declares, told apart from the name of its site."""

import re
from collections.abc import Sequence
from functools import cached_property

from readability_loaders.extraction.metadata import markup_names
from readability_loaders.extraction.metadata.values import (
    Found,
    host_and_path,
    lazy_pattern,
    letters_of,
    words,
)

_HAN = r"[\u3040-\u30ff\u4e00-\u9fff！？」』）]"
SEPARATOR = lazy_pattern(rf"( [-–—|·•»«›>/~:]{{1,2}} | ?[|｜] ?|[-_—](?<={_HAN}.)[-—]*(?={_HAN}))")
_NUMBERED = lazy_pattern(r"(?:(?:part|teil|partie|parte|chapter|kapitel|episode|folge) )?[\d./]+", re.I)
_FILE_NAME = lazy_pattern(
    r"\S*\w\.(?:[xs]?html?|xml|php|aspx?|jsp|txt|pdf)"
    r"|.*\.(?<=\w.)(?:docx?|rtf|odt|xlsx?|pptx?|indd)(?: [-–] \w+)?"
    r"|Microsoft (?:Word|Excel|PowerPoint) - (?:.*\.\w{3,4}|\S+)|(?:[a-z]:\\|file:/).*"
    r"|(?-i:[a-z\d]+(?:[-_][a-z\d]+)*[-_]20\d\d[01]\d[0-3]\d)"
    r"|(?:untitled|unbenanntes|new|neues)?[ -]?(?:html )?do[ck]ument[ -]?\d?"
    r"|untitled(?:[ -]?(?:\d+|page))?|new page \d",
    re.I,
)
"""What a program writes when the author gives no title: "report.doc", "acme-20230930" or "Document"."""
_COMMON_SUBDOMAINS = {"blog", "news", "docs"}
_SHORTEST_SITE_PREFIX = 5
LONGEST_SITE_NAME = 100


class DeclaredTitles:
    """The titles in JSON-LD, `<meta>` tags and `<title>`, each split at separators such as "|"."""

    def __init__(self, titles: Sequence[Found[str]], sites: Sequence[str], url: str | None) -> None:
        self._host = host_and_path(url)[0]
        names = (*sites, self._host, *self._host.split(".")[:-1])
        self._sites = set(filter(None, map(letters_of, names))) - _COMMON_SUBDOMAINS
        self._site_names = sites
        self._titles: dict[str, Found[list[str]]] = {}
        for text, source, _ in titles:
            if text not in self._titles and not _FILE_NAME().fullmatch(text):
                self._titles[text] = Found(SEPARATOR().split(text), source)
        bare = (Found(self._bare(text), title.source) for text, title in self._titles.items())
        self.bare = [title for title in bare if self.is_informative(title.value)]
        """Each title without the site's name. Those that are then empty or generic are left out."""
        variants = [title.value for title in self.bare]
        for parts, _, _ in self._titles.values():
            if len(parts) > 1:
                variants += filter(self.is_informative, (max(parts[::2], key=len), parts[0]))
        self.variants = list(dict.fromkeys(variants))
        """The texts that the headline could be: the bare titles, and their first and longest segments."""

    @cached_property
    def variant_words(self) -> list[frozenset[str]]:
        return [frozenset(words(text)) for text in self.variants]

    def best(self) -> Found[str] | None:
        """The title to use when the page has no headline."""
        if self.bare:
            return self.bare[0]
        if not self._titles:
            return None
        parts, source, _ = max(self._titles.values(), key=lambda title: len(title.value))
        segments = [segment for segment in parts[::2] if letters_of(segment) not in markup_names.HOME_TITLES]
        return Found(min(segments or parts, key=self.is_site), source)

    def agreement(self, text: str) -> float:
        """The share of words that the text has in common with the closest declared title."""
        if text in self.variants:
            return 1
        own = set(words(text))
        shares = (2 * len(own & other) / (len(own) + len(other)) for other in self.variant_words)
        return max(shares, default=0) if own else 0

    def site_name(self, headline: str) -> Found[str] | None:
        """The site's name from a title: a segment that matches the host, or the one after the headline."""
        for parts, source, _ in self._titles.values():
            if len(parts) > 1 and self.is_site(parts[0]):
                return Found(parts[0], source)
            end, rest = parts[-1], letters_of("".join(parts[:-2]))
            if rest and letters_of(end) and (self.is_site(end) or rest == letters_of(headline)):
                return Found(end, source)
        return None

    def possible_site_names(self) -> list[str]:
        """The declared names of the site, and the last segment of each title."""
        return [*self._site_names, *(parts[-1] for parts, _, _ in self._titles.values() if len(parts) > 1)]

    def is_suffix(self, text: str) -> bool:
        """Whether the text is only the last segment of a title, as a manual's name is."""
        ends = (parts[-1] for parts, _, _ in self._titles.values() if len(parts) > 1)
        return text not in self._titles and any(letters_of(end) == letters_of(text) for end in ends)

    def is_site(self, text: str) -> bool:
        return len(text) <= LONGEST_SITE_NAME and letters_of(text) in self._sites

    def is_informative(self, text: str) -> bool:
        """Whether it says more than the site's name or a word like "Home"."""
        letters = letters_of(text[:LONGEST_SITE_NAME])
        return bool(letters) and letters not in self._sites and letters not in markup_names.GENERIC_TITLES

    def without_site(self, parts: list[str]) -> str:
        """The title without the site's name. `parts` are its segments, with the separators between them."""
        if len(parts) == 1:
            first, _, rest = parts[0].partition(" ")
            return rest if rest[:1].isupper() and first.rstrip(":") == self._host else parts[0]
        if self.is_site(parts[0]):
            return "".join(parts[2:])
        for index in range(2, len(parts), 2):
            if self.is_site(parts[index]):
                return "".join(parts[: index - 1])
        if "|" not in parts[-2] and _NUMBERED().fullmatch(parts[-1]):
            return "".join(parts)
        if len(parts[-1]) < len("".join(parts[:-2])) or "|" in parts[-2] or self._starts_with_site(parts[-1]):
            return "".join(parts[:-2])
        return "".join(parts)

    def _bare(self, text: str) -> str:
        parts, source, _ = self._titles[text]
        is_extended = any(other.value[:-2] == parts for other in self._titles.values())
        if (is_extended or source == "citation") and not any(map(self.is_site, parts[::2])):
            return text  # its last segment is a subtitle
        return self.without_site(parts)

    def _starts_with_site(self, text: str) -> bool:
        return letters_of(text).startswith(
            tuple(site for site in self._sites if len(site) >= _SHORTEST_SITE_PREFIX)
        )
