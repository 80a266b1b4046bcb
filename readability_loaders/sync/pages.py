"""What the state knows of each page: its last visit, what leads to it, and its fate in this run."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Self

from readability_loaders.documents import Record
from readability_loaders.sources.urls import is_url, page_key, without_credentials
from readability_loaders.sources.visits import Directions, Visit
from readability_loaders.sync.fates import Fate, place_name, storable
from readability_loaders.sync.state import State
from readability_loaders.sync.store import digest

_LINK_TARGET = re.compile(r"\]\([^\s()]*\)")
_DIGIT_OR_SLASH = re.compile(r"[\d/]")


@dataclass(frozen=True)
class Version:
    """What one visit of a page gave."""

    source: str
    visit: Visit
    records: Sequence[Record]
    size: int
    """Characters of text."""
    text_digest: bytes
    """Of the text without the targets of its links, which may hold a session id."""
    loose_digest: bytes
    """Of the text without words that have a digit or a slash, such as a notice's request id, time or path."""
    signature: str | None = None
    """Under `skip_duplicates`, what tells whether the page is a copy."""

    @classmethod
    def of(cls, source: str, visit: Visit, records: Sequence[Record], signature: str | None = None) -> Self:
        text = _LINK_TARGET.sub("]", " ".join(record.text for record in records))
        loose = " ".join(word for word in text.split() if not _DIGIT_OR_SLASH.search(word))
        return cls(source, visit, records, len(text), digest(text), digest(loose), signature)


class Pages:
    def __init__(self, state: State) -> None:
        self.state = state
        self.run: int = (state.fact("run") or 0) + 1
        state.set_fact("run", self.run)

    def recall(self, source: str) -> Visit | None:
        """The page's last visit, or None if the store may not hold what that visit gave.

        A page that may be an error notice comes without its dates, so that the server is asked again.
        """
        query = (
            "SELECT visit, doubted_in OR EXISTS (SELECT 1 FROM pages WHERE text_digest = own.text_digest "
            "AND source != own.source) FROM pages AS own WHERE source = ? AND is_current"
        )
        text, is_doubted = self.state.row(query, storable(source)) or (None, False)
        visit = self.decoded(text)
        return replace(visit, lastmod="", last_modified="") if visit and is_doubted else visit

    def stored_facts(self, source: str) -> tuple[int | None, bytes | None, Visit | None]:
        """The size, text digest and visit of the version that was stored last."""
        query = "SELECT size, text_digest, visit FROM pages WHERE source = ?"
        size, text_digest, visit = self.state.row(query, source) or (None, None, None)
        return size, text_digest, self.decoded(visit)

    def listed_by(self, place: str) -> list[str]:
        """The pages that a feed has led to, if they were ever read and this run has not met them yet."""
        query = (
            "SELECT source FROM places JOIN pages USING (source) "
            "WHERE place = ? AND visit NOTNULL AND pages.last_run < ? ORDER BY first_run DESC, source"
        )
        return [source for (source,) in self.state.rows(query, place_name(place), self.run)]

    def was_read(self, source: str) -> bool:
        """Whether any run has got the real page."""
        return bool(self.state.value("SELECT visit IS NOT NULL FROM pages WHERE source = ?", source))

    def fate(self, source: str) -> int:
        """The page's `Fate` in this run, or 0 if the run has not met it."""
        query = "SELECT fate FROM pages WHERE source = ? AND last_run = ?"
        return self.state.value(query, source, self.run) or 0

    def set_fate(self, source: str, fate: Fate, stands_for: str = "") -> None:
        target = page_key(stands_for) if stands_for else None
        change = "UPDATE pages SET last_run = ?, fate = ?, stands_for = ? WHERE source = ?"
        if not self.state.run(change, self.run, fate, target, source):
            self.state.run(
                "INSERT INTO pages (source, key, first_run, last_run, fate, stands_for) "
                "VALUES (:1, :2, :3, :3, :4, :5)",
                *(source, page_key(source) if is_url(source) else b"", self.run, fate, target),
            )

    def add_place(self, source: str, place: str) -> None:
        self.state.run("REPLACE INTO places VALUES (?, ?, ?)", source, place, self.run)

    def adopt(self, source: str, visit: Visit) -> None:
        """Notes that the store now holds exactly what this visit of the page gave."""
        change = "UPDATE pages SET visit = ?, is_current = 1 WHERE source = ?"
        self.state.run(change, encoded(replace(visit, is_extracted=True)), source)
        if visit.directions and visit.directions.links is not None:
            self.set_other_visit(source, None)

    def adopt_version(self, page: Version) -> None:
        """Notes that the store now holds this version. A new text ends the doubt of an earlier run."""
        self.adopt(page.source, page.visit)
        self.state.run(
            "UPDATE pages SET size = :2, text_digest = :3, loose_digest = :4, signature = :5, doubted_in = "
            "CASE WHEN loose_digest = :4 OR doubted_in = :6 THEN doubted_in END WHERE source = :1",
            *(page.source, page.size, page.text_digest, page.loose_digest, page.signature, self.run),
        )

    def forget_version(self, source: str) -> None:
        """Notes that no text of the page is to be stored."""
        self.state.run(
            "UPDATE pages SET is_current = 0, size = NULL, text_digest = NULL, loose_digest = NULL, "
            "signature = NULL WHERE source = ?",
            source,
        )

    def set_other_visit(self, source: str, visit: Visit | None) -> None:
        """Remembers the links and validators of a visit whose text is not stored, such as a wall's."""
        self.state.run("UPDATE pages SET other_visit = ? WHERE source = ?", visit and encoded(visit), source)

    def links(self, source: str) -> Iterator[str]:
        """The links of the page when it was last read, and those of any wall that was shown for it since."""
        for text in self.state.row("SELECT visit, other_visit FROM pages WHERE source = ?", source) or ():
            if (visit := self.decoded(text)) and visit.directions:
                yield from filter(None, (visit.directions.refresh, *(visit.directions.links or ())))

    def decoded(self, text: str | None) -> Visit | None:
        if text is None:
            return None
        try:
            facts = json.loads(text)
            if (directions := facts.pop("directions")) is not None:
                links = directions.pop("links")
                directions = Directions(links=None if links is None else tuple(links), **directions)
            return Visit(directions=directions, **facts)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise self.state.damaged(error) from None


def encoded(visit: Visit) -> str:
    return json.dumps(_without_secrets(visit), default=_fields_of, separators=(",", ":"))


def _without_secrets(visit: Visit) -> Visit:
    """A link may hold a credential. The state gets it masked, so the page must be read again to follow it."""
    if not (directions := visit.directions):
        return visit
    links = directions.links and tuple(
        without_credentials(link) if "?" in link or "@" in link else link for link in directions.links
    )
    masked = replace(directions, links=links, refresh=without_credentials(directions.refresh))
    return visit if masked == directions else replace(visit, directions=masked, needs_download=True)


def _fields_of(record: Visit | Directions) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in fields(record)}
