"""The facts about a possible author that `weights.json` has a weight for."""

from collections.abc import Iterator
from functools import cached_property

from readability_loaders.extraction.metadata import byline_words
from readability_loaders.extraction.metadata.authors.candidates import AuthorCandidate
from readability_loaders.extraction.metadata.authors.given_names import GIVEN_NAMES
from readability_loaders.extraction.metadata.authors.names import has_given_name, looks_like_person
from readability_loaders.extraction.metadata.headline_area import HeadlineArea
from readability_loaders.extraction.metadata.values import letters_of, words

_NEARBY_BLOCKS = 3
_SHORTEST_WORD = 3
_MOST_CHARACTERS = 60_000
_MANY_NAMES = 3
"""This many names with the same sign are a list: of staff, customers or other articles' authors."""


def features_of(candidates: list[AuthorCandidate], area: HeadlineArea) -> list[list[str]]:
    """For each candidate, the names of the features that it has."""
    text = _TextBelowHeadline(area)
    first_poster = _first_poster(candidates, area) if area.is_thread else None
    return [
        sorted(
            {
                *_of_signs(candidate, area),
                *_of_spelling(candidate),
                *_of_page(candidate, area, text),
                *_of_rivals(candidate, candidates),
                *(["first_poster"] if candidate is first_poster else []),
            }
        )
        for candidate in candidates
    ]


def is_only_a_phrase(features: list[str]) -> bool:
    """Whether these features describe capitalised words that nothing marks as a name, such as a category."""
    signs = [name for name in features if name.startswith("sign:")]
    if signs != ["sign:bare"] or "given_name" in features or "biography" in features:
        return False
    is_described = "portrait" in features or "group" in features
    is_placed = "in_dateline" in features or ("beside_date" in features and is_described)
    return "common_word" in features or "long" in features or not is_placed


def _first_poster(candidates: list[AuthorCandidate], area: HeadlineArea) -> AuthorCandidate | None:
    """The candidate whom the markup names first below a thread's headline."""
    places = [
        (mention.block, mention.sign.endswith("link"), index)
        for index, candidate in enumerate(candidates)
        for mention in candidate.mentions
        if mention.block is not None and mention.block in area.later_blocks and mention.sign != "bare"
    ]
    return candidates[min(places)[-1]] if places else None


class _TextBelowHeadline:
    """The text below the headline, a block to a line, for quick searches."""

    def __init__(self, area: HeadlineArea) -> None:
        self._area = area

    @cached_property
    def joined(self) -> str:
        later = self._area.later_blocks
        return "\n".join(("", *self._area.page.texts[later.start : later.stop], ""))[:_MOST_CHARACTERS]

    def has_biography(self, name: str) -> bool:
        start = self.joined.rfind(f"\n{name} ")
        rest = self.joined[start + len(name) + 2 :][:20] if start >= 0 else ""
        return rest.partition(" ")[0] in byline_words.BIOGRAPHY_VERBS

    def has_in_lower_case(self, word: str) -> bool:
        return len(word) >= _SHORTEST_WORD and f" {word} " in self.joined


def _of_signs(candidate: AuthorCandidate, area: HeadlineArea) -> Iterator[str]:
    yield "stated" if candidate.is_stated else "unstated"
    for _, sign, _, block in candidate.mentions:
        yield f"sign:{sign}"
        if block not in area.lines:
            continue
        if 0 <= block - area.later_blocks.start < _NEARBY_BLOCKS:
            yield "just_under_headline"
        elif block < area.later_blocks.start:
            yield "above_headline"
        if area.dates_of(block):
            yield "in_dateline"
        if area.is_beside_date(block):
            yield "beside_date"
        if area.page.kinds[block] != "paragraph":
            yield "heading_or_item"
        if sign == "bare" and len(candidate.mentions) == 1 and area.visible.links_away(block):
            yield "other_link"


def _of_spelling(candidate: AuthorCandidate) -> Iterator[str]:
    name = candidate.names[0]
    parts = words(name) or [""]
    is_known = " " in name and not GIVEN_NAMES.isdisjoint(parts[:2])
    if candidate.is_site:
        yield "personal_site" if is_known else "site"
    if len(candidate.names) > 1:
        yield "several"
    if not byline_words.GROUPS.isdisjoint(parts):
        yield "group"
    elif looks_like_person(name):
        yield "person"
    if " " not in name:
        yield "one_word"
    if is_known:
        yield "given_name"
        if not candidate.is_stated:
            yield "unstated_given_name"
    if name.islower() or any(map(str.isdigit, name)):
        yield "account_name"
    if name.isupper():
        yield "capitals"
    if sum(len(part) > _SHORTEST_WORD for part in parts) > 2:
        yield "long"


def _of_page(candidate: AuthorCandidate, area: HeadlineArea, text: _TextBelowHeadline) -> Iterator[str]:
    name = candidate.names[0]
    parts = words(name)
    if area.shows(name):
        yield "shown"
    if area.has_portrait(name):
        yield "portrait"
    if text.has_biography(name):
        yield "biography"
    if text.joined.count(f"\n{name}\n") > 1:
        yield "repeated"
    if area.headline and name in area.headline.text:
        yield "in_headline"
    if candidate.is_stated:
        return
    if area.is_dated:
        yield "unstated_on_dated_page"
    if any(map(text.has_in_lower_case, parts[:3])):
        yield "common_word"
    yield "unstated_on_" + ("thread" if area.is_thread else "article" if area.is_article else "other_page")


def _of_rivals(candidate: AuthorCandidate, candidates: list[AuthorCandidate]) -> Iterator[str]:
    rivals = [other for other in candidates if other is not candidate]
    letters = "".join(sorted(candidate.keys))
    for other in rivals:
        if other.keys < candidate.keys:
            added = [name for name in candidate.names if letters_of(name) not in other.keys]
            yield "adds_known_person" if any(map(has_given_name, added)) else "adds_another_name"
        elif candidate.keys < other.keys:
            yield "part_of_another"
        elif " " in candidate.names[0] and " " not in other.names[0] and min(other.keys) in letters:
            yield "spells_out_another"
    sign = candidate.mentions[0].sign
    alike = [other for other in candidates if other.mentions[0].sign == sign]
    if alike[0] is not candidate:
        yield "not_first_of_its_sign"
    if len(alike) >= _MANY_NAMES:
        yield "one_of_a_crowd"
