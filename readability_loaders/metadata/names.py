"""A byline to a list of names, without labels, dates, job titles or addresses."""

from readability_loaders.metadata import bywords
from readability_loaders.metadata.dates import dates_in
from readability_loaders.metadata.months import MONTHS, WEEKDAYS
from readability_loaders.metadata.values import SEAM, key, lazy, words

_LONGEST_NAME = 60
_MOST_WORDS = 6
_ASIDE = lazy(
    r"\([^()]{0,80}\)|<[^<>]{0,80}>|\[[^\[\]]{0,80}\]|(?<![^\s¦])(?:https?://[^\s¦]*|[^\s¦]{1,64}@[^\s¦]+)"
)
_NO_NAME = lazy(r"[{}=$%\\<>?!*©§#:]|\d{5}")
_EDGES = f' ,:;-–—|•·*"“”@~{SEAM}'


def names_in(byline: str) -> list[str]:
    text = _names_part(byline)
    parts = bywords.NAME_JOINT().split(text)
    names: list[str] = []
    describing = False  # what follows a job title is the employer
    for comma, part in zip([None, *parts[1::2]], parts[::2], strict=True):
        name, ends = _first_segment(part)
        if names and key(name) in bywords.NAME_SUFFIXES:
            names[-1] += f" {name}"
        elif names and _is_credential(name):
            continue
        elif names and (_has_role(name) or (describing and (comma or not looks_like_person(name)))):
            describing = True
        elif names and comma and " " not in name and " " in names[-1]:
            continue  # a town, an agency or a weekday
        elif _is_name(name := _without_role(name)):
            names.append(name)
            describing = False
        if ends:
            break
    return names


def catalogued_names(entry: str) -> list[str]:
    """Names as libraries write them: "Venncott, Orla; Pell, W."."""
    names = []
    for name in entry.split(";"):
        family, comma, given = name.partition(",")
        inverted = comma and "," not in given and (len(family.split()) == 1 or len(given.split()) == 1)
        inverted = inverted or (
            comma and family.split()[0:1] and family.split()[0].lower() in bywords.PARTICLES
        )
        names += names_in(f"{given.strip()} {family.strip()}" if inverted else name)
    return names


def organisation_name(text: str) -> list[str]:
    """An organisation's name is not a list, whatever "and" or "for" it has."""
    return (
        [text]
        if 1 < len(text) <= 2 * _LONGEST_NAME and key(text) not in bywords.NO_NAMES and "://" not in text
        else []
    )


def looks_like_person(name: str) -> bool:
    """Two to five capitalised words, or a short name in a script without capitals."""
    if name.lower() == name.upper():
        return len(name) <= 20
    parts = [part for part in name.split() if part not in bywords.PARTICLES]
    return 2 <= len(parts) <= 5 and all(part[0].isupper() for part in parts) and not _has_role(name)


def _names_part(byline: str) -> str:
    """What stands between the label and the first thing that cannot be a name."""
    text = (_ASIDE().sub("", byline) if any(mark in byline for mark in "(<[@/") else byline).strip(_EDGES)
    while label := bywords.LABEL().match(text):
        text = text[label.end() :].lstrip(_EDGES)
    if date := next(dates_in(text.replace(SEAM, " "), "en-US"), None):
        text = text[: date.start]
    end = bywords.NAME_END().search(text)
    return text[: end.start()] if end else text


def _first_segment(part: str) -> tuple[str, bool]:
    """The name that an element holds, and whether something other than a job title follows it."""
    segments = [segment for segment in (raw.strip(_EDGES) for raw in part.split(SEAM)) if segment] or [""]
    if (
        len(segments) > 1 and len(segments[0]) <= 2 and segments[0].isupper()
    ):  # initials in place of a portrait
        del segments[0]
    if (
        len(segments) > 1
        and " " not in segments[0] + segments[1]
        and segments[0].istitle()
        and segments[1].istitle()
    ):
        segments[:2] = [" ".join(segments[:2])]
    name = " ".join(segments[0].split())
    last = name.rpartition(" ")[2]
    name = name.rstrip(". ") if len(last) > 4 and last.count(".") == 1 else name
    return name, len(segments) > 1 and not _has_role(segments[1])


def _is_credential(part: str) -> bool:
    letters = key(part)
    return letters in bywords.CREDENTIALS or (len(letters) < 7 and " " not in part and part[:2].isupper())


def _has_role(part: str) -> bool:
    return not bywords.ROLES.isdisjoint(words(part))


def _without_role(name: str) -> str:
    """ "Senior Editor Ada Pell" and "Ada Pell Senior Editor" are Ada Pell. A role alone is nobody."""
    parts = name.split()
    roles = [index for index, part in enumerate(parts) if part.lower() in bywords.ROLES]
    if not roles:
        return name
    if len(parts) - roles[-1] > 2:
        return " ".join(parts[roles[-1] + 1 :])
    if roles[0] >= 2:
        return " ".join(parts[: roles[0]]).removesuffix(" Staff")
    return name if parts[-1].lower() in bywords.SURNAMES_TOO and len(parts) == 2 else ""


def _is_name(name: str) -> bool:
    letters = key(name)
    return (
        1 < len(name) <= _LONGEST_NAME
        and name.count(" ") < _MOST_WORDS
        and any(map(str.isalpha, letters))
        and letters not in bywords.NO_NAMES
        and letters not in WEEKDAYS
        and bywords.CONTROLS.isdisjoint(name.lower().split()[:1] + name.lower().split()[2:])
        and not ("." in name and name.count(".") > 2 and " " not in name)
        and (letters not in MONTHS or len(letters) < 6)
        and not _NO_NAME().search(name)
    )
