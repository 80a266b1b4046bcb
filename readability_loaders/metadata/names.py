"""A byline to a list of names, without labels, dates, job titles or addresses."""

from readability_loaders.metadata import vocabulary
from readability_loaders.metadata.dates import dates_in
from readability_loaders.metadata.months import MONTHS, WEEKDAYS
from readability_loaders.metadata.values import key, lazy, words

_LONGEST_NAME = 60
_MOST_WORDS = 6
_ASIDE = lazy(r"\([^()]{0,80}\)|<[^<>]{0,80}>|\[[^\[\]]{0,80}\]|(?<!\S)(?:https?://\S*|\S{1,64}@\S+)")
_CODE = lazy(r"[{}=$%\\<>?!]|\d{5}")


def names_in(byline: str) -> list[str]:
    text = _ASIDE().sub("", byline).strip(" -–—|•·")
    while (label := vocabulary.BYLINE_LABEL().match(text)) and label.end():
        text = text[label.end() :]
    if date := next(dates_in(text, "en-US"), None):
        text = text[: date.start]
    if end := vocabulary.NAME_END().search(text):
        text = text[: end.start()]
    parts = vocabulary.NAME_JOINT().split(text)
    names: list[str] = []
    describing = False  # what follows a job title after a comma is the employer
    for comma, part in zip([None, *parts[1::2]], parts[::2], strict=True):
        name = _trimmed(part)
        if names and key(name) in vocabulary.NAME_SUFFIXES:
            names[-1] += f" {part.strip()}"
        elif names and (
            _describes(name) or (comma and describing) or (comma and _is_place(name, names, parts))
        ):
            describing = describing or not _is_credential(name)
        elif _is_name(name := _without_role(name)):
            names.append(name)
            describing = False
    return names


def catalogued_names(entry: str) -> list[str]:
    """Names as libraries write them: "Venncott, Orla; Pell, W."."""
    names = []
    for name in entry.split(";"):
        family, comma, given = name.partition(",")
        inverted = comma and "," not in given and min(len(family.split()), len(given.split())) == 1
        names += names_in(f"{given.strip()} {family.strip()}" if inverted else name)
    return names


def looks_like_person(name: str) -> bool:
    """Two to five capitalised words, or a short name in a script without capitals."""
    parts = [part for part in name.split() if part not in vocabulary.PARTICLES]
    if name.lower() == name.upper():
        return len(name) <= 20
    return 2 <= len(parts) <= 5 and all(part[0].isupper() for part in parts)


def _trimmed(part: str) -> str:
    name = " ".join(part.split()).strip(' ,:;-–—*"“”@~')
    last = name.rpartition(" ")[2]
    return name.rstrip(". ") if len(last) > 3 and last.count(".") == 1 else name


def _is_credential(part: str) -> bool:
    letters = key(part)
    return letters in vocabulary.CREDENTIALS or (len(letters) < 7 and " " not in part and part[:2].isupper())


def _describes(part: str) -> bool:
    return _is_credential(part) or not vocabulary.ROLES.isdisjoint(words(part))


def _is_place(part: str, names: list[str], parts: list[str]) -> bool:
    """One word after a full name and a comma is a town, an agency or a weekday."""
    return " " not in part and " " in names[-1]


def _without_role(name: str) -> str:
    parts = name.split()
    roles = [index for index, part in enumerate(parts) if part.lower() in vocabulary.ROLES]
    if roles and roles[0] >= 2:
        return " ".join(parts[: max(2, roles[0] - 1) if len(parts[1]) > 2 else roles[0]])
    if roles and len(parts) - roles[-1] > 2:
        return " ".join(parts[roles[-1] + 1 :])
    return name


def _is_name(name: str) -> bool:
    letters = key(name)
    return (
        1 < len(name) <= _LONGEST_NAME
        and name.count(" ") < _MOST_WORDS
        and any(map(str.isalpha, letters))
        and letters not in vocabulary.NO_NAMES
        and (letters not in WEEKDAYS or len(letters) < 4)
        and (letters not in MONTHS or len(letters) < 6)
        and not _CODE().search(name)
    )
