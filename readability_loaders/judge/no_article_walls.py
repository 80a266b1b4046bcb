"""Tells a wall or an error page from a short article, even one on the same subject.

A wall speaks to its visitor in stock phrases, says little else, and has a second sign: its name as the
title, or its buttons, password field or widget.
"""

import re
from typing import NamedTuple

import numpy as np

from readability_loaders.judge import no_article_vocabulary as vocabulary
from readability_loaders.judge.no_article_vocabulary import Wall
from readability_loaders.page.model import Mask, Page
from readability_loaders.reasons import Code, Reason
from readability_loaders.site_profile.regions import reading_length

_SHORTEST_ARTICLE = 100
"""Characters of running text, a little under the 120 that must count as an article."""
_MOST_ASIDES = 300
"""What a wall that names itself may say off its subject: a joke, an apology, a reference number."""
_LONGEST_ERROR = 1200
"""Only a consent wall or a bot check explains itself at greater length."""
_LONGEST_LABEL = 40
_LONGEST_NAME = 120
_REACH = 6
"""How many blocks from a wall's text its heading and buttons may stand."""

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")
_QUOTATION = re.compile(r'["“„«「][^"“”„«»「」]{1,200}["”“»」]|(?<!\w)[\'‘][^\'‘]{1,200}\'(?!\w)')
_TITLE_PARTS = re.compile(r" [-–—:/»]+ |[|·•｜]|[:!] ")
_STATUS = re.compile(r"\b(?:40[0-8]|41[08]|429|451|50[0-4]|52[0-6])\b")
_PUNCTUATION = " .…!?¡¿:,-–—()。！？"


class _Reading(NamedTuple):
    """The text that would be given as the article, and what stands around it."""

    sentences: list[str]
    is_kept: bool
    """False if the engine kept no running text, and the rest of the page stands in for it."""
    headline: str
    headings: list[str]
    labels: list[str]


def find_wall(page: Page, kept: Mask, body: Mask, title: str | None) -> Reason | None:
    """`body` marks the blocks that are neither links nor furniture."""
    reading = _read(page, kept, body)
    if reading is None:
        return None
    titles = [title or "", *(page.elements[node].text or "" for node in page.tagged("title")[:1])]
    names = {name for text in titles + reading.headings for name in _names_in(text)}
    for wall in vocabulary.WALLS:
        if reason := _weigh(page, wall, reading, min(names & wall.names, default=None)):
            return reason
    return None


def plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())


def _read(page: Page, kept: Mask, body: Mask) -> _Reading | None:
    is_heading = np.array([kind == "heading" for kind in page.kinds], dtype=bool)
    is_kept = bool((kept & body & ~is_heading).any())
    blocks = np.flatnonzero(body & ~is_heading & (kept if is_kept else True)).tolist()
    if not is_kept and page.lengths[blocks].sum() > 3 * _LONGEST_ERROR:
        return None
    first, last = (blocks[0], blocks[-1]) if blocks else (len(kept), len(kept))
    near = range(max(first - _REACH, 0) if blocks else 0, min(last + _REACH + 1, len(kept)))
    headings = [block for block in near if is_heading[block] and body[block] and block <= last]
    above = [block for block in headings if block < first]
    return _Reading(
        sentences=[
            plain(sentence)
            for block in blocks
            for sentence in _SENTENCE_END.split(page.texts[block])
            if sentence
        ],
        is_kept=is_kept,
        headline=plain(page.texts[above[-1]]) if above else "",
        headings=[plain(page.texts[block]) for block in above + headings[:1]],
        labels=[plain(page.texts[block]) for block in near if page.lengths[block] <= 2 * _LONGEST_LABEL],
    )


def _names_in(title: str) -> set[str]:
    """The title's parts, so that "Oops! Error 404: Not Found | Acme" gives "not found" and "error"."""
    names = set()
    for part in _TITLE_PARTS.split(plain(title)) if len(title) <= _LONGEST_NAME else ():
        name, statuses = _STATUS.subn("", part)
        for word in vocabulary.INTERJECTIONS + (vocabulary.ERROR_WORDS if statuses else ()):
            name = name.strip(_PUNCTUATION).removeprefix(word)
        names.add(name.strip(_PUNCTUATION) or ("error" if statuses else ""))
    return names


def _weigh(page: Page, wall: Wall, reading: _Reading, name: str | None) -> Reason | None:
    if not (name or _has(" ".join(reading.headings + reading.sentences), wall.phrases)):
        return None
    length = spoken = asides = 0
    for sentence in reading.sentences:
        size = reading_length(sentence)
        length += size
        if _speaks(wall, sentence):
            spoken += size
        elif size > _LONGEST_LABEL / 2 and not _has(sentence, wall.topics):
            asides += size
    if length > _LONGEST_ERROR and wall.code not in (Code.CONSENT_WALL, Code.BOT_CHECK):
        return None
    name = name or next((heading for heading in reading.headings if _speaks(wall, heading)), None)
    control = _find_control(page, wall, reading)
    if length < _SHORTEST_ARTICLE and name:
        is_wall = bool(spoken or control) or asides < _LONGEST_LABEL
    elif name:
        is_wall = asides <= max(_MOST_ASIDES, length / 3) and bool(spoken or control)
    elif control:
        is_wall = spoken > 0 and asides < _SHORTEST_ARTICLE and not _has(reading.headline, wall.topics)
    else:
        is_wall = (
            spoken > 0.6 * length and asides == 0 and (length < _SHORTEST_ARTICLE or not reading.headline)
        )
    if not is_wall:
        return None
    signs = {key: value for key, value in (("title", name), ("control", control)) if value}
    return Reason(wall.code, length=length, stock_phrases=spoken / max(length, 1), **signs)


def _find_control(page: Page, wall: Wall, reading: _Reading) -> str | None:
    if wall.code is Code.LOGIN_WALL:
        types = {page.elements[node].get("type", "").lower() for node in page.tagged("input")}
        return "password" if "password" in types else None
    if wall.widgets:
        names = " ".join((*page.outline.ids, *page.outline.classes)).lower()
        return next((widget for widget in wall.widgets if widget in names), None)
    return next((button for button in wall.buttons for label in reading.labels if button in label), None)


def _speaks(wall: Wall, sentence: str) -> bool:
    return _has(sentence, wall.phrases) and _has(_QUOTATION.sub("", sentence), wall.phrases)


def _has(text: str, entries: tuple[str, ...]) -> bool:
    return any(entry in text for entry in entries)
