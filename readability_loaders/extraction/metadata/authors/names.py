"""Reads the names in a byline, leaving out labels, dates, job titles and addresses."""

from functools import lru_cache

from readability_loaders.extraction.metadata import byline_words
from readability_loaders.extraction.metadata.authors.given_names import GIVEN_NAMES
from readability_loaders.extraction.metadata.dates.months import MONTHS, WEEKDAYS
from readability_loaders.extraction.metadata.dates.parsing import dates_in
from readability_loaders.extraction.metadata.values import (
    CACHED_CALLS,
    ELEMENT_BREAK,
    lazy_pattern,
    letters_of,
    words,
)

_LONGEST_NAME = 60
_LONGEST_UNSPACED_NAME = 20
_MOST_WORDS = 6
_LONGEST_CREDENTIAL = 6
_LONGEST_MONTH_AS_NAME = 5
"""A month's name up to this length, such as Jan, May or April, may be a person's."""
_ASIDE = lazy_pattern(
    r"\([^()]{0,80}\)|<[^<>]{0,80}>|\[[^\[\]]{0,80}\]|(?<![^\s¦])(?:https?://[^\s¦]*|[^\s¦]{1,64}@[^\s¦]+)"
)
_CODE = lazy_pattern(r"[{}=$%\\<>?!*©§#:]|(?<![^\W_])\d{5}|\d{9}|\d[a-f]+\d+[a-f]+\d|^\w+\.\w+\.\w+\.\w")
"""Matches template variables and ids, which are not names."""
_EDGES = f' ,:;-–—|•·*"“”@~{ELEMENT_BREAK}'


def names_in(byline: str) -> list[str]:
    return list(_read_names(byline))


@lru_cache(maxsize=CACHED_CALLS)
def _read_names(byline: str) -> tuple[str, ...]:
    parts = byline_words.NAME_JOINT().split(_names_part(byline))
    names: list[str] = []
    describing = False  # what follows a job title is the employer
    for comma, part in zip([None, *parts[1::2]], parts[::2], strict=True):
        name, is_last = _first_segment(part)
        if names and letters_of(name) in byline_words.NAME_SUFFIXES:
            names[-1] += f" {name}"
        elif names and _is_credential(name):
            continue
        elif (names and (_has_role(name) or (describing and (comma or not looks_like_person(name))))) or (
            names and comma and not byline_words.AFFILIATIONS.isdisjoint(words(name))
        ):
            describing = True
        elif names and comma and " " not in name and " " in names[-1]:
            continue  # a town, an agency or a weekday
        elif _is_name(name := _without_role(name)):
            names.append(name)
            describing = False
        if is_last:
            break
    return tuple(names)


def declared_names(entry: str) -> list[str]:
    """The names in a field, where "Venncott, Orla" is one person."""
    is_inverted = entry.count(",") == entry.count(" ") == 1 and entry.istitle()
    return catalogued_names(entry) if is_inverted else names_in(entry)


def catalogued_names(entry: str) -> list[str]:
    """Names as libraries write them: "Venncott, Orla; van der Pell, W. A."."""
    names = []
    for name in entry.split(";"):
        family, _, given = (part.strip() for part in name.partition(","))
        is_list = "," in given or (
            looks_like_person(family) and looks_like_person(given) and "." not in given
        )
        names += names_in(name if is_list or _has_role(given) else f"{given} {family}")
    return names


def is_organisation_name(text: str) -> bool:
    """Whether the text can be an organisation's name. That is never split at "and" or "for"."""
    return (
        1 < len(text) <= 2 * _LONGEST_NAME
        and letters_of(text) not in byline_words.NO_NAMES
        and "://" not in text
        and not byline_words.NOT_A_PERSON().search(text.lower())
    )


@lru_cache(maxsize=CACHED_CALLS)
def looks_like_person(name: str) -> bool:
    """Two to five capitalised words, or a short name in a script without capitals."""
    if name.lower() == name.upper():
        return 0 < len(name) <= _LONGEST_UNSPACED_NAME
    parts = [part for part in name.split() if part not in byline_words.PARTICLES]
    return 1 < len(parts) < _MOST_WORDS and all(part[0].isupper() for part in parts) and not _has_role(name)


def has_given_name(text: str) -> bool:
    """Whether it starts with a common given name or with "Dr", and goes on."""
    first, _, rest = text.partition(" ")
    return bool(rest) and (first.lower() in GIVEN_NAMES or first in byline_words.HONORIFICS)


def _names_part(byline: str) -> str:
    """What stands between the label and the first thing that cannot be a name."""
    text = (_ASIDE().sub("", byline) if any(mark in byline for mark in "(<[@/") else byline).strip(_EDGES)
    while label := byline_words.LABEL().match(text):
        text = text[label.end() :].lstrip(_EDGES)
    if date := next(dates_in(text.replace(ELEMENT_BREAK, " "), "en-US"), None):
        text = text[: date.start]
    for end in byline_words.NAME_END().finditer(text):
        if end[0] not in byline_words.INSIDE_NAMES or text.count(" ", 0, end.start()) > 1:
            return text[: end.start()]
    return text


def _first_segment(part: str) -> tuple[str, bool]:
    """The name that an element holds, and whether something other than a job title follows it."""
    first, *rest = [segment for raw in part.split(ELEMENT_BREAK) if (segment := raw.strip(_EDGES))] or [""]
    if rest and len(first) <= 2 and first.isupper():  # initials in place of a portrait
        first = rest.pop(0)
    if rest and " " not in first + rest[0] and first.istitle() and rest[0].istitle():  # given and family name
        first += f" {rest.pop(0)}"
    name = " ".join(first.split())
    last_word = name.rpartition(" ")[2]
    if len(last_word) > len("Inc.") and last_word.count(".") == 1:
        name = name.rstrip(".")
    return name, bool(rest) and not _has_role(rest[0])


def _is_credential(part: str) -> bool:
    is_acronym = len(letters_of(part)) <= _LONGEST_CREDENTIAL and " " not in part and part[:2].isupper()
    return is_acronym or letters_of(part) in byline_words.CREDENTIALS


def _has_role(part: str) -> bool:
    return not byline_words.ROLES.isdisjoint(words(part))


def _without_role(name: str) -> str:
    """The name without a job title at either end. Empty if it is only a job title."""
    parts = name.split()
    roles = [index for index, part in enumerate(parts) if part.lower() in byline_words.ROLES]
    if not roles:
        return name
    if len(parts) - roles[-1] > 2:
        return " ".join(parts[roles[-1] + 1 :])
    if roles[0] >= 2:
        return " ".join(parts[: roles[0]]).removesuffix(" Staff")
    return name if roles == [1] and parts[1].lower() in byline_words.SURNAMES_TOO else ""


def _is_name(name: str) -> bool:
    letters, parts = letters_of(name), name.lower().split()
    return (
        1 < len(name) <= _LONGEST_NAME
        and len(parts) <= _MOST_WORDS
        and any(map(str.isalpha, letters))
        and letters not in byline_words.NO_NAMES
        and letters not in WEEKDAYS
        and (letters not in MONTHS or len(letters) <= _LONGEST_MONTH_AS_NAME)
        and parts[0] not in byline_words.COMMANDS
        and not _CODE().search(name)
        and not byline_words.NOT_A_PERSON().search(name.lower())
    )
