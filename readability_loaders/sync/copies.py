"""`skip_duplicates`: compares all the pages of the run, changed or not, by the signatures in the state.

A copy's text is stored nowhere. So it is read again in every run, and is at hand when its original goes.
"""

import json
from collections.abc import Iterator
from dataclasses import asdict

from readability_loaders.loading.duplicates import Signature, find_copies, skipped_copy
from readability_loaders.sources.results import Failure
from readability_loaders.sync.fates import Fate
from readability_loaders.sync.pages import Pages, Version


class Copies:
    def __init__(self, pages: Pages) -> None:
        self._pages = pages
        self._state = pages.state
        self.originals: dict[str, str] = {}
        """From the source of each copy to that of the page that stands for it."""

    def find(self) -> None:
        """Fills `originals`, from the pages in the order in which a load gives them.

        A stored page that could not be read comes before them, so that an outage brings back no copy.
        """
        query = """
            SELECT source, coalesce(postponed.signature, pages.signature) AS own,
                last_run = :1 AND fate = :2 AS is_live
            FROM pages LEFT JOIN postponed USING (source) LEFT JOIN met USING (source)
            WHERE own NOTNULL AND (is_live OR source IN (SELECT source FROM known)
                AND source NOT IN gone AND source NOT IN (SELECT source FROM moved))
            ORDER BY is_live, met.rowid, source"""
        signatures, live = [], set()
        for source, text, is_live in self._state.rows(query, self._pages.run, Fate.LIVE):
            signatures.append(self._decoded(source, text))
            if is_live:
                live.add(source)
        self.originals = {
            copy: original for copy, original in find_copies(signatures).items() if copy in live
        }

    def pass_over(self, page: Version) -> None:
        """Remembers the links of a copy that was read in this run, without storing it."""
        self._pages.adopt(page.source, page.visit)
        self._state.run("UPDATE pages SET is_current = 0 WHERE source = ?", page.source)

    def release(self) -> Iterator[Failure]:
        """Gives up the records of each copy, unless the store has failed to take its original."""
        query = "SELECT is_current OR last_run < ? OR fate != ? FROM pages WHERE source = ?"
        for copy, original in self.originals.items():
            if self._state.value(query, self._pages.run, Fate.LIVE, original):
                self._state.run("UPDATE records SET is_stale = 1 WHERE source = ?", copy)
                self._pages.forget_version(copy)
            yield skipped_copy(copy, original)

    def _decoded(self, source: str, text: str) -> Signature:
        try:
            facts = json.loads(text)
            facts.update({name: bytes.fromhex(facts[name]) for name in ("minhash", "canonical")})
            facts.update(source=source, addresses=tuple(map(bytes.fromhex, facts["addresses"])))
            return Signature(**facts)
        except (AttributeError, KeyError, TypeError, ValueError) as error:
            raise self._state.damaged(error) from None


def encoded_signature(signature: Signature) -> str:
    return json.dumps({**asdict(signature), "source": ""}, default=bytes.hex, separators=(",", ":"))
