"""Tells a wall or an error page from a short article, even one on the same subject.

A wall is a page shown in place of the content: a login form, a consent notice or a bot check. It has stock
phrases, such as "verify you are human", and little else. Unless it is very short, a second sign is needed: a
name (a title or heading such as "Access denied") or a control (its button, password field or widget).
"""

import re
from typing import NamedTuple

import numpy as np

from readability_loaders.extraction.judge.no_article import wall_phrases
from readability_loaders.extraction.judge.no_article.short_page import (
    LONGEST_LABEL,
    SHORTEST_ARTICLE,
    ShortPage,
    mentions,
    plain,
    read,
    sentences_of,
)
from readability_loaders.extraction.judge.no_article.wall_phrases import Wall
from readability_loaders.extraction.page.arrays import Mask, Page
from readability_loaders.extraction.page.measures import document_title, of_kind, reading_length
from readability_loaders.reasons import Code, Reason

_MOST_ASIDES = 300
"""Characters of off-topic text, such as a joke or a ticket number, allowed on a wall with a typical title."""
_LONGEST_NOTICE = 1200
"""Characters. A page with more text can only be a consent wall or a bot check."""
_SHORTEST_ASIDE = 20
"""A sentence with fewer characters never counts as off-topic."""
_LONGEST_NAME = 120
_MOSTLY = 0.6
"""The share of stock phrases above which a page is taken for a wall without a second sign."""

_QUOTATION = re.compile(r'["“„«「][^"“”„«»「」]{1,200}["”“»」]|(?<!\w)[\'‘][^\'‘]{1,200}\'(?!\w)')
_TITLE_PARTS = re.compile(r" [-–—:/»]+ |[|·•｜]")
_CLAUSES = re.compile(r" [-–—]+ |[:!.,] |[(|]")
_STATUS = re.compile(r"\b(?:40[0-8]|41[08]|429|451|50[0-4]|52[0-6])\b")
_PUNCTUATION = " .…!?¡¿:,-–—()。！？"


class _Tally(NamedTuple):
    """How many characters of a page's sentences are of each kind."""

    length: int
    spoken: int
    """Characters in sentences with a stock phrase."""
    asides: int
    """Characters of off-topic sentences, tables and code."""


def find_wall(page: Page, kept: Mask, body: Mask, title: str | None) -> Reason | None:
    walls = _possible_walls(page, kept & body)
    short_page = read(page, kept, body) if walls else None
    if short_page is None:
        return None
    # In "404 - Why links rot", the headline shows that the second part is not the site's name.
    is_divided = _TITLE_PARTS.search(short_page.headline)
    titles = [
        text
        for text in (title or "", document_title(page))
        if not (is_divided and short_page.headline in plain(text))
    ]
    parts = [part for text in titles for part in _title_parts(text)]
    lone_line = short_page.sentences if len(short_page.sentences) == 1 and not short_page.headline else []
    names = [_clauses(text) for text in parts + short_page.headings + lone_line]
    everything = " ".join(short_page.headings + short_page.sentences)
    for wall in walls:
        name = next((clauses[-1] for clauses in names if _is_name(wall, clauses)), None)
        if (name or mentions(everything, wall.phrases)) and (reason := _weigh(page, wall, short_page, name)):
            return reason
    if short_page.has_password_field and not short_page.opening and not short_page.data_length:
        return Reason(Code.LOGIN_WALL, length=len(everything), control="password")
    return None


def find_error_above_teasers(page: Page, kept: Mask) -> Reason | None:
    """A "not found" page of any length, which the site has filled with teasers for other pages."""
    wall = wall_phrases.ERROR_PAGE
    names = [
        clauses for part in _title_parts(document_title(page)) if _is_name(wall, clauses := _clauses(part))
    ]
    if not names:
        return None
    is_prose = kept & (page.lengths >= SHORTEST_ARTICLE) & (page.link_densities < 0.5)
    if (is_prose[1:] & is_prose[:-1]).any() or (kept & of_kind(page, "table", "code")).any():
        return None
    for block in np.flatnonzero(of_kind(page, "heading")).tolist():
        heading = plain(page.texts[block])
        if _is_name(wall, _clauses(heading)) or _speaks(wall, heading):
            notice = [sentence for text in page.texts[block : block + 3] for sentence in sentences_of(text)]
            if any(_speaks(wall, sentence) for sentence in notice) and not any(map(_explains, notice)):
                return Reason(wall.code, length=int(page.lengths[kept].sum()), title=names[0][-1])
    return None


def _possible_walls(page: Page, own: Mask) -> tuple[Wall, ...]:
    if page.lengths[own].sum() <= _LONGEST_NOTICE:
        return wall_phrases.WALLS
    text = " ".join(page.texts[block] for block in np.flatnonzero(own).tolist()).lower().replace("’", "'")
    return tuple(
        wall for wall in (wall_phrases.BOT_CHECK, wall_phrases.CONSENT_WALL) if mentions(text, wall.phrases)
    )


def _weigh(page: Page, wall: Wall, short_page: ShortPage, name: str | None) -> Reason | None:
    """The reason, if the page is this kind of wall. `name` is its title or heading that is typical of one."""
    tally = _tally(wall, short_page)
    if not name and _speaks(wall, short_page.headline) and not _is_essay(short_page.headline):
        name = short_page.headline[:_LONGEST_NAME]
    control = _find_control(page, wall, short_page)
    if wall.buttons and not control and tally.length >= SHORTEST_ARTICLE:
        return None  # a cookie policy has a consent wall's phrases, but no button
    if not (
        _confirms_name(wall, name, short_page, tally, bool(control))
        if name
        else _needs_no_name(wall, short_page, tally, bool(control))
    ):
        return None
    signs = {key: value for key, value in (("title", name), ("control", control)) if value}
    return Reason(wall.code, length=tally.length, stock_phrases=tally.spoken / max(tally.length, 1), **signs)


