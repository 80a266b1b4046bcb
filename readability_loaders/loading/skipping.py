"""`skip_duplicates`: puts a skipped failure in the place of each copy's records."""

import pickle
from collections.abc import Generator, Iterable
from dataclasses import replace
from itertools import chain

from readability_loaders.loading.convert import Result, Signed
from readability_loaders.loading.duplicates import CopyFinder, Signature, skipped_copy
from readability_loaders.loading.spool import temporary_database
from readability_loaders.sources.results import Failure


def without_copies(pages: Iterable[Signed | Failure]) -> Generator[Result, None, None]:
    """One result for each page, in order.

    It streams until a page names another as canonical. That other may still come, so from there on the
    results wait on disk until the last page has been read.
    """
    finder = CopyFinder()
    signatures: list[Signature] = []
    sources: list[str] = []

    def numbered(page: Signed | Failure) -> Signed | Failure:
        """Pages in hand may share a source, or have none, so the finder knows each by its number."""
        if isinstance(page, Failure):
            return page
        signatures.append(replace(page.signature, source=str(len(sources))))
        sources.append(page.signature.source)
        return Signed(page.records, signatures[-1])

    def result(page: Signed | Failure) -> Result:
        if isinstance(page, Failure):
            return page
        if (original := finder.original_of(page.signature)) is None:
            return page.records
        return skipped_copy(sources[int(page.signature.source)], sources[int(original)] or "another page")

    pages = map(numbered, pages)
    for page in pages:
        if isinstance(page, Signed) and page.signature.canonical:
            break
        yield result(page)
    else:
        return
    with temporary_database("skip_duplicates") as database:
        database.execute("CREATE TABLE waiting (page BLOB)")
        for waiting in chain([page], pages):
            database.execute("INSERT INTO waiting VALUES (?)", (pickle.dumps(waiting),))
        finder.follow_canonical_links(signatures)
        for (stored,) in database.execute("SELECT page FROM waiting ORDER BY rowid"):
            yield result(pickle.loads(stored))
