"""Keeps a store true to its sources, by a state file that says what it holds. docs/sync.md is the manual.

`engine` runs the steps. `triage` decides each page that is found, and `ledger` writes its records. `sweep`
works out which known pages are gone, and `guard` whether a site has lost too many. `trial` tests a store
before the first write, and `checker` compares the store with the state. They use these words:

- A visit is what the state remembers of reading a page: its validators, digest and links.
- A page is ailing when it cannot be read just now. It keeps its records, where one that is gone loses them.
- A wall is what a server shows instead of a page, such as a bot check or a login form.
- A page has collapsed when its text has shrunk to a small part, or has become the same as other pages'.
- A place is the sitemap, crawl, archive or file that led to a page. A gap is a place that was not read whole.
- A record is stale when no page gives it any more. Stale records are deleted at the end of the run.
- A probe is a made-up record that is written to test the store, and then deleted.
"""

from readability_loaders.sync.engine import MAX_DELETED, Sync, SyncReport
from readability_loaders.sync.store import Held, Store

__all__ = ["MAX_DELETED", "Held", "Store", "Sync", "SyncReport"]