def _confirms_name(wall: Wall, name: str, short_page: ShortPage, tally: _Tally, has_control: bool) -> bool:
    """Whether the text of a page with a wall's typical title agrees that it is a wall."""
    if tally.spoken:
        if _explains(short_page.sentences[0]):
            return False
        opens = any(mentions(sentence, wall.phrases + wall.topics) for sentence in short_page.opening)
        return tally.asides <= (max(_MOST_ASIDES, tally.length / 3) if opens else SHORTEST_ARTICLE)
    if short_page.data_length or any(map(_explains, short_page.opening)):
        return False
    if has_control:
        return max(tally.asides, reading_length(" ".join(short_page.opening))) < SHORTEST_ARTICLE
    if tally.length < SHORTEST_ARTICLE and (tally.asides < _SHORTEST_ASIDE or name.isdigit()):
        return True
    return wall.code is Code.ERROR_PAGE and _is_courteous(short_page) and tally.length <= _MOST_ASIDES


def _needs_no_name(wall: Wall, short_page: ShortPage, tally: _Tally, has_control: bool) -> bool:
    """Whether the text and controls show a wall, although the title does not."""
    if not tally.spoken or short_page.data_length or _is_essay(short_page.headline):
        return False
    opens = not short_page.opening or any(_speaks(wall, sentence) for sentence in short_page.opening)
    if has_control:
        return opens and tally.asides < max(SHORTEST_ARTICLE, tally.length / 4)
    if tally.asides or not opens:
        return False
    if tally.length < SHORTEST_ARTICLE:
        return True
    if wall.code is Code.ERROR_PAGE and short_page.headline and not _is_courteous(short_page):
        return False
    return tally.spoken > _MOSTLY * tally.length or (
        tally.length <= _MOST_ASIDES
        and _speaks(wall, short_page.sentences[0])
        and not mentions(short_page.headline, wall.topics)
    )


def _is_courteous(short_page: ShortPage) -> bool:
    return any(mentions(sentence, wall_phrases.COURTESIES) for sentence in short_page.sentences)


def _tally(wall: Wall, short_page: ShortPage) -> _Tally:
    length = spoken = asides = 0
    for sentence in short_page.sentences:
        size = reading_length(sentence)
        length += size
        if _speaks(wall, sentence):
            spoken += size
        elif size >= _SHORTEST_ASIDE and not mentions(sentence, wall.topics + wall_phrases.COURTESIES):
            asides += size
    return _Tally(length, spoken, asides + short_page.data_length)


def _find_control(page: Page, wall: Wall, short_page: ShortPage) -> str | None:
    if wall.code is Code.LOGIN_WALL:
        return "password" if short_page.has_password_field else None
    if wall.widgets:
        names = " ".join((*page.outline.ids, *page.outline.classes)).lower()
        return next((widget for widget in wall.widgets if widget in names), None)
    return next((label for label in short_page.labels if mentions(label, wall.buttons)), None)


def _title_parts(title: str) -> list[str]:
    return _TITLE_PARTS.split(plain(title)) if len(title) <= _LONGEST_NAME else []


def _clauses(name: str) -> list[str]:
    """Splits a title into clauses, without filler. "oops! error 404: not found" gives "404", "not found"."""
    clauses = []
    for clause in _CLAUSES.split(name[:_LONGEST_NAME]):
        if status := _STATUS.search(clause):
            words = (word.strip(_PUNCTUATION) for word in clause.replace(status[0], " ").split())
            clause = " ".join(word for word in words if word not in wall_phrases.STATUS_WORDS) or status[0]
        clause = clause.strip(_PUNCTUATION)
        if clause and clause not in wall_phrases.INTERJECTIONS:
            clauses.append(clause)
    return clauses


def _is_name(wall: Wall, clauses: list[str]) -> bool:
    """Whether a title or heading, split into clauses, is typical of this kind of wall."""
    if not clauses:
        return False
    if len(clauses) == 1 and clauses[0].startswith(wall.name_openings) and len(clauses[0]) <= LONGEST_LABEL:
        return True
    named = [
        clause in wall.names or (wall.code is Code.ERROR_PAGE and bool(_STATUS.fullmatch(clause)))
        for clause in clauses
    ]
    return named[0] and all(
        known or _speaks(wall, clause) for known, clause in zip(named, clauses, strict=True)
    )


def _speaks(wall: Wall, sentence: str) -> bool:
    """Whether the sentence has one of the wall's stock phrases, and neither quotes nor explains it."""
    if not mentions(sentence, wall.phrases):
        return False
    unquoted = _QUOTATION.sub("", sentence)
    lead_ins = (unquoted.partition(phrase)[0] for phrase in wall.phrases if phrase in unquoted)
    return any(not (_explains(text) or _has_word(text, wall_phrases.SUPPOSING)) for text in lead_ins)


def _explains(text: str) -> bool:
    return _has_word(text, wall_phrases.EXPLAINING)


def _is_essay(headline: str) -> bool:
    return _has_word(headline, wall_phrases.QUESTION_WORDS) or mentions(headline, wall_phrases.DOCUMENT_NAMES)


def _has_word(text: str, words: tuple[str, ...]) -> bool:
    spaced = f" {text.replace(',', ' ').replace(':', ' ')} "
    return any(f" {word} " in spaced for word in words)
